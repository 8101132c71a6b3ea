//! IELR(1) against canonical LR(1), and levels against the plain grammar, on random grammars.

mod variants;

use std::collections::BTreeSet;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, Builds, Growth, Symbol, TokenInfo, TokenKind};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::model::syntax::{Nonterminal, Production, Use};
use crate::model::{Associativity, ExpectedConflicts, Method, Precedence, RuleId, Token};
use crate::pipeline::{Compilation, GrammarFile, Options, read};

#[derive(Clone, Copy, PartialEq)]
enum Ways {
    Yacc,
    /// Levels that only group, and so take no sentence from the language.
    Levels,
    /// Levels, `nonassoc` and `greedy`.
    Native,
    /// Levels, `nonassoc` and `not_before`.
    Barring,
}

struct Random(TestRng);

impl Random {
    fn new() -> Self {
        Random(TestRng::deterministic_rng(RngAlgorithm::XorShift))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// A grammar in which every rule is reachable and derives a sentence by its first production.
    fn grammar(&mut self, ways: Ways) -> (Grammar, Syntax) {
        use Associativity::*;
        let origin = Location::default();
        let last = if ways == Ways::Levels { Left } else { Nonassoc };
        let levels = [1, 2, 3].map(|level| {
            let associativity = [Some(Left), Some(Right), None, Some(last)][self.below(4)];
            Precedence { level, associativity, origin }
        });
        let mut grammar = Grammar::default();
        if ways == Ways::Yacc {
            grammar.options.follow_yacc(ExpectedConflicts::default());
        }
        let built_in = grammar.tokens.len();
        let tokens = 2 + self.below(5);
        let rules = 1 + self.below(5);
        for _ in 0..tokens {
            let precedence = levels.get(self.below(4)).copied();
            grammar.tokens.push(Token { precedence, ..Token::new(TokenInfo::named("t"), origin) });
        }
        let nonterminal = Nonterminal { name: "n".into(), rule: None, origin, clone_of: None };
        let mut syntax = Syntax { nonterminals: vec![nonterminal; rules], ..Syntax::default() };
        syntax.starts = (0..rules.min(1 + self.below(2))).map(NonterminalId::new).collect();
        let rule = |index| Symbol::Nonterminal { id: NonterminalId::new(index) };
        for left in 0..rules {
            for alternative in 0..1 + self.below(4) {
                let lowest = if alternative == 0 { left + 1 } else { 0 };
                let mut right: Vec<Symbol> = (0..self.below(4))
                    .map(|_| match self.below(2) {
                        0 if lowest < rules => rule(lowest + self.below(rules - lowest)),
                        _ => Symbol::Token { kind: TokenKind::new(built_in + self.below(tokens)) },
                    })
                    .collect();
                if alternative == 0 && left + 1 < rules {
                    right.insert(self.below(right.len() + 1), rule(left + 1));
                } else if alternative > 0 && self.below(2) == 0 {
                    right.truncate(1);
                    right.splice(..0, (self.below(4) > 0).then_some(rule(left)));
                    right.extend((self.below(4) > 0).then_some(rule(left)));
                }
                let barred = (ways == Ways::Barring && self.below(3) == 0)
                    .then(|| TokenKind::new(built_in + self.below(tokens)));
                let used = |symbol| {
                    let may_be_greedy =
                        ways == Ways::Native && matches!(symbol, Symbol::Token { .. });
                    Use { symbol, is_greedy: may_be_greedy && self.below(3) == 0, origin }
                };
                syntax.productions.push(Production {
                    error: None,
                    not_before: Vec::from_iter(barred),
                    left: NonterminalId::new(left),
                    right: right.into_iter().map(used).collect(),
                    builds: Builds::Hidden,
                    written_in: (RuleId::new(left), alternative),
                    precedence: levels.get(self.below(4)).copied(),
                    origin,
                });
            }
        }
        (grammar, syntax)
    }

    fn sentence(&mut self, syntax: &Syntax, rule: NonterminalId, depth: usize) -> Vec<TokenKind> {
        let own: Vec<_> = syntax.productions.iter().filter(|p| p.left == rule).collect();
        let production = own[if depth == 0 { 0 } else { self.below(own.len()) }];
        let expand = |used: &Use| match used.symbol {
            Symbol::Token { kind } => vec![kind],
            Symbol::Nonterminal { id } => self.sentence(syntax, id, depth.saturating_sub(1)),
        };
        production.right.iter().flat_map(expand).collect()
    }
}

fn show(syntax: &Syntax) -> String {
    let symbol = |used: &Use| match used.symbol {
        Symbol::Token { kind } => format!(" t{}{}", kind.0, if used.is_greedy { "!" } else { "" }),
        Symbol::Nonterminal { id } => format!(" n{}", id.0),
    };
    let production = |p: &Production| {
        let right: String = p.right.iter().map(symbol).collect();
        format!("\nn{} ={right}; {:?}", p.left.0, p.precedence.map(|p| (p.level, p.associativity)))
    };
    let productions: String = syntax.productions.iter().map(production).collect();
    format!("{productions}\n{:?}", syntax.variants)
}

fn table(grammar: &mut Grammar, syntax: &Syntax, method: Method) -> Option<Table> {
    grammar.options.method = method;
    let items = Items::new(syntax, grammar.tokens.len());
    let budget = Budget::new(syntax, grammar.tokens.len());
    (!is_cyclic(&items)).then(|| construct(grammar, &items, &budget).unwrap())
}

fn safe_states(grammar: &Grammar, syntax: &Syntax, table: &Table) -> Result<Vec<State>, Growth> {
    with_safe_defaults(grammar, &Items::new(syntax, grammar.tokens.len()), table)
}

/// Whether a nonterminal derives itself. Desugaring lets no such grammar through.
fn is_cyclic(items: &Items) -> bool {
    let count = items.syntax.nonterminals.len();
    let (mut derives, mut edges) = (lr::bits::BitRows::new(count, count), vec![Vec::new(); count]);
    for Production { left, right, .. } in &items.syntax.productions {
        let is_solid = |used: &&Use| !items.is_nullable(used.symbol);
        for used in right {
            if let Symbol::Nonterminal { id } = used.symbol
                && right.iter().filter(is_solid).count() == usize::from(is_solid(&used))
            {
                derives.insert(left.index(), id.index());
                edges[left.index()].push(u32::from(id.0));
            }
        }
    }
    derives.close(&edges);
    (0..count).any(|id| derives.contains(id, id))
}

/// Whether `merged` does all that `canonical` does, after every stack that `canonical` can have.
fn acts_alike(canonical: &Table, merged: &Table, starts: usize) -> bool {
    let mut work: Vec<_> = (0..starts).map(StateId::new).map(|start| (start, start)).collect();
    let mut seen = BTreeSet::new();
    while let Some(pair) = work.pop() {
        if !seen.insert(pair) {
            continue;
        }
        let (this, that) = (&canonical.states[pair.0.index()], &merged.states[pair.1.index()]);
        // A barred lookahead is no action, and another path may make use of it.
        let is_action =
            |it: &&(_, Action)| it.1 != Action::Error || !canonical.barring.contains(&pair.0);
        for &(token, action) in this.actions.iter().filter(is_action) {
            match (action, that.action(token)) {
                (Action::Shift { state: a }, Action::Shift { state: b }) => work.push((a, b)),
                (a, b) if a != b => return false,
                _ => {}
            }
        }
        work.extend(this.gotos.iter().zip(&that.gotos).map(|(a, b)| (a.1, b.1)));
    }
    true
}

fn accepts(syntax: &Syntax, states: &[State], sentence: &[TokenKind]) -> bool {
    let mut stack = vec![StateId(0)];
    let mut position = 0;
    loop {
        let token = sentence.get(position).copied().unwrap_or(TokenKind::END);
        match states[stack[stack.len() - 1].index()].action(token) {
            Action::Shift { state } => {
                stack.push(state);
                position += 1;
            }
            Action::Reduce { production } => {
                let production = &syntax.productions[production.index()];
                stack.truncate(stack.len() - production.right.len());
                stack.extend(states[stack[stack.len() - 1].index()].goto(production.left));
            }
            action => return action == Action::Accept,
        }
        assert!(stack.len() < 100_000, "the parser reduces for ever");
    }
}

#[test]
fn ielr_acts_as_canonical_lr() {
    for (ways, rounds) in [(Ways::Yacc, 600), (Ways::Native, 1500), (Ways::Barring, 1000)] {
        let mut random = Random::new();
        let mut where_lalr_differs = 0;
        for _ in 0..rounds {
            let (mut grammar, syntax) = random.grammar(ways);
            let tables = [Method::Canonical, Method::Ielr, Method::Lalr]
                .map(|method| table(&mut grammar, &syntax, method));
            let [Some(canonical), Some(ielr), Some(lalr)] = tables else { continue };
            assert!(acts_alike(&canonical, &ielr, syntax.starts.len()), "{}", show(&syntax));
            if ways != Ways::Yacc {
                assert_eq!(
                    canonical.conflicts.is_empty(),
                    ielr.conflicts.is_empty(),
                    "{}",
                    show(&syntax)
                );
            }
            where_lalr_differs += usize::from(!acts_alike(&canonical, &lalr, syntax.starts.len()));
        }
        assert!(where_lalr_differs >= 10, "only {where_lalr_differs} grammars needed a split");
    }
}

#[test]
fn levels_take_no_sentence_from_the_language() {
    let mut random = Random::new();
    let mut settled = 0;
    for _ in 0..4000 {
        let (mut grammar, syntax) = random.grammar(Ways::Levels);
        let table = table(&mut grammar, &syntax, Method::Ielr);
        let Some(table) = table.filter(|table| table.conflicts.is_empty()) else { continue };
        settled += table.grounds.len();
        let states = safe_states(&grammar, &syntax, &table).unwrap();
        for _ in 0..20 {
            let sentence = random.sentence(&syntax, syntax.starts[0], 4);
            assert!(accepts(&syntax, &states, &sentence), "{sentence:?} in {}", show(&syntax));
        }
    }
    assert!(settled >= 50, "levels settled something in only {settled} grammars");
}

#[test]
fn default_reductions_change_no_answer_and_always_end() {
    let mut random = Random::new();
    let mut refused = 0;
    for _ in 0..600 {
        let (mut grammar, syntax) = random.grammar(Ways::Yacc);
        let Some(table) = table(&mut grammar, &syntax, Method::Lalr) else { continue };
        let Ok(states) = safe_states(&grammar, &syntax, &table) else {
            refused += 1;
            continue;
        };
        for _ in 0..20 {
            let mut sentence = random.sentence(&syntax, syntax.starts[0], 3);
            let stray = TokenKind::new(1 + random.below(grammar.tokens.len() - 1));
            let at = random.below(sentence.len() + 1);
            sentence.splice(at..at, (random.below(2) == 0).then_some(stray));
            let expected = accepts(&syntax, &table.states, &sentence);
            assert_eq!(accepts(&syntax, &states, &sentence), expected, "{}", show(&syntax));
        }
    }
    assert!(refused > 0, "no grammar could reduce for ever");
}

#[test]
fn a_conflict_is_an_error_whether_or_not_its_example_is_sought() {
    let outcome = |build: fn(&mut Compilation)| {
        let file = GrammarFile::new("test.mox", r#"E = E "+" E | "n";"#.to_owned());
        let mut compilation = read(file, Options::default());
        build(&mut compilation);
        let has_example = compilation.built.parser().unwrap().explanations[0].example.is_some();
        (has_example, compilation.built.tables().is_some())
    };
    assert_eq!(outcome(Compilation::build), (true, false));
    assert_eq!(outcome(Compilation::build_without_examples), (false, false));
}

#[test]
fn a_conflict_is_reported_even_if_it_makes_too_many_states() {
    // Whether `x` is an `A` before each closer depends on the set of openers that came before.
    let nests: String = (0..20).map(|it| format!(r#" | "open{it}" S "close{it}"?"#)).collect();
    let closers: String = (0..20).map(|it| format!(r#" | B "close{it}""#)).collect();
    let text = format!(r#"S = A "!"? {nests} {closers}; A = "x"; B = "x";"#);
    let mut compilation = read(GrammarFile::new("test.mox", text), Options::default());
    compilation.build_without_examples();
    let codes: BTreeSet<&str> = compilation.diagnostics.iter().map(|it| &*it.code).collect();
    assert_eq!(codes, BTreeSet::from(["conflict"]));
    let mut notes = compilation.diagnostics.iter().flat_map(|it| &it.notes);
    assert!(notes.any(|note| note.starts_with("LALR(1)")), "IELR(1) was within its limits");
}
