//! One web page that plays every solution of a run, and needs nothing from the network.

use std::io::{self, Write};

use serde::Serialize;

use super::board::PageBoard;
use super::shown::ShownResult;
use super::web_files::{embedded_json, solution_page};
use crate::render::scene::{Played, Scene};
use crate::render::timeline::{Timeline, lurd};

/// Writes the page. It has every language, and shows the one that the browser prefers.
pub fn write(results: &[ShownResult], writer: &mut dyn Write) -> io::Result<()> {
    let page = solution_page();
    let (before, after) = page.split_once("/*levels*/").expect("the page has a place for them");
    write!(writer, "{before}[")?;
    for (index, result) in results.iter().enumerate() {
        write!(
            writer,
            "{}{}",
            if index > 0 { ",\n" } else { "" },
            embedded_json(&Level::new(result))
        )?;
    }
    write!(writer, "]{after}")
}

#[derive(Serialize)]
struct Level<'a> {
    #[serde(flatten)]
    result: &'a ShownResult,
    board: Option<PageBoard>,
    moves: String,
}

impl<'a> Level<'a> {
    fn new(result: &'a ShownResult) -> Self {
        let drawn = result.scene.as_ref().map(|scene| {
            let timeline = Timeline::new(scene);
            (PageBoard::new(scene, &timeline), moves(scene, &timeline))
        });
        let (board, moves) = drawn.unzip();
        Self { result, board, moves: moves.unwrap_or_default() }
    }
}

/// The legal moves of a scene, written as a solution is.
fn moves(scene: &Scene, timeline: &Timeline) -> String {
    match &scene.0 {
        Played::Sokoban(..) => lurd(&timeline.steps),
        Played::Klotski(_, moves) => {
            moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        }
    }
}
