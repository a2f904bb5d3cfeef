//! Reading, writing and building puzzles.

use std::collections::HashSet;
use std::io::{self, BufReader, Read};

use sokoban_klotski::Direction::{Down, Left, Right, Up};
use sokoban_klotski::{
    Blank, ErrorKind, Klotski, KlotskiAssumption, KlotskiCell as Cell, KlotskiLabel as Label,
    KlotskiMetric, KlotskiOptions, KlotskiReader, KlotskiRules, Legend, Sokoban, SokobanAssumption,
    SokobanCollection, SokobanEntry, SokobanEvaluator, SokobanOptions, SokobanReader, Solver,
    Terrain, Tile,
};

use crate::{PAIR, layout, level};

const TOY: &str = "1 2 3/4 0 6/7 5 8";

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk failed"))
    }
}

#[test]
fn a_new_collection_reads_back_with_its_titles_notes_and_solutions() {
    let pair = level(PAIR).with_title("Pair");
    let mut entry = SokobanEntry::new(&pair, "Author: Ada");
    entry.add_solution(&pair.verify("RRlldRR").unwrap());
    let untitled = SokobanEntry::new(&level("5#|#@$.#|5#"), "");
    let written =
        SokobanCollection { notes: "Collection: Mine".into(), entries: vec![entry, untitled] };

    let SokobanCollection { notes, entries } = written.to_string().parse().unwrap();
    assert_eq!((&*notes, entries.len()), ("Collection: Mine\n", 2));
    assert_eq!((entries[0].puzzle(), entries[1].title()), (Ok(pair), None));
    assert!(entries[0].notes().starts_with("Author: Ada\n"));
    assert_eq!(entries[0].stored_solutions().unwrap()[0].moves, "RRlldRR");
}

#[test]
fn a_stream_of_levels_may_have_any_line_ends_and_reports_a_failed_read() {
    let text = format!("Mine\n\n; One\n{PAIR}\n\n; Two\n5#|#$.-#|5#\n\n; Three\n{PAIR}\n");
    let clean: SokobanCollection = text.parse().unwrap();
    for end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", text.replace('\n', end));
        assert_eq!(
            SokobanReader::new(saved.as_bytes()).unwrap().into_collection().as_ref(),
            Ok(&clean)
        );
    }
    let error = clean.entries[1].puzzle().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::InvalidPuzzle { line: 11, .. }), "{error}");

    let mut reader = SokobanReader::new(text.as_bytes().chain(Broken)).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().title(), Some("One"));
    assert_eq!(reader.notes(), "Mine\n");
    assert_eq!(reader.last().unwrap().unwrap_err().kind(), ErrorKind::InvalidFile);
}

#[test]
fn a_legend_is_assumed_unless_it_is_given() {
    let (legend, pair): (Legend, _) = ("ragen".parse().unwrap(), level(PAIR));
    let text = legend.write(&pair.tiles()).unwrap();
    let read = |legend| {
        let entry =
            SokobanReader::with_legend(text.as_bytes(), legend).unwrap().next().unwrap().unwrap();
        (entry.puzzle().unwrap(), entry.assumed())
    };
    assert_eq!(read(None), (pair.clone(), vec![SokobanAssumption::Legend("ragen")]));
    assert_eq!(read(Some(legend.clone().into())), (pair, vec![]));
    assert_eq!((legend.tile("X"), legend.symbol(Tile::Player)), (Some(Tile::Box), Some("P")));

    let mut evaluator = SokobanEvaluator::new(Solver::default(), &SokobanOptions::default());
    let answer = evaluator.evaluate_line_in("#####|#PXO#|#####", Some(&legend), &mut Vec::new());
    assert_eq!(answer.unwrap().distance().exact(), Some(1));
}

#[test]
fn a_klo_file_reads_back_with_its_titles_and_solutions() {
    let (toy, classic) = (layout(TOY).with_title("Toy"), Klotski::named("hengdao").unwrap());
    let text = toy.to_klo(&[toy.verify("5:U 8:L").unwrap()]) + &classic.to_klo(&[]);
    let entries = KlotskiReader::default().read(&text);
    assert_eq!([entries[0].puzzle(), entries[1].puzzle()], [Ok(toy.clone()), Ok(classic)]);
    assert_eq!(entries[0].solutions, ["5:U 8:L"]);
    assert!(entries[0].assumed.contains(&KlotskiAssumption::TilesInOrder(Blank::Last)));
    assert_eq!(toy.canonical_text(), layout("1,2,3\n4,0,6\n7,5,8").canonical_text());
}

#[test]
fn a_goal_grid_whose_first_row_is_also_a_code_is_read_whole() {
    let grid = "ABBC\nABBC\nDEEF\nDGHF\nI..J";
    assert_eq!(layout(&format!("{grid}\nGoal:\n{grid}")).goal_rows().join("\n"), grid);
}

