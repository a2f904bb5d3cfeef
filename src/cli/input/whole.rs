//! Reads and decodes a whole input into one string, within the memory limit.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;
use sokoban_klotski::Memory;

use super::bytes::Store;
use super::text::{Settings, Text};

pub fn read(
    path: &Path,
    encoding: Option<&'static Encoding>,
    memory: &Memory,
) -> io::Result<String> {
    text_of(&Store::open(path, false)?, settings(encoding, memory))
}

pub fn decode(
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
    memory: &Memory,
) -> io::Result<String> {
    text_of(&Store::Memory(bytes), settings(encoding, memory))
}

fn settings(encoding: Option<&'static Encoding>, memory: &Memory) -> Settings {
    Settings { encoding, max_weight: memory.available() }
}

pub(super) fn text_of(store: &Store, settings: Settings) -> io::Result<String> {
    let (mut text, mut whole) = (Text::new(store.read()?, settings)?, String::new());
    while text.read_to_string(&mut whole).and_then(|_| text.start_next())? {}
    Ok(whole)
}
