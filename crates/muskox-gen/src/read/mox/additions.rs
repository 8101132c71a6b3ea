//! Appends the alternatives of each `|=` to the rule that it names.
//!
//! This follows `overrides`, so an addition extends whichever rule won. Additions have no rivals, so
//! two dialects of one grammar can be imported together.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::ast::*;
use super::overrides::Imports;
use crate::check;

pub(super) fn apply(mut file: File, imports: &Imports, diagnostics: &mut Vec<Diagnostic>) -> File {
    let mut additions = Vec::new();
    let mut places = BTreeMap::new();
    for declaration in std::mem::take(&mut file.declarations) {
        match declaration.kind {
            DeclarationKind::Rule(rule) if rule.addition.is_some() => {
                if declaration.description.is_some()
                    || declaration.highlight.is_some()
                    || declaration.shared.is_some()
                {
                    let error = invalid("an addition cannot have attributes", rule.name.origin);
                    diagnostics.push(error.with_help("put them on the rule, or `override` it"));
                }
                additions.push((rule, declaration.docs));
                continue;
            }
            DeclarationKind::Rule(ref rule) => {
                places.entry(rule.name.text.clone()).or_insert(file.declarations.len());
            }
            _ => {}
        }
        file.declarations.push(declaration);
    }
    for (mut addition, docs) in additions {
        addition.alternatives[0].docs.splice(..0, docs);
        let name = &addition.name;
        let declaration = places.get(&name.text).map(|&place| &mut file.declarations[place].kind);
        if let Some(DeclarationKind::Rule(rule)) = declaration {
            diagnostics.extend(extend(rule, addition, imports).err().map(|error| *error));
        } else if !check::is_past_error_limit(diagnostics)
            && file.broken.iter().all(|broken| broken.text != name.text)
        {
            let error = check::undefined("rule", name, places.keys());
            diagnostics.push(error.with_note("`|=` adds to a rule of an imported file"));
        }
    }
    file
}

fn invalid(message: impl Into<String>, at: Location) -> Diagnostic {
    Diagnostic::error("invalid-addition", message).at(at)
}

fn extend(rule: &mut Rule, addition: Rule, imports: &Imports) -> Result<(), Box<Diagnostic>> {
    let (name, at) = (&addition.name.text, addition.name.origin);
    let declared = rule.replaces.unwrap_or(rule.name.origin);
    if !imports.leads_to(at.source, declared.source) {
        let error = invalid(format!("`{name}` is not a rule of a file that this one imports"), at);
        let help = "edit that rule or, if it is in another file, import the file";
        return Err(error.with_label(declared, "the rule").with_help(help).into());
    }
    // An `override` replaces the rule as its own file finds it, additions and all.
    if imports.leads_to(rule.name.origin.source, at.source) && rule.is_override {
        return Ok(());
    }
    let parameters = |rule: &Rule| Vec::from_iter(rule.parameters.iter().map(|it| it.text.clone()));
    if parameters(rule) != parameters(&addition) {
        let error = invalid(format!("this `{name}` differs in its parameters"), at);
        let error = error.with_label(rule.name.origin, "the helper that it adds to");
        return Err(error.with_help("give it the same ones, by the same names").into());
    }
    let levels = addition.addition.iter().flatten().map(|operator| level_of(rule, operator));
    let levels: Vec<usize> = levels.collect::<Result<_, _>>()?;
    for alternative in addition.alternatives {
        let level = alternative.level.map(|own| levels[own]);
        rule.alternatives.push(Alternative { level, ..alternative });
    }
    Ok(())
}

/// The one level of `rule` in which `operator` is written.
fn level_of(rule: &Rule, operator: &Quoted) -> Result<usize, Box<Diagnostic>> {
    let users = rule.alternatives.iter().filter(|it| mentions(&it.terms, operator));
    let mut levels = users.filter_map(|it| it.level);
    let fault = match levels.next() {
        Some(level) if levels.all(|other| other == level) => return Ok(level),
        Some(_) => "more than one level",
        None => "no level",
    };
    let message = format!("{fault} of `{}` has this operator", rule.name.text);
    let error = invalid(message, operator.origin).with_label(rule.name.origin, "the rule");
    Err(error.with_help("name one that is written in just one line of its `precedence`").into())
}

fn mentions(terms: &[Term], literal: &Quoted) -> bool {
    terms.iter().any(|term| match &term.kind {
        TermKind::Symbol(Symbol::Literal(it)) => it.string() == literal.string(),
        TermKind::Call(_, arguments) => mentions(arguments, literal),
        TermKind::Group(branches) => branches.iter().any(|terms| mentions(terms, literal)),
        TermKind::Greedy(inner)
        | TermKind::Label(_, inner)
        | TermKind::Optional(inner)
        | TermKind::Star(inner)
        | TermKind::Plus(inner) => mentions(std::slice::from_ref(inner), literal),
        TermKind::Symbol(Symbol::Name(_)) | TermKind::Hook(_) | TermKind::Mistake(_) => false,
    })
}