#[test]
fn a_stream_of_layouts_reports_a_failed_read_and_not_the_puzzle_that_it_cut_short() {
    let titles = |text: &mut dyn Read| -> Vec<_> {
        let entries = KlotskiReader::default().stream(BufReader::new(text));
        entries.map(|entry| entry.map(|it| it.title.unwrap()).map_err(|it| it.kind())).collect()
    };
    let text = "Title: A\n1 2\n0 3\nTitle: B\n1 2\n0 3\n".as_bytes();
    assert_eq!(titles(&mut { text }), [Ok("A".into()), Ok("B".into())]);
    assert_eq!(titles(&mut text.chain(Broken)), [Ok("A".into()), Err(ErrorKind::InvalidFile)]);
    assert_eq!(titles(&mut io::empty()), [Err(ErrorKind::NoPuzzle)]);
}

#[test]
fn every_built_in_puzzle_is_valid_and_can_be_rebuilt_from_its_cells() {
    let levels = Sokoban::BUILT_IN.iter().flat_map(|it| Sokoban::parse_all(it.1).unwrap());
    let levels: HashSet<_> = levels.map(Result::unwrap).collect();
    for level in &levels {
        let built = Sokoban::from_tiles(&level.tiles()).unwrap();
        assert_eq!(built.to_string(), level.to_string());
    }
    let layouts = Klotski::BUILT_IN.iter().flat_map(|it| Klotski::parse_all(it.1).unwrap());
    let layouts: HashSet<_> = layouts.map(Result::unwrap).collect();
    for layout in &layouts {
        let built =
            Klotski::from_cells(&layout.cells(), Some(&layout.goal_cells()), layout.rules());
        assert_eq!(built.unwrap().canonical_text(), layout.canonical_text());
    }
    assert!(levels.len() > Sokoban::BUILT_IN.len());
    assert!(layouts.contains(&Klotski::named("横刀立马").unwrap()));
    assert_eq!(Klotski::named(TOY), None);
}

#[test]
fn a_fault_in_a_grid_of_tiles_has_its_row_and_column() {
    let mut tiles = level(PAIR).tiles();
    tiles[3][5] = Tile::Player;
    let kind = Sokoban::from_tiles(&tiles).unwrap_err().kind();
    assert!(matches!(kind, ErrorKind::InvalidPuzzle { line: 4, column: Some(6), .. }), "{kind:?}");
    for rows in [vec![], vec![vec![]], vec![vec![Tile::Wall; 256]]] {
        assert!(Sokoban::from_tiles(&rows).is_err());
    }
}

#[test]
fn a_grid_of_cells_gets_the_usual_goal_and_is_checked_as_a_file_is() {
    let build = |cells: &[Vec<Cell>]| Klotski::from_cells(cells, None, KlotskiRules::default());
    assert_eq!(build(&layout(TOY).cells()), Ok(layout(TOY)));
    assert_eq!(
        build(&layout("hengdao").cells()).unwrap().goal_rows(),
        layout("hengdao").goal_rows()
    );

    let (letter, tile) = (|it| Cell::Piece(Label::Letter(it)), |it| Cell::Piece(Label::Number(it)));
    for (cells, cause) in [
        (vec![], "no rows"),
        (vec![vec![letter('A'); 2], vec![Cell::EMPTY]], "ragged"),
        (vec![vec![letter('A'), Cell::EMPTY, letter('A')]], "two parts"),
        (vec![vec![letter('#'), Cell::EMPTY]], "unknown character"),
        (vec![vec![tile(1), tile(1), Cell::EMPTY]], "twice"),
        (vec![vec![tile(1), Cell::Bare(Terrain::Wall), Cell::EMPTY]], "out of range"),
    ] {
        let error = build(&cells).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn sliding_block_moves_are_typed() {
    let toy = layout(TOY);
    let slide = |tile, way| toy.piece_move(Label::Number(tile), &[way]).unwrap();
    let moves = [slide(5, Up), slide(8, Left)];
    assert_eq!(toy.parse_moves("5 up, 8 left").unwrap(), moves);
    assert_eq!(toy.pieces().nth(moves[0].piece).unwrap().0, moves[0].label());
    assert_eq!(toy.check(&moves).unwrap().as_moves(), moves);
    assert_eq!(toy.check(&moves).unwrap().rank(KlotskiMetric::Moves), (2, 2));
    assert_eq!(toy.piece_move(Label::Number(9), &[Up]), None);
    let illegal = toy.after_moves(&[slide(5, Up), slide(1, Down)]).unwrap_err().kind();
    assert!(matches!(illegal, ErrorKind::IllegalMove { number: 2, .. }), "{illegal:?}");

    let hint =
        toy.hint_after(&moves[..1], &KlotskiOptions::default(), &Solver::default().attempt());
    assert_eq!(hint.unwrap().solution().unwrap().to_string(), "8:L");
    // This position lists its pieces in another order.
    assert!(layout("1 2 3/4 5 0/7 8 6").after_moves(&[slide(6, Up)]).unwrap().is_solved());
}

#[test]
fn a_saved_game_ends_at_its_mark_and_moves_are_counted_without_expanding_them() {
    assert_eq!(Sokoban::parse_saved_game("2r*d"), Ok(vec![Right; 2]));
    assert_eq!(Sokoban::count_moves("1000(500(lr))"), 1_000_000);
}
