use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::grid::Point;
use sokoban_klotski::internal::klotski::{Algorithm, Blank, Layout, Reader, catalogue, solve};
use sokoban_klotski::internal::search::control::{Control, Resources};

use crate::random::puzzles;
use crate::{layout, named, options, with_blank};

/// Texts of 横刀立马, with `|` for a new line.
const HENGDAO: [&str; 16] = [
    "BAAC|BAAC|DEEF|DGHF|I..J",
    "BAAC/BAAC/DEEF/DGHF/I..J",
    "1A9BF0C00",
    "1a9bf0c",
    "short:4WVE1",
    "SHORT: 4wve1",
    "HAAIHAAIJBBKJNOKP@@Q",
    "HAAIHAAIJBBKJNOK[@@Q",
    "^11^|v11v|^<>^|v22v|2..2",
    "张曹曹马|张曹曹马|黄关关赵|黄甲乙赵|丙一一丁",
    "Title: x|张曹曹赵|张曹曹赵|马关关黄|马卒卒黄|卒..卒",
    "  张曹曹马|  飞操操超|  赵关羽黄|  云卒卒忠|  卒    卒|  口门门口",
    "張曹曹馬/飛操操超/趙關羽黃/雲兵兵忠/兵\u{3000}\u{3000}兵",
    "张 曹 曹 马|张 曹 曹 马|黄 关 关 赵|黄 卒 卒 赵|卒       卒",
    "张曹曹马张曹曹马黄关关赵黄卒卒赵卒空空卒",
    "1 2 2 3|1 2 2 3|4 5 5 6|4 7 8 6|9 . . 0",
];

fn shapes(layout: &Layout) -> Vec<&[Point]> {
    layout.pieces().iter().map(|piece| &piece.cells[..]).collect()
}

#[test]
fn every_notation_reads_the_same_layout() {
    let due = named("横刀立马");
    for text in HENGDAO {
        let read = layout(text);
        assert_eq!((shapes(&read), read.goals()), (shapes(&due), due.goals()), "{text}");
    }
    assert_eq!(layout(HENGDAO[10]).rows()[3..], ["马AB黄", "C..D"]);
    assert_eq!(named("short:AXCZN"), named("4FEA134"));
    assert_eq!(named("short:11111"), named("0"));
}

#[test]
fn blanks_at_the_edge_of_a_chinese_grid_are_empty_cells() {
    let read = layout("张曹曹马|张曹曹马|黄卒卒赵|黄卒卒赵|  关关");
    assert_eq!(read.rows()[4], ".关关.");
}

#[test]
fn rush_hour_boards_find_their_red_car() {
    let line = named("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM");
    assert_eq!((line.rows()[0].as_str(), line.goal_rows()[2].as_str()), ("IBB#..", "....AA"));
    assert_eq!(layout("AA...P|.....P|XX...P|......|......|......").goal_rows()[2], "....XX");
    assert_eq!(layout("AA....|......|.PP...|......|......|......").goal_rows()[2], "....PP");
}

