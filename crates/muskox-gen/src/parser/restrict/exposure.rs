//! What `without` does to one production: it bars it, or hands its bars on to the symbols at its
//! ends. A rule that `not_first` names is handed on in the same way, but only to the first symbol.
//!
//! A part counts as if it were expanded in place, so it is told which of its ends are exposed.

use std::collections::BTreeSet;
use std::ops::Range;

use muskox_runtime::tables::{Builds, Symbol};

use super::template::{Span, Template, Templates};
use crate::model::markers::{Bar, Exposed, RestrictionKind, Role};

/// Where in a nonterminal a bar applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// At its first element.
    First,
    /// At its last element.
    Last,
    /// At its first element, which is the second of an exposed alternative.
    Operator,
    /// At its first element, and from there only at first elements.
    Leading,
}

pub type Exposure<'a> = BTreeSet<(&'a Bar<Exposed>, Place)>;

const ENDS: [Place; 2] = [Place::First, Place::Last];

struct Exposer<'t, 'a> {
    templates: &'t Templates<'a>,
    template: &'t Template<'a>,
    /// For each symbol.
    exposures: Vec<Exposure<'a>>,
    broken: Vec<&'a Bar<Exposed>>,
}

/// The exposure of each symbol where the left side has `inherited`, or else the bars that it breaks.
pub fn expose<'a>(
    templates: &Templates<'a>,
    template: &Template<'a>,
    inherited: &Exposure<'a>,
) -> Result<Vec<Exposure<'a>>, Vec<&'a Bar<Exposed>>> {
    let exposures = vec![Exposure::new(); template.right.len()];
    let mut exposer = Exposer { templates, template, exposures, broken: Vec::new() };
    for &(bar, place) in inherited {
        exposer.inherit(bar, place);
    }
    for (index, span) in template.spans.iter().enumerate() {
        let (bars, places) = match &span.restriction.kind {
            RestrictionKind::Without(bars) => (bars, &ENDS[..]),
            RestrictionKind::NotFirst { rules, .. } => (rules, &[Place::Leading][..]),
            _ => continue,
        };
        for bar in bars {
            for &place in places {
                exposer.apply(bar, place, span.range.clone(), &template.spans[index + 1..]);
            }
            exposer.apply_to_operator(bar, span.range.clone());
        }
    }
    if exposer.broken.is_empty() { Ok(exposer.exposures) } else { Err(exposer.broken) }
}

impl<'a> Exposer<'_, 'a> {
    fn inherit(&mut self, bar: &'a Bar<Exposed>, place: Place) {
        let Template { production, right, spans, item, .. } = self.template;
        let desugared = self.templates.desugared;
        let is_barred = match (&bar.barred, production.builds) {
            (Exposed::Node(name), Builds::Node { kind }) => {
                desugared.schema.nodes[kind.index()].name.text == *name
            }
            (Exposed::Choice(rule), _) => {
                desugared.syntax.nonterminals[production.left.index()].rule == Some(*rule)
            }
            _ => false,
        };
        self.broken.extend(is_barred.then_some(bar));
        if place == Place::Leading {
            return self.apply(bar, place, 0..right.len(), spans);
        }
        self.apply(bar, place, item.unwrap_or(0)..right.len(), spans);
        if item.is_some() {
            self.exposures[0].insert((bar, place));
        }
        if place == Place::First && !matches!(self.templates.role(production.left), Role::List) {
            self.apply_to_operator(bar, 0..right.len());
        }
    }

    /// Applies `bar` to one end of `range`, inside which the `inner` spans may lie.
    fn apply(&mut self, bar: &'a Bar<Exposed>, place: Place, range: Range<usize>, inner: &[Span]) {
        let elements = self.elements(range);
        let end = if place == Place::Last { elements.last() } else { elements.first() };
        let Some(&at) = end else { return };
        let symbol = self.template.right[at].symbol;
        let is_barred = match bar.barred {
            Exposed::Operator(kind) => place == Place::Operator && symbol == Symbol::Token { kind },
            Exposed::Helper(rule) => inner.iter().any(|span| {
                span.restriction.kind == RestrictionKind::Helper(rule) && span.range.contains(&at)
            }),
            Exposed::Node(_) | Exposed::Choice(_) => false,
        };
        self.broken.extend(is_barred.then_some(bar));
        match (self.templates.role_of(symbol), place) {
            (Some(Role::Part), _)
            | (Some(Role::List | Role::Helper), Place::Operator)
            | (Some(_), Place::Leading) => {
                self.exposures[at].insert((bar, place));
            }
            (Some(Role::Rule | Role::List | Role::Helper), Place::First | Place::Last) => {
                self.exposures[at].extend(ENDS.map(|place| (bar, place)));
            }
            _ => {}
        }
    }

    fn apply_to_operator(&mut self, bar: &'a Bar<Exposed>, range: Range<usize>) {
        if let Exposed::Operator(_) = bar.barred
            && let Some(&second) = self.elements(range.clone()).get(1)
        {
            self.apply(bar, Place::Operator, second..range.end, &[]);
        }
    }

    /// The positions in `range` that hold no hook.
    fn elements(&self, range: Range<usize>) -> Vec<usize> {
        let role = |at: usize| self.templates.role_of(self.template.right[at].symbol);
        range.filter(|&at| !matches!(role(at), Some(Role::Hook))).collect()
    }
}
