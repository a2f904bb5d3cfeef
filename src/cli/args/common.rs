//! The options of every command that works on puzzles.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use encoding_rs::Encoding;
use sokoban_klotski::task::CallLimits;
use sokoban_klotski::{Attempt, Language};

use super::choices::{Format, Lang};
use super::values::{self, Levels, Picture, Shard, TimeLimit};

// A doc comment here would replace each command's summary.
#[derive(Args, Clone)]
pub struct Common {
    /// The encoding of the input, as latin1, gbk or shift_jis [default: UTF-8, or what XML declares]
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    pub encoding: Option<&'static Encoding>,

    /// Choose levels by their place in the file, from 1: 3, or 1-10,15
    #[arg(long, value_name = "LIST", help_heading = "Batches")]
    pub level: Option<Levels>,
    /// Take every Nth level, starting from the Ith, after --level has chosen
    #[arg(long, value_name = "I/N", help_heading = "Batches")]
    pub shard: Option<Shard>,
    /// Write the results to a file; JSON is saved as each level finishes
    #[arg(long, value_name = "FILE", help_heading = "Batches")]
    pub output: Option<PathBuf>,
    /// Keep the finished JSON results in the output file, and do what is left
    #[arg(long, requires = "output", help_heading = "Batches")]
    #[arg(conflicts_with_all = ["force", "render", "replay"])]
    pub resume: bool,
    /// Overwrite an output file that is not empty, or any file under --certificate
    #[arg(long, help_heading = "Batches")]
    pub force: bool,

    /// For each level: 60, 90s, 2m or 1h; 0 is none [default: 10m]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    time_limit: Option<TimeLimit>,
    /// For each level, in counted units of about a nanosecond: 5000000, 500M or 2G
    #[arg(long, value_name = "N", value_parser = values::work, help_heading = "Limits")]
    pub work_limit: Option<u64>,
    /// For the whole process: 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, help_heading = "Limits")]
    pub memory_limit: Option<usize>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads, help_heading = "Limits")]
    pub threads: Option<NonZeroUsize>,
    /// One thread and one seed give the same solution every time
    #[arg(long, value_name = "N", default_value_t = Attempt::DEFAULT_SEED, help_heading = "Limits")]
    pub seed: u64,

    /// json is an object a line, and moves a bare solution a line
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: Format,
    /// The language of text and pictures [default: the locale's on a terminal, or else en]
    #[arg(long, value_name = "LANGUAGE", help_heading = "Output")]
    lang: Option<Lang>,
    /// Print the board after each box or piece is moved
    #[arg(long, help_heading = "Output")]
    pub show: bool,
    /// Step through the solution in the terminal
    #[arg(long, help_heading = "Output")]
    pub replay: bool,
    /// Write a web page (X.html) or an animation (X.gif)
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub render: Option<Picture>,
    /// Show no progress and no summary
    #[arg(long, short, help_heading = "Output")]
    pub quiet: bool,
    /// Say on standard error what each search does, even with --quiet
    #[arg(long, help_heading = "Output")]
    pub trace: bool,
}

impl Common {
    /// `None` if there is no limit.
    pub fn time_limit(&self) -> Option<Duration> {
        self.limits().time()
    }

    pub fn limits(&self) -> CallLimits {
        let Self { time_limit, work_limit, memory_limit, threads, .. } = *self;
        CallLimits { time_limit, work_limit, memory_limit, threads }
    }

    /// A file or a pipe gets English unless `--lang` is given, so scripts see the same in any locale.
    pub fn language(&self) -> Language {
        match self.lang {
            Some(Lang::En) => Language::English,
            Some(Lang::Zh) => Language::Chinese,
            None if self.output.is_some() || !io::stdout().is_terminal() => Language::English,
            None => {
                sys_locale::get_locale().and_then(|it| Language::from_tag(&it)).unwrap_or_default()
            }
        }
    }
}
