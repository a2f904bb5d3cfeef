//! Chooses the stretches and the free boxes of detours, sweeping along the solution.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use ahash::{AHasher, HashMap};

use super::detour::{Detour, Objective};
use super::incumbent::{Incumbent, Label, Leg, Pass, Run};
use super::vicinity::Vicinity;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::sokoban::board::frame::Frame;
use crate::sokoban::board::position::Way;

const REROUTE_SPAN: usize = 96;

/// A kind of detour. A sweep makes one for each run of the solution.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Shape {
    /// The longest stretch in which only so many boxes move, all of them free.
    Window { boxes: usize },
    /// Frees the box of the run and a few others, over [`REROUTE_SPAN`] runs before and after it.
    Reroute { boxes: usize, selection: Selection, any_time: bool },
    /// The longest stretch whose vicinity has at most `layouts` layouts of boxes.
    Vicinity { widths: &'static [usize], layouts: usize },
}

/// Which boxes are freed along with a run's own.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Selection {
    /// Those that move next.
    NextInTime,
    /// Those that begin or end a run nearest to where this one ends.
    Nearest,
}

/// Remembers how much work each detour has had, so that it is repeated only with at least twice as
/// much.
#[derive(Default)]
pub struct Sweeper {
    tried: HashMap<u64, Work>,
}

impl Sweeper {
    const MOST_REMEMBERED: usize = 1 << 15;

    /// Searches the detours of `shape`, with at most `each` work for one.
    pub fn sweep<const N: usize>(
        &mut self,
        incumbent: &mut Incumbent<N>,
        (shape, objective): (Shape, Objective),
        each: Work,
        until: Work,
        meter: &mut Meter,
    ) -> Result<Pass, Stop> {
        let (mut runs, mut pass) = (Vec::new(), Pass::Complete);
        let (mut seed, mut covered, mut surveyed) = (0, 0, None);
        loop {
            if surveyed.replace(incumbent.length()) != Some(incumbent.length()) {
                meter.spend(
                    (4 * incumbent.legs().len() + incumbent.board.frame.cells() / 4) as Work,
                )?;
                (runs, covered) = (incumbent.runs(), 0);
            }
            if seed >= runs.len() {
                return Ok(pass);
            }
            if meter.spent() >= until {
                return Ok(Pass::Partial);
            }
            let (chosen, labels) =
                choose(&incumbent.board.frame, incumbent.legs(), &runs, seed, shape);
            meter.spend(50 + 10 * chosen.len() as Work)?;
            seed += if let Shape::Vicinity { .. } = shape { chosen.len().div_ceil(2) } else { 1 };
            let is_reroute = matches!(shape, Shape::Reroute { .. });
            if std::mem::replace(&mut covered, chosen.end) >= chosen.end && !is_reroute {
                continue;
            }
            let runs = &runs[chosen];
            let stretch = runs[0].legs.start..runs[runs.len() - 1].legs.end;
            let free = |run: &Run| std::iter::repeat_n(labels.contains(&run.label), run.legs.len());
            let free = runs.iter().flat_map(free).collect();
            let any_time = matches!(shape, Shape::Reroute { any_time: true, .. });
            let detour = Detour { stretch, free, any_time, vicinity: None, objective };
            if self.search(incumbent, detour, shape, each, until, meter)? == Pass::Partial {
                pass = Pass::Partial;
            }
        }
    }

    fn search<const N: usize>(
        &mut self,
        incumbent: &mut Incumbent<N>,
        detour: Detour,
        shape: Shape,
        each: Work,
        until: Work,
        meter: &mut Meter,
    ) -> Result<Pass, Stop> {
        meter.spend((8 * detour.stretch.len() + 2 * incumbent.board.goals.len()) as Work)?;
        if detour.objective == Objective::Pushes && !may_waste_pushes(incumbent, &detour) {
            return Ok(Pass::Complete);
        }
        let widths = if let Shape::Vicinity { widths, .. } = shape { widths } else { &[] };
        let key = fingerprint(incumbent, &detour, widths);
        match self.tried.get(&key) {
            Some(&Work::MAX) => return Ok(Pass::Complete),
            Some(&had) if 2 * had > each => return Ok(Pass::Partial),
            _ => {}
        }
        let vicinity = (!widths.is_empty())
            .then(|| Vicinity::new(incumbent, detour.stretch.clone(), widths, meter))
            .transpose()?;
        let allowed = each.min(until.saturating_sub(meter.spent()));
        let detour = Detour { vicinity: vicinity.as_ref(), ..detour };
        let pass = detour.search(incumbent, meter.spent() + allowed, meter)?;
        if self.tried.len() >= Self::MOST_REMEMBERED {
            self.tried.clear();
        }
        self.tried.insert(key, if pass == Pass::Complete { Work::MAX } else { allowed });
        Ok(pass)
    }
}

