//! Runs an action on what is known of its match, down every path that the rest leaves open.
//!
//! This is abstract interpretation over constants. A statement takes a set of states to a set of
//! states, an unknown condition goes both ways, and a loop runs until it meets no new state. The
//! file's own functions are run where they are called.

use muskox_runtime::tables::{Command, ModeId};

use super::expression::Expression;
use super::path::{End, Path};
use super::program::{Function, Program};
use super::state::{GIVES_BACK, READS_ON, STEERS, State, merged};
use super::statement::Statement;
use super::value::{Given, Value};
use super::words::bytes_of;
use crate::read::dialect::Dialect;
use crate::read::lex::file::LexFile;
use crate::read::yacc::Spelling;

/// The most steps of one run, states at one place, and statements and expressions that are open.
const STEP_LIMIT: usize = 20_000;
const STATE_LIMIT: usize = 128;
const DEPTH_LIMIT: usize = 120;
/// Past this many states at a statement, those on one path forget the values in which they differ.
const MERGE_THRESHOLD: usize = 32;

const HANDS_OVER: &str = "gives its token to a macro from another file";

/// Every path through an action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    /// In the order of their `return`s.
    pub paths: Vec<Path>,
    /// Whether it does more than move the lexer and return a token.
    pub has_more: bool,
    /// Whether it asked for what was not given.
    pub wants_condition: bool,
    pub wants_first_byte: bool,
    /// The characters that its code names.
    pub characters: Vec<u8>,
    pub steps: usize,
}

/// Where the states go that leave a statement early.
#[derive(Default)]
struct Exits {
    breaks: Vec<State>,
    continues: Vec<State>,
    gotos: Vec<(String, State)>,
    returns: Vec<(State, Value)>,
}

/// Each state that an expression can leave, with its value there.
type Results = Vec<(State, Value)>;

/// A run that passes a limit has no paths.
pub(super) fn run(
    program: &Program,
    file: &LexFile,
    action: &[Statement],
    given: Given<'_>,
) -> Run {
    let mut machine =
        Machine { program, file, given, run: Run::default(), calls: Vec::new(), depth: 0 };
    let mut exits = Exits::default();
    let fallen = machine.block(action, 0, vec![State::default()], &mut exits);
    for state in fallen.into_iter().chain(exits.breaks).chain(exits.continues) {
        let end = if state.may_have_returned { End::Unknown } else { End::Skip };
        machine.finish(state, end);
    }
    exits.gotos.into_iter().for_each(|(_, state)| machine.finish(state, End::Unknown));
    for (state, value) in exits.returns {
        machine.finish(state, end_for(value));
    }
    if machine.run.steps > STEP_LIMIT {
        machine.run.paths.clear();
    }
    machine.run
}

fn end_for(value: Value) -> End {
    match value {
        Value::Number(..=0) | Value::Byte(0) => End::EndOfInput,
        Value::Number(number) => u32::try_from(number).map_or(End::Unknown, End::Number),
        Value::Byte(byte) => End::Byte(byte),
        Value::Character(bytes) => End::Token(Spelling::Character(bytes)),
        Value::Name { name, .. } => {
            End::Token(Spelling::Name(String::from_utf8_lossy(&bytes_of(&name)).into_owned()))
        }
        _ => End::Unknown,
    }
}

/// Whether a function is named as one that reports bad input.
fn reports_error(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["error", "fatal", "abort", "panic"].iter().any(|word| name.contains(word))
        || ["exit", "die", "err", "errx", "ereport"].contains(&&*name)
}

fn add<T: PartialEq>(set: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !set.contains(&item) {
            set.push(item);
        }
    }
}

struct Machine<'m> {
    program: &'m Program,
    file: &'m LexFile,
    given: Given<'m>,
    run: Run,
    /// The functions that are running.
    calls: Vec<&'m str>,
    depth: usize,
}

impl<'m> Machine<'m> {
    fn finish(&mut self, state: State, end: End) {
        let mut path = Path { end, ..state.path };
        if state.has_handed_over && path.end == End::Skip {
            path.unfollowed.get_or_insert(HANDS_OVER);
        }
        self.run.paths.retain(|other| *other != path);
        self.run.paths.push(path);
    }

