//! `solve optimize sokoban --combine`: all of a level's solutions as one job.

use super::optimize::Optimize;
use crate::report::{Answer, Bests, Figures, SokobanLength, SolutionName, Status};
use crate::task::earlier::Earlier;
use crate::task::given::{argument, stored, with_solution};
use crate::task::job::{GivenMoves, Task};
use crate::task::kind::Kind;
use crate::{
    Attempt, Message, Sokoban, SokobanEntry as Entry, SokobanMetric as Metric, SokobanOptions,
    SokobanSolution as Solution,
};

/// The share of the limits for the metric that was not asked for, which goes first.
const OTHER_METRIC_SHARE: f64 = 0.4;

/// `solve optimize sokoban --combine`.
pub struct Combine(pub Optimize);

impl Combine {
    fn solutions(&self, entry: &Entry) -> Vec<GivenMoves> {
        stored::<Sokoban>(entry).into_iter().chain(argument::<Sokoban>(&self.0.solution)).collect()
    }

    /// `pool` holds the given solutions, if there are any.
    fn combine(
        &self,
        entry: &Entry,
        level: Sokoban,
        mut pool: Vec<Solution>,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer {
        let (metric, options) = (self.0.metric, self.0.options_for(entry, &pool));
        let best =
            |pool: &[Solution], metric| pool.iter().min_by_key(|it| it.rank(metric)).cloned();
        let given = best(&pool, metric);
        pool.extend(earlier.solutions().filter_map(|moves| level.verify(moves).ok()));
        if pool.is_empty() {
            let report = level.solve_with(&options, attempt);
            let Some(first) = report.solution() else {
                return Answer::of_search(&report, self.blank_figures(), metric);
            };
            pool.push(first.clone());
        }
        let start = given.or_else(|| best(&pool, metric));

        let mut shorten = |metric, bound, options: SokobanOptions| {
            let options = options.known(None, bound).combining(pool.clone());
            let start = best(&pool, metric).expect("there is a solution");
            let report = level.optimize(&start, metric, &options, attempt);
            report.inspect(|it| pool.extend(it.solution().cloned())).expect("it has been replayed")
        };
        let other = if metric == Metric::Pushes { Metric::Moves } else { Metric::Pushes };
        shorten(other, 0, options.clone().share_of_limits(OTHER_METRIC_SHARE));
        let report = shorten(metric, earlier.lower_bound.unwrap_or(0) as usize, options);

        let [by_pushes, by_moves] = [Metric::Pushes, Metric::Moves].map(|it| best(&pool, it));
        let bests = Bests {
            lengths: [SokobanLength::of(by_pushes.as_ref()), SokobanLength::of(by_moves.as_ref())],
            best_by_pushes: by_pushes.map(|it| it.to_string()),
            best_by_moves: by_moves.map(|it| it.to_string()),
        };
        let figures = Figures::sokoban_shortened(report.solution(), start.as_ref(), Some(bests));
        let mut answer = Answer::of_search(&report, figures, metric);
        answer.note_early_end(attempt);
        level.draw(report.solution().ok_or(""), answer)
    }
}

impl Task for Combine {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        self.0.signature() + " --combine"
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban_shortened(None, None, Some(Bests::default()))
    }

    /// This gives the job its `id` and its memory. `run` reads the solutions again.
    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        let solutions = self.solutions(entry);
        let text = solutions.iter().map(|it| &*it.text).collect::<Vec<_>>().join("\n").into();
        // All of them are held, and the two passes make further copies of one at a time.
        let sizes = solutions.iter().map(|it| it.bytes);
        let bytes = sizes.clone().sum::<usize>() + 3 * sizes.max().unwrap_or(0);
        vec![GivenMoves { text, bytes, name: None }]
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        with_solution(self, entry, None, |level: Sokoban, _| {
            let (mut pool, mut faults) = (Vec::new(), Vec::new());
            for (number, GivenMoves { text, name, .. }) in (1..).zip(self.solutions(entry)) {
                let name = name.unwrap_or(SolutionName { number, title: None });
                match level.verify(&text) {
                    Ok(solution) => pool.push(solution),
                    Err(cause) => faults.push(
                        Message::new("note-solution-rejected")
                            .with("solution", name)
                            .with("cause", cause),
                    ),
                }
            }
            let mut answer = match pool.is_empty() && !faults.is_empty() {
                true => Answer::new(Status::Rejected, self.blank_figures()),
                false => self.combine(entry, level, pool, earlier, attempt),
            };
            faults.iter().for_each(|fault| answer.add_note(fault));
            answer
        })
    }
}
