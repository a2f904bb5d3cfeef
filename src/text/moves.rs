//! Cuts moves, as people and language models write them, into words.
//!
//! ```text
//! Up, Left, Left        ["up", "left"]        1. Move A right 2        3. G down (卒)
//! 3. 卒（G）向下 1 格，再向左 1 格
//! ```

use crate::grid::Direction;

/// The most characters of a move that an error quotes.
pub const QUOTED_CHARS: usize = 24;
/// Words that add nothing to a move.
const FILLERS: &str = "move moves slide push walk go step steps tile car piece block blank cell \
    cells square squares space spaces times to the by then and answer solution 格 - = •";
/// These end a move. Commas, quotes and spaces may also stand inside one.
const BREAKS: &str = "\n;；。[](){}（）|<>";
const COMMAS: &str = ",，、";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word<'a> {
    Text(&'a str),
    Comma,
    Break,
}

/// The direction that a whole word, an arrow or a Chinese character names. Letters are not taken.
pub fn direction(word: &str) -> Option<Direction> {
    const NAMES: [[&str; 4]; 4] = [
        ["left", "west", "←", "左"],
        ["up", "north", "↑", "上"],
        ["right", "east", "→", "右"],
        ["down", "south", "↓", "下"],
    ];
    let word = word.trim_start_matches(['再', '向', '往']);
    let is_named = |names: &[&str; 4]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    NAMES.iter().position(is_named).map(|index| Direction::ALL[index])
}

/// The words of `text` without numbering and fillers. A numbered list is put in order, as it may
/// be printed in columns.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let is_separator = |it: char| {
        it.is_whitespace() || [BREAKS, COMMAS, "\"'`*\u{feff}"].iter().any(|set| set.contains(it))
    };
    // In `up → left` the arrow is no move.
    let has_linking_arrows =
        text.contains(|it: char| it.is_ascii_alphanumeric()) && !text.contains(['←', '↑', '↓']);
    let (mut words, mut numbers) = (Vec::new(), Vec::<u32>::new());
    let (mut is_in_parentheses, mut is_in_label, mut previous) = (false, false, "");
    let is_hanzi =
        |word: &str| !word.is_empty() && word.chars().all(|it| ('一'..='鿿').contains(&it));
    for part in text.split_inclusive(is_separator) {
        let mut word = part.trim_end_matches(is_separator);
        let end = part[word.len()..].chars().next().unwrap_or('\n');
        let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
        let may_number =
            !numbers.is_empty() || matches!(words.last(), None | Some((_, Word::Break)));
        let after_number = match rest {
            "" if end == ')' && !is_in_parentheses => Some(""),
            ":" if ["step", "move"].iter().any(|it| it.eq_ignore_ascii_case(previous)) => Some(""),
            "." if end == '\n' => None,
            _ => rest.strip_prefix('.').filter(|_| may_number),
        };
        let number = word[..word.len() - rest.len()].parse::<u32>().ok().zip(after_number);
        numbers.extend(number.map(|(number, _)| number));
        let mut push = |word| words.push((numbers.last().copied(), word));
        if let Some((_, rest)) = number {
            push(Word::Break);
            word = rest;
        }
        word = word.trim_end_matches('.');
        let bare = word.trim_matches(['/', ':']);
        let is_filler = FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(bare));
        // The name that follows a move in the printed list.
        let is_name = previous == "(" && end == ')' && !word.contains(|it: char| it.is_ascii());
        // In the Chinese list the name comes first, and the label in brackets is part of the move.
        let opens_label = end == '（' && is_hanzi(word) && direction(word).is_none();
        let is_label_bracket = opens_label || (is_in_label && end == '）');
        is_in_label = opens_label;
        if !(word.is_empty()
            || is_filler
            || is_name
            || opens_label
            || word == "→" && has_linking_arrows)
        {
            push(Word::Text(word));
        }
        if (BREAKS.contains(end) || COMMAS.contains(end)) && !is_label_bracket {
            push(if COMMAS.contains(end) { Word::Comma } else { Word::Break });
        }
        is_in_parentheses = end == '(' || (is_in_parentheses && end != ')');
        previous = if word.is_empty() { part } else { word };
    }
    numbers.sort_unstable();
    if numbers.windows(2).all(|pair| pair[1] - pair[0] == 1) {
        words.sort_by_key(|&(number, _)| number);
    }
    words.into_iter().map(|(_, word)| word).collect()
}

/// Reads all of `text`, or else only its numbered lines: a list with prose or a board around it.
pub fn read_or_numbered<T, E>(text: &str, read: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
    let is_numbered = |line: &&str| {
        line.trim_start().split_once(". ").is_some_and(|(number, _)| number.parse::<u32>().is_ok())
    };
    read(text).or_else(|error| {
        let list: String = text.split_inclusive('\n').filter(is_numbered).collect();
        if list.is_empty() { Err(error) } else { read(&list) }
    })
}
