//! The `solve` command as its users meet it, and the readers behind it.

mod batches;
mod browser;
mod commands;
mod docs;
mod formats;
#[cfg(unix)]
mod interruptions;
mod laws;
mod pictures;
mod properties;
mod reading;
mod support;
