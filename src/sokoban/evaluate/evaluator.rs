//! Finds the state space and the position of a level or a line, and queries the oracle.

use super::spelling::Spellings;
use super::state_space::SokobanSpace;
use crate::search::control::Control;
use crate::search::memory::Memory;
use crate::search::oracle::{Evaluation, Oracle};
use crate::search::outcome::Stop;
use crate::sokoban::format::xsb::LevelError;
use crate::sokoban::format::{Collection, Entry};
use crate::sokoban::level::Level;
use crate::sokoban::options::Options;
use crate::sokoban::space::GraphPosition;

/// Each query comes with a function to `start` its clock, as for [`Oracle::evaluate`].
pub struct Evaluator {
    options: Options,
    memory: Memory,
    oracle: Oracle<SokobanSpace>,
    spellings: Spellings,
    position: GraphPosition,
}

impl Evaluator {
    pub fn new(options: &Options, memory: &Memory) -> Self {
        let oracle = Oracle::new(options.params.evaluate);
        let (spellings, position) = (Spellings::new(), GraphPosition::default());
        Self { options: options.clone(), memory: memory.clone(), oracle, spellings, position }
    }

    pub fn evaluate(&mut self, level: &Level, start: &dyn Fn() -> Control) -> &Evaluation {
        self.evaluate_written(level, None, start)
    }

    pub fn evaluate_line(
        &mut self,
        line: &str,
        start: &dyn Fn() -> Control,
    ) -> Result<&Evaluation, LevelError> {
        if let Some(space_key) = self.spellings.read(line, &mut self.position)
            && self.oracle.space(space_key).is_some()
        {
            return Ok(self.oracle.evaluate(space_key, &self.position, start));
        }
        Ok(match line.parse() {
            Ok(level) => self.evaluate_written(&level, Some(line), start),
            Err(error) => self.evaluate(&unwrapped(line).unwrap_or(Err(error))?, start),
        })
    }

    fn evaluate_written(
        &mut self,
        level: &Level,
        line: Option<&str>,
        start: &dyn Fn() -> Control,
    ) -> &Evaluation {
        let key = &SokobanSpace::key_of(level);
        if let Err(stop) = self.add_space(key, level) {
            return self.oracle.give_up(stop);
        }
        let floor = &self.oracle.space(key).expect("it has been added").floor;
        if let Some(line) = line {
            self.spellings.learn(line, level, floor, key, &self.memory);
        }
        let position = floor.position(level);
        self.oracle.evaluate(key, &position, start)
    }

    fn add_space(&mut self, key: &[u8], level: &Level) -> Result<(), Stop> {
        match self.oracle.space(key) {
            Some(_) => Ok(()),
            None => {
                self.oracle.add(key, &self.memory, || Ok(SokobanSpace::new(level, &self.options)))
            }
        }
    }
}

/// The level in a line that a file of levels would take, such as a string or an array of JSON.
fn unwrapped(line: &str) -> Option<Result<Level, LevelError>> {
    let [entry]: [Entry; 1] = line.parse::<Collection>().ok()?.into_entries().try_into().ok()?;
    Some(entry.level())
}
