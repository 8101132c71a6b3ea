//! What a call does: one of lex's own, one of a function that the file defines, or any other.

use muskox_runtime::tables::{Command, ModeId};

use super::expression::Expression;
use super::machine::{Exits, Machine, Results, add};
use super::path::End;
use super::program::Function;
use super::state::{GIVES_BACK, READS_ON, STEERS, State};
use super::value::Value;
use crate::read::dialect::Dialect;

const RESTORES: &str = "goes back to a start condition that it keeps in a variable";

/// Whether a function is named as one that reports bad input.
fn reports_error(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["error", "fatal", "abort", "panic"].iter().any(|word| name.contains(word))
        || ["exit", "die", "err", "errx", "ereport"].contains(&&*name)
}

impl<'m> Machine<'m> {
    pub(super) fn call(
        &mut self,
        name: &'m str,
        is_method: bool,
        arguments: &'m [Expression],
        state: State,
    ) -> Results {
        // A token with its value, as Rust and bison's C++ make one.
        let made = if self.program.dialect == Dialect::Rust {
            Some(name)
        } else {
            name.strip_prefix("make_")
        };
        let is_token = |it: &&str| it.starts_with(char::is_uppercase) || self.program.is_token(it);
        if let Some(token) = made.filter(is_token).filter(|&it| it != "BEGIN") {
            let value = if token == "YYEOF" {
                Value::Number(0)
            } else {
                Value::Name { name: token.to_owned(), is_constant: true }
            };
            return vec![(state, value)];
        }
        let restores = matches!(arguments, [Expression::Name(it)] if name == "BEGIN" && self.program.saves_condition(it));
        let mut results = Vec::new();
        for (mut state, values) in self.all(arguments, state) {
            if restores && values[0] == Value::Unknown {
                state.path.assumed = Some(RESTORES);
                state.command(Some(Command::Pop));
                add(&mut results, [(state, Value::Unknown)]);
                continue;
            }
            let is_own = !is_method
                && !self.given.skips_calls
                && !self.calls.contains(&name)
                && !reports_error(name);
            if !is_method && self.is_built_in(name, &values, &mut state, &mut results) {
                continue;
            } else if let Some(functions) = self.program.functions.get(name).filter(|_| is_own) {
                let fits = |it: &Function| it.parameters.len() == values.len();
                let has_fit = functions.iter().any(fits);
                for function in functions.iter().filter(|it| fits(it) || !has_fit) {
                    if self.step(1) {
                        add(
                            &mut results,
                            self.enter(name, function, values.clone(), state.clone()),
                        );
                    }
                }
                continue;
            }
            self.run.has_more = true;
            state.globals.clear();
            state.path.is_failure |= reports_error(name);
            // A macro from a header may well return the token that it is given.
            let is_token =
                |it: &Value| matches!(it, Value::Name { name, .. } if self.program.is_token(name));
            let is_macro = !is_method && !name.contains(char::is_lowercase);
            state.has_handed_over |=
                is_macro && self.calls.is_empty() && values.iter().any(is_token);
            add(&mut results, [(state, Value::Unknown)]);
        }
        results
    }

    /// A variable that keeps a start condition for a later `BEGIN` is taken for the stack's top.
    pub(super) fn save_condition(&mut self, saved: &Value, state: &mut State) {
        let current = self.name("YY_START", state);
        let [saved, current] = [saved, &current].map(|value| self.condition(value));
        if saved != current {
            state.command(saved.map(|mode| Command::Begin { mode }));
        }
        state.command(current.map(|mode| Command::Push { mode }));
    }

    fn enter(
        &mut self,
        name: &'m str,
        function: &'m Function,
        values: Vec<Value>,
        mut state: State,
    ) -> Results {
        let parameters = function.parameters.iter().cloned().zip(values).collect();
        let outer = std::mem::replace(&mut state.locals, parameters);
        let may_have_returned = std::mem::take(&mut state.may_have_returned);
        let mut exits = Exits::default();
        self.calls.push(name);
        let fallen = self.block(&function.body, 0, vec![state], &mut exits);
        self.calls.pop();
        let lost = exits.gotos.into_iter().map(|(_, state)| state);
        let unknown = fallen.into_iter().chain(lost).map(|state| (state, Value::Unknown));
        let resume =
            |(state, value)| (State { locals: outer.clone(), may_have_returned, ..state }, value);
        unknown.chain(exits.returns).map(resume).collect()
    }

    /// Runs a call if it is one of lex's own, and adds its result unless it ends the path.
    fn is_built_in(
        &mut self,
        name: &str,
        values: &[Value],
        state: &mut State,
        results: &mut Results,
    ) -> bool {
        let first = values.first().unwrap_or(&Value::Unknown);
        let mut value = Value::Unknown;
        let mut end = None;
        match name {
            "ECHO" => {}
            "BEGIN" => state.command(self.condition(first).map(|mode| Command::Begin { mode })),
            "yy_push_state" => {
                state.command(self.condition(first).map(|mode| Command::Push { mode }))
            }
            "yy_pop_state" => state.command(Some(Command::Pop)),
            "yy_clear_stack" => state.cannot_follow(STEERS),
            "yymore" => state.command(Some(Command::More)),
            "yyless" => state.keep(first),
            "_yytrunc" => state.keep(&Value::Length(0).apply("-", first)),
            "unput" | "yyunput" => state.put_back(first, &self.given),
            "yy_set_bol" => state.cannot_follow(GIVES_BACK),
            "yyterminate" => end = Some(End::Terminate),
            "yylex" => end = Some(End::Skip),
            "input" | "yyinput" => match self.given.input.map(|it| it.get(state.path.effects.read))
            {
                None => state.cannot_follow(READS_ON),
                Some(None) => end = Some(End::Starved),
                Some(Some(&byte)) => {
                    state.path.effects.read += 1;
                    value = Value::Byte(byte);
                }
            },
            _ => return false,
        }
        match end {
            Some(end) => self.finish(state.clone(), end),
            None => add(results, [(state.clone(), value)]),
        }
        true
    }

    fn condition(&self, value: &Value) -> Option<ModeId> {
        match value {
            Value::Number(0) => Some(ModeId::DEFAULT),
            Value::Name { name, .. } => self.file.condition(name.as_bytes()),
            _ => None,
        }
    }
}
