//! Modes, and the order in which their rules win a tie: a mode's own rules before inherited ones,
//! then plain literals, then the earlier rule.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::ModeId;

use super::resolver::Resolver;
use super::resolver::{Modes, Written};
use crate::check;
use crate::model::{Mode, Name, TokenRule, TokenRuleId};
use crate::read::mox::ast::{Declaration, DeclarationKind};

/// The most rules that all modes together may hold, inherited ones included.
const INHERITED_LIMIT: usize = 1 << 20;

impl<'a> Resolver<'a> {
    pub(super) fn declare_modes(&mut self) {
        self.add_mode("default", Location::new(self.root, 0..0), &[]);
        let mut default_has_block = false;
        for declaration in self.declarations {
            let DeclarationKind::Mode(mode) = &declaration.kind else { continue };
            match self.modes.ids.get(&*mode.name.text) {
                None => self.add_mode(&mode.name.text, mode.name.origin, &mode.parents),
                Some(&ModeId::DEFAULT) if !default_has_block => {
                    default_has_block = true;
                    self.grammar.modes[ModeId::DEFAULT.index()].name.origin = mode.name.origin;
                    self.modes.written[ModeId::DEFAULT.index()].parents = &mode.parents;
                }
                Some(first) => {
                    let first = self.grammar.modes[first.index()].name.origin;
                    self.report(check::duplicate("mode", &mode.name, first));
                }
            }
        }
        let (Modes { ids, written, in_default }, mut pending) =
            (&mut self.modes, vec![ModeId::DEFAULT]);
        while let Some(mode) = pending.pop() {
            if in_default.insert(mode) {
                pending.extend(
                    written[mode.index()].parents.iter().filter_map(|it| ids.get(&*it.text)),
                );
            }
        }
    }

    fn add_mode(&mut self, text: &'a str, origin: Location, parents: &'a [Name]) {
        if self.make_room(self.grammar.modes.len(), "modes", origin).is_some() {
            self.modes.ids.insert(text, ModeId::new(self.grammar.modes.len()));
            self.modes.written.push(Written { parents, ..Written::default() });
            let name = Name { text: text.to_owned(), origin };
            self.grammar.modes.push(Mode { name, rules: Vec::new() });
        }
    }

    pub(super) fn mode(&mut self, name: &Name) -> Option<ModeId> {
        let id = self.modes.ids.get(&*name.text).copied();
        if id.is_none() && self.should_report(name) {
            self.report(check::undefined("mode", name, self.modes.ids.keys()));
        }
        id
    }

    /// Every declaration, those inside modes included, with the mode that it is in.
    pub(super) fn declarations_by_mode(&self) -> Vec<(ModeId, &'a Declaration)> {
        let by_mode = self.declarations.iter().flat_map(|declaration| {
            let (mode, inside) = match &declaration.kind {
                DeclarationKind::Mode(mode) => {
                    (self.modes.ids.get(&*mode.name.text).copied(), &mode.declarations[..])
                }
                _ => (None, std::slice::from_ref(declaration)),
            };
            inside.iter().map(move |inner| (mode.unwrap_or(ModeId::DEFAULT), inner))
        });
        by_mode.collect()
    }

    pub(super) fn add_token_rule(&mut self, mode: ModeId, rule: TokenRule, is_literal: bool) {
        let written = &mut self.modes.written[mode.index()];
        let goes_first = is_literal && !self.grammar.options.first_match;
        let rules = if goes_first { &mut written.literals } else { &mut written.others };
        rules.push(TokenRuleId::new(self.grammar.token_rules.len()));
        self.grammar.token_rules.push(rule);
    }

    pub(super) fn order_modes(&mut self) {
        let mut parents: Vec<Vec<(ModeId, Location)>> = Vec::new();
        for index in 0..self.modes.written.len() {
            let names = self.modes.written[index].parents.iter();
            parents.push(names.filter_map(|name| Some((self.mode(name)?, name.origin))).collect());
        }
        let mut total = 0;
        for index in 0..parents.len() {
            let (mut pending, mut seen) = (vec![ModeId::new(index)], vec![false; parents.len()]);
            while let Some(id) = pending.pop() {
                if seen[id.index()] {
                    continue;
                }
                seen[id.index()] = true;
                let mode = &mut self.grammar.modes[index];
                let own = &self.modes.written[id.index()];
                if let Some(&(_, at)) = parents[id.index()].iter().find(|it| it.0.index() == index)
                {
                    let message = format!("the mode `{}` inherits from itself", mode.name.text);
                    return self.report(Diagnostic::error("recursive-mode", message).at(at));
                }
                total += 1 + own.literals.len() + own.others.len();
                if total > INHERITED_LIMIT {
                    let message = format!("the modes inherit more than {INHERITED_LIMIT} rules");
                    let error = Diagnostic::error("limit", message).at(mode.name.origin);
                    return self.report(error);
                }
                mode.rules.extend(own.literals.iter().chain(&own.others));
                pending.extend(parents[id.index()].iter().rev().map(|parent| parent.0));
            }
        }
    }
}
