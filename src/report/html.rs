//! One web page that plays every solution of a run, and needs nothing from the network.

use std::io::{self, Write};

use serde::Serialize;

use super::board::{Board, Loss};
use super::shown::ShownResult;
use super::web_files::{embedded_json, solution_page};
use crate::render::{Scene, Timeline};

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
#[serde(rename_all = "camelCase")]
struct Level<'a> {
    number: usize,
    title: &'a str,
    file: Option<&'a str>,
    status: &'a str,
    length: Option<(usize, &'a str)>,
    optimal: Option<&'a str>,
    verdict: &'a str,
    is_hint: bool,
    is_rest: bool,
    lower_bound: Option<&'a (u32, String)>,
    message: Option<&'a str>,
    assumed: &'a [String],
    loss: Option<Loss>,
    board: Option<Board>,
    moves: String,
}

impl<'a> Level<'a> {
    fn new(result: &'a ShownResult) -> Self {
        let drawn = result.scene.as_ref().map(|scene| {
            let timeline = Timeline::new(scene);
            (Board::new(scene, &timeline), moves(scene, &timeline))
        });
        let (board, moves) = drawn.unzip();
        Self {
            number: result.number,
            title: &result.title,
            file: result.file.as_deref(),
            status: result.status,
            length: result.length,
            optimal: result.optimal.as_deref(),
            verdict: &result.verdict,
            is_hint: result.is_hint,
            is_rest: result.is_rest,
            lower_bound: result.lower_bound.as_ref(),
            message: result.message.as_deref(),
            assumed: &result.assumed,
            loss: result.reason.as_ref().map(Loss::from),
            board,
            moves: moves.unwrap_or_default(),
        }
    }
}

/// The legal moves of a scene, written as a solution is.
fn moves(scene: &Scene, timeline: &Timeline) -> String {
    match scene {
        Scene::Sokoban(..) => timeline.piece_moves.iter().map(|it| it.words.as_str()).collect(),
        Scene::Klotski(_, moves) => {
            moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        }
    }
}