    /// Counts a step on some states, and says whether the run may go on.
    fn step(&mut self, states: usize) -> bool {
        let is_excessive = states > STATE_LIMIT || self.depth > DEPTH_LIMIT;
        self.run.steps += if is_excessive { STEP_LIMIT + 1 } else { states };
        states > 0 && self.run.steps <= STEP_LIMIT
    }

    /// Runs a block from one of its statements, and again from each label that it jumps to.
    fn block(
        &mut self,
        all: &'m [Statement],
        first: usize,
        states: Vec<State>,
        exits: &mut Exits,
    ) -> Vec<State> {
        let mut fallen = Vec::new();
        let mut pending = vec![(first, states)];
        let mut seen = Vec::new();
        while let Some((first, mut states)) = pending.pop() {
            let earlier = exits.gotos.len();
            for statement in &all[first..] {
                states = self.statement(statement, states, exits);
            }
            add(&mut fallen, states);
            for (label, state) in exits.gotos.split_off(earlier) {
                match all.iter().position(|it| matches!(it, Statement::Label(it) if *it == label)) {
                    Some(at) if seen.contains(&(at, state.clone())) => {}
                    Some(at) => {
                        seen.push((at, state.clone()));
                        pending.push((at, vec![state]));
                    }
                    None => exits.gotos.push((label, state)),
                }
            }
        }
        fallen
    }

    fn statement(
        &mut self,
        statement: &'m Statement,
        states: Vec<State>,
        exits: &mut Exits,
    ) -> Vec<State> {
        let states = if states.len() > MERGE_THRESHOLD { merged(states) } else { states };
        if !self.step(states.len()) {
            return Vec::new();
        }
        self.depth += 1;
        let mut after = Vec::new();
        match statement {
            Statement::Run(expression) => after = self.effects(expression, states),
            Statement::Return(value) => add(&mut exits.returns, self.each(value, states)),
            Statement::Block(body) => after = self.block(body, 0, states, exits),
            Statement::If(test, branches) => {
                for (branch, states) in branches.iter().zip(self.divide(test, states)) {
                    add(&mut after, self.statement(branch, states, exits));
                }
            }
            Statement::Loop { test, tests_first, body, step } => {
                after = self.repeat((test, *tests_first), (body, step), states, exits);
            }
            Statement::Switch(value, body) => after = self.switch(value, body, states, exits),
            Statement::Case(_) | Statement::Label(_) => after = states,
            Statement::Configured => {
                after = states;
                after.iter_mut().for_each(|state| state.path.is_configured = true);
            }
            Statement::Goto(label) => {
                exits.gotos.extend(states.into_iter().map(|it| (label.clone(), it)))
            }
            Statement::Break => add(&mut exits.breaks, states),
            Statement::Continue => add(&mut exits.continues, states),
            Statement::Throw => states.into_iter().for_each(|mut state| {
                state.path.is_failure = true;
                self.finish(state, End::EndOfInput);
            }),
            Statement::Unread { returns, steers } => {
                self.run.has_more = true;
                after = states;
                for state in &mut after {
                    state.may_have_returned |= !returns.is_empty();
                    state.globals.clear();
                    state.locals.values_mut().for_each(|value| *value = Value::Unknown);
                    state.path.unfollowed = state.path.unfollowed.or(steers.then_some(STEERS));
                }
                returns.iter().for_each(|it| add(&mut exits.returns, self.each(it, after.clone())));
            }
        }
        self.depth -= 1;
        after
    }

