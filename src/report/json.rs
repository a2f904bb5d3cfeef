//! JSON, an object a line.

use std::fmt::{self, Write};

use serde::de::{MapAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// `value` on one line, with control characters escaped.
pub fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("results have only text for keys");
    if !json.bytes().any(|byte| matches!(byte, 0x7f | 0xc2)) {
        return json + "\n";
    }
    let mut line = String::with_capacity(json.len() + 1);
    for symbol in json.chars() {
        // JSON lets DEL and the C1 controls stand as they are, and a terminal would obey them.
        match symbol.is_control() {
            true => write!(line, "\\u{:04x}", symbol as u32).expect("a string takes any text"),
            false => line.push(symbol),
        }
    }
    line + "\n"
}

/// An object whose keys keep their order, and whose values keep their text: counts pass 64 bits.
pub struct Object(pub Vec<(String, Box<RawValue>)>);

impl Object {
    /// Reads one object.
    pub fn parse(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::Deserializer::from_slice(json).deserialize_map(Self(Vec::new()))
    }

    /// Converts a value that serialises as an object.
    pub fn of(value: &impl Serialize) -> Self {
        Self::parse(line(value).as_bytes()).expect("it has just been written as an object")
    }

    /// The value of `key`, as JSON.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.get())
    }

    /// Gives the keys that both have the values of `other`.
    pub fn update(&mut self, other: Self) {
        for (key, value) in other.0 {
            if let Some(entry) = self.0.iter_mut().find(|(known, _)| *known == key) {
                entry.1 = value;
            }
        }
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
