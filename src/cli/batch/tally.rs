//! How many results there are of each status, and the exit status that follows.

use std::collections::BTreeMap;

use sokoban_klotski::report::Status;
use sokoban_klotski::{Message, ToMessage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Success = 0,
    NotSolved = 1,
    Fault = 2,
    Limit = 3,
}

#[derive(Clone, Default)]
pub struct Tally(BTreeMap<Status, usize>);

impl Tally {
    pub fn add(&mut self, status: Status) {
        *self.0.entry(status).or_default() += 1;
    }

    pub fn count(&self, status: Status) -> usize {
        self.0.get(&status).copied().unwrap_or(0)
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    pub fn exit_status(&self) -> ExitStatus {
        if self.count(Status::Invalid) > 0 {
            ExitStatus::Fault
        } else if self.count(Status::Limit) > 0 {
            ExitStatus::Limit
        } else if self.count(Status::Solved) + self.count(Status::Valid) < self.total() {
            ExitStatus::NotSolved
        } else {
            ExitStatus::Success
        }
    }
}

impl ToMessage for Tally {
    fn to_message(&self) -> Message {
        use Status::*;
        let of_checks = [Rejected, Missing].into_iter().filter(|&status| self.count(status) > 0);
        let usual: &[_] = if self.count(Valid) > 0 {
            &[Valid, Invalid]
        } else {
            &[Solved, Unsolvable, Limit, Invalid]
        };
        let count = |status| {
            Message::new("summary-status").with("number", self.count(status)).with("status", status)
        };
        Message::list("pair", usual.iter().copied().chain(of_checks).map(count))
    }
}
