//! The readers on seeded random text.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::sokoban::Level;
use sokoban_klotski::internal::sokoban::format::Collection;

use crate::laws;
use crate::support::EASY;

const CASES: usize = 2000;

/// Checks `law` on texts put together from `parts`, with now and then any character at all.
fn holds_for_texts_of(parts: &[&str], law: impl Fn(&str) + std::panic::RefUnwindSafe) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..CASES {
        let mut text = String::new();
        for _ in 0..random.random_range(0..24) {
            match random.random_range(0..60) {
                0 => text.push(random.random()),
                1 => text.push(random.random::<u8>().into()),
                2 => text
                    .push(*['\0', '\u{feff}', '\u{202e}', '\u{2028}'].choose(&mut random).unwrap()),
                _ => text += parts.choose(&mut random).unwrap(),
            }
        }
        assert!(std::panic::catch_unwind(|| law(&text)).is_ok(), "{text:?}");
    }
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
    let parts = ["l", "u", "R", "r", "D", "2", "(", ")", " ", "*", "2(ur)"];
    holds_for_texts_of(&parts, laws::sokoban_moves);
}

#[test]
#[rustfmt::skip]
fn klotski_files_keep_their_laws() {
    holds_for_texts_of(&[
        "Title: t\n", "Goal:\n", "Rule: by-shape\n", "AA.\nB..\n", "...\n.AA\n", "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n",
        "1 2\n3 0\n", "1A9BF0C", "short:4WVE1", "卒", "曹", "/", "\n", "\n", ".", "#", "A:R",
    ], laws::klotski_text);
}

/// A walled room of plain XSB, which may or may not be a valid level.
fn room(random: &mut ChaCha8Rng) -> String {
    let mut room = "########\n#@ $ . #\n".to_owned();
    for _ in 0..random.random_range(1..5) {
        let squares: String =
            (0..6).map(|_| char::from(*b"     #*".choose(random).unwrap())).collect();
        room += &format!("#{squares}#\n");
    }
    room + "########\n"
}

fn run_length_coded(board: &str) -> String {
    let symbols: Vec<_> = board.replace(' ', "-").replace('\n', "|").chars().collect();
    symbols.chunk_by(|a, b| a == b).map(|run| format!("{}{}", run.len(), run[0])).collect()
}

#[test]
fn a_collection_gives_back_the_boards_and_titles_put_in_it() {
    let shapes = ["; T\n\nB\n\n", "T\nB\n\n", "B\nAuthor: Me\nTitle: T\n\n", "B\n; T\n\n"];
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..CASES {
        let (shape, mut text, mut due) =
            (shapes.choose(random).unwrap(), String::new(), Vec::new());
        for _ in 0..random.random_range(1..5) {
            let (board, mut title) = (room(random), random.random_range('A'..='Z').to_string());
            title.extend((0..random.random_range(2..6)).map(|_| random.random_range('a'..='z')));
            title += &format!(" {}", random.random_range(0..10));
            let written =
                if random.random() { run_length_coded(&board) + "\n" } else { board.clone() };
            text += &shape.replace("B\n", &written).replace("T\n", &format!("{title}\n"));
            due.push((board.parse::<Level>().ok(), Some(title)));
        }
        let text = text.replace('\n', ["\n", "\r\n", "\r"].choose(random).unwrap());
        let entries = text.parse::<Collection>().unwrap().entries;
        let read = entries.iter().map(|it| (it.level().ok(), it.title().map(str::to_owned)));
        assert_eq!(read.collect::<Vec<_>>(), due, "{text:?}");
    }
}

#[test]
fn decoration_above_or_below_the_walls_is_no_part_of_a_level() {
    let read = |text: &str| text.parse::<Level>().unwrap();
    let decorated = "* *|-|5#|#@$.#|5#||***";
    assert_eq!(read(decorated), read("5#|#@$.#|5#"));
    laws::sokoban_text(decorated);
}
