//! One position as lines of text, a line for each row.
//!
//! Without colour, the piece that has moved is in brackets:
//!
//! ```text
//!  # # # # #      B A A C
//!  #   @[*]#      D[E E]F
//! ```

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::screen::Line;
use super::timeline::{Ground, Playhead, Role};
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

pub fn colour_of(role: Role) -> u8 {
    shades(role).0
}

/// A piece's colour, and a lighter one.
fn shades(role: Role) -> (u8, u8) {
    match role {
        Role::Player => (81, 117),
        Role::Box | Role::Single => (179, 222),
        Role::GoalPiece => (167, 203),
        Role::Wide => (72, 115),
        Role::Tall => (74, 153),
        Role::Other => (140, 183),
    }
}

pub fn ink_on(ink: u8, background: u8) -> Style {
    Ansi256Color(ink).on(Ansi256Color(background))
}

pub fn draw(playhead: &Playhead, has_colour: bool) -> Vec<Line> {
    let (timeline, owners, moved) = (playhead.timeline, playhead.owners(), playhead.moved());
    let label_width =
        timeline.pieces.iter().map(|piece| piece.label.width()).max().unwrap_or(0).max(1);
    let row = |(row, owners): (usize, &[Option<usize>])| {
        let cells = owners.iter().enumerate().map(|(column, &owner)| Cell {
            ground: timeline.ground_at(Point { row, column }),
            owner,
            role: owner.map(|piece| timeline.pieces[piece].role),
            label: owner.map_or("", |piece| &timeline.pieces[piece].label),
            has_moved: owner.is_some() && owner == moved,
        });
        match (has_colour, timeline.is_sokoban) {
            (true, true) => warehouse_row(cells),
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

struct Cell<'a> {
    ground: Ground,
    owner: Option<usize>,
    role: Option<Role>,
    label: &'a str,
    has_moved: bool,
}

impl Cell<'_> {
    /// As the puzzle's own files write it, right-aligned.
    fn symbol(&self, width: usize, is_sokoban: bool) -> String {
        let symbol = match (self.role, self.ground) {
            (Some(Role::Player), Ground::Goal) => "+",
            (Some(Role::Player), _) => "@",
            (Some(Role::Box), Ground::Goal) => "*",
            (Some(Role::Box), _) => "$",
            (Some(_), _) => self.label,
            (None, Ground::Wall) => "#",
            (None, Ground::Gate) => "-",
            (None, Ground::Floor | Ground::Outside) if is_sokoban => " ",
            (None, _) => ".",
        };
        " ".repeat(width - symbol.width()) + symbol
    }
}

fn plain_row<'a>(cells: impl Iterator<Item = Cell<'a>>, width: usize, is_sokoban: bool) -> Line {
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

fn warehouse_row<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Line {
    let mut line = Line::default();
    for cell in cells {
        let tint = if cell.ground == Ground::Goal { colour::GOAL } else { colour_of(Role::Box) };
        let (style, text) = match (cell.role, cell.ground) {
            (Some(Role::Player), Ground::Goal) => {
                (ink_on(colour::INK, colour_of(Role::Player)), "@·")
            }
            (Some(Role::Player), _) => (ink_on(colour::INK, colour_of(Role::Player)), "@ "),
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

fn block_row<'a>(cells: impl Iterator<Item = Cell<'a>>, width: usize) -> Line {
    let mut line = Line::default();
    for cell in cells {
        // Neighbours of one shape differ a little in shade, so that the edge between them shows.
        let is_lighter = cell.owner.is_some_and(|piece| piece % 2 == 1);
        let style = match (cell.role, cell.ground) {
            (Some(_), _) if cell.has_moved => ink_on(colour::INK, colour::MOVED).bold(),
            (Some(role), _) if is_lighter => ink_on(colour::INK, shades(role).1),
            (Some(role), _) => ink_on(colour::INK, colour_of(role)),
            (None, Ground::Wall) => ink_on(colour::WALL, colour::WALL),
            (None, Ground::Gate) => ink_on(colour::MOVED, colour::GATE),
            (None, Ground::Goal) => ink_on(colour::GOAL, colour::GOAL_FLOOR),
            (None, _) => ink_on(colour::GOAL_FLOOR, colour::FLOOR),
        };
        line.push(style, &format!(" {} ", cell.symbol(width, false)));
    }
    line
}
