//! The DFA against a slow, plain matcher over the expressions, and the messages about rules.

use std::collections::{BTreeSet, HashMap};

use muskox_runtime::source::Location;
use muskox_runtime::tables::{
    Command, DfaStateId, Extent, HookId, LexRule, Tables, TokenInfo, TokenKind,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::*;
use crate::model::{Ending, Mode, Name, Pattern, Token, TokenRule, TokenRuleId};

fn hir(regex: &str) -> Hir {
    regex_syntax::parse(regex).unwrap()
}

/// A grammar of one mode, whose tokens are named `T0`, `T1` and so on.
fn grammar(patterns: impl IntoIterator<Item = Pattern>) -> Grammar {
    let mut grammar = Grammar::default();
    for (index, pattern) in patterns.into_iter().enumerate() {
        let kind = TokenKind::new(grammar.tokens.len());
        let origin = Location::from(index..index + 1);
        grammar.tokens.push(Token::new(TokenInfo::named(format!("T{index}")), origin));
        let pattern = Some(pattern);
        grammar.token_rules.push(TokenRule { kind, pattern, commands: Vec::new(), origin });
    }
    let name = Name { text: "default".to_owned(), origin: Location::default() };
    let rules = (0..grammar.token_rules.len()).map(TokenRuleId::new).collect();
    grammar.modes.push(Mode { name, rules });
    grammar
}

fn plain(regexes: &[&str]) -> Grammar {
    grammar(regexes.iter().map(|regex| hir(regex).into()))
}

fn messages(grammar: &Grammar) -> Vec<String> {
    let mut diagnostics = Vec::new();
    let tables = build(grammar, &mut diagnostics);
    assert_eq!(tables.is_none(), diagnostics.iter().any(Diagnostic::is_error));
    let labels = |d: &Diagnostic| d.labels.iter().map(|label| label.text.clone()).collect();
    diagnostics.iter().flat_map(|d| [vec![d.to_string()], labels(d)].concat()).collect()
}

/// Every offset at which a match of `hir` that starts at one of `starts` can end.
fn ends(hir: &Hir, text: &str, starts: BTreeSet<usize>) -> BTreeSet<usize> {
    let step = |length: &dyn Fn(&str) -> Option<usize>| {
        starts.iter().filter_map(|&start| Some(start + length(&text[start..])?)).collect()
    };
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => starts,
        HirKind::Literal(literal) => {
            step(&|rest| rest.as_bytes().starts_with(&literal.0).then_some(literal.0.len()))
        }
        HirKind::Class(class) => step(&|rest| {
            let class = match class {
                Class::Unicode(class) => class.clone(),
                Class::Bytes(class) => class.to_unicode_class()?,
            };
            let c = rest.chars().next()?;
            class
                .iter()
                .any(|range| (range.start()..=range.end()).contains(&c))
                .then(|| c.len_utf8())
        }),
        HirKind::Capture(capture) => ends(&capture.sub, text, starts),
        HirKind::Concat(parts) => parts.iter().fold(starts, |at, part| ends(part, text, at)),
        HirKind::Alternation(choices) => {
            choices.iter().flat_map(|choice| ends(choice, text, starts.clone())).collect()
        }
        HirKind::Repetition(this) => {
            let mut all = (0..this.min).fold(starts, |at, _| ends(&this.sub, text, at));
            for _ in 0..this.max.map_or(text.len() as u32, |max| max - this.min) {
                all.extend(ends(&this.sub, text, all.clone()));
            }
            all
        }
    }
}

/// A way to match at the start of a text.
#[derive(Debug, PartialEq)]
struct Candidate {
    kind: TokenKind,
    token_length: usize,
    is_unclosed: bool,
}

