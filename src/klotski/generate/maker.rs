//! Chooses the designer for a kind of sliding-block puzzle.

use super::huarong::Huarong;
use super::rush_hour::RushHour;
use super::tiles::{Tiles, USUAL_LENGTH};
use super::traffic::Traffic;
use crate::klotski::fingerprint::fingerprint;
use crate::klotski::layout::Layout;
use crate::klotski::options::Options;
use crate::klotski::rules::Solution;
use crate::search::generate::{Made, Maker, Request, Target, climb};
use crate::search::problem::Cost;

/// A kind of sliding-block puzzle that can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Cars and trucks on 6 by 6 cells, with no walls.
    RushHour,
    /// Huarong Dao, with Cao Cao, five generals and four soldiers.
    Huarong,
    /// Numbered tiles, which have to end in order with the blank last.
    Tiles {
        /// The number of columns, from 2 to 32.
        width: usize,
        /// The number of rows, from 2 to 32.
        height: usize,
    },
}

pub enum LayoutMaker {
    RushHour,
    Huarong(Box<Huarong>),
    Tiles(Box<Tiles>),
}

impl LayoutMaker {
    /// `options` steer the proofs of numbered tiles.
    pub fn new(kind: Kind, options: Options) -> Self {
        match kind {
            Kind::RushHour => Self::RushHour,
            Kind::Huarong => Self::Huarong(Box::default()),
            Kind::Tiles { width, height } => Self::Tiles(Tiles { width, height, options }.into()),
        }
    }
}

impl Maker for LayoutMaker {
    type Puzzle = Layout;
    type Solution = Solution;

    fn make(&self, request: Request, repeat: Option<&Layout>) -> Made<Layout, Solution> {
        match self {
            Self::RushHour => {
                climb(&RushHour::new(Traffic::new(request.control.memory())?, repeat), request)
            }
            Self::Huarong(huarong) => climb(&**huarong, request),
            Self::Tiles(tiles) => climb(&**tiles, request),
        }
    }

    fn key(&self, layout: &Layout) -> u128 {
        fingerprint(layout)
    }

    fn has_few(&self, target: &Target) -> bool {
        match self {
            Self::Tiles(tiles) => {
                let is_short = *target.length.start() < USUAL_LENGTH && !target.is_open();
                tiles.width * tiles.height < 15 || is_short
            }
            _ => true,
        }
    }

    fn usual_longest(&self) -> Option<Cost> {
        Some(match self {
            Self::RushHour => 34,
            Self::Huarong(_) => 110,
            Self::Tiles(it) => (it.width * it.height * (it.width + it.height) / 3).min(48) as Cost,
        })
    }
}
