//! Divides one rule into entries: by start condition and by first character where its action asks
//! for those, and at the end of its token where it gives text back.

use muskox_runtime::tables::{Command, ModeId};
use regex_syntax::hir::ClassUnicode;

use super::decide::{Decider, Decision, Outcome};
use super::entry::{Choice, Doubt, Entry, Target, Tested};
use crate::read::lex::action::{
    Action, Actions, Effects, End, GIVES_BACK, Given, Kept, Path, READS_ON, Run,
};
use crate::read::lex::file::{Condition, LexFile, Pattern, Rule};
use crate::read::lex::regex::{Regex, range};

/// The most parts of a pattern that is divided. Each of 255 branches can be the square of its size.
const SPLIT_LIMIT: usize = 200;

pub(super) struct RulePlanner<'p> {
    pub file: &'p LexFile,
    pub index: usize,
    pub actions: &'p Actions<'p>,
    pub action: &'p Action,
    pub decider: Decider<'p>,
    /// The file's start conditions, and then those that stand for loops over `input()`.
    pub conditions: &'p mut Vec<Condition>,
    pub entries: &'p mut Vec<Entry>,
    pub has_more: bool,
    pub tested: Tested,
}

/// The decisions for a rule's first characters. With no characters, one is for all.
type ByFirst = Vec<(Option<ClassUnicode>, Decision)>;

