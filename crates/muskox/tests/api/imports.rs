//! Imports run one way: between the folders of a crate, and between the files of each folder.
//!
//! A file imports another if a path in it leads there, through any re-exports. A `pub use` is no
//! import, so a folder's `mod.rs` may offer what its files define. Test modules are left out.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[test]
fn the_generator_has_no_cycle() {
    assert_no_cycle("muskox-gen", &[]);
}

#[test]
fn the_runtime_has_no_cycle() {
    // The handles of a tree, its nodes and its tokens all lead to one another.
    assert_no_cycle("muskox-runtime", &["tree"]);
}

/// The files of each of `wholes` count as one.
fn assert_no_cycle(crate_folder: &str, wholes: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(crate_folder).join("src");
    if let Some(cycle) = cycle(&source, wholes) {
        panic!("the imports of {crate_folder} form a cycle:\n{}", cycle.join("\n"));
    }
}

#[test]
fn a_cycle_is_named() {
    let cycle_in = |files: &[(&str, &str)]| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("a")).unwrap();
        let defaults = [
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "mod x; mod y; pub use x::*; pub use y::{Y as Z};"),
            ("a/x.rs", "pub struct X;"),
            ("a/y.rs", "pub struct Y; use super::X;"),
            ("b.rs", "use crate::a::{self, Z}; pub struct B;"),
        ];
        for (name, text) in defaults.iter().chain(files) {
            fs::write(folder.path().join(name), text).unwrap();
        }
        cycle(folder.path(), &[]).map(|imports| imports.join(", "))
    };
    assert_eq!(cycle_in(&[]), None);
    assert_eq!(cycle_in(&[("a/x.rs", "#[cfg(test)] mod tests { use crate::b::B; }")]), None);
    let between_files = [("a/x.rs", "pub struct X(super::Z);")];
    assert_eq!(cycle_in(&between_files).unwrap(), "a::x imports a::y, a::y imports a::x");
    let between_folders = [("a/x.rs", "fn f() { crate::b::B; }")];
    assert_eq!(cycle_in(&between_folders).unwrap(), "a::x imports b, b imports a::y");
    let with_parent = [("a/mod.rs", "mod y; struct X; fn f() { y::Y; }")];
    assert_eq!(cycle_in(&with_parent).unwrap(), "a imports a::y, a::y imports a");
}

/// The names on the way from the crate's root to a module or an item.
type ItemPath = Vec<String>;

/// What one file says of others.
#[derive(Default)]
struct Module {
    /// The paths in its code and in its private `use`s.
    paths: Vec<ItemPath>,
    /// Each name that a `use` brings in, and its path.
    names: BTreeMap<String, ItemPath>,
    /// The paths before each `*`.
    globs: Vec<ItemPath>,
    /// The names that follow `struct`, `fn` and the like.
    defined: Vec<String>,
    children: Vec<String>,
}

type Modules = BTreeMap<ItemPath, Module>;

/// For each file or folder, its neighbours in the same folder that it imports, with an example.
type Graph = BTreeMap<ItemPath, BTreeMap<ItemPath, String>>;

/// The imports that make up some cycle in the crate whose `lib.rs` is in `source`.
fn cycle(source: &Path, wholes: &[&str]) -> Option<Vec<String>> {
    let mut modules = Modules::new();
    load(source, Vec::new(), &mut modules);
    let mut graph = Graph::new();
    for (from, module) in &modules {
        for path in &module.paths {
            let Some(to) = resolve(&modules, from, path).filter(|to| to != from) else { continue };
            // Within the folder that holds both, a subfolder counts as one, and so does `mod.rs`.
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if shared > 0 && wholes.contains(&from[0].as_str()) {
                continue;
            }
            let member = |path: &ItemPath| {
                let own = path.get(shared).map_or("mod.rs", String::as_str);
                [&path[..shared], &[own.to_owned()]].concat()
            };
            let example = format!("{} imports {}", from.join("::"), to.join("::"));
            graph.entry(member(from)).or_default().insert(member(&to), example);
        }
    }
    graph.keys().find_map(|start| way_back(&graph, start, start, &mut Vec::new()))
}

fn way_back<'g>(
    graph: &'g Graph,
    from: &ItemPath,
    goal: &ItemPath,
    seen: &mut Vec<&'g ItemPath>,
) -> Option<Vec<String>> {
    for (next, example) in graph.get(from)? {
        if next == goal {
            return Some(vec![example.clone()]);
        }
        if !seen.contains(&next) {
            seen.push(next);
            if let Some(rest) = way_back(graph, next, goal, seen) {
                return Some([vec![example.clone()], rest].concat());
            }
        }
    }
    None
}

