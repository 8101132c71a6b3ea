//! Turns the rules as written into stored rules, each with its part of one NFA.
//!
//! Until the DFA exists, the states in an [`Extent`] are really [`StartId`]s.

use muskox_runtime::tables::{DfaStateId, Extent, LexRule, LexRuleId};
use regex_syntax::hir::{Dot, Hir, Repetition};

use super::limits::{Excess, Limit};
use super::nfa::Direction::{self, Backward, Forward};
use super::nfa::{Compiled, Nfa, Node, NodeId, TooManyNodes};
use crate::model::{Ending, Grammar, Labelled, Mode, Pattern, TokenRule, TokenRuleId};

muskox_runtime::id! {
    /// A place where a walk of the DFA begins.
    pub(super) struct StartId(u32);
}

#[derive(Default)]
pub(super) struct Lowered {
    pub nfa: Nfa,
    /// Indexed by `LexRuleId`.
    pub rules: Vec<Rule>,
    /// Indexed by `ModeId`.
    pub modes: Vec<Starts>,
    /// Indexed by [`StartId`].
    pub starts: Vec<Start>,
}

pub(super) struct Rule {
    pub stored: LexRule,
    pub written: TokenRuleId,
    /// Where its matches begin. A rule for the end of input has none.
    pub entry: Option<NodeId>,
    pub is_contextual: bool,
}

impl Rule {
    /// Whether the DFA matches only its opener, and the engine finds its end.
    pub fn is_measured_later(&self) -> bool {
        self.stored.extent.opener().is_some()
    }
}

/// How a mode's matches begin.
pub(super) struct Starts {
    pub start: StartId,
    pub line_start: StartId,
    pub at_end: Option<LexRuleId>,
    /// If it has contextual rules, which those two leave out: the same with all its rules.
    pub contextual: Option<[StartId; 2]>,
}

impl Starts {
    /// The starts of all its rules, within a line and at the start of one.
    pub fn of_all_rules(&self) -> [StartId; 2] {
        self.contextual.unwrap_or([self.start, self.line_start])
    }
}

pub(super) struct Start {
    /// In order of priority.
    pub nodes: Vec<NodeId>,
    /// False for a token, and true for a piece that an [`Extent`] measures.
    pub accepts_empty: bool,
}

pub(super) fn lower(grammar: &Grammar) -> Result<Lowered, Excess> {
    let mut lowering = Lowering {
        grammar,
        lowered: Lowered::default(),
        stored_as: vec![Vec::new(); grammar.token_rules.len()],
    };
    grammar.modes.iter().try_for_each(|mode| lowering.mode(mode))?;
    Ok(lowering.lowered)
}

struct Lowering<'g> {
    grammar: &'g Grammar,
    lowered: Lowered,
    /// Indexed by [`TokenRuleId`]: the latest stored form of each rule.
    stored_as: Vec<Vec<LexRuleId>>,
}

