//! The solutions and the bound that earlier, unfinished attempts at a job found.

/// What a job starts from.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    /// As text. Each is replayed before it is used.
    solutions: Vec<String>,
    /// In the metric that was asked for.
    pub lower_bound: Option<u32>,
}

impl Earlier {
    /// Adds what one attempt found.
    pub fn add(&mut self, solution: Option<String>, lower_bound: Option<u32>) {
        self.solutions.extend(solution);
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    /// The moves of each solution, unchecked.
    pub fn solutions(&self) -> impl Iterator<Item = &str> {
        self.solutions.iter().map(String::as_str)
    }
}
