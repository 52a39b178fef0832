//! Imports point one way: no files of the crate import each other, however indirectly, and no
//! folders do. Tests and re-exports are not imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names on the way to a module or an item, from the crate's root.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

#[derive(Default)]
struct Module {
    imports: Vec<Names>,
    exports: Vec<Names>,
}

fn read(folder: &Path, parent: &[String], modules: &mut BTreeMap<Names, Module>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut names = parent.to_vec();
        match path.file_stem().unwrap().to_str().unwrap() {
            "tests" | "testing" => continue,
            "mod" | "lib" => {}
            name => names.push(name.into()),
        }
        if path.is_dir() {
            read(&path, &names, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(names.clone(), parse(&fs::read_to_string(path).unwrap(), &names));
        }
    }
}

/// Reads the `use` statements that are not indented, as rustfmt writes them.
fn parse(source: &str, here: &[String]) -> Module {
    let mut module = Module::default();
    let (mut lines, mut is_for_tests) = (source.lines(), false);
    while let Some(line) = lines.next() {
        let is_export = line.starts_with("pub");
        let rest = if is_export { line.split_once(' ').map_or("", |it| it.1) } else { line };
        if let Some(tree) = rest.strip_prefix("use ").filter(|_| !is_for_tests) {
            let mut tree = tree.to_string();
            while !tree.ends_with(';') {
                tree += lines.next().unwrap();
            }
            let list = if is_export { &mut module.exports } else { &mut module.imports };
            list.extend(leaves(&tree, here));
        }
        is_for_tests = line == "#[cfg(test)]";
    }
    module
}

/// Each path in a tree such as `super::{a, b::C};`.
fn leaves(tree: &str, here: &[String]) -> Vec<Names> {
    let (mut leaves, mut path, mut stack) = (Vec::new(), here.to_vec(), Vec::new());
    for piece in tree.split_inclusive([':', '{', '}', ',', ';']) {
        let (name, mark) = piece.split_at(piece.len() - 1);
        let name = name.split_whitespace().next();
        match name {
            Some("crate") => path.clear(),
            Some("super") => drop(path.pop()),
            Some("self") | None => {}
            Some(name) => path.push(name.into()),
        }
        match mark {
            ":" => {}
            "{" => stack.push(path.clone()),
            _ => {
                leaves.extend(name.map(|_| path.clone()));
                stack.truncate(stack.len() - usize::from(mark == "}"));
                path = stack.last().cloned().unwrap_or_default();
            }
        }
    }
    leaves
}

/// The module that defines what a path names. Another crate's item stays where it is imported.
fn home(path: &[String], modules: &BTreeMap<Names, Module>) -> Names {
    let known = (0..=path.len()).rfind(|&length| modules.contains_key(&path[..length])).unwrap();
    let mut exports = modules[&path[..known]].exports.iter();
    match exports.find(|export| export.last() == path.get(known) && export[..] != *path) {
        Some(export) => home(export, modules),
        None => path[..known].to_vec(),
    }
}

fn reaches(graph: &Graph, from: &Names, to: &Names) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
    while let Some(next) = waiting.pop() {
        waiting.extend(graph.get(next).into_iter().flatten().filter(|&it| seen.insert(it)));
    }
    seen.contains(to)
}

#[test]
fn imports_point_one_way() {
    let mut modules = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let (mut files, mut folders) = (Graph::new(), Graph::new());
    for (from, module) in &modules {
        for to in module.imports.iter().map(|path| home(path, &modules)).filter(|to| to != from) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if let (Some(ours), Some(theirs)) = (from.get(..=shared), to.get(..=shared)) {
                folders.entry(ours.to_vec()).or_default().insert(theirs.to_vec());
            }
            files.entry(from.clone()).or_default().insert(to);
        }
    }
    assert!(files.len() > modules.len() / 2, "the imports have not been read");
    let mut edges = BTreeSet::new();
    for graph in [&files, &folders] {
        for (from, targets) in graph {
            let circular = targets.iter().filter(|to| reaches(graph, to, from));
            edges.extend(circular.map(|to| format!("{} -> {}", from.join("::"), to.join("::"))));
        }
    }
    assert!(edges.is_empty(), "these imports are in cycles: {edges:#?}");
}
