//! What the reader assumes, and the exits that are drawn round boards. `~` is a new line.

use sokoban_klotski::Direction;
use sokoban_klotski::internal::klotski::{Assumption, Entry, GoalOptions, Reader};

const RUSH: &str = "BB...C~D..E.C~DXXE..~D..E..~F...GG~F.HHH.";
const UPRIGHT: &str = "..BB..~..X...~CCX...~......~DD....~......";
const BLOCKS: &str = "BAAC~BAAC~DEEF~DGHF~I..J";
const EIGHT: &str = "4 1 3~7 0 5~8 2 6";

fn read_with(exit: Option<Direction>, red: Option<char>, text: &str) -> Vec<Entry> {
    let options = GoalOptions { exit, red, ..GoalOptions::default() };
    Reader { options, goal: None }.read(&text.replace('~', "\n"))
}

fn read(text: &str) -> Vec<Entry> {
    read_with(None, None, text)
}

/// The goal piece and its top left cell, or the fault.
fn goal(entry: &Entry) -> String {
    entry.layout.as_ref().map_or_else(ToString::to_string, |layout| {
        let goal = &layout.goals()[0];
        format!(
            "{} {} {}",
            layout.pieces()[goal.piece].label,
            goal.cells[0].row,
            goal.cells[0].column
        )
    })
}

/// Each row in place of the `R` of `shape`, or of `open` for the third row.
fn framed(board: &str, shape: &str, open: &str) -> String {
    let row = |(index, row)| if index == 2 { open } else { shape }.replace('R', row);
    board.split('~').enumerate().map(row).collect::<Vec<_>>().join("~")
}

#[test]
fn every_guess_is_listed() {
    let said =
        |text: &str| -> Vec<_> { read(text)[0].assumed.iter().map(|it| it.to_string()).collect() };
    assert_eq!(
        said(&RUSH.replace('.', "_")),
        [
            "the board is Rush Hour",
            "'_' is an empty cell",
            "the red car is X",
            "the exit is at the right",
            "the goal is piece X at the right edge"
        ]
    );
    assert_eq!(
        said(BLOCKS),
        ["the exit is at the bottom", "the goal is piece A at the bottom edge"]
    );
    assert_eq!(said(EIGHT)[1], "the goal is the tiles in order with the blank last");
    assert_eq!(said("1A9BF0C00")[0], "the text is a Huarong Dao common code");
    for text in ["A.~Goal:~.A", "Rule: rush-hour~AA.~Goal:~.AA", "1 2~0 3~Goal:~1 2~3 0"] {
        assert_eq!(said(text), [""; 0], "{text}");
    }
}

#[test]
fn a_gap_an_arrow_a_letter_or_a_word_is_the_exit() {
    let boxed = |board, open, bottom| format!("+------+~{}~{bottom}", framed(board, "|R|", open));
    let walled = |board, open, bottom: &str| {
        format!("{}~{}~{bottom}", "#".repeat(bottom.chars().count()), framed(board, "#R#", open))
    };
    for (text, due) in [
        (boxed(RUSH, " R|", "+------+"), "X 2 0"),
        (boxed(RUSH, "|R", "+------+"), "X 2 4"),
        (boxed(RUSH, "<R|", "+------+"), "X 2 0"),
        (boxed(UPRIGHT, "|R|", "+-- ---+"), "X 4 2"),
        (walled(RUSH, ".R#", "########"), "X 2 0"),
        (walled(RUSH, "#R", "########"), "X 2 4"),
        (walled(BLOCKS, "#R#", "##..##"), "A 3 1"),
        (walled(BLOCKS, "#R#", "###  #"), "A 3 2"),
        (framed(RUSH, "R", "R>"), "X 2 4"),
        (framed(RUSH, "R", "R->"), "X 2 4"),
        (framed(RUSH, "R", "R <-- exit"), "X 2 4"),
        (framed(RUSH, "   R", "<= R"), "X 2 0"),
        (framed(RUSH, "     R", "EXIT R"), "X 2 0"),
        (framed(RUSH, " R", "KR"), "X 2 0"),
        (framed(RUSH, "R", "RK"), "X 2 4"),
        (format!("6 6~4~  K~{UPRIGHT}"), "X 0 2"),
        (format!("{UPRIGHT}~  v"), "X 4 2"),
        (format!("{UPRIGHT}~  ↓"), "X 4 2"),
        (format!("{BLOCKS}~EXIT"), "A 3 1"),
        (format!("The exit is on the left.~{RUSH}"), "X 2 0"),
        (boxed(UPRIGHT, "|R|", "+--↓---+"), "X 4 2"),
        (format!("# =======~# Take the block to the exit~# ------ #~{BLOCKS}"), "A 3 1"),
        ("..B..~PPB..K~.....".to_owned(), "P 1 3"),
    ] {
        let twice = read(&format!("{text}~~{text}"));
        assert_eq!(twice.iter().map(goal).collect::<Vec<_>>(), [due; 2], "{text}");
    }
}

