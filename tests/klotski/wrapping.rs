//! Puzzles as people publish them. In these texts `~` is a new line.

use sokoban_klotski::internal::klotski::{Entry, Layout, Reader};

use crate::{layout, named};

const RUSH: &str = "BB...C/D..E.C/DXXE../D..E../F...GG/F.HHH.";
const EIGHT: &str = "4 1 3/7 0 5/8 2 6";
const BLOCKS: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

fn read(text: &str) -> Vec<Entry> {
    Reader::default().read(&text.replace('~', "\n"))
}

fn layouts(text: &str) -> Vec<Layout> {
    let layout = |entry: Entry| entry.layout.unwrap_or_else(|error| panic!("{text}: {error}"));
    read(text).into_iter().map(layout).collect()
}

fn with_goal(board: &str, goal: &str) -> Entry {
    Reader { goal: Some(goal.to_owned()), ..Reader::default() }.read_argument(board)
}

#[test]
fn any_wrapping_comes_off_any_board() {
    // What comes first, before a row, between cells, after a row, between rows, and last.
    let wrappings = [
        ["Look at this one:~```text~", "", "", "", "~", "~```~Can it be done?"],
        ["# Tuesday~#7~", "", " ", "", "~", "~# the end"],
        ["Puzzle 12~---------~", "  ", " ", "  // a row", "\r~", ""],
        ["> Try it.~>~", "> > ", "\t", "", "~", ""],
        ["", "", ",", ",,", "~", "~,,,"],
        ["", "\"", "\";\"", "\"", "~", ""],
        ["board = [~", "  ['", "', '", "'],", "~", "~]"],
        ["array([", "[", " ", "]", "~ ", "])"],
        ["[", "[\"", "\",\"", "\"]", ",", "]"],
        ["[~", " [~  \"", "\",~  \"", "\"~ ]", ",~", "~]"],
        ["", "[", "] [", "]", "~", ""],
        ["[", "", " ", "", "; ", "]"],
        ["| | | |~|:-:|---|---|~", "| ", " | ", " |", "~", ""],
        ["+---+---+~", "| ", " | ", " |", "~+---+---+~", "~+---+---+"],
        ["┌──────┐~", "│", " ", "│", "~", "~└──────┘"],
        ["【", "", "，", "", "／", "】"],
        ["", "", "\u{3000}", "\u{a0}", "~~", ""],
        ["1) ", "", " ", "", " / ", "  (not so hard)"],
        ["Start: ", "", "", "", "/", ""],
        ["Title: x~", "", " ", "", "~", ""],
        ["", "", ",", "", ",", ""],
    ];
    for board in [RUSH, EIGHT, BLOCKS] {
        for [first, before, between, after, joint, last] in wrappings {
            let row = |row: &str| {
                let cells: Vec<_> = row.replace(' ', "").chars().map(String::from).collect();
                format!("{before}{}{after}", cells.join(between))
            };
            let rows: Vec<_> = board.split('/').map(row).collect();
            let text = format!("{first}{}{last}", rows.join(joint));
            assert_eq!(layouts(&text), [named(board)], "{text}");
            assert_eq!(
                layouts(&format!("{text}~~~{text}")),
                [named(board), named(board)],
                "{text}"
            );
        }
    }
}

#[test]
fn the_empty_cell_has_one_rule_on_one_line_or_several() {
    for board in [RUSH, BLOCKS, "曹曹张卒/曹曹张卒/关关赵马/黄卒赵马/黄卒.."] {
        for empty in ["0", "-", "o", "O", "_", "*", "·", "□", "口", "〇", "＿", "０"] {
            for joint in ["~", "/", ""] {
                let text = board.replace('.', empty).replace('/', joint);
                assert_eq!(layouts(&text), [named(board)], "{text}");
            }
        }
    }
    for text in ["BAAC~BAAC~DEEF~DGHF~I  J", "B,A,A,C~B,A,A,C~D,E,E,F~D,G,H,F~I,,,J"] {
        assert_eq!(layouts(text), [named(BLOCKS)], "{text}");
    }
    assert_eq!(layouts("|BB   C|~|D  E C|~|DXXE    =>~|D  E  |~|F   GG|~|F HHH |"), [named(RUSH)]);
    for blank in ["_", ".", "x", "*", "-1", "None", "9", ""] {
        let text = format!("4,1,3~7,{blank},5~8,2,6");
        assert_eq!(layouts(&text), [named(EIGHT)], "{text}");
    }
}

