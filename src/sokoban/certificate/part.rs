//! Checks one part of a certificate: each of its lemmas, and then what it adds to the bound.
//!
//! A step's *toll* is its cost, less the fall in its box's potential, less what is left to the next
//! part. A *play* takes some boxes, alone on the floor, over live squares to targets. Its *penalty*
//! is its tolls, and what the dual values of those targets exceed the boxes' last potentials by. A
//! lemma says that every play from its position has at least its penalty.
//!
//! That is shown by induction on the steps of a play. Each lemma is checked for plays in which its
//! fence makes no step, and for each first step that it can make. What is left of the play is
//! shorter, so *any* lemma may be cited for it, and no order among the lemmas is needed.

use std::ops::Range;

use super::floor::{FloorGraph, Square, Step, Way};
use super::lone_box::{Components, Cost, Potentials};
use super::text::{Citations, Fault, Lemma, Line, Lines};
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;

/// The four lines that begin a part.
pub struct Header<'a> {
    way: Way,
    pub adds: Cost,
    /// For each square, its dual value if it is a target.
    duals: Vec<Option<Cost>>,
    /// For each push, its cost in the next part.
    pub leaves: Vec<Cost>,
    leaves_line: Line<'a>,
    start: Line<'a>,
}

impl<'a> Header<'a> {
    pub fn read(lines: &mut Lines<'a>, floor: &FloorGraph) -> Result<Self, Fault> {
        let (way, adds) = lines.require()?.part()?;
        let (targets, mut duals) = (floor.targets(way), vec![None; floor.size()]);
        for (&target, dual) in targets.iter().zip(lines.require()?.costs("duals", targets.len())?) {
            duals[target] = Some(dual);
        }
        let (leaves_line, start) = (lines.require()?, lines.require()?);
        let leaves = leaves_line.costs("leaves", floor.pushes())?;
        Ok(Self { way, adds, duals, leaves, leaves_line, start })
    }
}

pub struct Part<'a> {
    floor: &'a FloorGraph,
    live: &'a [bool],
    costs: &'a [Cost],
    header: &'a Header<'a>,
    potentials: Potentials<'a>,
    /// For each lemma, its penalty and its part of `boxes`.
    claims: Arena<(Cost, Range<usize>)>,
    boxes: Arena<u16>,
    /// For each lemma, a bit for each square: whether its player can walk there.
    regions: Arena<u8>,
}

impl<'a> Part<'a> {
    pub fn new(
        floor: &'a FloorGraph,
        components: &'a Components,
        live: &'a [bool],
        costs: &'a [Cost],
        header: &'a Header,
        meter: &Meter,
    ) -> Result<Self, Fault> {
        let potentials = Potentials::new(floor, components, header.way, costs, &header.duals);
        let memory = meter.memory();
        let (claims, boxes, regions) = (Arena::new(memory), Arena::new(memory), Arena::new(memory));
        let part = Self { floor, live, costs, header, potentials, claims, boxes, regions };
        let mut steps = (0..floor.size()).flat_map(|from| floor.steps(header.way, from));
        match steps.any(|step| part.toll(step).is_some_and(|toll| toll < 0)) {
            true => Err(header.leaves_line.fault("more is left of a push than there is")),
            false => Ok(part),
        }
    }

