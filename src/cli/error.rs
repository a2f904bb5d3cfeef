//! What ends a run early.

use std::io;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command cannot be carried out as it was given.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write to {target}: {cause}")]
    Write { target: String, cause: io::Error },
}

impl From<sokoban_klotski::Error> for Error {
    fn from(cause: sokoban_klotski::Error) -> Self {
        Self::Usage(cause.to_string())
    }
}

impl Error {
    pub fn usage<T>(message: impl Into<String>) -> Result<T, Self> {
        Err(Self::Usage(message.into()))
    }

    pub fn to_stdout(cause: io::Error) -> Self {
        Self::Write { target: "standard output".to_owned(), cause }
    }

    pub fn to_file(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Write { target: path.display().to_string(), cause }
    }

    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}
