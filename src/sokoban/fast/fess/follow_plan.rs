//! The guide that follows a packing plan, and keeps the board open while it does.

use std::cmp::Reverse;

use ahash::HashMap;

use super::guide::{Candidate, Demand, Guide, Score, View, advise, by_box};
use super::macros::{Macro, MacroGenerator};
use super::plan::Plan;
use super::rooms::RoomLinks;
use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::Way;
use crate::sokoban::board::push_graph::Distance;
use crate::sokoban::fast::hotspots::Hotspots;
use crate::sokoban::fast::params::Preference;

const UNPACKED: usize = 0;
const CONNECTIVITY: usize = 1;
const ROOM_CONNECTIVITY: usize = 2;
/// Boxes that the plan is about to cut off.
const OUT_OF_PLAN: usize = 3;
const HOTSPOTS: usize = 4;

pub struct FollowPlan<'a, const N: usize> {
    board: &'a Board<N>,
    plan: Plan<N>,
    links: RoomLinks<N>,
    hotspots: &'a Hotspots<N>,
    to_goals: Vec<Distance>,
    /// Of the position last scored: its progress, the squares that would add to that, and the sum
    /// of its distances.
    progress: usize,
    gains: Vec<(Bits<N>, usize)>,
    distance: usize,
    /// The gains with one box lifted.
    lifted_gains: Vec<(Bits<N>, usize)>,
    /// For the squares that an advisor has wanted cleared, the walk to them from each cell.
    remoteness: HashMap<Bits<N>, Vec<Distance>>,
}

impl<'a, const N: usize> FollowPlan<'a, N> {
    const MOST_REMEMBERED: usize = 256;

    pub fn new(
        board: &'a Board<N>,
        plan: Plan<N>,
        hotspots: &'a Hotspots<N>,
        waiting_boxes: Preference,
    ) -> Self {
        let mut to_goals = board.distances_to(Way::Push, &board.goals);
        if waiting_boxes == Preference::Far {
            to_goals.iter_mut().for_each(|distance| *distance = 100_u16.saturating_sub(*distance));
        }
        let remoteness = HashMap::default();
        Self {
            board,
            plan,
            links: RoomLinks::new(board),
            hotspots,
            to_goals,
            progress: 0,
            gains: Vec::new(),
            distance: 0,
            lifted_gains: Vec::new(),
            remoteness,
        }
    }

    fn score_moves(
        &mut self,
        view: &View<N>,
        candidates: &mut [Candidate],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { plan, links, hotspots, to_goals, .. } = self;
        for (others, run) in by_box(&view.boxes, candidates) {
            meter.spend(links.take_work() + 20 * N as u64 + 60 * run.len() as u64)?;
            let from = run[0].motion.from;
            let (lifted, hot) = (links.lift(&others, from), hotspots.among(&others));
            let (progress, gains) = match plan.squares.has(from) {
                true => (plan.progress(&others, &mut self.lifted_gains), &self.lifted_gains),
                false => (self.progress, &self.gains),
            };
            let count_out = |progress| (others & plan.stage(progress).out_of_plan).len();
            let out = count_out(progress);
            let distance = self.distance - to_goals[from.index()] as usize;
            for Candidate { motion: Macro { to, regions, .. }, score, .. } in run {
                let gain = gains.iter().find(|(squares, _)| squares.has(*to));
                let (progress, out) = gain.map_or((progress, out), |it| (it.1, count_out(it.1)));
                *score = Score::new([
                    plan.length() - progress,
                    usize::from(*regions),
                    links.put_down(&lifted, *to).count(),
                    out + usize::from(plan.stage(progress).out_of_plan.has(*to)),
                    hotspots.count_with(&others, &hot, *to),
                    distance + to_goals[to.index()] as usize,
                ]);
            }
        }
        Ok(())
    }

    /// Advises taking the box nearest to `squares` as far from them as a `fit` move can. With a
    /// `generator`, only moves that can be undone are fit.
    fn advise_clearing(
        &mut self,
        squares: Bits<N>,
        candidates: &mut [Candidate],
        mut generator: Option<&mut MacroGenerator<N>>,
        fit: impl Fn(&Candidate) -> bool,
    ) {
        if squares.is_empty() {
            return;
        }
        let Self { board, remoteness, .. } = self;
        let remoteness = remoteness.entry(squares).or_insert_with(|| {
            let mut walks = vec![0; board.frame.cells()];
            for (distance, ring) in (0..).zip(board.frame.rings(squares, board.floor)) {
                ring.iter().for_each(|cell| walks[cell.index()] = distance);
            }
            walks
        });
        let mut best = None;
        for run in candidates.chunk_by_mut(|a, b| a.motion.from == b.motion.from) {
            let from = remoteness[run[0].motion.from.index()];
            if best.as_ref().is_some_and(|((nearest, _, _), _)| *nearest < from) {
                continue;
            }
            let reversible = generator
                .as_mut()
                .map(|it| it.reversible(Way::Push, run[0].motion.from, 4 * run.len()));
            for it in run {
                let to = remoteness[it.motion.to.index()];
                let merit = (from, Reverse(to), it.score);
                if to > from
                    && best.as_ref().is_none_or(|(best, _)| merit < *best)
                    && fit(it)
                    && reversible.as_ref().is_none_or(|reversible| reversible(&it.motion))
                {
                    best = Some((merit, it));
                }
            }
        }
        best.into_iter().for_each(|(_, it)| it.weight = 0);
        if self.remoteness.len() > Self::MOST_REMEMBERED {
            self.remoteness.clear();
        }
    }