#[test]
fn tiles_come_as_a_grid_or_as_one_board_a_line() {
    let square = named("1 2 3 / 4 5 6 / 7 0 8");
    assert_eq!(layout("1,2,3|4,5,6|7,0,8"), square);
    assert_eq!(square.goal_rows()[2], "7 8 0");
    assert_eq!(
        with_blank(Blank::First).read_argument("1 0 2 3").layout.unwrap().goal_rows()[0],
        "0 1"
    );
    assert_eq!(layout("1 2 3 0|4 5 6 7").height(), 2);

    let list = Reader::default().read("1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 7 8\n1A9BF0C00\n");
    assert_eq!(
        list.iter().map(|entry| entry.layout.is_ok()).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(list[0].layout, Ok(square));
}

#[test]
fn a_bad_puzzle_names_its_line_and_cause_and_spares_the_next() {
    let wide = format!("{}|.|Goal:|.A", "A".repeat(33));
    for (text, line, cause) in [
        ("BAA|BAAC|DEEF|DGHF|I..J", 1, "ragged rows"),
        ("BAAC|BAAC|DEEF|DGHF|I..B", 5, "piece B is in two parts"),
        ("Title: t|AA.|...|Goal:|A..|A..", 5, "another shape"),
        ("Title: t|AA.|...", 2, "no goal"),
        ("A.|Goal:|..", 3, "no goal"),
        ("A.|Goal:|.B", 3, "goal piece B is not on the board"),
        ("A.#|Goal:|..A", 3, "lies on a wall"),
        ("A.|Goal:|..A", 3, "the goal grid is 3 wide"),
        ("A.|Goal:|.A|Goal:|A.", 4, "a second Goal"),
        ("Title: t", 1, "no grid"),
        ("Title: t|Rules: rush-hour|AA.|Goal:|.AA", 2, "unknown key"),
        ("Rule: \x1b[2J|AA.|Goal:|.AA", 1, "unknown rule \"\\u{1b}[2J\""),
        ("Rule: rush-hour|A.|Goal:|.A", 2, "not a straight bar"),
        ("A?|Goal:|.A", 1, "unknown character '?'"),
        (&wide, 1, "32 by 32"),
        ("^11^|v11v|^<<^|v22v|2..2", 3, "half a piece"),
        ("3A9BF0C00", 1, "off the board"),
        ("1A9BF0C01", 1, "after the board is full"),
        ("1A9BFFC00", 1, "fewer than two"),
        ("short:ZZZZZ", 1, "past the last"),
        ("short:4WVE0", 1, "five digits"),
        ("1 2 3 4 0", 1, "square"),
        ("1 2|2 0", 2, "tile 2 appears twice"),
        ("1 2|99999999999 0", 2, "out of range"),
    ] {
        let file = format!("{text}|Title: next|{}", HENGDAO[0]).replace('|', "\n");
        let [bad, next] = Reader::default().read(&file).try_into().unwrap();
        let error = bad.layout.unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(next.layout, Ok(named("hengdao")));
    }
}

#[test]
fn the_catalogue_is_found_by_either_name_and_suggests_the_nearest() {
    let all = catalogue::all();
    assert_eq!(all.len(), 45);
    for entry in all {
        assert!(entry.layout.as_ref().unwrap().is_classic());
        for name in [&entry.title, &entry.name] {
            assert_eq!(
                catalogue::find(&name.as_ref().unwrap().to_uppercase()).unwrap().layout,
                entry.layout
            );
        }
    }
    assert_eq!(catalogue::find("峰迴路轉"), Some(catalogue::find("峰回路转").unwrap()));
    for (typed, meant) in [("hengdoa", "hengdao"), ("横刀立牛", "横刀立马"), ("zoutuo", "zoutou")]
    {
        let error = Reader::default().read_argument(typed).layout.unwrap_err();
        assert!(error.to_string().ends_with(&format!("did you mean {meant}?")), "{error}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for puzzle in puzzles(4).take(25) {
        let clean = puzzle.to_klo("Mixed Case");
        let mut pick = |choices: &[&'static str]| *choices.choose(&mut random).unwrap();
        let (mut text, gap) = (pick(&["", "\u{feff}"]).to_owned(), pick(&["", " "]));
        for line in clean.lines() {
            let line = match line.split_once(':') {
                Some((key, value)) if gap.is_empty() => format!("{}:{value}", key.to_uppercase()),
                Some((key, value)) => format!("{} :{value}", key.to_lowercase()),
                None => line.chars().map(String::from).collect::<Vec<_>>().join(gap),
            };
            let ending = pick(&["\n", "\r\n", " \t\r\n", "\r", "\n\n; a comment\n"]);
            text += &format!("{}{line}{ending}", pick(&["", "    ", "\t"]));
        }
        let [entry] = Reader::default().read(&text).try_into().unwrap();
        assert_eq!((entry.title.as_deref(), entry.layout), (Some("Mixed Case"), Ok(puzzle)));
    }
}

#[test]
fn damaged_text_never_panics_and_what_it_yields_can_be_written_and_searched() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let others = [
        "1 2 3|4 5 6|7 0 8",
        "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
        "Rule: by-shape|AB-.|#...|Goal:|...A|#...",
    ];
    let samples = [&HENGDAO[..], &others].concat();
    let alphabet: Vec<_> = "||||  ..#-/,:;@^v<>0129AXox卒曹口\u{3000}\r\0".chars().collect();
    let mut readable = 0;
    for round in 0..20_000 {
        let mut text: Vec<_> = samples.choose(&mut random).unwrap().chars().collect();
        for _ in 0..random.random_range(1..4) {
            let from = random.random_range(..=text.len());
            let to = text.len().min(from + random.random_range(..3_usize));
            let count = random.random_range(..3_usize);
            text.splice(from..to, alphabet.choose_multiple(&mut random, count).copied());
        }
        let text = String::from_iter(text).replace('|', "\n");
        let mut entries = Reader::default().read(&text);
        entries.extend((round % 20 == 0).then(|| with_blank(Blank::First).read_argument(&text)));
        for puzzle in entries.into_iter().filter_map(|entry| entry.layout.ok()) {
            readable += 1;
            let label = &puzzle.pieces()[0].label;
            let refusal = puzzle
                .after(&format!("{label}:L"))
                .err()
                .map(|it| it.to_string())
                .unwrap_or_default();
            assert!(!refusal.contains("names no") && !refusal.contains("not written"), "{text}");
            if !puzzle.rows().concat().contains('卒') {
                assert_eq!(layout(&puzzle.to_klo("t")).rows(), puzzle.rows(), "{text}");
            }
            if readable % 100 == 0 {
                let control = Control::new(&Resources::new(1 << 16, 0), None);
                solve(&puzzle, &options(Algorithm::Bfs, puzzle.default_metric()), &control);
            }
        }
    }
    assert!(readable > 1000, "only {readable} were readable");
}
