//! Reports the restrictions that bar everything, and the arguments that bar nothing.
//!
//! One that is written in a helper is judged by all the helper's uses together.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::template::Templates;
use crate::model::Grammar;
use crate::model::markers::{Bar, Exposed, RestrictionKind};
use muskox_runtime::tables::TokenKind;

/// What the restrictions were seen to do.
#[derive(Default)]
pub struct Effects {
    /// The arguments that bar something.
    pub barring: BTreeSet<Location>,
    /// The restrictions that let something through.
    pub passed: BTreeSet<Location>,
}

impl Effects {
    pub fn faults(&self, grammar: &Grammar, templates: &Templates) -> Vec<Diagnostic> {
        let mut errors = BTreeMap::new();
        let mut warnings = BTreeMap::new();
        let spans = templates.list.iter().flat_map(|template| &template.spans);
        let mut seen = BTreeSet::new();
        for restriction in spans.map(|span| span.restriction).filter(|it| seen.insert(it.origin)) {
            let sequence =
                |bar: &Bar<Vec<TokenKind>>| (bar.origin, Some(sequence_note(grammar, &bar.barred)));
            let (word, arguments): (_, Vec<_>) = match &restriction.kind {
                RestrictionKind::Without(bars) => {
                    let argument =
                        |bar: &Bar<Exposed>| (bar.origin, Some(exposure_note(&bar.barred)));
                    ("without", bars.iter().map(argument).collect())
                }
                RestrictionKind::NotFirst(bars) => {
                    ("not_first", bars.iter().map(sequence).collect())
                }
                // What it bars may come after its production, where this pass does not look.
                RestrictionKind::NotBefore(bars) => {
                    ("not_before", bars.iter().map(|bar| (bar.origin, None)).collect())
                }
                _ => continue,
            };
            let is_passed = self.passed.contains(&restriction.origin);
            for (origin, note) in arguments {
                match (self.barring.contains(&origin), note) {
                    (true, _) if !is_passed => {
                        let message = format!("this `{word}` leaves nothing to match");
                        let error = Diagnostic::error("empty-restriction", message)
                            .at(restriction.origin)
                            .with_help("bar less, or remove the alternative");
                        errors.insert(restriction.origin, error);
                    }
                    (false, Some(note)) => {
                        let message = format!("this argument of `{word}` bars nothing");
                        let warning = Diagnostic::warning("unused-restriction", message);
                        warnings.insert(origin, warning.at(origin).with_note(note));
                    }
                    _ => {}
                }
            }
        }
        // What lies behind an empty restriction is never reached, so it seems to bar nothing.
        if errors.is_empty() { warnings } else { errors }.into_values().collect()
    }
}

fn exposure_note(barred: &Exposed) -> String {
    match barred {
        Exposed::Operator(_) => "no exposed alternative has it directly after its first element",
        _ => "it is not reached through the first and last elements of alternatives",
    }
    .to_owned()
}

fn sequence_note(grammar: &Grammar, tokens: &[TokenKind]) -> String {
    let info = |kind: TokenKind| &grammar.tokens[kind.index()].info;
    let soft = tokens.iter().find_map(|&kind| Some((info(kind), info(info(kind).soft?))));
    match soft {
        Some((keyword, name)) => format!(
            "nothing here begins with it: `{}` is barred as a keyword, not as `{}`",
            keyword.name, name.name
        ),
        None => "nothing here begins with it".to_owned(),
    }
}
