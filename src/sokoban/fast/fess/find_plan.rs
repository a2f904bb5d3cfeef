//! The guide that finds a packing plan, by emptying the goals of a relaxed level.
//!
//! Start squares are *sinks*: a box pulled far enough onto one leaves the board and uses the sink
//! up. So the search has only to get boxes out of the goal area, not to rebuild the start. A box
//! that has to be pulled aside first becomes a parking step of the plan.

use std::cmp::Reverse;

use super::guide::{Candidate, Demand, Guide, Score, View, advise, by_box};
use super::macros::MacroGenerator;
use super::rooms::RoomLinks;
use crate::search::control::Meter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;
use crate::search::params::Variant;
use crate::search::store::NodeId;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, UNROLLED_WORDS};
use crate::sokoban::board::destinations::Destinations;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::push_graph::{Distance, PushGraph};
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::deadlock::walled::BipartiteMatching;
use crate::sokoban::fast::params::{PlanParams, Preference};

pub const BOXES: usize = 0;
const CONNECTIVITY: usize = 1;
const ON_GOALS: usize = 2;
const ROOM_CONNECTIVITY: usize = 3;

/// Two plans in a row share their noise, and differ in the other choices.
const PLANS_PER_NOISE: u64 = 2;

/// On a large board, sinks are found again only after this many boxes have been sunk.
const SINKINGS_PER_SURVEY: usize = 16;

#[derive(Clone, Copy)]
struct Supply<const N: usize> {
    /// The start squares that have yet to swallow a box.
    unused: Bits<N>,
    /// Those of them that may swallow one now. It is empty until they have been found.
    sinks: Bits<N>,
}

pub struct FindPlan<'a, const N: usize> {
    board: &'a Board<N>,
    /// For each cell, a noisy distance from the start squares. Near boxes are sunk first.
    remoteness: Vec<Distance>,
    links: RoomLinks<N>,
    /// For each node.
    supplies: Arena<Supply<N>>,
    /// The start squares that a lone box could have come from.
    sources: Destinations<N>,
    /// The squares on which a box could have come from any.
    unconstrained: Bits<N>,
    to_goals: Vec<Distance>,
    matching: BipartiteMatching<N>,
    /// Makes otherwise equal plans differ.
    variant: Variant,
    params: &'a PlanParams,
}

impl<'a, const N: usize> FindPlan<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        params: &'a PlanParams,
        variant: Variant,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let (graph, starts) = (&board.push_graph, board.start.boxes);
        let sources = Destinations::new(graph, Way::Pull, &starts, memory)?;
        let has_all = |&cell: &Cell| graph.states_at(cell).any(|it| *sources.of(it) == starts);
        let supply = Supply { unused: starts, sinks: Bits::EMPTY };
        let mut remoteness = board.distances_to(Way::Pull, &board.start.boxes);
        for (distance, noise) in remoteness
            .iter_mut()
            .zip(board.noise(Variant(variant.0 / PLANS_PER_NOISE), params.noise))
        {
            *distance = distance.saturating_add(noise);
        }
        Ok(Self {
            board,
            links: RoomLinks::new(board),
            supplies: Arena::filled(memory, board.roots(Way::Pull).len(), supply)?,
            unconstrained: board.live.iter().filter(has_all).collect(),
            sources,
            to_goals: board.distances_to(Way::Push, &board.goals),
            matching: BipartiteMatching::new(board),
            remoteness,
            variant,
            params,
        })
    }

    /// The largest group of unused start squares between which a lone box can go both ways.
    fn find_sinks(&self, view: &View<N>, meter: &mut Meter) -> Result<Bits<N>, Stop> {
        let (board, unused) = (self.board, self.supplies[view.node.index()].unused - view.boxes);
        if *self.variant.pick(&self.params.any_sink) {
            return Ok(unused);
        }
        let push_graph = PushGraph::new(board.frame, &(board.floor - view.boxes), &board.live);
        meter.spend(5 * push_graph.work())?;
        let destinations = |way| Destinations::new(&push_graph, way, &unused, meter.memory());
        let (onward, back) = (destinations(Way::Push)?, destinations(Way::Pull)?);
        let states = unused.iter().flat_map(|cell| push_graph.states_at(cell));
        let groups = states.map(|state| *onward.of(state) & *back.of(state));
        let largest = groups.max_by_key(|group| (group.len(), group.is_subset(&view.reach)));
        Ok(largest.filter(|group| group.is_subset(&view.reach)).unwrap_or(Bits::EMPTY))
    }

    /// Whether each of `boxes` still has a start square of its own to have come from.
    fn can_supply(&mut self, boxes: &Bits<N>, unused: &Bits<N>) -> bool {
        let choices = |cell| {
            let states = self.board.push_graph.states_at(cell);
            states.fold(Bits::EMPTY, |all, state| all | *self.sources.of(state)) & *unused
        };
        self.matching.places_all((*boxes - self.unconstrained).iter().map(choices))
    }

    /// If any box can be sunk, keeps only one such move for each.
    fn prefer_sinking(
        &mut self,
        view: &View<N>,
        candidates: &mut Vec<Candidate>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Supply { sinks, unused } = self.supplies[view.node.index()];
        let matching_work = (4 + N) * (view.boxes - self.unconstrained).len();
        for (others, run) in by_box(&view.boxes, candidates) {
            let sinkable = |it: &&mut Candidate| {
                let (from, to) = (it.motion.from, it.motion.to);
                sinks.has(to)
                    && (it.motion.steps >= *self.variant.pick(&self.params.least_sinking_pulls)
                        || !self.links.share_a_room(from, to))
            };
            let mut onto_sinks: Vec<_> = run.iter_mut().filter(sinkable).collect();
            if *self.variant.pick(&self.params.sinks) == Preference::Far {
                onto_sinks.reverse();
            }
            for candidate in onto_sinks {
                meter.spend(matching_work as u64)?;
                candidate.sinks = self.can_supply(&others, &unused.without(candidate.motion.to));
                if candidate.sinks {
                    break;
                }
            }
        }
        if candidates.iter().any(|it| it.sinks) {
            candidates.retain(|it| it.sinks);
        }
        Ok(())
    }

    /// How many `boxes` there are, how many are on goals, and how far from those they are in all.
    fn totals(&self, boxes: &Bits<N>) -> [usize; 3] {
        let distance = boxes.iter().map(|cell| self.to_goals[cell.index()] as usize).sum();
        [boxes.len(), (*boxes & self.board.goals).len(), distance]
    }
}

