//! Makes the results of Sokoban.

use std::collections::HashSet;

use super::figures::{Audit, Bests, Figures, SokobanLength};
use super::record::{Answer, Hint, Status};
use super::verdict::turning_point;
use crate::api::{Attempt, Sokoban, SokobanReport};
use crate::grid::{Direction, Point};
use crate::language::{Message, message};
use crate::render::Scene;
use crate::sokoban::space::Census;
use crate::sokoban::{Metric, Solution};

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
            answer.add_note(message!("note-starts-solved"));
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

    /// Fills in the length of `solution`, and the boxes and floor that it does not use.
    pub fn follow(&mut self, level: &Sokoban, solution: &Solution) {
        // A push takes the player to the box's square, so the player's trail has every square that
        // a box leaves. Any other square on which a box stands is a goal.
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

/// The first box that the solution pushes, for as far as it goes in a straight line.
fn hint(level: &Sokoban, solution: &Solution) -> Hint {
    let (line, mut moves) = (solution.first_line(), solution.to_string());
    moves.truncate(line.len());
    let Some(walk) = moves.find(|letter: char| letter.is_ascii_uppercase()) else {
        return Hint { words: message!("hint-none"), moves };
    };
    let square = level.after(&line[..=walk]).expect("a solution replays").player();
    let (direction, count) = (line[walk], Message::count((line.len() - walk) as u64));
    Hint { words: message!("move-push", square, direction, count), moves }
}
