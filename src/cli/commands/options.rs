//! The search options that every subcommand starts from: the defaults, and what the environment sets.

use std::path::PathBuf;

use sokoban_klotski::{KlotskiOptions, SokobanOptions};

use super::params;
use crate::cli::error::Error;

pub fn sokoban() -> Result<SokobanOptions, Error> {
    Ok(params::load()?.into_iter().fold(SokobanOptions::default(), SokobanOptions::params))
}

pub fn klotski() -> Result<KlotskiOptions, Error> {
    Ok(params::load()?.into_iter().fold(klotski_untuned(), KlotskiOptions::params))
}

/// With the cache directory, but no tuning values.
pub fn klotski_untuned() -> KlotskiOptions {
    let chosen = std::env::var_os("SOLVE_CACHE_DIR").filter(|path| !path.is_empty());
    let directory = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("solve")));
    directory.into_iter().fold(KlotskiOptions::default(), KlotskiOptions::cache_directory)
}