/// The matches in the order in which they are tried, up to the first that cannot be rejected.
fn expected(grammar: &Grammar, mode: &Mode, at_line_start: bool, text: &str) -> Vec<Candidate> {
    let from = |hir: &Hir, start: usize| ends(hir, text, [start].into());
    let mut all = Vec::new();
    for (rank, rule) in grammar.rules_in(mode).enumerate() {
        let pattern = rule.pattern.as_ref().unwrap();
        if pattern.at_line_start && !at_line_start {
            continue;
        }
        // For each variant of the rule, length and need of the input's end: the longest token.
        let mut found = HashMap::new();
        let heads = from(&pattern.body, 0);
        match &pattern.ending {
            // Where its length counts, the engine ranks it, and the tests of the API check that.
            Ending::Until { nested: true, .. } if !grammar.options.first_match => {}
            Ending::None | Ending::Until { nested: true, .. } => {
                found.extend(heads.iter().map(|&end| ((0, end, false), end)));
            }
            Ending::Labelled(_) => unreachable!("the tests of the API check labels"),
            Ending::Before { context, at_line_end } => {
                for (head, end) in
                    heads.iter().flat_map(|&h| from(context, h).into_iter().map(move |e| (h, e)))
                {
                    let tails = if *at_line_end { &["\r\n", "\n"][..] } else { &[""] };
                    for (variant, tail) in tails.iter().enumerate() {
                        if text[end..].starts_with(tail) {
                            found.insert((variant, end + tail.len(), false), head);
                        }
                    }
                    if *at_line_end && end == text.len() {
                        found.insert((2, end, true), head);
                    }
                }
            }
            Ending::Until { closer, nested: false } => {
                let Some(&opened) = heads.first() else { continue };
                let inside = (opened..=text.len()).filter(|&at| text.is_char_boundary(at));
                match ends(closer, text, inside.collect()).first() {
                    Some(&end) => found.insert((0, end, false), end),
                    None => found.insert((1, text.len(), true), text.len()),
                };
            }
        }
        for ((variant, length, at_end), token_length) in found {
            let is_unclosed = at_end && variant == 1;
            let candidate = Candidate { kind: rule.kind, token_length, is_unclosed };
            all.push(((rank, variant), length, at_end, !rule.commands.is_empty(), candidate));
        }
    }
    in_order(all, grammar.options.first_match)
}

/// Takes each match's rank, its length, whether it needs the input's end, and whether it has a hook.
fn in_order<Rank: Ord + Copy>(
    mut all: Vec<(Rank, usize, bool, bool, Candidate)>,
    first_match: bool,
) -> Vec<Candidate> {
    all.retain(|&(_, length, ..)| length > 0);
    all.sort_by_key(|&(rank, length, at_end, ..)| {
        (first_match.then_some(rank), std::cmp::Reverse(length), !at_end, rank)
    });
    let last = all.iter().position(|&(.., has_hook, _)| !has_hook).unwrap_or(usize::MAX - 1);
    all.into_iter().take(last + 1).map(|(.., candidate)| candidate).collect()
}

fn next(tables: &LexerTables, mut id: DfaStateId, byte: u8) -> DfaStateId {
    while id != DfaStateId::DEAD {
        let state = &tables.states[id.index()];
        match state.moves.iter().find(|(class, _)| *class == tables.classes[usize::from(byte)]) {
            Some(&(_, target)) => return target,
            None => id = state.like,
        }
    }
    id
}

fn accepts<'b>(
    tables: &LexerTables,
    start: DfaStateId,
    text: impl Iterator<Item = &'b u8>,
) -> bool {
    let end = text.fold(start, |state, &byte| next(tables, state, byte));
    !tables.states[end.index()].accepts.is_empty()
}

fn candidate(tables: &LexerTables, rule: &LexRule, matched: &[u8]) -> Candidate {
    let token_length = match rule.extent {
        Extent::Whole | Extent::Unclosed { .. } => matched.len(),
        Extent::Nested { open, .. } | Extent::Labelled { open, .. } => {
            assert!(accepts(tables, open, matched.iter()));
            matched.len()
        }
        Extent::KeepFirst { bytes } => bytes as usize,
        Extent::DropLast { bytes } => matched.len() - bytes as usize,
        Extent::Split { head, reversed_tail } => (0..=matched.len())
            .filter(|&at| accepts(tables, head, matched[..at].iter()))
            .rfind(|&at| accepts(tables, reversed_tail, matched[at..].iter().rev()))
            .unwrap(),
    };
    let is_unclosed = matches!(rule.extent, Extent::Unclosed { .. });
    Candidate { kind: rule.kind, token_length, is_unclosed }
}

