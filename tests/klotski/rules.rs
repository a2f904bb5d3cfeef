use crate::{layout, named};

#[test]
fn a_solution_is_counted_in_all_three_metrics() {
    let solution = layout("A..|...|Goal:|...|..A").check("A:r, A:RD").unwrap();
    assert_eq!(solution.to_string(), "A:RRD");
    assert_eq!([solution.moves(), solution.slides(), solution.steps()], [1, 2, 3]);
}

#[test]
fn a_rejection_names_the_first_illegal_move_and_why() {
    let puzzle = layout("AB-.|#...|Goal:|...A|#...");
    for (moves, why) in [
        ("B:D A:U", "move 2 (A:U) leaves the board"),
        ("A:D Z:R", "move 1 (A:D) hits the wall at row 2, column 1"),
        ("A:D nonsense", "move 2 (nonsense) is not written as"),
        ("A:R", "move 1 (A:R) is blocked by B at row 1, column 2"),
        ("B:R", "move 1 (B:R) enters the gate at row 1, column 3"),
        ("Z:R", "move 1 (Z:R) names no piece"),
        ("B:", "move 1 (B:) is not written as"),
        ("B+1", "move 1 (B+1) is not written as"),
        ("\x1b[2J", "move 1 (\\u{1b}) is not written as"),
        ("B:D A:RR", "the moves are legal but do not solve"),
    ] {
        let message = puzzle.check(moves).unwrap_err().to_string();
        assert!(message.starts_with(why), "{message}");
    }
    assert!(puzzle.after("B:D").unwrap().check("A:RRR").is_ok());
}

#[test]
fn vehicles_move_along_their_length() {
    let puzzle = named("oooooooooBooAAoBoooooooooooooooooooo");
    assert_eq!(puzzle.check("B-1 A+4").unwrap().to_string(), "B:U A:RRRR");
    assert!(puzzle.check("B:L").unwrap_err().to_string().contains("sideways"));
    assert!(puzzle.check("B+999999999999").unwrap_err().to_string().contains("leaves the board"));
}

#[test]
fn only_by_shape_lets_a_like_piece_stand_in() {
    assert!(layout("AB.|Goal:|..A").check("B:R").is_err());
    assert!(layout("Rule: by-shape|AB.|Goal:|..A").check("B:R").is_ok());
}

#[test]
fn classic_pieces_have_their_traditional_names() {
    let names = named("hengdao").traditional_names().unwrap();
    assert_eq!(names.join(" "), "张飞 曹操 赵云 马超 关羽 黄忠 卒 卒 卒 卒");
    assert_eq!(
        named("黄曹曹马/黄曹曹马/张关关赵/张卒卒赵/卒..卒").traditional_names().unwrap()[0],
        "黄忠"
    );
    assert_eq!(layout("A.|Goal:|.A").traditional_names(), None);
}

#[test]
fn moves_may_be_written_as_on_a_puzzle_card() {
    let puzzle = named("oooooooooBooAAoBoooooooooooooooooooo");
    for moves in ["BU1 AR4", "1. Bu, 2. AR6", "B↑ A→2→2"] {
        assert_eq!(puzzle.check(moves).unwrap().to_string(), "B:U A:RRRR", "{moves}");
    }
    assert!(puzzle.check("AR6").unwrap_err().to_string().contains("blocked by B"));
    assert_eq!(named("1 2 3/4 0 6/7 5 8").check("5U 8L").unwrap().steps(), 2);
}

#[test]
fn a_chinese_move_is_taken_where_only_one_piece_fits() {
    let hengdao = named("hengdao");
    let after = |moves| hengdao.after(moves).map_err(|rejection| rejection.to_string());
    assert_eq!(after("卒右二，馬超下一格").unwrap(), after("I:RR D:D").unwrap());
    assert!(after("卒下").unwrap_err().contains("could be made by G or by H"));
    assert!(after("卒上").unwrap_err().contains("no piece of that name"));
    let named_pieces = named("张曹曹马/张曹曹马/黄..赵/黄卒卒赵/卒关关卒");
    assert_eq!(named_pieces.after("曹操下").unwrap(), named_pieces.after("曹:D").unwrap());
}

#[test]
fn moves_may_be_written_in_words_and_lists() {
    let puzzle = named("oooooooooBooAAoBoooooooooooooooooooo");
    for moves in [
        "B up, A right 4",
        "Move car B up by 1 space, then move A to the right 4 cells.",
        "[\"B:U\", \"A:RRRR\"]",
        "[('B', 'up', 1), ('A', 'right', 4)]",
        "B U 1\nA R 4",
        "[B-] [A+] [A+3]",
        "B-up A:right A-right A right, right",
        "Solved in 2 moves\n\n1. B up      3. A right 2\n2. A right 2 (卒)\n\nbfs: 0.40 ms",
    ] {
        let solution = puzzle.check(moves).map(|solution| solution.to_string());
        assert_eq!(solution.as_deref(), Ok("B:U A:RRRR"), "{moves}");
    }
    let digits = layout("12..|....|Goal:|....|1..2");
    assert_eq!(digits.check("1 down 2 right 2, down").unwrap().to_string(), "1:D 2:RRD");
}

#[test]
fn tiles_are_moved_by_their_numbers_or_by_the_directions_of_the_blank() {
    let tiles = named("1 2 3/0 4 6/7 5 8");
    for moves in ["4 5 8", "[4, 5, 8]", "RDR", "r d r", "Right, Down, Right", "4 left 5 up 8 left"]
    {
        assert_eq!(tiles.check(moves).unwrap().to_string(), "4:L 5:U 8:L", "{moves}");
    }
    let fault = |moves| tiles.check(moves).unwrap_err().to_string();
    assert_eq!(fault("LUL"), "move 1 (LUL) leaves the board");
    assert_eq!(fault("4 8"), "move 2 (8) names a tile that is not beside the blank");
}
