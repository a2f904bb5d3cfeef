//! `--show`, `--replay` and `--render`. The web page at work is in `web/tests`.

use std::fs::File;

use unicode_width::UnicodeWidthStr;

use crate::support::{EASY, Folder, PAIR, Run, solve};

#[test]
fn show_prints_a_board_for_each_box_moved_and_marks_it() {
    let shown = solve("verify sokoban --solution RRlldRR --show", PAIR).stdout;
    let due = "
 # # # # # # #     # # # # # # #     # # # # # # #
 # @ $   .   #     #     @[*]  #     #       *   #
 #   $   .   #     #   $   .   #     #     @[*]  #
 #           #     #           #     #           #
 # # # # # # #     # # # # # # #     # # # # # # #
Start             1. RR             2. lldRR
";
    assert!(shown.contains(due), "{shown}");
}

#[test]
fn chinese_labels_keep_the_columns_straight() {
    let shown =
        solve("verify klotski --solution 甲:R --show", "Title: t\n甲.a\n乙乙b\nGoal:\n.甲.\n...\n")
            .stdout;
    let columns_of = |label| -> Vec<_> {
        let line = shown.lines().skip(3).find(|line| line.contains(label)).unwrap();
        line.match_indices(label).map(|(at, _)| line[..at].width()).collect()
    };
    assert_eq!([columns_of('a'), columns_of('b')], [[8, 26], [8, 26]], "{shown}");
}

#[test]
fn colour_is_off_in_a_pipe_and_obeys_the_environment() {
    let has_colour = |variables: &[&str]| {
        let folder = Folder::with(&[]);
        let mut command = folder.command("sokoban --show");
        command.envs(variables.iter().map(|name| (name, "1")));
        Run::of(command, EASY).stdout.contains('\u{1b}')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

/// The first and the last picture of an animation.
fn ends_of(folder: &Folder, name: &str) -> [Vec<[u8; 3]>; 2] {
    let mut decoder = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    let (width, palette) =
        (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let (mut screen, mut first) = (vec![[0; 3]; width * usize::from(decoder.height())], None);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, indices) in
            (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into()))
        {
            for (pixel, &index) in
                screen[row * width + usize::from(frame.left)..].iter_mut().zip(indices)
            {
                *pixel = palette.as_chunks().0[usize::from(index)];
            }
        }
        first.get_or_insert_with(|| screen.clone());
    }
    [first.unwrap(), screen]
}

#[test]
fn a_gif_ends_on_a_picture_of_the_solved_puzzle() {
    let tiles = "Title: t\nAA.\nAB.\nGoal:\n...\n..B\n";
    for (puzzle, text, moves) in [("sokoban", PAIR, "RRlldRR"), ("klotski", tiles, "B:R")] {
        let folder = Folder::with(&[("in", text)]);
        folder.run(&format!("verify {puzzle} in --solution {moves} --render whole.gif"));
        folder.run(&format!("{puzzle} in --after {moves} --render end.gif"));
        let ([first, last], [solved, _]) =
            (ends_of(&folder, "whole.gif"), ends_of(&folder, "end.gif"));
        let is_like = |picture: &[[u8; 3]]| {
            let mut channels = picture.as_flattened().iter().zip(solved.as_flattened());
            channels.all(|(a, b)| a.abs_diff(*b) < 16)
        };
        assert!(is_like(&last) && !is_like(&first), "{puzzle}");
    }
}

#[test]
fn a_chinese_gif_names_the_pieces_of_huarong_dao_and_changes_nothing_else() {
    let folder = Folder::with(&[]);
    let start = |layout: &str, language: &str| {
        folder.run(&format!("klotski --layout {layout} --hint --lang {language} --render a.gif"));
        let [first, _] = ends_of(&folder, "a.gif");
        first
    };
    // 曹操 is in white, on the only red piece. Its two characters are wider than any label.
    let white_span = |picture: Vec<[u8; 3]>| {
        const WIDTH: usize = 5 * 64;
        let has_white = |&x: &usize| (64..128).any(|y| picture[y * WIDTH + x] == [255; 3]);
        (100..220).rfind(has_white).unwrap() - (100..220).find(has_white).unwrap()
    };
    assert!(white_span(start("hengdao", "en")) < 32 && white_span(start("hengdao", "zh")) > 64);
    assert!(start("1~2/0~3", "en") == start("1~2/0~3", "zh"));
}

#[test]
fn a_gif_of_a_long_solution_stays_small() {
    let folder = Folder::with(&[("in", "19#|8(#17-#|)#@$.14-#|19#")]);
    let run = folder.run("verify sokoban in --solution 400(uuurrdlldd)R --render long.gif");
    run.assert_says(0, "4,001 moves");
    assert!(folder.path("long.gif").metadata().unwrap().len() < 2_000_000);
    solve("sokoban --render two.gif", [EASY, PAIR].join("\n")).assert_says(2, "one solution");
}

/// `script`, from util-linux, lends the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn replay_follows_the_keys_and_gives_a_small_terminal_back() {
    use std::io::{Read, Write};
    use std::process::Stdio;

    for (last_key, status) in [("q", "status 0"), ("\u{3}", "status 130")] {
        let folder = Folder::with(&[("in", PAIR)]);
        let solve = env!("CARGO_BIN_EXE_solve");
        let line = format!(
            "stty rows 4 cols 12; '{solve}' sokoban in --optimal moves --replay; echo status $?; stty -a"
        );
        let mut command = folder.program("script");
        command
            .env("SHELL", "/bin/sh")
            .args(["-qc", &line, "/dev/null"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut type_and_see = |typed: &str, due: &str| {
            keys.write_all(typed.as_bytes()).unwrap();
            let mut seen = Vec::new();
            while !seen.ends_with(due.as_bytes()) {
                let mut byte = [0];
                screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("{due:?} never came"));
                seen.extend(byte);
            }
        };
        type_and_see("", "Move 0 of 7");
        type_and_see("\u{1b}[C", "Move 1 of 7");
        type_and_see("++++ ", "Move 7 of 7");
        type_and_see("g", "Move 0 of 7");
        type_and_see(last_key, "\u{1b}[?25h\u{1b}[?1049l");
        type_and_see("", status);
        type_and_see("", " icanon");
        child.wait().unwrap();
    }
}

/// It needs `script` and /proc.
#[cfg(target_os = "linux")]
#[test]
fn replay_ends_when_its_terminal_closes() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;
    use std::time::Duration;

    let (folder, solve) = (Folder::with(&[("in", PAIR)]), env!("CARGO_BIN_EXE_solve"));
    let line = format!("stty rows 24 cols 80; echo $$; exec '{solve}' sokoban in --replay");
    let mut command = folder.program("script");
    command.env("SHELL", "/bin/sh").args(["-qc", &line, "/dev/null"]);
    let mut terminal = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut screen, mut process) =
        (BufReader::new(terminal.stdout.take().unwrap()), String::new());
    screen.read_line(&mut process).unwrap();
    let mut words = screen.split(b' ').map(Result::unwrap);
    assert!(words.any(|word| word == b"paused"));
    terminal.kill().unwrap();
    terminal.wait().unwrap();

    // A process that has ended has no program, even while nobody has collected its status.
    let has_ended = |_| {
        std::thread::sleep(Duration::from_millis(50));
        std::fs::read_link(format!("/proc/{}/exe", process.trim())).is_err()
    };
    assert!((0..600).any(has_ended));
}
