//! A layout: its text, its board and its rules.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, only};
use crate::grid::{Direction, Point};
use crate::klotski::{
    Cell, Entry, Fault, Game, Label, Layout, LayoutError, Metric, Move, Reader, Rejection, Rules,
    Solution, Terrain, catalogue,
};

/// A well-formed sliding-block puzzle. It is parsed from a built-in name, a one-line notation or
/// the text of a file that holds one puzzle. Numbered tiles end with the blank last.
///
/// ```
/// use sokoban_klotski::{Klotski, KlotskiMetric, Limits};
///
/// let layout: Klotski = "横刀立马".parse()?;
/// let solution = layout.solve_shortest(KlotskiMetric::Moves, &Limits::default()).solved().unwrap();
/// assert_eq!(solution.length(KlotskiMetric::Moves), 81);
/// assert_eq!(layout.verify(&solution.to_string())?, solution);
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Klotski {
    title: Option<String>,
    pub(crate) layout: Layout,
}

impl Klotski {
    /// The name and the text of each collection that is built into the library.
    pub const BUILT_IN: &[(&str, &str)] = &[
        ("traditional", catalogue::TEXT),
        ("sliding", include_str!("../../../levels/klotski/sliding.klo")),
    ];

    /// The traditional Huarong Dao layout with this Chinese name, or a slug such as `hengdao`.
    pub fn named(name: &str) -> Option<Self> {
        catalogue::find(name)?.puzzle().ok()
    }

    /// Reads the text of a file of layouts. Each is valid or not by itself.
    ///
    /// [`KlotskiReader`](crate::KlotskiReader) also keeps solutions, takes a goal, and streams a file.
    pub fn parse_all(text: &str) -> Result<Vec<Result<Self, Error>>, Error> {
        Reader::default().stream(text.as_bytes()).map(|entry| Ok(entry?.puzzle())).collect()
    }

    /// Builds a puzzle from rows of cells. `goal` shows where some of the pieces have to end. With
    /// none, the goal is the usual one for Huarong Dao, Rush Hour or numbered tiles.
    ///
    /// ```
    /// use sokoban_klotski::{Klotski, KlotskiCell as Cell, KlotskiLabel, KlotskiRules};
    ///
    /// let piece = Cell::Piece(KlotskiLabel::Letter('A'));
    /// let (start, goal) = ([vec![piece, Cell::EMPTY]], [vec![Cell::EMPTY, piece]]);
    /// let layout = Klotski::from_cells(&start, Some(&goal), KlotskiRules::default())?;
    /// assert!(layout.verify("A:R").is_ok());
    /// # Ok::<(), sokoban_klotski::Error>(())
    /// ```
    pub fn from_cells(
        start: &[Vec<Cell>],
        goal: Option<&[Vec<Cell>]>,
        rules: Rules,
    ) -> Result<Self, Error> {
        Layout::from_cells(start, goal, rules).map(Self::from).map_err(|error| invalid(&error))
    }

    /// What is on each cell, row by row.
    pub fn cells(&self) -> Vec<Vec<Cell>> {
        self.layout.cells()
    }

    /// The same with only the goal pieces, where they have to end.
    pub fn goal_cells(&self) -> Vec<Vec<Cell>> {
        self.layout.goal_cells()
    }

    /// The rules that it adds to the usual ones.
    pub fn rules(&self) -> Rules {
        self.layout.rules()
    }

    /// The same puzzle with this title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The text of a `.klo` file that holds this puzzle and its `solutions`. Several may be joined.
    pub fn to_klo(&self, solutions: &[Solution]) -> String {
        let lines = solutions.iter().map(|solution| format!("Solution: {solution}\n"));
        self.layout.to_klo(self.title().unwrap_or_default()) + &lines.collect::<String>()
    }

    /// The rules, board and goal as `.klo`. It is the same however the puzzle was written or titled.
    pub fn canonical_text(&self) -> String {
        self.layout.canonical_text()
    }

