//! `solve generate klotski`.

use super::layouts::default_options;
use crate::render::Scene;
use crate::report::{Figures, KlotskiLength};
use crate::task::series::SeriesTask;
use crate::task::values::{Choice, Span};
use crate::{
    Error, GenerateOptions, Generated, Klotski, KlotskiGenerator, KlotskiKind, KlotskiOptions,
    KlotskiReader, KlotskiSolution as Solution, Solver,
};

/// The puzzles that can be generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockKind {
    /// Rush Hour, 6 by 6.
    RushHour,
    /// Huarong Dao, 4 by 5.
    #[default]
    Huarong,
    /// Numbered tiles, 4 by 4 by default.
    Tiles,
}

impl Choice for BlockKind {
    fn all() -> Vec<(&'static str, Self)> {
        vec![("rush-hour", Self::RushHour), ("huarong", Self::Huarong), ("tiles", Self::Tiles)]
    }
}

/// `solve generate klotski`.
pub struct Generate {
    kind: KlotskiKind,
    moves: Option<Span<usize>>,
    search: KlotskiOptions,
}

impl Generate {
    /// `size` is the width and the height, and `moves` the length of a shortest solution.
    pub fn new(
        kind: BlockKind,
        size: Option<(usize, usize)>,
        moves: Option<Span<usize>>,
    ) -> Result<Self, Error> {
        let kind = match (kind, size) {
            (BlockKind::RushHour, None | Some((6, 6))) => KlotskiKind::RushHour,
            (BlockKind::Huarong, None | Some((4, 5))) => KlotskiKind::Huarong,
            (BlockKind::Tiles, size) => {
                let (width, height) = size.unwrap_or((4, 4));
                KlotskiKind::Tiles { width, height }
            }
            _ => {
                return Err(Error::request(
                    "--size is for --kind tiles: Rush Hour is 6x6, and Huarong Dao 4x5",
                ));
            }
        };
        Ok(Self { kind, moves, search: default_options() })
    }
}

impl SeriesTask for Generate {
    type Puzzle = Klotski;
    type Solution = Solution;

    fn signature(&self) -> String {
        match self.kind {
            KlotskiKind::Tiles { width, height } => format!("generate tiles {width}x{height}"),
            KlotskiKind::RushHour => "generate rush-hour".to_owned(),
            _ => "generate huarong".to_owned(),
        }
    }

    fn metric(&self) -> &'static str {
        if matches!(self.kind, KlotskiKind::Tiles { .. }) { "steps" } else { "moves" }
    }

    fn lengths(&self) -> Option<Span<usize>> {
        self.moves
    }

    fn start(&self, options: &GenerateOptions, solver: Solver) -> Result<KlotskiGenerator, Error> {
        Klotski::generate(self.kind, options, &self.search, solver)
    }

    fn read<'a>(&self, text: &'a str) -> Box<dyn Iterator<Item = Result<Klotski, Error>> + 'a> {
        Box::new(KlotskiReader::default().stream(text.as_bytes()).map(|entry| entry?.puzzle()))
    }

    fn figures(&self, made: Option<&Generated<Klotski, Solution>>) -> Figures {
        Figures::NewLayout {
            length: made
                .map(|it| KlotskiLength::of(&it.puzzle, Some(&it.solution)))
                .unwrap_or_default(),
            difficulty: made.map(|it| it.difficulty),
        }
    }

    fn scene(&self, made: &Generated<Klotski, Solution>) -> Scene {
        Scene::of_layout(made.puzzle.clone(), Some(&made.solution))
    }

    fn entry(&self, made: &Generated<Klotski, Solution>, title: &str) -> String {
        let text =
            made.puzzle.clone().with_title(title).to_klo(std::slice::from_ref(&made.solution));
        text.replacen('\n', &format!("\nDifficulty: {:.2}\n", made.difficulty), 1)
    }

    fn line(&self, layout: &Klotski) -> String {
        layout.rows().join("/")
    }
}
