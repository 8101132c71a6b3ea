//! Finds the rules that no parse can use, and those that a parser could reduce for ever.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{NonterminalId, Symbol};

use super::draft::Draft;
use super::report::{Outcome, Report};
use crate::model::schema::Schema;
use crate::model::syntax::{Production, Syntax, Use};
use crate::model::{Grammar, Rule, Term, TermKind};

/// For each vertex, the vertices that it leads to.
pub type Graph = Vec<Vec<usize>>;

/// For each production, whether it can be part of a sentence.
pub fn live_productions(
    grammar: &Grammar,
    draft: &Draft,
    report: &mut Report,
) -> Outcome<Vec<bool>> {
    let is_productive = derive(draft, true);
    report_unproductive(grammar, draft, &is_productive, report);
    report.unless_errors(())?;

    let completes = |it: &&Production| nonterminals(it).all(|id| is_productive[id.index()]);
    let edges = uses(draft, draft.productions.iter().filter(completes));
    let is_reached = reachable(&edges, draft.starts(grammar).map(NonterminalId::index));
    let is_live = |it: &Production| is_reached[it.left.index()] && completes(&it);
    let live: Vec<bool> = draft.productions.iter().map(is_live).collect();
    report_cycles(draft, &live, report);
    report.unless_errors(live)
}

fn nonterminals(production: &Production) -> impl Iterator<Item = NonterminalId> {
    production.right.iter().filter_map(|used| match used.symbol {
        Symbol::Nonterminal { id } => Some(id),
        Symbol::Token { .. } => None,
    })
}

fn uses<'a>(draft: &Draft, productions: impl Iterator<Item = &'a Production>) -> Graph {
    let mut edges = vec![Vec::new(); draft.nonterminals.len()];
    for production in productions {
        edges[production.left.index()].extend(nonterminals(production).map(NonterminalId::index));
    }
    edges
}

/// For each nonterminal, whether it derives some sentence or, without tokens, the empty one.
fn derive(draft: &Draft, with_tokens: bool) -> Vec<bool> {
    let mut users = vec![Vec::new(); draft.nonterminals.len()];
    let mut awaited = Vec::new();
    for (index, production) in draft.productions.iter().enumerate() {
        nonterminals(production).for_each(|id| users[id.index()].push(index));
        let all = production.right.len();
        awaited.push(if with_tokens { nonterminals(production).count() } else { all });
    }
    let mut derives = vec![false; draft.nonterminals.len()];
    let mut ready: Vec<usize> = (0..awaited.len()).filter(|&index| awaited[index] == 0).collect();
    while let Some(index) = ready.pop() {
        let left = draft.productions[index].left.index();
        derives[left] = true;
        for user in std::mem::take(&mut users[left]) {
            awaited[user] -= 1;
            ready.extend((awaited[user] == 0).then_some(user));
        }
    }
    derives
}

fn report_unproductive(
    grammar: &Grammar,
    draft: &Draft,
    is_productive: &[bool],
    report: &mut Report,
) {
    let mut edges = uses(draft, draft.productions.iter());
    edges.iter_mut().for_each(|targets| targets.retain(|&target| !is_productive[target]));
    let is_start = |index| draft.starts(grammar).any(|start| start.index() == index);
    let mut is_explained = is_productive.to_vec();
    for (index, nonterminal) in draft.nonterminals.iter().enumerate() {
        if is_explained[index] {
            continue;
        }
        let message = format!("`{}` can never be complete", nonterminal.name);
        if grammar.options.lenient && !is_start(index) {
            let warning = Diagnostic::warning("endless-rule", message).at(nonterminal.origin);
            report.add(warning.with_note("it is dropped, with every alternative that uses it"));
            continue;
        }
        // The cause is a cycle that waits for nothing outside it. Its users are not to blame.
        let needs = reachable(&edges, edges[index].iter().copied());
        let mut needed = (0..needs.len()).filter(|&other| needs[other]);
        if !grammar.options.lenient {
            if !needed.clone().all(|other| reachable(&edges, [other])[index]) {
                continue;
            }
            needed.by_ref().for_each(|other| is_explained[other] = true);
        }
        let mut error = Diagnostic::error("endless-rule", message).at(nonterminal.origin);
        let own = draft.productions.iter().filter(|production| production.left.index() == index);
        let is_stuck = |used: &&Use| matches!(used.symbol, Symbol::Nonterminal { id } if !is_productive[id.index()]);
        if let Some(used) = own.flat_map(|production| &production.right).find(is_stuck) {
            error = error.with_label(used.origin, "this recursion has no way out");
        }
        report.add(error.with_help("add an alternative that ends the recursion"));
    }
}

