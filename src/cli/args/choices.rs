//! The values that are chosen from a list.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use sokoban_klotski::task::klotski::{BlockKind, MovesAs};
use sokoban_klotski::task::values::Choice;
use sokoban_klotski::{
    Blank, Direction, KlotskiAlgorithm, KlotskiMetric, SokobanAlgorithm, SokobanMetric,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Moves,
    Csv,
    Sok,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Lang {
    En,
    Zh,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PuzzleKind {
    Sokoban,
    Klotski,
}

/// For `generate`, where [`Format::Sok`] stands for the `collection` format of either puzzle.
pub fn generated_format(collection: &'static str) -> ValueParser {
    one_of(vec![(collection, Format::Sok), ("json", Format::Json), ("csv", Format::Csv)])
}

pub fn sokoban_algorithm() -> ValueParser {
    one_of(SokobanAlgorithm::all())
}

pub fn sokoban_metric() -> ValueParser {
    one_of(SokobanMetric::all())
}

pub fn klotski_algorithm() -> ValueParser {
    one_of(KlotskiAlgorithm::all())
}

pub fn klotski_metric() -> ValueParser {
    one_of(KlotskiMetric::all())
}

pub fn block_kind() -> ValueParser {
    one_of(BlockKind::all())
}

pub fn moves_as() -> ValueParser {
    one_of(MovesAs::all())
}

pub fn blank() -> ValueParser {
    one_of(Blank::all())
}

pub fn side() -> ValueParser {
    one_of(Direction::all())
}

/// A parser for one of the library's enums, which cannot derive [`ValueEnum`].
fn one_of<T: Copy + Send + Sync + 'static>(values: Vec<(&'static str, T)>) -> ValueParser {
    let names = PossibleValuesParser::new(values.iter().map(|it| it.0));
    names.map(move |name| values.iter().find(|it| it.0 == name).expect("it is listed").1).into()
}
