//! All that the library asks of an operating system: a clock, threads, memory maps and files.
//!
//! `wasm32-unknown-unknown` has none of them. There the clock runs on counted work unless the host
//! provides one, no thread starts, tables are on the heap, and nothing is cached on disk.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[path = "native.rs"]
mod system;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[path = "wasm.rs"]
mod system;

pub use system::*;