#[test]
fn an_exit_that_cannot_be_used_is_the_cause() {
    for (text, cause) in [
        (UPRIGHT.to_owned(), "the red car X stands upright"),
        (format!("{}~+-- ---+", framed(RUSH, "|R|", " R|")), "more than one exit"),
        (RUSH.replace("D..E..", "D..E.. =>"), "in line with the exit"),
        (framed(BLOCKS, "R", "R =>"), "does not line up with the exit at the right"),
        (framed(EIGHT, "R", "R ->"), "numbered tiles do not have"),
    ] {
        let [entry] = read(&text).try_into().unwrap();
        assert!(goal(&entry).contains(cause), "{text}: {}", goal(&entry));
    }
}

#[test]
fn a_note_names_the_red_car_or_the_exit_of_its_own_board() {
    for (note, due) in [
        ("The red car is G.", "G 4 4"),
        ("; G is the red car", "G 4 4"),
        ("Note: red car = B, exit on the left", "B 0 0"),
        ("; the exit is on the left", "X 2 0"),
        ("The exit is on the left.", "X 2 0"),
        ("// Red car: C. Exit: bottom", "C 4 5"),
        ("; A red car is stuck. The red car is 2 cells long", "X 2 4"),
        ("; E is in the red car's way, so move G to the red car", "X 2 4"),
        ("; move D up to clear the exit", "X 2 4"),
    ] {
        for text in [
            format!("{RUSH}~~{note}~{RUSH}~~{RUSH}"),
            format!("{RUSH}~~{RUSH}~{note}~~{RUSH}"),
            format!("Title: a~{RUSH}~Title: b~{RUSH}~{note}~Title: c~{RUSH}"),
        ] {
            let goals: Vec<_> = read(&text).iter().map(goal).collect();
            assert_eq!(goals, ["X 2 4", due, "X 2 4"], "{text}");
        }
    }
    for (text, cause) in [
        (format!("; the red car is Z~{RUSH}"), "Z is not on the board"),
        (format!("; the red car is G~{RUSH}~; the red car is B"), "either G or B"),
        (format!("; the exit is at the top left~{RUSH}"), "more than one exit"),
        (format!("; exit: left~{}", framed(RUSH, "R", "R>")), "more than one exit"),
    ] {
        assert!(goal(&read(&text)[0]).contains(cause), "{text}");
    }
    let noted = format!("; the red car is G, and the exit is on the left~{RUSH}");
    assert_eq!(goal(&read_with(Some(Direction::Right), Some('X'), &noted)[0]), "X 2 4");
}

#[test]
fn the_user_can_name_the_exit_and_the_piece() {
    for (exit, red, text, due) in [
        (Some(Direction::Left), None, RUSH, "X 2 0"),
        (None, Some('G'), RUSH, "G 4 4"),
        (Some(Direction::Down), Some('C'), RUSH, "C 4 5"),
        (Some(Direction::Up), None, UPRIGHT, "X 0 2"),
        (Some(Direction::Up), None, BLOCKS, "A 0 1"),
        (None, Some('E'), BLOCKS, "E 4 1"),
        (Some(Direction::Right), None, "BBCC.~AADE.~AADFG~HHIIJ", "A 1 3"),
        (None, Some('Z'), RUSH, "line 1: goal piece Z is not on the board"),
    ] {
        assert_eq!(goal(&read_with(exit, red, text)[0]), due, "{text}");
    }
}

