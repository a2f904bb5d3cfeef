//! Sends signals to the command, or what Windows has in their place.

pub use platform::*;

#[cfg(unix)]
mod platform {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, ExitStatus};
    use std::sync::Arc;

    use signal_hook::consts::SIGTERM;
    pub use signal_hook::consts::{SIGINT, SIGKILL, SIGPIPE};

    /// The signals after which a run saves what it has.
    pub const STOPS: &[i32] = &[SIGINT, SIGTERM];

    /// Runs a test that uses [`send`].
    pub fn sending(test: impl FnOnce()) {
        // If the tests were started with SIGINT ignored, a handler keeps the child from inheriting that.
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
        test();
    }

    pub fn send(signal: i32, child: &mut Child) {
        let line = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    pub fn signal_of(status: ExitStatus) -> Option<i32> {
        status.signal()
    }
}

/// A signal is known by the exit status that it gives.
#[cfg(windows)]
mod platform {
    use std::process::{Child, ExitStatus};

    pub use crate::console::in_own_console as sending;

    pub const SIGINT: i32 = windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
    pub const SIGKILL: i32 = 1;
    pub const SIGPIPE: i32 = 141;
    pub const STOPS: &[i32] = &[SIGINT];

    pub fn send(signal: i32, child: &mut Child) {
        match signal {
            SIGKILL => child.kill().unwrap(),
            _ => crate::console::press_ctrl_c(),
        }
    }

    pub fn signal_of(status: ExitStatus) -> Option<i32> {
        status.code()
    }
}
