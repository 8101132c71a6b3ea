//! The parser's choice among readings that tie, held to a list of every derivation.

use std::collections::HashMap;

use muskox::load_str;

use crate::earley::{Rules, Symbol};
use crate::random::Random;

const TEXTS: [&str; 2] = ["a", "b"];
const MOST_DERIVATIONS: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Move {
    /// At the mark on this symbol of this alternative.
    Shift(Alternative, usize),
    Reduce(Alternative),
}

/// A rule, and the number of one of its alternatives. Their order is the grammar's.
type Alternative = (usize, usize);
type Derivation = Vec<Move>;

struct Deriver<'r> {
    rules: &'r Rules,
    may_be_empty: Vec<bool>,
    known: HashMap<(usize, Vec<usize>), Vec<Derivation>>,
}

impl<'r> Deriver<'r> {
    fn new(rules: &'r Rules) -> Self {
        let mut may_be_empty = vec![false; rules.0.len()];
        for (rule, alternatives) in rules.0.iter().enumerate().cycle().take(rules.0.len().pow(2)) {
            let is_empty = |it: &Symbol| matches!(*it, Symbol::Rule(inner) if may_be_empty[inner]);
            may_be_empty[rule] = alternatives.iter().any(|symbols| symbols.iter().all(is_empty));
        }
        Deriver { rules, may_be_empty, known: HashMap::new() }
    }

    fn least_length(&self, symbol: Symbol) -> usize {
        usize::from(!matches!(symbol, Symbol::Rule(rule) if self.may_be_empty[rule]))
    }

    /// Nothing, if there are too many to list.
    fn of_rule(&mut self, rule: usize, tokens: &[usize]) -> Option<Vec<Derivation>> {
        let key = (rule, tokens.to_vec());
        if !self.known.contains_key(&key) {
            let mut all = Vec::new();
            for number in 0..self.rules.0[rule].len() {
                all.extend(self.of_rest((rule, number), 0, tokens)?);
            }
            self.known.insert(key.clone(), all);
        }
        Some(self.known[&key].clone())
    }

    /// The derivations of an alternative from its symbol at `index` on.
    fn of_rest(
        &mut self,
        of: Alternative,
        index: usize,
        tokens: &[usize],
    ) -> Option<Vec<Derivation>> {
        let [symbol, ref rest @ ..] = self.rules.0[of.0][of.1][index..] else {
            return Some(Vec::from_iter(tokens.is_empty().then(|| vec![Move::Reduce(of)])));
        };
        let mut all = Vec::new();
        let reserved: usize = rest.iter().map(|&it| self.least_length(it)).sum();
        for length in self.least_length(symbol)..(tokens.len() + 1).saturating_sub(reserved) {
            let (own, later) = tokens.split_at(length);
            let ends = self.of_rest(of, index + 1, later)?;
            let starts = match symbol {
                Symbol::Token(token) if own == [token] => vec![vec![Move::Shift(of, index)]],
                Symbol::Rule(rule) if !ends.is_empty() => self.of_rule(rule, own)?,
                _ => continue,
            };
            if all.len() + starts.len() * ends.len() > MOST_DERIVATIONS {
                return None;
            }
            for start in &starts {
                all.extend(ends.iter().map(|end| [&start[..], end].concat()));
            }
        }
        Some(all)
    }
}

/// As the manual has it, the first step that differs decides: by the mark that it leads to, then for a
/// shift, and then by its alternative.
fn precedence(derivation: &Derivation) -> Vec<(Option<Move>, Move)> {
    let next_mark = |index| derivation[index..].iter().find(|it| matches!(it, Move::Shift(..)));
    let steps = derivation.iter().enumerate().map(|(index, &it)| (next_mark(index).copied(), it));
    steps.collect()
}

#[test]
fn the_tree_is_that_of_the_first_derivation_in_the_order_of_ties() {
    let mut ties = 0;
    for seed in 0..300 {
        let random = &mut Random(seed);
        let rules = Rules::random(random, TEXTS.len());
        let notation = rules.notation(|token| format!("split({:?})", TEXTS[token]));
        let method = random.pick(&["lalr", "ielr", "canonical"]);
        let grammar = format!(r#"option {method}; token "a", "b"; S = R0 split("!"); {notation}"#);
        let Ok(language) = load_str(&grammar) else { continue };
        let mut deriver = Deriver::new(&rules);
        for _ in 0..20 {
            let mut tokens = rules.sample(random, TEXTS.len());
            tokens.truncate(6);
            let all = deriver.of_rule(0, &tokens).unwrap_or_default();
            let Some(first) = all.iter().min_by_key(|it| precedence(it)) else { continue };
            let expected = first.iter().filter_map(|step| match step {
                Move::Reduce((rule, number)) => Some(format!("R{rule}A{number} ")),
                Move::Shift(..) => None,
            });
            let text = String::from_iter(tokens.iter().map(|&token| TEXTS[token])) + "!";
            let tree = language.parse(&text);
            let found = Vec::from_iter(tree.root().descendants().map(|node| node.name()));
            assert_eq!(found.join(" "), String::from_iter(expected) + "S", "{text} in {grammar}");
            ties += usize::from(all.len() > 1);
        }
    }
    assert!(ties > 200, "{ties} ties");
}
