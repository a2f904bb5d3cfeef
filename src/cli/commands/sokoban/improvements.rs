//! `--save-improvements`: each better solution is added to a SOK file as soon as it is found.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use sokoban_klotski::task::sokoban::OnImprovement;

use crate::cli::args::SaveImprovements;
use crate::cli::batch::SideOutput;
use crate::cli::error::Error;
use crate::cli::report::sok::printable_lines;
use crate::cli::system::files;
use crate::cli::system::stderr::complain;

pub struct Improvements {
    path: PathBuf,
    file: OnceLock<Mutex<File>>,
    has_failed: AtomicBool,
}

impl Improvements {
    pub fn new(args: &SaveImprovements) -> Option<Arc<Self>> {
        let path = args.save_improvements.clone()?;
        Some(Arc::new(Self { path, file: OnceLock::new(), has_failed: false.into() }))
    }

    pub fn listener(self: &Arc<Self>) -> OnImprovement {
        let saver = self.clone();
        Arc::new(move |entry, solution| saver.save(&entry.to_sok_with_only(solution)))
    }

    fn save(&self, entry: &str) {
        let file = self.file.get().expect("it is opened before any search").lock().unwrap();
        // Several runs may share the file. A file system that has no locks is no reason to fail.
        let _ = file.lock();
        let written = files::append(&file, format!("\n{}", printable_lines(entry)).as_bytes());
        let _ = file.unlock();
        if let Err(cause) = written
            && !self.has_failed.swap(true, Relaxed)
        {
            complain(Error::to_file(&self.path)(cause));
        }
    }
}

impl SideOutput for Improvements {
    fn option(&self) -> &'static str {
        "--save-improvements"
    }

    fn path(&self) -> &Path {
        &self.path
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    fn open(&self) -> Result<(), Error> {
        if files::is_utf16(&self.path) {
            let path = self.path.display();
            return Error::usage(format!(
                "cannot add to {path}: it is UTF-16, so save it as UTF-8"
            ));
        }
        let file = files::appending().open(&self.path).map_err(Error::to_file(&self.path))?;
        self.file.get_or_init(|| Mutex::new(file));
        Ok(())
    }
}
