//! The run-length code that boards and moves share: `3#` is `###`, and `2(#-)` is `#-#-`.

use crate::language::{Message, ToMessage, message};

/// The deepest that groups may nest.
pub const MAX_NESTING: usize = 32;

/// Each fault comes with the position, in characters from 0, at which it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    Unclosed(usize),
    Unopened(usize),
    DanglingCount(usize),
    Zero(usize),
}

impl ToMessage for CodeError {
    fn to_message(&self) -> Message {
        match self {
            Self::Unclosed(_) => message!("run-length-unclosed"),
            Self::Unopened(_) => message!("run-length-unopened"),
            Self::DanglingCount(_) => message!("run-length-dangling"),
            Self::Zero(_) => message!("run-length-zero"),
        }
    }
}

impl CodeError {
    pub fn position(self) -> usize {
        let (Self::Unclosed(at) | Self::Unopened(at) | Self::DanglingCount(at) | Self::Zero(at)) =
            self;
        at
    }
}

/// Why code cannot be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Syntax(CodeError),
    /// It passes the size allowed, or [`MAX_NESTING`], at this position.
    TooLarge(usize),
}

pub fn is_code(symbol: char) -> bool {
    matches!(symbol, '0'..='9' | '(' | ')')
}

/// Checks the code in constant space, and gives how many symbols it expands to, up to `limit`.
pub fn check(symbols: impl Iterator<Item = (usize, char)>, limit: usize) -> Result<usize, Fault> {
    use Fault::{Syntax, TooLarge};
    // For each open group: its position, the length before it and its count.
    let (mut groups, mut length, mut count, mut count_at) = (Vec::new(), 0_usize, 0, 0);
    for (at, symbol) in symbols {
        match (symbol, count) {
            ('0', 0) => return Err(Syntax(CodeError::Zero(at))),
            (')', 1..) => return Err(Syntax(CodeError::DanglingCount(count_at))),
            (_, 0) => count_at = at,
            _ => {}
        }
        let Some(times) = take_count(&mut count, symbol) else { continue };
        match symbol {
            '(' if groups.len() == MAX_NESTING => return Err(TooLarge(at)),
            '(' => groups.push((at, length, times)),
            ')' => {
                let (_, before, times) = groups.pop().ok_or(Syntax(CodeError::Unopened(at)))?;
                length = (length - before).saturating_mul(times).saturating_add(before);
            }
            _ => length = length.saturating_add(times),
        }
        if length > limit {
            return Err(TooLarge(at));
        }
    }
    match groups.first() {
        _ if count > 0 => Err(Syntax(CodeError::DanglingCount(count_at))),
        Some(&(at, ..)) => Err(Syntax(CodeError::Unclosed(at))),
        None => Ok(length),
    }
}

/// Expands Latin-1 code that passed [`check`] a symbol at a time, in the memory of the code itself.
/// Each symbol keeps its tag, such as its position.
pub fn expand<T: Copy>(
    symbols: impl Iterator<Item = (T, char)>,
) -> impl Iterator<Item = (T, char)> {
    let mut code: Vec<(T, u8)> = Vec::new();
    for (tag, symbol) in symbols {
        // An empty group is left out, since repeating it would take time and yield nothing.
        if symbol == ')' && code.pop_if(|last| last.1 == b'(').is_some() {
            while code.pop_if(|last| last.1.is_ascii_digit()).is_some() {}
        } else {
            code.push((tag, symbol as u8));
        }
    }
    // For each open group, where it starts and how many times it is still due.
    let (mut groups, mut at, mut count) = (Vec::new(), 0, 0);
    let next_run = move || {
        loop {
            let &(tag, byte) = code.get(at)?;
            at += 1;
            let Some(times) = take_count(&mut count, byte.into()) else { continue };
            match (byte, groups.last_mut()) {
                (b'(', _) => groups.push((at, times)),
                (b')', Some((start, due @ 2..))) => (at, *due) = (*start, *due - 1),
                (b')', _) => drop(groups.pop()),
                _ => return Some(std::iter::repeat_n((tag, byte.into()), times)),
            }
        }
    };
    std::iter::from_fn(next_run).flatten()
}

/// Adds a digit to `count`. For any other symbol, it gives the times that the symbol is repeated.
fn take_count(count: &mut usize, symbol: char) -> Option<usize> {
    let Some(digit) = symbol.to_digit(10) else { return Some(std::mem::take(count).max(1)) };
    *count = count.saturating_mul(10).saturating_add(digit as usize);
    None
}

#[cfg(test)]
mod tests {
    use super::Fault::{Syntax, TooLarge};
    use super::*;

    fn expanded(code: &str) -> Result<String, Fault> {
        let length = check(code.chars().enumerate(), 100)?;
        let whole: String = expand(code.chars().enumerate()).map(|(_, symbol)| symbol).collect();
        assert_eq!(length, whole.len(), "{code}");
        Ok(whole)
    }

    #[test]
    fn groups_nest_and_may_be_empty() {
        assert_eq!(expanded("").unwrap(), "");
        assert_eq!(expanded("a").unwrap(), "a");
        assert_eq!(expanded("2(2(#-)#)").unwrap(), "#-#-##-#-#");
        assert_eq!(expanded("(a)10b").unwrap(), "abbbbbbbbbb");
        assert_eq!(expanded("3a2(b99999999999(7())c)()").unwrap(), "aaabcbc");
        assert_eq!(expanded("2(3(a)2b)c").unwrap(), "aaabbaaabbc");
    }

    #[test]
    fn huge_counts_are_refused_before_they_are_expanded() {
        assert_eq!(expanded("99999999999999999999999#"), Err(TooLarge(23)));
        assert_eq!(expanded("99999999999(99999999999())").unwrap(), "");
        assert_eq!(expanded("99999999999(99999999999(ab))c"), Err(TooLarge(26)));
        assert_eq!(expanded(&"(".repeat(40)), Err(TooLarge(MAX_NESTING)));
    }

    #[test]
    fn faults_of_syntax_are_placed() {
        let fault = |code: &str| expanded(code).unwrap_err();
        assert_eq!(fault("#2(#(-)"), Syntax(CodeError::Unclosed(2)));
        assert_eq!(fault("#)"), Syntax(CodeError::Unopened(1)));
        assert_eq!(fault("(#12)"), Syntax(CodeError::DanglingCount(2)));
        assert_eq!(fault("#0#"), Syntax(CodeError::Zero(1)));
    }
}