    pub fn check<'b>(
        &mut self,
        lemmas: impl Iterator<Item = Line<'b>> + Clone,
        meter: &mut Meter,
    ) -> Result<(), Fault> {
        for line in lemmas.clone() {
            meter.spend(10 * (self.floor.size() + line.bytes()) as Work)?;
            self.store(&line.lemma(self.floor.size())?)?;
        }
        lemmas.into_iter().try_for_each(|line| self.check_lemma(line, meter))?;
        self.check_start(meter)
    }

    /// `None` if the step is in no play.
    fn toll(&self, step: Step) -> Option<Cost> {
        let after = self.potentials.of(step.to, step.end).filter(|_| self.live[step.to])?;
        let fall = self.potentials.of(step.from, step.stand)? - after;
        Some(self.costs[step.push] - fall - self.header.leaves[step.push])
    }

    fn store(&mut self, lemma: &Lemma) -> Result<(), Fault> {
        let first = self.boxes.len();
        lemma.boxes.iter().try_for_each(|&square| self.boxes.push(square as u16))?;
        self.claims.push((lemma.penalty, first..self.boxes.len()))?;
        for eight in self.floor.reach(&self.floor.mask(&lemma.boxes), lemma.player).chunks(8) {
            self.regions.push(eight.iter().rfold(0, |bits, &bit| bits << 1 | u8::from(bit)))?;
        }
        Ok(())
    }

    /// Whether some citation shows that a position has a penalty of `needed` or more.
    ///
    /// A play stays legal when some boxes are taken away, and its penalty is the sum of its boxes'
    /// own, none of which is negative. So lemmas that share no box add up.
    fn shows(
        &self,
        citations: &Citations,
        (has_box, player): (&mut [bool], Square),
        needed: Cost,
        meter: &mut Meter,
    ) -> Result<bool, Fault> {
        if needed <= 0 {
            return Ok(true);
        }
        let (row, mut used) = (self.floor.size().div_ceil(8), Vec::new());
        for citation in citations.iter() {
            let lemmas = citation.iter().map(|&lemma| lemma as usize);
            let applies = lemmas.clone().all(|lemma| {
                let mut boxes =
                    self.boxes[self.claims[lemma].1.clone()].iter().map(|&it| it.into());
                self.regions[lemma * row + player / 8] >> (player % 8) & 1 == 1
                    && boxes.all(|square: Square| {
                        used.extend(has_box[square].then_some(square));
                        std::mem::take(&mut has_box[square])
                    })
            });
            // One short citation can name a lemma of very many boxes.
            meter.spend(3 * (used.len() + citation.len()) as Work)?;
            used.drain(..).for_each(|square| has_box[square] = true);
            if applies && lemmas.map(|lemma| self.claims[lemma].0).sum::<Cost>() >= needed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn check_lemma(&self, line: Line, meter: &mut Meter) -> Result<(), Fault> {
        let (floor, way) = (self.floor, self.header.way);
        let Lemma { penalty, player, boxes, fence, citations } = line.lemma(floor.size())?;
        let citations = line.citations(citations, self.claims.len(), meter)?;
        meter.spend((20 * floor.size() + 10 * line.bytes()) as Work)?;
        // Where a box can reach no target there is no play, and so nothing to show.
        let Some(potential) = self.potentials.sum(&fence, player) else { return Ok(()) };
        let (mut all, mut only_fence) = (floor.mask(&boxes), floor.mask(&fence));
        // Until the fence moves, the player and the boxes that he moves stay `outside` it.
        let (reach, outside) = (floor.reach(&all, player), floor.reach(&only_fence, player));

        let duals: Option<Cost> = fence.iter().map(|&square| self.header.duals[square]).sum();
        let may_end = way == Way::Pushes || outside[floor.player];
        if may_end && duals.is_some_and(|duals| duals - potential < penalty) {
            return Err(line.fault("the lemma is false: its boxes can stay where they are"));
        }
        for step in fence.iter().flat_map(|&from| floor.steps(way, from)) {
            let Step { from, to, stand, end, .. } = step;
            let is_legal = outside[stand] && !only_fence[to] && (end == from || !only_fence[end]);
            let Some(toll) = self.toll(step).filter(|_| is_legal) else { continue };
            // A step that is legal now, and takes its box out of everything's way, may as well
            // come first. For any other, the boxes off the fence could be anywhere by then.
            let goes_first = reach[stand] && !outside[to] && !all[to];
            let has_box = if goes_first { &mut all } else { &mut only_fence };
            meter.spend(20)?;
            has_box.swap(from, to);
            if !self.shows(&citations, (has_box, end), penalty - toll, meter)? {
                let (from, to) = (floor.points[from], floor.points[to]);
                return Err(line.fault(format!("nothing covers the step from {from} to {to}")));
            }
            has_box.swap(from, to);
        }
        Ok(())
    }

    /// A solution, or its reverse, is a play that ends on every target. What it pays beyond what is
    /// left to the next part is its penalty and its first potentials, less all the dual values.
    fn check_start(&self, meter: &mut Meter) -> Result<(), Fault> {
        let (floor, &Header { way, adds, start, ref duals, .. }) = (self.floor, self.header);
        let citations = start.citations(start.value("start")?, self.claims.len(), meter)?;
        let duals: Cost = duals.iter().flatten().sum();
        let boxes = if way == Way::Pushes { &floor.boxes } else { &floor.goals };
        let mut has_box = floor.mask(boxes);
        for player in 0..floor.size() {
            meter.spend(boxes.len() as Work)?;
            if !has_box[player]
                && (way == Way::Pulls || player == floor.player)
                && let Some(potential) = self.potentials.sum(boxes, player)
                && !self.shows(
                    &citations,
                    (&mut has_box, player),
                    adds + duals - potential,
                    meter,
                )?
            {
                return Err(start.fault(format!("the lemmas do not add up to {adds}")));
            }
        }
        Ok(())
    }
}
