//! Beam search: a breadth-first search that keeps only the best scored positions of each layer.
//! Its solutions are short, but it proves nothing, so positions are told apart by hash alone.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, u8x64};

use super::drift::Drift;
use super::estimator::{Board, Estimator, Exit, Summary};
use super::model::{Model, Score};
use crate::grid::Direction;
use crate::klotski::bits::ones;
use crate::klotski::tiles::puzzle::Puzzle;
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stop};

/// A position in a layer, or a candidate for the next.
#[derive(Clone, Copy)]
pub struct Node {
    summary: Summary,
    /// Relative to that of the start.
    score: Score,
    /// The score less the [`Drift`]. The least are kept.
    pub rank: Score,
    /// Its parent's place in the layer before.
    pub parent: u32,
    pub direction: Direction,
    /// The cell that the blank came from.
    from: u16,
}

/// A path: its last steps, two bits each, and the place of the full trail before those.
#[derive(Clone, Copy, Default)]
struct Trail {
    steps: u64,
    before: u32,
}

const TRAIL_STEPS: usize = 32;
const BATCH: usize = 32;
/// The drift is fitted again after this many layers.
const DRIFT_LAYERS: usize = 8;
/// Ranks are compared, and boards copied, this many bytes at a time.
const VECTOR_BYTES: usize = 64;
const LANES: usize = VECTOR_BYTES / size_of::<Score>();
/// The rank of a candidate that is a duplicate, or cannot be solved in time.
const DROPPED: Score = Score::MAX;
const PADDED: &str = "there is room after the last board";

pub struct Beam<'a> {
    estimator: Estimator<'a>,
    drift: Drift,
    width: usize,
    /// Only solutions of at most this many steps are wanted.
    most_steps: usize,
    depth: usize,
    /// The children of the present layer, their ranks, and how many of them have each rank.
    candidates: Arena<Node>,
    ranks: Arena<Score>,
    histogram: Vec<u32>,
    /// The boards and the paths of the present layer, and room for those of the next.
    boards: [Arena<u8>; 2],
    trails: [Arena<Trail>; 2],
    board_bytes: usize,
    full_trails: Arena<Trail>,
    layer: Arena<Node>,
    /// Part of the hash of each recent candidate. Newer ones overwrite older ones.
    seen: Arena<u32>,
    solved_candidate: Option<Node>,
    level: Level,
    pub counts: Counts,
}

/// How a search ended, with a path from the start.
pub enum Ending {
    Solved(Vec<Direction>),
    /// The path leads to the best scored position that it came to.
    Stalled(Vec<Direction>),
}

impl<'a> Beam<'a> {
    /// About what one position of one layer costs.
    pub fn node_work(cells: usize) -> Work {
        160 + cells as Work / 2
    }

    /// About how much memory each unit of width takes.
    pub fn node_bytes(cells: usize, steps: usize) -> usize {
        let trails = (steps / TRAIL_STEPS + 3) * 2 * size_of::<Trail>();
        10 * cells + 6 * size_of::<Node>() + 3 * size_of::<Score>() + trails
    }

    pub fn new(
        model: &'a Model,
        puzzle: &'a Puzzle,
        width: usize,
        most_steps: usize,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (estimator, memory) =
            (Estimator::new(model, puzzle, seed, meter)?.perturbed(), meter.memory());
        let (summary, board) = estimator.start();
        let boards = || Arena::filled(memory, width * board.len() + size_of::<Board>(), 0);
        let trails = || Arena::filled(memory, width, Trail::default());
        let mut beam = Self {
            estimator,
            drift: Drift::new(puzzle.cells()),
            width,
            most_steps,
            depth: 0,
            candidates: Arena::with_capacity(memory, 3 * width + 1)?,
            ranks: Arena::with_capacity(memory, 3 * width + LANES)?,
            histogram: Vec::new(),
            boards: [boards()?, boards()?],
            trails: [trails()?, trails()?],
            board_bytes: board.len(),
            full_trails: Arena::new(memory),
            layer: Arena::with_capacity(memory, width + 1)?,
            seen: Arena::filled(memory, (8 * width).max(1 << 13).next_power_of_two(), 1)?,
            solved_candidate: None,
            level: Level::new(),
            counts: Counts::default(),
        };
        beam.boards[0][..board.len()].copy_from_slice(&board);
        beam.layer.push(Node {
            summary,
            score: 0,
            rank: 0,
            parent: 0,
            direction: Direction::Left,
            from: 0,
        })?;
        beam.fit_drift(puzzle.cells());
        beam.expand(0..1)?;
        Ok(beam)
    }

    pub fn layer(&self) -> &[Node] {
        &self.layer
    }

    /// The place in the layer of the solved position.
    pub fn solved(&self) -> Option<usize> {
        self.layer.first().filter(|it| it.summary.manhattan == 0).map(|_| 0)
    }

