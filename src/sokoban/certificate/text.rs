//! The text of a certificate.

use xxhash_rust::xxh3::Xxh3;

use super::floor::{Square, Way};
use super::lone_box::Cost;
use crate::language::{Message, ToMessage, display_in_english, message};
use crate::search::control::Meter;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::sokoban::level::Level;

/// The first line, which ends with the version of the format.
pub const HEADING: &str = "solve sokoban certificate 1";

/// Why a certificate was not accepted.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    NotOne,
    Version,
    Damaged,
    OtherLevel,
    TooLarge(usize),
    At {
        line: usize,
        cause: String,
    },
    /// The check was not finished.
    Stopped(#[from] Stop),
}

impl ToMessage for Fault {
    fn to_message(&self) -> Message {
        match self {
            Self::NotOne => message!("certificate-not-one", heading = HEADING),
            Self::Version => message!("certificate-version", heading = HEADING),
            Self::Damaged => message!("certificate-damaged"),
            Self::OtherLevel => message!("certificate-other-level"),
            Self::TooLarge(limit) => message!("certificate-too-large", limit),
            Self::At { line, cause } => message!("certificate-at-line", line, cause),
            Self::Stopped(stop) => stop.to_message(),
        }
    }
}

display_in_english!(Fault);

/// The line that says which level a certificate is for.
pub fn level_line(level: &Level) -> String {
    format!("level {}", level.to_string().replace(' ', "-").replace('\n', "|"))
}

/// The line that ends a certificate whose other lines are `body`.
pub fn checksum_line(body: &str) -> String {
    let mut hasher = Xxh3::new();
    for line in body.lines() {
        hasher.update(line.trim_end().as_bytes());
        hasher.update(b"\n");
    }
    format!("checksum {:016x}", hasher.digest())
}

/// The lines after the level's, if the text is a whole certificate for `level`.
pub fn open<'a>(text: &'a str, level: &Level) -> Result<Lines<'a>, Fault> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let heading = text.lines().next().unwrap_or_default().trim_end();
    if heading != HEADING {
        let is_one = heading.starts_with(HEADING.trim_end_matches(char::is_numeric));
        return Err(if is_one { Fault::Version } else { Fault::NotOne });
    }
    let checked = text.rsplit_once('\n').filter(|(body, last)| *last == checksum_line(body));
    let mut lines = Lines { rest: checked.ok_or(Fault::Damaged)?.0.lines(), read: 0 };
    match lines.nth(1) {
        Some(line) if line.text == level_line(level) => Ok(lines),
        _ => Err(Fault::OtherLevel),
    }
}

#[derive(Clone)]
pub struct Lines<'a> {
    rest: std::str::Lines<'a>,
    read: usize,
}

impl<'a> Lines<'a> {
    pub fn is_at_end(&self) -> bool {
        self.clone().next().is_none()
    }

    /// The next line, which has to be there.
    pub fn require(&mut self) -> Result<Line<'a>, Fault> {
        let end = Line { number: self.read + 1, text: "" };
        self.next().ok_or_else(|| end.fault("it ends too soon"))
    }

    /// Takes the lemmas that come next.
    pub fn lemmas(&mut self) -> std::iter::Take<Self> {
        let count = self.clone().take_while(|line| line.text.starts_with("lemma")).count();
        let lemmas = self.clone().take(count);
        self.by_ref().take(count).for_each(drop);
        lemmas
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.read += 1;
        Some(Line { number: self.read, text: self.rest.next()?.trim_end() })
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// That `boxes`, alone on the floor with the player, pay `penalty` more than their potentials.
pub struct Lemma<'a> {
    pub penalty: Cost,
    pub player: Square,
    pub boxes: Vec<Square>,
    /// The boxes whose first step is examined.
    pub fence: Vec<Square>,
    pub citations: &'a str,
}

/// A list of citations, in one allocation that counts against the memory limit.
pub struct Citations(Arena<u32>);

impl Citations {
    /// No lemma has this number, since an arena holds fewer items.
    const SEPARATOR: u32 = u32::MAX;

