//! What could have come next. A set of tokens is summed up by the rules that they begin.

use std::cmp::Reverse;

use super::tables::RecoveryTables;
use crate::language::Language;
use crate::lr::{Gap, StackId, Stacks, Taken};
use crate::tables::{Condition, Layout, StateId, Tables, TokenKind};

/// The kinds of token that a stack could take next.
#[derive(Default)]
pub(crate) struct Expected {
    /// In order of kind, each with a state that would take it.
    kinds: Vec<(TokenKind, StateId)>,
    /// The kinds that it could take if they stood closer to the token before.
    too_far: Vec<(TokenKind, Condition)>,
}

impl Expected {
    /// For a token that follows `gap`. `others` are terminals that other readings could take.
    pub fn new(
        language: &Language,
        stacks: &mut Stacks<'_>,
        gap: Gap,
        others: &[(TokenKind, StateId)],
    ) -> Expected {
        let (tables, recovery) = (language.tables(), RecoveryTables::of(language));
        let mut terminals = others.to_vec();
        for (terminal, taken) in takeable(stacks, stacks.base(), &mut terminals) {
            let kind = tables.kind_of(terminal);
            let implied = tables.parser.implied.iter().find(|implied| implied.kind == kind);
            if let (Some(implied), Taken::Shifted(stack)) = (implied, taken) {
                let mut after = Vec::new();
                takeable(stacks, stack, &mut after);
                let follows_break = gap == Gap::LineBreak;
                after.retain(|&(next, _)| implied.is_allowed(tables.kind_of(next), follows_break));
                terminals.append(&mut after);
            }
        }
        let mut expected = Expected::default();
        for (terminal, taker) in terminals {
            let kind = tables.kind_of(terminal);
            let is_written =
                Some(kind) != tables.parser.error_token && !tables.parser.is_implied(kind);
            match tables.variant(terminal).and_then(|variant| variant.condition) {
                _ if !is_written || recovery.is_mistake(taker, terminal) => {}
                Some(condition) if !gap.meets(condition) => {
                    expected.too_far.push((kind, condition))
                }
                _ => expected.kinds.push((kind, taker)),
            }
        }
        // Rather than nothing, name what would have fitted closer.
        if expected.kinds.is_empty() {
            let top = stacks.top(stacks.base());
            expected.kinds.extend(expected.too_far.iter().map(|&(kind, _)| (kind, top)));
        }
        expected.kinds.sort_by_key(|&(kind, _)| kind);
        expected.kinds.dedup_by_key(|&mut (kind, _)| kind);
        expected
    }

    pub fn kinds(&self) -> impl Iterator<Item = TokenKind> {
        self.kinds.iter().map(|&(kind, _)| kind)
    }

    /// The condition that alone keeps a token of this kind from fitting.
    pub(super) fn unmet_condition(&self, kind: TokenKind, tables: &Tables) -> Option<Condition> {
        let is_name = |other| tables.tokens[kind.index()].fallbacks().any(|name| name == other);
        let own = self.too_far.iter().filter(|&&(other, _)| other == kind || is_name(other));
        own.map(|&(_, condition)| condition).min()
    }

    /// The rules with a description that could begin here, those with the most beginnings first.
    fn rules<'l>(&self, language: &'l Language) -> Vec<(usize, &'l str)> {
        let tables = language.tables();
        let sets = RecoveryTables::of(language).first_sets(tables);
        let mut states: Vec<StateId> = self.kinds.iter().map(|&(_, state)| state).collect();
        states.sort_unstable();
        states.dedup();
        let gotos = states.iter().flat_map(|state| &tables.parser.states[state.index()].gotos);
        let described =
            |id: usize| Some((id, tables.parser.nonterminals[id].description.as_deref()?));
        let mut rules: Vec<(usize, &str)> =
            gotos.filter_map(|(id, _)| described(id.index())).collect();
        rules.sort_by_key(|&(id, _)| {
            (Reverse(sets.firsts[id].len()), !sets.has_alternatives[id], id)
        });
        rules
    }

    /// The description of a rule that could come here, and that this kind is one way to begin.
    pub(super) fn rule_begun_by<'l>(
        &self,
        kind: TokenKind,
        language: &'l Language,
    ) -> Option<&'l str> {
        let firsts = &RecoveryTables::of(language).first_sets(language.tables()).firsts;
        let is_expected = |kind: &TokenKind| self.kinds().any(|it| it == *kind);
        let is_begun = |firsts: &[TokenKind]| {
            firsts.len() > 1 && firsts.contains(&kind) && firsts.iter().all(is_expected)
        };
        let mut rules = self.rules(language).into_iter();
        rules.find(|&(id, _)| is_begun(&firsts[id])).map(|(_, description)| description)
    }

    /// What a token of this kind would begin here, such as "an expression", or else what it is.
    pub(super) fn sort_of(&self, kind: TokenKind, language: &Language) -> String {
        let rule = self.rule_begun_by(kind, language);
        with_article(&rule.map_or_else(|| token_name(language.tables(), kind), str::to_owned))
    }

    /// Names the rules and the tokens that make up the set.
    pub(super) fn names(&self, language: &Language) -> Vec<String> {
        let tables = language.tables();
        let sets = RecoveryTables::of(language).first_sets(tables);
        let place = |kind: &TokenKind| self.kinds.binary_search_by_key(kind, |it| it.0).ok();
        let mut names = Vec::new();
        let mut is_covered = vec![false; self.kinds.len()];
        for (id, description) in self.rules(language) {
            let firsts = &sets.firsts[id];
            let is_new = |kind: &&TokenKind| place(kind).is_some_and(|place| !is_covered[place]);
            // A type and an expression may both begin with a name.
            let new = firsts.iter().filter(is_new).count();
            if new > 1 && new + 1 >= firsts.len() && firsts.iter().all(|kind| place(kind).is_some())
            {
                firsts.iter().filter_map(place).for_each(|place| is_covered[place] = true);
                let name = with_article(description);
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        let uncovered = self.kinds().zip(is_covered).filter(|&(_, is_covered)| !is_covered);
        let mut rest: Vec<TokenKind> = uncovered.map(|(kind, _)| kind).collect();
        rest.sort_by_key(|&kind| kind == TokenKind::END);
        for name in rest.iter().map(|&kind| token_name(tables, kind)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

/// Appends the terminals that `stack` can take, with their takers, and returns what comes of each.
fn takeable(
    stacks: &mut Stacks<'_>,
    stack: StackId,
    takers: &mut Vec<(TokenKind, StateId)>,
) -> Vec<(TokenKind, Taken)> {
    let mut found = Vec::new();
    stacks.takeable(stack, &mut found);
    takers.extend(found.iter().map(|&(terminal, taken)| (terminal, stacks.taker(stack, taken))));
    found
}

fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O'])
        || noun.starts_with('u') && !noun.starts_with("uni");
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// What messages call a kind of token. Nobody types a layout token, so its own name would puzzle.
pub(super) fn token_name(tables: &Tables, kind: TokenKind) -> String {
    let token = &tables.tokens[kind.index()];
    let made = tables.layout.iter().flat_map(|layout| {
        let names: &[&str] = match layout {
            Layout::Lines { .. } => &["end of line", "indentation", "end of block"],
            Layout::Blocks { .. } => &["start of block", "new line", "end of block"],
            Layout::Newlines { .. } => &["end of line"],
        };
        layout.tokens().into_iter().zip(names)
    });
    let mut names = made.filter(|&(made, _)| made == kind && token.description.is_none());
    names.next().map_or_else(|| token.display_name(), |(_, name)| (*name).to_owned())
}
