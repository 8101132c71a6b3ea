//! Finds whether one stack of the parser can take each of two tokens.
//!
//! A state cannot tell, since it may be shared by stacks that differ further down. So both tokens
//! are run from each state, and the stack below is filled in, in every way that the automaton
//! allows, only as their reductions uncover it. The answer is the same for every construction.

use std::collections::BTreeMap;

use muskox_runtime::tables::{Action, NonterminalId, StateId, Tables, TokenKind};

pub(super) struct Takeable<'t> {
    tables: &'t Tables,
    /// By state, those that lead to it.
    predecessors: Vec<Vec<StateId>>,
    /// The states in which the parser looks at a new token, each with the kind that it has just taken.
    tops: BTreeMap<StateId, Option<TokenKind>>,
}

/// How far a token has got, on the part of the stack that is filled in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Run {
    Taken,
    /// A reduction has popped all of that, and pops `count` states more.
    Popping {
        count: usize,
        left: NonterminalId,
    },
}

/// Where two tokens can both be taken.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The token before, unless this is the start of the input.
    pub after: Option<TokenKind>,
}

impl<'t> Takeable<'t> {
    pub fn new(tables: &'t Tables) -> Self {
        let states = &tables.parser.states;
        let mut predecessors = vec![Vec::new(); states.len()];
        let mut tops = BTreeMap::from_iter(tables.parser.starts.iter().map(|it| (it.state, None)));
        for (index, source) in states.iter().enumerate() {
            for &(terminal, action) in &source.actions {
                if let Action::Shift { state } = action {
                    predecessors[state.index()].push(StateId::new(index));
                    tops.insert(state, Some(tables.kind_of(terminal)));
                }
            }
            for (_, state) in &source.gotos {
                predecessors[state.index()].push(StateId::new(index));
            }
        }
        Takeable { tables, predecessors, tops }
    }

    /// A place where the parser can take either of these.
    pub fn both(&self, first: TokenKind, second: TokenKind) -> Option<Place> {
        self.search([first, second], |_| true)
    }

    /// Whether the parser can ever take `next` straight after `kind`.
    pub fn can_follow(&self, kind: TokenKind, next: TokenKind) -> bool {
        self.search([next, next], |after| after == Some(kind)).is_some()
    }

    fn search(
        &self,
        kinds: [TokenKind; 2],
        is_wanted: impl Fn(Option<TokenKind>) -> bool,
    ) -> Option<Place> {
        let [firsts, seconds] = kinds.map(|kind| {
            let terminals = (0..self.tables.terminal_count()).map(TokenKind::new);
            Vec::from_iter(terminals.filter(|&terminal| self.tables.kind_of(terminal) == kind))
        });
        let mut pairs = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| [a, b]));
        pairs.find_map(|terminals| {
            let mut search =
                Search { takeable: self, terminals, seen: BTreeMap::new(), stack: Vec::new() };
            let mut tops = self.tops.iter().filter(|(_, after)| is_wanted(**after));
            tops.find(|(top, _)| search.takes(**top)).map(|(_, &after)| Place { after })
        })
    }
}

/// The search for a stack that takes two terminals.
struct Search<'s> {
    takeable: &'s Takeable<'s>,
    terminals: [TokenKind; 2],
    /// For each pair of runs, by state: whether they have been resumed there.
    seen: BTreeMap<[Run; 2], Vec<bool>>,
    stack: Vec<StateId>,
}

impl Search<'_> {
    /// Whether some stack that ends in `top` takes both.
    fn takes(&mut self, top: StateId) -> bool {
        let Search { takeable, terminals: [a, b], seen, stack } = self;
        let tables = takeable.tables;
        let first = run(tables, stack, &[top], *a);
        let runs = first.and_then(|first| Some([first, run(tables, stack, &[top], *b)?]));
        let mut pending = Vec::from_iter(runs.map(|runs| (top, runs)));
        while let Some((state, runs)) = pending.pop() {
            if runs == [Run::Taken; 2] {
                return true;
            }
            let seen = seen.entry(runs).or_insert_with(|| vec![false; tables.parser.states.len()]);
            for &below in &takeable.predecessors[state.index()] {
                if !std::mem::replace(&mut seen[below.index()], true)
                    && let Some(first) = resume(tables, stack, runs[0], below, *a)
                    && let Some(second) = resume(tables, stack, runs[1], below, *b)
                {
                    pending.push((below, [first, second]));
                }
            }
        }
        false
    }
}

/// Goes on with a run, now that the next state down is known.
fn resume(
    tables: &Tables,
    stack: &mut Vec<StateId>,
    so_far: Run,
    below: StateId,
    terminal: TokenKind,
) -> Option<Run> {
    match so_far {
        Run::Taken => Some(Run::Taken),
        Run::Popping { count: 0, left } => {
            let top = tables.parser.states[below.index()].goto(left)?;
            run(tables, stack, &[below, top], terminal)
        }
        Run::Popping { count, left } => Some(Run::Popping { count: count - 1, left }),
    }
}

/// Gives `terminal` to the `known` states. `stack` is only room to work in.
fn run(
    tables: &Tables,
    stack: &mut Vec<StateId>,
    known: &[StateId],
    terminal: TokenKind,
) -> Option<Run> {
    let parser = &tables.parser;
    let is_always_listed =
        || tables.variant(terminal).is_some() || tables.lexer.is_contextual(terminal);
    stack.clear();
    stack.extend(known);
    loop {
        let state = &parser.states[stack.last()?.index()];
        let production = match state.action(terminal) {
            Action::Reduce { .. } if state.omits(terminal) && is_always_listed() => return None,
            Action::Error => return None,
            Action::Shift { .. } | Action::Accept => return Some(Run::Taken),
            Action::Reduce { production } => &parser.productions[production.index()],
        };
        if let Some(count) = production.right.len().checked_sub(stack.len()) {
            return Some(Run::Popping { count, left: production.left });
        }
        stack.truncate(stack.len() - production.right.len());
        stack.push(parser.states[stack.last()?.index()].goto(production.left)?);
    }
}
