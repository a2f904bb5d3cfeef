//! Makes the results of sliding blocks.

use super::figures::{Figures, KlotskiLength};
use super::record::{Answer, Hint, Status};
use crate::api::{Klotski, KlotskiReport};
use crate::grid::Direction;
use crate::klotski::{Assumption, Metric, Move, Solution};
use crate::language::message;
use crate::render::Scene;
use crate::render::timeline::Timeline;

impl Answer {
    /// The result of a search of `layout`. `metric` is what its bound counts.
    pub fn of_klotski(layout: &Klotski, report: &KlotskiReport, metric: Metric) -> Self {
        let solution = report.solution();
        let answer = Self::of_search(report, Figures::klotski(layout, solution), metric);
        Self { scene: Some(Scene::of_layout(layout.clone(), solution)), ..answer }
    }

    /// Makes the first move of `solution`, which solves `layout`, the hint and all that is drawn.
    pub fn with_klotski_hint(self, layout: &Klotski, solution: &Solution) -> Self {
        let moves = solution.first_move().map(|first| first.to_string()).unwrap_or_default();
        let scene = Scene::of_first_move(layout.clone(), solution);
        let words = match moves.is_empty() {
            true => message!("hint-none"),
            false => message!("hint-block", words = Timeline::new(&scene).caption(0)),
        };
        Self { hint: Some(Hint { words, moves }), scene: Some(scene), ..self }
    }

    /// Writes `solution`, which is of numbered tiles, and any hint as the blank's directions: `RDLU`.
    pub fn with_blank_moves(mut self, solution: &Solution) -> Self {
        let letters = solution.blank_path().into_iter().map(|it| it.letter().to_ascii_uppercase());
        if let Some(hint) = &mut self.hint {
            hint.moves = letters.clone().take(1).collect();
        }
        Self { solution: Some(letters.collect()), is_notated: true, ..self }
    }

    /// Writes `solution`, which is of Rush Hour, and any hint as `A+2 C-1`. Plus is right or down.
    pub fn with_rush_hour_moves(mut self, solution: &Solution) -> Self {
        let signed = |one: &Move| {
            let slides = one.slides().map(|(direction, length)| {
                let is_back = matches!(direction, Direction::Left | Direction::Up);
                format!("{}{}{length}", one.label(), if is_back { '-' } else { '+' })
            });
            slides.collect::<Vec<_>>()
        };
        if let Some(hint) = &mut self.hint {
            hint.moves = solution.first_move().as_ref().map(signed).unwrap_or_default().join(" ");
        }
        let moves: Vec<_> = solution.as_moves().iter().flat_map(signed).collect();
        Self { solution: Some(moves.join(" ")), is_notated: true, ..self }
    }

    /// Notes each of the reader's assumptions that may have decided the result.
    pub fn warn_of(&mut self, assumed: &[Assumption]) {
        for assumption in assumed {
            if let Some(remedy) = assumption.remedy(self.status == Status::Unsolvable) {
                self.add_note(message!("assumed-warning", assumption, remedy));
            }
        }
    }
}

impl Figures {
    /// A layout, and the counts of its solution.
    pub fn klotski(layout: &Klotski, solution: Option<&Solution>) -> Self {
        Self::Klotski(KlotskiLength::of(layout, solution))
    }

    /// The same, with the counts of the solution that it was shortened from.
    pub fn klotski_shortened(length: KlotskiLength, start: Option<&Solution>) -> Self {
        let [start_moves, start_slides, start_steps] = counts(start);
        Self::KlotskiShortened { length, start_moves, start_slides, start_steps }
    }
}

impl KlotskiLength {
    /// Every count is `None` if there is no solution.
    pub fn of(layout: &Klotski, solution: Option<&Solution>) -> Self {
        let [moves, slides, steps] = counts(solution);
        Self { moves, slides, steps, board: Some(layout.rows()), goal: Some(layout.goal_rows()) }
    }
}

fn counts(solution: Option<&Solution>) -> [Option<usize>; 3] {
    Metric::ALL.map(|metric| Some(solution?.length(metric)))
}
