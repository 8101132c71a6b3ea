//! The slow twin of cloning: lists every short derivation of a random grammar as it is written,
//! filters them by the manual's words, and expects the productions to derive the same sentences.

use std::collections::BTreeSet;

use muskox_runtime::tables::{Symbol, TokenKind};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::restrict;
use crate::model::Grammar;
use crate::model::syntax::Syntax;
use crate::parser::desugar::desugar;
use crate::pipeline::{GrammarFile, Options, read};

const LETTERS: [char; 3] = ['a', 'b', 'c'];
const RULES: usize = 3;
const NODES: usize = 3;
/// The most derivations of one thing that are listed. A grammar with more gets shorter sentences.
const MOST: usize = 120;

enum Term {
    Token(char),
    Rule(usize),
    Sequence(Vec<Term>),
    Optional(Box<Term>),
    List(Box<Term>),
    SameLine(Box<Term>),
    Without(Box<Term>, Barred),
    NotFirst(Box<Term>, String),
    NotFirstRule(Box<Term>, Barred),
    NotBefore(char),
}

#[derive(Clone, Copy, PartialEq)]
enum Barred {
    Node(usize),
    Choice(usize),
    Operator(char),
}

/// By rule, its alternatives and the nodes that they build.
type Rules = Vec<Vec<(Term, usize)>>;

/// A part of a derivation.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Token(char),
    Node {
        rule: usize,
        node: usize,
        parts: Vec<Part>,
    },
    List(Vec<Part>),
    Item(Vec<Part>),
    NotBefore(char),
    /// The next token is marked.
    SameLine,
}

type Derivations = BTreeSet<Vec<Part>>;

struct Random(TestRng);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn letter(&mut self) -> char {
        LETTERS[self.below(LETTERS.len())]
    }

    fn rules(&mut self) -> Rules {
        let mut rules = Rules::new();
        for _ in 0..RULES {
            let way_out = if self.below(5) == 0 {
                Term::Sequence(Vec::new())
            } else {
                Term::Token(self.letter())
            };
            let mut alternatives = vec![(way_out, self.below(NODES))];
            alternatives.extend((0..2).map(|_| (self.sequence(2), self.below(NODES))));
            rules.push(alternatives);
        }
        rules
    }

    fn sequence(&mut self, depth: usize) -> Term {
        Term::Sequence((0..2 + self.below(2)).map(|_| self.term(depth)).collect())
    }

    fn term(&mut self, depth: usize) -> Term {
        let inner = |this: &mut Self| Box::new(this.term(depth - 1));
        let rule = |this: &mut Self| Term::Rule(this.below(RULES));
        let wide = |this: &mut Self| {
            Box::new(if this.below(3) == 0 { this.term(depth - 1) } else { rule(this) })
        };
        match self.below(if depth == 0 { 6 } else { 17 }) {
            0..=2 => Term::Token(self.letter()),
            3..=5 => rule(self),
            6 => self.sequence(depth - 1),
            7 => Term::Optional(inner(self)),
            8 => Term::List(Term::Sequence(vec![Term::Token(self.letter()), *inner(self)]).into()),
            9 => Term::SameLine(inner(self)),
            10..=12 => {
                let barred = [
                    Barred::Node(self.below(NODES)),
                    Barred::Operator(self.letter()),
                    Barred::Choice(self.below(RULES)),
                ];
                Term::Without(wide(self), barred[self.below(5) % 3])
            }
            13 | 14 => {
                Term::NotFirst(wide(self), (0..=self.below(3)).map(|_| self.letter()).collect())
            }
            15 => {
                let barred = [Barred::Node(self.below(NODES)), Barred::Choice(self.below(RULES))];
                Term::NotFirstRule(wide(self), barred[self.below(2)])
            }
            _ => Term::NotBefore(self.letter()),
        }
    }
}

fn spell(term: &Term) -> String {
    let literal = |letter: char| format!("\"{letter}\" ");
    let name = |barred| match barred {
        Barred::Node(node) => format!("N{node}"),
        Barred::Choice(rule) => format!("R{rule}"),
        Barred::Operator(letter) => literal(letter),
    };
    match term {
        Term::Token(letter) => literal(*letter),
        Term::Rule(rule) => format!("R{rule} "),
        Term::Sequence(terms) => format!("({}) ", terms.iter().map(spell).collect::<String>()),
        Term::Optional(term) => format!("({}?) ", spell(term)),
        Term::List(term) => format!("({}+) ", spell(term)),
        Term::SameLine(term) => format!("same_line({}) ", spell(term)),
        Term::Without(term, barred) => format!("without({}, {}) ", spell(term), name(*barred)),
        Term::NotFirst(term, letters) => {
            format!(
                "not_first({}, {}) ",
                spell(term),
                letters.chars().map(literal).collect::<String>()
            )
        }
        Term::NotFirstRule(term, barred) => {
            format!("not_first({}, {}) ", spell(term), name(*barred))
        }
        Term::NotBefore(letter) => format!("not_before({}) ", literal(*letter)),
    }
}

