//! The pages' scripts, styles and messages, built into the program.

use std::collections::BTreeMap;

/// Each file's path as it is served, and its text.
type Files = &'static [(&'static str, &'static str)];

/// `$root` is the directory of the repository that holds `$folder`.
macro_rules! files {
    ($root:literal, $folder:literal: $($name:literal)*) => {
        &[$((
            concat!($folder, "/", $name),
            include_str!(concat!("../../", $root, "/", $folder, "/", $name)),
        )),*]
    };
}

/// The same files in each language.
macro_rules! catalogue {
    ($($name:literal)*) => {
        [("en", files!(".", "locales/en": $($name)*)), ("zh", files!(".", "locales/zh": $($name)*))]
    };
}

const FLUENT: Files = files!("web", "vendor": "fluent-bundle.js");
const INDEXED_DB: Files = files!("web", "vendor": "idb-keyval.js");
// Here and in `SOLUTION`, a script comes after those that it imports.
const SHARED: Files = files!("web", "shared":
    "base.css" "layout.css" "board.css"
    "dom.js" "storage.js" "words.js" "icons.js" "settings.js" "address.js"
    "clipboard.js" "keys.js" "search.js" "grid.js" "game.js" "moves.js" "captions.js" "artwork.js"
    "camera.js" "view.js" "goal.js" "pointer.js" "player.js" "playback.js" "move-list.js" "viewer.js"
);
const SOLUTION: Files = files!("web", "solution": "solution.css" "levels.js" "main.js");
const PLAY: Files = files!("web", "play":
    "index.html" "icon.svg" "play.css" "main.js" "solver.js" "calls.js" "addresses.js"
    "collections.js" "status.js" "controls.js" "download.js" "share.js" "solution.js"
    "store/records.js" "store/games.js" "store/levels.js" "store/release-0.2.js"
    "library/library.css" "library/screen.js" "library/place.js" "library/tabs.js"
    "library/cards.js" "library/arrange.js" "library/dialog.js" "library/import.js"
    "library/generate.js"
    "game/game.css" "game/screen.js" "game/panels.js" "game/toolbar.js" "game/counts.js"
    "game/progress.js" "game/sokoban.js" "game/blocks.js" "game/paths.js" "game/plan.js"
    "game/solutions.js" "game/query.js" "game/help.js"
    "editor/editor.css" "editor/screen.js" "editor/drawing.js" "editor/panels.js" "editor/draft.js"
    "editor/convert.js" "editor/tools.js" "editor/faults.js" "editor/hole.js" "editor/pen.js"
);
const SHARED_MESSAGES: [(&str, Files); 2] = catalogue!("common.ftl" "moves.ftl" "playback.ftl");
const PLAY_MESSAGES: [(&str, Files); 2] =
    catalogue!("library.ftl" "game.ftl" "editor.ftl" "titles.ftl");

/// The text of a file of `solve play`, by a path such as `play/index.html`.
pub fn file(path: &str) -> Option<&'static str> {
    let messages = SHARED_MESSAGES.into_iter().chain(PLAY_MESSAGES).map(|(_, files)| files);
    let mut files = [FLUENT, INDEXED_DB, SHARED, PLAY].into_iter().chain(messages).flatten();
    files.find(|(name, _)| *name == path).map(|(_, text)| *text)
}

/// The solution page, with its style, script and messages inside it.
pub fn solution_page() -> String {
    let joined = |extension: &str| -> String {
        let files = [FLUENT, SHARED, SOLUTION].into_iter().flatten();
        let files = files.filter(|(name, _)| name.ends_with(extension));
        files.map(|(_, text)| without_imports(text)).collect()
    };
    let texts = |files: Files| files.iter().map(|(_, text)| *text).collect::<Vec<_>>();
    let catalogue = BTreeMap::from(SHARED_MESSAGES.map(|(language, it)| (language, texts(it))));
    include_str!("../../web/solution/index.html")
        .replace("/*style*/", &joined(".css"))
        .replace("/*catalogue*/", &embedded_json(&catalogue))
        .replace("/*script*/", &joined(".js"))
}

/// Users' text reaches the page only this way. With no `<` in it, it cannot end its element.
pub fn embedded_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has only text for keys").replace('<', "\\u003c")
}

/// Modules that are joined into one share a scope, so they have nothing left to import.
fn without_imports(text: &str) -> String {
    let mut is_in_import = false;
    let is_kept = |line: &&str| {
        let is_import = is_in_import || line.starts_with("import ");
        is_in_import = is_import && !line.trim_end().ends_with(';');
        !is_import
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}
