//! A level as SOK text, which reads back as the same level with the same title and notes.

use super::entry::Entry;
use super::keys::{comment_block, value_of};
use super::sok::{self, UNTITLED};
use super::solutions::replay;
use super::{lurd, stored};
use crate::sokoban::rules::{Counts, Solution};

/// Moves are wrapped at this many to a line.
const LINE_LENGTH: usize = 70;
/// Takes the place of a board that cannot be written as rows, so that later levels keep their numbers.
const PLACEHOLDER: &str = "#@ invalid level: its rows are in the comment below $#";

impl Entry {
    /// The board, title and notes as SOK. A blank line has to separate it from other levels.
    pub fn to_sok(&self) -> String {
        let (board, comment) = match self.level() {
            Ok(level) => (level.to_string(), String::new()),
            Err(_) => self.invalid_board(),
        };
        let notes = comment + &self.notes;
        let untitled = UNTITLED.join("\n");
        match &self.title {
            Some(title) => {
                format!("; {title}\n{board}\n{}", above(&format!("Title: {title}"), &notes))
            }
            None if notes.is_empty() => format!("{untitled}\n{board}\n"),
            None => format!("{untitled}\n{board}\n\n{notes}"),
        }
    }

    /// The same, with `solution` in place of the notes.
    pub fn to_sok_with_only(&self, solution: &Solution) -> String {
        let mut entry = Self { notes: String::new(), ..self.clone() };
        entry.add_solution(solution);
        entry.to_sok()
    }

    /// XML can hold rows that, as lines of text, would be no board, or two, or a valid one.
    fn invalid_board(&self) -> (String, String) {
        let rows = self.board.trim_end().lines().map(|it| if it.trim() == "" { "-" } else { it });
        let board = rows.collect::<Vec<_>>().join("\n");
        let again =
            sok::Reader::new(Box::new(board.as_bytes()), None).and_then(|mut it| it.read_entry());
        match again {
            Ok(Some(again)) if again.board == board && again.level().is_err() => {
                (again.board, String::new())
            }
            _ => (PLACEHOLDER.to_owned(), comment_block(&self.board)),
        }
    }

    /// Copies the credits from its file's notes, for when it is written under another file's.
    pub fn inherit_credits(&mut self, file_notes: &str) {
        for key in ["Copyright", "Author"] {
            let credit = |notes: &str| {
                let mut lines = notes.lines().map(|line| line.trim_start_matches(';'));
                lines.find_map(|line| value_of(line, key)).map(str::to_owned)
            };
            if let (Some(value), None) = (credit(file_notes), credit(&self.notes)) {
                self.notes = above(&format!("{key}: {value}"), &self.notes);
            }
        }
    }

    /// Adds to the notes whichever of the LURD texts `found` is the level's new best, by pushes or by moves.
    pub fn store_best(&mut self, found: &[String]) {
        let Some(level) = self.level().ok().filter(|_| !found.is_empty()) else { return };
        let stored = self.stored_solutions().unwrap_or_default();
        let known: Vec<_> = stored.iter().map(|it| &it.moves).chain(found).collect();
        let counts: Vec<_> = known.iter().map(|moves| replay(&level, moves)?.ok()).collect();
        // Of equals the first is taken, and the stored ones come first.
        let best = |rank: fn(Counts) -> (usize, usize)| {
            (0..known.len()).filter_map(|i| Some((rank(counts[i]?), i))).min().map(|(_, i)| i)
        };
        let (by_pushes, by_moves) =
            (best(|it| (it.pushes, it.moves)), best(|it| (it.moves, it.pushes)));
        let best = by_pushes.into_iter().chain(by_moves.filter(|_| by_moves != by_pushes));
        for index in best.filter(|&index| index >= stored.len()) {
            let solution = lurd::read(known[index]).ok().and_then(|it| level.check(&it).ok());
            self.add_solution(&solution.expect("it has been replayed"));
        }
    }

    /// Adds `solution` to the notes, under a heading with its lengths.
    pub fn add_solution(&mut self, solution: &Solution) {
        let moves = solution.moves();
        let counts = [
            (moves, "move", "s"),
            (solution.pushes(), "push", "es"),
            (solution.box_lines(), "box line", "s"),
            (solution.box_changes(), "box change", "s"),
            (solution.pushing_sessions(), "pushing session", "s"),
            (solution.player_lines(), "player line", "s"),
        ];
        let counts = counts.map(|(count, noun, plural)| {
            format!("{count} {noun}{}", if count == 1 { "" } else { plural })
        });
        let gap = if self.notes.is_empty() { "" } else { "\n" };
        self.notes += &format!("{gap}Solution ({})\n", counts.join(", "));
        // An empty group is run-length code for no moves.
        let letters = if moves == 0 { "()".to_owned() } else { solution.to_string() };
        for start in (0..letters.len()).step_by(LINE_LENGTH) {
            self.notes.extend([&letters[start..letters.len().min(start + LINE_LENGTH)], "\n"]);
        }
    }
}

/// `line` and then `notes`. SOK wants a blank line before the heading of a game.
fn above(line: &str, notes: &str) -> String {
    let gap = if stored::starts_with_game(notes) { "\n" } else { "" };
    format!("{line}\n{gap}{notes}")
}
