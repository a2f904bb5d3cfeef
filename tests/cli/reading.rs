//! Sokoban files as people have them.

use sokoban_klotski::internal::sokoban::Level;
use sokoban_klotski::internal::sokoban::format::{Collection, lurd};

use crate::support::{EASY, Folder, solve};

/// `B` stands for a board.
fn collection(text: &str) -> Collection {
    text.replace("B\n", EASY).parse().unwrap()
}

fn titles(text: &str) -> Vec<String> {
    collection(text).entries.iter().map(|entry| entry.title().unwrap_or("-").to_owned()).collect()
}

fn fault(text: &str) -> String {
    collection(text).entries[0].level().unwrap_err().to_string()
}

#[test]
fn every_way_to_write_a_board_gives_the_same_level() {
    let plain = " ####\n##. ###\n# $ * #\n#  @  #\n#######";
    let ways = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \t\n"),
        plain.replace(' ', "\u{a0}"),
        plain.replace(' ', "-").replace("-####", "_####__"),
        plain.replace('@', "p").replace('$', "b").replace('*', "B"),
        format!("\u{feff}\t{}", plain.replace('\n', "\n\t")),
        format!("    {}", plain.replace('\n', "\n    ")),
        "-4#|2#.-3#|\n#-$-*-#\n#2-@2-#|2(3#)#".to_owned(),
        format!("########\n\n#1\n{plain}\n## Heading\n01.02.2003\n; {}", "5#|#@$.#|5#"),
        format!("{plain}\nComment:\n{EASY}\ncomment_END:\n"),
        format!("<a><Level><L>{}</L><L/></Level></a>", plain.replace('\n', "</L><!-- --><L>")),
    ];
    for way in ways {
        let levels: Vec<_> =
            way.parse::<Collection>().unwrap().entries.iter().map(|entry| entry.level()).collect();
        assert_eq!(levels, [plain.parse::<Level>()], "{way}");
    }
    assert_eq!(plain.parse::<Level>().unwrap().to_string(), plain);
}

#[test]
fn bytes_are_decoded_by_their_mark_and_boards_survive_any_legacy_encoding() {
    let text = format!("; 小仓库\r\n{EASY}");
    let little: Vec<_> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(solve("sokoban --format json", &little).column("title"), ["小仓库"]);
    solve("sokoban", &little[2..]).assert_says(2, "needs --encoding");
    let latin = [b"; D\xe9p\xf4t\n", EASY.as_bytes()].concat();
    assert_eq!(solve("sokoban --format moves", latin).stdout, "rRR\n");
}

#[test]
fn titles_are_found_above_below_and_behind_a_key() {
    assert_eq!(titles("Author: Me\n\nPorch\n\nB\n\nAuthor: Me\n\n7\nB\n"), ["Porch", "7"]);
    assert_eq!(
        titles("Title: All\n\nB\nAuthor: Me\ntitle:A: b\n\n; 2\nB\nTitle: C\n"),
        ["A: b", "C"]
    );
    assert_eq!(titles("Title: A\nAuthor: Me\nB\n\nTitle: C\nB\n"), ["A", "C"]);
    assert_eq!(titles("B\n; one\n\nB\n; two\n"), ["one", "two"]);
    assert_eq!(titles("; 0\nB\n; 1\nB\n"), ["0", "1"]);
    assert_eq!(titles("; 44\n'Duh!'\n\nB\n"), ["44 'Duh!'"]);
    assert_eq!(titles("Two lines\nof prose\n\nB\nA note\n\nB\n\n:: remark\nB\n"), ["-", "-", "-"]);
    assert_eq!(titles("B\n\nrRRllrrll\n\nB\n\nDull\n\nB\n"), ["-", "-", "Dull"]);
    assert_eq!(
        titles("B\nComment: one line\nTitle: A\n\nB\nComment:\nTitle: no\nComment-End\n"),
        ["A", "-"]
    );
}