fn found(tables: &LexerTables, mut id: DfaStateId, text: &[u8]) -> Vec<Candidate> {
    let mut all = Vec::new();
    for length in 1..=text.len() {
        id = next(tables, id, text[length - 1]);
        let state = &tables.states[id.index()];
        let at_end = state.accepts_at_end.iter().filter(|_| length == text.len());
        let rules = at_end.map(|rule| (rule, true)).chain(state.accepts.iter().map(|r| (r, false)));
        for (place, (id, at_end)) in rules.enumerate() {
            let rule = &tables.rules[id.index()];
            if matches!(rule.extent, Extent::Nested { .. }) && !tables.first_match {
                continue;
            }
            let rank = if tables.first_match { id.index() } else { place };
            all.push((
                rank,
                length,
                at_end,
                rule.has_hook(),
                candidate(tables, rule, &text[..length]),
            ));
        }
    }
    in_order(all, tables.first_match)
}

/// How many states Moore's algorithm tells apart.
fn distinct_states(tables: &LexerTables) -> usize {
    let bytes: HashMap<u8, u8> = tables.classes.iter().copied().zip(0..=255).collect();
    let row = |id| bytes.values().map(|&byte| next(tables, DfaStateId::new(id), byte)).collect();
    let rows: Vec<Vec<DfaStateId>> = (0..tables.states.len()).map(row).collect();
    let (mut blocks, mut count) = (vec![0; rows.len()], 0);
    loop {
        let mut known = HashMap::new();
        let block = |(state, row): (&muskox_runtime::tables::DfaState, &Vec<DfaStateId>)| {
            let targets: Vec<usize> = row.iter().map(|target| blocks[target.index()]).collect();
            let fresh = known.len();
            *known
                .entry((state.accepts.clone(), state.accepts_at_end.clone(), targets))
                .or_insert(fresh)
        };
        blocks = tables.states.iter().zip(&rows).map(block).collect();
        if std::mem::replace(&mut count, known.len()) == count {
            return count;
        }
    }
}