#[test]
fn sizes_numbers_and_figures_are_no_cells() {
    let line = RUSH.replace('/', "").replace('.', "o");
    for (text, due) in [
        ("3~4 1 3~7 0 5~8 2 6".to_owned(), EIGHT),
        ("3 3~~413~705~826".to_owned(), EIGHT),
        ("413705826".to_owned(), EIGHT),
        ("# 3 3~4 1 3 # a~7   5~8 2 6".to_owned(), EIGHT),
        ("413 705 826".to_owned(), EIGHT),
        ("17  4 1 3 7 0 5 8 2 6  10 2551".to_owned(), EIGHT),
        (format!("4x5~{}", BLOCKS.replace('/', "~")), BLOCKS),
        (format!("6 6~7~{}", RUSH.replace('/', "~")), RUSH),
        (format!("08 {line} 1247"), RUSH),
        (format!("name,board,moves~first,{line},8"), RUSH),
        (format!("- {line} # easy"), RUSH),
    ] {
        assert_eq!(layouts(&text), [named(due)], "{text}");
    }
    assert_eq!(layouts("3~413~705~826~3~413~705~826"), [EIGHT, EIGHT].map(named));
    // The first puzzle's number is also its last tile.
    let numbered = layouts("1 4 3 2 7 0 5 8 6 1~2 4 1 3 7 0 5 8 2 6");
    assert_eq!(numbered, [named("4 3 2/7 0 5/8 6 1"), named(EIGHT)]);
}

#[test]
fn comments_take_no_level_numbers_and_headings_are_titles() {
    let grid = BLOCKS.replace('/', "~");
    let text = format!(
        "Author: me~~# Set one~~Warm up~{grid}~# next~{grid}~~Level 3:~{EIGHT}~#1~Hard: {RUSH}~~横刀立马~{grid}"
    );
    let titles: Vec<_> = read(&text).into_iter().map(|it| it.title.unwrap_or_default()).collect();
    assert_eq!(titles, ["Warm up", "", "Level 3", "Hard", "横刀立马"]);
    assert_eq!(layouts(&text), [BLOCKS, BLOCKS, EIGHT, RUSH, BLOCKS].map(named));
}

#[test]
fn a_goal_whose_rows_all_look_like_comments_ends_at_a_blank_line() {
    let walled = "#A-~Goal:~#-A";
    assert_eq!(layouts(&format!("{walled}~~{BLOCKS}")), [layout("#A-|Goal:|#-A"), named(BLOCKS)]);
}

#[test]
fn a_blank_line_parts_ruled_grids() {
    for grid in ["4|1|3~-+-+-~7|0|5~-+-+-~8|2|6", "|4|1|3|~|--|--|--|~|7|0|5|~|8|2|6|"] {
        assert_eq!(layouts(&format!("{grid}~~{grid}")), [EIGHT, EIGHT].map(named), "{grid}");
    }
}

#[test]
fn the_red_car_has_one_rule_on_one_line_or_several() {
    for (red, other) in [("X", "A"), ("A", "G"), ("r", "A"), ("R", "G"), ("x", "G"), ("Z", "G")] {
        for joint in ["~", "/", ""] {
            let text = RUSH.replace('G', other).replace('X', red).replace('/', joint);
            assert_eq!(layouts(&text)[0].goal_rows()[2], format!("....{red}{red}"), "{text}");
        }
    }
}

#[test]
fn a_digit_may_stand_for_several_pieces_of_one_shape() {
    let cells =
        |layout: &Layout| layout.pieces().iter().map(|it| it.cells.clone()).collect::<Vec<_>>();
    for text in [
        "2112~2112~2332~2442~4004",
        "2113~2113~4556~4776~7..7",
        "34433443322331131001",
        "2 1 1 3~2 1 1 3~4 5 5 6~4 7 8 6~9 0 0 10",
        "[[1,0,0,2],[1,0,0,2],[3,4,4,5],[3,6,7,5],[8,-1,-1,9]]",
        "张飞 曹操 曹操 马超~张飞 曹操 曹操 马超~黄忠 关羽 关羽 赵云~黄忠 卒 卒 赵云~卒 空 空 卒",
    ] {
        assert_eq!(cells(&layouts(text)[0]), cells(&named(BLOCKS)), "{text}");
    }
}

