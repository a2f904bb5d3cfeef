//! Finds the games in a level's notes. Programs head them in many ways, or not at all:
//!
//! ```text
//! Solution            Best solution 4/2       Solution (4 moves): ulDD
//! ulDD                ul2D
//! ```

use super::keys::{behind_comment_mark, is_keyed_note, is_remark, key_of, value_of};
use super::lines::Lines;
use super::run_length;
use crate::grid::Direction;

const SOLUTION_WORDS: [&str; 7] =
    ["solution", "solución", "lösung", "lurd:", "решение", "答案", "解法"];

/// A key such as `Solution name:` ends with one of these, and its value is no moves.
const ATTRIBUTE_WORDS: [&str; 10] =
    ["author", "by", "comment", "date", "name", "note", "notes", "remark", "solver", "title"];

/// A run of moves in the notes.
pub struct StoredGame {
    pub kind: Kind,
    pub title: Option<String>,
    pub moves: String,
}

/// What a run of moves is said to be, by the line above it or by its own marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unmarked,
    Solution,
    SavedGame,
}

impl Kind {
    fn of(line: &str) -> Self {
        let heading = line.split_inclusive([':', '：']).next().unwrap_or_default().to_lowercase();
        let solution = SOLUTION_WORDS.iter().filter_map(|word| heading.find(word)).min();
        let is_snapshot = heading[..solution.unwrap_or(heading.len())].contains("snapshot");
        match solution {
            _ if is_snapshot || heading.contains("reverse") => Self::SavedGame,
            Some(_) => Self::Solution,
            None if heading.contains("save") => Self::SavedGame,
            None => Self::Unmarked,
        }
    }
}

/// Reverse games are left out.
pub fn games(notes: &str) -> Vec<StoredGame> {
    let mut games: Vec<StoredGame> = Vec::new();
    let (mut kind, mut title, mut continues, mut in_comment) = (Kind::Unmarked, None, false, false);
    let mut lines = Lines::new(Box::new(notes.as_bytes()), None);
    while let Ok(Some(line)) = lines.read_line() {
        let text = if line.in_comment { "" } else { line.note(0) };
        // JSoko's comment on a solution lasts until a blank line or its own end.
        in_comment = (in_comment || value_of(text, "solution comment").is_some())
            && !text.is_empty()
            && value_of(text, "solution comment end").is_none();
        if is_remark(text) || in_comment {
            continue;
        }
        if let (Some(name), Some(game)) = (value_of(text, "solution name"), games.last_mut()) {
            game.title = Some(name.to_owned()).filter(|it| !it.is_empty()).or(game.title.take());
        }
        let text = if kind == Kind::Unmarked { text.trim_start() } else { unwrapped(text) };
        let moves = if is_moves(text, kind) {
            Some(text)
        } else {
            let heading = Heading::of(text);
            // A blank line may stand between a heading and its moves, but not inside them.
            if continues || !text.is_empty() {
                (kind, title, continues) = (heading.kind, heading.title.map(str::to_owned), false);
            }
            heading.moves
        };
        match (moves, games.last_mut()) {
            (Some(moves), Some(game)) if continues => game.moves.push_str(moves),
            (Some(moves), _) => {
                games.push(StoredGame { kind, title: title.take(), moves: moves.into() })
            }
            (None, _) => {}
        }
        continues = moves.is_some();
    }
    games.retain(|game| !game.moves.starts_with('['));
    for game in &mut games {
        if game.kind == Kind::Unmarked && game.moves.contains(['*', '[', '{']) {
            game.kind = Kind::SavedGame;
        }
    }
    games
}

/// A line that is not moves, and so may head some.
struct Heading<'a> {
    kind: Kind,
    title: Option<&'a str>,
    /// Those that follow its colon.
    moves: Option<&'a str>,
}

impl<'a> Heading<'a> {
    fn of(line: &'a str) -> Self {
        let value = value(line).filter(|value| !value.is_empty());
        let kind =
            if value.is_some() && is_attribute(line) { Kind::Unmarked } else { Kind::of(line) };
        let moves = value.filter(|value| match kind {
            Kind::Unmarked => is_long_run(value),
            _ => is_moves(value, kind),
        });
        let words = match (moves, line.rsplit_once([':', '：'])) {
            (Some(_), Some((before, _))) => before,
            _ if kind == Kind::Unmarked && is_keyed_note(line) => "",
            _ => line,
        };
        let title = unwrapped(words).trim_matches(['*', ':', '：', ' ']);
        Self { kind, title: Some(title).filter(|title| !title.is_empty()), moves }
    }
}

