//! From a level and options to a checked report.

use super::board::Board;
use super::board::bits::Bits;
use super::board::frame::with_words;
use super::board::position::Way;
use super::deadlock::freeze;
use super::exact::ExactEngine;
use super::exact::estimator::Estimator;
use super::fast::{FastSearch, LaneSet, LaneTables};
use super::findings::Findings;
use super::level::Level;
use super::lost;
use super::metric::Metric;
use super::optimal::{LaneFactory, Purpose, close_in};
use super::optimize::Listener;
use super::options::{Algorithm, Options};
use super::rules::Solution;
use super::tables::Tables;
use crate::grid::Direction;
use crate::language::ToMessage;
use crate::outcome::Report;
use crate::search::control::{Control, Resources};
use crate::search::outcome::{Status, Stop};
use crate::search::problem::Cost;

/// Solves `level` within the limits of `control`, and says why if it is lost.
pub fn solve(level: &Level, options: &Options, control: &Control) -> Report<Solution, Metric> {
    let mut report = search(level, options, control);
    explain_loss(level, &mut report, control);
    report
}

/// Adds the reason to a report that says that `level` is unsolvable.
pub fn explain_loss(level: &Level, report: &mut Report<Solution, Metric>, control: &Control) {
    if report.status() == Status::Unsolvable {
        let reason = lost::explain(level, control);
        report.set_note(Some(reason.to_message()));
        report.reason = Some(reason);
    }
}

/// [`solve`] without the reason for a lost level, which takes a search of its own.
pub fn search(level: &Level, options: &Options, control: &Control) -> Report<Solution, Metric> {
    let metric = options.optimal.unwrap_or(Metric::Pushes);
    let purpose = match options.algorithm.exact_engine() {
        Some(engine) => Some(Purpose::ProveBy(engine)),
        None => options.optimal.map(|_| Purpose::Prove),
    };
    let mut findings = options.known.findings(level, metric);
    findings.stats.algorithm = options.algorithm.name();
    let status = if level.check(&[]).is_ok() {
        findings.best = Some(Vec::new());
        Ok(Status::Solved)
    } else {
        run(level, purpose, metric, options, control, &mut findings)
    };
    findings.report(level, status.unwrap_or_else(Status::Limit), metric)
}

/// With no `purpose`, any good solution will do. This is where a level gets its width in words.
pub fn run(
    level: &Level,
    purpose: Option<Purpose>,
    metric: Metric,
    options: &Options,
    control: &Control,
    findings: &mut Findings,
) -> Result<Status, Stop> {
    let replayed = |other: &Solution| level.check(other.directions()).ok();
    let others = &options.others.iter().filter_map(replayed).collect::<Vec<_>>()[..];
    let listener = &|moves: &[Direction]| {
        if options.on_solution.is_some() {
            options.announce(&level.check(moves).expect("a search's solution has to replay"));
        }
    };
    with_words!(level, N => {
        let board = &Board::<N>::new(level, control.seed);
        run_on(board, Request { purpose, metric, options, others, listener }, control, findings)
    })
}

/// What a search is asked for, whatever the width of its board.
struct Request<'a> {
    purpose: Option<Purpose>,
    metric: Metric,
    options: &'a Options,
    /// Solutions to take stretches from.
    others: &'a [Solution],
    listener: Listener<'a>,
}

fn run_on<const N: usize>(
    board: &Board<N>,
    Request { purpose, metric, options, others, listener }: Request,
    control: &Control,
    findings: &mut Findings,
) -> Result<Status, Stop> {
    if is_lost_at_the_start(board) {
        return Ok(Status::Unsolvable);
    }
    let params = &*options.params;
    let tables = || Tables::new(board, params.deadlock);
    let lanes = &LaneTables::new(tables(), &params.fast, &params.optimize);
    let exact_tables = purpose.map(|_| tables());
    let tables = exact_tables.as_ref().unwrap_or(&lanes.tables);
    let status = if let Some(purpose) = purpose {
        let params = &params.optimal;
        let factory = LaneFactory { tables, lanes, metric, params, others, listener };
        close_in(factory, purpose, control, findings)
    } else {
        let set = if options.algorithm == Algorithm::Fess { LaneSet::Fess } else { LaneSet::All };
        FastSearch::new(lanes, set).finish(findings, &mut control.meter())
    };
    (findings.stats.table_entries, findings.stats.table_time) = tables.built();

    let is_exact = purpose.is_some_and(|it| it != Purpose::Shorten)
        || findings.stats.algorithm == ExactEngine::Bidirectional.name();
    if status == Ok(Status::Unsolvable) || (status.is_ok() && is_exact) {
        return status;
    }
    let Some(bound) = matching_bound(tables, control) else { return Ok(Status::Unsolvable) };
    findings.lower_bound = findings.lower_bound.max(bound);
    status
}

/// A search tests only the boxes that it moves, so it would miss one that can never move.
fn is_lost_at_the_start<const N: usize>(board: &Board<N>) -> bool {
    // The test for stuck boxes may take a flood for each.
    const MOST_BOXES: usize = 1024;
    let boxes = board.start.boxes;
    let stuck = || freeze::stuck(board, Way::Push, boxes, &Bits::EMPTY, board.reach(&board.start));
    !board.hopeless.is_empty()
        || !freeze::frozen(board, boxes).is_subset(&board.goals)
        || (boxes.len() <= MOST_BOXES && !stuck().is_subset(&board.goals))
}

/// `None` if the boxes have no matching to the goals. It is wanted at a limit too, and its table is
/// of bounded size, so only the limit on memory applies to it.
fn matching_bound<const N: usize>(tables: &Tables<N>, control: &Control) -> Option<Cost> {
    let unlimited = Control::new(&Resources::with_memory(control.memory().clone(), 0), None);
    let start = &tables.board.start;
    let matched = Estimator::new(tables, Way::Push).cheap(start, &mut unlimited.meter());
    matched.unwrap_or_else(|_| tables.board.sum_of_nearest(Way::Push, start))
}
