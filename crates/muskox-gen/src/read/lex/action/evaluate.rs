//! Finds the values that an expression can have, each with the state that it leaves.

use super::expression::Expression;
use super::machine::{Machine, Results, add};
use super::path::End;
use super::state::State;
use super::value::Value;
use crate::read::dialect::Dialect;

impl<'m> Machine<'m> {
    /// The states in which a test can hold, and those in which it can fail.
    pub(super) fn divide(&mut self, test: &'m Expression, states: Vec<State>) -> [Vec<State>; 2] {
        let [mut holds, mut fails] = [Vec::new(), Vec::new()];
        for (state, value) in self.each(test, states) {
            self.run.has_more |= value.truth().is_none();
            add(&mut holds, (value.truth() != Some(false)).then(|| state.clone()));
            add(&mut fails, (value.truth() != Some(true)).then_some(state));
        }
        [holds, fails]
    }

    pub(super) fn effects(&mut self, expression: &'m Expression, states: Vec<State>) -> Vec<State> {
        let mut after = Vec::new();
        add(&mut after, self.each(expression, states).into_iter().map(|(state, _)| state));
        after
    }

    pub(super) fn each(&mut self, expression: &'m Expression, states: Vec<State>) -> Results {
        let mut results = Vec::new();
        if self.step(states.len()) {
            states
                .into_iter()
                .for_each(|state| add(&mut results, self.evaluate(expression, state)));
        }
        results
    }

    /// Evaluates some expressions in turn.
    pub(super) fn all(
        &mut self,
        parts: &'m [Expression],
        state: State,
    ) -> Vec<(State, Vec<Value>)> {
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

    pub(super) fn evaluate(&mut self, expression: &'m Expression, state: State) -> Results {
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
                for (state, value) in &mut results {
                    if !is_declared
                        && !state.locals.contains_key(name)
                        && self.program.saves_condition(name)
                    {
                        self.save_condition(value, state);
                    } else {
                        state.assign(name, *is_declared, value.clone());
                    }
                }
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

    pub(super) fn name(&mut self, name: &str, state: &State) -> Value {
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
                let byte = written(index.try_into().ok());
                self.run.reads_later_byte |= byte.is_some();
                byte.unwrap_or_default()
            }
            (Value::Text, &Value::Length(count @ 1..)) => {
                written(text.len().checked_sub(count)).unwrap_or(Value::FromEnd(count - 1))
            }
            _ => Value::Unknown,
        }
    }
}
