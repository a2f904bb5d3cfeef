#![no_main]

#[allow(dead_code)]
#[path = "../../tests/cli/laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| laws::sokoban_moves(&String::from_utf8_lossy(bytes)));
