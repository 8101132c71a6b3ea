//! Finds the alternatives, of rules and of groups, that no test reaches.
//!
//! Groups and helpers are expanded in place, so they have no productions of their own. But each
//! symbol of a production remembers where it was written, which tells what it came through.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Write};

use muskox_gen::model::{Grammar, Shape, Term, TermKind};
use muskox_gen::pipeline::Compilation;
use muskox_runtime::diagnostic::printable;
use muskox_runtime::source::{Location, Sources, Span, Unit};
use muskox_runtime::tables::ProductionId;

/// How many characters of an alternative are shown.
const EXCERPT_LENGTH: usize = 70;

#[derive(Default)]
pub struct Coverage<'c> {
    total: usize,
    reached: usize,
    /// Each with the name of its rule.
    unreached: Vec<(&'c str, Location)>,
}

impl<'c> Coverage<'c> {
    pub fn new(compilation: &'c Compilation, reduced: &BTreeSet<ProductionId>) -> Self {
        let mut coverage = Coverage::default();
        let (Some(grammar), Some(syntax)) = (compilation.grammar(), compilation.built.syntax())
        else {
            return coverage;
        };
        let (mut alternatives, mut uses) = (BTreeMap::new(), BTreeMap::new());
        for (index, production) in syntax.productions.iter().enumerate() {
            let is_reduced = reduced.contains(&ProductionId::new(index));
            let (rule, alternative) = production.written_in;
            // Equal lists are shared, so a list's production says nothing of the rule around it.
            if syntax.nonterminals[production.left.index()].rule == Some(rule) {
                *alternatives.entry((rule.index(), alternative)).or_insert(false) |= is_reduced;
            }
            for used in &production.right {
                *uses.entry(used.origin).or_insert(false) |= is_reduced;
            }
        }
        let is_reached = |terms: &[Term]| {
            let at = extent(terms).filter(|_| terms.iter().any(|it| leaves_a_mark(it, grammar)))?;
            let edge = |offset| Location::new(at.source, Span::at(offset));
            uses.range(edge(at.span.start)..edge(at.span.end)).map(|(_, &it)| it).max()
        };
        for (id, rule) in grammar.rules.iter().enumerate() {
            for (index, alternative) in rule.alternatives.iter().enumerate() {
                let own = alternatives.get(&(id, index)).copied();
                let whole = own.or_else(|| is_reached(&alternative.terms));
                coverage.count(&rule.name.text, alternative.origin, whole, true);
                for branch in branches(&alternative.terms) {
                    let at = extent(branch).unwrap_or(alternative.origin);
                    coverage.count(&rule.name.text, at, is_reached(branch), whole != Some(false));
                }
            }
        }
        coverage.unreached.sort_by_key(|&(_, at)| at);
        coverage
    }

    /// A branch of an alternative that is itself unreached is counted, but not worth a line.
    fn count(&mut self, rule: &'c str, at: Location, is_reached: Option<bool>, is_listed: bool) {
        self.total += usize::from(is_reached.is_some());
        self.reached += usize::from(is_reached == Some(true));
        if is_listed && is_reached == Some(false) {
            self.unreached.push((rule, at));
        }
    }

    pub fn write_unreached(&self, sources: &Sources<'_>, out: &mut dyn Write) -> io::Result<()> {
        if !self.unreached.is_empty() {
            writeln!(out, "No test reaches:")?;
        }
        for (rule, at) in &self.unreached {
            let source = &sources[at.source];
            let text = source.text().map_or("", |text| text.slice(at.span));
            let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let excerpt: String = words.chars().take(EXCERPT_LENGTH).collect();
            let rest = if excerpt.len() < words.len() { "…" } else { "" };
            let place = source.line_column(at.span.start, Unit::Chars);
            let line = format!("{}:{place}  {rule}: {excerpt}{rest}", source.name());
            writeln!(out, "  {}", printable(&line))?;
        }
        Ok(())
    }
}

/// The end of the summary line.
impl fmt::Display for Coverage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total {
            0 => Ok(()),
            total => write!(f, "; {} of {total} alternatives reached", self.reached),
        }
    }
}

/// The branches of each group in `terms` that has several.
fn branches(terms: &[Term]) -> Vec<&[Term]> {
    let mut found = Vec::new();
    for term in terms.iter().flat_map(Term::and_inner) {
        if let TermKind::Group(branches) = &term.kind
            && branches.len() > 1
        {
            found.extend(branches.iter().map(Vec::as_slice));
        }
    }
    found
}

fn extent(terms: &[Term]) -> Option<Location> {
    let (first, last) = (terms.first()?.origin, terms.last()?.origin);
    Some(Location::new(first.source, first.span.cover(last.span)))
}

/// Whether each production through `term` has a symbol that is written in it. Without such a term,
/// nothing tells that a branch was taken.
fn leaves_a_mark(term: &Term, grammar: &Grammar) -> bool {
    match &term.kind {
        TermKind::Token(_) | TermKind::Greedy(_) | TermKind::Hook(_) => true,
        TermKind::Rule(id, _) => grammar.rules[id.index()].shape != Shape::Helper,
        TermKind::AnyExcept(_) => true,
        TermKind::NotBefore(_) | TermKind::Mistake(_) => false,
        TermKind::Label(_, inner)
        | TermKind::Marked(_, inner)
        | TermKind::Without(inner, _)
        | TermKind::NotFirst(inner, _) => leaves_a_mark(inner, grammar),
        TermKind::List { may_be_empty, .. } => !may_be_empty,
        TermKind::Group(branches) => {
            branches.iter().all(|terms| terms.iter().any(|it| leaves_a_mark(it, grammar)))
        }
        TermKind::Optional(_) | TermKind::Parameter(_) => false,
    }
}
