//! Runs an action on what is known of its match, down every path that the rest leaves open.
//!
//! This is abstract interpretation over constants. A statement takes a set of states to a set of
//! states, an unknown condition goes both ways, and a loop runs until it meets no new state.
//! `evaluate` has the expressions, and `calls` what the functions do.

use super::expression::Expression;
use super::path::{End, Path};
use super::program::Program;
use super::state::{STEERS, State, merged};
use super::statement::Statement;
use super::value::{Given, Value};
use super::words::bytes_of;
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
    /// Whether it took a later byte of `yytext` from the pattern, counting from the start.
    pub reads_later_byte: bool,
    /// The characters that its code names.
    pub characters: Vec<u8>,
    pub steps: usize,
}

/// Where the states go that leave a statement early.
#[derive(Default)]
pub(super) struct Exits {
    breaks: Vec<State>,
    continues: Vec<State>,
    pub gotos: Vec<(String, State)>,
    pub returns: Vec<(State, Value)>,
}

/// Each state that an expression can leave, with its value there.
pub(super) type Results = Vec<(State, Value)>;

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
        Value::Number(..=0) | Value::Byte(0) => End::Terminate,
        Value::Number(number) => u32::try_from(number).map_or(End::Unknown, End::Number),
        Value::Byte(byte) => End::Byte(byte),
        Value::Character(bytes) => End::Token(Spelling::Character(bytes)),
        Value::Name { name, .. } => {
            End::Token(Spelling::Name(String::from_utf8_lossy(&bytes_of(&name)).into_owned()))
        }
        _ => End::Unknown,
    }
}

pub(super) fn add<T: PartialEq>(set: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !set.contains(&item) {
            set.push(item);
        }
    }
}

pub(super) struct Machine<'m> {
    pub program: &'m Program,
    pub file: &'m LexFile,
    pub given: Given<'m>,
    pub run: Run,
    /// The functions that are running.
    pub calls: Vec<&'m str>,
    pub depth: usize,
}

impl<'m> Machine<'m> {
    pub(super) fn finish(&mut self, state: State, end: End) {
        let mut path = Path { end, ..state.path };
        if state.has_handed_over && path.end == End::Skip {
            path.unfollowed.get_or_insert(HANDS_OVER);
        }
        self.run.paths.retain(|other| *other != path);
        self.run.paths.push(path);
    }

    /// Counts a step on some states, and says whether the run may go on.
    pub(super) fn step(&mut self, states: usize) -> bool {
        let is_excessive = states > STATE_LIMIT || self.depth > DEPTH_LIMIT;
        self.run.steps += if is_excessive { STEP_LIMIT + 1 } else { states };
        states > 0 && self.run.steps <= STEP_LIMIT
    }

    /// Runs a block from one of its statements, and again from each label that it jumps to.
    pub(super) fn block(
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

    /// Runs a block, and then forgets each variable that one of its own has hidden.
    fn scope(
        &mut self,
        body: &'m [Statement],
        states: Vec<State>,
        exits: &mut Exits,
    ) -> Vec<State> {
        let hidden = Vec::from_iter(body.iter().filter_map(|statement| match statement {
            Statement::Run(Expression::Assign { name, is_declared: true, .. }) => {
                states.iter().any(|state| state.locals.contains_key(name)).then_some(name)
            }
            _ => None,
        }));
        let mut after = self.block(body, 0, states, exits);
        for state in &mut after {
            hidden.iter().for_each(|name| state.assign(name, true, Value::Unknown));
        }
        after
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
            Statement::Block(body) => after = self.scope(body, states, exits),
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
                self.finish(state, End::Terminate);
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
}
