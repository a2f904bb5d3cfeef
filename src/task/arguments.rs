//! Options as names and values, for a front end that has no command line.

use std::fmt::Display;
use std::sync::Arc;

use super::values::{Choice, one_of};
use crate::{Attempt, Error, GoalOptions, KlotskiReader, Language, Legend};

/// Options with the command's names, and values as they are written on its command line. A flag is
/// `true` or `false`. `time-limit`, `time_limit` and `timeLimit` are one name, and an error has the
/// caller's spelling.
#[derive(Clone, Debug, Default)]
pub struct Arguments(Vec<(String, String)>);

impl Arguments {
    /// Takes each name with its value.
    pub fn new(pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }

    /// Removes the option `name`, if it was given, and parses its value.
    pub fn take<T, Cause: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Result<Option<T>, Error> {
        let Some(index) = self.find(name) else { return Ok(None) };
        let (name, value) = self.0.remove(index);
        let refusal =
            |cause| Error::request(format!("invalid value {value:?} for {name}: {cause}"));
        parse(&value).map(Some).map_err(refusal)
    }

    /// Takes `legend`.
    pub fn legend(&mut self) -> Result<Option<Legend>, Error> {
        self.take("legend", str::parse)
    }

    /// Takes `goal`, `blank`, `exit` and `red`.
    pub fn klotski_reader(&mut self) -> Result<KlotskiReader, Error> {
        self.refuse_together("goal", &["blank", "exit", "red"])?;
        let options = GoalOptions {
            blank: self.choice("blank")?.unwrap_or_default(),
            exit: self.choice("exit")?,
            red: self.take("red", |text| text.parse().or(Err("write one character")))?,
        };
        Ok(KlotskiReader { options, goal: self.text("goal") })
    }

    /// Fails if an option has not been taken.
    pub fn finish(self) -> Result<(), Error> {
        self.0
            .first()
            .map_or(Ok(()), |it| Err(Error::request(format!("unexpected option {}", it.0))))
    }

    pub(super) fn text<T: From<String>>(&mut self, name: &str) -> Option<T> {
        self.find(name).map(|index| self.0.remove(index).1.into())
    }

    pub(super) fn choice<T: Choice>(&mut self, name: &str) -> Result<Option<T>, Error> {
        self.take(name, T::named)
    }

    pub(super) fn flag(&mut self, name: &str) -> Result<bool, Error> {
        Ok(self.take(name, |it| one_of(&[("true", true), ("false", false)], it))? == Some(true))
    }

    /// Trimmed, so that the same moves have the same `id` whichever way they come.
    pub(super) fn solution(&mut self) -> Option<Arc<str>> {
        self.text::<String>("solution").map(|moves| moves.trim().into())
    }

    pub(super) fn seed(&mut self) -> Result<u64, Error> {
        let parse = |text: &str| text.parse().or(Err("write a whole number from 0 to 2^64 - 1"));
        Ok(self.take("seed", parse)?.unwrap_or(Attempt::DEFAULT_SEED))
    }

    pub(super) fn language(&mut self) -> Result<Language, Error> {
        let parse = |tag: &str| Language::from_tag(tag).ok_or("write en or zh");
        Ok(self.take("lang", parse)?.unwrap_or_default())
    }

    /// Fails if `name` is given with any of `others`. A flag that is off does not count.
    pub(super) fn refuse_together(&self, name: &str, others: &[&str]) -> Result<(), Error> {
        let given = |name: &str| self.find(name).map(|it| &self.0[it]).filter(|it| it.1 != "false");
        match (given(name), others.iter().find_map(|other| given(other))) {
            (Some((name, _)), Some((other, _))) => {
                Err(Error::request(format!("{name} cannot be used with {other}")))
            }
            _ => Ok(()),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|it| !b"-_".contains(it)).map(|it| it.to_ascii_lowercase())
        }
        self.0.iter().position(|(given, _)| letters(given).eq(letters(name)))
    }
}
