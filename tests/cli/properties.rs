//! The readers on seeded random text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sokoban_klotski::internal::sokoban::Level;
use sokoban_klotski::internal::sokoban::format::Collection;

use crate::laws;
use crate::support::EASY;

/// Text put together from `parts`, with now and then any character at all.
fn text_of(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    let part = prop_oneof![20 => select(parts).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    vec(part, 0..24).prop_map(|parts| parts.concat())
}

/// A walled room of plain XSB, which may or may not be a valid level.
fn room() -> impl Strategy<Value = String> {
    vec(vec(select(&[" ", " ", " ", " ", " ", "#", "*"][..]), 6), 1..5).prop_map(|rows| {
        let rows: String = rows.iter().map(|row| format!("#{}#\n", row.concat())).collect();
        format!("########\n#@ $ . #\n{rows}########\n")
    })
}

fn run_length_coded(board: &str) -> String {
    let symbols: Vec<_> = board.replace(' ', "-").replace('\n', "|").chars().collect();
    symbols.chunk_by(|a, b| a == b).map(|run| format!("{}{}", run.len(), run[0])).collect()
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn line_based_files_keep_their_laws(text in text_of(&[
        EASY, EASY, "5#|#@$.#|5#", "\n", "\n", "\r", "#", "@", "*", " ", "\t", "-", "2", "(", ")", "|", ";",
        "::", "Title:", "Comment:", "Comment-End", "Solution", "rR", "'", "仓",
    ])) {
        laws::sokoban_text(&text);
    }

    #[test]
    fn xml_files_keep_their_laws(text in text_of(&[
        "<Level Id='a'><L>5#</L><L>#@$.#</L><L>5#</L></Level>", "<Level/>", "<L>#</L>", "<L/>", "<Title>t</Title>",
        "<Description>Comment:</Description>", "<!-- -->", "<![CDATA[#]]>", "&amp;", "&#10;", "\n", "<Level>",
    ])) {
        laws::sokoban_xml(&format!("a>{text}</a>"));
    }

    #[test]
    fn moves_keep_their_laws(text in text_of(&["l", "u", "R", "r", "D", "2", "(", ")", " ", "*", "2(ur)"])) {
        laws::sokoban_moves(&text);
    }

    #[test]
    fn klotski_files_keep_their_laws(text in text_of(&[
        "Title: t\n", "Goal:\n", "Rule: by-shape\n", "AA.\nB..\n", "...\n.AA\n", "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n",
        "1 2\n3 0\n", "1A9BF0C", "short:4WVE1", "卒", "曹", "/", "\n", "\n", ".", "#", "A:R",
    ])) {
        laws::klotski_text(&text);
    }

    #[test]
    fn a_collection_gives_back_the_boards_and_titles_put_in_it(
        levels in vec((room(), "[A-Z][a-z]{2,5} [0-9]", any::<bool>()), 1..5),
        shape in select(&["; T\n\nB\n\n", "T\nB\n\n", "B\nAuthor: Me\nTitle: T\n\n", "B\n; T\n\n"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
    ) {
        let written = levels.iter().map(|(board, title, is_coded)| {
            let board = if *is_coded { run_length_coded(board) + "\n" } else { board.clone() };
            shape.replace("B\n", &board).replace("T\n", &format!("{title}\n"))
        });
        let collection: Collection = written.collect::<String>().replace('\n', line_end).parse().unwrap();
        let read: Vec<_> = collection.entries().iter().map(|it| (it.level().ok(), it.title())).collect();
        let due: Vec<_> = levels.iter().map(|(board, title, _)| (board.parse::<Level>().ok(), Some(&title[..]))).collect();
        prop_assert_eq!(read, due);
    }
}

#[test]
fn decoration_above_or_below_the_walls_is_no_part_of_a_level() {
    let read = |text: &str| text.parse::<sokoban_klotski::internal::sokoban::Level>().unwrap();
    let decorated = "* *|-|5#|#@$.#|5#||***";
    assert_eq!(read(decorated), read("5#|#@$.#|5#"));
    crate::laws::sokoban_text(decorated);
}
