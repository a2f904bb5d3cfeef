//! What every notation is read into, and the checks that make a layout of it.

use ahash::AHashMap;

use super::error::{Cause, LayoutError};
use crate::grid::{Direction, Point};
use crate::klotski::layout::{Goal, Label, Layout, Piece, Rules, Terrain};

/// A line of input, or the part of one that is a row.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn with(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The characters that are not spacing.
    pub fn symbols(self) -> impl Iterator<Item = char> + 'a {
        self.text.chars().filter(|c| !c.is_whitespace())
    }
}

/// What is drawn on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Bare(Terrain),
    Piece(Label),
    /// A piece with no label of its own, told from the others by the cell where it starts.
    Unnamed(Point),
}

impl Mark {
    pub const EMPTY: Self = Self::Bare(Terrain::Floor);

    /// As `.klo` has it.
    pub fn plain(symbol: char) -> Result<Self, Cause> {
        match symbol {
            '.' => Ok(Self::EMPTY),
            '#' => Ok(Self::Bare(Terrain::Wall)),
            '-' => Ok(Self::Bare(Terrain::Gate)),
            _ if symbol.is_alphanumeric() => Ok(Self::Piece(Label::Letter(symbol))),
            _ => Err(Cause::UnknownCharacter(symbol)),
        }
    }
}

/// A rectangle of marks, of a size that is allowed.
pub struct Sketch {
    width: usize,
    marks: Vec<Mark>,
    /// The input line of each row.
    lines: Vec<usize>,
}

impl Sketch {
    /// Cuts each of `rows`, of which there is at least one, into symbols and makes a mark of each.
    pub fn draw<'a, Symbols: IntoIterator>(
        rows: &[Line<'a>],
        cut: impl Fn(Line<'a>) -> Symbols,
        mut mark: impl FnMut(Symbols::Item, Point) -> Result<Mark, Cause>,
    ) -> Result<Self, LayoutError> {
        let (mut marks, mut widths) = (Vec::new(), Vec::new());
        for (row, &line) in rows.iter().enumerate() {
            let before = marks.len();
            for (column, symbol) in cut(line).into_iter().enumerate() {
                if row.max(column) >= Layout::MAX_SIDE {
                    return Err(Cause::TooLarge.at(line.number));
                }
                let mark = mark(symbol, Point { row, column });
                marks.push(mark.map_err(|cause| cause.at(line.number))?);
            }
            if marks.len() == before {
                return Err(Cause::NoGrid.at(line.number));
            }
            widths.push(marks.len() - before);
        }
        // The odd row out is the one to blame, even if it is the first.
        let votes = |width: &usize| widths.iter().filter(|&other| other == width).count();
        let expected = widths.iter().copied().rev().max_by_key(votes).unwrap_or(0);
        if let Some((&found, line)) = widths.iter().zip(rows).find(|(w, _)| **w != expected) {
            return Err(Cause::Ragged { found, expected }.at(line.number));
        }
        let lines = rows.iter().map(|row| row.number).collect();
        Ok(Self { width: expected, marks, lines })
    }

    /// Columns, then rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.lines.len())
    }

    /// Without a `goal`, it has to be a Huarong Dao board.
    pub fn into_layout(self, goal: Option<Self>, rules: Rules) -> Result<Layout, LayoutError> {
        let mut layout = self.without_goals(rules)?;
        if let Some(goal) = goal {
            goal.set_goals(&mut layout)?;
            return Ok(layout);
        }
        let squares = (0..layout.pieces.len()).filter(|&i| layout.pieces[i].is_big_square());
        let (&[piece], (4, 5)) = (&squares.collect::<Vec<_>>()[..], self.size()) else {
            return Err(Cause::NoGoal.at(self.lines[0]));
        };
        self.add_goal(&mut layout, Goal { piece, cells: Layout::CLASSIC_EXIT.to_vec() })?;
        Ok(layout)
    }

