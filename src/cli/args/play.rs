//! The options of `solve play`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use super::input::SokobanNotation;
use super::values::{self, TimeLimit};

#[derive(Args)]
pub struct PlayArgs {
    /// Files of Sokoban levels or of layouts; - is standard input [default: the built-in puzzles]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The encoding of files, as latin1, gbk or shift_jis [default: UTF-8, or what XML declares]
    #[arg(long, value_name = "LABEL", value_parser = values::encoding)]
    pub encoding: Option<&'static Encoding>,
    #[command(flatten)]
    pub notation: SokobanNotation,
    /// Print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    /// The port to listen on; 0 is any that is free [default: 7656, or any if that is taken]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets in a phone that is given the printed address
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: String,

    /// For each search: 60, 90s, 2m or 1h; 0 is none
    #[arg(long, value_name = "TIME", default_value = "10m", help_heading = "Limits")]
    pub time_limit: TimeLimit,
    /// For the whole process: 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, help_heading = "Limits")]
    pub memory_limit: Option<usize>,
    /// How many threads a search may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads, help_heading = "Limits")]
    pub threads: Option<NonZeroUsize>,
}
