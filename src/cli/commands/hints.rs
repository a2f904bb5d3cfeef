//! What `--after` and `--hint` have in common for both puzzles.

use crate::cli::args::HintArgs;

/// What they add to a task's signature.
pub fn signature(args: &HintArgs) -> String {
    let after = args.after.as_deref().unwrap_or_default().trim();
    format!("--after {after} --hint {}", args.hint)
}
