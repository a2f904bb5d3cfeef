//! The progress line on a terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sokoban_klotski::{Memory, Progress};

use crate::cli::args::Common;
use crate::cli::report::remarks::{self, Usage};
use crate::cli::system::{memory, stderr};

/// A run shows progress, and a level is named, only after running this long.
const DELAY: Duration = Duration::from_millis(300);

pub type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

pub struct ProgressLine {
    started: Instant,
    options: Common,
    memory: Memory,
    /// `None` if an input is a pipe.
    levels: Option<usize>,
    done: AtomicUsize,
    /// The searches under way, by their place in the run.
    running: Mutex<BTreeMap<usize, Arc<Search>>>,
    bar: OnceLock<ProgressBar>,
}

struct Search {
    level: usize,
    started: Instant,
    progress: Mutex<Progress>,
}

impl ProgressLine {
    pub fn on_terminal(levels: Option<usize>, options: &Common, memory: &Memory) -> Option<Self> {
        (!options.quiet && io::stderr().is_terminal()).then(|| {
            let (options, memory) = (options.clone(), memory.clone());
            let (done, running, bar) = Default::default();
            Self { started: Instant::now(), options, memory, levels, done, running, bar }
        })
    }

    pub fn start(&self, index: usize, level: usize) -> Observer {
        let search =
            Arc::new(Search { level, started: Instant::now(), progress: Mutex::default() });
        self.running.lock().unwrap().insert(index, search.clone());
        Arc::new(move |progress| {
            let mut known = search.progress.lock().unwrap();
            *known = known.merge(progress);
        })
    }

    pub fn finish(&self, index: usize, is_last_of_level: bool) {
        self.running.lock().unwrap().remove(&index);
        self.done.fetch_add(usize::from(is_last_of_level), Relaxed);
    }

    pub fn refresh(&self) {
        let oldest = self.running.lock().unwrap().values().next().cloned();
        // While a run waits for input, somebody may be typing it.
        if self.started.elapsed() < DELAY || (oldest.is_none() && self.levels.is_none()) {
            return;
        }
        let slow = oldest.filter(|search| search.started.elapsed() >= DELAY);
        let bar = self.bar.get_or_init(|| self.new_bar());
        bar.set_position(self.done.load(Relaxed) as u64);
        bar.set_message(slow.map(|search| self.describe(&search)).unwrap_or_default());
        bar.tick();
    }

    fn new_bar(&self) -> ProgressBar {
        let template = match self.levels {
            Some(0 | 1) => "{spinner} {wide_msg}",
            Some(_) => "{bar:10} {human_pos}/{human_len} {elapsed} {wide_msg}",
            None => "{spinner} {human_pos}/? {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::new(self.levels.unwrap_or(0) as u64)
            .with_style(style.tick_chars("-\\|/ ").progress_chars("━─"))
            .with_elapsed(self.started.elapsed());
        stderr::set_progress(Some(bar.clone()));
        bar
    }

    fn describe(&self, search: &Search) -> String {
        let progress = *search.progress.lock().unwrap();
        let memory_limit = self.options.memory_limit.unwrap_or_else(|| self.memory.limit());
        let usage =
            Usage { time: search.started.elapsed(), memory: memory::resident(), memory_limit };
        remarks::progress(search.level, progress, usage, &self.options)
    }
}
