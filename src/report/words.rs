//! Numbers as people read them.

pub use crate::language::grouped;

/// In English: `1 push`, `2 pushes`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    let ending = match count.as_str() {
        "1" => "",
        _ if noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// `0.25 ms`, `3.5 s`, `2 min 10 s`.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..120.0 => format!("{seconds:.1} s"),
        _ if (seconds as u64).is_multiple_of(60) => format!("{} min", seconds as u64 / 60),
        _ => format!("{} min {} s", seconds as u64 / 60, seconds as u64 % 60),
    }
}

/// `12 MiB`, `1.5 GiB`.
pub fn size(bytes: usize) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        mebibytes @ ..1024.0 => format!("{mebibytes:.0} MiB"),
        mebibytes => format!("{:.1} GiB", mebibytes / 1024.0),
    }
}