    /// Its title, if the text gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.layout.height()
    }

    /// Whether no piece may enter this cell. Everything beyond the board is wall.
    pub fn is_wall(&self, cell: Point) -> bool {
        self.layout.terrain(cell) == Terrain::Wall
    }

    /// Whether only pieces that have a goal may enter this cell.
    pub fn is_gate(&self, cell: Point) -> bool {
        self.layout.terrain(cell) == Terrain::Gate
    }

    /// Each piece: its label, and its cells in reading order. A piece keeps its place in the list as it moves.
    pub fn pieces(&self) -> impl Iterator<Item = (String, &[Point])> {
        self.layout.pieces().iter().map(|piece| (piece.label.to_string(), &piece.cells[..]))
    }

    /// Each goal: the label of a piece that would fulfil it, and the cells that it has to cover.
    pub fn goals(&self) -> impl Iterator<Item = (String, &[Point])> {
        let label = |piece: usize| self.layout.pieces()[piece].label.to_string();
        self.layout.goals().iter().map(move |goal| (label(goal.piece), &goal.cells[..]))
    }

    /// The board as a `.klo` file has it.
    pub fn rows(&self) -> Vec<String> {
        self.layout.rows()
    }

    /// The goal, in the same form.
    pub fn goal_rows(&self) -> Vec<String> {
        self.layout.goal_rows()
    }

    /// Steps for numbered tiles, and moves for everything else.
    pub fn default_metric(&self) -> Metric {
        self.layout.default_metric()
    }

    /// Whether it is a board of numbered tiles, with one blank.
    pub fn is_numbered(&self) -> bool {
        self.layout.is_numbered()
    }

    /// Whether every goal is fulfilled.
    pub fn is_solved(&self) -> bool {
        self.layout.is_solved()
    }

    /// The moves that count as one in `metric`: one for each piece and each place that it can get to.
    pub fn legal_moves(&self, metric: Metric) -> Vec<Move> {
        let (mut game, mut moves) = (Game::new(&self.layout), Vec::new());
        for (piece, standing) in self.layout.pieces().iter().enumerate() {
            // Breadth first, so that a place in a straight line is reached along it.
            let mut frontier =
                VecDeque::from([Move { piece, label: standing.label, path: vec![] }]);
            let mut seen = HashSet::from([standing.cells[0]]);
            while let Some(so_far) = frontier.pop_front() {
                game.play(&so_far).expect("it has been tried");
                for direction in Direction::ALL {
                    if game.step(piece, direction).is_err() {
                        continue;
                    }
                    let mut longer = so_far.clone();
                    longer.path.push(direction);
                    let place = game.layout().pieces()[piece].cells[0];
                    if longer.length(metric) == 1 && seen.insert(place) {
                        moves.push(longer.clone());
                        frontier.push_back(longer);
                    }
                    game.step(piece, direction.opposite()).expect("a step can be taken back");
                }
                if !so_far.path.is_empty() {
                    game = Game::new(&self.layout);
                }
            }
        }
        moves
    }

    /// The move of the piece with this `label` along `path`, legal or not.
    pub fn piece_move(&self, label: Label, path: &[Direction]) -> Option<Move> {
        let piece = self.layout.pieces().iter().position(|piece| piece.label == label)?;
        (!path.is_empty()).then(|| Move { piece, label, path: path.to_vec() })
    }

    /// Reads moves in any notation, such as `G:D H:RD`, and joins consecutive moves of one piece.
    /// They have to be legal, since the piece that a name stands for may depend on the position.
    pub fn parse_moves(&self, text: &str) -> Result<Vec<Move>, Error> {
        let mut game = Game::new(&self.layout);
        game.play_text(text).map_err(rejected)?;
        Ok(game.played().to_vec())
    }

    /// The puzzle that is left to play after `moves`.
    pub fn after_moves(&self, moves: &[Move]) -> Result<Self, Error> {
        Ok(Self { title: self.title.clone(), layout: self.play(moves)?.layout().clone() })
    }

    /// The same for moves as text, such as `G:D H:RD`.
    pub fn after(&self, moves: &str) -> Result<Self, Error> {
        self.after_moves(&self.parse_moves(moves)?)
    }

    /// Replays `moves`, and returns them as a solution if they solve the puzzle.
    pub fn check(&self, moves: &[Move]) -> Result<Solution, Error> {
        self.play(moves)?.into_solution().map_err(rejected)
    }

    /// The same for moves as text.
    pub fn verify(&self, moves: &str) -> Result<Solution, Error> {
        self.layout.check(moves).map_err(rejected)
    }

    pub(super) fn play(&self, moves: &[Move]) -> Result<Game, Error> {
        let mut game = Game::new(&self.layout);
        game.play_all(moves).map_err(rejected)?;
        Ok(game)
    }
}

impl Entry {
    /// An entry for `puzzle`, with its title.
    pub fn new(puzzle: &Klotski) -> Self {
        Self::of_layout(puzzle.layout.clone(), puzzle.title.clone())
    }

    /// The puzzle, or why the text is not one, with the line in the file.
    pub fn puzzle(&self) -> Result<Klotski, Error> {
        let layout = self.layout.as_ref().map_err(invalid)?.clone();
        Ok(Klotski { title: self.title.clone(), layout })
    }
}

fn invalid(error: &LayoutError) -> Error {
    Error::new(ErrorKind::InvalidPuzzle { line: error.line, column: None }, error)
}

fn rejected(rejection: Rejection) -> Error {
    let kind = match rejection {
        Rejection::Illegal { fault: Fault::Unreadable, .. } => ErrorKind::UnreadableMoves,
        Rejection::Illegal { number, .. } => ErrorKind::IllegalMove { number },
        Rejection::Unsolved => ErrorKind::Unfinished,
    };
    Error::new(kind, rejection)
}

#[doc(hidden)]
impl From<Layout> for Klotski {
    fn from(layout: Layout) -> Self {
        Self { title: None, layout }
    }
}

#[doc(hidden)]
impl From<Klotski> for Layout {
    fn from(puzzle: Klotski) -> Self {
        puzzle.layout
    }
}

impl FromStr for Klotski {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().contains('\n') {
            true => only(Self::parse_all(text)?),
            false => Reader::default().read_argument(text).puzzle(),
        }
    }
}

/// The start grid, with the labels that a solution uses.
impl fmt::Display for Klotski {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.layout.rows().join("\n"))
    }
}
