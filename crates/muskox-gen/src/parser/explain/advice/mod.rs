//! Chooses the edit that a conflict's help offers.
//!
//! An edit is offered only after a trial has shown that the conflict is gone and that no new one
//! has come. One that keeps the sentences of both readings comes first. Any other says what it loses.

mod allowance;
mod evidence;
mod recognize;
mod remedies;
mod trial;
mod vary;
mod witness;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

pub use allowance::Allowance;
pub(crate) use trial::{GrammarText, Replacement};

use self::recognize::{Recognizer, Sentence};
use self::remedies::{Device, Edit, Remedies};
use self::trial::Trials;
use self::witness::Witnesses;
use super::causes::Cause;
use super::message::{Aim, Message, listed};
use super::readings::token_text;
use super::shortest::Shortest;
use super::uses::holds;
use crate::model::Grammar;
use crate::parser::lr::items::Items;
use crate::parser::resolve::Table;

/// An edit with more places than this does not name the rule of each.
const MOST_NAMED: usize = 3;

/// The most tokens of a lost sentence that is worth showing.
const LONGEST_SHOWN: usize = 14;

/// An edit that has passed its trial.
struct Advice {
    device: Device,
    edit: Edit,
    /// The shortest witness that no longer parses.
    lost: Option<Sentence>,
}

pub struct Adviser<'a> {
    grammar: &'a Grammar,
    items: &'a Items<'a>,
    table: &'a Table,
    text: &'a dyn GrammarText,
    shortest: &'a Shortest,
    allowance: &'a Allowance,
    witnesses: Witnesses<'a>,
    trials: Trials<'a>,
    /// The splits offered so far. One that parts two readings early often ends several causes.
    splits: Vec<Edit>,
}

impl<'a> Adviser<'a> {
    pub fn new(
        grammar: &'a Grammar,
        items: &'a Items,
        table: &'a Table,
        shortest: &'a Shortest,
        text: &'a dyn GrammarText,
        allowance: &'a Allowance,
    ) -> Self {
        let witnesses = Witnesses::new(items, table, shortest, allowance);
        let trials = Trials::new(grammar, items.syntax, table, text, allowance);
        Adviser {
            grammar,
            items,
            table,
            text,
            shortest,
            allowance,
            witnesses,
            trials,
            splits: Vec::new(),
        }
    }

    /// The message with a tried edit as its help, or as it is if none is found.
    pub fn advise(&mut self, cause: &Cause, is_ambiguous: bool, message: Message) -> Diagnostic {
        let Message { mut diagnostic, aim } = message;
        let devices: &[Device] = match aim {
            Aim::Levels(rule) => {
                if self.trials.of_levels(rule, cause) == Some(false) {
                    let note =
                        "levels alone will not settle all of this, and the rest is reported then";
                    diagnostic.notes.push(note.to_owned());
                }
                return diagnostic;
            }
            Aim::Rewrite => return diagnostic,
            Aim::KeepLevels => &[Device::Split],
            Aim::Continue(_) | Aim::Tell if is_ambiguous => {
                &[Device::Greedy, Device::SameLine, Device::Split, Device::Without]
            }
            Aim::Continue(_) | Aim::Tell => &[Device::FirstItem, Device::Greedy, Device::Split],
        };
        if let Some(edit) = self.splits.iter().find(|it| self.trials.of_edit(it, cause).is_some()) {
            let changes = self.changes(edit, None);
            return diagnostic
                .with_help(format!("{changes}, as offered above, ends this conflict too"));
        }
        let recognizer =
            Recognizer { items: self.items, table: self.table, allowance: self.allowance };
        let evidence = evidence::gather(cause, &self.witnesses, &recognizer, self.shortest);
        if evidence.iter().any(|side| side.witnesses.is_empty()) {
            return diagnostic;
        }
        // Where two rules are written alike, following both would only hide a mistake.
        let is_repeat = is_ambiguous
            && evidence.iter().all(|side| !side.has_own_text)
            && cause.clashes[0].ends_alike(self.items);
        let devices = devices.iter().filter(|&&device| !is_repeat || device != Device::Split);
        let Adviser { grammar, items, table, text, .. } = *self;
        let remedies =
            Remedies { grammar, items, table, text, cause, evidence: &evidence, is_ambiguous };
        let Some((advice, other)) = self.choose(devices.copied().collect(), &remedies) else {
            return diagnostic;
        };
        if advice.device == Device::Split && is_ambiguous && !matches!(aim, Aim::KeepLevels) {
            diagnostic.notes.push("where both readings fit a text, the marked one will win".into());
        }
        self.splits.extend((advice.device == Device::Split).then(|| advice.edit.clone()));
        let place = diagnostic.location;
        diagnostic.notes.extend(other.map(|it| format!("or, {}", self.words(&it, &aim, place))));
        for Replacement { place, text } in &advice.edit {
            diagnostic = diagnostic.with_edit(*place, text);
        }
        diagnostic.with_help(self.words(&advice, &aim, place))
    }