/// Refuses a nonterminal that derives itself: some input then has infinitely many trees.
fn report_cycles(draft: &Draft, live: &[bool], report: &mut Report) {
    let is_nullable = derive(draft, false);
    let can_vanish =
        |used: &&Use| matches!(used.symbol, Symbol::Nonterminal { id } if is_nullable[id.index()]);
    let mut steps = Vec::new();
    let mut edges = vec![Vec::new(); draft.nonterminals.len()];
    for (production, _) in draft.productions.iter().zip(live).filter(|&(_, &is_live)| is_live) {
        let solid = production.right.iter().filter(|used| !can_vanish(used)).count();
        for used in &production.right {
            if let Symbol::Nonterminal { id } = used.symbol
                && solid == usize::from(!can_vanish(&used))
            {
                edges[production.left.index()].push(id.index());
                steps.push((production, id.index(), used.origin));
            }
        }
    }
    let mut is_explained = vec![false; edges.len()];
    for (production, target, origin) in steps {
        let left = production.left.index();
        if is_explained[left] {
            continue;
        }
        let is_derived = reachable(&edges, [target]);
        if !is_derived[left] {
            continue;
        }
        is_explained.iter_mut().zip(is_derived).for_each(|(old, new)| *old |= new);
        let nonterminal = &draft.nonterminals[left];
        let name = &nonterminal.name;
        let error = if origin == nonterminal.origin {
            Diagnostic::error("cyclic-rule", "this list can repeat without reading any input")
                .with_help("make each repetition take at least one token")
        } else {
            let message = format!("`{name}` can derive itself without reading any input");
            Diagnostic::error("cyclic-rule", message)
                .with_label(origin, format!("this can be the whole of `{name}`"))
                .with_help("make the alternative take at least one token more")
        };
        report.add(error.at(origin));
    }
}

pub fn warn_of_unused_rules(
    grammar: &Grammar,
    syntax: &Syntax,
    schema: &Schema,
    report: &mut Report,
) {
    // A helper leaves no nonterminal, and a choice may serve only as the type of a label.
    let mut is_used = reachable(&references(grammar), grammar.starts.iter().map(|it| it.index()));
    if grammar.options.lenient {
        let is_helper = grammar.rules.iter().map(|it| it.shape == crate::model::Shape::Helper);
        is_used.iter_mut().zip(is_helper).for_each(|(is_used, is_helper)| *is_used &= is_helper);
    }
    let parsed = syntax.nonterminals.iter().filter_map(|nonterminal| nonterminal.rule);
    for rule in parsed.chain(schema.choices.iter().map(|choice| choice.rule)) {
        is_used[rule.index()] = true;
    }
    let Some(start) = grammar.starts.first().map(|id| &grammar.rules[id.index()].name) else {
        return;
    };
    let dropped: BTreeSet<_> = report.diagnostics.iter().filter_map(|it| it.location).collect();
    let main = grammar.rules.iter().map(|rule| rule.name.origin.source).min();
    for (Rule { name, .. }, is_used) in grammar.rules.iter().zip(is_used) {
        // An imported file may offer more rules than one grammar needs.
        let is_imported = Some(name.origin.source) > main;
        if !is_used && !is_imported && !dropped.contains(&name.origin) {
            let message = match grammar.starts.len() {
                1 => format!("the start rule, `{}`, never leads to `{}`", start.text, name.text),
                _ => format!("no start rule leads to `{}`", name.text),
            };
            report.add(Diagnostic::warning("unused-rule", message).at(name.origin));
        }
    }
}

/// For each rule, the rules that it names.
pub fn references(grammar: &Grammar) -> Graph {
    let named = |term: &Term| match term.kind {
        TermKind::Rule(id, _) => Some(id.index()),
        _ => None,
    };
    grammar.rules.iter().map(|rule| rule.terms().filter_map(named).collect()).collect()
}

/// For each vertex, whether it is one of `roots` or they lead to it.
pub fn reachable(edges: &Graph, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut is_reached = vec![false; edges.len()];
    let mut pending: Vec<usize> = roots.into_iter().collect();
    while let Some(vertex) = pending.pop() {
        if !is_reached[vertex] {
            is_reached[vertex] = true;
            pending.extend(&edges[vertex]);
        }
    }
    is_reached
}
