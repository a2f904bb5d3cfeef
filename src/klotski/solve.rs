//! A layout and options go in; a checked report comes out.

use super::context::{Answer, Context};
use super::layout::Layout;
use super::metric::Metric;
use super::options::Options;
use super::rules::{Solution, Step};
use super::{blocks, tiles};
use crate::language::message;
use crate::outcome::Report;
use crate::search::control::Control;
use crate::search::outcome::{Status, Stop};
use crate::search::problem::Cost;

/// Searches within the limits of `control`, and replays any solution under the plain rules.
pub fn solve(layout: &Layout, options: &Options, control: &Control) -> Report<Solution, Metric> {
    let mut context = Context::new(layout, options, control);
    let answer = if layout.is_solved() {
        Ok(Answer::Shortest(Vec::new(), 0))
    } else if context.is_known_shortest() {
        Ok(Answer::KnownIsShortest)
    } else if let Some(puzzle) = tiles::Puzzle::of(layout) {
        tiles::solve(&puzzle, &mut context)
    } else {
        blocks::solve(&mut context)
    };
    options.tables.trim(control.memory());
    conclude(answer, context)
}

/// Claims no more than the replay bears out.
fn conclude(answer: Result<Answer<Vec<Step>>, Stop>, context: Context) -> Report<Solution, Metric> {
    let Context { layout, options, metric, stats, lower_bound, known, .. } = context;
    let replay =
        |steps: &[Step]| Solution::replay(layout, steps).expect("searches keep to the rules");
    let (found, proved_cost) = match answer {
        Ok(Answer::Shortest(steps, cost)) => (Some(replay(&steps)), Some(cost)),
        Ok(Answer::Found(steps)) => (Some(replay(&steps)), None),
        Ok(Answer::KnownIsShortest) => (None, Some(lower_bound)),
        Ok(Answer::Unsolvable(note)) if known.is_none() => {
            return Report::new(Status::Unsolvable, None, None, stats).with_note(note);
        }
        // The known solution refutes this claim, as it does any cost that is too high.
        Ok(Answer::Unsolvable(_)) => (None, Some(Cost::MAX)),
        Err(_) if options.quick && known.is_some() => (None, None),
        Err(stop) => {
            let needs_advice = !options.quick && stop != Stop::Cancelled && known.is_none();
            return Report::new(Status::Limit(stop), known, Some(lower_bound), stats)
                .with_note(needs_advice.then(|| message!("note-try-quick")));
        }
    };
    let solution = found.into_iter().chain(known).min_by_key(|solution| solution.length(metric));
    let length = solution.as_ref().map(|solution| solution.length(metric) as Cost);
    let is_proved = proved_cost == length;
    let is_refuted = proved_cost.is_some() && !is_proved;
    let bound = proved_cost.or(Some(lower_bound)).filter(|&it| !is_refuted && Some(it) <= length);
    Report {
        optimal: (is_proved && !options.quick).then_some(metric),
        ..Report::new(Status::Solved, solution, bound, stats)
    }
    .with_note(is_refuted.then(|| message!("note-replay-disagrees")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;
    use crate::klotski::format::Reader;

    #[test]
    fn a_solution_is_optimal_only_if_it_replays_at_the_cost_that_was_proved() {
        let layout = Reader::default().read_argument("1 2/0 3").layout.unwrap();
        let (options, control) = (Options::default(), Control::unlimited());
        let claims = |cost| {
            let answer =
                Answer::Shortest(vec![Step { piece: 2, direction: Direction::Left }], cost);
            let outcome = conclude(Ok(answer), Context::new(&layout, &options, &control));
            assert_eq!(outcome.solution().unwrap().to_string(), "3:L");
            (outcome.optimal, outcome.lower_bound)
        };
        assert_eq!(
            [0, 1, 2].map(claims),
            [(None, None), (Some(Metric::Steps), Some(1)), (None, None)]
        );
    }
}
