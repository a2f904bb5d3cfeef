//! What holds for any text at all. The property tests and the fuzz targets both check it.

use sokoban_klotski::internal::sokoban::Level;
use sokoban_klotski::internal::sokoban::format::{Collection, lurd};
use sokoban_klotski::{Klotski, KlotskiReader as Reader, Sokoban};

/// A level that is read can be written and read again, with its title.
pub fn sokoban_text(text: &str) {
    let Ok(collection) = text.parse::<Collection>() else { return };
    for entry in collection.entries {
        let _ = entry.stored_solutions();
        let Ok(level) = entry.level() else { continue };
        assert_eq!(level.boxes().len(), level.goals().len());
        assert!(level.boxes().iter().all(|&at| level.is_floor(at)));
        assert_eq!(level.to_string().parse().as_ref(), Ok(&level));
        let puzzle = Sokoban::from(level.clone());
        assert_eq!(Sokoban::from_tiles(&puzzle.tiles()), Ok(puzzle));

        let again: Collection = entry.to_sok().parse().expect("it holds a board");
        assert_eq!(again.entries[0].level(), Ok(level));
        assert_eq!(again.entries[0].title(), entry.title());
    }
}

pub fn sokoban_xml(text: &str) {
    sokoban_text(&format!("<{text}"));
}

/// Moves that are read can be written and read again, and played on any level.
pub fn sokoban_moves(text: &str) {
    let Ok(directions) = lurd::read_any(text) else { return };
    assert!(directions.len() <= lurd::MAX_MOVES);
    let directions = &directions[..directions.len().min(1000)];
    let letters: String = directions.iter().map(|direction| direction.letter()).collect();
    assert_eq!(lurd::read(&letters).as_deref(), Ok(directions));

    let level: Level = "7#|#5-#|#-$$--#|#@-..-#|7#".parse().unwrap();
    let is_solved = level.after(directions).is_ok_and(|end| end.boxes() == end.goals());
    assert_eq!(level.check(directions).is_ok(), is_solved);
}

/// A layout that is read can be written and read again. The last line doubles as moves to play.
pub fn klotski_text(text: &str) {
    let reader = Reader::default();
    let mut entries = reader.read(text);
    entries.push(reader.read_argument(text));
    for layout in entries.into_iter().filter_map(|entry| entry.layout.ok()) {
        let _ = layout.check(text.lines().last().unwrap_or_default());
        let again = reader.read(&layout.to_klo("again"));
        let again: Vec<_> =
            again.into_iter().map(|entry| entry.layout.map(|it| it.rows())).collect();
        assert_eq!(again, [Ok(layout.rows())]);
        let built =
            Klotski::from_cells(&layout.cells(), Some(&layout.goal_cells()), layout.rules());
        assert_eq!(built.map(|it| it.rows()), Ok(layout.rows()));
    }
}
