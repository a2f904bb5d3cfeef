//! The shape of the source: imports point one way, and the command keeps to the public API.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A path such as `sokoban::board::frame`, from the root of its crate.
type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// `text` without its comments and its tests, and with the paths of inner modules made the file's own.
fn code(text: &str) -> String {
    let mut is_inner = false;
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    let lines = lines.filter(|line| !line.trim().starts_with("//")).map(|line| {
        let opens = line.trim_start_matches("pub ").starts_with("mod ") && line.ends_with('{');
        is_inner = opens || (is_inner && line != "}");
        line.replacen("super::", "", usize::from(is_inner)) + "\n"
    });
    lines.collect()
}

fn read_modules(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut inner = module.clone();
        inner.extend((name != "mod").then(|| name.to_owned()));
        if path.is_dir() {
            read_modules(&path, &inner, found);
        } else if path.extension().is_some_and(|it| it == "rs") {
            found.insert(inner, code(&fs::read_to_string(&path).unwrap()));
        }
    }
}

fn source() -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut found);
    found
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// Reads `a::{b, c::d as e}` from the start of `text` into `paths`, and gives what follows it.
fn read_tree<'a>(text: &'a str, mut path: Module, paths: &mut Vec<Module>) -> &'a str {
    let mut rest = text.trim_start();
    if rest.starts_with('{') {
        while !rest.starts_with('}') && !rest[1..].trim_start().starts_with('}') {
            rest = read_tree(&rest[1..], path.clone(), paths);
            rest = &rest[rest.find([',', '}']).unwrap()..];
        }
        return rest.split_once('}').unwrap().1;
    }
    let (name, rest) = rest.split_at(rest.find(|it| !is_in_name(it)).unwrap_or(rest.len()));
    path.push(name.to_owned());
    if let Some(rest) = rest.strip_prefix("::") {
        return read_tree(rest, path, paths);
    }
    paths.push(path);
    rest
}

/// Every path in `code` that starts with `root`, in an import or anywhere else.
fn paths_from(root: &str, code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for (at, _) in code.match_indices(&format!("{root}::")) {
        if !code[..at].ends_with(|it| is_in_name(it) || it == ':') {
            read_tree(&code[at..], Vec::new(), &mut paths);
        }
    }
    paths
}

/// The files that `module` names, among those of `source`.
fn imports(module: &Module, source: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let children = source.keys().filter_map(|it| it.split_last()).filter(|it| it.1 == module);
    let roots = ["crate", "super"].into_iter().chain(children.map(|(name, _)| name.as_str()));
    let resolve = |path: Module| {
        let mut file = module.clone();
        for name in path {
            match name.as_str() {
                "crate" => file.clear(),
                "super" => drop(file.pop()),
                _ => file.push(name),
            }
        }
        while !source.contains_key(&file) {
            file.pop()?;
        }
        Some(file)
    };
    roots.flat_map(|root| paths_from(root, &source[module])).filter_map(resolve).collect()
}

/// The files and folders that lie on a cycle, or between two.
///
/// An import counts where the two paths part: from `a::b::c` to `a::d::e`, it is `a::b` that uses
/// `a::d`. A folder's `mod.rs` is one more file in it.
fn on_cycles(source: &BTreeMap<Module, String>) -> Vec<String> {
    let mut graph = Graph::new();
    for from in source.keys() {
        for to in imports(from, source).iter().filter(|&to| to != from) {
            let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
            let part = |it: &Module| [it, &["mod".to_owned()][..]].concat()[..=shared].to_vec();
            graph.entry(part(from)).or_default().insert(part(to));
        }
    }
    loop {
        let before = graph.clone();
        graph.retain(|node, uses| {
            uses.iter().any(|it| before.contains_key(it))
                && before.values().any(|others| others.contains(node))
        });
        if graph.len() == before.len() {
            return graph.keys().map(|node| node.join("::")).collect();
        }
    }
}

#[test]
fn no_imports_form_a_cycle() {
    assert_eq!(on_cycles(&source()), [""; 0]);
}

#[test]
fn a_cycle_is_found_inside_a_folder_between_folders_and_through_a_folders_own_file() {
    let found = |files: &[(&str, &str)]| {
        let module = |name: &str| name.split('/').map(str::to_owned).collect();
        on_cycles(&files.iter().map(|(name, code)| (module(name), (*code).to_owned())).collect())
    };
    let inside = [("a/x", "use super::{z::Z as Y, y::{self, Y},};"), ("a/y", "crate::a::x::f()")];
    assert_eq!(found(&inside), ["a::x", "a::y"]);
    let between =
        [("a/x", "use crate::b::x;"), ("a/y", ""), ("b/x", ""), ("b/y", "use crate::a::y;")];
    assert_eq!(found(&between), ["a", "b"]);
    assert_eq!(found(&[("a", "pub use x::X;"), ("a/x", "use super::Y;")]), ["a::mod", "a::x"]);
}

#[test]
fn one_file_of_the_command_uses_internal_and_only_for_tuning_values() {
    let mut uses = Vec::new();
    for (module, code) in source() {
        for path in paths_from("sokoban_klotski", &code).iter().filter(|it| it[1] == "internal") {
            uses.push(format!("{}: {}", module.join("::"), path[2..].join("::")));
        }
    }
    let params = |puzzle| format!("cli::commands::params: {puzzle}::Params");
    assert_eq!(uses, ["klotski", "sokoban"].map(params));
}
