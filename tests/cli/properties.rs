//! The readers on random text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sokoban_klotski::SokobanCollection;
use sokoban_klotski::internal::sokoban::Level;

use crate::laws;
use crate::property::for_all;
use crate::support::EASY;

const CASES: u32 = 2000;

/// Checks `law` on texts joined from `parts`, with now and then any character at all.
fn holds_for_texts_of(parts: &'static [&str], law: impl Fn(&str)) {
    let part = prop_oneof![20 => select(parts).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    for_all(CASES, vec(part, 0..24), |parts| law(&parts.concat()));
}

#[test]
#[rustfmt::skip]
fn line_based_files_keep_their_laws() {
    holds_for_texts_of(&[
        EASY, EASY, "5#|#@$.#|5#", "\n", "\n", "\r", "#", "@", "*", " ", "\t", "-", "2", "(", ")", "|", ";",
        "::", "Title:", "Comment:", "Comment-End", "Solution", "rR", "'", "仓",
    ], laws::sokoban_text);
}

#[test]
#[rustfmt::skip]
fn wrapped_files_keep_their_laws() {
    holds_for_texts_of(&[
        EASY, "5#|#@$.#|5#", "XXXXX\nX@*.X\nXXXXX\n", "\n", "\n", "\n", "> ", "\"", "“", "”", "`", "```", "[",
        "]", ",", "\\n", "[code]", "</pre>", "# ", "// ", "; ", "1 ", "Title:", "Name:", "Level 1", "**", "仓",
    ], laws::sokoban_text);
}

#[test]
#[rustfmt::skip]
fn xml_files_keep_their_laws() {
    holds_for_texts_of(&[
        "<Level Id='a'><L>5#</L><L>#@$.#</L><L>5#</L></Level>", "<Level/>", "<L>#</L>", "<L/>", "<Title>t</Title>",
        "<Description>Comment:</Description>", "<!-- -->", "<![CDATA[#]]>", "&amp;", "&#10;", "\n", "<Level>",
        "</Level>",
    ], |text| laws::sokoban_xml(&format!("a>{text}</a>")));
}

#[test]
fn moves_keep_their_laws() {
    let parts = &["l", "u", "R", "r", "D", "2", "(", ")", " ", "*", "2(ur)"];
    holds_for_texts_of(parts, laws::sokoban_moves);
}

#[test]
#[rustfmt::skip]
fn klotski_files_keep_their_laws() {
    holds_for_texts_of(&[
        "Title: t\n", "Goal:\n", "Rule: by-shape\n", "AA.\nB..\n", "...\n.AA\n", "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n",
        "1 2\n3 0\n", "1A9BF0C", "short:4WVE1", "卒", "曹", "/", "\n", "\n", ".", "#", "A:R",
    ], laws::klotski_text);
}

/// The lower rows of a walled room in plain XSB, which may or may not be a valid level.
const ROWS: &str = r"(#( | | | | |#|\*){6}#\n){1,4}";

fn run_length_coded(board: &str) -> String {
    let symbols: Vec<_> = board.replace(' ', "-").replace('\n', "|").chars().collect();
    symbols.chunk_by(|a, b| a == b).map(|run| format!("{}{}", run.len(), run[0])).collect()
}

#[test]
fn a_collection_gives_back_the_boards_and_titles_put_in_it() {
    let shapes =
        select(&["; T\n\nB\n\n", "T\nB\n\n", "B\nAuthor: Me\nTitle: T\n\n", "B\n; T\n\n"][..]);
    let levels = vec((ROWS, "[A-Z][a-z]{2,5} [0-9]", any::<bool>()), 1..5);
    for_all(CASES, (shapes, levels, "\n|\r\n|\r"), |(shape, levels, line_end)| {
        let (mut text, mut due) = (String::new(), Vec::new());
        for (rows, title, is_coded) in levels {
            let board = format!("########\n#@ $ . #\n{rows}########\n");
            let written = if is_coded { run_length_coded(&board) + "\n" } else { board.clone() };
            text += &shape.replace("B\n", &written).replace("T\n", &format!("{title}\n"));
            due.push((board.parse::<Level>().ok(), Some(title)));
        }
        let entries = text.replace('\n', &line_end).parse::<SokobanCollection>().unwrap().entries;
        let read = entries.iter().map(|it| (it.level().ok(), it.title().map(str::to_owned)));
        assert_eq!(read.collect::<Vec<_>>(), due);
    });
}

#[test]
fn decoration_above_or_below_the_walls_is_no_part_of_a_level() {
    let read = |text: &str| text.parse::<Level>().unwrap();
    let decorated = "* *|-|5#|#@$.#|5#||***";
    assert_eq!(read(decorated), read("5#|#@$.#|5#"));
    laws::sokoban_text(decorated);
}
