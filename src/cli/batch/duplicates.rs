//! Records where each puzzle first appears, to detect duplicates.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cli::input::{Original, Place, Source};

#[derive(Default)]
pub struct Duplicates(HashMap<u128, (Arc<Source>, usize)>);

impl Duplicates {
    /// It has to be given every place, in the order of the input.
    pub fn original_of(&mut self, place: &Place) -> Option<Original> {
        let fingerprint = place.puzzle.fingerprint()?;
        let Some((source, level)) = self.0.get(&fingerprint) else {
            self.0.insert(fingerprint, (place.source.clone(), place.level));
            return None;
        };
        Some(Original { file: source.name.clone(), level: *level })
    }
}