impl Lowering<'_> {
    fn mode(&mut self, mode: &Mode) -> Result<(), Excess> {
        let mut active = Vec::new();
        let mut at_end = None;
        let mut previous = None;
        // The engine itself ranks the matches of such a mode, by the rules' ids, so these must rise.
        let ranks_by_id =
            self.grammar.options.first_match || self.grammar.rules_in(mode).any(is_measured_later);
        for &written in &mode.rules {
            let pattern = self.grammar.token_rules[written.index()].pattern.as_ref();
            let first = self.stored_as[written.index()].first().copied();
            if first.is_none() || ranks_by_id && first <= previous {
                self.store(written, pattern)?;
            }
            for &id in &self.stored_as[written.index()] {
                previous = Some(id);
                match self.lowered.rules[id.index()].entry {
                    Some(entry) => active.push((&self.grammar.token_rules[written.index()], entry)),
                    None => _ = at_end.get_or_insert(id),
                }
            }
        }
        let tokens = &self.grammar.tokens;
        let mut guessed = active.clone();
        guessed.retain(|(rule, _)| !tokens[rule.kind.index()].is_contextual);
        let [start, line_start] = self.starts(&guessed);
        // No other rule may keep a greedy one out of a state's list.
        active.sort_by_key(|(rule, _)| !tokens[rule.kind.index()].is_greedy);
        let contextual = (guessed.len() < active.len()).then(|| self.starts(&active));
        self.lowered.modes.push(Starts { start, line_start, at_end, contextual });
        Ok(())
    }

    /// Where matches of these rules begin within a line, and at the start of one.
    fn starts(&mut self, rules: &[(&TokenRule, NodeId)]) -> [StartId; 2] {
        let is_anchored =
            |rule: &TokenRule| rule.pattern.as_ref().is_some_and(|it| it.at_line_start);
        [false, true].map(|at_line_start| {
            let rules = rules.iter().filter(|(rule, _)| at_line_start || !is_anchored(rule));
            self.start(rules.map(|&(_, entry)| entry).collect(), false)
        })
    }

    fn store(&mut self, written: TokenRuleId, pattern: Option<&Pattern>) -> Result<(), Excess> {
        // A rule makes at most three stored rules and seven starts, so their ids always fit.
        let rules = self.lowered.rules.len();
        let starts = self.lowered.starts.len();
        if rules + 3 > LexRuleId::LIMIT || starts + 7 > usize::from(u16::MAX) {
            return Err(Excess { rule: written, limit: Limit::Rules });
        }
        self.stored_as[written.index()].clear();
        let stored = match pattern {
            None => self.add(written, |_| Ok((Extent::Whole, None))),
            Some(pattern) => self.pattern(written, pattern),
        };
        stored.map_err(|TooManyNodes| Excess { rule: written, limit: Limit::Nodes })
    }

    fn pattern(&mut self, written: TokenRuleId, pattern: &Pattern) -> Result<(), TooManyNodes> {
        let body = &pattern.body;
        match &pattern.ending {
            Ending::None => self.before(written, body, &Hir::empty(), Node::Accept),
            Ending::Before { context, at_line_end: false } => {
                self.before(written, body, context, Node::Accept)
            }
            Ending::Before { context, at_line_end: true } => {
                // `\r\n` is first so that a body that could take the `\r` leaves it.
                for line_end in ["\r\n", "\n"] {
                    let tail = vec![context.clone(), Hir::literal(line_end.as_bytes())];
                    self.before(written, body, &Hir::concat(tail), Node::Accept)?;
                }
                self.before(written, body, context, Node::AcceptAtEnd)
            }
            Ending::Until { closer, nested: true } => self.add(written, |this| {
                let (open, close) = (this.piece(body, Forward)?, this.piece(closer, Forward)?);
                Ok((Extent::Nested { open, close }, Some(this.opener(body)?)))
            }),
            Ending::Labelled(parts) => self
                .add(written, |this| Ok((this.labelled(body, parts)?, Some(this.opener(body)?)))),
            Ending::Until { closer, nested: false } => {
                let sub = Box::new(Hir::dot(Dot::AnyByte));
                let anything = Hir::repetition(Repetition { min: 0, max: None, greedy: true, sub });
                let opened = Hir::concat(vec![body.clone(), anything]);
                self.add(written, |this| {
                    let nfa = &mut this.lowered.nfa;
                    let closing = nfa.compile_to(closer, Forward, Node::AcceptAndStop)?;
                    Ok((Extent::Whole, Some(nfa.compile(&opened, Forward, closing)?)))
                })?;
                self.add(written, |this| {
                    let open = this.piece(body, Forward)?;
                    let entry = this.lowered.nfa.compile_to(&opened, Forward, Node::AcceptAtEnd)?;
                    Ok((Extent::Unclosed { open }, Some(entry)))
                })
            }
        }
    }

    fn labelled(&mut self, opener: &Hir, parts: &Labelled) -> Result<Extent, TooManyNodes> {
        let [before, label, after] = &parts.opener;
        let rest = Hir::concat(vec![label.clone(), after.clone()]);
        Ok(Extent::Labelled {
            open: self.piece(opener, Forward)?,
            before: self.piece(before, Forward)?,
            reversed_rest: self.piece(&rest, Backward)?,
            label: self.piece(label, Forward)?,
            reversed_after: self.piece(after, Backward)?,
            close_before: self.piece(&parts.closer[0], Forward)?,
            close_after: self.piece(&parts.closer[1], Forward)?,
            at_line_end: parts.at_line_end,
        })
    }

    /// The entry of a rule of which the DFA matches only the opener.
    fn opener(&mut self, opener: &Hir) -> Compiled {
        let nfa = &mut self.lowered.nfa;
        let mut after = nfa.add(Node::Accept)?;
        if !self.grammar.options.first_match {
            let opened = nfa.add(Node::Opened)?;
            after = nfa.add(Node::Fork(vec![after, opened]))?;
        }
        nfa.compile(opener, Forward, after)
    }

    /// Stores a rule that matches `head` and `tail`, and whose token is the `head`.
    fn before(
        &mut self,
        written: TokenRuleId,
        head: &Hir,
        tail: &Hir,
        end: Node,
    ) -> Result<(), TooManyNodes> {
        self.add(written, |this| {
            let extent = match (fixed_length(head), fixed_length(tail)) {
                (_, Some(0)) => Extent::Whole,
                (_, Some(bytes)) => Extent::DropLast { bytes },
                (Some(bytes), None) => Extent::KeepFirst { bytes },
                (None, None) => Extent::Split {
                    head: this.piece(head, Forward)?,
                    reversed_tail: this.piece(tail, Backward)?,
                },
            };
            let tail = this.lowered.nfa.compile_to(tail, Forward, end)?;
            Ok((extent, Some(this.lowered.nfa.compile(head, Forward, tail)?)))
        })
    }

    /// Stores a rule whose extent and entry `compile` makes.
    fn add(
        &mut self,
        written: TokenRuleId,
        compile: impl FnOnce(&mut Self) -> Result<(Extent, Option<NodeId>), TooManyNodes>,
    ) -> Result<(), TooManyNodes> {
        let id = LexRuleId::new(self.lowered.rules.len());
        self.lowered.nfa.current_rule = id;
        let (extent, entry) = compile(self)?;
        let rule = &self.grammar.token_rules[written.index()];
        let stored = LexRule { kind: rule.kind, extent, commands: rule.commands.clone() };
        let is_contextual = self.grammar.tokens[rule.kind.index()].is_contextual;
        self.lowered.rules.push(Rule { stored, written, entry, is_contextual });
        self.stored_as[written.index()].push(id);
        Ok(())
    }

    /// A start from which the DFA matches only `hir`.
    fn piece(&mut self, hir: &Hir, direction: Direction) -> Result<DfaStateId, TooManyNodes> {
        let entry = self.lowered.nfa.compile_to(hir, direction, Node::Accept)?;
        Ok(DfaStateId::new(self.start(vec![entry], true).index()))
    }

    fn start(&mut self, nodes: Vec<NodeId>, accepts_empty: bool) -> StartId {
        self.lowered.starts.push(Start { nodes, accepts_empty });
        StartId::new(self.lowered.starts.len() - 1)
    }
}

fn is_measured_later(rule: &TokenRule) -> bool {
    let ending = rule.pattern.as_ref().map(|pattern| &pattern.ending);
    matches!(ending, Some(Ending::Until { nested: true, .. } | Ending::Labelled(_)))
}

/// The length in bytes that every match of `hir` has.
fn fixed_length(hir: &Hir) -> Option<u32> {
    let (shortest, longest) = (hir.properties().minimum_len()?, hir.properties().maximum_len()?);
    u32::try_from(shortest).ok().filter(|_| shortest == longest)
}
