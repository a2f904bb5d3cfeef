//! A message whose language has not been chosen yet.

use std::borrow::Cow;
use std::fmt;

use fluent_bundle::FluentArgs;

use super::catalogue::{Language, grouped};

/// Something to tell a person, in any [`Language`]. It is displayed in English.
///
/// ```
/// use sokoban_klotski::{Language, Sokoban, ToMessage};
///
/// let error = "5#|#-$.#|5#".parse::<Sokoban>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1: no player");
/// assert_eq!(error.to_message().text(Language::Chinese), "第 1 行：没有搬运工");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    /// The same in every language.
    Verbatim(String),
    /// It selects a plural form, and its digits are grouped.
    Count(u64),
    Entry {
        id: Cow<'static, str>,
        variables: Vec<(&'static str, Message)>,
    },
    /// `joiner` is an entry with the variables `first` and `second`.
    List {
        joiner: &'static str,
        items: Vec<Message>,
    },
}

/// What can be put into words: errors, reasons and assumptions. Text stays as it is.
pub trait ToMessage {
    /// Its words.
    fn to_message(&self) -> Message;

    /// The same by value, which saves a [`Message`] from being copied.
    fn into_message(self) -> Message
    where
        Self: Sized,
    {
        self.to_message()
    }
}

impl Message {
    /// The entry `id`, or `id.attribute`, of the catalogue in `locales/`. Ids may change in any version.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self(Kind::Entry { id: id.into(), variables: Vec::new() })
    }

    /// Sets a variable of the entry.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl ToMessage) -> Self {
        if let Kind::Entry { variables, .. } = &mut self.0 {
            variables.push((name, value.into_message()));
        }
        self
    }

    /// A count such as `2 pushes`. `metric` is the English plural of what is counted.
    pub fn length(count: usize, metric: &str) -> Self {
        Self::new(format!("count-{metric}")).with("count", Self::count(count as u64))
    }

    /// Its text in `language`.
    pub fn text(&self, language: Language) -> String {
        self.try_text(language).unwrap_or_else(|| {
            debug_assert!(false, "the catalogue lacks {self:?}");
            format!("{self:?}")
        })
    }

    /// There is no text if the catalogue lacks the entry.
    pub(crate) fn try_text(&self, language: Language) -> Option<String> {
        match &self.0 {
            Kind::Verbatim(text) => Some(text.clone()),
            Kind::Count(count) => Some(grouped(count)),
            Kind::Entry { id, variables } => {
                let mut values = FluentArgs::with_capacity(variables.len());
                for (name, value) in variables {
                    match &value.0 {
                        Kind::Verbatim(text) => values.set(*name, text.as_str()),
                        Kind::Count(count) => values.set(*name, *count),
                        _ => values.set(*name, value.text(language)),
                    }
                }
                language.format(id, &values)
            }
            Kind::List { joiner, items } => {
                let mut texts = items.iter().map(|item| item.text(language));
                let head = texts.next().unwrap_or_default();
                texts.try_fold(head, |first, second| {
                    let values = FluentArgs::from_iter([("first", first), ("second", second)]);
                    language.format(joiner, &values)
                })
            }
        }
    }

    pub(crate) fn count(count: u64) -> Self {
        Self(Kind::Count(count))
    }

    /// Text from the input, in quotes and with its control characters escaped.
    pub(crate) fn quoted(text: impl fmt::Debug) -> Self {
        Self(Kind::Verbatim(format!("{text:?}")))
    }

    /// Joins `items` by an entry with the variables `first` and `second`, such as `semicolon`.
    pub fn list(joiner: &'static str, items: impl IntoIterator<Item: ToMessage>) -> Self {
        Self(Kind::List { joiner, items: items.into_iter().map(ToMessage::into_message).collect() })
    }

    /// This message followed by `next`. Repeated calls make one flat list.
    pub(crate) fn then(mut self, joiner: &'static str, next: impl ToMessage) -> Self {
        match &mut self.0 {
            Kind::List { joiner: own, items } if *own == joiner => items.push(next.into_message()),
            _ => return Self(Kind::List { joiner, items: vec![self, next.into_message()] }),
        }
        self
    }

    /// Another wording of the same entry.
    #[cfg(feature = "page")]
    pub(crate) fn attribute(mut self, name: &str) -> Self {
        if let Kind::Entry { id, .. } = &mut self.0 {
            *id = format!("{id}.{name}").into();
        }
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Language::English))
    }
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }

    fn into_message(self) -> Message {
        self
    }
}

impl<T: ToMessage + ?Sized> ToMessage for &T {
    fn to_message(&self) -> Message {
        (**self).to_message()
    }
}

macro_rules! verbatim {
    ($($type:ty),*) => {$(
        impl ToMessage for $type {
            fn to_message(&self) -> Message {
                Message(Kind::Verbatim(self.to_string()))
            }
        }
    )*};
}

verbatim!(str, String, u16, u32, usize, char, std::io::Error);
