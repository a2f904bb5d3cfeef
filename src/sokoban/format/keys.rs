//! The `Key: value` lines and the comments that stand around boards.

/// The beginnings of keys that describe a level, such as `Author:`. Their lines are never titles.
const NOTE_KEYS: &str = "author autor auteur best boxes by collection comment contact copyright \
    created creator date description designer difficulty e-mail email file from goals height home \
    http length licen mail modified moves note optimi pushes rating remark save set size snapshot \
    solution solve source subject time title to url version web width www 作者 标题 备注";

/// What follows `prefix`, in any case and after any indentation.
pub fn after_prefix<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = line.trim_start().split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The value on a `key: value` line.
pub fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    Some(after_prefix(line, key)?.trim_start().strip_prefix(':')?.trim())
}

/// What stands before the colon, if that is only words: `Author`, but also `Episode II`.
pub fn key_of(line: &str) -> Option<&str> {
    let (key, _) = line.split_once([':', '：'])?;
    key.chars().all(|c| c.is_alphabetic() || " -_/".contains(c)).then_some(key.trim())
}

/// Whether the line gives an author, a date or the like.
pub fn is_keyed_note(line: &str) -> bool {
    /// A shorter key has to be the whole word, or `Tower: East` would be a note.
    const STEM: usize = 4;
    let Some(key) = key_of(line) else { return false };
    let word = key.split([' ', '/', '_']).next().unwrap_or_default();
    NOTE_KEYS.split(' ').any(|known| {
        after_prefix(word, known).is_some_and(|rest| rest.len() <= 1 || known.len() >= STEM)
    })
}

pub fn opens_comment(line: &str) -> bool {
    value_of(line, "comment").is_some()
}

pub fn closes_comment(line: &str) -> bool {
    ["comment-end", "comment_end"].iter().any(|end| after_prefix(line, end).is_some())
}

/// Free text as a note in which nothing is taken for a board or a key.
pub fn comment_block(text: &str) -> String {
    let mut block = String::new();
    for line in text.lines() {
        let quote = if opens_comment(line) || closes_comment(line) { "> " } else { "" };
        block.extend([quote, line.trim_end(), "\n"]);
    }
    if block.is_empty() { block } else { format!("Comment:\n{block}Comment-End:\n") }
}

/// Whether it is one of SOK's `::` lines, which are comments.
pub fn is_remark(line: &str) -> bool {
    line.starts_with("::")
}

/// The words behind `;`, `//`, or the `# ` of a script's comment or a Markdown heading.
pub fn behind_comment_mark(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let behind_hashes = || {
        let rest = line.strip_prefix('#')?.trim_start_matches('#');
        rest.strip_prefix(' ').map(|words| words.trim_end_matches('#'))
    };
    let behind_slashes = || line.strip_prefix("//").map(|words| words.trim_matches('/'));
    line.strip_prefix(';').or_else(behind_slashes).or_else(behind_hashes).map(str::trim)
}
