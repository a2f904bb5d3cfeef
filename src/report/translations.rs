//! Messages in JSON: in English for scripts, and in every language for the pages.

use serde::{Serialize, Serializer};

use crate::language::{Language, Message, ToMessage};

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text(Language::English))
    }
}

/// A message in every language, serialised as `{"en": "…", "zh": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translations([String; Language::ALL.len()]);

impl Translations {
    /// Formats `message` in each language.
    pub fn of(message: impl ToMessage) -> Self {
        let message = message.into_message();
        Self(std::array::from_fn(|index| message.text(Language::ALL[index])))
    }

    /// The text in `language`.
    pub fn get(&self, language: Language) -> &str {
        &self.0[language as usize]
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.0.iter().map(String::capacity).sum::<usize>()
    }
}

impl Serialize for Translations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Language::ALL.iter().map(|&it| (it.tag(), self.get(it))))
    }
}
