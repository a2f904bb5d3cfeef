//! The `solve` command as its users meet it, and the readers behind it.
//!
//! `.ci/wine` runs these for Windows too. A test that is only for Unix or Linux says what it needs.

mod analyzing;
mod batches;
mod commands;
#[cfg(windows)]
mod console;
mod docs;
mod evaluating;
mod formats;
mod generating;
mod interruptions;
mod languages;
mod laws;
mod legends;
// It reads the peak from /proc, and the limits are close to the size of a Linux process.
#[cfg(target_os = "linux")]
mod memory;
mod paths;
mod pictures;
mod pipes;
mod play;
mod powershell;
mod properties;
#[path = "../support/property.rs"]
mod property;
mod reading;
mod records;
mod resuming;
mod signals;
mod sok;
mod steering;
mod structure;
mod support;
// It needs `script`, from util-linux.
#[cfg(target_os = "linux")]
mod terminal;
mod tiles;
mod upgrading;
#[cfg(windows)]
mod windows;
mod wrapping;
// It needs `ulimit` and Unix's permissions.
#[cfg(unix)]
mod writing;
