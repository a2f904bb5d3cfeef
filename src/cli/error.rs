//! What ends a run early, and the one way in which anything is said on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::render::printable;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command cannot be carried out as it was given.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write to {target}: {cause}")]
    Write { target: String, cause: io::Error },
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

pub fn complain(message: impl Display) {
    remark(format_args!("solve: {message}"));
}

/// One line, in one write, so that jobs which share a log do not mix their lines.
pub fn remark(message: impl Display) {
    let line = format!("{}\n", printable(&message.to_string()));
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}