/// The runs of the detour for run `seed`, and its free boxes.
fn choose(
    frame: &Frame,
    legs: &[Leg],
    runs: &[Run],
    seed: usize,
    shape: Shape,
) -> (Range<usize>, Vec<Label>) {
    let mut labels = Vec::new();
    let mut admit = |run: &Run, fits: &dyn Fn(usize) -> bool| {
        let new = !labels.contains(&run.label);
        let fits = labels.is_empty() || fits(labels.len() + usize::from(new));
        labels.extend((new && fits).then_some(run.label));
        fits
    };
    let chosen = match shape {
        Shape::Window { boxes } => {
            let inside = runs[seed..].iter().take_while(|run| admit(run, &|count| count <= boxes));
            seed..seed + inside.count()
        }
        Shape::Vicinity { widths, layouts } => {
            let inside = runs[seed..].iter().take_while(|run| {
                let pushes = run.legs.end - runs[seed].legs.start;
                admit(run, &|count| pushes * Vicinity::size(count, widths) <= layouts)
            });
            seed..seed + inside.count()
        }
        Shape::Reroute { boxes, selection, any_time } => {
            let chosen = seed.saturating_sub(REROUTE_SPAN)..runs.len().min(seed + REROUTE_SPAN + 1);
            let mut order: Vec<_> = (seed..chosen.end).chain((chosen.start..seed).rev()).collect();
            if let Selection::Nearest = selection {
                let square = |leg: usize| frame.point(legs[leg].push.from);
                let here = square(runs[seed].legs.end - 1);
                order[1..].sort_by_cached_key(|&run| {
                    let ends = [runs[run].legs.start, runs[run].legs.end - 1].map(square);
                    let apart = ends.map(|end| end.manhattan_distance(here));
                    apart[0].min(apart[1])
                });
            }
            order.iter().all(|&run| admit(&runs[run], &|count| count <= boxes));
            // Unless free boxes may move at any time, the stretch need only span their runs.
            let is_free = |&run: &usize| labels.contains(&runs[run].label);
            let first = chosen.clone().find(is_free).unwrap_or(seed);
            let last = chosen.clone().rfind(is_free).unwrap_or(seed);
            let margin = if any_time { REROUTE_SPAN } else { 0 };
            first.saturating_sub(margin).max(chosen.start)..chosen.end.min(last + 1 + margin)
        }
    };
    (chosen, labels)
}

/// No pushes can be saved where each takes its box one nearer to a goal.
fn may_waste_pushes<const N: usize>(incumbent: &Incumbent<N>, detour: &Detour) -> bool {
    let board = incumbent.board;
    let mut legs = incumbent.legs()[detour.stretch.clone()].iter().zip(&detour.free);
    legs.any(|(leg, &free)| {
        let side = leg.push.direction.opposite();
        let distance = |cell| board.nearest(Way::Push, board.push_graph.state_beside(cell, side));
        free && distance(board.destination(leg.push)) >= distance(leg.push.from)
    })
}

fn fingerprint<const N: usize>(
    incumbent: &mut Incumbent<N>,
    detour: &Detour,
    widths: &[usize],
) -> u64 {
    // Only a collision, once in 2^64, could let the hasher's choice change a result.
    let mut hasher = AHasher::default();
    let start = incumbent.position_after(detour.stretch.start);
    (start.boxes, detour.objective, detour.any_time, widths, &detour.free).hash(&mut hasher);
    for leg in &incumbent.legs()[detour.stretch.clone()] {
        (leg.push.from, leg.push.direction).hash(&mut hasher);
    }
    hasher.finish()
}
