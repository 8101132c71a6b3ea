//! How far one path has come, and the calls by which it moves the lexer.

use std::collections::BTreeMap;

use muskox_runtime::tables::{Command, ModeId};

use super::path::{Kept, Path};
use super::value::{Given, Value};

/// More commands than this come only from a loop.
const COMMAND_LIMIT: usize = 8;

pub(crate) const READS_ON: &str = "reads on with `input()`";
pub(crate) const STEERS: &str = "changes the start condition in a way that only it knows";
pub(crate) const GIVES_BACK: &str = "gives text back in a way that only it knows";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    pub path: Path,
    pub locals: BTreeMap<String, Value>,
    /// What has been assigned to other names since the last call.
    pub globals: BTreeMap<String, Value>,
    /// Whether code that was not understood may have returned.
    pub may_have_returned: bool,
    /// Whether a macro that the file does not define has been given a token.
    pub has_handed_over: bool,
}

/// One state for each path, which knows only the values that all its states agree on.
pub(super) fn merged(states: Vec<State>) -> Vec<State> {
    let mut merged: Vec<State> = Vec::new();
    for state in states {
        let Some(known) = merged.iter_mut().find(|known| known.path == state.path) else {
            merged.push(state);
            continue;
        };
        known.may_have_returned |= state.may_have_returned;
        known.has_handed_over |= state.has_handed_over;
        known.globals.retain(|name, value| state.globals.get(name) == Some(value));
        for (name, value) in &mut known.locals {
            if state.locals.get(name) != Some(value) {
                *value = Value::Unknown;
            }
        }
    }
    merged
}

impl State {
    pub fn assign(&mut self, name: &str, is_declared: bool, value: Value) {
        if is_declared || name == "yytext" || name == "yyleng" || self.locals.contains_key(name) {
            self.locals.insert(name.to_owned(), value);
        } else if value == Value::Unknown {
            self.globals.remove(name);
        } else if !name.is_empty() {
            self.globals.insert(name.to_owned(), value);
        }
    }

    pub fn cannot_follow(&mut self, deed: &'static str) {
        self.path.unfollowed.get_or_insert(deed);
    }

    /// Runs a command, unless its start condition is not known.
    pub fn command(&mut self, command: Option<Command>) {
        let commands = &mut self.path.effects.commands;
        match (command.filter(|_| commands.len() < COMMAND_LIMIT), commands.last_mut()) {
            (
                Some(Command::Begin { mode }),
                Some(Command::Begin { mode: last } | Command::Push { mode: last }),
            ) => *last = mode,
            (Some(command), _) => commands.push(command),
            (None, _) => self.cannot_follow(STEERS),
        }
    }

    /// The start condition now, if the commands so far tell.
    pub fn condition(&self, at_first: impl FnOnce() -> Option<ModeId>) -> Option<ModeId> {
        let mut pops = 0;
        for command in self.path.effects.commands.iter().rev() {
            match *command {
                Command::Push { mode } | Command::Begin { mode } if pops == 0 => return Some(mode),
                Command::Push { .. } => pops -= 1,
                Command::Pop => pops += 1,
                _ => {}
            }
        }
        (pops == 0 && self.path.unfollowed != Some(STEERS)).then(at_first)?
    }

    /// `yyless(length)`
    pub fn keep(&mut self, length: &Value) {
        match (self.path.effects.kept, length) {
            (Kept::All, Value::Length(0)) => {}
            (Kept::All, &Value::Length(count)) => self.path.effects.kept = Kept::AllBut(count),
            (Kept::All, &Value::Number(count @ 0..)) => {
                self.path.effects.kept = Kept::First(count as usize);
            }
            _ => self.cannot_follow(GIVES_BACK),
        }
    }

    /// `unput(value)`, which is followed where it puts back what was there.
    pub fn put_back(&mut self, value: &Value, given: &Given<'_>) {
        let effects = &mut self.path.effects;
        let is_value = |byte: u8| value.number() == Some(byte.into());
        if let Some(&last) = given.input.and_then(|input| input[..effects.read].last()) {
            return if is_value(last) { effects.read -= 1 } else { self.cannot_follow(GIVES_BACK) };
        }
        let count = match effects.kept {
            Kept::All => 0,
            Kept::AllBut(count) => count,
            Kept::First(_) => return self.cannot_follow(GIVES_BACK),
        };
        let written = given.text.and_then(|text| match text.len().checked_sub(count + 1)? {
            0 => text[0].or(given.first_byte),
            index => text[index],
        });
        if *value == Value::FromEnd(count) || written.is_some_and(is_value) {
            effects.kept = Kept::AllBut(count + 1);
        } else {
            self.cannot_follow(GIVES_BACK);
        }
    }
}
