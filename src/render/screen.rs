//! The terminal's abilities, styled lines, and the removal of control characters.

use std::borrow::Cow;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::language::Language;

/// Where text is shown, and to whom.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// Whether it takes ANSI colours.
    pub has_colour: bool,
    /// Its width in characters.
    pub columns: usize,
    /// Its height in lines.
    pub rows: usize,
    /// A terminal gets long lists in columns.
    pub is_terminal: bool,
    /// Its reader's language.
    pub language: Language,
}

impl Screen {
    /// A file or a pipe.
    pub const PLAIN: Self = Self {
        has_colour: false,
        columns: 80,
        rows: 24,
        is_terminal: false,
        language: Language::English,
    };

    pub(crate) fn paint(self, style: Style, text: &str) -> String {
        if self.has_colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

/// `text`, with every character replaced that would control a terminal or reorder a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(is_unsafe) {
        text.replace('\t', " ").replace(is_unsafe, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// A line of styled text that knows how many columns it takes.
#[derive(Clone, Default)]
pub struct Line {
    spans: Vec<(Style, String)>,
    width: usize,
}

impl Line {
    pub fn styled(style: Style, text: &str) -> Self {
        let mut line = Self::default();
        line.push(style, text);
        line
    }

    pub fn plain(text: &str) -> Self {
        Self::styled(Style::new(), text)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn push(&mut self, style: Style, text: &str) {
        self.width += text.width();
        match self.spans.last_mut() {
            Some((last, span)) if *last == style => span.push_str(text),
            _ => self.spans.push((style, text.to_owned())),
        }
    }

    pub fn append(&mut self, other: &Self) {
        other.spans.iter().for_each(|(style, text)| self.push(*style, text));
    }

    pub fn pad_to(&mut self, width: usize) {
        self.push(Style::new(), &" ".repeat(width.saturating_sub(self.width)));
    }

    /// The `width` columns that follow the first `skipped`.
    pub fn window(&self, skipped: usize, width: usize) -> Self {
        let (mut window, mut column) = (Self::default(), 0);
        for (style, span) in &self.spans {
            for symbol in span.split_inclusive(|_| true) {
                let end = column + symbol.width();
                if column >= skipped && end <= skipped + width {
                    window.pad_to(column - skipped);
                    window.push(*style, symbol);
                }
                column = end;
            }
        }
        window
    }

    pub fn render(&self, screen: Screen) -> String {
        let spans = self.spans.iter().map(|(style, text)| screen.paint(*style, text));
        spans.collect::<String>().trim_end().to_owned()
    }
}
