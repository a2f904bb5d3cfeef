//! `--save-improvements`: each better solution is added to a SOK file as soon as it is found.

use std::fs::File;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use sokoban_klotski::internal::sokoban::format::Entry;
use sokoban_klotski::{SokobanMetric as Metric, SokobanOptions, SokobanSolution as Solution};

use super::lengths::rank;
use crate::cli::args::SaveImprovements;
use crate::cli::error::Error;
use crate::cli::report::sok::printable_lines;
use crate::cli::system::files;
use crate::cli::system::stderr::complain;

pub const OPTION: &str = "--save-improvements";

pub struct Improvements {
    pub path: PathBuf,
    file: OnceLock<Mutex<File>>,
    has_failed: AtomicBool,
}

impl Improvements {
    pub fn new(args: &SaveImprovements) -> Option<Arc<Self>> {
        let path = args.save_improvements.clone()?;
        Some(Arc::new(Self { path, file: OnceLock::new(), has_failed: false.into() }))
    }

    /// Nothing in the file is changed or lost.
    pub fn open(&self) -> Result<(), Error> {
        let file = File::options().create(true).append(true).open(&self.path);
        let file = file.map_err(Error::to_file(&self.path))?;
        self.file.get_or_init(|| Mutex::new(file));
        Ok(())
    }

    /// `options`, saving every solution that beats all before it, `given` too, in either metric.
    pub fn watch(
        self: &Arc<Self>,
        options: SokobanOptions,
        entry: &Entry,
        given: &[Solution],
    ) -> SokobanOptions {
        let least = |metric| (metric, given.iter().map(|it| rank(it, metric)).min());
        let records = Mutex::new([Metric::Pushes, Metric::Moves].map(least));
        let (saver, entry) = (self.clone(), entry.clone());
        options.on_solution(move |solution| {
            let (mut records, mut is_record) = (records.lock().unwrap(), false);
            for (metric, record) in records.iter_mut() {
                if record.is_none_or(|record| rank(solution, *metric) < record) {
                    (*record, is_record) = (Some(rank(solution, *metric)), true);
                }
            }
            if is_record {
                saver.save(&entry.to_sok_with_only(solution));
            }
        })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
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
