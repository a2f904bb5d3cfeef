//! Sokoban boards in other programs' alphabets, moves in words, and files that are no boards.

use sokoban_klotski::internal::sokoban::format::{Collection, Legend, LegendError, lurd};
use sokoban_klotski::{Sokoban, SokobanReader};

use crate::support::{EASY, Folder, solve};

const ROOM: &str = " ######\n##. * #\n# $   #\n# $.@##\n######";

/// [`ROOM`] in a legend, with `between` its cells and `shape` round each row's `R`.
fn written(legend: &str, shape: &str, between: &str, joint: &str) -> String {
    let legend: Legend = legend.parse().unwrap();
    let rows = legend.cells(&ROOM.parse::<Sokoban>().unwrap().tiles()).unwrap();
    rows.iter().map(|row| shape.replace('R', &row.join(between))).collect::<Vec<_>>().join(joint)
}

fn id(options: &str, text: &str) -> Vec<String> {
    solve(&format!("sokoban --format json {options}"), text).column("id")
}

#[test]
fn a_named_legend_is_found_however_its_cells_are_set_out_and_is_said() {
    for legend in ["gym-sokoban", "ragen", "reasoning-gym", "puzzlescript"] {
        for text in [
            written(legend, "R", "", "\n"),
            written(legend, "  R ", " ", "\n"),
            written(legend, "R", " \t", "\r\n"),
            written(legend, "R", ",", "\n"),
            written(legend, "\"R\",", "", "\n"),
            written(legend, "R", "", "|"),
            format!("[{}]", written(legend, "['R']", "', '", ",\n ")),
            format!("{{\"grid\": [{}]}}", written(legend, "[R]", ",", ",")),
            format!("Array([{}], dtype=uint8)", written(legend, "[R]", ", ", ",\n       ")),
            format!("[\n{}\n]", written(legend, " [\n  \"R\"\n ]", "\",\n  \"", ",\n")),
            format!("int map[5][7] = {{\n{}\n}};", written(legend, "  {R},", ", ", "\n")),
        ] {
            let read: Collection = format!("Now:\n{text}\n\n{text}").parse().expect(&text);
            assert_eq!(read.entries.len(), 2, "{text}");
            for entry in read.entries {
                assert_eq!(entry.level(), ROOM.parse(), "{text}");
                let said = entry.assumed().last().unwrap().to_string();
                assert_eq!(said, format!("the legend is {legend}"));
            }
        }
    }
}

#[test]
fn what_was_assumed_is_in_every_format_and_plain_xsb_has_nothing() {
    let spaced = "# # # # # #\n# @   $ . #\n# # # # # #\n";
    let words = "spaces or separators stand between the squares";
    assert_eq!(solve("sokoban --format json", spaced).column("assumed"), [format!("[{words:?}]")]);
    solve("sokoban", spaced).assert_says(0, &format!("\nAssumed: {words}\nrR\n"));
    solve("sokoban --format csv", spaced).assert_says(0, words);
    assert_eq!(solve("sokoban --format json", EASY).column("assumed"), ["[]"]);
}

