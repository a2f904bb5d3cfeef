//! Writes to users' files that a full disk or a signal cannot leave half done.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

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
        Ok(device) if !device.metadata()?.is_file() => return fill(device).map(drop),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = real_path(path)?;
    let mut paths = temporary();
    let (file, draft) = tempfile::Builder::new()
        .prefix(".solve-")
        .make_in(path.parent().unwrap_or(&path), |name| {
            open_with(File::options().write(true).create_new(true), name, permissions.clone())
        })?
        .into_parts();
    paths.push(draft.to_path_buf());
    drop(paths);
    fill(file)?.sync_all()?;
    Ok(draft.persist(path)?)
}

/// Appends all of `bytes` or none. Nobody else may write to the file meanwhile.
pub fn append(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let before = file.metadata()?;
    let _no_exit = before.is_file().then(temporary);
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(before.len())))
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

/// Where a file is or would be created, with every link followed.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::IsADirectory)?;
    Ok(folder.canonicalize()?.join(name))
}
