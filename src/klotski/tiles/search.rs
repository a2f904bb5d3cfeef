//! Chooses the search for a board of tiles, and the databases for the search.

use std::sync::Arc;

use super::database::{self, Database, Partition};
use super::position::TilePosition;
use super::puzzle::Puzzle;
use super::{beam, ida, rows, shorten};
use crate::grid::Direction;
use crate::klotski::blocks;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::problem::Bound;
use crate::klotski::context::{Answer, Context};
use crate::klotski::options::Algorithm;
use crate::klotski::params::Effort;
use crate::klotski::rules::Step;
use crate::language::message;
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

/// The most that the first databases of IDA* may cost, and those of A*.
const FIRST_TABLES: Work = 5 * MILLISECOND;
const ASTAR_TABLES: Work = 1000 * MILLISECOND;
/// Larger ones are used once a batch has searched for their cost divided by this: if they have to be
/// built, and if they are on disk.
const BUILD_DIVISOR: Work = 2;
const CACHED_DIVISOR: Work = 1000;
/// Rows are solved one by one until this many cells are left for the beam search.
const BEAM_CELLS: usize = 25;
/// A second, wider beam follows where at least this many cells are left.
const WIDE_BEAM_CELLS: usize = 20;

pub fn solve(puzzle: &Puzzle, context: &mut Context) -> Result<Answer<Vec<Step>>, Stop> {
    if !puzzle.is_solvable() {
        return Ok(Answer::Unsolvable(Some(message!("loss-parity"))));
    }
    context.lower_bound = context.lower_bound.max(puzzle.manhattan());
    let answer = match context.options.algorithm {
        _ if context.is_known_shortest() => Answer::KnownIsShortest,
        _ if context.options.quick => Answer::Found(quick(puzzle, context)?),
        _ if puzzle.cells() > database::MOST_CELLS => return blocks::solve(context),
        Algorithm::Auto | Algorithm::Ida => shortest(puzzle, context)?,
        Algorithm::AStar => return astar(puzzle, context),
        Algorithm::Bfs | Algorithm::Bidirectional => return blocks::solve(context),
    };
    Ok(answer.map(|path| puzzle.steps(context.layout, &path)))
}

fn fetch(partition: &Partition, context: &mut Context) -> Result<Arc<Database>, Stop> {
    context.table(partition, context.params.worth_a_file / 10)
}

/// The strongest partition that costs no more than `work` and fits well, or else the weakest.
fn affordable<'a>(puzzle: &'a Puzzle, work: Work, context: &Context) -> Partition<'a> {
    let bytes = context.meter.memory().available() / 3;
    let suits = |partition: &Partition| partition.work() <= work && partition.bytes() <= bytes;
    Partition::all_sizes(puzzle)
        .into_iter()
        .rfind(suits)
        .unwrap_or_else(|| Partition::new(puzzle, 0))
}

/// IDA*. It starts on small groups of tiles, and takes larger ones whenever the searches of
/// the batch have cost a good part of what their tables will.
fn shortest(puzzle: &Puzzle, context: &mut Context) -> Result<Answer<Vec<Direction>>, Stop> {
    context.stats.algorithm = Algorithm::Ida.name();
    let search = |database: &Database, patience, context: &mut Context| {
        let began = context.meter.spent();
        let ending = ida::search(database, puzzle, patience, context);
        context.trace_end(began, &ending);
        ending
    };
    if let Some(size) = context.options.pattern_pieces {
        return search(&*fetch(&Partition::new(puzzle, size), context)?, Work::MAX, context);
    }
    let mut partitions = Partition::all_sizes(puzzle);
    let in_memory = partitions.iter().rposition(|it| context.cache.is_in_memory(it));
    let cheap = partitions.iter().rposition(|it| it.work() <= FIRST_TABLES);
    let mut chosen = in_memory.or(cheap).unwrap_or(0);
    loop {
        let database = match fetch(&partitions[chosen], context) {
            Err(Stop::Memory) if chosen > 0 => {
                partitions.truncate(chosen);
                chosen -= 1;
                continue;
            }
            database => database?,
        };
        let fits = |&next: &usize| partitions[next].bytes() <= context.meter.memory().available();
        let offer = |next: usize| {
            let is_on_disk = context.cache.is_on_disk(&partitions[next]);
            let divisor = if is_on_disk { CACHED_DIVISOR } else { BUILD_DIVISOR };
            (partitions[next].work() / divisor, next)
        };
        let offers = (chosen + 1..partitions.len()).filter(fits).map(offer);
        let (patience, next) = offers.min().unwrap_or((Work::MAX, chosen));
        match search(&database, patience, context) {
            Err(Stop::GaveUp) => chosen = next,
            ending => return ending,
        }
    }
}

