//! Finds the state space and the position of a level, a line or a grid, and queries the oracle.

use super::outline_cache::{OutlineCache, Written};
use super::state_space::SokobanSpace;
use crate::search::control::Control;
use crate::search::memory::Memory;
use crate::search::oracle::{Evaluation, Oracle, Question};
use crate::search::outcome::Stop;
use crate::sokoban::format::xsb::LevelError;
use crate::sokoban::format::{self, Assumption, Legend};
use crate::sokoban::level::{Level, Tile};
use crate::sokoban::options::Options;
use crate::sokoban::space::GraphPosition;

/// What comes with each query. Most are answered from a table, and call neither method.
pub trait Caller {
    /// Starts the query's clock, as for [`Oracle::evaluate`].
    fn start(&self) -> Control;

    /// About how many more queries will come about a level that is new.
    fn expected_queries(&self) -> usize;
}

pub struct Evaluator {
    options: Options,
    memory: Memory,
    oracle: Oracle<SokobanSpace>,
    outlines: OutlineCache,
    position: GraphPosition,
}

impl Evaluator {
    pub fn new(options: &Options, memory: &Memory) -> Self {
        let oracle = Oracle::new(options.params.evaluate);
        let (outlines, position) = (OutlineCache::new(), GraphPosition::default());
        Self { options: options.clone(), memory: memory.clone(), oracle, outlines, position }
    }

    /// It forgets all that it has learnt, as the tables differ.
    pub fn solvable_only(&mut self) {
        self.oracle = Oracle::new(self.options.params.evaluate);
        self.oracle.question = Question::Solvability;
    }

    pub fn evaluate(&mut self, level: &Level, caller: &dyn Caller) -> &Evaluation {
        self.evaluate_written(level, None, caller)
    }

    /// Adds to `assumed` what had to be assumed to read the line.
    pub fn evaluate_line(
        &mut self,
        line: &str,
        legend: Option<&Legend>,
        assumed: &mut Vec<Assumption>,
        caller: &dyn Caller,
    ) -> Result<&Evaluation, LevelError> {
        if legend.is_none()
            && let Some(space_key) = self.outlines.read(Written::Line(line), &mut self.position)
            && self.oracle.space(space_key).is_some()
        {
            return Ok(self.oracle.evaluate(space_key, &self.position, || caller.start()));
        }
        let mut reading = format::read_line(line, legend);
        let is_xsb = legend.is_none() && reading.assumed.is_empty();
        assumed.append(&mut reading.assumed);
        Ok(self.evaluate_written(&reading.level?, is_xsb.then_some(Written::Line(line)), caller))
    }

    /// `tiles` holds whole rows of `width` squares.
    pub fn evaluate_tiles(
        &mut self,
        width: usize,
        tiles: &[Tile],
        caller: &dyn Caller,
    ) -> Result<&Evaluation, LevelError> {
        let written = Written::Grid(width, tiles);
        if let Some(space_key) = self.outlines.read(written, &mut self.position)
            && self.oracle.space(space_key).is_some()
        {
            return Ok(self.oracle.evaluate(space_key, &self.position, || caller.start()));
        }
        Ok(self.evaluate_written(&Level::from_grid(width, tiles)?, Some(written), caller))
    }

    fn evaluate_written(
        &mut self,
        level: &Level,
        written: Option<Written>,
        caller: &dyn Caller,
    ) -> &Evaluation {
        let key = &SokobanSpace::key_of(level);
        if let Err(stop) = self.add_space(key, level, caller) {
            return self.oracle.give_up(stop);
        }
        let floor = &self.oracle.space(key).expect("it has been added").floor;
        if let Some(written) = written {
            self.outlines.learn(written, level, floor, key, &self.memory);
        }
        let position = floor.position(level);
        self.oracle.evaluate(key, &position, || caller.start())
    }

    fn add_space(&mut self, key: &[u8], level: &Level, caller: &dyn Caller) -> Result<(), Stop> {
        match self.oracle.space(key) {
            Some(_) => Ok(()),
            None => {
                let question = self.oracle.question;
                let make = || Ok(SokobanSpace::new(level, &self.options, question));
                self.oracle.add(key, &self.memory, make)?;
                self.oracle.expect(key, caller.expected_queries());
                Ok(())
            }
        }
    }
}
