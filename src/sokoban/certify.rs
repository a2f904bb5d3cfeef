//! Finds and writes a [certificate](super::certificate) of a lower bound on pushes.
//!
//! Only a relaxed search leaves lemmas, so whichever search proved the bound, it is proved again by
//! four of those: pushing and pulling, with boxes that vanish and with boxes that stay.
//! One that ends short of the bound is followed by others with tuned dual values.

use std::fmt::Write;
use std::sync::OnceLock;

use super::board::Board;
use super::board::bits::{Bits, Cell};
use super::board::frame::{floor_of, with_words};
use super::board::position::{Step, Way};
use super::certificate::{self, HEADING, checksum_line, level_line};
use super::exact::estimator::with_parity;
use super::heuristic::argument::Argument;
use super::heuristic::conflicts::DEADLOCK;
use super::heuristic::costs::StepCosts;
use super::heuristic::database::{Database, WIDEST_BOARD};
use super::heuristic::matching::Distances;
use super::heuristic::relaxed::Relaxation;
use super::level::Level;
use super::optimal::pricing::Pricing;
use super::optimal::relaxed_bound::RelaxedBoundSearch;
use super::options::Params;
use super::rules::Solution;
use crate::grid::Direction;
use crate::search::control::{Control, Meter};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::portfolio::{Portfolio, Slice};
use crate::search::problem::Cost;
use crate::search::scheduler::Share;
use crate::search::store::NodeId;

/// The lanes, with their shares. Keeping every box is slower, but always gets to the optimum.
const LANES: [(Way, Relaxation, Share); 4] = [
    (Way::Push, Relaxation::RemoveBoxes, 1.0),
    (Way::Pull, Relaxation::RemoveBoxes, 0.5),
    (Way::Push, Relaxation::None, 0.25),
    (Way::Pull, Relaxation::None, 0.25),
];
/// Their databases are all kept until the certificate is written.
const MOST_REPRICED: usize = 16;
/// The part of the limits that is for searching. The rest is for finding the lemmas and checking them.
const SEARCHING: f64 = 0.5;

/// Evidence for a lower bound on pushes, which has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// What to save.
    pub text: String,
    /// No solution has fewer pushes.
    pub lower_bound: usize,
}

/// A certificate of `bound`, or of as much of it as the limits allow.
///
/// # Panics
/// If the checker refuses what was written.
pub fn certify(
    level: &Level,
    solution: Option<&Solution>,
    bound: Cost,
    params: &Params,
    control: &Control,
) -> Result<Certificate, Stop> {
    let meter = &mut control.meter();
    let mut parts = Text(Arena::new(control.memory()));
    let bound = with_words!(level, N => {
        if const { N > WIDEST_BOARD } {
            return Err(Stop::GaveUp);
        }
        argue(level, &Board::<N>::new(level, control.seed), bound, params, &mut parts, meter)?
    });
    let solution = match solution {
        Some(solution) if solution.moves() == 0 => "()".to_owned(),
        solution => solution.map_or("-".to_owned(), Solution::to_string),
    };
    let mut text =
        format!("{HEADING}\n{}\nsolution {solution}\nbound {bound}\n", level_line(level));
    let _text = control.memory().lease(text.len() + parts.0.len())?;
    text.reserve_exact(parts.0.len() + 32);
    text += str::from_utf8(&parts.0).expect("it was written as text");
    drop(parts);
    text += &(checksum_line(&text) + "\n");
    match certificate::check(level, &text, meter) {
        Ok(certified) => Ok(Certificate { text, lower_bound: certified.lower_bound }),
        Err(certificate::Fault::Stopped(stop)) => Err(stop),
        Err(certificate::Fault::TooLarge(_)) => Err(Stop::GaveUp),
        Err(fault) => panic!("a certificate has to pass its check: {fault}"),
    }
}

/// Writes the parts, and gives the bound that they show.
fn argue<const N: usize>(
    level: &Level,
    board: &Board<N>,
    bound: Cost,
    params: &Params,
    text: &mut Text,
    meter: &mut Meter,
) -> Result<Cost, Stop> {
    if !board.hopeless.is_empty() || !Database::fits(board) || !Distances::suit(board) {
        return Err(Stop::GaveUp);
    }
    let mut database = |way| {
        let costs = (StepCosts::uniform(board.frame, 1), &Distances::new(board, way, meter)?);
        Database::new(board, way, costs, meter)?.ok_or(Stop::GaveUp)
    };
    let databases = [database(Way::Push)?, database(Way::Pull)?];
    let parity = board.parity(&board.start.boxes, Way::Push);
    // Parity gives the last push for nothing.
    let enough = bound - Cost::from(bound > 0 && bound % 2 == parity);
    let searching = meter.control().portion(SEARCHING);
    let (has_time, slots) = (|| searching.check().is_ok(), <[_; MOST_REPRICED]>::default());
    let (search, reached) = race(board, (&databases, &slots), enough, params, &has_time, meter)?;

    let floor: Vec<_> = floor_of(level).map(|point| board.frame.cell(point)).collect();
    let mut arguments = search.into_arguments(reached, meter)?;
    arguments.retain(|(_, adds)| *adds > 0);
    for (place, (argument, adds)) in arguments.iter().enumerate() {
        let leaves = arguments.get(place + 1).map(|(next, _)| &next.database.costs);
        write_part(text, board, &floor, argument, *adds, leaves).or(Err(Stop::Memory))?;
    }
    Ok(with_parity(reached, parity))
}

