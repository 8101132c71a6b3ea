//! Chooses how the result settles conflicts.
//!
//! Precedence blocks and `greedy` are tried first. They are kept only if they give a parser that
//! does what the original does on every input, so the guess at them need not be clever.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Action, ProductionId, StateId, Symbol, TokenKind};

use super::page::Page;
use super::rules::{Parser, Ways};
use crate::model::ExpectedConflicts;
use crate::parser::explain::Examples;
use crate::parser::{self, Conflict, desugar};
use crate::pipeline::{self, Compilation, GrammarFile, Options};
use crate::read::yacc::{Meaning, SymbolId};

/// The whole result, with `option yacc` only if it is needed.
pub(super) fn plainest(
    original: &Compilation,
    parser: &Parser<'_>,
    page: &Page,
    diagnostics: &mut Vec<Diagnostic>,
) -> String {
    let attempt = |ways: &Ways| {
        let mut page = page.clone();
        parser.write(ways, &mut page);
        let text = page.render(parser.sources);
        let mut result =
            pipeline::read(GrammarFile::new("result.mox", text.clone()), Options::default());
        result.build_without_examples();
        (text, result)
    };
    let uses =
        |id| parser.file.productions.iter().flat_map(|it| &it.right).any(|it| it.symbol == id);
    // Leaving out the end of input changes the automaton, so there is nothing to compare.
    let agrees = |result: &Compilation, has_same_conflicts: bool| match uses(SymbolId::END) {
        true => has_same_conflicts && result.built.tables().is_some(),
        false => acts_alike(original, result, parser).is_some(),
    };
    if let Some(ways) = (!uses(SymbolId::ERROR)).then(|| guess(original)).flatten() {
        let (text, result) = attempt(&ways);
        let has_none = matches!(&ways, Ways::Native { operators, greedy } if operators.is_empty() && greedy.is_empty());
        if agrees(&result, has_none) {
            return text;
        }
    }
    let (text, result) = attempt(&Ways::Yacc);
    if !agrees(&result, true) {
        let warning = Diagnostic::warning("inexact-conversion", "the result needs attention");
        diagnostics.push(match result.diagnostics.iter().find(|it| it.is_error()) {
            Some(error) => warning.with_note(format!("`muskox check` says: {}", error.message)),
            None => warning.with_note(
                "joining the scattered alternatives of a rule changes which one wins a conflict",
            ),
        });
    }
    text
}

/// The devices that might settle the conflicts that the grammar has without its precedence.
fn guess(original: &Compilation) -> Option<Ways> {
    let (file, lowered) = original.input.as_ref()?.yacc.as_ref()?;
    let mut bare = lowered.grammar.clone();
    bare.tokens.iter_mut().for_each(|token| token.precedence = None);
    bare.options.follow_yacc(ExpectedConflicts::default());
    let syntax = desugar::desugar(&bare, &mut Vec::new())?.syntax;
    let automaton = parser::build(&bare, &syntax, Examples::Skipped, &mut Vec::new())?;
    let written = |id: ProductionId| {
        let (rule, alternative) = syntax.productions[id.index()].written_in;
        lowered.productions[rule.index()][alternative]
    };
    let mut operators = BTreeSet::new();
    let mut greedy = BTreeSet::new();
    for Conflict { state, token, actions, .. } in &automaton.conflicts {
        let items = automaton.kernels[state.index()].iter();
        for item in items.filter(|item| item.next == Some(Symbol::Token { kind: *token })) {
            let index = written(item.production?);
            let production = &file.productions[index];
            let is_operator =
                production.precedence_of.is_some_and(|id| file.symbol(id).precedence.is_some())
                    && production.right[0].symbol == production.left.symbol;
            if !is_operator {
                greedy.insert((index, item.dot));
                continue;
            }
            operators.insert(index);
            operators.extend(actions.iter().filter_map(|action| match action {
                Action::Reduce { production } => Some(written(*production)),
                _ => None,
            }));
        }
    }
    Some(Ways::Native { operators, greedy })
}

/// Walks both automata in step, and fails where their moves differ.
fn acts_alike(original: &Compilation, result: &Compilation, parser: &Parser<'_>) -> Option<()> {
    let (old, new) = (original.built.tables()?, result.built.tables()?);
    let (file, lowered) = original.input.as_ref()?.yacc.as_ref()?;
    let kinds: BTreeMap<_, _> =
        new.tokens.iter().map(|it| &*it.name).zip((0..).map(TokenKind)).collect();
    let mut tokens = vec![(TokenKind::END, TokenKind::END)];
    let mut rules = BTreeMap::new();
    for ((id, symbol), meaning) in file.symbols().zip(&lowered.meanings).skip(1) {
        match meaning {
            Meaning::Token(kind) => {
                tokens.extend(kinds.get(parser.name(id)).map(|it| (*kind, *it)))
            }
            _ => _ = rules.insert(symbol.spelling.to_string(), parser.name(id)),
        }
    }
    let (old, new) = (&old.parser, &new.parser);
    let renamed = old.nonterminals.iter().map(|nonterminal| {
        let name = rules.get(&nonterminal.name)?;
        new.nonterminals.iter().position(|it| it.name == *name)
    });
    let renamed: Vec<usize> = renamed.collect::<Option<_>>()?;

    let mut pending: Vec<(StateId, StateId)> =
        old.starts.iter().zip(&new.starts).map(|(a, b)| (a.state, b.state)).collect();
    let mut seen = BTreeSet::new();
    while let Some(pair) = pending.pop() {
        if !seen.insert(pair) {
            continue;
        }
        let (a, b) = (&old.states[pair.0.index()], &new.states[pair.1.index()]);
        for &(in_old, in_new) in &tokens {
            match (a.action(in_old), b.action(in_new)) {
                (Action::Shift { state: a }, Action::Shift { state: b }) => pending.push((a, b)),
                (Action::Reduce { production: a }, Action::Reduce { production: b }) => {
                    let (a, b) = (&old.productions[a.index()], &new.productions[b.index()]);
                    let is_same =
                        renamed[a.left.index()] == b.left.index() && a.right.len() == b.right.len();
                    is_same.then_some(())?;
                }
                (a, b) => (a == b).then_some(())?,
            }
        }
        for &(nonterminal, target) in &a.gotos {
            let mut gotos = b.gotos.iter();
            pending
                .push((target, gotos.find(|it| it.0.index() == renamed[nonterminal.index()])?.1));
        }
    }
    Some(())
}
