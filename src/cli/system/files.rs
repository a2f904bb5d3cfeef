//! Writes to users' files that a full disk or a signal cannot leave half done.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The temporary files that exist. Its lock also keeps a signal from ending the process in an append.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporary() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files, and blocks further writes. The process has to end next.
pub fn prepare_to_exit() {
    let paths = temporary();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    std::mem::forget(paths);
}

/// Writes a temporary file and renames it to `path`, so that the old file stays until the new one
/// is complete. A link is followed, and the old file's permissions are kept.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file| {
        let mut file = BufWriter::new(file);
        write(&mut file)?;
        io::Result::Ok(file.into_inner()?)
    };
    // Opening it fails if it is read-only, which a rename would not notice.
    let permissions = match File::options().write(true).open(path) {
        Ok(device) if length(&device)?.is_none() => return fill(device).map(drop),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = follow_links(path)?;
    let mut paths = temporary();
    let (file, mut draft) = tempfile::Builder::new()
        .prefix(".solve-")
        .make_in(path.parent().unwrap_or(&path), |name| {
            open_with(File::options().write(true).create_new(true), name, permissions.clone())
        })?
        .into_parts();
    paths.push(draft.to_path_buf());
    drop(paths);
    sync(&fill(file)?)?;
    rename(&draft, &path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Waits until what has been written is on the disk.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // There it asks for F_FULLFSYNC, which network shares refuse.
    #[cfg(target_os = "macos")]
    let synced = synced.or_else(|_| Ok(rustix::fs::fsync(file)?));
    synced
}

/// Windows may refuse while another program has either file open, as a virus scanner does for a
/// moment after each write. So there it tries for two seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut pauses = std::iter::repeat_n(Duration::from_millis(10), 200);
    loop {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && is_in_use(&error) => {
                let refusal =
                    || io::Error::other(format!("{error}; is it open in another program?"));
                std::thread::sleep(pauses.next().ok_or_else(refusal)?);
            }
            outcome => return outcome,
        }
    }
}

/// The length of a regular file. A pipe, a terminal or another device has none.
pub fn length(file: &File) -> io::Result<Option<u64>> {
    #[cfg(windows)]
    if !super::windows::is_on_disk(file) {
        return Ok(None);
    }
    let metadata = file.metadata()?;
    Ok(metadata.is_file().then_some(metadata.len()))
}

/// Whether a regular file starts with the byte order mark of UTF-16, which `>` writes in Windows
/// PowerShell. UTF-8 must not be appended to it.
pub fn is_utf16(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && encoding_rs::Encoding::for_bom(&start).is_some()
}

/// The options for a file that [`append`] writes to. Windows can neither lock nor shorten a file
/// that is in append mode, so there `append` seeks to the end.
pub fn appending() -> OpenOptions {
    let mut options = File::options();
    options.create(true).truncate(false).write(true).append(!cfg!(windows));
    options
}

/// Appends all of `bytes` or none. Nobody else may write to the file meanwhile.
pub fn append(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let Some(before) = length(file)? else { return file.write_all(bytes) };
    let _no_exit = temporary();
    if cfg!(windows) {
        file.seek(SeekFrom::Start(before))?;
    }
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(before)))
}

/// Opens a file that, from the moment when it is created, has no more than `permissions`.
pub fn open_with(
    options: &mut OpenOptions,
    path: &Path,
    permissions: Option<fs::Permissions>,
) -> io::Result<File> {
    let Some(permissions) = permissions else { return options.open(path) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let file = options.open(path)?;
    // The umask may have taken some away. A file system that has no permissions refuses this.
    let _ = file.set_permissions(permissions);
    Ok(file)
}

/// The absolute path of the file that `path` links to, or else of `path`. It need not exist.
/// `canonicalize` would also fail on some virtual drives of Windows.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Where a file is or would be created, with the links to its folder followed too.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = follow_links(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::IsADirectory)?;
    Ok(folder.canonicalize()?.join(name))
}
