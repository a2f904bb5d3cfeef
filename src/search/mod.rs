//! Search machinery that knows no puzzle: budgets, scheduling, storage and the four exact engines.

pub mod astar;
pub mod batched;
pub mod best_first;
pub mod bfs;
pub mod bidirectional;
pub mod control;
mod cost;
pub mod engine;
pub mod fork_join;
pub mod frontier;
pub mod hash;
pub mod idastar;
pub mod memory;
pub mod oracle;
pub mod outcome;
pub mod params;
pub mod pdb;
pub mod platform;
pub mod portfolio;
pub mod problem;
pub mod queue;
pub mod rows;
pub mod runtime;
pub mod scheduler;
pub mod store;
pub mod sync;
mod wave;