fn flatten(parts: &[Part]) -> Vec<Part> {
    let leaves = |part: &Part| match part {
        Part::Node { parts, .. } | Part::List(parts) | Part::Item(parts) => flatten(parts),
        leaf => vec![leaf.clone()],
    };
    parts.iter().flat_map(leaves).collect()
}

fn letters(parts: &[Part]) -> String {
    let letter = |part| if let Part::Token(letter) = part { Some(letter) } else { None };
    flatten(parts).into_iter().filter_map(letter).collect()
}

/// The letters, the marked ones in upper case, unless one is barred where it stands.
fn sentence(parts: &[Part]) -> Option<String> {
    let mut sentence = String::new();
    let mut before = Vec::new();
    for part in flatten(parts) {
        match part {
            Part::Token(letter) if before.contains(&Part::NotBefore(letter)) => return None,
            Part::Token(letter) => {
                let is_marked = before.contains(&Part::SameLine);
                sentence.push(if is_marked { letter.to_ascii_uppercase() } else { letter });
                before.clear();
            }
            other => before.push(other),
        }
    }
    Some(sentence)
}

fn elements(parts: &[Part]) -> Vec<&Part> {
    parts.iter().filter(|part| !matches!(part, Part::NotBefore(_) | Part::SameLine)).collect()
}

fn exposes(parts: &[Part], barred: Barred, is_alternative: bool) -> bool {
    let elements = elements(parts);
    let has_operator = elements.get(1).is_some_and(|second| is_operator(second, barred));
    let mut ends = elements.first().into_iter().chain(elements.last());
    is_alternative && has_operator || ends.any(|end| is_barred(end, barred))
}

fn is_barred(part: &Part, barred: Barred) -> bool {
    match part {
        Part::Node { rule, node, parts } => {
            [Barred::Choice(*rule), Barred::Node(*node)].contains(&barred)
                || exposes(parts, barred, true)
        }
        Part::List(items) => items.iter().any(|item| is_barred(item, barred)),
        Part::Item(parts) => exposes(parts, barred, false),
        _ => false,
    }
}

fn begins_with(parts: &[Part], barred: Barred) -> bool {
    match elements(parts).first() {
        Some(Part::Node { rule, node, .. })
            if [Barred::Choice(*rule), Barred::Node(*node)].contains(&barred) =>
        {
            true
        }
        Some(Part::Node { parts, .. } | Part::List(parts) | Part::Item(parts)) => {
            begins_with(parts, barred)
        }
        _ => false,
    }
}

fn is_operator(part: &Part, barred: Barred) -> bool {
    match part {
        Part::Token(letter) => barred == Barred::Operator(*letter),
        Part::List(items) => items.iter().any(|item| is_operator(item, barred)),
        Part::Item(parts) => is_operator(elements(parts)[0], barred),
        _ => false,
    }
}

/// Lists derivations of up to so many tokens, and gives `None` if there are too many.
struct Lister {
    longest: usize,
}

impl Lister {
    fn product(&self, heads: &Derivations, tails: &Derivations) -> Option<Derivations> {
        let tails: Vec<_> = tails.iter().map(|tail| (tail, letters(tail).len())).collect();
        let mut joined = Derivations::new();
        for head in heads {
            let room = self.longest - letters(head).len();
            joined.extend(
                tails.iter().filter(|it| it.1 <= room).map(|it| [&head[..], it.0].concat()),
            );
            if joined.len() > MOST {
                return None;
            }
        }
        Some(joined)
    }

    fn derive(&self, term: &Term, known: &[Derivations]) -> Option<Derivations> {
        let only = |parts| Derivations::from([parts]);
        let all = |term| self.derive(term, known).map(Derivations::into_iter);
        Some(match term {
            Term::Token(letter) => only(vec![Part::Token(*letter)]),
            Term::NotBefore(letter) => only(vec![Part::NotBefore(*letter)]),
            Term::Rule(rule) => known[*rule].clone(),
            Term::Sequence(terms) => {
                let extend = |heads, term| self.product(&heads, &self.derive(term, known)?);
                terms.iter().try_fold(only(Vec::new()), extend)?
            }
            Term::Optional(term) => all(term)?.chain([Vec::new()]).collect(),
            Term::List(term) => {
                let items: Derivations = all(term)?.map(|item| vec![Part::Item(item)]).collect();
                let mut lists = items.clone();
                for _ in 1..self.longest {
                    lists = &items | &self.product(&lists, &items)?;
                }
                lists.into_iter().map(|items| vec![Part::List(items)]).collect()
            }
            Term::SameLine(term) => {
                let mark = |parts: Vec<Part>| match letters(&parts).is_empty() {
                    true => parts,
                    false => [vec![Part::SameLine], parts].concat(),
                };
                all(term)?.map(mark).collect()
            }
            Term::Without(term, barred) => {
                all(term)?.filter(|it| !exposes(it, *barred, true)).collect()
            }
            Term::NotFirst(term, barred) => {
                all(term)?.filter(|it| !letters(it).starts_with(barred)).collect()
            }
            Term::NotFirstRule(term, barred) => {
                all(term)?.filter(|it| !begins_with(it, *barred)).collect()
            }
        })
    }

