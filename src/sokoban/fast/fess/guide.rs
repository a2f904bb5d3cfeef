//! What makes one feature-space search differ from another: its features and its advisors.

use super::macros::{Macro, MacroGenerator};
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::search::store::NodeId;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::Position;

/// Six features packed so that scores compare as the features do, in order. Less is better.
///
/// ```text
/// | 12 bits | 11 | 9 | 9 | 6 | 17 |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u64);

impl Score {
    const WIDTHS: [u32; 6] = [12, 11, 9, 9, 6, 17];
    /// How many bits lie below each feature.
    const SHIFTS: [u32; 6] = {
        let [_, b, c, d, e, f] = Self::WIDTHS;
        [b + c + d + e + f, c + d + e + f, d + e + f, e + f, f, 0]
    };
    pub const WORST: Self = Self(u64::MAX);
    /// The most that the last feature can be.
    pub const FARTHEST: usize = (1 << Self::WIDTHS[5]) - 1;

    /// A feature too large for its field counts as the largest that fits.
    #[inline]
    pub fn new(features: [usize; 6]) -> Self {
        let pack = |packed: u64, (&value, width): (&usize, u32)| {
            packed << width | (value as u64).min((1 << width) - 1)
        };
        Self(features.iter().zip(Self::WIDTHS).fold(0, pack))
    }

    #[inline]
    pub fn feature(self, place: usize) -> usize {
        (self.0 >> Self::SHIFTS[place] & ((1 << Self::WIDTHS[place]) - 1)) as usize
    }

    /// The same with one feature changed.
    pub fn with(self, place: usize, value: usize) -> Self {
        Self::new(std::array::from_fn(|i| if i == place { value } else { self.feature(i) }))
    }

    /// The same with all but the features at `places` set to zero.
    #[inline]
    pub fn keeping(self, places: &[usize]) -> Self {
        let mask = |all: u64, &place: &usize| {
            all | ((1 << Self::WIDTHS[place]) - 1) << Self::SHIFTS[place]
        };
        Self(self.0 & places.iter().fold(0, mask))
    }
}

/// The place of the last feature, which is a distance in every guide.
pub const DISTANCE: usize = 5;

/// The plain weight of a move that no advisor chose.
pub const DETOUR: u8 = 4;

/// A move, as a guide rates it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub motion: Macro,
    pub score: Score,
    /// What it adds to the weight of a path: 0 for an advisor's choice.
    pub weight: u8,
    /// What its earlier tries cost it, as last looked up, unless it is exempt. A path does not inherit this.
    pub penalty: Option<u8>,
    /// Its order among the moves of its position.
    pub rank: u16,
    /// In a relaxed search, the box leaves the board on arrival.
    pub sinks: bool,
}

impl Candidate {
    /// A move that is yet to be rated.
    #[inline]
    pub fn new(motion: Macro) -> Self {
        Self { motion, score: Score::WORST, weight: DETOUR, penalty: None, rank: 0, sinks: false }
    }

    #[inline]
    pub fn weight_with_penalty(&self) -> u32 {
        u32::from(self.weight) + u32::from(self.penalty.unwrap_or(0))
    }
}

/// The position being expanded.
pub struct View<const N: usize> {
    pub node: NodeId,
    pub boxes: Bits<N>,
    pub reach: Bits<N>,
    pub regions: usize,
}

/// Where a move would be progress.
#[derive(Default)]
pub struct Demand<const N: usize> {
    /// The empty squares that should get a box, and the boxes that may be taken there.
    pub wanted: Bits<N>,
    pub spare: Bits<N>,
}

pub trait Guide<const N: usize>: Send {
    /// Scores a position, and makes it the current one.
    fn score(&mut self, view: &View<N>, meter: &mut Meter) -> Result<Score, Stop>;

    /// Scores some moves of the current position, which come box by box, and marks those advised. `own` is
    /// the position's score. Only a relaxed search may drop candidates.
    fn rate(
        &mut self,
        view: &View<N>,
        own: Score,
        candidates: &mut Vec<Candidate>,
        generator: &mut MacroGenerator<N>,
        meter: &mut Meter,
    ) -> Result<(), Stop>;

    /// The squares that the policy is to take for the goals. With `None` it is not asked.
    fn targets(&self) -> Option<Bits<N>> {
        None
    }

    /// Where a move from the current position would be progress.
    fn demand(&self, _view: &View<N>) -> Demand<N> {
        Demand::default()
    }

    /// The part of a score that names a cell of the feature space.
    fn cell(&self, score: Score) -> Score;

    /// For the trace. An empty name leaves a feature out.
    fn feature_names(&self) -> [&'static str; 6];

    /// Whether its positions are not the real level's, so that they prove nothing and meet nothing.
    fn is_relaxed(&self) -> bool {
        false
    }

    /// Called for each new node, in order. A relaxed search may reject the node.
    fn admit(
        &mut self,
        _parent: NodeId,
        _via: &Candidate,
        _position: &Position<N>,
        _reach: &Bits<N>,
    ) -> Result<bool, Stop> {
        Ok(true)
    }
}

/// Advises the candidate with the least `merit`, among those that have one.
pub fn advise<K: Ord>(
    candidates: &mut [Candidate],
    mut merit: impl FnMut(&Candidate) -> Option<K>,
) {
    let merits = candidates.iter().enumerate().filter_map(|(place, it)| Some((merit(it)?, place)));
    if let Some((_, place)) = merits.min() {
        candidates[place].weight = 0;
    }
}

/// The candidates of each box in turn, with the boxes that stay.
pub fn by_box<'a, const N: usize>(
    boxes: &'a Bits<N>,
    candidates: &'a mut [Candidate],
) -> impl Iterator<Item = (Bits<N>, &'a mut [Candidate])> {
    let runs = candidates.chunk_by_mut(|a, b| a.motion.from == b.motion.from);
    runs.map(|run| (boxes.without(run[0].motion.from), run))
}
