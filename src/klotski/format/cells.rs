//! Cuts the text of a row into cells.

use super::grid::Row;
pub use crate::text::tokens::*;

/// How many cells the text has, if it is a row.
pub fn count(text: &str) -> usize {
    let is_spaced = tokens(text).nth(1).is_some() && tokens(text).all(is_cell);
    if is_spaced { tokens(text).count() } else { symbols(text).count() }
}

/// Whether the text is one word, or has spacing between all its symbols.
pub fn is_evenly_spaced(text: &str) -> bool {
    tokens(text).nth(1).is_none() || tokens(text).all(is_one_symbol)
}

/// The symbols of each row.
pub fn unspaced(rows: &[Row]) -> Vec<Vec<char>> {
    rows.iter().map(|row| symbols(row.text).collect()).collect()
}

/// The rows of a line that has `/` between them.
pub fn joined_rows(row: Row<'_>) -> impl Iterator<Item = Row<'_>> {
    let parts = row.text.split('/').filter(|part| symbols(part).next().is_some());
    parts.map(move |text| Row { text, ..row })
}

/// The fields of a table, with `.` for each that is blank. `None` if the rows are not a table.
///
/// ```text
/// 1,2,3      | 1 | 2 | 3 |
/// 4,,5       | 4 |   | 5 |
/// ```
pub fn fields<'a>(rows: &[Row<'a>]) -> Option<Vec<Vec<&'a str>>> {
    let parts = |separator: &char| rows.iter().all(|row| row.text.contains(*separator));
    let separator = SEPARATORS.into_iter().find(parts)?;
    let table: Vec<Vec<_>> =
        rows.iter().map(|row| row.text.split(separator).map(str::trim).collect()).collect();
    let is_filled = |field: &&str| !field.is_empty();
    let first = table.iter().filter_map(|row| row.iter().position(is_filled)).min()?;
    let last = table.iter().filter_map(|row| row.iter().rposition(is_filled)).max()?;
    let cell = |field: Option<&&'a str>| field.copied().filter(is_filled).unwrap_or(".");
    let is_cell = |field: &&str| is_number(field) || is_one_symbol(field);
    (table.iter().flatten().all(is_cell) && table.iter().all(|row| row.len() > last)).then(|| {
        table.iter().map(|row| (first..=last).map(|i| cell(row.get(i))).collect()).collect()
    })
}

/// The tokens of rows that are set in columns, with `.` where one is missing. `None` if they are not.
///
/// ```text
///  9 10 11
/// 12     8
/// ```
pub fn columns<'a>(rows: &[Row<'a>]) -> Option<Vec<Vec<&'a str>>> {
    let span = |row: &Row, token: &str| {
        let start = token.as_ptr().addr() - row.text.as_ptr().addr();
        start..start + token.len()
    };
    let full = rows.iter().max_by_key(|row| tokens(row.text).count())?;
    let columns: Vec<_> = tokens(full.text).map(|token| span(full, token)).collect();
    let cut = |row: &Row<'a>| {
        let mut left = tokens(row.text).peekable();
        let cell = |column: &std::ops::Range<usize>| {
            let is_in =
                |it: &&str| span(row, it).start == column.start || span(row, it).end == column.end;
            left.next_if(is_in).unwrap_or(".")
        };
        let cells = columns.iter().map(cell).collect();
        left.next().is_none().then_some(cells)
    };
    rows.iter().map(cut).collect()
}

/// The symbols of rows whose empty cells are left blank, with `.` for each of those.
///
/// ```text
/// DGHF      D G H F      云卒卒忠
/// I  J      I     J      卒    卒
/// ```
pub fn aligned(rows: &[Row]) -> Vec<Vec<char>> {
    // Distances are in ASCII spaces, of which a Chinese character takes two.
    let blank_width =
        |symbol: char| is_spacing(symbol).then_some(if symbol == '\u{3000}' { 2 } else { 1 });
    let indent = |row: &Row| row.text.chars().map_while(blank_width).sum::<usize>();
    let indent = rows.iter().map(indent).min().unwrap_or(0);
    let is_wide = rows.iter().any(|row| symbols(row.text).any(|symbol| !symbol.is_ascii()));
    let is_spaced = rows.iter().all(|row| tokens(row.text).all(is_one_symbol));
    let pitch = 1 + usize::from(is_wide) + usize::from(is_spaced);
    let fullest = rows.iter().map(|row| symbols(row.text).count()).max().unwrap_or(0);

    let cut = |row: &Row| {
        if is_wide && symbols(row.text).count() == fullest {
            return symbols(row.text).collect();
        }
        let (mut cells, mut blank, mut indent) = (Vec::new(), 0, indent);
        for symbol in row.text.chars() {
            if let Some(width) = blank_width(symbol) {
                blank += width;
            } else {
                let empties = (blank - std::mem::take(&mut indent)) / pitch;
                cells.extend(std::iter::repeat_n('.', empties).chain([symbol]));
                blank = 0;
            }
        }
        cells
    };
    let mut cells: Vec<Vec<char>> = rows.iter().map(cut).collect();
    // Editors drop the blanks that end a line.
    let widest = if is_wide { fullest } else { cells.iter().map(Vec::len).max().unwrap_or(0) };
    cells.iter_mut().for_each(|row| row.resize(row.len().max(widest), '.'));
    cells
}
