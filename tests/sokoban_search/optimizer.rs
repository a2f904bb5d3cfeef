use sokoban_klotski::internal::grid::Direction;
use sokoban_klotski::internal::search::control::{Control, MILLISECOND, Resources};
use sokoban_klotski::internal::search::outcome::Status;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::bits::MOST_WORDS;
use sokoban_klotski::internal::sokoban::optimize::{
    Incumbent, Optimizer, Params, Technique, polish,
};
use sokoban_klotski::internal::sokoban::{Algorithm, Level, Metric, Options, Solution};
use sokoban_klotski::internal::sokoban::{optimize, solve};

use crate::property::for_all;
use crate::random::{SAMPLES, sample_and_directions};

fn aiming_at(metric: Metric) -> Options {
    Options { optimal: Some(metric), ..Options::default() }
}

fn shortest(level: &Level) -> Option<Solution> {
    let options = Options { algorithm: Algorithm::Bfs, optimal: None, ..Options::default() };
    solve(level, &options, &Control::unlimited()).into_solution()
}

/// A solution that first wanders about, as far as it can without losing.
fn wasteful(level: &Level, directions: &[Direction]) -> Option<Solution> {
    let (mut moves, mut rest) = (Vec::new(), shortest(level)?);
    for pair in directions.chunks(2) {
        let kept = moves.len();
        moves.extend(pair);
        match level.after(&moves).ok().as_ref().and_then(shortest) {
            Some(solution) => rest = solution,
            None => moves.truncate(kept),
        }
    }
    Some(level.check(&[&moves, rest.directions()].concat()).unwrap())
}

#[test]
fn wasteful_solutions_of_small_levels_become_shortest() {
    let mut shortened = 0;
    for_all(SAMPLES.len() as u32 / 3, sample_and_directions(60), |(sample, directions)| {
        let (level, space) = &SAMPLES[sample];
        let Some(start) = wasteful(level, &directions) else { return };
        for metric in [Metric::Pushes, Metric::Moves] {
            let (given, outcome) =
                optimize(level, Some(&start), &aiming_at(metric), &Control::unlimited());
            assert_eq!((given.as_ref(), outcome.status()), (Some(&start), Status::Solved));
            let solution = outcome.into_solution().unwrap();
            let length =
                if metric == Metric::Pushes { solution.pushes() } else { solution.moves() };
            assert_eq!(Some(length as u32), space.costs_to_finish(metric)[0], "{start}\n{level}");
            shortened += usize::from(solution.pushes() < start.pushes());
        }
    });
    assert!(shortened > SAMPLES.len() / 30);
}

#[test]
fn polish_repeats_exactly_and_is_never_worse() {
    let (control, cases) = (Control::unlimited(), (sample_and_directions(60), 0..MILLISECOND / 4));
    for_all(SAMPLES.len() as u32 / 3, cases, |((sample, directions), work)| {
        let (level, _) = &SAMPLES[sample];
        let Some(start) = wasteful(level, &directions) else { return };
        let board = Board::<1>::new(level, 1);
        let given = || Incumbent::new(&board, Metric::Pushes, start.directions().to_vec());
        let run = || polish(given(), work, &Params::default(), &mut control.meter());
        let polished = level.check(&run()).unwrap();
        assert!((polished.pushes(), polished.moves()) <= (start.pushes(), start.moves()));
        assert_eq!(polished.directions(), run());
    });
}

#[test]
fn a_limit_leaves_the_solution_that_was_given() {
    let level: Level = "######\n#@$ .#\n#    #\n######".parse().unwrap();
    let start = level.check(&[Direction::Down, Direction::Up, Direction::Right, Direction::Right]);
    let control = Control::new(&Resources::new(0, 0), Some(std::time::Duration::ZERO));
    let (_, outcome) = optimize(&level, start.as_ref().ok(), &aiming_at(Metric::Moves), &control);
    assert_eq!((outcome.status(), outcome.into_solution()), (Status::Solved, start.ok()));
}

#[test]
fn polish_keeps_to_its_work_on_the_largest_board() {
    use Direction::*;
    // Bands of three rows: a corridor, boxes and goals. Each box is pushed down after a detour.
    let (bands, columns) = (84, 252);
    let band = |fill: &str| format!("# {}#\n", fill.repeat(columns));
    let wall = "#".repeat(columns + 3);
    let text =
        format!("{wall}\n{}{wall}", [band(" "), band("$"), band(".")].concat().repeat(bands));
    let level: Level = text.replacen("# ", "#@", 1).parse().unwrap();
    let row = [[Right, Left, Right, Down, Up].repeat(columns), vec![Left; columns]].concat();
    let moves = vec![row; bands].join(&[Down; 3][..]);
    let (control, work) = (Control::unlimited(), 20 * MILLISECOND);
    let meter = &mut control.meter();
    let board = Board::<MOST_WORDS>::new(&level, 1);
    let given = Incumbent::new(&board, Metric::Pushes, moves.clone());
    let polished = polish(given, work, &Params::default(), meter);
    assert!(level.check(&polished).unwrap().moves() < moves.len());
    assert!(meter.spent() < 2 * (work + Params::default().most_earned));
}

#[test]
fn splicing_takes_the_best_stretch_of_each_solution() {
    let level: Level =
        "9#|#@$-.---#|#7-#|#-$-.---#|#7-#|9#".parse::<sokoban_klotski::Sokoban>().unwrap().into();
    let board = Board::<1>::new(&level, 1);
    let incumbent = |moves: &str| {
        let moves = sokoban_klotski::Sokoban::parse_moves(moves).unwrap();
        Incumbent::new(&board, Metric::Pushes, level.check(&moves).unwrap().directions().to_vec())
    };
    // Each takes one box too far, and brings it back.
    let (first, second) = ("RRRdrruLdlllldRR", "RRdlldRRRurrdL");
    use Technique::*;
    let disabled = vec![CleanUp, Rearrange, Shortcuts, Windows, Reroute, Vicinity];
    let params = Params { disabled, ..Params::default() };
    let mut optimizer = Optimizer::new(incumbent(first), &params);
    optimizer.others = vec![incumbent(second).pushes()];
    while optimizer.run_technique(u64::MAX, &mut Control::unlimited().meter()).unwrap() {}
    assert_eq!(level.check(optimizer.moves()).unwrap().to_string().len(), "RRdlldRR".len());
}