#[test]
fn a_title_is_picked_out_of_a_block_and_may_hold_a_colon() {
    assert_eq!(titles("; A set\n; for beginners\n;\n; Hall\nB\n\n; Loft\nB\n"), ["Hall", "Loft"]);
    assert_eq!(collection("; A set\n; Hall\nB\n").notes, "; A set\n");
    assert_eq!(titles("; This set is\n; for beginners.\nB\n"), ["-"]);
    assert_eq!(titles("; A set\n; By me\nB\n; one\n"), ["one"]);
    assert_eq!(titles("; 1\n; Ann Lee\nB\n\nLevel 2\nDate: today\n\nB\n"), ["1", "Level 2"]);
    assert_eq!(titles("; Title: Hall\n; Author: Me\nB\nAuthor: Me\n; 2\nB\n"), ["Hall", "2"]);
    assert_eq!(titles("Tower: East\n\nB\n\nAuthors: Us\n\nB\n"), ["Tower: East", "-"]);
    assert_eq!(titles("B\n\nSolution\nrRR\nB\n"), ["-", "-"]);
}

#[test]
fn an_encoding_is_named_by_the_option_or_else_declared_by_the_xml() {
    let title = |options: &str, declared: &str, title: &[u8]| {
        let head = format!("<?xml version='1.0' encoding='{declared}'?><a><Level Id='");
        let slc = [head.as_bytes(), title, b"'><L>5#|#@$.#|5#</L></Level></a>"].concat();
        solve(&format!("sokoban --format json {options}"), slc).column("title").remove(0)
    };
    assert_eq!(title("", "ISO-8859-1", b"D\xe9p\xf4t"), "Dépôt");
    assert_eq!(title("", "GB2312", b"\xb2\xd6"), "仓");
    assert_eq!(title("", "UTF-16", "é".as_bytes()), "é");
    assert_eq!(title("", "unheard-of", b"\xe9"), "\u{fffd}");
    assert_eq!(title("--encoding utf-8", "ISO-8859-1", "é".as_bytes()), "é");
    let layout = b"Title: \xb2\xdc\n1 2\n0 3\n";
    assert_eq!(solve("klotski --format json --encoding gbk", layout).column("title"), ["曹"]);
    solve("sokoban --encoding runes", EASY).assert_says(2, "write a label");
}

#[test]
fn an_invalid_level_names_its_place_and_first_cause() {
    let cases = [
        ("; x\n#####\n#@$x#\n#\t###", "line 3, column 4: unknown character 'x'"),
        ("######\n#@$. #\n# o  #\n######", "line 3, column 3: unknown character 'o'"),
        ("#####\n#@\t$.#\n#####", "line 2, column 3: tab"),
        ("7#|#@2(-$.#|7#", "line 1, column 7: bad run-length code"),
        ("9999999999#|#@$.#|5#", "line 1, column 11: too large"),
        ("256#|#@$.#|5#", "line 1: too large"),
        ("5#|#@$.#|254(5#|)", "line 1: too large"),
        ("\n5#|#-$.#|5#", "line 2: no player"),
        ("6#\n#@$.+#\n6#", "line 2, column 5: more than one player"),
        ("#####\n#@$.\n#####", "line 2, column 4: not enclosed"),
        ("8#|#@$.#$.#|8#", "line 1, column 9: out of reach"),
        ("6#|#@$$.#|6#", "line 1: box and goal counts differ (boxes: 2, goals: 1)"),
        ("3#|#@#*|3#", "line 1: no boxes"),
        (
            "<a>\n<Level>\n <L>#####</L><L>#@$x#</L></Level></a>",
            "line 3, column 20: unknown character",
        ),
    ];
    for (text, cause) in cases {
        assert!(fault(text).starts_with(cause), "{text}: {}", fault(text));
    }
}

#[test]
fn decoration_is_kept_in_the_picture_and_out_of_the_game() {
    let text = "* #\n-\n#####\n#@$.#\n#####";
    let level = collection(text).entries[0].level().unwrap();
    assert_eq!((level.boxes().len(), level.to_string().as_str()), (1, text));
}

