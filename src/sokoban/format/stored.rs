//! Finds the solutions in a level's notes. Programs head them in many ways, or not at all:
//!
//! ```text
//! Solution            Best solution 4/2       Solution (4 moves): ulDD
//! ulDD                ul2D
//! ```

use super::lines::lines;
use super::run_length;
use crate::grid::Direction;

/// What the line above a run of moves says that they are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    None,
    Solution,
    SavedGame,
}

impl Label {
    fn of(line: &str) -> Self {
        let line = line.to_ascii_lowercase();
        let heading = line.split(':').next().unwrap_or_default();
        if ["snapshot", "save", "reverse"].iter().any(|word| heading.contains(word)) {
            Self::SavedGame
        } else if heading.contains("solution") {
            Self::Solution
        } else {
            Self::None
        }
    }
}

pub fn solutions(notes: &str) -> Vec<String> {
    let mut games: Vec<(Label, String)> = Vec::new();
    let (mut label, mut continues) = (Label::None, false);
    for line in lines(notes) {
        let text = if line.in_comment { "" } else { line.text.trim_start() };
        let moves = if is_moves(text, label) {
            Some(text)
        } else {
            // A blank line may stand between a heading and its moves, but not inside them.
            if continues || !text.is_empty() {
                (label, continues) = (Label::of(text), false);
            }
            let value = text.rsplit_once(':').map(|(_, value)| value.trim_start());
            value.filter(|value| label != Label::None && is_moves(value, label))
        };
        match (moves, games.last_mut()) {
            (Some(moves), Some((_, game))) if continues => game.push_str(moves),
            (Some(moves), _) => games.push((label, moves.to_owned())),
            (None, _) => {}
        }
        continues = moves.is_some();
    }
    let is_solution = |(label, moves): &(Label, String)| match label {
        Label::Solution => !moves.starts_with('['),
        Label::None => !moves.contains(['*', '[', '{']),
        Label::SavedGame => false,
    };
    games.into_iter().filter(is_solution).map(|(_, moves)| moves).collect()
}

fn is_letter(symbol: char) -> bool {
    Direction::from_letter(symbol).is_some()
}

fn is_moves(line: &str, label: Label) -> bool {
    let is_mark = |c: char| run_length::is_code(c) || c.is_whitespace() || "*[]{}".contains(c);
    let letters = line.chars().filter(|&symbol| is_letter(symbol)).count();
    let strays = line.chars().filter(|&symbol| !is_letter(symbol) && !is_mark(symbol)).count();
    match label {
        // A solution with a typo is still meant as one, and `()` is one of no moves.
        Label::Solution => line == "()" || (letters > 0 && letters >= 3 * strays),
        Label::None | Label::SavedGame => letters > 0 && strays == 0,
    }
}

/// Whether a line holds moves, and could not as well be a title such as `Dull` or `LR 2`.
pub fn is_plainly_moves(line: &str) -> bool {
    const LONGEST_WORD: usize = 6;
    let is_long = line.chars().filter(|&symbol| is_letter(symbol)).count() > LONGEST_WORD;
    let keyed = line.rsplit_once(':').filter(|_| Label::of(line) != Label::None);
    keyed.map_or(is_long && is_moves(line, Label::None), |(_, value)| is_moves(value, Label::None))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solutions_are_found_however_they_are_headed() {
        let notes = "\
Author: Rudd
Solution
2r2d
lUl

Best Solution 4/2

ulDD
Solution(moves 2, pushes 1): rR
dd

lluuRR
Solution
rrxU
";
        assert_eq!(solutions(notes), ["2r2dlUl", "ulDD", "rRdd", "lluuRR", "rrxU"]);
    }

    #[test]
    fn saved_games_reverse_games_and_comments_are_no_solutions() {
        let notes = "Snapshot\nrrd\n\nrrd*dlU\n\n[]u[rr]d\n\nComment:\nrrU\nComment-End:\n";
        assert_eq!(solutions(notes), [""; 0]);
    }
}
