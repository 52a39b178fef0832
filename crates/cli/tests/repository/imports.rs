//! Imports point one way in the four Cubically crates: no folders import each other, however
//! indirectly. In the language's own crate no files do either. Elsewhere the files of one pass may,
//! as a compiler's statements and expressions do. Tests and re-exports are not imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

use crate::support::root;

/// The names on the way to a module or an item, from the crate's root.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

#[derive(Default)]
struct Module {
    here: Names,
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

fn parse(source: &str, here: &[String]) -> Module {
    let mut module = Module { here: here.into(), ..Module::default() };
    module.visit_file(&syn::parse_file(source).unwrap());
    module
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(item) if !is_for_tests(&item.attrs) => {
                let is_export = !matches!(item.vis, Visibility::Inherited);
                let list = if is_export { &mut self.exports } else { &mut self.imports };
                list.extend(leaves(&item.tree, self.here.clone()));
            }
            // The modules within a file are its tests.
            Item::Use(_) | Item::Mod(_) => {}
            Item::Fn(item) if is_for_tests(&item.attrs) => {}
            _ => visit::visit_item(self, item),
        }
    }

    /// A path that is written out in full is an import too.
    fn visit_path(&mut self, path: &syn::Path) {
        let names = || path.segments.iter().map(|segment| &segment.ident);
        if names().next().is_some_and(|first| first == "crate" || first == "super") {
            self.imports.push(names().fold(self.here.clone(), join));
        }
        visit::visit_path(self, path);
    }

    /// `pub(crate)` names no item.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

/// Each path in a tree such as `super::{a, b::C}`, which continues `path`.
fn leaves(tree: &UseTree, path: Names) -> Vec<Names> {
    match tree {
        UseTree::Path(step) => leaves(&step.tree, join(path, &step.ident)),
        UseTree::Group(all) => all.items.iter().flat_map(|it| leaves(it, path.clone())).collect(),
        UseTree::Name(leaf) => vec![join(path, &leaf.ident)],
        UseTree::Rename(leaf) => vec![join(path, &leaf.ident)],
        UseTree::Glob(_) => vec![path],
    }
}

fn join(mut path: Names, name: &syn::Ident) -> Names {
    match name.to_string().as_str() {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" => {}
        name => path.push(name.into()),
    }
    path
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

/// The smallest parts of a crate that must not import each other.
#[derive(Clone, Copy, PartialEq)]
enum Parts {
    Files,
    /// The files at the top of the crate count as folders. So does each of the golfer's searches,
    /// since they stand in layers: a text's is below the compiler, which others use.
    Folders,
}

/// The imports that are in cycles.
fn cycles(modules: &BTreeMap<Names, Module>, parts: Parts) -> BTreeSet<String> {
    let place = |path: &[String]| match path {
        [first, rest @ ..] if first == "search" && !rest.is_empty() => rest.to_vec(),
        _ => path.to_vec(),
    };
    let places = Vec::from_iter(modules.keys().map(|path| place(path)));
    let is_part = |path: &[String]| {
        let has_inside = |other: &Names| other.len() > path.len() && other.starts_with(path);
        parts == Parts::Files || path.len() == 1 || places.iter().any(has_inside)
    };
    let (mut files, mut folders) = (Graph::new(), Graph::new());
    for (from, module) in modules {
        for to in module.imports.iter().map(|path| home(path, modules)).filter(|to| to != from) {
            let (from, to) = (place(from), place(&to));
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if let (Some(ours), Some(theirs)) = (from.get(..=shared), to.get(..=shared))
                && is_part(ours)
                && is_part(theirs)
            {
                folders.entry(ours.to_vec()).or_default().insert(theirs.to_vec());
            }
            if parts == Parts::Files {
                files.entry(from).or_default().insert(to);
            }
        }
    }
    let mut edges = BTreeSet::new();
    for graph in [&files, &folders] {
        for (from, targets) in graph {
            let circular = targets.iter().filter(|to| reaches(graph, to, from));
            edges.extend(circular.map(|to| format!("{} -> {}", from.join("::"), to.join("::"))));
        }
    }
    edges
}

#[test]
fn imports_point_one_way() {
    let mut found = BTreeMap::new();
    for (name, parts) in [
        ("cubically", Parts::Files),
        ("cubically-golf", Parts::Folders),
        ("cubically-ir", Parts::Folders),
        ("cubically-python", Parts::Folders),
        ("cubically-rules", Parts::Folders),
    ] {
        let mut modules = BTreeMap::new();
        read(&root().join("crates").join(name).join("src"), &[], &mut modules);
        found.insert(name, cycles(&modules, parts));
    }
    found.retain(|_, edges| !edges.is_empty());
    assert!(found.is_empty(), "these imports are in cycles: {found:#?}");
}

#[test]
fn a_cycle_is_found_however_it_is_written() {
    for (source, is_cycle) in [
        ("use super::{a::{self as other}};", true),
        ("use crate::A;", true),
        ("fn f() { use crate::a::*; }", true),
        ("fn f(_: crate::a::A) {}", true),
        ("#[cfg(test)] use crate::A;", false),
        ("pub(crate) fn f() {} mod tests { use crate::A; }", false),
    ] {
        let files = [("", "pub use a::A;"), ("a", "use crate::b::f;"), ("b", source)];
        let modules = BTreeMap::from(files.map(|(name, source)| {
            let names = Names::from_iter(name.split_whitespace().map(String::from));
            (names.clone(), parse(source, &names))
        }));
        for parts in [Parts::Files, Parts::Folders] {
            assert_eq!(cycles(&modules, parts).contains("b -> a"), is_cycle, "{source}");
        }
    }
}
