//! One position as lines of text, a line for each row.
//!
//! Without colour, the piece that has moved is in brackets:
//!
//! ```text
//!  # # # # #      B A A C       张  曹  曹  赵
//!  #   @[*]#      D[E E]F       马 [关  羽 ]卒F
//! ```

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::screen::{Line, Screen};
use super::timeline::{Ground, Look, Piece, Playhead};
use crate::language::Language;
use crate::{Direction, Point};

/// Colours from the 256 that every terminal has, chosen to suit a light or a dark background.
pub mod colour {
    pub const WALL: u8 = 60;
    pub const FLOOR: u8 = 236;
    pub const GOAL_FLOOR: u8 = 239;
    pub const GATE: u8 = 95;
    pub const GOAL: u8 = 114;
    pub const MOVED: u8 = 231;
    pub const INK: u8 = 233;
}

pub fn colour_of(look: Look) -> u8 {
    shades(look).0
}

/// A piece's colour, and a lighter one.
fn shades(look: Look) -> (u8, u8) {
    match look {
        Look::Player => (81, 117),
        Look::Box | Look::Single => (179, 222),
        Look::GoalPiece => (167, 203),
        Look::Wide => (72, 115),
        Look::Tall => (74, 153),
        Look::Other => (140, 183),
    }
}

pub fn ink_on(ink: u8, background: u8) -> Style {
    Ansi256Color(ink).on(Ansi256Color(background))
}

pub fn draw(playhead: &Playhead, screen: Screen) -> Vec<Line> {
    let (timeline, owners, moved) = (playhead.timeline, playhead.owners(), playhead.moved());
    let has_names = screen.language == Language::Chinese
        && timeline.pieces.iter().any(|piece| piece.name.is_some());
    let label = |piece: usize, cell: Point| match has_names {
        true => name_on(&timeline.pieces[piece], &playhead.cells()[piece], cell),
        false => timeline.pieces[piece].label.clone(),
    };
    let widths = playhead.cells().iter().enumerate().map(|(it, cells)| label(it, cells[0]).width());
    let label_width = widths.max().unwrap_or(0).max(1);
    let row = |(row, owners): (usize, &[Option<usize>])| {
        let cells = owners.iter().enumerate().map(|(column, &owner)| Cell {
            ground: timeline.ground_at(Point { row, column }),
            owner,
            look: owner.map(|piece| timeline.pieces[piece].look),
            label: owner.map(|piece| label(piece, Point { row, column })).unwrap_or_default(),
            has_moved: owner.is_some() && owner == moved,
            has_names,
        });
        match (screen.has_colour, timeline.is_sokoban) {
            (true, true) => sokoban_row(cells),
            (true, false) => block_row(cells, label_width),
            (false, _) => plain_row(cells, label_width, timeline.is_sokoban),
        }
    };
    let mut lines: Vec<_> = owners.chunks(timeline.width).enumerate().map(row).collect();
    if let Some(exit) = timeline.exit.filter(|exit| exit.side == Direction::Right) {
        lines[exit.first.row].push(Style::new(), ">");
    }
    lines
}

/// What stands on `cell` of a piece that now covers `cells`: one character of its name, or a name
/// that others share and then its label.
fn name_on(piece: &Piece, cells: &[Point], cell: Point) -> String {
    let name = piece.name.unwrap_or_default();
    if piece.has_common_name() {
        return if piece.label == name {
            name.to_owned()
        } else {
            format!("{name}{}", piece.label)
        };
    }
    let index = cells.iter().position(|&it| it == cell).unwrap_or(0);
    name.chars().nth(index * name.chars().count() / cells.len()).into_iter().collect()
}

struct Cell {
    ground: Ground,
    owner: Option<usize>,
    look: Option<Look>,
    label: String,
    has_moved: bool,
    /// Whether the board is drawn with the names of Huarong Dao.
    has_names: bool,
}

impl Cell {
    /// As the puzzle's own files write it. Numbers are aligned right, and names left.
    fn symbol(&self, width: usize, is_sokoban: bool) -> String {
        let symbol = match (self.look, self.ground) {
            (Some(Look::Player), Ground::Goal) => "+",
            (Some(Look::Player), _) => "@",
            (Some(Look::Box), Ground::Goal) => "*",
            (Some(Look::Box), _) => "$",
            (Some(_), _) => &self.label,
            (None, Ground::Wall) => "#",
            (None, Ground::Gate) => "-",
            (None, Ground::Floor | Ground::Outside) if is_sokoban => " ",
            (None, _) => ".",
        };
        let padding = " ".repeat(width - symbol.width());
        if self.has_names { symbol.to_owned() + &padding } else { padding + symbol }
    }
}

fn plain_row(cells: impl Iterator<Item = Cell>, width: usize, is_sokoban: bool) -> Line {
    let (mut text, mut in_brackets) = (String::new(), false);
    for cell in cells {
        text.push(match (in_brackets, cell.has_moved) {
            (false, true) => '[',
            (true, false) => ']',
            _ => ' ',
        });
        text += &cell.symbol(width, is_sokoban);
        in_brackets = cell.has_moved;
    }
    text.push(if in_brackets { ']' } else { ' ' });
    Line::plain(&text)
}

fn sokoban_row(cells: impl Iterator<Item = Cell>) -> Line {
    let mut line = Line::default();
    for cell in cells {
        let tint = if cell.ground == Ground::Goal { colour::GOAL } else { colour_of(Look::Box) };
        let (style, text) = match (cell.look, cell.ground) {
            (Some(Look::Player), Ground::Goal) => {
                (ink_on(colour::INK, colour_of(Look::Player)), "@·")
            }
            (Some(Look::Player), _) => (ink_on(colour::INK, colour_of(Look::Player)), "@ "),
            (Some(_), Ground::Goal) if cell.has_moved => (ink_on(28, colour::MOVED).bold(), "[]"),
            (Some(_), _) if cell.has_moved => (ink_on(130, colour::MOVED).bold(), "[]"),
            (Some(_), _) => (ink_on(colour::INK, tint), "[]"),
            (None, Ground::Outside) => (Style::new(), "  "),
            (None, Ground::Wall) => (ink_on(colour::INK, colour::WALL), "  "),
            (None, Ground::Goal) => (ink_on(colour::GOAL, colour::FLOOR), "()"),
            (None, _) => (ink_on(colour::INK, colour::FLOOR), "  "),
        };
        line.push(style, text);
    }
    line
}

fn block_row(cells: impl Iterator<Item = Cell>, width: usize) -> Line {
    let mut line = Line::default();
    for cell in cells {
        // Neighbours of one shape differ a little in shade, so that the edge between them shows.
        let is_lighter = cell.owner.is_some_and(|piece| piece % 2 == 1);
        let style = match (cell.look, cell.ground) {
            (Some(_), _) if cell.has_moved => ink_on(colour::INK, colour::MOVED).bold(),
            (Some(look), _) if is_lighter => ink_on(colour::INK, shades(look).1),
            (Some(look), _) => ink_on(colour::INK, colour_of(look)),
            (None, Ground::Wall) => ink_on(colour::WALL, colour::WALL),
            (None, Ground::Gate) => ink_on(colour::MOVED, colour::GATE),
            (None, Ground::Goal) => ink_on(colour::GOAL, colour::GOAL_FLOOR),
            (None, _) => ink_on(colour::GOAL_FLOOR, colour::FLOOR),
        };
        line.push(style, &format!(" {} ", cell.symbol(width, false)));
    }
    line
}
