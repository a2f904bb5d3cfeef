//! A hidden Windows console, for a test to type into and read from.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
use windows_sys::core::BOOL;

/// Runs the calling test again in a process with a new console, since Ctrl-C reaches every process
/// that shares one.
pub fn in_own_console(test: impl FnOnce()) {
    const IS_INNER: &str = "SOLVE_TEST_OWN_CONSOLE";
    extern "system" fn survive(_event: u32) -> BOOL {
        TRUE
    }
    if std::env::var_os(IS_INNER).is_some() {
        // SAFETY: `survive` has the signature of a handler. With none, the call only turns Ctrl-C on.
        unsafe {
            SetConsoleCtrlHandler(None, FALSE);
            SetConsoleCtrlHandler(Some(survive), TRUE);
        }
        return test();
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env(IS_INNER, "1");
    let output = command.creation_flags(CREATE_NO_WINDOW).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains(" 1 passed"), "{report}");
}

pub fn press_ctrl_c() {
    // SAFETY: it takes no pointer.
    assert_ne!(unsafe { GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) }, FALSE);
}

pub fn keyboard() -> File {
    File::options().read(true).write(true).open("CONIN$").unwrap()
}

pub fn screen() -> File {
    File::options().read(true).write(true).open("CONOUT$").unwrap()
}

/// `\r` is Enter.
pub fn type_text(text: &str) {
    const ENTER: u16 = 13;
    let keyboard = keyboard();
    for unit in text.encode_utf16() {
        let mut record = INPUT_RECORD { EventType: KEY_EVENT as u16, ..Default::default() };
        record.Event.KeyEvent = KEY_EVENT_RECORD {
            bKeyDown: TRUE,
            wRepeatCount: 1,
            wVirtualKeyCode: if unit == ENTER { ENTER } else { 0 },
            uChar: KEY_EVENT_RECORD_0 { UnicodeChar: unit },
            ..Default::default()
        };
        // SAFETY: the handle is open, there is one record, and the count is writable.
        let is_typed = unsafe { WriteConsoleInputW(keyboard.as_raw_handle(), &record, 1, &mut 0) };
        assert_ne!(is_typed, FALSE);
    }
}

pub fn mode(of: &File) -> CONSOLE_MODE {
    let mut mode = 0;
    // SAFETY: the handle is open, and `mode` is writable.
    assert_ne!(unsafe { GetConsoleMode(of.as_raw_handle(), &mut mode) }, FALSE);
    mode
}

pub fn set_mode(of: &File, mode: CONSOLE_MODE) {
    // SAFETY: the handle is open.
    assert_ne!(unsafe { SetConsoleMode(of.as_raw_handle(), mode) }, FALSE);
}

/// Waits until the screen has `words`. Its rows are joined with nothing between them.
#[track_caller]
pub fn await_text(words: &str) {
    let mut text = String::new();
    for _ in 0..3000 {
        let (screen, mut units, mut count) = (screen(), vec![0; 1 << 14], 0);
        let (handle, room) = (screen.as_raw_handle(), units.len() as u32);
        // SAFETY: the handle is open, `units` has that much room, and `count` is writable.
        unsafe {
            ReadConsoleOutputCharacterW(
                handle,
                units.as_mut_ptr(),
                room,
                COORD::default(),
                &mut count,
            )
        };
        text = String::from_utf16_lossy(&units[..count as usize]);
        if text.contains(words) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("{words:?} never came: {}", text.trim_end());
}
