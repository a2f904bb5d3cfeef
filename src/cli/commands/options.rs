//! The search options that every subcommand starts from: the defaults, and what the environment sets.

use sokoban_klotski::task::klotski::default_options;
use sokoban_klotski::{KlotskiOptions, SokobanOptions};

use super::params;
use crate::cli::error::Error;

pub fn sokoban() -> Result<SokobanOptions, Error> {
    Ok(params::load()?.into_iter().fold(SokobanOptions::default(), SokobanOptions::params))
}

pub fn klotski() -> Result<KlotskiOptions, Error> {
    Ok(params::load()?.into_iter().fold(default_options(), KlotskiOptions::params))
}
