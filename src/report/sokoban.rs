//! Makes the results of Sokoban.

use std::collections::HashSet;

use super::record::{Answer, Audit, Bests, Figures, Hint, SokobanLength, Status};
use super::words::counted;
use crate::api::{Attempt, Sokoban, SokobanReport};
use crate::grid::{Direction, Point};
use crate::render::Scene;
use crate::sokoban::space::Census;
use crate::sokoban::{Metric, Solution, TurningPoint};

impl Answer {
    /// The result of a search of the position that `played` leads to from `start`. `metric` is what
    /// its bound counts. If the position is lost, `attempt` is spent on finding the move that lost it.
    ///
    /// # Panics
    /// If `played` has an illegal move.
    pub fn of_sokoban(
        start: &Sokoban,
        played: &[Direction],
        report: &SokobanReport,
        metric: Metric,
        attempt: &Attempt,
    ) -> Self {
        let (solution, is_rest) = (report.solution(), !played.is_empty());
        let mut answer = Self::of_search(report, Figures::sokoban(solution), metric);
        if answer.status == Status::Unsolvable && is_rest {
            let point = start.last_solvable(played, attempt).unwrap_or_default();
            turning_point(point).iter().for_each(|note| answer.add_note(note));
        }
        let moves = solution.map_or(&[][..], Solution::directions);
        if solution.is_some() && is_rest {
            let whole = start.check(&[played, moves].concat());
            answer.whole_solution = whole.ok().map(|whole| whole.to_string());
        } else if solution.is_some() && moves.is_empty() && answer.message.is_none() {
            answer.add_note("the level starts solved");
        }
        let level = match is_rest {
            true => start.after(played).expect("the moves are legal"),
            false => start.clone(),
        };
        Self { is_rest, scene: Some(Scene::of_level(level, moves)), ..answer }
    }

    /// Makes the first push of `solution`, which solves `level`, the hint and all that is drawn.
    pub fn with_sokoban_hint(self, level: &Sokoban, solution: &Solution) -> Self {
        let scene = Some(Scene::of_level(level.clone(), solution.first_line()));
        Self { hint: Some(hint(level, solution)), scene, ..self }
    }
}

impl Figures {
    /// The counts of a Sokoban solution.
    pub fn sokoban(solution: Option<&Solution>) -> Self {
        Self::Sokoban(SokobanLength::of(solution))
    }

    /// The counts of a Sokoban solution, and of the one that it was shortened from.
    pub fn sokoban_shortened(
        best: Option<&Solution>,
        start: Option<&Solution>,
        bests: Option<Bests>,
    ) -> Self {
        Self::Shortened {
            length: SokobanLength::of(best),
            start_moves: start.map(Solution::moves),
            start_pushes: start.map(Solution::pushes),
            bests: bests.map(Box::new),
        }
    }
}

impl SokobanLength {
    /// Every count is `None` if there is no solution.
    pub fn of(solution: Option<&Solution>) -> Self {
        Self {
            moves: solution.map(Solution::moves),
            pushes: solution.map(Solution::pushes),
            box_changes: solution.map(Solution::box_changes),
            box_lines: solution.map(Solution::box_lines),
            pushing_sessions: solution.map(Solution::pushing_sessions),
            player_lines: solution.map(Solution::player_lines),
        }
    }
}

impl Audit {
    /// Fills in the counts of positions.
    pub fn count(&mut self, census: &Census) {
        self.reachable = Some(census.reachable);
        self.solved_positions = Some(census.solved_positions);
        self.lost_positions = Some(census.lost_positions);
        self.lost_share = Some(census.lost_positions as f64 / census.reachable as f64);
        self.shortest = census.shortest;
        self.shortest_solutions = Some(census.shortest_solutions);
    }

    /// A push takes the player to the box's square. So his trail has every square that a box leaves,
    /// and any other on which a box stands is a goal.
    pub fn follow(&mut self, level: &Sokoban, solution: &Solution) {
        let steps = solution.directions().iter().scan(level.player(), |at, &direction| {
            *at = at.step(direction);
            Some(*at)
        });
        let trail: HashSet<_> = steps.chain([level.player()]).collect();
        let untrodden = |at: Point| (!trail.contains(&at)).then_some([at.row + 1, at.column + 1]);
        let bare = level.floor().filter(|point| level.goals().binary_search(point).is_err());
        self.length = SokobanLength::of(Some(solution));
        self.idle_boxes = Some(level.boxes().iter().copied().filter_map(untrodden).collect());
        self.unused_floor = Some(bare.filter_map(untrodden).collect());
    }
}

/// How far back a player has to go.
fn turning_point(point: TurningPoint) -> Option<String> {
    Some(match (point.solvable_after, point.lost_after) {
        (Some(0), Some(1)) => "it could be solved at the start, and move 1 lost it".to_owned(),
        (Some(last), Some(lost)) if lost == last + 1 => {
            format!("it could still be solved after move {last}, and move {lost} lost it")
        }
        (_, Some(0)) => "the level has no solution from its start either".to_owned(),
        (Some(last), _) => format!("it could still be solved after move {last}, and perhaps later"),
        (None, lost) => format!("it was already lost after move {}, and perhaps sooner", lost?),
    })
}

/// The first box that the solution pushes, for as far as it goes in a straight line.
fn hint(level: &Sokoban, solution: &Solution) -> Hint {
    let (line, mut moves) = (solution.first_line(), solution.to_string());
    moves.truncate(line.len());
    let Some(walk) = moves.find(|letter: char| letter.is_ascii_uppercase()) else {
        return Hint { words: Hint::NONE_NEEDED.to_owned(), moves };
    };
    let pushed = level.after(&line[..=walk]).expect("a solution replays").player();
    let (direction, pushes) = (line[walk], line.len() - walk);
    let words = format!("Push the box at {pushed} {direction} by {}", counted(pushes, "square"));
    Hint { words, moves }
}
