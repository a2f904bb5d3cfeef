//! The bytes of one input, whether it is a file or a pipe.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::cli::system::{files, pipes};

pub const STDIN: &str = "-";
const MAX_FILE_MIB: u64 = 64;
const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;
/// A pipe that ends within this many bytes is kept in memory, and treated as a file.
const SHORT_PIPE_BYTES: usize = 64 << 10;

/// A reader for one pass over an input, from its start.
pub struct Bytes {
    /// The bytes that have been read ahead from `rest`.
    head: Cursor<Vec<u8>>,
    rest: Option<io::Take<Arc<File>>>,
    is_pipe: bool,
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.head.read(buffer)?, &mut self.rest) {
            (0, Some(rest)) => match rest.read(buffer)? {
                _ if self.is_pipe && rest.limit() == 0 => Err(too_large()),
                amount => Ok(amount),
            },
            (amount, _) => Ok(amount),
        }
    }
}

impl Bytes {
    /// Reads more into `head`, and returns whether there was any.
    fn extend_head(&mut self) -> io::Result<bool> {
        let (Some(rest), mut buffer) = (&mut self.rest, [0; 4096]) else { return Ok(false) };
        let amount = rest.read(&mut buffer)?;
        self.head.get_mut().extend(&buffer[..amount]);
        if amount == 0 {
            self.rest = None;
        }
        Ok(amount > 0)
    }

    /// Reads only the `length` that the file had when opened, and not what the run appends to it.
    fn of_file(file: Arc<File>, length: u64) -> Self {
        Self { head: Cursor::default(), rest: Some(file.take(length)), is_pipe: false }
    }
}

/// Where an input's bytes are.
pub enum Store {
    /// It is reopened for each pass, as there may be more files than a process can hold open.
    Path {
        path: Box<Path>,
        first: Mutex<Option<File>>,
        length: u64,
    },
    /// Standard input from a file, or the copy of a pipe.
    Open {
        file: Arc<File>,
        start: u64,
        length: u64,
    },
    Memory(Vec<u8>),
    /// It can be read once.
    Pipe(Mutex<Option<Bytes>>),
}

impl Store {
    /// Unless it `may_stream`, a pipe is read to its end.
    pub fn open(path: &Path, may_stream: bool) -> io::Result<Self> {
        let mut file = open(path)?;
        let length = files::length(&file)?.unwrap_or(0);
        if length == 0 {
            Self::of_pipe(Arc::new(file), may_stream)
        } else if length > MAX_FILE_BYTES {
            Err(too_large())
        } else if path == STDIN {
            Ok(Self::Open { start: file.stream_position()?, file: Arc::new(file), length })
        } else {
            Ok(Self::Path { path: path.into(), first: Mutex::new(Some(file)), length })
        }
    }

    fn of_pipe(file: Arc<File>, may_stream: bool) -> io::Result<Self> {
        let rest = Some(file.clone().take(MAX_FILE_BYTES + 1));
        let mut bytes = Bytes { head: Cursor::default(), rest, is_pipe: true };
        while bytes.head.get_ref().len() < SHORT_PIPE_BYTES
            && !(may_stream && pipes::has_paused(&file))
        {
            if !bytes.extend_head()? {
                return Ok(Self::Memory(bytes.head.into_inner()));
            }
        }
        if may_stream {
            return Ok(Self::Pipe(Mutex::new(Some(bytes))));
        }
        let mut copy = tempfile::tempfile()?;
        let length = io::copy(&mut bytes, &mut copy)?;
        Ok(Self::Open { file: Arc::new(copy), start: 0, length })
    }

    pub fn read(&self) -> io::Result<Bytes> {
        Ok(match self {
            Self::Path { path, first, length } => {
                let file = first.lock().unwrap().take().map_or_else(|| File::open(path), Ok)?;
                Bytes::of_file(Arc::new(file), *length)
            }
            Self::Open { file, start, length } => {
                (&**file).seek(SeekFrom::Start(*start))?;
                Bytes::of_file(file.clone(), *length)
            }
            Self::Memory(all) => {
                Bytes { head: Cursor::new(all.clone()), rest: None, is_pipe: false }
            }
            Self::Pipe(bytes) => bytes.lock().unwrap().take().expect("a pipe is read only once"),
        })
    }
}

/// Opens an input, which may be [`STDIN`].
pub fn open(path: &Path) -> io::Result<File> {
    if path == STDIN {
        return pipes::stdin();
    }
    // Windows says "access is denied" of a folder, and "the syntax is incorrect" of a wildcard.
    File::open(path).map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied if cfg!(windows) && path.is_dir() => {
            ErrorKind::IsADirectory.into()
        }
        ErrorKind::InvalidFilename if path.to_string_lossy().contains(['*', '?']) => {
            io::Error::other("no file matches")
        }
        _ => error,
    })
}

fn too_large() -> io::Error {
    io::Error::other(format!("too large: a file may hold {MAX_FILE_MIB} MiB, so split it"))
}