    /// Advises the best move that lets the player at a push that he could not make before.
    fn advise_exploring(&self, view: &View<N>, own: Score, candidates: &mut [Candidate]) -> u64 {
        let (board, mut floods) = (self.board, 0);
        let mut best = Score::WORST;
        let mut chosen = None;
        let shut = board.floor - view.boxes - view.reach;
        for (others, run) in by_box(&view.boxes, candidates) {
            let from = run[0].motion.from;
            floods += 2;
            let unseen = board.frame.flood(Bits::only(from), &shut.with(from));
            let new_pushes = Direction::ALL.map(|it| board.movers(Way::Push, &others, &unseen, it));
            let new_pushes = Direction::ALL.map(|it| {
                new_pushes[it as usize] - board.movers(Way::Push, &view.boxes, &view.reach, it)
            });
            if new_pushes.iter().all(Bits::is_empty) {
                continue;
            }
            for it in run {
                if it.score < best && it.score.feature(UNPACKED) <= own.feature(UNPACKED) {
                    floods += 1;
                    let after = it.motion.applied_to(&view.boxes);
                    if board
                        .steps(Way::Push, &after.boxes, &(board.reach(&after) & unseen))
                        .movable()
                        .meets(&others)
                    {
                        best = it.score;
                        chosen = Some(it);
                    }
                }
            }
        }
        if let Some(chosen) = chosen {
            chosen.weight = 0;
        }
        floods
    }
}

impl<const N: usize> Guide<N> for FollowPlan<'_, N> {
    fn score(&mut self, view: &View<N>, meter: &mut Meter) -> Result<Score, Stop> {
        let (boxes, plan) = (&view.boxes, &self.plan);
        self.progress = plan.progress(boxes, &mut self.gains);
        self.distance = boxes.iter().map(|cell| self.to_goals[cell.index()] as usize).sum();
        let links = self.links.broken(boxes).count();
        meter.spend(self.links.take_work() + 8 * plan.length() as u64)?;
        Ok(Score::new([
            plan.length() - self.progress,
            view.regions,
            links,
            (*boxes & plan.stage(self.progress).out_of_plan).len(),
            self.hotspots.among(boxes).len(),
            self.distance,
        ]))
    }

    fn rate(
        &mut self,
        view: &View<N>,
        own: Score,
        candidates: &mut Vec<Candidate>,
        generator: &mut MacroGenerator<N>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.score_moves(view, candidates, meter)?;
        let no_worse = |it: &Candidate, features: &[usize]| {
            features.iter().all(|&feature| it.score.feature(feature) <= own.feature(feature))
        };
        for feature in [UNPACKED, CONNECTIVITY, ROOM_CONNECTIVITY, HOTSPOTS] {
            let improves = |it: &Candidate| it.score.feature(feature) < own.feature(feature);
            advise(candidates, |it| {
                (improves(it) && no_worse(it, &[UNPACKED])).then_some(it.score)
            });
        }

        let progress = self.progress;
        if own.feature(OUT_OF_PLAN) > 0 {
            let fit = |it: &Candidate| {
                no_worse(it, &[UNPACKED, CONNECTIVITY, ROOM_CONNECTIVITY, OUT_OF_PLAN])
            };
            self.advise_clearing(
                self.plan.stage(progress).out_of_plan,
                candidates,
                Some(generator),
                fit,
            );
        }
        if candidates.iter().all(|it| it.score.feature(UNPACKED) >= own.feature(UNPACKED)) {
            let fit = |it: &Candidate| no_worse(it, &[UNPACKED, CONNECTIVITY, ROOM_CONNECTIVITY]);
            self.advise_clearing(
                self.plan.next_stage(progress).filled - view.boxes,
                candidates,
                None,
                fit,
            );
        }
        let floods = self.advise_exploring(view, own, candidates);
        meter.spend(self.links.take_work() + (floods + 2) * flood_work(N))
    }

    fn feature_names(&self) -> [&'static str; 6] {
        ["unpacked", "connectivity", "room connectivity", "out of plan", "hotspots", ""]
    }

    fn demand(&self, view: &View<N>) -> Demand<N> {
        let wanted = self.gains.iter().fold(Bits::EMPTY, |all, &(squares, _)| all | squares);
        Demand { wanted, spare: view.boxes - self.plan.next_stage(self.progress).filled }
    }

    fn cell(&self, score: Score) -> Score {
        score.keeping(&[UNPACKED, CONNECTIVITY, ROOM_CONNECTIVITY, OUT_OF_PLAN])
    }
}
