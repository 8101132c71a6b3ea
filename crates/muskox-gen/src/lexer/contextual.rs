//! Finds what a lexer with no parser guesses where each contextual token could win.
//!
//! The guess is the longest match of the other rules or, if they have none, of the contextual ones.
//! The parser lexes again only at these guesses, so none may be missing, and each needless one costs
//! time. They are read off the DFA of all a mode's rules, whose states list the winner of both.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::tables::{Command, Contextual, DfaStateId, LexRuleId, ModeId, TokenKind};

use super::dfa::Dfa;
use super::lower::{Lowered, Rule};
use crate::model::Grammar;

pub(super) fn contextual_tokens(grammar: &Grammar, lexer: &Lowered, dfa: &Dfa) -> Vec<Contextual> {
    let search = Search { grammar, lexer, dfa };
    let mut instead_of: BTreeMap<TokenKind, BTreeSet<TokenKind>> = BTreeMap::new();
    for (index, mode) in lexer.modes.iter().enumerate() {
        let Some(starts) = mode.contextual else { continue };
        let starts = starts.map(|start| Place { state: dfa.starts[start.index()], guess: None });
        for (rule, matches) in search.matches(starts) {
            let kinds = instead_of.entry(search.rule(rule).stored.kind).or_default();
            for guess in search.guesses(rule, matches) {
                kinds.extend(search.kinds_begun_by(guess, ModeId::new(index)));
            }
        }
    }
    // A guess that is contextual itself needs no second look, unless another token could replace it.
    let replaced =
        instead_of.iter().flat_map(|(kind, all)| all.iter().filter(move |it| *it != kind));
    let replaced = BTreeSet::from_iter(replaced.copied());
    let contextual = |(kind, mut others): (TokenKind, BTreeSet<TokenKind>)| {
        if replaced.contains(&kind) {
            others.insert(kind);
        } else {
            others.remove(&kind);
        }
        let is_greedy = grammar.tokens[kind.index()].is_greedy;
        Contextual { kind, is_greedy, instead_of: Vec::from_iter(others) }
    };
    instead_of.into_iter().map(contextual).collect()
}

/// Where a walk is after some text, and what the guess is if nothing longer matches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// Dead once the input has ended.
    state: DfaStateId,
    guess: Option<LexRuleId>,
}

struct Search<'s> {
    grammar: &'s Grammar,
    lexer: &'s Lowered,
    dfa: &'s Dfa,
}

impl Search<'_> {
    fn rule(&self, id: LexRuleId) -> &Rule {
        &self.lexer.rules[id.index()]
    }

    /// For each contextual rule, the places at which it matches.
    fn matches(&self, starts: [Place; 2]) -> BTreeMap<LexRuleId, BTreeSet<Place>> {
        let mut matches: BTreeMap<LexRuleId, BTreeSet<Place>> = BTreeMap::new();
        let mut seen = BTreeSet::from(starts);
        let mut pending = Vec::from(starts);
        while let Some(place) = pending.pop() {
            for (next, accepts) in self.steps(place) {
                if seen.insert(next) {
                    pending.push(next);
                } else if next.state != DfaStateId::DEAD && !starts.contains(&next) {
                    // Its state has the same matches as when it was first reached.
                    continue;
                }
                for &rule in accepts.iter().filter(|&&rule| self.rule(rule).is_contextual) {
                    matches.entry(rule).or_default().insert(next);
                }
            }
        }
        matches
    }

    /// The guesses that `rule` beats, when it has matched at one of `places`.
    fn guesses(&self, rule: LexRuleId, mut places: BTreeSet<Place>) -> BTreeSet<LexRuleId> {
        let is_greedy = self.grammar.tokens[self.rule(rule).stored.kind.index()].is_greedy;
        let beats_longer = |other: LexRuleId| {
            is_greedy
                || self.rule(other).is_contextual
                || self.rule(rule).is_measured_later()
                || self.grammar.options.first_match && rule < other
        };
        let mut pending = Vec::from_iter(places.iter().copied());
        while let Some(place) = pending.pop() {
            for (next, _) in self.steps(place) {
                if next.guess.is_some_and(beats_longer) && places.insert(next) {
                    pending.push(next);
                }
            }
        }
        places.iter().filter_map(|place| place.guess).collect()
    }

    /// Where one more byte or the end of input leads, and the rules that then match.
    fn steps(&self, from: Place) -> Vec<(Place, &[LexRuleId])> {
        let states = &self.dfa.states;
        let here = &states[from.state.index()];
        let targets: BTreeSet<_> = here.moves.iter().map(|step| step.target).collect();
        let by_byte = targets.into_iter().map(|to| (to, &states[to.index()].accepts.anywhere[..]));
        let mut steps = Vec::new();
        for (state, accepts) in by_byte.chain([(DfaStateId::DEAD, &here.accepts.at_end[..])]) {
            let guesses = self.guesses_after(from.guess, accepts);
            steps.extend(guesses.into_iter().map(|guess| (Place { state, guess }, accepts)));
        }
        steps
    }

    /// What the guess can be once the rules `accepts` match a longer text than `before` did.
    fn guesses_after(
        &self,
        before: Option<LexRuleId>,
        accepts: &[LexRuleId],
    ) -> Vec<Option<LexRuleId>> {
        let is_ordinary = |rule: &LexRuleId| !self.rule(*rule).is_contextual;
        let has_ordinary = before.iter().chain(accepts).any(is_ordinary);
        let mut guesses = Vec::new();
        for &rule in accepts.iter().filter(|rule| is_ordinary(rule) == has_ordinary) {
            guesses.push(Some(rule));
            // The DFA cannot tell whether such a token is the longest.
            if !self.rule(rule).is_measured_later() {
                return guesses;
            }
        }
        guesses.extend(Some(before).filter(|_| guesses.is_empty() || before.is_some()));
        guesses
    }

    /// The kinds that a token can have if `rule` matches its start. After `more`, a later rule says.
    fn kinds_begun_by(&self, rule: LexRuleId, mode: ModeId) -> Vec<TokenKind> {
        let rule = &self.grammar.token_rules[self.rule(rule).written.index()];
        let mut kinds = Vec::new();
        let mut seen = BTreeSet::new();
        let mut pending = vec![(rule, mode)];
        while let Some((rule, mode)) = pending.pop() {
            kinds.push(rule.kind);
            if !rule.commands.contains(&Command::More) {
                continue;
            }
            kinds.push(TokenKind::ERROR);
            let modes = rule.commands.iter().fold(vec![mode], |modes, command| match *command {
                Command::Push { mode } | Command::Begin { mode } => vec![mode],
                Command::Pop => (0..self.grammar.modes.len()).map(ModeId::new).collect(),
                _ => modes,
            });
            for mode in modes.into_iter().filter(|&mode| seen.insert(mode)) {
                let rules = self.grammar.rules_in(&self.grammar.modes[mode.index()]);
                pending.extend(rules.map(|rule| (rule, mode)));
            }
        }
        kinds
    }
}