    /// The caller has to add at least one goal.
    pub fn without_goals(&self, rules: Rules) -> Result<Layout, LayoutError> {
        let pieces = self.pieces();
        for piece in &pieces {
            if let Some(cell) = stray_cell(&piece.cells) {
                return Err(self.blame(cell, Cause::SplitPiece(piece.label)));
            }
            if rules.rush_hour && !matches!(piece.size(), (1, 2..) | (2.., 1)) {
                return Err(self.blame(piece.cells[0], Cause::NotABar(piece.label)));
            }
        }
        let terrain = self.marks.iter().map(|mark| match *mark {
            Mark::Bare(terrain) => terrain,
            _ => Terrain::Floor,
        });
        let (width, terrain) = (self.width, terrain.collect());
        Ok(Layout { width, terrain, pieces, goals: Vec::new(), rules })
    }

    pub fn add_goal(&self, layout: &mut Layout, goal: Goal) -> Result<(), LayoutError> {
        let piece = &layout.pieces[goal.piece];
        if !piece.has_shape(&goal.cells) {
            return Err(self.blame(goal.cells[0], Cause::GoalShape(piece.label)));
        }
        if let Some(&cell) = goal.cells.iter().find(|&&at| layout.terrain(at) == Terrain::Wall) {
            return Err(self.blame(cell, Cause::GoalOnWall(piece.label)));
        }
        layout.goals.push(goal);
        Ok(())
    }

    fn set_goals(&self, layout: &mut Layout) -> Result<(), LayoutError> {
        let (goal, board) = (self.size(), (layout.width, layout.height()));
        if goal != board {
            return Err(Cause::GoalSize { goal, board }.at(self.lines[0]));
        }
        for Piece { label, cells } in self.pieces() {
            let piece = layout.pieces.iter().position(|piece| piece.label == label);
            let piece =
                piece.ok_or_else(|| self.blame(cells[0], Cause::UnknownGoalPiece(label)))?;
            self.add_goal(layout, Goal { piece, cells })?;
        }
        if layout.goals.is_empty() {
            return Err(Cause::NoGoalPiece.at(self.lines[0]));
        }
        // A goal piece that starts in a gate hides it, so the goal grid may show it instead.
        for (cell, owner) in layout.owners().into_iter().enumerate() {
            let hidden = owner.is_some_and(|piece| layout.is_goal_piece(piece));
            if hidden && self.marks[cell] == Mark::Bare(Terrain::Gate) {
                layout.terrain[cell] = Terrain::Gate;
            }
        }
        Ok(())
    }

    /// In reading order, in which those with no label get the first letters that are free.
    fn pieces(&self) -> Vec<Piece> {
        let mut free = ('A'..)
            .filter(|letter| letter.is_alphabetic())
            .map(Label::Letter)
            .filter(|&label| !self.marks.contains(&Mark::Piece(label)));
        let mut letters = AHashMap::new();
        let mut pieces: Vec<Piece> = Vec::new();
        for (index, &mark) in self.marks.iter().enumerate() {
            let label = match mark {
                Mark::Bare(_) => continue,
                Mark::Piece(label) => label,
                Mark::Unnamed(start) => *letters
                    .entry(start)
                    .or_insert_with(|| free.next().expect("Unicode has more letters than cells")),
            };
            let cell = Point { row: index / self.width, column: index % self.width };
            match pieces.iter_mut().rfind(|piece| piece.label == label) {
                Some(piece) => piece.cells.push(cell),
                None => pieces.push(Piece { label, cells: vec![cell] }),
            }
        }
        pieces
    }

    fn blame(&self, cell: Point, cause: Cause) -> LayoutError {
        cause.at(self.lines[cell.row])
    }
}

/// A cell that is not joined to the first, of some that are in reading order.
fn stray_cell(cells: &[Point]) -> Option<Point> {
    let mut joined = vec![false; cells.len()];
    let mut pending = vec![cells[0]];
    while let Some(cell) = pending.pop() {
        if let Ok(index) = cells.binary_search(&cell)
            && !std::mem::replace(&mut joined[index], true)
        {
            pending.extend(Direction::ALL.map(|way| cell.step(way)));
        }
    }
    joined.iter().position(|&joined| !joined).map(|index| cells[index])
}
