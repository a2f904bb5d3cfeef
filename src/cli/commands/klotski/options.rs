//! The options that a search of a layout starts from.

use std::path::PathBuf;

use sokoban_klotski::{Klotski, KlotskiMetric, KlotskiOptions};

use super::lengths::rank;
use crate::cli::batch::Earlier;
use crate::cli::commands::params;
use crate::cli::error::Error;

/// The defaults, with the cache directory and any tuning values from the environment.
pub fn tuned() -> Result<KlotskiOptions, Error> {
    Ok(params::load()?.into_iter().fold(untuned(), KlotskiOptions::params))
}

pub fn untuned() -> KlotskiOptions {
    cache_directory().into_iter().fold(KlotskiOptions::default(), KlotskiOptions::cache_directory)
}

fn cache_directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("SOLVE_CACHE_DIR").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("solve")))
}

/// `options`, starting from what was found `earlier`, if anything was.
pub fn resumed(
    options: &KlotskiOptions,
    layout: &Klotski,
    metric: KlotskiMetric,
    earlier: &Earlier,
) -> Option<KlotskiOptions> {
    let (solution, bound) = earlier.known(|it| layout.verify(it).ok(), |it| rank(it, metric))?;
    Some(options.clone().known(solution, bound))
}
