//! Refuses a run that has nowhere to write, or would write over something else that it reads or writes.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::resume;
use super::task::SideOutput;
use crate::cli::args::Common;
use crate::cli::error::Error;
use crate::cli::input::STDIN;
use crate::cli::system::files;

/// Identifies a file, whichever path or link names it.
#[derive(PartialEq, Eq)]
enum Identity {
    Existing(Handle),
    /// Where it would be made, with every link followed.
    Future(PathBuf),
}

impl Identity {
    /// A device or a pipe has none: nothing in it is lost, and opening it could block.
    fn of(path: &Path) -> Option<Self> {
        if let Ok(metadata) = path.metadata() {
            return metadata.is_file().then(|| Handle::from_path(path).ok())?.map(Self::Existing);
        }
        files::real_path(path).ok().map(Self::Future)
    }

    fn of_input(path: &Path) -> Option<Self> {
        if path == STDIN { Handle::stdin().ok().map(Self::Existing) } else { Self::of(path) }
    }
}

pub fn check(
    options: &Common,
    side_outputs: &[&dyn SideOutput],
    inputs: &[PathBuf],
) -> Result<(), Error> {
    let mut targets: Vec<_> =
        side_outputs.iter().map(|it| (it.option(), it.path().to_owned())).collect();
    if let Some(output) = &options.output {
        targets.push(("--output", output.clone()));
        let beside = options.resume.then(|| resume::side_files(output));
        targets.extend(beside.into_iter().flatten().map(|path| ("--resume", path)));
    }
    targets.extend(options.render.as_ref().map(|picture| ("--render", picture.path.clone())));

    let mut written = Vec::new();
    if options.output.is_none() && !targets.is_empty() {
        written.extend(Handle::stdout().map(|it| ("standard output", Identity::Existing(it))));
    }
    for (option, path) in &targets {
        if path.is_dir() {
            return Error::usage(format!("cannot write to {}: it is a folder", path.display()));
        } else if path.parent().is_some_and(|folder| folder != "" && !folder.is_dir()) {
            return Error::usage(format!("cannot write to {}: no such folder", path.display()));
        }
        let Some(target) = Identity::of(path) else { continue };
        let path = path.display();
        if inputs.iter().filter_map(|input| Identity::of_input(input)).any(|it| it == target) {
            return Error::usage(format!("{path} is an input; write to another file"));
        }
        if let Some((other, _)) = written.iter().find(|(_, other)| *other == target) {
            return Error::usage(format!("{other} and {option} name the same file, {path}"));
        }
        written.push((option, target));
    }
    Ok(())
}
