//! `--replay` and `--render`, which show the results once they are all in.

mod replay;
mod show;

pub use show::{check, check_count, is_wanted, show};
