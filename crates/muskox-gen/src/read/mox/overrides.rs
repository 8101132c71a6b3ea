//! Puts each `override` in the place of the rule that it replaces.
//!
//! Of several for one rule, that of the file which imports all the others wins, so the order of
//! imports never decides.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::SourceId;

use super::ast::{Declaration, DeclarationKind, File, Rule};
use crate::check;

/// For each file, the files that it imports.
#[derive(Default)]
pub(super) struct Imports(BTreeMap<SourceId, Vec<SourceId>>);

impl Imports {
    pub fn add(&mut self, importer: SourceId, imported: SourceId) {
        self.0.entry(importer).or_default().push(imported);
    }

    /// Whether `other` is in another file, which that of `rule` imports at any depth.
    fn reaches(&self, rule: &Rule, other: &Rule) -> bool {
        self.leads_to(rule.name.origin.source, other.name.origin.source)
    }

    /// Whether `to` is another file, which `from` imports at any depth.
    pub fn leads_to(&self, from: SourceId, to: SourceId) -> bool {
        let mut seen = BTreeSet::from([from]);
        let mut pending = vec![from];
        while let Some(file) = pending.pop() {
            pending.extend(self.0.get(&file).into_iter().flatten().filter(|&&it| seen.insert(it)));
        }
        seen.remove(&from);
        seen.contains(&to)
    }
}

fn rule(declaration: &Declaration) -> Option<&Rule> {
    match &declaration.kind {
        DeclarationKind::Rule(rule) => Some(rule),
        _ => None,
    }
}

pub(super) fn apply(mut file: File, imports: &Imports, diagnostics: &mut Vec<Diagnostic>) -> File {
    let mut plain = BTreeMap::new();
    let mut overrides: BTreeMap<&str, Vec<(usize, &Rule)>> = BTreeMap::new();
    for (index, declaration) in file.declarations.iter().enumerate() {
        match rule(declaration) {
            Some(rule) if rule.is_override => {
                overrides.entry(&rule.name.text).or_default().push((index, rule));
            }
            Some(rule) if rule.addition.is_none() => {
                plain.entry(&*rule.name.text).or_insert((index, rule));
            }
            _ => {}
        }
    }
    let mut replacements = Vec::new();
    let mut spent = BTreeSet::new();
    for (name, rivals) in overrides {
        let Some(&(place, replaced)) = plain.get(name) else {
            // The first stays as an ordinary rule, so that its uses are no errors too.
            spent.extend(rivals[1..].iter().map(|&(index, _)| index));
            if !check::is_past_error_limit(diagnostics)
                && file.broken.iter().all(|broken| broken.text != name)
            {
                let error = check::undefined("rule", &rivals[0].1.name, plain.keys());
                diagnostics.push(error.with_note("`override` replaces a rule of an imported file"));
            }
            continue;
        };
        spent.extend(rivals.iter().map(|&(index, _)| index));
        match winner(replaced, &rivals, imports) {
            Ok(index) => replacements.push((place, index)),
            Err(error) => diagnostics.push(*error),
        }
    }
    for (place, index) in replacements {
        file.declarations[place] =
            replace(&file.declarations[place], file.declarations[index].clone());
    }
    let declarations = file.declarations.into_iter().enumerate();
    file.declarations =
        declarations.filter(|(index, _)| !spent.contains(index)).map(|it| it.1).collect();
    file
}

/// The index of the override that replaces `replaced` and all its rivals.
fn winner(
    replaced: &Rule,
    rivals: &[(usize, &Rule)],
    imports: &Imports,
) -> Result<usize, Box<Diagnostic>> {
    let name = &replaced.name.text;
    let error = |message: String, at: &Rule, other: &Rule, label: &str, help: &str| {
        let error = Diagnostic::error("invalid-override", message).at(at.name.origin);
        Err(Box::new(error.with_label(other.name.origin, label).with_help(help)))
    };
    let mut best = rivals[0];
    for &(index, rival) in rivals {
        if !imports.reaches(rival, replaced) {
            let message = format!("`{name}` is not a rule of a file that this one imports");
            let help = "edit that rule or, if it is in another file, import the file";
            return error(message, rival, replaced, "the rule", help);
        }
        if rival.parameters.len() != replaced.parameters.len() {
            let message = format!("this `{name}` differs in its number of parameters");
            let help = "give it as many as the imported file's uses pass";
            return error(message, rival, replaced, "the helper that it replaces", help);
        }
        if imports.reaches(rival, best.1) {
            best = (index, rival);
        }
    }
    match rivals.iter().find(|&&(index, rival)| index != best.0 && !imports.reaches(best.1, rival))
    {
        None => Ok(best.0),
        Some((_, rival)) => {
            let help = "keep one, or override it once more in a file that imports both";
            error(format!("`{name}` is overridden twice"), rival, best.1, "the other", help)
        }
    }
}

/// `new`, with whatever attributes and documentation of `old` it has none of its own for.
fn replace(old: &Declaration, mut new: Declaration) -> Declaration {
    if let DeclarationKind::Rule(new) = &mut new.kind {
        new.replaces = rule(old).map(|old| old.name.origin);
    }
    if new.docs.is_empty() {
        new.docs.clone_from(&old.docs);
    }
    new.description = new.description.or_else(|| old.description.clone());
    new.highlight = new.highlight.or_else(|| old.highlight.clone());
    new.shared = new.shared.or(old.shared);
    new
}
