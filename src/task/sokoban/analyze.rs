//! `solve analyze sokoban`.

use crate::render::Scene;
use crate::report::{Answer, Audit, Figures, Status};
use crate::task::earlier::Earlier;
use crate::task::job::Task;
use crate::task::kind::Kind;
use crate::{
    Attempt, Message, Outcome, Sokoban, SokobanEntry as Entry, SokobanMetric as Metric,
    SokobanOptions, SokobanReport, SokobanSolution as Solution, Stop,
};

/// `solve analyze sokoban`.
pub struct Analyze {
    /// What the other fields are added to.
    pub search: SokobanOptions,
    /// What positions and solutions are counted in. With `None`, nothing is searched.
    pub metric: Option<Metric>,
    /// Whether to prove the optimum even where the space is too large to count.
    pub wants_proof: bool,
    /// Counting gives up beyond this many positions. The default takes a few seconds.
    pub max_positions: Option<u64>,
    /// Whether the answer keeps the board and its dead squares.
    pub wants_board: bool,
    /// Whether the answer keeps a scene to draw.
    pub wants_scene: bool,
}

impl Analyze {
    fn most_positions(&self) -> u64 {
        // Counting by pushes needs a flood fill for each position.
        let by_default = if self.metric == Some(Metric::Moves) { 100_000_000 } else { 5_000_000 };
        self.max_positions.unwrap_or(by_default)
    }

    fn blank(&self) -> Audit {
        Audit { metric: self.metric.map(|it| it.to_string()), ..Audit::default() }
    }

    /// Solves the level, counts its positions, and fills in the rest of `audit`.
    fn study(
        &self,
        level: Sokoban,
        mut audit: Audit,
        metric: Metric,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer {
        // On one thread the solution, and so its idle boxes, are the same in every run.
        let mut report = level.solve_with(&self.search.clone().single_threaded(), attempt);
        if let Outcome::Limit { .. } = report.outcome
            && let (Some(solution), _) = level.known(earlier, metric)
        {
            report.outcome = Outcome::Solved(solution);
        }
        audit.difficulty = report.solution().and_then(|it| level.difficulty(it, attempt).ok());
        if self.wants_proof {
            report = self.prove(&level, metric, &report, earlier, attempt);
        }

        let is_decided = !matches!(report.outcome, Outcome::Limit { .. });
        let census = is_decided.then(|| level.analyze(metric, self.most_positions(), attempt));
        if let Some(Ok(census)) = &census {
            audit.count(census);
            if census.shortest.is_some() && report.optimal != Some(metric) {
                report.lower_bound = census.shortest;
                let proved = self.prove(&level, metric, &report, earlier, attempt);
                if proved.optimal == Some(metric) {
                    (report.outcome, report.optimal) = (proved.outcome, proved.optimal);
                }
            }
        }

        let solution = report.solution();
        solution.inspect(|solution| audit.follow(&level, solution));
        let mut answer = Answer::of_search(&report, Figures::Audit(audit.into()), metric);
        let not_counted = Message::new("note-not-counted");
        match census {
            Some(Err(Stop::GaveUp)) => {
                answer.add_note(not_counted.with("cause", Message::new("note-too-many-positions")))
            }
            Some(Err(stop)) => {
                answer.add_note(not_counted.with("cause", stop));
                answer.stop = Some(stop);
            }
            _ => {}
        }
        answer.note_early_end(attempt);
        let moves = solution.map_or(&[][..], Solution::directions);
        Answer { scene: self.wants_scene.then(|| Scene::of_level(level, moves)), ..answer }
    }

    /// Proves a solution shortest, starting from `report`. A bound on pushes also holds for moves.
    fn prove(
        &self,
        level: &Sokoban,
        metric: Metric,
        report: &SokobanReport,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> SokobanReport {
        if report.outcome == Outcome::Unsolvable {
            return report.clone();
        }
        let (mut known, options) = (earlier.clone(), self.search.clone().shortest(metric));
        let bound = report.lower_bound.map(|bound| bound as u32);
        known.add(report.solution().map(Solution::to_string), bound);
        let (solution, bound) = level.known(&known, metric);
        level.solve_with(&options.known(solution, bound), attempt)
    }
}

impl Task for Analyze {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        let Some(metric) = self.metric else { return "analyze sokoban --no-solve".to_owned() };
        let flag = if self.wants_proof { "optimal" } else { "metric" };
        let most = self.most_positions();
        format!("analyze sokoban --{flag} {} --max-positions {most}", metric.name())
    }

    fn blank_figures(&self) -> Figures {
        Figures::Audit(self.blank().into())
    }

    fn finds_duplicates(&self) -> bool {
        true
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        Sokoban::with_valid(self, entry, |level| {
            let dead = level.dead_squares();
            let audit = Audit {
                boxes: Some(level.boxes().len()),
                floor: Some(level.floor().count()),
                dead_squares: Some(dead.len()),
                board: self.wants_board.then(|| (level.to_string(), dead)),
                ..self.blank()
            };
            match self.metric {
                Some(metric) => self.study(level, audit, metric, earlier, attempt),
                None => Answer {
                    scene: self.wants_scene.then(|| Scene::of_level(level, &[])),
                    ..Answer::new(Status::Valid, Figures::Audit(audit.into()))
                },
            }
        })
    }
}