    /// Goes on until it is solved, or until the best score has stood for `patience` layers.
    pub fn run(&mut self, patience: usize, meter: &mut Meter) -> Result<Ending, Stop> {
        let mut best = (0, 0, Trail::default());
        while !self.layer.is_empty() && self.depth <= best.1 + patience {
            if let Some(place) = self.solved() {
                return Ok(Ending::Solved(self.path(self.trails[0][place], self.depth)));
            }
            let scores = self.layer.iter().map(|it| it.score);
            if let Some((score, place)) = scores.zip(0..).min().filter(|it| it.0 < best.0) {
                best = (score, self.depth, self.trails[0][place]);
            }
            self.advance(meter)?;
        }
        Ok(Ending::Stalled(self.path(best.2, best.1)))
    }

    /// Makes the best candidates the next layer.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        dispatch!(self.level, simd => self.advance_with(simd, meter))
    }

    #[inline(always)]
    fn advance_with(&mut self, simd: impl Simd, meter: &mut Meter) -> Result<(), Stop> {
        if self.depth.is_multiple_of(TRAIL_STEPS) {
            for trail in &mut self.trails[0][..self.layer.len()] {
                self.full_trails.push(*trail)?;
                trail.before = self.full_trails.len() as u32 - 1;
            }
        }
        self.select(simd)?;
        self.depth += 1;
        self.boards.swap(0, 1);
        self.trails.swap(0, 1);
        for first in (0..self.layer.len()).step_by(BATCH) {
            let batch = first..self.layer.len().min(first + BATCH);
            self.copy_boards(simd, batch.clone());
            for place in batch.clone() {
                self.make(place);
            }
            self.expand(batch.clone())?;
            meter.spend(batch.len() as Work * Self::node_work(self.board_bytes / 4))?;
        }
        if self.depth.is_multiple_of(DRIFT_LAYERS) {
            self.fit_drift(4);
            meter.spend(15 * self.board_bytes as Work)?;
        }
        Ok(())
    }

    fn fit_drift(&mut self, sweeps: usize) {
        if let Some((place, best)) = self.layer.iter().enumerate().min_by_key(|it| it.1.rank) {
            let board = self.boards[0][place * self.board_bytes..].first_chunk().expect(PADDED);
            self.drift.fit(&self.estimator, board, best.summary.blank, sweeps);
        }
    }

    /// Gives positions of the new layer the boards of their parents. This comes before any is
    /// changed, since a byte cannot be read back at once from a vector that is being written.
    #[inline(always)]
    fn copy_boards(&mut self, simd: impl Simd, batch: Range<usize>) {
        let ([boards, old_boards], bytes) = (&mut self.boards, self.board_bytes);
        // The last vector runs on into the next board, which has yet to be copied.
        let padded = bytes.next_multiple_of(VECTOR_BYTES);
        for (place, node) in batch.clone().zip(&self.layer[batch]) {
            let old =
                old_boards[node.parent as usize * bytes..][..padded].chunks_exact(VECTOR_BYTES);
            for (old, new) in old.zip(boards[place * bytes..].chunks_exact_mut(VECTOR_BYTES)) {
                u8x64::from_slice(simd, old).store_slice(new);
            }
        }
    }

    /// Plays the step that leads to a position of the new layer, and adds it to its path.
    #[inline(always)]
    fn make(&mut self, place: usize) {
        let (Node { parent, direction, from, .. }, bytes) = (self.layer[place], self.board_bytes);
        let [trails, old_trails] = &mut self.trails;
        let board = self.boards[0][place * bytes..].first_chunk_mut().expect(PADDED);
        let exit = self.estimator.exits(from)[direction as usize].as_ref();
        self.estimator.play(board, exit.expect("a child comes from an exit"));
        let Trail { steps, before } = old_trails[parent as usize];
        trails[place] = Trail { steps: steps << 2 | direction as u64, before };
    }

    /// Adds the children of some positions to the candidates. The steps are listed first, with no
    /// branch, so that the lookups of one overlap those of the next.
    #[inline(always)]
    fn expand(&mut self, batch: Range<usize>) -> Result<(), Stop> {
        let (mut steps, mut count) = ([(0, None::<&Exit>); 4 * BATCH], 0);
        for (place, node) in batch.clone().zip(&self.layer[batch]) {
            for (way, exit) in
                Direction::ALL.into_iter().zip(self.estimator.exits(node.summary.blank))
            {
                let turns_back = (way == node.direction.opposite()) & (self.depth > 0);
                steps[count] = (place, exit.as_ref());
                count += usize::from(exit.is_some() & !turns_back);
            }
        }
        for &(place, exit) in &steps[..count] {
            let (Some(exit), node) = (exit, &self.layer[place]) else { continue };
            let board = self.boards[0][place * self.board_bytes..].first_chunk().expect(PADDED);
            let (summary, rise) = self.estimator.peek(&node.summary, board, exit);
            let (score, parent, direction) = (node.score + rise, place as u32, exit.direction);
            let rank = score - self.drift.at(exit.to);
            self.candidates.push(Node {
                summary,
                score,
                rank,
                parent,
                direction,
                from: exit.from,
            })?;
        }
        self.rank_candidates()
    }

    /// Ranks the newest candidates, while they are in the cache.
    #[inline(always)]
    fn rank_candidates(&mut self) -> Result<(), Stop> {
        let (first, shift) = (self.ranks.len(), 64 - self.seen.len().ilog2());
        let (newest, left) =
            (&self.candidates[first..], self.most_steps.saturating_sub(self.depth));
        // A loop that only reads lets the cache misses overlap.
        let slots = newest.iter().map(|it| self.seen[(it.summary.hash >> shift) as usize]);
        std::hint::black_box(slots.fold(0, |all, tag| all ^ tag));
        self.ranks.resize(self.candidates.len(), DROPPED)?;
        for (node, rank) in newest.iter().zip(&mut self.ranks[first..]) {
            let Summary { hash, manhattan, .. } = node.summary;
            if manhattan == 0 && left > 0 {
                self.solved_candidate.get_or_insert(*node);
            }
            let tag = (hash >> 8) as u32;
            let is_new = std::mem::replace(&mut self.seen[(hash >> shift) as usize], tag) != tag;
            let is_kept = is_new & (usize::from(manhattan) < left);
            *rank = std::hint::select_unpredictable(is_kept, node.rank, DROPPED);
        }
        Ok(())
    }

    /// Moves the best candidates into the layer, or the solved position alone.
    #[inline(always)]
    fn select(&mut self, simd: impl Simd) -> Result<(), Stop> {
        let (expanded, generated) = (self.layer.len() as u64, self.candidates.len() as u64);
        self.counts += Counts { expanded, generated };
        self.layer.clear();
        if let Some(node) = self.solved_candidate.take() {
            self.layer.push(node)?;
            self.ranks.clear();
        }
        let (ties, mut room) = self.cut();
        self.ranks.resize(self.ranks.len().next_multiple_of(LANES), DROPPED)?;
        for (ranks, nodes) in self.ranks.chunks_exact(LANES).zip(self.candidates.chunks(LANES)) {
            let ranks = i32x16::from_slice(simd, ranks);
            let mut chosen = ranks.simd_lt(ties.start).to_bitmask();
            for lane in ones(ranks.simd_lt(ties.end).to_bitmask() ^ chosen).take(room) {
                (chosen, room) = (chosen | 1 << lane, room - 1);
            }
            for lane in ones(chosen) {
                self.layer.push(nodes[lane])?;
            }
        }
        self.candidates.clear();
        self.ranks.clear();
        Ok(())
    }

    /// The ranks at which the layer becomes full, and the room that the lower ones leave for them.
    #[inline(always)]
    fn cut(&mut self) -> (Range<Score>, usize) {
        let (mut least, mut most) = (DROPPED, Score::MIN);
        for &rank in self.ranks.iter() {
            // One more takes a dropped rank round to the least of all.
            (least, most) = (least.min(rank), most.max(rank.wrapping_add(1)));
        }
        // Ranks are put into about as many buckets as there are candidates, up to a limit.
        let (span, buckets) = (most.max(least).abs_diff(least), self.ranks.len().clamp(64, 2048));
        let shift = (span / buckets as u32 + 1).next_power_of_two().ilog2();
        let for_dropped = (span >> shift) + 1;
        self.histogram.clear();
        self.histogram.resize(for_dropped as usize + 1, 0);
        for rank in self.ranks.iter() {
            self.histogram[(rank.abs_diff(least) >> shift).min(for_dropped) as usize] += 1;
        }
        let (mut last, mut room) = (0, self.width);
        while last + 1 < for_dropped && (self.histogram[last as usize] as usize) < room {
            (last, room) = (last + 1, room - self.histogram[last as usize] as usize);
        }
        let start = |bucket: u32| least.saturating_add_unsigned(bucket << shift);
        (start(last)..start(last + 1), room)
    }

    fn path(&self, mut trail: Trail, depth: usize) -> Vec<Direction> {
        let mut path = vec![Direction::Left; depth];
        for steps in path.chunks_mut(TRAIL_STEPS).rev() {
            for (age, step) in steps.iter_mut().rev().enumerate() {
                *step = Direction::ALL[(trail.steps >> (2 * age) & 3) as usize];
            }
            trail = self.full_trails[trail.before as usize];
        }
        path
    }
}
