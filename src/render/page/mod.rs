//! One web page that plays every solution of a run, and needs nothing from the network.

use serde::Serialize;
use sokoban_klotski::internal::grid::Point;

use super::Exhibit;
use super::film::{Film, Ground, Role, Step, label_area, rectangles};

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPTS: [&str; 2] = [include_str!("board.js"), include_str!("player.js")];

pub fn page(exhibits: &[Exhibit]) -> String {
    let page = PAGE.replace("/*style*/", STYLE).replace("/*script*/", &SCRIPTS.concat());
    let levels: Vec<_> = exhibits.iter().map(|exhibit| json(&Level::new(exhibit))).collect();
    page.replace("/*levels*/", &format!("[{}]", levels.join(",\n")))
}

/// Users' text reaches the page only this way. With no `<` in it, it cannot end its element.
fn json(level: &Level) -> String {
    serde_json::to_string(level).expect("it has only text for keys").replace('<', "\\u003c")
}

#[derive(Serialize)]
struct Level<'a> {
    number: usize,
    title: &'a str,
    file: Option<&'a str>,
    status: &'a str,
    length: Option<&'a str>,
    verdict: &'a str,
    film: Option<Reel>,
}

impl<'a> Level<'a> {
    fn new(exhibit: &'a Exhibit) -> Self {
        Self {
            number: exhibit.number,
            title: &exhibit.title,
            file: exhibit.file.as_deref(),
            status: exhibit.status,
            length: exhibit.length.as_deref(),
            verdict: &exhibit.verdict,
            film: exhibit.scene.as_ref().map(|scene| Reel::new(Film::new(scene))),
        }
    }
}

/// `[x, y, width, height]`, in cells.
type Area = [usize; 4];

fn area((first, last): (Point, Point)) -> Area {
    [first.column, first.row, last.column - first.column + 1, last.row - first.row + 1]
}

/// A film as the script takes it.
#[derive(Serialize)]
struct Reel {
    sokoban: bool,
    ground: Vec<String>,
    /// The side of the frame, and the cells beside the gap.
    exit: Option<(char, Area)>,
    pieces: Vec<Piece>,
    /// A letter a step, in upper case where it pushes the piece of its turn.
    steps: String,
    /// The end, piece and words of each.
    turns: Vec<(usize, usize, String)>,
}

#[derive(Serialize)]
struct Piece {
    role: Role,
    areas: Vec<Area>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<(String, Option<&'static str>, Area)>,
}

impl Reel {
    fn new(film: Film) -> Self {
        let symbol = |ground: &Ground| match ground {
            Ground::Outside => ' ',
            Ground::Wall => '#',
            Ground::Floor => '_',
            Ground::Goal => '.',
            Ground::Gate => '-',
        };
        let letter = |step: &Step| match step.pushed {
            Some(_) => step.direction.letter().to_ascii_uppercase(),
            None => step.direction.letter(),
        };
        let pieces = film.pieces.into_iter().map(|piece| Piece {
            role: piece.role,
            areas: rectangles(&piece.cells).into_iter().map(area).collect(),
            label: (!film.is_sokoban)
                .then(|| (piece.label, piece.name, area(label_area(&piece.cells)))),
        });
        Self {
            sokoban: film.is_sokoban,
            ground: film
                .ground
                .chunks(film.width)
                .map(|row| row.iter().map(symbol).collect())
                .collect(),
            exit: film.exit.map(|exit| (exit.side.letter(), area((exit.first, exit.last)))),
            pieces: pieces.collect(),
            steps: film.steps.iter().map(letter).collect(),
            turns: film.turns.into_iter().map(|turn| (turn.end, turn.piece, turn.words)).collect(),
        }
    }
}
