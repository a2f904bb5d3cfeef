//! Keeps other runs from writing to a file, and replaces a file that is kept so.
//!
//! Unix has advisory locks. A lock on Windows would keep readers out too, so there the file is
//! opened in a sharing mode that admits only readers.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
#[cfg(windows)]
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

#[cfg(windows)]
use windows_sys::Win32::{
    Foundation::ERROR_SHARING_VIOLATION,
    Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ},
};

use super::files;

/// Opens a file for [`files::append`]. It fails with `WouldBlock` if another run has it.
#[cfg(unix)]
pub fn open(path: &Path) -> io::Result<File> {
    let file = files::appending().open(path)?;
    // The run continues on a file system that has no locks.
    if path.is_file() && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
        return Err(ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

/// Opens a file for [`files::append`]. It fails with `WouldBlock` if another run has it.
#[cfg(windows)]
pub fn open(path: &Path) -> io::Result<File> {
    files::appending().share_mode(FILE_SHARE_READ).open(path).map_err(|error| {
        let is_taken = error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32);
        if is_taken { ErrorKind::WouldBlock.into() } else { error }
    })
}

/// The options for the file that [`replace`] renames.
pub fn drafting() -> OpenOptions {
    let mut options = File::options();
    options.write(true).truncate(true);
    #[cfg(windows)]
    options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    options
}

/// Renames the open `draft` over the `locked` file, which this process may not have open otherwise.
/// The draft then holds the lock.
pub fn replace(locked: File, path: &Path, draft: &File, draft_path: &Path) -> io::Result<()> {
    if cfg!(windows) {
        // An open file cannot be replaced. A run that takes it meanwhile cannot open the draft.
        drop(locked);
    } else {
        let _ = draft.try_lock();
    }
    files::rename(draft_path, path)
}
