//! Cuts a line at the spaces and separators between its cells.

/// From the one that is likeliest to separate rows to the one that is likeliest to separate cells.
pub const SEPARATORS: [char; 4] = [';', '|', ',', '\t'];

pub fn is_spacing(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(&symbol)
}

/// The characters that are not spacing.
pub fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !is_spacing(symbol))
}

/// The runs of characters that are not spacing.
pub fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_spacing).filter(|token| !token.is_empty())
}

/// Each character as a string.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

pub fn is_number(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_one_symbol(token: &str) -> bool {
    token.chars().nth(1).is_none()
}

/// Whether `token` can be one cell: a character or an integer.
pub fn is_cell(token: &str) -> bool {
    is_one_symbol(token) || is_number(token.strip_prefix('-').unwrap_or(token))
}
