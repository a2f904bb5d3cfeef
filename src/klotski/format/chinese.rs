//! Grids that name the pieces in Chinese. These are the same layout:
//!
//! ```text
//! 张曹曹马    张曹曹马
//! 张曹曹马    飞操操超
//! 黄关关赵    赵关羽黄
//! 黄甲乙赵    云卒卒忠
//! 丙一一丁    卒    卒
//! ```

use super::error::LayoutError;
use super::sketch::{Line, Mark, Sketch};
use crate::klotski::layout::Layout;

const SOLDIERS: [char; 2] = ['卒', '兵'];
const EMPTIES: [char; 3] = ['.', '一', '空'];
const WIDE_SPACE: char = '\u{3000}';
/// Every character of each name, the surname first, in simplified and traditional writing.
const NAMES: [&str; 6] = ["曹操", "关關羽", "张張飞飛", "赵趙云雲", "马馬超", "黄黃忠"];

pub fn has_soldiers(rows: &[Line]) -> bool {
    rows.iter().any(|row| row.text.contains(SOLDIERS))
}

pub fn matches(rows: &[Line]) -> bool {
    has_soldiers(rows) || rows.iter().any(|row| row.text.contains('曹'))
}

pub fn sketch(rows: &[Line]) -> Result<Sketch, LayoutError> {
    let rows = match rows {
        [board @ .., exit] if board.len() == 5 && draws_exit(*exit) => board,
        _ => rows,
    };
    let is_used = |symbol: char| rows.iter().any(|row| row.text.contains(symbol));
    let labels = NAMES.map(|name| name.chars().find(|&symbol| is_used(symbol)));
    let spacing = (!EMPTIES.into_iter().any(is_used)).then(|| Spacing::of(rows));
    let cut = |row: Line| match &spacing {
        Some(spacing) => spacing.cells(row),
        None => row.symbols().take(Layout::MAX_SIDE + 1).collect(),
    };
    Sketch::draw(rows, cut, |symbol, at| match symbol {
        _ if SOLDIERS.contains(&symbol) => Ok(Mark::Unnamed(at)),
        _ if EMPTIES.contains(&symbol) => Ok(Mark::EMPTY),
        _ => {
            let name = NAMES.iter().position(|name| name.contains(symbol));
            Mark::plain(name.and_then(|name| labels[name]).unwrap_or(symbol))
        }
    })
}

fn draws_exit(row: Line) -> bool {
    row.symbols().all(|symbol| "口门門".contains(symbol))
}

/// How to read a grid whose empty cells are blanks, measured in ASCII spaces.
struct Spacing {
    indent: usize,
    /// Two for a cell, and one more if there is a space between all cells.
    pitch: usize,
    columns: usize,
}

impl Spacing {
    fn of(rows: &[Line]) -> Self {
        let indent = |row: &Line| row.text.chars().map_while(Self::blank_width).sum();
        let is_spaced = |row: &Line| row.text.split_whitespace().all(|s| s.chars().count() == 1);
        Self {
            indent: rows.iter().map(indent).min().unwrap_or(0),
            pitch: if rows.iter().all(is_spaced) { 3 } else { 2 },
            columns: rows.iter().map(|row| row.symbols().count()).max().unwrap_or(0),
        }
    }

    fn blank_width(symbol: char) -> Option<usize> {
        symbol.is_whitespace().then_some(if symbol == WIDE_SPACE { 2 } else { 1 })
    }

    fn cells(&self, row: Line) -> Vec<char> {
        let most = Layout::MAX_SIDE + 1;
        if row.symbols().count() == self.columns {
            return row.symbols().take(most).collect();
        }
        let (mut cells, mut blank, mut indent) = (Vec::new(), 0, self.indent);
        for symbol in row.text.chars() {
            if let Some(width) = Self::blank_width(symbol) {
                blank += width;
            } else if cells.len() < most {
                let empties = (blank - std::mem::take(&mut indent)) / self.pitch;
                cells.extend(std::iter::repeat_n('.', empties.min(most)).chain([symbol]));
                blank = 0;
            }
        }
        // Editors drop the blanks that end a line.
        cells.resize(cells.len().max(self.columns.min(most)), '.');
        cells
    }
}