#[test]
fn slc_resolves_entities_and_never_needs_its_dtd() {
    let slc = r#"<?xml version="1.0" encoding="ISO-8859-1"?>
        <!DOCTYPE SokobanLevels SYSTEM "absent.dtd">
        <SokobanLevels><Title>Set</Title><LevelCollection Copyright="Me">
        <Level Id="Nuts &amp; b&#111;lts" Width="1"><L>#####</L><L>#&#64;$.#</L><L>#####</L></Level>
        </LevelCollection></SokobanLevels>"#;
    assert_eq!(titles(slc), ["Nuts & bolts"]);
    assert_eq!(collection(slc).notes, "Title: Set\nAuthor: Me\n");
    assert_eq!(collection(slc).entries[0].level(), "5#|#@$.#|5#".parse());
    for broken in [&slc[..slc.len() - 16], "<a></b>", &"<a>".repeat(100)] {
        let error = broken.parse::<Collection>().unwrap_err().to_string();
        assert!(error.contains("the XML does not parse"), "{broken}");
    }
}

#[test]
fn a_file_with_no_level_is_an_error_and_the_other_files_still_run() {
    let folder = Folder::with(&[("empty", ""), ("prose", "No board here.\n"), ("easy", EASY)]);
    std::fs::File::create(folder.path("huge")).unwrap().set_len(65 << 20).unwrap();
    let run = folder.run("sokoban empty prose absent huge easy --format moves");
    assert_eq!(run.stdout, "rRR\n");
    for complaint in
        ["empty: no level found", "prose: no level found", "absent: ", "huge: too large"]
    {
        run.assert_says(2, complaint);
    }
}

#[test]
fn moves_are_read_in_either_case_with_counts_and_spacing() {
    assert_eq!(lurd::read("2(rU) 3\nl*d"), lurd::read("ruruLLLD"));
    assert_eq!(lurd::read_played("rU*d"), lurd::read("ru"));
    let fault = |text| lurd::read(text).unwrap_err().to_string();
    assert!(fault("rrx").starts_with("character 3: 'x'"));
    assert!(fault("[]u").contains("reverse game"));
    assert!(fault("9999(9999(lr))").starts_with("too large"));
}

#[test]
fn a_klotski_file_reads_alike_however_it_was_saved() {
    let clean = "Title: T\nAA.\nB..\nGoal:\n...\n.AA\n";
    let id = |text: &str| solve("klotski --format json", text).column("id");
    let saved = "\u{feff}TITLE: T\r\n  A A . \r\n  B . .\r\n\r\ngoal:\r\n  . . .\r\n  . A A";
    assert_eq!(id(saved), id(clean));
    assert_ne!(id(&clean.replace(".AA", "AA.")), id(clean));
}

#[test]
fn a_built_in_name_is_taken_where_no_file_has_it() {
    let moves = |folder: Folder| folder.run("klotski hengdao --format json").column("moves");
    assert_eq!(moves(Folder::with(&[])), ["81"]);
    assert_eq!(moves(Folder::with(&[("hengdao", "A.\nGoal:\n.A\n")])), ["1"]);
}

#[test]
fn klotski_solutions_are_read_from_the_file_and_from_the_printed_result() {
    let text = "Title: a\nA..\nGoal:\n..A\nSolution: A:RLRR\nSolution: A:L\nSolution: A sideways\n";
    let verified = solve("verify klotski --format json", text);
    assert_eq!(verified.column("status"), ["solved", "rejected", "invalid"]);
    let shortened = solve("optimize klotski --metric steps --format json", text);
    assert_eq!([&shortened.column("start_steps")[0], &shortened.column("steps")[0]], ["4", "2"]);

    let folder = Folder::with(&[("printed", &solve("klotski hengdao", "").stdout)]);
    folder.run("verify klotski hengdao --solution-file printed").assert_says(0, "81 moves");
}

#[test]
fn a_doubtful_assumption_is_in_the_message_with_its_remedy() {
    let message = |options: &str, text: &str| {
        solve(&format!("klotski --format json {options}"), text).column("message").remove(0)
    };
    let unnamed = "....../....../ZZ..../....../.BB.../......";
    assert_eq!(message("", unnamed), "it was assumed that the red car is Z, which --red changes");
    assert_eq!(message("--red Z --exit right", unnamed), "null");
    assert!(message("", "2 1\n3 0").ends_with("blank last, which --blank first or --goal changes"));
    assert!(message("", "1 2\n0 3\n\n0 2\n1 3").contains("a Goal: line above that grid"));
}
