//! What a caller can ask of the Sokoban solver.

/// Which search to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Several searches side by side; whichever suits the level wins.
    #[default]
    Auto,
    /// Breadth-first search from the start.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// A* on a matching bound and pattern databases.
    AStar,
    /// Iterative-deepening A* on the same bounds.
    Ida,
    /// Feature-space search, which is fast but proves no optimum.
    Fess,
}

impl Algorithm {
    /// The name that the command line and results use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::AStar => "astar",
            Self::Ida => "ida",
            Self::Fess => "fess",
        }
    }
}

/// What the length of a solution counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Steps that move a box.
    Pushes,
    /// All the player's steps.
    Moves,
}

impl Metric {
    /// The name that the command line and results use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        }
    }
}

/// How to solve a level. By default, any good solution as soon as possible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The four exact searches always prove their solution shortest, in pushes unless told otherwise.
    pub algorithm: Algorithm,
    /// Asks for a solution that is proved shortest in this metric.
    pub optimal: Option<Metric>,
}
