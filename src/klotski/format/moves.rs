//! Moves as people write them.
//!
//! ```text
//! G:DL   12:U      a piece and its path
//! A+2    C-1       a bar, and how far it goes right or down
//! AR2    5U        as on puzzle cards: a piece, a direction and perhaps a distance
//! G down, left 2   in words, as `solve klotski` prints them
//! 卒下   曹操右2   the same in Chinese, where a name may fit several pieces
//! 5 8    R D L     for numbered tiles: the tiles that slide, or the ways that the blank goes
//! ```

use crate::grid::Direction;
use crate::klotski::layout::{Label, Layout};
use crate::klotski::names;
use crate::klotski::rules::{Fault, Game, Move, Rejection, Solution};
use crate::text::moves::{self, QUOTED_CHARS, Word};
use crate::text::tokens::{characters, is_number};

/// One move: its words as they were written, and the same in the form of a puzzle card.
struct Item {
    written: String,
    compact: String,
}

impl Layout {
    /// Replays `moves`, and gives them back if they solve the puzzle.
    pub fn check(&self, moves: &str) -> Result<Solution, Rejection> {
        let mut game = Game::new(self);
        game.play_text(moves)?;
        game.into_solution()
    }

    /// The same puzzle, started from where `moves` lead.
    pub fn after(&self, moves: &str) -> Result<Self, Rejection> {
        let mut game = Game::new(self);
        game.play_text(moves)?;
        Ok(game.layout().clone())
    }
}

impl Game {
    /// Plays moves in any of the forms above. None is played unless all can be read.
    pub fn play_text(&mut self, text: &str) -> Result<(), Rejection> {
        let items = moves::read_or_numbered(text, |text| items(self.layout(), text))?;
        for (index, item) in items.iter().enumerate() {
            self.play_item(&item.compact).map_err(|fault| item.rejection(index, fault))?;
        }
        Ok(())
    }

    fn play_item(&mut self, text: &str) -> Result<(), Fault> {
        let mut moves = readings(self.layout(), text)?;
        if moves.len() > 1 {
            moves.retain(|one| Game::new(self.layout()).play(one).is_ok());
        }
        let one = match &moves[..] {
            [] => return Err(Fault::NoneFits),
            [one] => one,
            [one, other, ..] => return Err(Fault::SeveralFit(one.label, other.label)),
        };
        let outcome = self.play(one);
        // The last move on a card drives the red car on through the exit, which is not counted.
        let layout = self.layout();
        let drives_off = || {
            layout.rules.rush_hour
                && !text.contains([':', '+', '-'])
                && layout.is_goal_piece(one.piece)
                && layout.is_solved()
                && one.slides().count() == 1
        };
        if outcome == Err(Fault::OffBoard) && drives_off() { Ok(()) } else { outcome }
    }
}

impl Item {
    fn rejection(&self, index: usize, fault: Fault) -> Rejection {
        let text = self.written.trim().chars().take(QUOTED_CHARS).collect();
        Rejection::Illegal { number: index + 1, text, fault }
    }
}

/// Whether a line of a file holds a move, and so goes on with the `Solution:` above it.
pub fn has_move(line: &str) -> bool {
    moves::words(line).into_iter().any(|word| {
        let Word::Text(word) = word else { return false };
        let is_path = |(who, how): (&str, _)| who.chars().count() <= 2 && path(how).is_some();
        moves::direction(word).is_some() || word.split_once(':').is_some_and(is_path)
    })
}

/// Gathers the words of `text` into moves, and checks that each can be read.
fn items(layout: &Layout, text: &str) -> Result<Vec<Item>, Rejection> {
    #[derive(PartialEq)]
    enum Last {
        Nothing,
        Piece,
        Direction,
    }
    let (words, mut items, mut last) = (moves::words(text), Vec::<Item>::new(), Last::Nothing);
    for (index, &word) in words.iter().enumerate() {
        let Word::Text(word) = word else {
            last = if word == Word::Break && last != Last::Piece { Last::Nothing } else { last };
            continue;
        };
        let way = moves::direction(word);
        // In `A up 2 left`, the number is a piece if there is one of that name.
        let starts_move = || {
            let has_path =
                matches!(words.get(index + 1), Some(Word::Text(it)) if path(it).is_some());
            layout.is_numbered() || has_path && !pieces_called(layout, word).is_empty()
        };
        let goes_on = match last {
            Last::Piece => path(word).is_some() || word.starts_with(['+', '-']),
            Last::Direction => way.is_some() || is_number(word) && !starts_move(),
            Last::Nothing => false,
        };
        let compact = way.map_or(word.to_owned(), |way| way.letter().to_string());
        if let Some(item) = items.last_mut().filter(|_| goes_on) {
            item.written.extend([" ", word]);
            item.compact += &compact;
            last = Last::Direction;
        } else if let Some(path) = path(word).filter(|_| layout.is_numbered()) {
            let of_blank = |way: &Direction| Item {
                written: word.to_owned(),
                compact: format!("0{}", way.letter()),
            };
            items.extend(path.iter().map(of_blank));
            last = Last::Nothing;
        } else {
            let is_piece = split(layout, word).1.trim_start_matches([':', '：']).is_empty();
            items.push(Item { written: word.to_owned(), compact: word.to_owned() });
            last = if is_piece { Last::Piece } else { Last::Direction };
        }
    }
    match items.iter().position(|item| readings(layout, &item.compact) == Err(Fault::Unreadable)) {
        Some(index) => Err(items[index].rejection(index, Fault::Unreadable)),
        None => Ok(items),
    }
}