    fn repeat(
        &mut self,
        (test, tests_first): (&'m Expression, bool),
        (body, step): (&'m Statement, &'m Expression),
        states: Vec<State>,
        exits: &mut Exits,
    ) -> Vec<State> {
        let outer = (std::mem::take(&mut exits.breaks), std::mem::take(&mut exits.continues));
        let [mut entering, mut after] =
            if tests_first { self.divide(test, states) } else { [states, Vec::new()] };
        let mut seen = Vec::new();
        while !entering.is_empty() && self.step(seen.len() + 1) {
            seen.extend(entering.iter().cloned());
            let mut states = self.statement(body, entering, exits);
            add(&mut states, exits.continues.drain(..));
            let states = self.effects(step, states);
            let leaving;
            [entering, leaving] = self.divide(test, states);
            entering.retain(|state| !seen.contains(state));
            add(&mut after, leaving);
        }
        add(&mut after, exits.breaks.drain(..));
        (exits.breaks, exits.continues) = outer;
        after
    }

    fn switch(
        &mut self,
        value: &'m Expression,
        body: &'m [Statement],
        states: Vec<State>,
        exits: &mut Exits,
    ) -> Vec<State> {
        let outer = std::mem::take(&mut exits.breaks);
        let default = body.iter().position(|it| matches!(it, Statement::Case(None)));
        let mut after = Vec::new();
        for (state, value) in self.each(value, states) {
            let mut entries = Vec::new();
            let mut is_matched = false;
            for (index, statement) in body.iter().enumerate() {
                let Statement::Case(Some(case)) = statement else { continue };
                let equal =
                    self.evaluate(case, state.clone()).pop().and_then(|it| it.1.equals(&value));
                self.run.has_more |= equal.is_none();
                entries.extend((equal != Some(false)).then_some(index));
                is_matched = equal == Some(true);
                if is_matched {
                    break;
                }
            }
            entries.extend((!is_matched).then_some(default.unwrap_or(body.len())));
            for entry in entries {
                add(&mut after, self.block(body, entry, vec![state.clone()], exits));
            }
        }
        add(&mut after, std::mem::replace(&mut exits.breaks, outer));
        after
    }

    /// The states in which a test can hold, and those in which it can fail.
    fn divide(&mut self, test: &'m Expression, states: Vec<State>) -> [Vec<State>; 2] {
        let [mut holds, mut fails] = [Vec::new(), Vec::new()];
        for (state, value) in self.each(test, states) {
            self.run.has_more |= value.truth().is_none();
            add(&mut holds, (value.truth() != Some(false)).then(|| state.clone()));
            add(&mut fails, (value.truth() != Some(true)).then_some(state));
        }
        [holds, fails]
    }

    fn effects(&mut self, expression: &'m Expression, states: Vec<State>) -> Vec<State> {
        let mut after = Vec::new();
        add(&mut after, self.each(expression, states).into_iter().map(|(state, _)| state));
        after
    }

    fn each(&mut self, expression: &'m Expression, states: Vec<State>) -> Results {
        let mut results = Vec::new();
        if self.step(states.len()) {
            states
                .into_iter()
                .for_each(|state| add(&mut results, self.evaluate(expression, state)));
        }
        results
    }

    /// Evaluates some expressions in turn.
    fn all(&mut self, parts: &'m [Expression], state: State) -> Vec<(State, Vec<Value>)> {
        let mut results = vec![(state, Vec::new())];
        for part in parts {
            for (state, values) in std::mem::take(&mut results) {
                let longer = |(state, value)| (state, [&values[..], &[value]].concat());
                add(&mut results, self.evaluate(part, state).into_iter().map(longer));
            }
            if !self.step(results.len()) {
                return Vec::new();
            }
        }
        results
    }

    fn evaluate(&mut self, expression: &'m Expression, state: State) -> Results {
        if !self.step(1) {
            return Vec::new();
        }
        self.depth += 1;
        let mut results = Vec::new();
        match expression {
            Expression::Number(number) => results.push((state, Value::Number(*number))),
            Expression::Character(bytes) => {
                add(&mut self.run.characters, bytes.iter().copied());
                results.push((state, Value::Character(bytes.clone())));
            }
            Expression::Name(name) if name == "REJECT" => {
                self.run.has_more = true;
                self.finish(state, End::Reject);
            }
            Expression::Name(name) => {
                let value = self.name(name, &state);
                results.push((state, value));
            }
            Expression::Call { name, is_method, arguments } => {
                results = self.call(name, *is_method, arguments, state);
            }
            Expression::Index(parts) => {
                for (state, values) in self.all(&parts[..], state) {
                    results.push((state, self.index(&values[0], &values[1])));
                }
            }
            Expression::Not(operand) => {
                results = self.evaluate(operand, state);
                results.iter_mut().for_each(|it| it.1 = it.1.truth().map(|truth| !truth).into());
            }
            Expression::Binary(operator, parts) if operator == "&&" || operator == "||" => {
                let [mut settled, mut open] = self.divide(&parts[0], vec![state]);
                if operator == "&&" {
                    std::mem::swap(&mut settled, &mut open);
                }
                results.extend(settled.into_iter().map(|it| (it, Some(operator == "||").into())));
                let right = self.each(&parts[1], open).into_iter();
                add(&mut results, right.map(|(state, value)| (state, value.truth().into())));
            }
            Expression::Binary(operator, parts) => {
                let pairs = self.all(&parts[..], state).into_iter();
                results.extend(pairs.map(|(state, it)| (state, it[0].apply(operator, &it[1]))));
            }
            Expression::Conditional(parts) => {
                for (branch, states) in parts[1..].iter().zip(self.divide(&parts[0], vec![state])) {
                    add(&mut results, self.each(branch, states));
                }
            }
            Expression::Assign { name, is_declared, value } => {
                self.run.has_more = true;
                results = self.evaluate(value, state);
                results.iter_mut().for_each(|it| it.0.assign(name, *is_declared, it.1.clone()));
            }
            Expression::Other(parts) => {
                self.run.has_more |= !parts.is_empty();
                add(
                    &mut results,
                    self.all(parts, state).into_iter().map(|it| (it.0, Value::Unknown)),
                );
            }
        }
        self.depth -= 1;
        results
    }

    fn name(&mut self, name: &str, state: &State) -> Value {
        if let Some(value) = state.locals.get(name).or(state.globals.get(name)) {
            return value.clone();
        }
        match name {
            "yytext" => Value::Text,
            "yyleng" => Value::Length(0),
            "YY_START" | "YYSTATE" => {
                let condition = state.condition(|| {
                    self.run.wants_condition = true;
                    self.given.condition
                });
                let name = condition.map(|it| self.file.conditions[it.index()].name.clone());
                name.map_or(Value::Unknown, |name| Value::Name { name, is_constant: true })
            }
            "YY_NULL" | "YYEOF" | "NULL" | "false" => Value::Number(0),
            "true" => Value::Number(1),
            "EOF" if self.program.dialect != Dialect::Rust => Value::Number(-1),
            _ if self.program.is_variable(name) => Value::Unknown,
            _ => {
                let is_constant =
                    self.program.is_token(name) || self.file.condition(name.as_bytes()).is_some();
                Value::Name { name: name.to_owned(), is_constant }
            }
        }
    }

    fn index(&mut self, array: &Value, index: &Value) -> Value {
        let text = self.given.text.unwrap_or_default();
        let written = |index: Option<usize>| text.get(index?).copied().flatten().map(Value::Byte);
        match (array, index) {
            (Value::Text, Value::Number(0)) => {
                self.run.wants_first_byte = true;
                self.given.first_byte.map_or(Value::Unknown, Value::Byte)
            }
            (Value::Text, &Value::Number(index)) => {
                written(index.try_into().ok()).unwrap_or_default()
            }
            (Value::Text, &Value::Length(count @ 1..)) => {
                written(text.len().checked_sub(count)).unwrap_or(Value::FromEnd(count - 1))
            }
            _ => Value::Unknown,
        }
    }

    fn call(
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
        let mut results = Vec::new();
        for (mut state, values) in self.all(arguments, state) {
            let is_own = !is_method
                && !self.given.skips_calls
                && !self.calls.contains(&name)
                && !reports_error(name);
            if !is_method && self.is_built_in(name, &values, &mut state, &mut results) {
                continue;
            } else if let Some(function) = self.program.functions.get(name).filter(|_| is_own) {
                add(&mut results, self.enter(name, function, values, state));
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
            "yyterminate" => end = Some(End::EndOfInput),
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