/// The general A*, on the additive databases.
fn astar(puzzle: &Puzzle, context: &mut Context) -> Result<Answer<Vec<Step>>, Stop> {
    let partition = match context.options.pattern_pieces {
        Some(size) => Partition::new(puzzle, size),
        None => affordable(puzzle, ASTAR_TABLES, context),
    };
    let database = fetch(&partition, context)?;
    let board = BlockBoard::new(context.layout, context.metric, &mut context.meter)?;
    let bound = AdditiveBound { database: &database, board: &board, blank: puzzle.blank_home };
    blocks::solve_by_astar(&board, Arc::new(bound), context)
}

struct AdditiveBound<'a> {
    database: &'a Database,
    board: &'a BlockBoard,
    blank: usize,
}

impl Bound for AdditiveBound<'_> {
    fn at_least(&self, position: &[Placement]) -> Option<Cost> {
        let BlockBoard { geometry, classes, .. } = self.board;
        let cell = |placement: Placement| geometry.placements[placement as usize].anchor;
        let mut tiles = [self.blank as u16; database::MOST_CELLS];
        for (class, &placement) in classes.iter().zip(position) {
            tiles[usize::from(cell(placement))] = cell(class.goals[0]);
        }
        Some(TilePosition::new(self.database, &tiles[..geometry.cells]).bound())
    }

    fn slots(&self) -> usize {
        self.board.slots()
    }

    fn work(&self) -> Work {
        30 * self.board.slots() as Work
    }
}

/// Row by row until the rest is small, then beam searches if they do better, then shortened.
fn quick(puzzle: &Puzzle, context: &mut Context) -> Result<Vec<Direction>, Stop> {
    let (params, began) = (&context.params.quick_tiles, context.meter.spent());
    context.stats.algorithm = "rows";
    let mut solver = rows::RowSolver::new(puzzle);
    solver.reduce_to(BEAM_CELLS, context)?;
    let (lines, rest) = (solver.path.len(), solver.rest());
    solver.reduce_to(0, context)?;
    context
        .trace("rows", context.meter.spent() - began, &|| format!("{} steps", solver.path.len()));

    // From here on there is a solution, which a limit only stops from improving.
    let mut path = solver.path;
    let wide = params.wide_beam.filter(|_| rest.cells() >= WIDE_BEAM_CELLS);
    for Effort { width, tables } in std::iter::once(params.beam).chain(wide) {
        if path.len() <= context.lower_bound as usize {
            break;
        }
        let database = fetch(&affordable(&rest, tables, context), context);
        let (began, limit) = (context.meter.spent(), path.len() - lines);
        if let Ok(ending) = database.and_then(|it| beam::search(&it, &rest, width, limit, context))
        {
            context.stats.algorithm = if lines == 0 { "beam" } else { "rows" };
            path.truncate(lines);
            path.extend(ending);
        }
        context.trace("beam", context.meter.spent() - began, &|| format!("{} steps", path.len()));
    }
    if let Some(known) = context.known.as_ref().filter(|known| known.steps() < path.len()) {
        path = known.to_steps().iter().map(|step| step.direction.opposite()).collect();
    }
    let (began, before) = (context.meter.spent(), path.len());
    let path = shorten::shorten(puzzle, path, params.shortening, &mut context.meter);
    context.trace("shortening", context.meter.spent() - began, &|| {
        format!("from {before} to {}", path.len())
    });
    Ok(path)
}
