//! Draws a puzzle and its moves.

use std::io::Cursor;

use pyo3::prelude::*;
use sokoban_klotski::Language;
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{ShownResult, html};

pub fn gif(py: Python, scene: Scene, lang: &str) -> PyResult<Vec<u8>> {
    let (mut file, language) = (Cursor::new(Vec::new()), Language::from_tag(lang));
    py.detach(|| scene.write_gif(language.unwrap_or_default(), &mut file))?;
    Ok(file.into_inner())
}

pub fn page(scene: Scene, title: Option<&str>, is_solved: bool) -> PyResult<Vec<u8>> {
    let mut file = Vec::new();
    html::write(&[ShownResult::of_game(title.unwrap_or_default(), scene, is_solved)], &mut file)?;
    Ok(file)
}
