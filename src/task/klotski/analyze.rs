//! `solve analyze klotski`.

use crate::render::Scene;
use crate::report::{Answer, Figures, Space, Status};
use crate::task::earlier::Earlier;
use crate::task::job::Task;
use crate::task::kind::Kind;
use crate::{Attempt, Klotski, KlotskiEntry as Entry, KlotskiMetric, KlotskiOptions};

/// `solve analyze klotski`.
pub struct Analyze {
    /// Steers the search that rates numbered tiles.
    pub search: KlotskiOptions,
    /// What lengths count, in place of the layout's default.
    pub metric: Option<KlotskiMetric>,
}

impl Task for Analyze {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        format!("analyze klotski --metric {}", self.metric.map_or("", KlotskiMetric::name))
    }

    fn blank_figures(&self) -> Figures {
        Figures::Space(Box::default())
    }

    fn run(&self, entry: &Entry, _: Option<&str>, _: &Earlier, attempt: &Attempt) -> Answer {
        Klotski::with_valid(self, entry, |layout| {
            let metric = self.metric.unwrap_or(layout.default_metric());
            let asked = Space {
                metric: Some(metric.to_string()),
                board: Some(layout.rows()),
                goal: Some(layout.goal_rows()),
                // It comes first, as it needs less than the whole space.
                difficulty: layout.difficulty(&self.search, attempt).ok().flatten(),
                ..Space::default()
            };
            let analysis = layout.analyze(metric, attempt);
            let scene = Some(Scene::of_layout(layout, None));
            let analysis = match analysis {
                Ok(analysis) => analysis,
                Err(stop) => {
                    let answer = Answer::because(Status::Limit, Figures::Space(asked.into()), stop);
                    return Answer { stop: Some(stop), scene, ..answer };
                }
            };
            let hardest = analysis.hardest.as_ref();
            let space = Space {
                reachable: Some(analysis.reachable),
                solved_positions: Some(analysis.solved_positions),
                shortest: analysis.shortest,
                shortest_solutions: Some(analysis.shortest_solutions),
                hardest_length: hardest.map(|(_, length)| *length),
                hardest: hardest.map(|(layout, _)| layout.rows()),
                hardest_file: hardest
                    .map(|(layout, _)| layout.clone().with_title("Hardest start").to_klo(&[])),
                ..asked
            };
            let status = analysis.shortest.map_or(Status::Unsolvable, |_| Status::Solved);
            let answer = Answer::new(status, Figures::Space(space.into()));
            Answer { stats: analysis.stats.into(), scene, ..answer }
        })
    }
}
