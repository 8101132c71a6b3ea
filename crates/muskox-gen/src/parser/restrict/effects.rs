//! Reports the restrictions that bar everything, and the arguments that bar nothing.
//!
//! One that is written in a helper is judged by all the helper's uses together.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{NonterminalId, TokenKind};

use super::template::Templates;
use crate::model::Grammar;
use crate::model::markers::{Bar, Exposed, Restriction, RestrictionKind};
use crate::model::syntax::Syntax;

const NEVER_FIRST: &str = "nothing here begins with it";

/// What the restrictions were seen to do.
#[derive(Default)]
pub struct Effects {
    /// The arguments that bar something.
    pub barring: BTreeSet<Location>,
    /// The restrictions that let something through.
    pub passed: BTreeSet<Location>,
}

impl Effects {
    pub fn empty_restrictions(&self, templates: &Templates) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for Restriction { kind, origin } in restrictions(templates) {
            let (word, has_barred) = match kind {
                RestrictionKind::Without(bars) => ("without", self.any_bars(bars)),
                RestrictionKind::NotFirst { tokens, rules } => {
                    ("not_first", self.any_bars(tokens) || self.any_bars(rules))
                }
                RestrictionKind::NotBefore(bars) => ("not_before", self.any_bars(bars)),
                _ => continue,
            };
            if has_barred && !self.passed.contains(origin) {
                let message = format!("this `{word}` leaves nothing to match");
                let error = Diagnostic::error("empty-restriction", message).at(*origin);
                errors.push(error.with_help("bar less, or remove the alternative"));
            }
        }
        errors
    }

    fn any_bars<T>(&self, bars: &[Bar<T>]) -> bool {
        bars.iter().any(|bar| self.barring.contains(&bar.origin))
    }

    pub fn unused_arguments(&self, grammar: &Grammar, templates: &Templates) -> Vec<Diagnostic> {
        let mut warnings = BTreeMap::new();
        let mut judge = |word: &str, origin: Location, note: &str| {
            if !self.barring.contains(&origin) {
                let message = format!("this argument of `{word}` bars nothing");
                let warning = Diagnostic::warning("unused-restriction", message);
                warnings.insert(origin, warning.at(origin).with_note(note));
            }
        };
        for restriction in restrictions(templates) {
            match &restriction.kind {
                RestrictionKind::Without(bars) => {
                    bars.iter()
                        .for_each(|bar| judge("without", bar.origin, exposure_note(&bar.barred)));
                }
                RestrictionKind::NotFirst { tokens, rules } => {
                    for bar in rules {
                        judge("not_first", bar.origin, NEVER_FIRST);
                    }
                    for bar in tokens {
                        judge("not_first", bar.origin, &sequence_note(grammar, &bar.barred));
                    }
                }
                RestrictionKind::NotBefore(bars) => {
                    bars.iter()
                        .for_each(|bar| judge("not_before", bar.origin, "it can never come next"));
                }
                _ => {}
            }
        }
        warnings.into_values().collect()
    }
}

/// For a start that the restrictions leave empty together, though none does alone.
pub fn empty_start(syntax: &Syntax, start: NonterminalId) -> Diagnostic {
    let rule = &syntax.nonterminals[start.index()];
    let message = format!("the restrictions leave `{}` nothing to match", rule.name);
    Diagnostic::error("empty-restriction", message).at(rule.origin)
}

/// Each one that is written, once.
fn restrictions<'a>(templates: &Templates<'a>) -> impl Iterator<Item = &'a Restriction> {
    let spans = templates.list.iter().flat_map(|template| &template.spans);
    BTreeMap::from_iter(spans.map(|span| (span.restriction.origin, span.restriction))).into_values()
}

fn exposure_note(barred: &Exposed) -> &'static str {
    match barred {
        Exposed::Operator(_) => "no exposed alternative has it directly after its first element",
        _ => "it is not reached through the first and last elements of alternatives",
    }
}

fn sequence_note(grammar: &Grammar, tokens: &[TokenKind]) -> String {
    let info = |kind: TokenKind| &grammar.tokens[kind.index()].info;
    let soft = tokens.iter().find_map(|&kind| Some((info(kind), info(info(kind).soft?))));
    match soft {
        Some((keyword, name)) => format!(
            "{NEVER_FIRST}: `{}` is barred as a keyword, not as `{}`",
            keyword.name, name.name
        ),
        None => NEVER_FIRST.to_owned(),
    }
}
