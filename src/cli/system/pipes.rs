//! Polls standard input and output.

use std::fs::File;
use std::io;
use std::time::Duration;

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, Timespec, poll};

#[cfg(windows)]
use super::windows;

/// How long a pipe is silent before it counts as paused.
const MOMENT: Duration = Duration::from_millis(100);

/// Standard input with no buffer, so that it can be polled.
#[cfg(unix)]
pub fn stdin() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
}

/// Standard input with no buffer, so that it can be polled.
#[cfg(windows)]
pub fn stdin() -> io::Result<File> {
    use std::io::IsTerminal;
    use std::os::windows::io::{AsHandle, OwnedHandle};
    if !io::stdin().is_terminal() {
        return io::stdin().as_handle().try_clone_to_owned().map(File::from);
    }
    // Read as a file, a console gives bytes in its code page. `Stdin` gives UTF-8.
    let (reader, mut writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || io::copy(&mut io::stdin(), &mut writer))?;
    Ok(OwnedHandle::from(reader).into())
}

/// Whether no input arrives within a moment.
#[cfg(unix)]
pub fn has_paused(pipe: &File) -> bool {
    let mut watched = [PollFd::new(pipe, PollFlags::IN)];
    // macOS cannot poll a device such as /dev/tty, and answers NVAL.
    poll(&mut watched, Timespec::try_from(MOMENT).ok().as_ref()).is_ok()
        && (watched[0].revents() - PollFlags::NVAL).is_empty()
}

/// Whether no input arrives within a moment.
#[cfg(windows)]
pub fn has_paused(pipe: &File) -> bool {
    let deadline = std::time::Instant::now() + MOMENT;
    while windows::would_block(pipe) {
        if std::time::Instant::now() > deadline {
            return true;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    false
}

/// Whether the reader of standard output has gone, which a write would only find out later.
#[cfg(unix)]
pub fn stdout_is_closed() -> bool {
    let stdout = io::stdout();
    // macOS reports nothing unless some event is asked for, and then HUP where Linux has ERR.
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Whether the reader of standard output has gone, which a write would only find out later.
#[cfg(windows)]
pub fn stdout_is_closed() -> bool {
    windows::is_broken(&io::stdout())
}
