//! Polls standard input and output.

use std::fs::File;
use std::io;

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Standard input with no buffer, so that it can be polled.
pub fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}

/// Whether no input arrives within a short timeout.
#[cfg(unix)]
pub fn has_paused(pipe: &File) -> bool {
    const MOMENT: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&MOMENT)) == Ok(0)
}

/// Whether the reader of standard output has gone, which a write would only find out later.
#[cfg(unix)]
pub fn stdout_is_closed() -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().contains(PollFlags::ERR)
}

#[cfg(not(unix))]
pub fn has_paused(_: &File) -> bool {
    false
}

#[cfg(not(unix))]
pub fn stdout_is_closed() -> bool {
    false
}