impl<'p> RulePlanner<'p> {
    fn rule(&self) -> &'p Rule {
        &self.file.rules[self.index]
    }

    pub fn plan(&mut self) {
        let rule = self.rule();
        let text =
            rule.pattern.as_ref().and_then(|it| it.body.fixed_text(self.file.options.is_unicode));
        let given = Given { text: text.as_deref(), ..Given::default() };
        let general = self.actions.run(self.action, given);
        if self.plan_comment(&general, given) {
            return;
        }
        let mut cases: Vec<(Vec<ModeId>, ByFirst)> = Vec::new();
        if general.wants_condition {
            for &condition in &rule.conditions {
                let given = Given { condition: Some(condition), ..given };
                let decisions = self.by_first(self.actions.run(self.action, given), given);
                match cases.iter_mut().find(|(_, known)| *known == decisions) {
                    Some((conditions, _)) => conditions.push(condition),
                    None => cases.push((vec![condition], decisions)),
                }
            }
        } else {
            cases.push((rule.conditions.clone(), self.by_first(general, given)));
        }
        for (conditions, decisions) in cases {
            for (firsts, decision) in decisions {
                self.add(&conditions, firsts.as_ref(), decision);
            }
        }
    }

    fn decide(&mut self, run: &Run) -> Decision {
        let decision = self.decider.decide(&run.paths);
        self.has_more |= run.has_more;
        if run.reads_later_byte {
            self.tested = Tested::Later;
        }
        decision
    }

    fn by_first(&mut self, general: Run, given: Given<'_>) -> ByFirst {
        let pattern = self.rule().pattern.as_ref().filter(|it| it.body.size() <= SPLIT_LIMIT);
        let Some(pattern) = pattern.filter(|_| general.wants_first_byte) else {
            return vec![(None, self.decide(&general))];
        };
        self.tested = self.tested.max(Tested::First);
        let mut cases: Vec<(ClassUnicode, Decision)> = Vec::new();
        let mut add =
            |firsts: ClassUnicode, decision| match cases.iter_mut().find(|it| it.1 == decision) {
                Some((known, _)) => known.union(&firsts),
                None => cases.push((firsts, decision)),
            };
        let last = if self.file.options.is_unicode { 0x7F } else { 0xFF };
        // A NUL is the end of input to a parser, which no token can be. So it goes with the rest.
        let mut others = pattern.body.firsts();
        for byte in 1_u8..=last {
            let first = range(byte.into(), byte.into());
            let before = others.clone();
            others.difference(&first);
            if others != before {
                let run = self.actions.run(self.action, Given { first_byte: Some(byte), ..given });
                add(first, self.decide(&run));
            }
        }
        if !others.ranges().is_empty() {
            add(others, self.decide_for_others(given));
        }
        let is_divided = cases.len() > 1;
        cases.into_iter().map(|(firsts, it)| (is_divided.then_some(firsts), it)).collect()
    }

    /// A character that is no byte goes the way of the last byte, and is no token of its own.
    fn decide_for_others(&mut self, given: Given<'_>) -> Decision {
        let mut run = self.actions.run(self.action, Given { first_byte: Some(u8::MAX), ..given });
        for Path { end, .. } in &mut run.paths {
            if *end == End::Byte(u8::MAX) {
                *end = End::Byte(0);
            }
        }
        self.decide(&run)
    }

    fn add(&mut self, conditions: &[ModeId], firsts: Option<&ClassUnicode>, decision: Decision) {
        let mut pattern = self.rule().pattern.clone();
        if let (Some(pattern), Some(firsts)) = (&mut pattern, firsts) {
            let Some(body) = pattern.body.starting_in(firsts) else { return };
            pattern.body = body;
        }
        for Outcome { target, effects, choice } in decision.outcomes {
            let mut doubt = decision.doubt;
            let parts = pattern.as_ref().map(|pattern| {
                shortened(pattern, &effects, choice).unwrap_or_else(|| {
                    doubt = Some(Doubt { deed: GIVES_BACK, is_grave: true });
                    vec![pattern.clone()]
                })
            });
            let parts = parts.map_or(vec![None], |parts| parts.into_iter().map(Some).collect());
            self.entries.extend(parts.into_iter().map(|pattern| Entry {
                rule: self.index,
                conditions: conditions.to_vec(),
                pattern,
                target: target.clone(),
                commands: effects.commands.clone(),
                choice,
                doubt,
                is_by_first: firsts.is_some(),
                counts_from_start: matches!(effects.kept, Kept::First(_)),
                tested: self.tested,
                misjudged_firsts: Vec::new(),
                origin: self.file.rules[self.index].origin,
            }));
        }
    }

    /// Where the action only reads on to a closer, lets a start condition of its own do that.
    fn plan_comment(&mut self, general: &Run, given: Given<'_>) -> bool {
        let rule = self.rule();
        let reads_on = general.paths.iter().any(|path| path.unfollowed == Some(READS_ON));
        if !reads_on || rule.pattern.is_none() || self.conditions.len() >= usize::from(u16::MAX) {
            return false;
        }
        let found = self.actions.closer(self.action, given, &general.characters);
        let Some((closer, _)) = found.filter(|(_, rest)| *rest == Path::default()) else {
            return false;
        };
        let mode = ModeId::new(self.conditions.len());
        let name = format!("rule{}", rule.number);
        self.conditions.push(Condition { name, is_exclusive: true, origin: rule.action });
        let sets = Vec::from_iter(closer.iter().map(|&byte| range(byte.into(), byte.into())));
        let mut others = self.file.options.alphabet();
        others.difference(&sets[0]);
        let run = Regex::Repeat { min: 1, max: None, body: Box::new(Regex::Set(others)) };
        let inside = Regex::Choice(vec![run, Regex::Set(sets[0].clone())]);
        let closer = Regex::sequence(sets.into_iter().map(Regex::Set).collect());
        let pattern = |body| Some(Pattern { at_line_start: false, body, context: None });
        let entries = [
            (
                rule.conditions.clone(),
                rule.pattern.clone(),
                Some(Command::Push { mode }),
                rule.origin,
            ),
            (vec![mode], pattern(closer), Some(Command::Pop), rule.action),
            (vec![mode], pattern(inside), None, rule.action),
        ];
        self.entries.extend(entries.map(|(conditions, pattern, command, origin)| Entry {
            rule: self.index,
            conditions,
            pattern,
            target: Target::Skip,
            commands: Vec::from_iter(command),
            choice: Choice::Always,
            doubt: None,
            is_by_first: false,
            counts_from_start: false,
            tested: Tested::Nothing,
            misjudged_firsts: Vec::new(),
            origin,
        }));
        self.has_more = general.has_more;
        true
    }
}

/// The patterns that match as `pattern` does, with all that is given back as their context.
fn shortened(pattern: &Pattern, effects: &Effects, choice: Choice) -> Option<Vec<Pattern>> {
    let pairs = match effects.kept {
        Kept::All => return Some(vec![pattern.clone()]),
        _ if pattern.body.size() > SPLIT_LIMIT => return None,
        Kept::First(count) => pattern.body.divided_after(count)?,
        Kept::AllBut(_) if pattern.context.is_some() => return None,
        Kept::AllBut(count) => {
            let pairs = pattern.body.reversed().divided_after(count)?.into_iter();
            pairs.map(|(tail, head)| (head.reversed(), tail.reversed())).collect()
        }
    };
    // With no change of start condition, an empty token would be matched for ever.
    let moves = effects.commands.iter().any(|command| *command != Command::More);
    let can_be_empty = moves && choice == Choice::Always;
    let part = |(body, tail): (Regex, Regex)| {
        let context = Regex::joined([&tail].into_iter().chain(&pattern.context));
        let is_sound = can_be_empty || !body.can_be_empty();
        let context = Some(context).filter(|it| *it != Regex::EMPTY);
        is_sound.then_some(Pattern { at_line_start: pattern.at_line_start, body, context })
    };
    pairs.into_iter().map(part).collect()
}
