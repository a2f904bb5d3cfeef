//! Files as Windows PowerShell's `>` and `Set-Content` write them, which are read on any system.

use crate::support::{EASY, Folder, PAIR, column, solve};

fn utf8(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()
}

fn utf16(text: &str) -> Vec<u8> {
    String::from_utf8(utf8(text)).unwrap().encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn results_are_resumed_with_a_byte_order_mark_and_in_utf16() {
    let folder = Folder::with(&[("in", &format!("; 关\n{EASY}\n{PAIR}"))]);
    let first = folder.run("sokoban in --level 1 --format json").stdout;
    for bytes in [utf8(&first), utf16(&first)] {
        folder.write("out", bytes);
        let run = folder.run("sokoban in --format json --output out --resume");
        run.assert_says(0, "kept 1 result, dropped 0");
        assert_eq!(column(folder.read("out").strip_prefix(&first).unwrap(), "level"), ["2"]);
    }
}

#[test]
fn any_other_file_in_utf16_is_left_as_it_is() {
    let folder = Folder::with(&[("in", EASY)]);
    folder.write("out", utf16(PAIR));
    folder.run("sokoban in --format json --output out --resume").assert_says(2, "not a file of");
    folder.run("sokoban in --save-improvements out").assert_says(2, "it is UTF-16");
    assert_eq!(std::fs::read(folder.path("out")).unwrap(), utf16(PAIR));
}

#[test]
fn a_pipe_may_have_a_byte_order_mark_and_an_end_mark_with_a_carriage_return() {
    let text = format!("{EASY}\x04\n5#|#@$.#|5#\n");
    for bytes in [utf8(&text), utf16(&text)] {
        assert_eq!(solve("sokoban --format moves", bytes).stdout, "rRR\nR\n");
    }
}
