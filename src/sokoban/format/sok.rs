//! Line-based collections: XSB, SOK, Boxoban, BoxMan, and boards set in other text.

use std::io;
use std::sync::Arc;

use super::boards::Boards;
use super::entry::{Entry, Origin};
use super::legend::Legend;
use super::lines::{Line, Lines, Text};
use super::titles::{Gap, title_key};

/// Written above a board that has no title, so that the note before it does not pass for one. It
/// takes two lines, since JSoko takes any single line before a board for its title.
pub const UNTITLED: [&str; 2] = [":: The next level ::", ":: has no title.  ::"];
/// What release 0.2.0 and those before it wrote there.
const FORMER_UNTITLED: &str = ":: untitled";

pub struct Reader<'a> {
    boards: Boards<'a>,
    /// The text above the next board.
    before: Gap,
    pub notes: String,
}

impl<'a> Reader<'a> {
    pub fn new(text: Text<'a>, legend: Option<Arc<Legend>>) -> io::Result<Self> {
        let mut boards = Boards::new(Lines::new(text, legend));
        let (lines, first_row) = boards.read_gap()?;
        let before = Gap::new(lines, false, first_row);
        let notes = join(before.upper.iter(), first_row.map_or(0, |row| row.depth));
        Ok(Self { boards, before, notes })
    }

    pub fn read_entry(&mut self) -> io::Result<Option<Entry>> {
        let Some(rows) = self.boards.read_board()? else { return Ok(None) };
        let (lines, next_row) = self.boards.read_gap()?;
        let before = std::mem::replace(&mut self.before, Gap::new(lines, true, next_row));
        let (title, notes) = title_and_notes(&before, &self.before, rows[0].depth);
        let (board, origin) = if rows.iter().any(Line::is_wrapped) {
            let board = rows.iter().flat_map(|line| [line.row(), "\n"]).collect();
            (board, Origin::Rows(rows.iter().map(Line::row_start).collect()))
        } else {
            (rows.iter().map(|line| line.raw.as_str()).collect(), Origin::Line(rows[0].number))
        };
        Ok(Some(Entry::of_text(title, board, origin, notes)))
    }
}

fn title_and_notes(before: &Gap, after: &Gap, depth: usize) -> (Option<String>, String) {
    let own_lines = || before.lower.iter().chain(&after.upper);
    let heading = before.heading.as_ref().map(|heading| heading.title.as_str());
    let is_sure = before.heading.as_ref().is_some_and(|heading| !heading.is_doubtful);
    let keyed = own_lines().find_map(title_key);
    let title = keyed.or(heading.filter(|_| is_sure)).or(after.caption.as_deref()).or(heading);
    let is_title = |line: &Line| {
        let commented = line.text().trim_start().strip_prefix(';').map(str::trim_start);
        title.is_some() && (title_key(line) == title || commented == title)
    };
    let mut notes = join(own_lines().filter(|line| line.in_comment || !is_title(line)), depth);
    // A heading that a `Title:` key overrides is often the author's own number for the level.
    if let Some(heading) = heading.filter(|&heading| Some(heading) != title) {
        notes.insert_str(0, &format!("; {heading}\n"));
    }
    (title.map(str::to_owned), notes)
}

/// Lines as notes, with no blank ones at either end or twice over.
fn join<'a>(lines: impl Iterator<Item = &'a Line>, depth: usize) -> String {
    let (mut notes, mut after_blank) = (String::new(), false);
    let is_marker = |text| UNTITLED.contains(&text) || text == FORMER_UNTITLED;
    for line in lines.filter(|line| line.in_comment || !is_marker(line.text())) {
        let is_blank = line.note(depth).is_empty() && !line.in_comment;
        if !is_blank {
            if after_blank && !notes.is_empty() {
                notes.push('\n');
            }
            notes.extend([line.note(depth), "\n"]);
        }
        after_blank = is_blank;
    }
    notes
}