/// The name of a piece, and the rest of its move.
fn split<'a>(layout: &Layout, text: &'a str) -> (&'a str, &'a str) {
    let first = characters(text).next().unwrap_or_default();
    let name = text.chars().next().and_then(names::spelt_with);
    let is_in_name = |it: char| match name {
        Some(name) => name.is_spelt_with(it),
        None => layout.is_numbered() && it.is_ascii_digit(),
    };
    let unmarked = || text.find(|it| !is_in_name(it)).unwrap_or(text.len()).max(first.len());
    text.split_at(text.find([':', '：', '+', '-']).unwrap_or_else(unmarked))
}

/// The piece with this label, or else those with this Chinese name.
fn pieces_called(layout: &Layout, who: &str) -> Vec<usize> {
    let label = match layout.is_numbered() {
        true => who.parse().ok().map(Label::Number),
        false => who.parse().ok().map(Label::Letter),
    };
    let name = who.chars().next().and_then(names::spelt_with);
    let all = 0..layout.pieces.len();
    let mut pieces: Vec<_> =
        all.clone().filter(|&it| Some(layout.pieces[it].label) == label).collect();
    if pieces.is_empty() && name.is_some_and(|name| who.chars().all(|it| name.is_spelt_with(it))) {
        let names = layout.names();
        pieces.extend(all.filter(|&piece| names[piece] == name));
    }
    pieces
}

/// The moves that `text` may mean, legal or not.
fn readings(layout: &Layout, text: &str) -> Result<Vec<Move>, Fault> {
    let (who, how) = split(layout, text);
    let pieces = pieces_called(layout, who);
    if layout.is_numbered() && (who == "0" || is_number(text)) {
        return slide_into_blank(layout, pieces.first().copied(), how).map(|one| vec![one]);
    }

    let path_of = |piece: usize| match how.split_at_checked(1) {
        Some((sign @ ("+" | "-"), distance)) if path(distance).is_none() => {
            let forward = match layout.pieces[piece].size() {
                (1, 2..) => Direction::Right,
                (2.., 1) => Direction::Down,
                _ => return None,
            };
            slide(if sign == "+" { forward } else { forward.opposite() }, distance)
        }
        _ => path(how.trim_start_matches([':', '：', '-'])),
    };
    if pieces.is_empty() {
        let is_readable = path(how.trim_start_matches([':', '-'])).is_some()
            || how.strip_prefix(['+', '-']).is_some_and(is_number);
        return Err(if is_readable { Fault::NoSuchPiece } else { Fault::Unreadable });
    }
    let reading =
        |piece| Some(Move { piece, label: layout.pieces[piece].label, path: path_of(piece)? });
    pieces.into_iter().map(reading).collect::<Option<_>>().ok_or(Fault::Unreadable)
}

/// The move of `tile` into the blank or, with no tile, the move that takes the blank along `how`.
fn slide_into_blank(layout: &Layout, tile: Option<usize>, how: &str) -> Result<Move, Fault> {
    let blank = layout.points().zip(layout.owners()).find(|(_, owner)| owner.is_none());
    let into_blank = |way: Direction| {
        let from = blank?.0.step(way);
        let piece = layout.pieces.iter().position(|tile| tile.cells[0] == from)?;
        Some(Move { piece, label: layout.pieces[piece].label, path: vec![way.opposite()] })
    };
    let mut moves = Direction::ALL.into_iter().filter_map(into_blank);
    match (tile, path(how).as_deref()) {
        (Some(tile), _) => moves.find(|one| one.piece == tile).ok_or(Fault::NotBesideBlank),
        (None, Some(&[way])) => into_blank(way).ok_or(Fault::OffBoard),
        (None, _) => Err(Fault::NoSuchPiece),
    }
}

/// Directions, each with or without a distance.
fn path(text: &str) -> Option<Vec<Direction>> {
    if let Some(way) = moves::direction(text) {
        return Some(vec![way]);
    }
    let text = text.replace(['向', '往', '移', '格', '步'], "");
    let (mut rest, mut path) = (text.as_str(), Vec::new());
    while let Some(symbol) = rest.chars().next() {
        let (way, after) = (direction(symbol)?, &rest[symbol.len_utf8()..]);
        let distance;
        (distance, rest) =
            after.split_at(after.find(|it| direction(it).is_some()).unwrap_or(after.len()));
        path.extend(slide(way, distance)?);
    }
    (!path.is_empty()).then_some(path)
}

fn direction(symbol: char) -> Option<Direction> {
    Direction::from_letter(symbol).or_else(|| moves::direction(symbol.encode_utf8(&mut [0; 4])))
}

fn slide(way: Direction, distance: &str) -> Option<Vec<Direction>> {
    let cells: usize = match distance {
        "" | "一" => 1,
        "二" | "两" | "兩" => 2,
        "三" => 3,
        "四" => 4,
        _ => distance.parse().ok()?,
    };
    // Any longer slide leaves the board just the same.
    (cells > 0).then(|| vec![way; cells.min(Layout::MAX_SIDE)])
}