#[test]
fn where_two_readings_stand_both_are_named() {
    for (text, message) in [
        (RUSH.replace('X', "Z").replace('G', "A"), "either Z or A could be the red car"),
        ("BAAC/BAAC/DEEF/DGHF/I0oJ".to_owned(), "either '0' or 'o' could be the empty cell"),
        ("BAAC/BAAC/DEEF/DGHF/IKLJ".to_owned(), "no empty cell"),
        ("2112/2112/2332/2442/0440".to_owned(), "could stand for"),
        ("9 4 1 3 7 0 5 8 2 6".to_owned(), "a tile or the number of the puzzle"),
        ("1 2 3 4 5 6 7 0 8 9 10 11".to_owned(), "do not make a square"),
        ("1 2 3~4 5 0~7 8 six".to_owned(), "ragged"),
        ("7 8~1 2 3~4 5 0".to_owned(), "ragged"),
        (format!("{EIGHT}~Gaol: 1 2 3/8 0 4/7 6 5"), "unknown key"),
        ("413705826 goal 123804765".to_owned(), "not a grid"),
    ] {
        let [entry] = read(&text).try_into().unwrap();
        let error = entry.layout.unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    let error = read("413~705~826~~which has the goal~123~804~765").remove(0).layout.unwrap_err();
    assert!(error.to_string().contains("this puzzle's goal or another puzzle"), "{error}");
}

#[test]
fn a_goal_is_read_in_any_notation() {
    let spiral = ["1 2 3", "8 0 4", "7 6 5"];
    for goal in
        ["1 2 3/8 0 4/7 6 5", "123804765", "[[1,2,3],[8,_,4],[7,6,5]]", "1 2 3\n8 0 4\n7 6 5"]
    {
        let given = with_goal(EIGHT, goal);
        assert_eq!(given.assumed, []);
        assert_eq!(given.layout.as_ref().unwrap().goal_rows(), spiral, "{goal}");
        for key in ["Goal:", "goal_state =", "Target state:", "# Goal~"] {
            let text = format!("{}~~{key} {goal}", EIGHT.replace('/', "~"));
            assert_eq!(layouts(&text), [given.layout.clone().unwrap()], "{text}");
        }
        let layout = given.layout.unwrap();
        assert_eq!(
            layouts(&format!("Goal:~{goal}~~Start:~{EIGHT}")),
            std::slice::from_ref(&layout)
        );
        assert_eq!(layouts(&layout.to_klo("again")), [layout]);
    }
    let corner = with_goal("hengdao", "AA00/AA00/0000/0000/0000").layout.unwrap();
    assert_eq!(corner, layout("BAAC|BAAC|DEEF|DGHF|I..J|Goal:|AA..|AA..|....|....|...."));
    assert_eq!(with_goal("hengdao", "曹曹../曹曹../..../..../....").layout, Ok(corner));

    // The pieces of a code or a built-in layout are known only by their shapes.
    for goal in ["1A9BF0C00", "hengdao", "^11^/v11v/^<>^/v22v/2..2"] {
        assert!(with_goal("ZYYX/ZYYX/WVVU/WTSU/R..Q", goal).layout.unwrap().is_solved(), "{goal}");
    }
    let westward = with_goal(RUSH, "....../....../XX..../....../....../......").layout.unwrap();
    assert!(westward.rules().rush_hour && westward.goal_rows()[2] == "XX....");
    let error = with_goal(EIGHT, "1 2/3 0").layout.unwrap_err().to_string();
    assert!(error.contains("--goal: the goal grid is 2 wide"), "{error}");
}

#[test]
fn an_endless_input_is_read_a_puzzle_at_a_time() {
    let texts = ["1A9BF0C00", EIGHT, "413~705~826~", "Title: t~A.~Goal:~.A", "# c~413705826"];
    for text in texts {
        let lines = text.split('~').cycle();
        let mut entries = Reader::default().entries(lines).take(200);
        assert!(entries.all(|entry| entry.layout == read(text)[0].layout), "{text}");
    }
}

/// Each line of the second file has the `id`, the status and the solution that 0.1.0 gave.
#[cfg(feature = "cli")]
#[test]
fn what_the_first_release_read_keeps_its_meaning_and_its_id() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/klotski/fixtures/release-0.1.0.klo");
    let mut solve = std::process::Command::new(env!("CARGO_BIN_EXE_solve"));
    let output = solve.args(["klotski", file, "--format", "json"]).output().unwrap().stdout;
    let brief = |line: &str| {
        let result: serde_json::Value = serde_json::from_str(line).unwrap();
        let values = ["id", "status", "solution"].iter().filter_map(|key| result[key].as_str());
        values.collect::<Vec<_>>().join(" ")
    };
    let results: Vec<_> = String::from_utf8(output).unwrap().lines().map(brief).collect();
    assert_eq!(results, include_str!("fixtures/release-0.1.0.ids").lines().collect::<Vec<_>>());
}
