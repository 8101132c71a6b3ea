//! A plain recogniser of any context-free grammar, to hold the parser to (Earley, 1970).

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Token(usize),
    Rule(usize),
}

/// By rule, its alternatives. Every rule derives some sentence.
pub struct Rules(pub Vec<Vec<Vec<Symbol>>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item<'r> {
    /// It comes first, so that a set has the items that wait for one symbol together.
    next: Option<Symbol>,
    origin: usize,
    rule: usize,
    later: &'r [Symbol],
}

impl<'r> Item<'r> {
    fn new(rule: usize, rest: &'r [Symbol], origin: usize) -> Self {
        Item { next: rest.first().copied(), origin, rule, later: rest.get(1..).unwrap_or(&[]) }
    }

    fn advanced(&self) -> Self {
        Item::new(self.rule, self.later, self.origin)
    }
}

/// All the parses of the tokens so far.
pub struct Chart<'r> {
    rules: &'r Rules,
    start: usize,
    sets: Vec<BTreeSet<Item<'r>>>,
}

impl<'r> Chart<'r> {
    pub fn new(rules: &'r Rules, start: usize) -> Self {
        let mut chart = Chart { rules, start, sets: Vec::new() };
        chart.add_set(chart.predicted(start, 0).collect());
        chart
    }

    /// Whether some sentence goes on with `token`.
    pub fn takes(&self, token: usize) -> bool {
        self.waiting(self.sets.len() - 1, Symbol::Token(token)).next().is_some()
    }

    /// Reads a token that may be any of `readings`.
    pub fn push(&mut self, readings: &[usize]) {
        let waiting = |&token| self.waiting(self.sets.len() - 1, Symbol::Token(token));
        self.add_set(readings.iter().flat_map(waiting).map(Item::advanced).collect());
    }

    pub fn accepts(&self) -> bool {
        self.sets[self.sets.len() - 1].contains(&Item::new(self.start, &[], 0))
    }

    fn predicted(&self, rule: usize, at: usize) -> impl Iterator<Item = Item<'r>> + use<'r> {
        self.rules.0[rule].iter().map(move |alternative| Item::new(rule, alternative, at))
    }

    fn waiting(&self, at: usize, symbol: Symbol) -> impl Iterator<Item = &Item<'r>> {
        let least = Item { next: Some(symbol), origin: 0, rule: 0, later: &[] };
        self.sets[at].range(least..).take_while(move |item| item.next == Some(symbol))
    }

    fn add_set(&mut self, mut work: Vec<Item<'r>>) {
        let at = self.sets.len();
        self.sets.push(BTreeSet::new());
        let mut is_predicted = vec![false; self.rules.0.len()];
        while let Some(item) = work.pop() {
            if !self.sets[at].insert(item) {
                continue;
            }
            match item.next {
                Some(Symbol::Token(_)) => {}
                Some(Symbol::Rule(rule)) => {
                    if !is_predicted[rule] {
                        is_predicted[rule] = true;
                        work.extend(self.predicted(rule, at));
                    }
                    // An empty rule may have been completed before this item came to wait for it.
                    let is_empty = self.sets[at].contains(&Item::new(rule, &[], at));
                    work.extend(is_empty.then(|| item.advanced()));
                }
                None => {
                    let waiting = self.waiting(item.origin, Symbol::Rule(item.rule));
                    work.extend(waiting.map(Item::advanced));
                }
            }
        }
    }
}