    /// The first edit that loses nothing or else the first that works, and one that makes another
    /// language of it and so is worth knowing of.
    fn choose(
        &mut self,
        devices: Vec<Device>,
        remedies: &Remedies,
    ) -> Option<(Advice, Option<Advice>)> {
        let mut best = |device| self.best(device, remedies);
        // `greedy` takes the second side away, so it needs no trial to know that its own texts go.
        let may_keep_all =
            |device: &&Device| **device != Device::Greedy || !remedies.evidence[1].has_own_text;
        let mut tried = devices.iter().filter(may_keep_all).filter_map(|&device| best(device));
        let Some(advice) = tried.find(|advice| advice.lost.is_none()) else {
            let advice = devices.iter().rev().find_map(|&device| best(device))?;
            return Some((advice, None));
        };
        let other = match advice.device {
            Device::Greedy => best(Device::SameLine),
            Device::Split => best(Device::SameLine)
                .or_else(|| devices.contains(&Device::Without).then(|| best(Device::Without))?),
            _ => None,
        };
        Some((advice, other))
    }

    /// The smallest edit with a device that works, and for choice one that loses nothing.
    fn best(&mut self, device: Device, remedies: &Remedies) -> Option<Advice> {
        let Remedies { grammar, cause, evidence, .. } = *remedies;
        let mut lossy = None;
        for edit in remedies.with(device) {
            let Some(trial) = self.trials.of_edit(&edit, cause) else { continue };
            let sentences = evidence.iter().flat_map(|side| &side.sentences);
            let Some(lost) = trial.lost(grammar, self.allowance, sentences) else {
                continue;
            };
            let lost = lost.into_iter().min_by_key(|sentence| sentence.tokens.len()).cloned();
            if lost.is_none() {
                return Some(Advice { device, edit, lost });
            }
            lossy.get_or_insert(Advice { device, edit, lost });
        }
        lossy
    }

    fn words(&self, advice: &Advice, aim: &Aim, shown: Option<Location>) -> String {
        let purpose = match (advice.device, aim) {
            (Device::Greedy, Aim::Continue(purpose)) => purpose,
            (Device::Greedy, _) => "to go on wherever the rule can",
            (Device::FirstItem, _) => "to put off the choice",
            (Device::SameLine, _) => "to let a line break decide",
            (Device::Without, _) => "to allow only one reading there",
            (Device::Split, Aim::KeepLevels) => "to keep the levels and let the text decide",
            (Device::Split, _) => "to follow both readings until the text decides",
        };
        let mut words = format!("{purpose}, write {}", self.changes(&advice.edit, shown));
        if let Some(lost) = advice.lost.as_ref().filter(|it| it.tokens.len() <= LONGEST_SHOWN) {
            let tokens = lost.tokens.iter().map(|it| token_text(&self.grammar.tokens[it.index()]));
            words += &format!("; then `{}` no longer parses", Vec::from_iter(tokens).join(" "));
        } else if advice.device == Device::SameLine && advice.lost.is_none() {
            words += "; the other reading then needs a new line";
        } else if advice.device == Device::Without {
            words += "; what it bars is then given up there";
        } else if advice.lost.is_some() {
            words += "; some texts of the other reading then no longer parse";
        }
        words
    }

    /// What an edit writes, and in which rules unless the message has `shown` the place.
    fn changes(&self, edit: &[Replacement], shown: Option<Location>) -> String {
        let is_short = edit.len() <= MOST_NAMED;
        let mut changes: Vec<String> = Vec::new();
        for Replacement { place, text } in edit {
            let mut change = format!("`{}`", Vec::from_iter(text.split_whitespace()).join(" "));
            if let Some(name) = self.name_at(*place).filter(|_| is_short && shown != Some(*place)) {
                change += &format!(" in `{name}`");
            }
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
        listed(changes)
    }

    /// The node or else the rule in which a place is written.
    fn name_at(&self, place: Location) -> Option<&str> {
        self.grammar.rules.iter().find_map(|rule| {
            let alternative = rule.alternatives.iter().find(|it| holds(it.origin, place))?;
            Some(&*alternative.builds.as_ref().unwrap_or(&rule.name).text)
        })
    }
}
