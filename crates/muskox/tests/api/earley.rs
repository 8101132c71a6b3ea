//! Random context-free grammars, and a plain recogniser to hold the parser to (Earley, 1970).

use std::collections::BTreeSet;

use crate::random::Random;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Token(usize),
    Rule(usize),
}

/// By rule, its alternatives. Rule 0 is the start.
pub struct Rules(pub Vec<Vec<Vec<Symbol>>>);

/// A rule, its alternative, how much of that is read, and where it began.
type Item = (usize, usize, usize, usize);

impl Rules {
    pub fn random(random: &mut Random, token_count: usize) -> Rules {
        let count = 1 + random.below(3);
        let symbol = |random: &mut Random| match random.one_in(3) {
            true => Symbol::Rule(random.below(count)),
            false => Symbol::Token(random.below(token_count)),
        };
        let alternative = |random: &mut Random| {
            let length = random.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 4]);
            Vec::from_iter((0..length).map(|_| symbol(random)))
        };
        let rule = |_| Vec::from_iter((0..2 + random.below(3)).map(|_| alternative(random)));
        Rules((0..count).map(rule).collect())
    }

    /// The rules in the notation, with each token as `spell` has it.
    pub fn notation(&self, mut spell: impl FnMut(usize) -> String) -> String {
        let mut text = String::new();
        for (rule, alternatives) in self.0.iter().enumerate() {
            text += &format!("R{rule} =");
            for (index, alternative) in alternatives.iter().enumerate() {
                text += if alternative.is_empty() { " | ()" } else { " |" };
                for &symbol in alternative {
                    text += &match symbol {
                        Symbol::Token(token) => format!(" {}", spell(token)),
                        Symbol::Rule(rule) => format!(" R{rule}"),
                    };
                }
                text += &format!(" -> R{rule}A{index}");
            }
            text += ";\n";
        }
        text
    }

    /// A sentence or, if that would be long, the start of one. Some are then changed a little.
    pub fn sample(&self, random: &mut Random, token_count: usize) -> Vec<usize> {
        let mut tokens = Vec::new();
        let mut pending = vec![Symbol::Rule(0)];
        for _ in 0..40 {
            match pending.pop().filter(|_| tokens.len() < 9) {
                Some(Symbol::Token(token)) => tokens.push(token),
                Some(Symbol::Rule(rule)) => {
                    let alternatives = &self.0[rule];
                    pending.extend(alternatives[random.below(alternatives.len())].iter().rev());
                }
                None => break,
            }
        }
        if random.one_in(3) {
            let start = random.below(tokens.len() + 1);
            let end = tokens.len().min(start + random.below(2));
            tokens.splice(start..end, random.one_in(2).then(|| random.below(token_count)));
        }
        tokens
    }

    /// Whether some sentence has one of the tokens of `input[i]` at each place `i`.
    pub fn accept(&self, input: &[Vec<usize>]) -> bool {
        let predicted = |rule: usize, at| (0..self.0[rule].len()).map(move |it| (rule, it, 0, at));
        let next =
            |&(rule, alternative, dot, _): &Item| self.0[rule][alternative].get(dot).copied();
        let advanced =
            |&(rule, alternative, dot, origin): &Item| (rule, alternative, dot + 1, origin);
        let mut sets: Vec<BTreeSet<Item>> = vec![predicted(0, 0).collect()];
        for at in 0..=input.len() {
            // Going round until nothing is new takes care of empty rules.
            loop {
                let mut new = Vec::new();
                for item @ &(rule, _, _, origin) in &sets[at] {
                    match next(item) {
                        Some(Symbol::Rule(wanted)) => new.extend(predicted(wanted, at)),
                        Some(Symbol::Token(_)) => {}
                        None => {
                            let waits = |it: &&Item| next(it) == Some(Symbol::Rule(rule));
                            new.extend(sets[origin].iter().filter(waits).map(advanced));
                        }
                    }
                }
                let count = sets[at].len();
                sets[at].extend(new);
                if sets[at].len() == count {
                    break;
                }
            }
            let tokens = input.get(at).map_or(&[][..], Vec::as_slice);
            let reads =
                |it: &&Item| matches!(next(it), Some(Symbol::Token(t)) if tokens.contains(&t));
            sets.push(sets[at].iter().filter(reads).map(advanced).collect());
        }
        sets[input.len()].iter().any(|item| (item.0, item.3) == (0, 0) && next(item).is_none())
    }
}