/// The search that first proves `enough`, or else the one that has proved most, with how much.
fn race<'a, const N: usize>(
    board: &'a Board<N>,
    (databases, slots): (&'a [Database<N>; 2], &'a [OnceLock<Database<N>>]),
    enough: Cost,
    params: &'a Params,
    has_time: &'a (dyn Fn() -> bool + Sync),
    meter: &mut Meter,
) -> Result<(RelaxedBoundSearch<'a, N>, Cost), Stop> {
    let mut portfolio = Portfolio::new(params.optimal.slicing);
    for (way, relaxation, _) in LANES {
        let search = RelaxedBoundSearch::new(board, &databases[way as usize], relaxation, meter)?;
        portfolio.add(Some(search), 0);
    }
    let (mut slots, mut ended) = (slots.iter().zip(0..), None);
    let proved =
        |search: &RelaxedBoundSearch<N>| search.lower_bound().unwrap_or(enough).min(enough);
    while has_time()
        && portfolio.accounts().flat_map(|it| &it.lane).all(|search| proved(search) < enough)
        && let Some(Slice { lane, work }) = portfolio.due()
    {
        let (search, began) = (&mut portfolio[lane].lane, meter.spent());
        let (way, relaxation, share) = LANES[lane.0];
        let running = search.as_mut().expect("a search that is dropped is finished");
        let mut is_rising = running.advance(work, meter);
        if is_rising == Ok(false)
            && relaxation == Relaxation::RemoveBoxes
            && proved(running) < enough
            && let Some((slot, number)) = slots.next()
        {
            ended = search.take().into_iter().chain(ended).max_by_key(proved);
            let pricing =
                Pricing::new(&params.optimal.pricing, meter.control().seed ^ number, has_time);
            let origin = &databases[way as usize];
            is_rising =
                RelaxedBoundSearch::repriced(board, origin, pricing, slot, meter).map(|next| {
                    *search = Some(next);
                    true
                });
        }
        match is_rising {
            Ok(true) => {}
            Ok(false) => portfolio.finish(lane),
            Err(Stop::Memory | Stop::GaveUp) => {
                *search = None;
                portfolio.finish(lane);
            }
            Err(stop) => return Err(stop),
        }
        portfolio.charge(lane, meter.spent() - began, share);
    }
    let search = portfolio
        .into_lanes()
        .flatten()
        .rev()
        .chain(ended)
        .max_by_key(proved)
        .ok_or(Stop::Memory)?;
    let reached = proved(&search);
    Ok((search, reached))
}

/// `floor` has the cells in the order in which a certificate numbers them.
fn write_part<const N: usize>(
    text: &mut Text,
    board: &Board<N>,
    floor: &[Cell],
    argument: &Argument<N>,
    adds: Cost,
    leaves: Option<&StepCosts>,
) -> std::fmt::Result {
    let (way, potential) = (argument.database.way, &argument.database.potential);
    let square = |cell: Cell| floor.partition_point(|other| other.index() < cell.index());
    let squares = |cells: &Bits<N>| list(&mut cells.iter().map(square), ",");
    let ids: Vec<_> = argument.lemmas().map(|lemma| lemma.id.0).collect();
    let citations = |cited: &[NodeId]| {
        let place = |id: &NodeId| ids.partition_point(|&other| other < id.0);
        let sums = cited.split(|&id| id == NodeId::NONE).filter(|sum| !sum.is_empty());
        let mut sums: Vec<_> = sums.map(|sum| list(&mut sum.iter().map(place), "+")).collect();
        sums.sort_unstable();
        sums.dedup();
        if sums.is_empty() { "-".to_owned() } else { sums.join(",") }
    };

    writeln!(text, "part {} {adds}", if way == Way::Push { "pushes" } else { "pulls" })?;
    let mut duals = board.targets(way).iter().map(|target| potential.dual(target) as usize);
    writeln!(text, "duals {}", list(&mut duals, ","))?;
    let pushes = |&from: &Cell| Direction::ALL.map(|direction| Step { from, direction });
    let left = |costs: &StepCosts| {
        list(&mut floor.iter().flat_map(pushes).map(|push| costs.of(Way::Push, push) as usize), ",")
    };
    writeln!(text, "leaves {}", leaves.map_or("-".to_owned(), left))?;
    writeln!(text, "start {}", citations(argument.root_citations()))?;
    for lemma in argument.lemmas() {
        let (boxes, player) = (&lemma.position.boxes, square(lemma.position.player));
        let penalty =
            if lemma.penalty == DEADLOCK { "lost".to_owned() } else { lemma.penalty.to_string() };
        let fence = if lemma.fence == *boxes { "-".to_owned() } else { squares(&lemma.fence) };
        let (boxes, citations) = (squares(boxes), citations(lemma.citations));
        writeln!(text, "lemma {penalty} {player} {boxes} {fence} {citations}")?;
    }
    Ok(())
}

fn list(numbers: &mut dyn Iterator<Item = usize>, separator: &str) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
}

/// Text that is paid for from the memory budget. A write fails when that runs out.
struct Text(Arena<u8>);

impl Write for Text {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        text.bytes().try_for_each(|byte| self.0.push(byte)).or(Err(std::fmt::Error))
    }
}