    /// Each citation is the numbers of some lemmas, whose penalties are to be added.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.0.split(|&number| number == Self::SEPARATOR).filter(|lemmas| !lemmas.is_empty())
    }
}

impl<'a> Line<'a> {
    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault::At { line: self.number, cause: cause.to_string() }
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// What follows `keyword`.
    pub fn value(&self, keyword: &str) -> Result<&'a str, Fault> {
        let value = self.text.strip_prefix(keyword).and_then(|rest| rest.strip_prefix(' '));
        value.ok_or_else(|| self.fault(format!("`{keyword}` is due here")))
    }

    /// The way that a part goes, and what it adds to the bound.
    pub fn part(&self) -> Result<(Way, Cost), Fault> {
        match self.value("part")?.split_once(' ') {
            Some(("pushes", adds)) => Ok((Way::Pushes, self.number(adds)?.into())),
            Some(("pulls", adds)) => Ok((Way::Pulls, self.number(adds)?.into())),
            _ => Err(self.fault("`pushes` or `pulls` is due, and then a number")),
        }
    }

    /// `count` numbers after `keyword`, where `-` stands for all 0.
    pub fn costs(&self, keyword: &str, count: usize) -> Result<Vec<Cost>, Fault> {
        match self.list(self.value(keyword)?, count, |word| self.number(word).map(Cost::from))? {
            costs if costs.is_empty() => Ok(vec![0; count]),
            costs if costs.len() == count => Ok(costs),
            _ => Err(self.fault(format!("{count} numbers are due"))),
        }
    }

    pub fn number(&self, word: &str) -> Result<u32, Fault> {
        word.parse().map_err(|_| self.fault("a whole number of at most 32 bits is due"))
    }

    /// Reads items with commas between them, or `-` for none. It stops at the first item past `most`.
    fn list<T>(
        &self,
        word: &str,
        most: usize,
        item: impl Fn(&str) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        if word == "-" {
            Ok(Vec::new())
        } else {
            word.split(',').take(most + 1).map(item).collect()
        }
    }

    fn below(&self, word: &str, count: usize, what: &str) -> Result<usize, Fault> {
        let number = self.number(word)? as usize;
        if number < count {
            Ok(number)
        } else {
            Err(self.fault(format!("there is no {what} {number}")))
        }
    }

    pub fn citations(
        &self,
        word: &str,
        lemmas: usize,
        meter: &mut Meter,
    ) -> Result<Citations, Fault> {
        let mut numbers = Arena::new(meter.memory());
        for citation in word.split(',').filter(|_| word != "-") {
            for lemma in citation.split('+') {
                meter.spend(20)?;
                numbers.push(self.below(lemma, lemmas, "lemma")? as u32)?;
            }
            numbers.push(Citations::SEPARATOR)?;
        }
        Ok(Citations(numbers))
    }

    pub fn lemma(&self, squares: usize) -> Result<Lemma<'a>, Fault> {
        let words: Vec<_> = self.value("lemma")?.splitn(5, ' ').collect();
        let [penalty, player, boxes, fence, citations] = words[..] else {
            return Err(self.fault("a lemma has five fields"));
        };
        let square = |word: &str| self.below(word, squares, "square");
        let (player, boxes) = (square(player)?, self.list(boxes, squares, square)?);
        let fence = if fence == "-" { boxes.clone() } else { self.list(fence, squares, square)? };
        let rises = |squares: &[Square]| !squares.is_empty() && squares.is_sorted_by(|a, b| a < b);
        if !rises(&boxes) || !rises(&fence) || boxes.contains(&player) {
            return Err(
                self.fault("the boxes have to be in rising order, and off the player's square")
            );
        } else if fence.iter().any(|square| boxes.binary_search(square).is_err()) {
            return Err(self.fault("the fence has to be some of the boxes"));
        }
        let penalty = if penalty == "lost" { u32::MAX } else { self.number(penalty)? };
        Ok(Lemma { penalty: penalty.into(), player, boxes, fence, citations })
    }
}