fn regexes() -> impl Strategy<Value = Hir> {
    let atoms = ["a", "b", "ab", "é", "[ab]", "[^a]", ".", "(?i)k", "[b-€]", r"\n", "[a&&b]"];
    let atom = prop::sample::select(atoms.map(str::to_owned).to_vec());
    let repeats = ["*", "+", "?", "{2}", "{0,2}", "{2,}"];
    let regex = atom.prop_map(|atom| format!("(?:{atom})")).prop_recursive(3, 6, 2, move |inner| {
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a}{b}")),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("({a}|{b})")),
            (inner, 0..repeats.len()).prop_map(move |(a, how)| format!("(?:{a}){}", repeats[how])),
        ]
    });
    regex.prop_map(|regex| hir(&regex))
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let parts = (prop::bool::weighted(0.2), regexes(), regexes(), 0..10);
    parts.prop_map(|(at_line_start, body, other, form)| {
        let solid = |hir| Hir::concat(vec![hir, Hir::literal(*b"b")]);
        let (body, ending) = match form {
            0 | 1 => (body, Ending::Before { context: other, at_line_end: false }),
            2 => (body, Ending::Before { context: other, at_line_end: true }),
            3 => (body, Ending::Before { context: Hir::empty(), at_line_end: true }),
            4 => (body, Ending::Until { closer: solid(other), nested: false }),
            5 => (solid(body), Ending::Until { closer: solid(other), nested: true }),
            _ => (body, Ending::None),
        };
        Pattern { at_line_start, body, ending }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_dfa_is_minimal_and_matches_as_the_patterns_do(
        rules in prop::collection::vec((patterns(), prop::bool::weighted(0.3)), 1..5),
        first_match in prop::bool::weighted(0.3),
        texts in prop::collection::vec("(a|a|b|b|é|€|😀|K|\u{212A}|\n|\r\n){0,6}", 20),
    ) {
        let mut grammar = grammar(rules.iter().map(|(pattern, _)| pattern.clone()));
        grammar.options.empty_matches = true;
        grammar.options.first_match = first_match;
        for (rule, (_, has_hook)) in grammar.token_rules.iter_mut().zip(&rules) {
            rule.commands.extend(has_hook.then_some(Command::Call { hook: HookId(0) }));
        }
        let mut reversed = grammar.modes[0].clone();
        reversed.rules.reverse();
        grammar.modes.push(reversed);

        let lexer = build(&grammar, &mut Vec::new()).unwrap();
        prop_assert_eq!(distinct_states(&lexer), lexer.states.len());
        for (mode, stored) in grammar.modes.iter().zip(&lexer.modes) {
            for (at_line_start, start) in [(false, stored.start), (true, stored.line_start)] {
                for text in &texts {
                    let expected = expected(&grammar, mode, at_line_start, text);
                    prop_assert_eq!(found(&lexer, start, text.as_bytes()), expected, "{:?}", text);
                }
            }
        }
        let tokens = grammar.tokens.into_iter().map(|token| token.info).collect();
        let tables = Tables { tokens, hooks: vec!["hook".to_owned()], lexer, ..Tables::default() };
        prop_assert_eq!(tables.validate(), Ok(()));
    }
}

#[test]
fn a_token_may_not_be_empty() {
    let error = "error[empty-token]: `T0` matches the empty string";
    assert_eq!(messages(&plain(&["[0-9]*", ","])), [error]);
    let ending = Ending::Until { closer: hir("x?"), nested: false };
    let grammar = grammar([Pattern { at_line_start: false, body: hir("<"), ending }]);
    assert_eq!(
        messages(&grammar),
        ["error[empty-token]: the closer of `T0` matches the empty string"]
    );
}

#[test]
fn a_shadowed_rule_is_shown_with_an_example_and_the_winner() {
    let warning = "warning[shadowed-token]: `T3` can never match";
    let mut grammar = plain(&["end", "end if", "[a-z]+", "lo+p"]);
    assert_eq!(messages(&grammar), [warning, "`T2` takes `lop`"]);

    grammar.token_rules[2].commands.push(Command::Call { hook: HookId(0) });
    assert_eq!(messages(&grammar), [""; 0]);
    grammar.options.hooks_never_reject = true;
    assert_eq!(messages(&grammar), [warning, "`T2` takes `lop`"]);

    grammar.token_rules[3].origin = grammar.token_rules[0].origin;
    assert_eq!(messages(&grammar), [""; 0]);

    let mut grammar = plain(&["a", "b", "<", "<="]);
    grammar.options.first_match = true;
    assert_eq!(messages(&grammar), [warning, "`T2` matches first on `<=`"]);
}

#[test]
fn a_nested_rule_is_shadowed_by_its_twin_and_not_by_a_match_of_its_opener() {
    let ending = Ending::Until { closer: hir(">"), nested: true };
    let nested = Pattern { at_line_start: false, body: hir("<"), ending };
    assert_eq!(messages(&grammar([hir("<+").into(), nested.clone()])), [""; 0]);
    let warning = "warning[shadowed-token]: `T1` can never match";
    assert_eq!(messages(&grammar([nested.clone(), nested])), [warning, "`T0` takes `<`"]);
}

#[test]
fn the_rule_that_blows_up_is_named_with_the_limit() {
    let error =
        |limit| format!("error[lexer-too-large]: `T1` takes the lexer past its limit of {limit}");
    assert_eq!(messages(&plain(&["[0-9]+", "[01]*1[01]{24}", "x"])), [error("65536 states")]);
    assert_eq!(messages(&plain(&["x", "(a{9999}){9999}"])), [error("1000000 NFA states")]);
}

#[test]
fn long_repetitions_and_stars_over_nothing_are_built() {
    let states = |regex| build(&plain(&[regex]), &mut Vec::new()).unwrap().states.len();
    assert_eq!(states("[a-z]{1,20000}"), 20_002);
    assert_eq!(states("(a*(b?)*)*c"), 3);
}

#[test]
fn keywords_are_stored_as_their_differences_from_names() {
    let keyword = |n: u64| {
        let letters = (0..7).map(|place| b'a' + (n * 2_654_435_761 / 26u64.pow(place) % 26) as u8);
        format!("(?i){}", String::from_utf8(letters.collect()).unwrap())
    };
    let regexes = (1..=500).map(keyword).chain([r"\p{XID_Start}\p{XID_Continue}*".to_owned()]);
    let tables = build(&grammar(regexes.map(|regex| hir(&regex).into())), &mut Vec::new()).unwrap();
    let moves: usize = tables.states.iter().map(|state| state.moves.len()).sum();
    assert!(moves < 8 * tables.states.len(), "{moves} moves in {} states", tables.states.len());
}
