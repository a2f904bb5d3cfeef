//! `--format sok`, which loses nothing of its input.

use sokoban_klotski::internal::sokoban::format::Collection;

use crate::support::{EASY, Folder, LOST, PAIR, solve};

#[test]
fn sok_keeps_titles_and_notes_and_adds_solutions_that_verify() {
    let text = format!(
        "Collection: Mine\n\nHall\n\n{EASY}Author: Me\nComment:\n{LOST}Comment-End:\n\nA last note\n\n\
         :: next\n{PAIR}\nDone\n4#|#@*#|4#\n"
    );
    let written = solve("sokoban --format sok", &text).stdout;
    let (before, after) =
        (text.parse::<Collection>().unwrap(), written.parse::<Collection>().unwrap());
    assert_eq!((&*after.notes, after.entries.len()), ("Collection: Mine\n", 3));
    for (before, after) in before.entries.iter().zip(after.entries) {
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

#[test]
fn remarks_and_each_files_author_are_kept() {
    let first = format!(":: About the set\nAuthor: Ann\n\nHall\n{EASY}:: About the hall\n");
    let second = format!("Author: Bob\nA preface.\n\n{PAIR}\n{LOST}Author: Cy\n");
    let folder = Folder::with(&[("a", &first), ("b", &second)]);
    let written = folder.run("sokoban a b --format sok").stdout;
    assert!(written.starts_with(":: About the set\nAuthor: Ann\n"), "{written}");
    assert!(written.contains(":: About the hall\n") && written.contains(":: A preface. ::\n"));
    let collection: Collection = written.parse().unwrap();
    let notes: Vec<_> = collection.entries.iter().map(|entry| entry.notes()).collect();
    assert!(notes[1].starts_with("Author: Bob\n") && notes[2] == "Author: Cy\n", "{notes:?}");
    assert_eq!(solve("sokoban --format sok", &written).stdout, written);
}

#[test]
fn invalid_slc_levels_keep_their_numbers_titles_and_rows() {
    let boards = [
        "",
        "####/#  #/####",
        "XXXXX/wall/?",
        "5#/#@$.#/5#/junk/5#",
        "5#/#@$.#//5#",
        "5#|#@$.#|5#",
    ];
    let level = |(id, rows): (usize, &&str)| {
        format!(
            "<Level Id='n{id}'><L>{}</L><Hint>h{id}</Hint></Level>",
            rows.replace('/', "</L><L>")
        )
    };
    let slc = format!("<Set>{}</Set>", boards.iter().enumerate().map(level).collect::<String>());
    let written = solve("sokoban --format sok", &slc).stdout;
    let [before, after] = [&slc, &written].map(|text| solve("sokoban --format json", text));
    assert_eq!(after.column("title"), before.column("title"));
    assert_eq!(after.column("status"), [&["invalid"; 5][..], &["solved"]].concat());
    assert!(
        ["#  #\n", "XXXXX\nwall\n?\n", "junk\n", "Hint: h5\n"]
            .iter()
            .all(|it| written.contains(it))
    );
}

#[test]
fn a_title_in_a_named_encoding_is_kept_and_one_in_none_is_refused() {
    let text = [PAIR.as_bytes(), b"\n; \xb2\xd6\xbf\xe2\n", EASY.as_bytes()].concat();
    solve("sokoban --format sok --encoding gbk", &text).assert_says(0, "Title: 仓库\n");
    let piped = solve("sokoban --format sok", &text);
    piped.assert_says(2, "--encoding");
    assert!(!piped.stdout.contains('\u{fffd}'));

    let folder = Folder::with(&[("out", "old"), ("utf8", &format!("; \u{fffd}\n{EASY}"))]);
    for text in [text, [b"Author: Ren\xe9\n\n; A\n", EASY.as_bytes()].concat()] {
        folder.write("in", text);
        folder.run("sokoban in --format sok --output out --force").assert_says(2, "--encoding");
        assert_eq!(folder.read("out"), "old");
    }
    folder.run("sokoban utf8 --format sok").assert_says(0, "Title: \u{fffd}\n");
}

/// JSoko reads keys from any line that `::` does not both start and end, and takes the last line
/// before a board for its title if a blank line, or nothing, comes before that.
#[test]
fn a_merged_file_gives_other_programs_no_false_title_or_author() {
    let second = format!("Title: Second set\nAuthor: Bob\n:: half a comment\n\n{PAIR}");
    let folder = Folder::with(&[("a", &format!("{EASY}\n{EASY}Title: Hall\n")), ("b", &second)]);
    let written = folder.run("sokoban a b --format sok").stdout;
    let lines: Vec<_> = written.lines().collect();
    assert!(lines.iter().all(|line| line.starts_with("::") == line.ends_with("::")), "{written}");
    let preceding = |index: usize| index.checked_sub(1).map_or("", |before| lines[before]);
    let is_first_row =
        |&index: &usize| lines[index].starts_with('#') && !preceding(index).starts_with('#');
    let above_boards = (0..lines.len()).filter(is_first_row).map(|row| row - 1);
    let titles: Vec<_> =
        above_boards.map(|it| preceding(it).is_empty().then(|| lines[it])).collect();
    assert_eq!(titles, [None, Some("; Hall"), None], "{written}");
    assert_eq!(written.matches("\n\nSolution (").count(), 3, "{written}");
    assert_eq!(
        solve("verify sokoban --format json", &written).column("title"),
        ["null", "Hall", "null"]
    );
    assert_eq!(solve("sokoban --format sok", &written).stdout, written);

    let former = format!("{EASY}\nA note\n\n:: untitled\n{PAIR}");
    assert!(!solve("sokoban --format sok", former).stdout.contains("untitled"));
}

#[test]
fn a_stored_game_is_judged_by_its_moves_and_its_result_names_it() {
    let games = "Solution\nrRR\nSolution name: dull\n\nMy try\nrR\n\nSnapshot 3/2\nrRR\n\n\
                 Snapshot 2/1\nrR\n\nSavegame\nrlr*RR\n\nBest solution\nrR\n\nTypo\nuuu\n";
    let text = format!("{EASY}\n{games}");
    let run = solve("verify sokoban --format json", &text);
    assert_eq!(
        run.column("solution_title"),
        ["dull", "Snapshot 3/2", "Savegame", "Best solution", "Typo"]
    );
    assert_eq!(run.column("solution_number"), ["1", "2", "3", "4", "5"]);
    assert_eq!(run.column("status"), ["solved", "solved", "solved", "rejected", "rejected"]);
    solve("optimize sokoban", &text).assert_says(1, "level 1, solution 2 \"Snapshot 3/2\"\n");
    solve("verify sokoban", format!("{EASY}\nMy try\nrR\n")).assert_says(1, "Missing");
}

#[test]
fn a_resumed_result_follows_its_stored_solution() {
    let folder = Folder::with(&[("in", &format!("{EASY}\nSolution A\nrRR\n"))]);
    let call = "verify sokoban in --format json --output out --resume";
    folder.run(call);
    folder.write("in", format!("{EASY}\nSolution B\nrlrRR\n\nSolution C\nrRR\n"));
    folder.run(call).assert_says(0, "kept 1 result");
    let of = |key| crate::support::column(&folder.read("out"), key);
    assert_eq!(
        [of("solution_number"), of("solution_title")],
        [["2", "1"], ["Solution C", "Solution B"]]
    );
}

#[test]
fn the_other_counts_are_in_json_csv_and_sok() {
    let output =
        |format| solve(&format!("verify sokoban --solution RldRRluRldr --format {format}"), PAIR);
    let json = output("json");
    let counts = ["box_lines", "pushing_sessions", "player_lines"].map(|key| json.column(key));
    assert_eq!(counts, [["3"], ["3"], ["10"]]);
    output("csv").assert_says(0, ",box_lines,pushing_sessions,player_lines,");
    output("csv").assert_says(0, ",3,3,10,");
    output("sok").assert_says(
        0,
        "(11 moves, 4 pushes, 3 box lines, 3 box changes, 3 pushing sessions, 10 player lines)",
    );
}

#[test]
fn slc_keeps_the_text_around_an_inner_element_and_names_its_own_entity() {
    let slc = "<Set><Description>Before <b>bold</b> after<br/>next</Description>\
               <Level Id='A'>Loose<L>5#</L><L>#@<i>$</i>.#</L><L>5#</L>\
               <Hint>Go <em>right</em></Hint><Info><Date>2020</Date></Info>Last</Level></Set>";
    let run = solve("sokoban --format sok", slc);
    for text in [
        "Before bold after\nnext\n",
        "Loose\n",
        "#@$.#\n",
        "Hint: Go right\n",
        "Date: 2020\n",
        "Last\n",
    ] {
        run.assert_says(0, text);
    }
    for body in ["<Title>&me;</Title>", "<Level Id='&me;'/>"] {
        let declared = format!("<!DOCTYPE Set [<!ENTITY me 'Ann'>]><Set>{body}</Set>");
        solve("sokoban", declared).assert_says(2, "the file declares the entity &me; itself");
        solve("sokoban", format!("<Set>{body}</Set>")).assert_says(2, "unknown entity &me;");
    }
}

#[test]
fn only_a_new_best_is_added_and_no_solution_is_removed() {
    let own = ["RldRRluRdl", "RldRRllrluRRdl", "uuu"];
    let text = format!("{PAIR}{}", own.map(|moves| format!("\nSolution\n{moves}\n")).concat());
    let call = "optimize sokoban --metric moves --threads 2 --format sok";
    let once = solve(call, text).stdout;
    let stored = once.parse::<Collection>().unwrap().entries[0].stored_solutions();
    let stored: Vec<_> = stored.unwrap().into_iter().map(|it| it.moves).collect();
    assert_eq!((&stored[..3], stored.len(), stored[3].len()), (&own.map(String::from)[..], 4, 7));
    assert_eq!(solve(call, &once).stdout, once);
}