/// The file that defines what `path` names in the module `at`, unless that is a module or lies
/// outside the crate.
fn resolve(modules: &Modules, at: &[String], path: &[String]) -> Option<ItemPath> {
    let (name, rest) = path.split_first()?;
    let module = &modules[at];
    match name.as_str() {
        "crate" => resolve_inside(modules, &[], rest),
        "super" => resolve_inside(modules, at.split_last()?.1, rest),
        "self" => resolve_inside(modules, at, rest),
        _ if module.children.contains(name) && !rest.is_empty() => {
            resolve_inside(modules, &[at, &path[..1]].concat(), rest)
        }
        _ if module.defined.contains(name) => Some(at.to_vec()),
        _ => match module.names.get(name) {
            Some(full) if is_local(module, &full[0]) && *full != path[..1] => {
                resolve(modules, at, &[full, rest].concat())
            }
            Some(_) => None,
            None => {
                let mut globs = module.globs.iter().filter(|glob| is_local(module, &glob[0]));
                let defines = |file: &ItemPath| modules[file].defined.contains(name);
                globs.find_map(|glob| resolve(modules, at, &[glob, path].concat()).filter(defines))
            }
        },
    }
}

/// The same, where the path has led into `at`. A name that it does not pass on is its own.
fn resolve_inside(modules: &Modules, at: &[String], path: &[String]) -> Option<ItemPath> {
    let name = path.first()?;
    let is_passed_on = is_local(&modules[at], name) || modules[at].names.contains_key(name);
    resolve(modules, at, path).or_else(|| (!is_passed_on).then(|| at.to_vec()))
}

fn is_local(module: &Module, name: &String) -> bool {
    matches!(name.as_str(), "crate" | "super" | "self") || module.children.contains(name)
}

fn load(source: &Path, path: ItemPath, modules: &mut Modules) {
    let stem = source.join(path.join("/"));
    let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
    let file = files.iter().find(|file| file.is_file()).unwrap();
    let mut module = Module::default();
    module.scan(fs::read_to_string(file).unwrap().parse().unwrap());
    for child in &module.children {
        load(source, [&path, std::slice::from_ref(child)].concat(), modules);
    }
    modules.insert(path, module);
}

impl Module {
    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let word = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(_)) | None => String::new(),
            Some(token) => token.to_string(),
        };
        let item_end = |from: usize| {
            let ends = |&at: &usize| word(at) == ";" || is_braces(&tokens[at]);
            (from..tokens.len()).find(ends).unwrap_or(tokens.len())
        };
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            match (token, word(at).as_str()) {
                (TokenTree::Group(group), _) if group.stream().to_string() == "cfg (test)" => {
                    at = item_end(at);
                }
                (TokenTree::Group(group), _) => self.scan(group.stream()),
                (_, "mod") if word(at + 2) == ";" => self.children.push(word(at + 1)),
                (_, "mod") if tokens.get(at + 2).is_some_and(is_braces) => {
                    // In a module that is written in place, only `crate` leads out of this file.
                    let mut inner = Module::default();
                    inner.scan(tokens[at + 2].clone().into());
                    self.paths.extend(inner.paths.into_iter().filter(|path| path[0] == "crate"));
                    at += 2;
                }
                (_, "use") if word(at + 1) != "<" => {
                    let is_public = (at.saturating_sub(2)..at).any(|before| word(before) == "pub");
                    let end = (at..tokens.len()).find(|&end| word(end) == ";").unwrap();
                    self.use_tree(&[], &tokens[at + 1..end], is_public);
                    at = end;
                }
                (_, "struct" | "enum" | "fn" | "const" | "static" | "type" | "trait") => {
                    self.defined.push(word(at + 1));
                }
                (TokenTree::Ident(_), _) => {
                    let mut path = vec![word(at)];
                    while word(at + 1) == ":" && word(at + 2) == ":" {
                        let Some(TokenTree::Ident(next)) = tokens.get(at + 3) else { break };
                        path.push(next.to_string());
                        at += 3;
                    }
                    // A lone name may be a variable, but a type's can come from a re-export.
                    if path.len() > 1 || path[0].starts_with(char::is_uppercase) {
                        self.paths.push(path);
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn use_tree(&mut self, prefix: &[String], tokens: &[TokenTree], is_public: bool) {
        let mut path = prefix.to_vec();
        let mut alias = None;
        for (at, token) in tokens.iter().enumerate() {
            match (token, token.to_string().as_str()) {
                (TokenTree::Group(group), _) => {
                    let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                    let trees = inside.split(|token| token.to_string() == ",");
                    for tree in trees.filter(|tree| !tree.is_empty()) {
                        self.use_tree(&path, tree, is_public);
                    }
                    return;
                }
                (_, "*") => return self.globs.push(path),
                (_, "as") => {
                    alias = Some(tokens[at + 1].to_string());
                    break;
                }
                (_, "self") if !path.is_empty() => {}
                (TokenTree::Ident(name), _) => path.push(name.to_string()),
                _ => {}
            }
        }
        if !is_public {
            self.paths.push(path.clone());
        }
        self.names.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
