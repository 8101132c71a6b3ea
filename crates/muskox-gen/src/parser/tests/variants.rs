//! Random grammars with `split`, conditions and `not_before`, run as the runtime runs them.

use muskox_runtime::tables::{Condition, Variant};

use super::*;

/// A kind of token, and the strictest condition that the text before it meets.
type Lexeme = (TokenKind, Option<Condition>);

impl Random {
    fn condition(&mut self) -> Option<Condition> {
        [None, Some(Condition::SameLine), Some(Condition::Touching)][self.below(3)]
    }

    /// Marks some tokens with `split` and, if `restricts`, adds conditions and `not_before`.
    fn mark(&mut self, grammar: &mut Grammar, syntax: &mut Syntax, restricts: bool) {
        let kinds = grammar.tokens.len();
        grammar.tokens[kinds - 1].is_contextual = true;
        for production in &mut syntax.productions {
            if restricts && self.below(8) == 0 {
                production.not_before.push(TokenKind::new(kinds - 1 - self.below(2)));
            }
            for used in &mut production.right {
                let Symbol::Token { kind } = used.symbol else { continue };
                let split = (self.below(2) == 0).then_some(syntax.variants.len() as u16);
                let condition = self.condition().filter(|_| restricts && self.below(2) == 0);
                let variant = Variant { kind, condition, split };
                if split.is_some() || condition.is_some() {
                    let known = syntax.variants.iter().position(|&it| it == variant);
                    let index = known.unwrap_or(syntax.variants.len());
                    syntax.variants.extend(known.is_none().then_some(variant));
                    used.symbol = Symbol::Token { kind: TokenKind::new(kinds + index) };
                }
            }
        }
    }

    fn text(&mut self, items: &Items) -> Vec<Lexeme> {
        let sentence = self.sentence(items.syntax, items.syntax.starts[0], 3);
        let lexeme = |terminal| {
            let Variant { kind, condition, .. } = items.variant(terminal);
            (kind, condition.max(self.condition()))
        };
        sentence.into_iter().map(lexeme).collect()
    }
}

/// Follows every reading on a stack of its own.
fn some_reading_accepts(
    grammar: &Grammar,
    items: &Items,
    states: &[State],
    text: &[Lexeme],
) -> bool {
    let mut stacks = BTreeSet::from([vec![StateId(0)]]);
    for &(kind, met) in text.iter().chain(&[(TokenKind::END, None)]) {
        let offers = items.terminals_of(kind).map(|it| (it, items.variant(it)));
        let offers: Vec<_> = offers.filter(|(_, it)| it.condition <= met).collect();
        let mut work: Vec<_> = offers
            .iter()
            .flat_map(|it| stacks.iter().map(move |stack| (*it, stack.clone())))
            .collect();
        stacks.clear();
        while let Some(((terminal, variant), stack)) = work.pop() {
            assert!(stack.len() < 1000, "the parser reduces for ever");
            let state = &states[stack[stack.len() - 1].index()];
            let is_listed = state.actions.iter().any(|it| it.0 == terminal);
            let needs_listing = terminal != kind || grammar.tokens[kind.index()].is_contextual;
            if needs_listing && !is_listed && !state.actions.is_empty() {
                continue;
            }
            let outranks = |&(other, its): &(TokenKind, Variant)| {
                its.condition > variant.condition
                    && its.split.or(variant.split).is_none()
                    && matches!(state.action(other), Action::Shift { .. })
            };
            let further = state.splits_on(terminal).iter().map(|it| it.1);
            for action in further.chain([state.action(terminal)]) {
                match action {
                    Action::Accept => return true,
                    Action::Shift { state } => _ = stacks.insert([&stack[..], &[state]].concat()),
                    Action::Reduce { production } if !offers.iter().any(outranks) => {
                        let production = &items.syntax.productions[production.index()];
                        let mut stack = stack[..stack.len() - production.right.len()].to_vec();
                        stack.extend(states[stack[stack.len() - 1].index()].goto(production.left));
                        work.push(((terminal, variant), stack));
                    }
                    _ => {}
                }
            }
        }
    }
    false
}

#[test]
fn splits_lose_no_sentence_and_always_end() {
    let mut random = Random::new();
    let mut with_splits = 0;
    let mut endless = 0;
    for _ in 0..2000 {
        let (mut grammar, mut syntax) = random.grammar(Ways::Levels);
        random.mark(&mut grammar, &mut syntax, false);
        let table = table(&mut grammar, &syntax, Method::Ielr);
        let Some(table) = table.filter(|table| table.conflicts.is_empty()) else { continue };
        let Ok(states) = safe_states(&grammar, &syntax, &table) else {
            endless += 1;
            continue;
        };
        with_splits += usize::from(states.iter().any(|state| !state.splits.is_empty()));
        let items = Items::new(&syntax, grammar.tokens.len());
        for text in (0..10).map(|_| random.text(&items)).filter(|text| text.len() < 10) {
            let is_accepted = some_reading_accepts(&grammar, &items, &states, &text);
            assert!(is_accepted, "{text:?} in {}", show(&syntax));
        }
    }
    assert!(with_splits >= 30 && endless > 0, "{with_splits} with splits, {endless} endless");
}

#[test]
fn every_method_accepts_the_same_texts() {
    let mut random = Random::new();
    let mut compared = 0;
    let mut with_crossings = 0;
    for _ in 0..1500 {
        let (mut grammar, mut syntax) = random.grammar(Ways::Native);
        random.mark(&mut grammar, &mut syntax, true);
        let tables = [Method::Canonical, Method::Ielr, Method::Lalr]
            .map(|method| table(&mut grammar, &syntax, method));
        let [Some(canonical), Some(ielr), Some(lalr)] = tables else { continue };
        assert_eq!(canonical.conflicts.is_empty(), ielr.conflicts.is_empty(), "{}", show(&syntax));
        with_crossings += usize::from(canonical.conflicts.iter().any(Conflict::is_crossing));
        if !canonical.conflicts.is_empty() || safe_states(&grammar, &syntax, &canonical).is_err() {
            continue;
        }
        assert!(!lalr.conflicts.iter().any(Conflict::is_crossing), "{}", show(&syntax));
        let items = Items::new(&syntax, grammar.tokens.len());
        for table in [&canonical, &ielr, &lalr].into_iter().filter(|it| it.conflicts.is_empty()) {
            let Ok(states) = safe_states(&grammar, &syntax, table) else { continue };
            compared += 1;
            for text in (0..8).map(|_| random.text(&items)).filter(|text| text.len() < 10) {
                let expected = some_reading_accepts(&grammar, &items, &canonical.states, &text);
                let found = some_reading_accepts(&grammar, &items, &states, &text);
                assert_eq!(found, expected, "{text:?} in {}", show(&syntax));
            }
        }
    }
    assert!(compared >= 300 && with_crossings >= 10, "{compared} and {with_crossings}");
}
