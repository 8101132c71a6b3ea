//! What can be said of a rule once it is added: its modes, and its commands in order.

use std::fmt;

use muskox_runtime::tables::Command;

use super::pattern::Caller;
use super::{Builder, Match, Written};
use crate::ModeId;

/// The rule that was just added. After a match, its commands and actions run in the order in which
/// they are given here.
pub struct Rule<'b, K, S> {
    builder: &'b mut Builder<K, S>,
}

impl<'b, K, S> Rule<'b, K, S> {
    pub(super) fn last_of(builder: &'b mut Builder<K, S>) -> Self {
        Rule { builder }
    }

    /// Puts the rule in `mode`, and not in the default one unless that is named too.
    pub fn in_mode(mut self, mode: ModeId) -> Self {
        self.written().rule.modes.push(mode);
        self
    }

    /// Puts the rule in every mode, as one of its own.
    pub fn in_every_mode(mut self) -> Self {
        self.written().is_in_every_mode = true;
        self
    }

    /// Saves the mode and enters another.
    pub fn push(self, mode: ModeId) -> Self {
        self.command(Command::Push { mode })
    }

    /// Returns to the saved mode.
    pub fn pop(self) -> Self {
        self.command(Command::Pop)
    }

    /// Replaces the mode.
    pub fn begin(self, mode: ModeId) -> Self {
        self.command(Command::Begin { mode })
    }

    /// Makes no token: this text starts the next one.
    pub fn more(self) -> Self {
        self.command(Command::More)
    }

    /// Reports an error at the match or, for [`eof`](super::eof), where the mode was entered.
    pub fn error(self, message: impl Into<String>) -> Self {
        self.command(Command::Error { message: message.into() })
    }

    /// Runs `action` on the match and the lexer's state, when the token is pulled.
    #[track_caller]
    pub fn action(
        self,
        action: impl Fn(&mut Match<'_, '_, '_, K>, &mut S) + Send + Sync + 'static,
    ) -> Self {
        let Builder { outline, places, actions, .. } = &mut *self.builder;
        let call =
            outline.add_hook(places.name(format!("action{}", actions.len()), Caller::caller()));
        actions.push(Box::new(action));
        self.command(call)
    }

    fn command(mut self, command: Command) -> Self {
        self.written().rule.commands.push(command);
        self
    }

    fn written(&mut self) -> &mut Written {
        self.builder.rules.last_mut().expect("it was just added")
    }
}

impl<K, S> fmt::Debug for Rule<'_, K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").finish_non_exhaustive()
    }
}
