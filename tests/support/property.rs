//! Runs proptest on the same cases every time.

use std::cell::RefCell;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub fn runner(seed: u64, cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(seed);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

/// Checks `property` on `cases` values, and shrinks one that makes it panic. Unlike in `proptest!`,
/// the property may count what it meets, so that a test can check that its cases were not trivial.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl FnMut(S::Value)) {
    let property = RefCell::new(property);
    let result = runner(1, cases).run(&strategy, |value| {
        property.borrow_mut()(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