#[test]
fn a_second_grid_is_the_goal_if_a_label_says_so_and_is_otherwise_remarked_on() {
    let spiral = "1 2 3~8 0 4~7 6 5";
    let due = read(&format!("{EIGHT}~Goal:~{spiral}")).remove(0).layout;
    for text in [
        format!("Estado inicial:~{EIGHT}~~Estado final:~{spiral}"),
        format!("Startzustand~{EIGHT}~~Zielzustand~{spiral}"),
        format!("初始状态：~{EIGHT}~目标状态：~{spiral}"),
        format!("; start~{EIGHT}~; the goal~{spiral}"),
        format!("% goal state~{spiral}~~% initial state~{EIGHT}"),
    ] {
        let [entry] = read(&text).try_into().unwrap();
        assert_eq!(entry.layout, due, "{text}");
    }
    let is_remarked = |text: String| read(&text)[0].assumed.contains(&Assumption::NextGridIsPuzzle);
    assert!(is_remarked(format!("{EIGHT}~~{spiral}")));
    assert!(is_remarked(format!("{EIGHT}~~0 1 2~3 4 5~6 7 8")));
    assert!(is_remarked("4 1 3 7 0 5 8 2 6~1 2 3 8 0 4 7 6 5".to_owned()));
    assert!(!is_remarked(format!("{RUSH}~~{}", RUSH.replace('G', "J"))));
    assert!(is_remarked(format!("{BLOCKS}~~AA..~AA..~....~....~....")));
    assert!(!is_remarked(format!("Title: a~{EIGHT}~Title: b~{spiral}")));
    for text in [
        format!("{EIGHT}~=>~{spiral}"),
        format!("{EIGHT}~=>~~{spiral}"),
        format!("Start:~{EIGHT}~~Maali:~{spiral}"),
        format!("Alku:~{EIGHT}~~Maali:~1 2 3~4 5 6~7 8 0"),
    ] {
        assert!(goal(&read(&text)[0]).contains("put Goal: or Title: above it"), "{text}");
    }
}

#[test]
fn rows_of_digits_are_one_board_with_the_usual_pieces() {
    let sizes = |text| {
        let [entry] = read(text).try_into().unwrap();
        let mut sizes: Vec<_> =
            entry.layout.unwrap().pieces().iter().map(|it| it.cells.len()).collect();
        sizes.sort();
        sizes
    };
    for text in ["0110~4114~4224~2222~2222", "2113~2113~7755~4466~7700"] {
        assert_eq!(sizes(text), [1, 1, 1, 1, 2, 2, 2, 2, 2, 4], "{text}");
    }
    assert_eq!(read("4110~4110~1100").len(), 1);
}

#[test]
fn arrays_of_floats_and_with_a_type_are_the_same_tiles() {
    for text in [
        "[[4. 1. 3.]~ [7. 0. 5.]~ [8. 2. 6.]]",
        "Array([[4, 1, 3],~       [7, 0, 5],~       [8, 2, 6]], dtype=int32)",
        "tensor([[4., 1., 3.], [7., 0., 5.], [8., 2., 6.]], dtype=torch.float64)",
        "4.0,1.0,3.0~7.0,0.0,5.0~8.0,2.0,6.0",
    ] {
        let [entry] = read(text).try_into().unwrap();
        assert_eq!(entry.layout, read(EIGHT)[0].layout, "{text}");
    }
}

#[test]
fn each_solution_stays_with_its_puzzle() {
    let text =
        "A..~Goal:~..A~~Solution: A:R~A:R~Solution: 1 moves~~B.~Goal:~.B~Solution:~1. B right";
    let solutions: Vec<_> = read(text).into_iter().map(|entry| entry.solutions).collect();
    assert_eq!(solutions, [["A:R\nA:R"], ["1. B right"]]);
}