#[test]
fn a_given_legend_is_the_only_reading() {
    for legend in [
        "jumanji",
        "wall=-1,floor=0,goal=10,box=20,box-on-goal=30,player=7",
        "wall=W,floor=f,box=C,player=M",
        "wall=🧱,floor=⬜,goal=🎯,box=📦,box-on-goal=✅,player=🙂",
    ] {
        let text = legend
            .parse::<Legend>()
            .unwrap()
            .write(&ROOM.parse::<Sokoban>().unwrap().tiles())
            .unwrap();
        let run = solve(&format!("sokoban --format json --legend {legend}"), &text);
        assert_eq!((run.column("id"), run.column("assumed")), (id("", ROOM), vec!["[]".into()]));
        let line = text.replace('\n', "|");
        assert_eq!(
            solve(&format!("evaluate sokoban --legend {legend}"), line).stdout,
            solve("evaluate sokoban", ROOM.replace(' ', "-").replace('\n', "|")).stdout
        );
    }
    solve("sokoban --legend ragen", EASY).assert_says(2, "column 2: unknown character '@'");
    let run = solve("evaluate sokoban", "#####|#PXO#|#####\n[[0,0,0,0,0],[0,5,4,2,0],[0,0,0,0,0]]");
    assert_eq!(run.column("distance"), ["1", "1"]);
    assert_eq!(run.column("assumed")[0], r#"["the legend is ragen"]"#);
}

#[test]
fn numbers_that_programs_disagree_on_are_refused() {
    // Jumanji would read the box as the player.
    let small = "1 1 1 1 1\n1 4 3 2 1\n1 1 1 1 1\n";
    solve("sokoban", small).assert_says(2, "the board is in numbers");
    let run = solve("sokoban --legend wall=1,player=4,box=3,goal=2 --format moves", small);
    assert_eq!(run.stdout, "R\n");
    solve("sokoban", "#####\n#ACG#\n#####").assert_says(2, "characters are not known");
    let floats =
        "0 0 0 0 0\n0 5 4 2 0\n0 0 0 0 0".replace(' ', ".0e+00 ").replace('\n', ".0\n") + ".0";
    solve("sokoban", floats).assert_says(0, "the legend is gym-sokoban");
    solve("sokoban --legend gym-sokoban", "0,0,0,0,0\n0,5,4,?,0\n0,0,0,0,0")
        .assert_says(2, "line 2: unknown character '?'");
    let jumanji = format!("{0}1304021111\n{1}", "1111111111\n", "1111111111\n".repeat(8));
    solve("sokoban", jumanji).assert_says(0, "the legend is jumanji");
    solve("sokoban", "######\n#PXXO#\n######").assert_says(2, "goals: 1), in the legend of ragen");
}

#[test]
fn a_legend_goes_to_text_and_back_and_its_faults_are_named() {
    let level: Sokoban = ROOM.parse().unwrap();
    for legend in Legend::named() {
        let text = legend.write(&level.tiles()).unwrap();
        let reader = SokobanReader::with_legend(text.as_bytes(), Some(legend.clone().into()));
        assert_eq!(reader.unwrap().next().unwrap().unwrap().puzzle().as_ref(), Ok(&level));
        let again: Legend = legend.to_string().parse().unwrap();
        assert_eq!(again.write(&level.tiles()), legend.write(&level.tiles()));
    }
    let fault = |text: &str| text.parse::<Legend>().unwrap_err();
    assert_eq!(fault("gym"), LegendError::UnknownName);
    assert_eq!(fault("crate=1"), LegendError::UnknownTile("crate".into()));
    assert_eq!(fault("box=ab"), LegendError::BadSymbol("ab".into()));
    assert_eq!(fault("box=1,goal=1"), LegendError::RepeatedSymbol("1".into()));
    let written = "puzzlescript"
        .parse::<Legend>()
        .unwrap()
        .write(&"5#|#+$-#|5#".parse::<Sokoban>().unwrap().tiles());
    assert_eq!(written.unwrap_err().to_string(), "the legend has no symbol for player-on-goal");
}

#[test]
fn levels_on_one_line_need_no_blank_line_between_them() {
    let run = solve("sokoban --format moves", "5#|#@$.#|5#\n5#|#-$.#|5#\n5#|#.$@#|5#\n");
    assert_eq!(run.stdout, "R\n\nL\n");
    assert_eq!(solve("sokoban --format moves", "3#|#@#\n#$#|#.#|3#\n").stdout, "D\n");
}

#[test]
fn moves_may_be_words_and_unreadable_ones_are_invalid() {
    for text in [
        "Right, Right, Down, Left.",
        "[\"right\", \"right\", \"down\", \"left\"]",
        "[R, R, D, L]",
        "<answer>Right || Right || Down || Left</answer>",
        "Here is my plan:\n1. Move right 2\n2. Push **down**\n3. left\nThat solves it.",
        "Step 1: right x2\nStep 2: down\nStep 3: west",
        "1) r 2) r 3) d 4) l",
        "right -> right → down -> left",
        "→→↓←",
        "右，右，向下，左",
    ] {
        assert_eq!(lurd::read_any(text), lurd::read("rrdl"), "{text}");
    }
    let status = |moves: &str| {
        solve(&format!("verify sokoban --format json --solution {moves}"), EASY).column("status")
    };
    let statuses = ["right~3", "right,up", "right,sideways", "3~right", "rrx"].map(status).concat();
    assert_eq!(statuses, ["solved", "rejected", "invalid", "invalid", "invalid"]);
}

#[test]
fn a_file_that_is_no_board_gets_one_refusal_that_names_it() {
    let noise =
        (0..40_000_u32).map(|n| (n.wrapping_mul(n).wrapping_mul(2_654_435_761) >> 24) as u8);
    let picture: Vec<_> = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".iter().copied().chain(noise).collect();
    let pddl = "(define (problem p)\n\n(:init\n (at t1 p1)\n\n (blank p2))\n(:goal (at t1 p2)))";
    let json = "[\n {\"id\": \"A\", \"row\": 2, \"col\": 0},\n\n {\"id\": \"B\", \"row\": 0, \"col\": 3}\n]";
    let table = "car,way,col,row,size\nA,H,1,3,2\nB,V,4,1,3\nC,V,6,2,2\n";
    for command in ["sokoban", "klotski"] {
        for (text, cause) in [
            (&picture[..], "binary data"),
            (pddl.as_bytes(), "PDDL"),
            (json.as_bytes(), "list of pieces"),
            (table.as_bytes(), "list of pieces"),
        ] {
            let run = solve(&format!("{command} --format json"), text);
            assert_eq!(run.column("status"), ["invalid"], "{command}: {cause}");
            run.assert_says(2, cause);
        }
    }
}

#[test]
fn a_file_of_the_other_puzzle_names_the_other_command() {
    let folder = Folder::with(&[
        ("levels", &format!("Title: Set\n\nTitle: One\n{EASY}\nTitle: Two\n{EASY}")),
        ("blocks", "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n"),
        ("tiles", "1 2 3\n4 0 6\n7 5 8\n"),
        ("walled", "####\n#A.#\n####\nGoal:\n####\n#.A#\n####\n"),
    ]);
    for file in ["blocks", "tiles", "walled"] {
        folder.run(&format!("sokoban {file}")).assert_says(2, "use `solve klotski`");
    }
    let run = folder.run("klotski levels --format json");
    assert_eq!(run.results().len(), 1);
    run.assert_says(2, "use `solve sokoban`");
}
