//! The Fluent catalogue of each language. It is parsed when its first message is formatted.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// A language that messages can be shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// The language of `Display`, JSON and CSV.
    #[default]
    English,
    /// In simplified characters.
    Chinese,
}

/// For each language, these files of `locales/` as one text.
macro_rules! sources {
    ($($file:literal)*) => {[
        concat!($(include_str!(concat!("../../locales/en/", $file, ".ftl"))),*),
        concat!($(include_str!(concat!("../../locales/zh/", $file, ".ftl"))),*),
    ]};
}

const SOURCES: [&str; Language::ALL.len()] =
    sources!("common" "moves" "playback" "titles" "results" "causes" "assumptions" "terminal");

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::English, Self::Chinese];

    /// `en` or `zh`.
    pub fn tag(self) -> &'static str {
        ["en", "zh"][self as usize]
    }

    /// The language of a tag or locale such as `zh`, `zh-TW` or `en_GB.UTF-8`, if there is one.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.split(['-', '_', '.']).next()?;
        Self::ALL.iter().copied().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    /// `name` is a message's id, or `id.attribute`. There is no text if the catalogue lacks it.
    pub(super) fn format(self, name: &str, variables: &FluentArgs) -> Option<String> {
        let bundle = self.bundle();
        let pattern = match name.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(name)?.value()?,
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(variables), &mut errors);
        debug_assert!(errors.is_empty(), "{name}: {errors:?}");
        Some(text.into_owned())
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; SOURCES.len()] =
            [const { OnceLock::new() }; SOURCES.len()];
        BUNDLES[self as usize].get_or_init(|| {
            let locale = self.tag().parse().expect("the tag is valid");
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // Bidirectional isolation marks would end up in JSON and on terminals.
            bundle.set_use_isolating(false);
            bundle.set_formatter(Some(|value, _| match value {
                FluentValue::Number(number) => Some(grouped(number.value as u64)),
                _ => None,
            }));
            let resource = FluentResource::try_new(SOURCES[self as usize].to_owned());
            bundle.add_resource(resource.expect("the catalogue parses")).expect("ids are unique");
            bundle
        })
    }
}

/// A whole number with its digits in threes: `25,955`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
