//! Cuts a text into boards and the lines between them.

use std::io;

use super::legend::Legend;
use super::lines::{Line, Lines};
use super::rows::{self, Kind, WALL};
use crate::sokoban::level::Level;

const FEWEST_ROWS: usize = 3;

pub struct Boards<'a> {
    lines: Lines<'a>,
    /// The line that ended the last run.
    pending: Option<Line>,
    /// The lines since the last board.
    gap: Vec<Line>,
    /// The next board, read only as far as was needed to know that it is a level.
    begun: Option<Run>,
}

impl<'a> Boards<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, pending: None, gap: Vec::new(), begun: None }
    }

    /// The lines before the next board, and that board's first row if there is one.
    pub fn read_gap(&mut self) -> io::Result<(Vec<Line>, Option<&Line>)> {
        while self.begun.is_none()
            && let Some(line) = self.read_line()?
        {
            let Some(wall) = rows::opening_wall(line.row(), self.lines.legends()) else {
                self.gap.push(line);
                continue;
            };
            let mut run = Run::new(wall);
            run.push(line, Kind::Row);
            while !run.is_level() && self.extend(&mut run)? {}
            match run.is_level() || run.is_in_legend(self.lines.legends()) {
                true => self.begun = Some(run),
                false => self.gap.append(&mut run.lines),
            }
        }
        self.gap.retain(|line| !line.raw.is_empty());
        Ok((std::mem::take(&mut self.gap), self.begun.as_ref().map(|run| &run.lines[0])))
    }

    /// The rows of the board that ended the gap.
    pub fn read_board(&mut self) -> io::Result<Option<Vec<Line>>> {
        let Some(mut run) = self.begun.take() else { return Ok(None) };
        while self.extend(&mut run)? {}
        self.gap = run.lines.split_off(run.rows);
        Ok(Some(run.lines))
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        self.pending.take().map_or_else(|| self.lines.read_line(), |line| Ok(Some(line)))
    }

    fn extend(&mut self, run: &mut Run) -> io::Result<bool> {
        let Some(line) = self.read_line()? else { return Ok(false) };
        let wrapping = |line: &Line| (line.depth, line.is_string());
        let kind = rows::kind(line.row(), run.wall, self.lines.legends());
        if kind == Kind::Text
            || wrapping(&line) != wrapping(&run.lines[0])
            || run.ends_before(&line)
        {
            self.pending = Some(line);
            return Ok(false);
        }
        run.push(line, kind);
        Ok(true)
    }
}

/// Consecutive lines that look like rows and are wrapped alike.
struct Run {
    wall: char,
    lines: Vec<Line>,
    /// How many lines there are up to the last that can be the bottom of a board.
    rows: usize,
    has_pieces: bool,
    /// Asked only of a board with another wall.
    has_player: bool,
}

impl Run {
    fn new(wall: char) -> Self {
        Self { wall, lines: Vec::with_capacity(16), rows: 0, has_pieces: false, has_player: false }
    }

    fn push(&mut self, line: Line, kind: Kind) {
        self.has_pieces = self.has_pieces || rows::has_pieces(line.row());
        self.has_player |= self.wall != WALL && line.row().contains(['@', '+', 'p', 'P', '＠']);
        self.lines.push(line);
        if kind == Kind::Row {
            self.rows = self.lines.len();
        }
    }

    fn is_tall(&self) -> bool {
        self.rows >= FEWEST_ROWS || has_several_rows(self.lines[0].row())
    }

    /// Whether the run is a level on one line, and `next` is another. One level may also be wrapped
    /// over several such lines.
    fn ends_before(&self, next: &Line) -> bool {
        let pair = [self.lines[0].row(), next.row()];
        let has_player = |row: &&str| row.contains(['@', '+', 'p', 'P']);
        self.lines.len() == 1
            && pair.into_iter().all(has_several_rows)
            && (self.wall != WALL
                || pair.iter().all(has_player)
                || pair.iter().any(|row| row.parse::<Level>().is_ok()))
    }

    /// Whether the finished run is a board in numbers or in one of `legends`. A legend that stands
    /// alone was asked for, so a board that has its wall counts even if it has a typo.
    fn is_in_legend(&self, legends: &[Legend]) -> bool {
        if !self.is_tall() {
            return false;
        }
        let text = self.lines[..self.rows].iter().map(Line::row).collect::<Vec<_>>().join("|");
        let (symbols, mut rows) = (rows::distinct(&text), text.split_terminator('|'));
        let is_board = match legends {
            [given] => {
                let is_known = given.tiles_in(&text).is_some();
                rows::wall_of(given) == Some(self.wall) && (is_known || !rows::is_prose(&text))
            }
            _ if self.wall == '0' => {
                let [top, bottom] = [rows.next(), rows.next_back()].map(Option::unwrap_or_default);
                let bottom = rows::distinct(bottom);
                bottom.len() <= 2 && !bottom.is_disjoint(&rows::distinct(top))
            }
            _ => legends.iter().any(|legend| legend.tiles_in(&text).is_some()),
        };
        is_board && symbols.len() > 2
    }

    /// A ruler, a banner or a single quoted row is not a level, and takes no level number.
    fn is_level(&self) -> bool {
        let (first, is_tall) = (&self.lines[0], self.is_tall());
        if self.rows < self.lines.len() {
            false
        } else if self.wall != WALL {
            is_tall && self.has_player
        } else if first.is_wrapped() {
            is_tall && self.has_pieces
        } else {
            self.has_pieces && (is_tall || self.rows > 1 || first.row().contains(['@', '$']))
        }
    }
}

fn has_several_rows(line: &str) -> bool {
    line.trim_end_matches('|').contains('|')
}
