//! The Windows calls that the standard library does not wrap.

#![allow(unsafe_code)]

use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use std::sync::OnceLock;

use windows_sys::Wdk::Storage::FileSystem::{
    FILE_PIPE_CLOSING_STATE, FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation,
    NtQueryInformationFile,
};
use windows_sys::Win32::Foundation::{STATUS_SUCCESS, TRUE};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::core::BOOL;

/// `Metadata` cannot tell: it calls a pipe a file, and fails for a console and for `NUL`.
pub fn is_on_disk(file: &impl AsRawHandle) -> bool {
    // SAFETY: the handle is open while it is borrowed.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

/// Whether this is a pipe that is empty, and still has a writer.
pub fn would_block(pipe: &impl AsRawHandle) -> bool {
    let mut bytes = 0;
    // SAFETY: the handle is open, `bytes` is writable, and the other pointers are optional.
    let is_open = unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut bytes, null_mut()) != 0
    };
    is_open && bytes == 0
}

/// Whether this is a pipe whose other end is closed. An empty write would tell too, but a reader
/// could take that for the end.
pub fn is_broken(pipe: &impl AsRawHandle) -> bool {
    let (mut status, mut facts) =
        (IO_STATUS_BLOCK::default(), FILE_PIPE_LOCAL_INFORMATION::default());
    let (size, class) = (size_of_val(&facts) as u32, FilePipeLocalInformation);
    // SAFETY: the handle is open, and `facts` has the type and the size that the class asks for.
    let outcome = unsafe {
        let facts = (&raw mut facts).cast();
        NtQueryInformationFile(pipe.as_raw_handle(), &mut status, facts, size, class)
    };
    outcome == STATUS_SUCCESS && facts.NamedPipeState == FILE_PIPE_CLOSING_STATE
}

/// Calls `handle` on a new thread at Ctrl-C, at Ctrl-Break, and when the console is closed. In the
/// last case, the process ends when it returns. Only the first handler is kept.
pub fn on_interrupt(handle: impl Fn() + Send + Sync + 'static) {
    static HANDLER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
    extern "system" fn call(_event: u32) -> BOOL {
        HANDLER.wait()();
        TRUE
    }
    if HANDLER.set(Box::new(handle)).is_ok() {
        // SAFETY: `call` has the signature of a handler, and may run on any thread.
        unsafe { SetConsoleCtrlHandler(Some(call), TRUE) };
    }
}