    /// The sentences of each rule.
    fn written(&self, rules: &Rules) -> Option<Vec<BTreeSet<String>>> {
        sentences(RULES, |known| {
            for (rule, alternatives) in rules.iter().enumerate() {
                for &(ref term, node) in alternatives {
                    let built = self.derive(term, known)?.into_iter();
                    known[rule].extend(built.map(|parts| vec![Part::Node { rule, node, parts }]));
                }
            }
            Some(())
        })
    }

    /// The sentences of each start.
    fn compiled(&self, grammar: &Grammar, syntax: &Syntax) -> Option<Vec<BTreeSet<String>>> {
        let letter =
            |kind: TokenKind| grammar.tokens[kind.index()].info.name.chars().nth(1).unwrap();
        let token = |kind: TokenKind| match kind.index().checked_sub(grammar.tokens.len()) {
            Some(variant) => {
                vec![Part::SameLine, Part::Token(letter(syntax.variants[variant].kind))]
            }
            None => vec![Part::Token(letter(kind))],
        };
        let all = sentences(syntax.nonterminals.len(), |known| {
            for production in &syntax.productions {
                let mut derived = Derivations::from([Vec::new()]);
                for used in &production.right {
                    derived = match used.symbol {
                        Symbol::Token { kind } => self.product(&derived, &[token(kind)].into())?,
                        Symbol::Nonterminal { id } => self.product(&derived, &known[id.index()])?,
                    };
                }
                let guards = production.not_before.iter().map(|&it| Part::NotBefore(letter(it)));
                let mut guarded = self.product(&derived, &[guards.collect()].into())?;
                known[production.left.index()].append(&mut guarded);
            }
            Some(())
        })?;
        Some(syntax.starts.iter().map(|start| all[start.index()].clone()).collect())
    }
}

/// The sentences of `count` nonterminals, where `step` derives more from what is known so far.
fn sentences(
    count: usize,
    step: impl Fn(&mut [Derivations]) -> Option<()>,
) -> Option<Vec<BTreeSet<String>>> {
    let mut known = vec![Derivations::new(); count];
    let size = |known: &[Derivations]| known.iter().map(Derivations::len).sum::<usize>();
    loop {
        let before = size(&known);
        step(&mut known)?;
        if size(&known) == before {
            return Some(
                known
                    .iter()
                    .map(|all| all.iter().filter_map(|it| sentence(it)).collect())
                    .collect(),
            );
        }
    }
}

#[test]
fn restrictions_accept_what_a_filter_over_derivations_does() {
    let mut compared = 0;
    for seed in 0..200 {
        let rules = Random(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])).rules();
        let mut text = "start R0, R1, R2;\n".to_owned();
        for (rule, alternatives) in rules.iter().enumerate() {
            let spelt =
                alternatives.iter().map(|(term, node)| format!("| {}-> N{node} ", spell(term)));
            text += &format!("R{rule} = {};\n", spelt.collect::<String>());
        }
        let compilation = read(GrammarFile::new("r.mox", text.clone()), Options::default());
        // A node may be barred that nothing builds, and a rule may derive itself.
        let Some(grammar) = compilation.grammar() else { continue };
        let Some(desugared) = desugar(grammar, &mut Vec::new()) else { continue };
        let mut diagnostics = Vec::new();
        let Some((syntax, _)) = restrict(grammar, desugared, &mut diagnostics) else {
            assert!(diagnostics.iter().all(|it| it.code == "empty-restriction"), "{text}");
            continue;
        };
        for lister in (2..=6).map(|longest| Lister { longest }) {
            let Some(written) = lister.written(&rules) else { break };
            let Some(compiled) = lister.compiled(grammar, &syntax) else { break };
            assert_eq!(compiled, written, "{text}");
            compared += written.iter().map(BTreeSet::len).sum::<usize>();
        }
    }
    assert!(compared > 5000, "only {compared} sentences were compared");
}