fn is_attribute(line: &str) -> bool {
    let last_word = key_of(line).and_then(|key| key.rsplit([' ', '-', '_', '/']).next());
    last_word.is_some_and(|word| ATTRIBUTE_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

fn is_letter(symbol: char) -> bool {
    Direction::from_letter(symbol).is_some()
}

fn is_moves(line: &str, kind: Kind) -> bool {
    let is_mark = |c: char| run_length::is_code(c) || c.is_whitespace() || "*[]{}".contains(c);
    let letters = line.chars().filter(|&symbol| is_letter(symbol)).count();
    let strays = line.chars().filter(|&symbol| !is_letter(symbol) && !is_mark(symbol)).count();
    match kind {
        // A solution with a typo is still meant as one, and `()` is one of no moves.
        Kind::Solution => line == "()" || (letters > 0 && letters >= 3 * strays),
        Kind::Unmarked | Kind::SavedGame => letters > 0 && strays == 0,
    }
}

/// Without a comment mark before it, or quotes or a fence around it.
fn unwrapped(line: &str) -> &str {
    behind_comment_mark(line).unwrap_or(line).trim().trim_matches(['`', '"', '\''])
}

fn value(line: &str) -> Option<&str> {
    line.rsplit_once([':', '：']).map(|(_, value)| unwrapped(value))
}

/// Whether it is moves, and could not as well be a name such as `Dull` or `LR 2`.
fn is_long_run(text: &str) -> bool {
    const LONGEST_WORD: usize = 6;
    is_moves(text, Kind::Unmarked) && text.chars().filter(|&c| is_letter(c)).count() > LONGEST_WORD
}

/// Whether the first line is the heading of a game, or its moves.
pub fn starts_with_game(notes: &str) -> bool {
    let mut lines = notes.lines();
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    is_about_moves(first) || (!is_keyed_note(first) && is_moves(second, Kind::Unmarked))
}

/// Whether a line holds moves, and so is no title.
pub fn is_plainly_moves(line: &str) -> bool {
    let is_marked = |value| is_moves(value, Kind::Unmarked) && Kind::of(line) != Kind::Unmarked;
    value(line).map_or(is_long_run(line), |value| is_long_run(value) || is_marked(value))
}

/// Whether a line holds moves, or is a heading for some.
pub fn is_about_moves(line: &str) -> bool {
    is_plainly_moves(line) || Kind::of(line) != Kind::Unmarked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solutions(notes: &str) -> Vec<String> {
        let games = games(notes).into_iter().filter(|game| game.kind != Kind::SavedGame);
        games.map(|game| game.moves).collect()
    }

    #[test]
    fn what_is_said_about_a_solution_is_not_read_as_moves() {
        let notes = "Solution\nrRR\nSolution name: dull\nSolution by: Rudd\nSolution comment: lull\n\
                     dull\nSolution comment end:\nOwn solution: yes\n\nAuthor: Me\nrrRR\n\n\
                     My try\nrR\n\n**Best solution:** rlrRR";
        let titles: Vec<_> =
            games(notes).into_iter().map(|it| it.title.unwrap_or_default()).collect();
        assert_eq!(titles, ["dull", "", "My try", "Best solution"]);
    }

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
    fn a_heading_may_say_more_and_moves_may_be_wrapped() {
        for notes in [
            "Solution saved by a program\nrRR",
            "Saved solution: rRR",
            "Lösung: \"rRR\"",
            "答案：rRR",
            "; Solution\n; rRR",
            "**Solution:**\n```\nrRR\n```",
            "Solution\nr\n:: a remark\nRR",
        ] {
            assert_eq!(solutions(notes), ["rRR"], "{notes}");
        }
        assert_eq!(solutions("Best: rrdlURR\nNext: Dull"), ["rrdlURR"]);
        assert_eq!(solutions("Snapshot of a solution\nrR\n\nSaved game: rR"), [""; 0]);
    }

    #[test]
    fn saved_games_reverse_games_and_comments_are_no_solutions() {
        let notes = "Snapshot\nrrd\n\nrrd*dlU\n\n[]u[rr]d\n\nComment:\nrrU\nComment-End:\n";
        assert_eq!(solutions(notes), [""; 0]);
    }
}