fn score_of([boxes, on_goals, distance]: [usize; 3], regions: usize, links: usize) -> Score {
    Score::new([boxes, regions, on_goals, links, 0, Score::FARTHEST.saturating_sub(distance)])
}

impl<const N: usize> Guide<N> for FindPlan<'_, N> {
    fn score(&mut self, view: &View<N>, meter: &mut Meter) -> Result<Score, Stop> {
        if self.supplies[view.node.index()].sinks.is_empty() {
            self.supplies[view.node.index()].sinks = self.find_sinks(view, meter)?;
        }
        let links = self.links.broken(&view.boxes).count();
        Ok(score_of(self.totals(&view.boxes), view.regions, links))
    }

    fn demand(&self, view: &View<N>) -> Demand<N> {
        Demand { wanted: self.supplies[view.node.index()].sinks, spare: view.boxes }
    }

    fn rate(
        &mut self,
        view: &View<N>,
        own: Score,
        candidates: &mut Vec<Candidate>,
        generator: &mut MacroGenerator<N>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let board = self.board;
        self.prefer_sinking(view, candidates, meter)?;
        for (others, run) in by_box(&view.boxes, candidates) {
            meter.spend(self.links.take_work() + 20 * N as u64 + 30 * run.len() as u64)?;
            let lifted = self.links.lift(&others, run[0].motion.from);
            let totals @ [boxes, on_goals, distance] = self.totals(&others);
            for Candidate { motion, score, sinks, .. } in run {
                *score = if *sinks {
                    motion.regions = generator.regions_without(motion.from);
                    score_of(totals, motion.regions.into(), lifted.broken.count())
                } else {
                    let links = self.links.put_down(&lifted, motion.to).count();
                    let on_goals = on_goals + usize::from(board.goals.has(motion.to));
                    let distance = distance + self.to_goals[motion.to.index()] as usize;
                    score_of([boxes + 1, on_goals, distance], motion.regions.into(), links)
                };
            }
        }
        meter.spend(self.links.take_work())?;

        advise(candidates, |it @ Candidate { motion, score, .. }| {
            let parked = !board.goals.has(motion.from);
            let dead_end = board.sides_in(motion.from, &board.floor).size() == 1;
            let order = match self.variant {
                Variant(0) => u16::MAX - motion.steps,
                _ => self.remoteness[motion.from.index()],
            };
            it.sinks.then_some((!parked, dead_end, score.feature(CONNECTIVITY), order))
        });
        let no_worse = |score: &Score| {
            [CONNECTIVITY, ROOM_CONNECTIVITY].iter().all(|&it| score.feature(it) <= own.feature(it))
        };
        advise(candidates, |it @ Candidate { motion, score, .. }| {
            let leaves_goal = board.goals.has(motion.from) && !board.goals.has(motion.to);
            (!it.sinks && leaves_goal && no_worse(score)).then_some((Reverse(motion.steps), *score))
        });
        for feature in [CONNECTIVITY, ROOM_CONNECTIVITY] {
            advise(candidates, |it| {
                (!it.sinks && it.score.feature(feature) < own.feature(feature)).then_some(it.score)
            });
        }
        Ok(())
    }

    fn feature_names(&self) -> [&'static str; 6] {
        ["boxes", "connectivity", "on goals", "room connectivity", "", ""]
    }

    fn cell(&self, score: Score) -> Score {
        score.keeping(&[BOXES, CONNECTIVITY, ON_GOALS, ROOM_CONNECTIVITY])
    }

    fn is_relaxed(&self) -> bool {
        true
    }

    fn admit(
        &mut self,
        parent: NodeId,
        via: &Candidate,
        position: &Position<N>,
        reach: &Bits<N>,
    ) -> Result<bool, Stop> {
        let (mut supply, to) = (self.supplies[parent.index()], via.motion.to);
        let is_survey_due =
            N <= UNROLLED_WORDS || position.boxes.len().is_multiple_of(SINKINGS_PER_SURVEY);
        supply.sinks =
            if via.sinks && !is_survey_due { supply.sinks.without(to) } else { Bits::EMPTY };
        if via.sinks {
            supply.unused.remove(to);
        }
        self.supplies.push(supply)?;
        // Corral pruning would not let the forward search make this step.
        let (board, boxes) = (self.board, &position.boxes);
        let near = match N {
            ..=UNROLLED_WORDS => board.floor,
            _ => board.frame.beside(&Bits::only(via.motion.from).with(to)),
        };
        Ok(pi_corral::fences(board, boxes, reach, &near).all(|fence| fence.has(to))
            && self.can_supply(boxes, &supply.unused))
    }
}
