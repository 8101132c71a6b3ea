//! A language server for Oberon00. All that it knows of names and types comes from the checker.

use std::collections::HashMap;
use std::process::ExitCode;

use muskox::lsp::{Class, File, Server};
use muskox::{Diagnostic, Location};

use crate::check::{Checked, Imports, Mention, Owner, check};
use crate::oberon::{self, FRONT_END};
use crate::semantic::{Exports, Meaning};
use crate::syntax::SYSTEM;

pub fn run() -> ExitCode {
    Server::new("oberon00", oberon::grammar::language())
        .diagnostics(|file| analyse(file).map_or(Vec::new(), |checked| checked.errors))
        .definition(|file, offset| places(file, offset, |mention| mention.is_declaration))
        .references(|file, offset| places(file, offset, |_| true))
        .hover(|file, offset| Some(format!("`{}`", describe(&mention_at(file, offset)?))))
        .rename(rename)
        .completion(completion)
        .classes(|file| {
            mentions(file).iter().map(|it| (it.name.span, class(&it.meaning))).collect()
        })
        .run()
}

fn analyse(file: File) -> Option<Checked> {
    analyse_with(file, &mut HashMap::new())
}

/// `known` has the exports of each module so far, and `None` for one that is still being checked.
fn analyse_with(file: File, known: &mut HashMap<String, Option<Exports>>) -> Option<Checked> {
    let own_name = file.path().file_stem()?.to_str()?;
    known.insert(own_name.to_owned(), None);
    known.insert(SYSTEM.to_owned(), Some(FRONT_END.system_module()));
    let module = oberon::module(&file)?;
    let mut errors = Vec::new();
    for name in &module.imports {
        if !known.contains_key(&name.text) {
            match file.read(format!("{}.obr", name.text)) {
                Some(imported) => _ = analyse_with(imported, known),
                None => errors.push(
                    Diagnostic::error("import", format!("there is no module `{}`", name.text))
                        .at(name.span),
                ),
            }
        }
    }
    let names = module.imports.iter().map(|name| name.text.as_str()).chain([SYSTEM]);
    let imports: Imports =
        names.map(|name| (name, known.get(name).and_then(Option::as_ref))).collect();
    let mut checked = check(&module, own_name, &imports);
    checked.errors.extend(errors);
    known.insert(own_name.to_owned(), Some(checked.module.exports.clone()));
    Some(checked)
}

fn mentions(file: File) -> Vec<Mention> {
    analyse(file).map_or(Vec::new(), |checked| checked.mentions)
}

fn mention_at(file: File, offset: usize) -> Option<Mention> {
    let span = file.token_near(offset)?.span();
    mentions(file).into_iter().find(|mention| mention.name.span == span)
}

/// The places where the name at `offset` is written, among those that are `wanted`.
fn places(file: File, offset: usize, wanted: fn(&Mention) -> bool) -> Vec<Location> {
    let Some(sought) = mention_at(file, offset) else { return Vec::new() };
    let files = match &sought.owner {
        Owner::Procedure(_) => vec![file],
        Owner::Module(name) => {
            let beside =
                file.project().filter(|other| other.path().parent() == file.path().parent());
            beside.chain(file.read(format!("{name}.obr"))).collect()
        }
    };
    let is_same = |it: &Mention| it.owner == sought.owner && it.name.text == sought.name.text;
    let in_file = |file: File| {
        let found = mentions(file).into_iter().filter(|it| is_same(it) && wanted(it));
        Vec::from_iter(found.map(|it| Location::new(file.source(), it.name.span)))
    };
    files.into_iter().flat_map(in_file).collect()
}

fn rename(file: File, offset: usize, name: &str) -> Result<Vec<Location>, String> {
    if places(file, offset, |mention| mention.is_declaration).is_empty() {
        return Err("only a name that a module declares can be renamed".to_owned());
    }
    let found = places(file, offset, |_| true);
    let mut touched =
        file.project().filter(|other| found.iter().any(|at| at.source == other.source()));
    match touched.find(|&other| mentions(other).iter().any(|it| it.name.text == name)) {
        Some(other) => Err(format!("`{name}` is already in use in {}", other.path().display())),
        None => Ok(found),
    }
}

/// After `Module.` its exports, and elsewhere the names that are declared at the top or nearby.
fn completion(file: File, offset: usize) -> Vec<(String, Class)> {
    let before = file.text()[..offset].trim_end_matches(char::is_alphanumeric);
    if let Some(before) = before.strip_suffix('.') {
        let module = &before[before.trim_end_matches(char::is_alphanumeric).len()..];
        let exports =
            file.read(format!("{module}.obr")).and_then(analyse).map(|it| it.module.exports);
        return exports
            .into_iter()
            .flatten()
            .map(|(name, meaning)| (name, class(&meaning)))
            .collect();
    }
    let procedure = file.node_at(offset).ancestors().find(|node| node.name() == "Procedure");
    let is_visible = |it: &Mention| match it.owner {
        Owner::Module(_) => true,
        Owner::Procedure(declared) => {
            procedure.is_some_and(|node| node.span().contains(declared.start))
        }
    };
    let visible = mentions(file).into_iter().filter(|it| it.is_declaration && is_visible(it));
    visible.map(|it| (it.name.text, class(&it.meaning))).collect()
}

fn class(meaning: &Meaning) -> Class {
    match meaning {
        Meaning::Constant(..) => Class::Constant,
        Meaning::Variable(..) => Class::Variable,
        Meaning::Procedure(..) | Meaning::Print { .. } => Class::Function,
    }
}

fn describe(Mention { name, meaning, .. }: &Mention) -> String {
    let name = &name.text;
    match meaning {
        Meaning::Constant(value, of_type) => {
            format!("CONST {name}: {of_type} = {}", of_type.show(*value))
        }
        Meaning::Variable(_, of_type) => format!("VAR {name}: {of_type}"),
        Meaning::Procedure(_, signature) => format!("PROCEDURE {name}{signature}"),
        Meaning::Print { .. } => format!("PROCEDURE {name}(any values)"),
    }
}
