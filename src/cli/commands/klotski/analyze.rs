//! `solve analyze klotski`.

use sokoban_klotski::internal::klotski::Entry;
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, Space, Status};
use sokoban_klotski::{Attempt, KlotskiMetric as Metric};

use super::layouts::{to_klo, with_layout};
use crate::cli::args::{AnalyzeArgs, KlotskiMetric, name_of};
use crate::cli::batch::{Earlier, Task};

pub struct Analyze {
    metric: Option<KlotskiMetric>,
}

impl Analyze {
    pub fn new(args: &AnalyzeArgs) -> Self {
        Self { metric: args.metric }
    }
}

impl Task for Analyze {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        format!("analyze klotski --metric {}", self.metric.map(name_of).unwrap_or_default())
    }

    fn blank_figures(&self) -> Figures {
        Figures::Space(Box::default())
    }

    fn run(&self, entry: &Entry, _: Option<&str>, _: &Earlier, attempt: &Attempt) -> Answer {
        with_layout(self, entry, |layout| {
            let metric = self.metric.map_or(layout.default_metric(), Metric::from);
            let asked = Space {
                metric: Some(metric.to_string()),
                board: Some(layout.rows()),
                goal: Some(layout.goal_rows()),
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
                hardest_file: hardest.map(|(layout, _)| to_klo(layout, "Hardest start")),
                ..asked
            };
            let status = analysis.shortest.map_or(Status::Unsolvable, |_| Status::Solved);
            let answer = Answer::new(status, Figures::Space(space.into()));
            Answer { stats: analysis.stats.into(), scene, ..answer }
        })
    }
}
