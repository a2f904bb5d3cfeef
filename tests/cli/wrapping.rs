//! Sokoban boards as they come in mail, forums and source code.

use sokoban_klotski::internal::sokoban::Level;
use sokoban_klotski::internal::sokoban::format::{Collection, Entry};

const ROWS: [&str; 5] = [" ####", "##. ###", "# $   #", "#  @  #", "#######"];

fn entries(text: &str) -> Vec<Entry> {
    text.parse::<Collection>().unwrap_or_else(|error| panic!("{text}: {error}")).entries
}

/// Each row in place of the `R` of `shape`, with `glue` between.
fn rows(shape: &str, glue: &str) -> String {
    ROWS.map(|row| shape.replace('R', row)).join(glue)
}

#[test]
fn a_wrapped_board_is_the_same_level_and_its_wrapping_is_no_title() {
    let plain = rows("R", "\n");
    let cells = |row: &str| format!("{:?},", row.chars().collect::<Vec<_>>());
    let wide =
        |symbol| char::from_u32(symbol as u32 + 0xfee0).filter(|_| symbol > ' ').unwrap_or(symbol);
    let ways = [
        rows("> R", "\n"),
        rows(">>R", "\n"),
        rows("> > \"R\",", "\n"),
        format!("```text\n{plain}\n```"),
        format!("~~~\n{plain}\n~~~"),
        format!("[code]{plain}[/code]"),
        format!("[CODE]\n{plain}\n[/CODE]"),
        format!("<pre>{plain}</pre>"),
        rows("R<br>", "\n"),
        rows("`R`", "\n"),
        format!("level = [\n{}\n]", rows("    'R',  # a row", "\n")),
        format!("String[] level = {{{}}};", rows("\"R\"", ",\n")),
        rows("map.add(\"R\");", "\n"),
        format!("s = {};", rows("\"R\\n\"", " +\n    ")),
        format!("level = \"\"\"{plain}\"\"\""),
        format!("level = \"\"\"\\\n{plain}\n\"\"\""),
        format!("const level = `\n{plain}`;"),
        format!("{{\"rows\": [{}]}}", rows("\"R\"", ", ")),
        format!("\"{}\",", rows("R", "\\n")),
        ROWS.map(cells).join("\n"),
        (8..).zip(ROWS).map(|(number, row)| format!("{number:2} {row}\n")).collect(),
        (1..).zip(ROWS).map(|(number, row)| format!("{number}\t{row}\n")).collect(),
        plain.replace('#', "X"),
        plain.replace('#', "█"),
        plain.replace('#', "X").replace('$', "*"),
        plain.chars().map(wide).collect::<String>().replace(' ', "\u{3000}"),
    ];
    for way in ways {
        let twice = entries(&format!("{way}\n\n{way}\n"));
        let read: Vec<_> = twice.iter().map(|entry| (entry.level(), entry.title())).collect();
        assert_eq!(read, [0, 1].map(|_| (plain.parse::<Level>(), None)), "{way}");
    }
}

#[test]
fn lists_of_boards_in_source_code_are_told_apart() {
    let (list, string) = (format!("[{}]", rows("\"R\"", ",")), format!("\"{}\"", rows("R", "\\n")));
    for text in
        [format!("[{list},{list}]"), format!("{list},\n{list},"), format!("{string},\n{string}")]
    {
        assert_eq!(entries(&text).iter().filter(|it| it.level().is_ok()).count(), 2, "{text}");
    }
}

#[test]
fn titles_and_solutions_are_found_through_the_wrapping() {
    let (plain, quoted, strings) = (rows("R", "\n"), rows("> R", "\n"), rows("\"R\",", "\n"));
    for text in [
        format!("# Set\n\n## Attic\n\n```\n{plain}\n```\n\nWhat now?"),
        format!("**Attic**\n[code]\n{plain}\n[/code]"),
        format!("{quoted}\n> Title: Attic"),
        format!("// Attic\nlevel = [\n{strings}\n]"),
        format!("{{\n\"title\": \"Attic\",\n\"rows\": [\n{strings}\n]}}"),
    ] {
        assert_eq!(entries(&text)[0].title(), Some("Attic"), "{text}");
    }
    assert_eq!(
        entries(&format!("{quoted}\n>\n> Solution: ldU"))[0].stored_solutions().unwrap()[0].moves,
        "ldU"
    );
}

#[test]
fn comments_banners_and_rows_quoted_in_passing_take_no_number() {
    let plain = rows("R", "\n");
    for other in [
        "# 1.",
        "# by me@example.org #",
        "############\n# Set v1.0 #\n############",
        "=========\n= v1.0 =\n=========",
        "A row is like \"#@$.#\", and a wall like '###'.",
        "> #@$.#",
        "// \"#####\",\n// \"#@$.#\",\n// \"#####\",",
    ] {
        let read: Vec<_> =
            entries(&format!("{other}\n\n{plain}")).iter().map(Entry::level).collect();
        assert_eq!(read, [plain.parse::<Level>()], "{other}");
    }
}

#[test]
fn a_fault_is_placed_in_the_file_and_two_readings_are_refused() {
    for (text, cause) in [
        ("> #####\n> #@$x#\n> #####", "line 2, column 6: unknown character 'x'"),
        ("\nx = [\"#####\", \"#@$x#\", \"#####\"]", "line 2, column 19: unknown character 'x'"),
        ("1 #####\n2 #@$x#\n3 #####", "line 2, column 6: unknown character 'x'"),
        ("XXXXXX\nX@*&.X\nXXXXXX", "line 2, column 4: unknown character '&'"),
        (
            "9  #######\n10 #@$ .##\n11 #######",
            "line 1: ambiguous: it is one level if the row numbers fill a column, and another if each \
             row starts just after its number",
        ),
    ] {
        let fault = entries(text)[0].level().unwrap_err().to_string();
        assert!(fault.starts_with(cause), "{text}: {fault}");
    }
}
