//! The values that options take, as text. An error says what to write.

use std::num::NonZeroUsize;
use std::ops::Bound;
use std::str::FromStr;
use std::time::Duration;

use crate::{Blank, Direction, KlotskiAlgorithm, KlotskiMetric, SokobanAlgorithm, SokobanMetric};

/// A value that is chosen from a list.
pub trait Choice: Copy {
    /// Each value, with its name.
    fn all() -> Vec<(&'static str, Self)>;

    /// The value with this name.
    fn named(name: &str) -> Result<Self, String> {
        one_of(&Self::all(), name)
    }
}

pub(super) fn one_of<T: Copy>(all: &[(&str, T)], name: &str) -> Result<T, String> {
    let names = || all.iter().map(|it| it.0).collect::<Vec<_>>().join(", ");
    all.iter()
        .find(|it| it.0 == name)
        .map(|it| it.1)
        .ok_or_else(|| format!("write one of {}", names()))
}

impl Choice for SokobanAlgorithm {
    fn all() -> Vec<(&'static str, Self)> {
        use SokobanAlgorithm::*;
        [Auto, Bfs, Bidirectional, AStar, Ida, Fess].map(|it| (it.name(), it)).into()
    }
}

impl Choice for SokobanMetric {
    fn all() -> Vec<(&'static str, Self)> {
        [Self::Pushes, Self::Moves].map(|it| (it.name(), it)).into()
    }
}

impl Choice for KlotskiAlgorithm {
    fn all() -> Vec<(&'static str, Self)> {
        use KlotskiAlgorithm::*;
        [Auto, Bfs, Bidirectional, AStar, Ida].map(|it| (it.name(), it)).into()
    }
}

impl Choice for KlotskiMetric {
    fn all() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|it| (it.name(), it)).into()
    }
}

impl Choice for Blank {
    fn all() -> Vec<(&'static str, Self)> {
        vec![("first", Self::First), ("last", Self::Last)]
    }
}

/// As a side of a board.
impl Choice for Direction {
    fn all() -> Vec<(&'static str, Self)> {
        vec![
            ("left", Self::Left),
            ("right", Self::Right),
            ("top", Self::Up),
            ("bottom", Self::Down),
        ]
    }
}

/// A range that may be open at either end.
pub type Span<T> = (Bound<T>, Bound<T>);

/// `30`, `20-40`, `50-` or `-10`.
pub fn counts(text: &str) -> Result<Span<usize>, &'static str> {
    span(text, |&count| count > 0)
        .ok_or("write a number from 1, or a range such as 20-40, 50- or -10")
}

/// One number stands for all the figures that round to it.
pub fn figures(text: &str) -> Result<Span<f64>, &'static str> {
    let range = span(text, |figure| (0.0..1000.0).contains(figure));
    match range.ok_or("write a number, or a range such as 6.5-7.5, 8- or -5")? {
        (Bound::Included(figure), _) if !text.contains('-') => {
            let decimals = text.trim().split_once('.').map_or(0, |it| it.1.len());
            let (below, above) = [(0.5, 0.49), (0.05, 0.04), (0.0, 0.0)][decimals.min(2)];
            Ok((Bound::Included(figure - below), Bound::Included(figure + above)))
        }
        range => Ok(range),
    }
}

fn span<T: FromStr + PartialOrd>(text: &str, is_valid: fn(&T) -> bool) -> Option<Span<T>> {
    let bound = |text: &str| match text.trim() {
        "" => Some(Bound::Unbounded),
        text => text.parse().ok().filter(is_valid).map(Bound::Included),
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (bound(least)?, bound(most)?) {
        (Bound::Unbounded, Bound::Unbounded) => None,
        (Bound::Included(least), Bound::Included(most)) if least > most => None,
        range => Some(range),
    }
}

/// `10x8` is a width and a height.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.ok_or("write the width and the height, as 10x8")
}

/// `60`, `500ms` or `2m`. `0` is `None`, for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = quantity(text, |unit| match unit {
            "ms" => Some(0.001),
            "" | "s" => Some(1.0),
            "m" | "min" => Some(60.0),
            "h" => Some(3600.0),
            _ => None,
        });
        let seconds = seconds.ok_or("write a time as 60, 500ms, 90s, 2m or 1h; 0 is none")?;
        Ok(Self(Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0)))
    }
}

/// `512M` or `4G`, in powers of 1024.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = quantity(text, |unit| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)?;
        Some(1024_f64.powi(power as i32))
    });
    // Anything smaller is a number that has lost its unit.
    let bytes = bytes.filter(|&bytes| bytes >= f64::from(1 << 20));
    bytes.map(|bytes| bytes as usize).ok_or("write a size of 1M or more with its unit: 512M, 4G")
}

/// `5000000` or `2G`, in powers of 1000.
pub fn work(text: &str) -> Result<u64, &'static str> {
    let work = quantity(text, |unit| {
        let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == unit)?;
        Some(1000_f64.powi(power as i32))
    });
    let work = work.filter(|&work| work >= 1.0).map(|work| work as u64);
    work.ok_or("write an amount of work of 1 or more, as 5000000, 500M or 2G")
}

/// As [`work`].
pub fn positions(text: &str) -> Result<u64, &'static str> {
    work(text).or(Err("write a number of 1 or more, as 500000, 20M or 1G"))
}

/// The most puzzles that a series may have.
pub const MOST_PUZZLES: usize = 100_000_000;

/// How many puzzles to make.
pub fn count(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST_PUZZLES);
    count.ok_or_else(|| format!("write a number from 1 to {MOST_PUZZLES}"))
}

/// From 1 to 1024.
pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= 1024);
    threads.ok_or("write a number from 1 to 1024")
}

/// A label such as `latin1`.
#[cfg(feature = "encoding")]
pub fn encoding(label: &str) -> Result<&'static crate::Encoding, &'static str> {
    crate::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("write a label that the web uses: utf-8, utf-16le, latin1, gbk, big5, shift_jis")
}

/// A number that is not negative, times the scale of the unit after it.
fn quantity(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let scale = scale(&text[number.len()..].to_ascii_lowercase())?;
    number.trim().parse().ok().filter(|&number: &f64| number >= 0.0).map(|number| number * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_take_units() {
        let time = |text: &str| text.parse().map(|TimeLimit(time)| time.map(|t| t.as_millis()));
        assert_eq!(
            ["60", "0.5s", "2m", "250ms"].map(time),
            [60_000, 500, 120_000, 250].map(|ms| Ok(Some(ms)))
        );
        assert_eq!(time("0"), Ok(None));
        assert!(["-1", "nan", "2 days", ""].map(time).iter().all(Result::is_err));
        assert_eq!(["512M", "4g", "1.5GiB"].map(bytes), [Ok(512 << 20), Ok(4 << 30), Ok(3 << 29)]);
        assert_eq!(["7", "500M", "1.5g"].map(work), [Ok(7), Ok(500_000_000), Ok(1_500_000_000)]);
        assert!(["0", "-1", "5s"].map(work).iter().all(Result::is_err));
        assert!(["512", "0", "lots"].map(bytes).iter().all(Result::is_err));
    }
}
