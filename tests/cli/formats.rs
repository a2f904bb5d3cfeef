//! The formats of results.

use sokoban_klotski::internal::sokoban::format::Collection;

use crate::support::{EASY, LOST, NO_PLAYER, PAIR, solve};

#[test]
fn moves_has_a_line_for_every_level() {
    let run = solve("sokoban --format moves", [LOST, EASY, NO_PLAYER].join("\n"));
    assert_eq!(run.stdout, "\nrRR\n\n");
    run.assert_says(2, "standard input, level 3: Invalid: line 9: no player");
}

#[test]
fn csv_keeps_a_formula_as_text() {
    let run = solve("sokoban --format csv", format!("; =1+1\n{EASY}\n; a,\"b\"\n{LOST}"));
    let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
    let start = |row: &csv::StringRecord| row.iter().skip(1).take(5).collect::<Vec<_>>().join("|");
    assert_eq!(start(reader.headers().unwrap()), "level|title|status|moves|pushes");
    let rows: Vec<_> = reader.records().map(|row| start(&row.unwrap())).collect();
    assert_eq!(rows, ["1|'=1+1|solved|3|2", "2|a,\"b\"|unsolvable||"]);
}

#[test]
fn control_characters_in_a_title_reach_no_output() {
    let text = format!("; a\u{1b}[2Jb\u{9b}c\u{7}\n{NO_PLAYER}");
    for format in ["text", "json", "moves", "csv", "sok"] {
        let run = solve(&format!("sokoban --format {format}"), &text);
        let said = run.stdout + &run.stderr;
        assert!(
            said.contains("[2Jb") && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}

#[test]
fn sok_keeps_titles_and_notes_and_adds_solutions_that_verify() {
    let text = format!(
        "Collection: Mine\n\nHall\n\n{EASY}Author: Me\nComment:\n{LOST}Comment-End:\n\nA last note\n\n\
         :: next\n{PAIR}\nDone\n4#|#@*#|4#\n"
    );
    let written = solve("sokoban --format sok", &text).stdout;
    let (before, after) =
        (text.parse::<Collection>().unwrap(), written.parse::<Collection>().unwrap());
    assert_eq!((after.notes(), after.entries().len()), ("Collection: Mine\n", 3));
    for (before, after) in before.entries().iter().zip(after.entries()) {
        assert_eq!((after.title(), after.level()), (before.title(), before.level()));
        assert!(after.notes().starts_with(before.notes()), "{written}");
    }
    assert_eq!(solve("verify sokoban --format json", &written).column("status"), ["solved"; 3]);
    assert_eq!(solve("sokoban --format sok", &written).stdout, written);
}

#[test]
fn sok_stores_the_whole_solution_after_some_moves() {
    let written = solve("sokoban --after rR --format sok", EASY).stdout;
    assert_eq!(solve("verify sokoban --format moves", written).stdout, "rRR\n");
}
