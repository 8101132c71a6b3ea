//! Reads the statements of an action or a function. It never fails: see [`Statement::Unread`].

use super::expression::{self, DEPTH_LIMIT, Expression, UNKNOWN};
use super::words::{closer, is_name, nesting};

/// The calls by which code moves the lexer.
const STEERING: [&str; 8] =
    ["BEGIN", "yy_push_state", "yy_pop_state", "yyless", "yymore", "input", "yyinput", "unput"];

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Run(Expression),
    Return(Expression),
    Block(Vec<Statement>),
    If(Expression, Box<[Statement; 2]>),
    /// The start of a branch that only some builds have.
    Configured,
    Loop {
        test: Expression,
        tests_first: bool,
        body: Box<Statement>,
        step: Expression,
    },
    Switch(Expression, Vec<Statement>),
    /// `case …:`, or with no value `default:`.
    Case(Option<Expression>),
    Label(String),
    Goto(String),
    Break,
    Continue,
    Throw,
    /// Code whose flow is not understood, such as Rust's `match`, and what it may return.
    Unread {
        returns: Vec<Expression>,
        steers: bool,
    },
}

const NOTHING: Statement = Statement::Block(Vec::new());

pub(super) fn read(words: &[&str], is_rust: bool) -> Vec<Statement> {
    Reader { words, is_rust, depth: 0 }.statements()
}

/// `statements` with each that has others inside it left unread.
pub(super) fn unconditional(statements: &[Statement]) -> Vec<Statement> {
    let shorten = |statement: &Statement| match statement {
        Statement::Block(body) => Statement::Block(unconditional(body)),
        Statement::Run(_) | Statement::Return(_) | Statement::Break => statement.clone(),
        _ => Statement::Unread {
            returns: Vec::from_iter(statement.can_return().then_some(UNKNOWN)),
            steers: false,
        },
    };
    statements.iter().map(shorten).collect()
}

impl Statement {
    fn can_return(&self) -> bool {
        match self {
            Statement::Return(_) => true,
            Statement::Unread { returns, .. } => !returns.is_empty(),
            Statement::Block(body) | Statement::Switch(_, body) => {
                body.iter().any(Statement::can_return)
            }
            Statement::If(_, branches) => branches.iter().any(Statement::can_return),
            Statement::Loop { body, .. } => body.can_return(),
            _ => false,
        }
    }
}

struct Reader<'w> {
    words: &'w [&'w str],
    is_rust: bool,
    depth: usize,
}

impl<'w> Reader<'w> {
    fn statements(&mut self) -> Vec<Statement> {
        std::iter::from_fn(|| (!self.words.is_empty()).then(|| self.statement())).collect()
    }

    fn statement(&mut self) -> Statement {
        if self.depth >= DEPTH_LIMIT {
            return self.unread(chain_length(self.words));
        }
        self.depth += 1;
        let statement = self.compound().unwrap_or_else(|| self.simple());
        self.depth -= 1;
        statement
    }

    fn take(&mut self, count: usize) -> &'w [&'w str] {
        let taken;
        (taken, self.words) = self.words.split_at(count.min(self.words.len()));
        taken
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.words.first() == Some(&word) && !self.take(1).is_empty()
    }

    /// Takes a bracket, and returns what is inside it.
    fn inside(&mut self) -> &'w [&'w str] {
        let end = closer(self.words).unwrap_or(self.words.len());
        self.take(end + 1).get(1..end).unwrap_or_default()
    }

    fn block(&mut self) -> Vec<Statement> {
        Reader { words: self.inside(), ..*self }.statements()
    }

    /// Takes a keyword and its condition.
    fn condition(&mut self) -> Expression {
        self.take(1);
        let brace =
            if self.is_rust { self.words.iter().position(|&word| word == "{") } else { None };
        let words = brace.map(|length| self.take(length)).unwrap_or_else(|| self.inside());
        if words.first() == Some(&"let") { UNKNOWN } else { expression::read(words, 0) }
    }

    fn compound(&mut self) -> Option<Statement> {
        Some(match *self.words {
            ["{", ..] => Statement::Block(self.block()),
            ["if", next, ..] if next == "(" || self.is_rust => {
                let rare =
                    ["#rarely", "#usually"].iter().position(|it| self.words.get(2) == Some(it));
                let (test, then) = (self.condition(), self.statement());
                let otherwise = if self.take_word("else") { self.statement() } else { NOTHING };
                let mut branches = [then, otherwise];
                if let Some(rare) = rare {
                    let branch = std::mem::replace(&mut branches[rare], NOTHING);
                    branches[rare] = Statement::Block(vec![Statement::Configured, branch]);
                }
                Statement::If(test, Box::new(branches))
            }
            ["while", next, ..] if next == "(" || self.is_rust => {
                let all = self.words;
                let (test, body) = (self.condition(), Box::new(self.statement()));
                match empties_stack(&all[..all.len() - self.words.len()]) {
                    true => Statement::Run(expression::read(&["BEGIN", "INITIAL"], 0)),
                    false => Statement::Loop { test, tests_first: true, body, step: UNKNOWN },
                }
            }
            ["do", ..] => {
                self.take(1);
                let body = Box::new(self.statement());
                let test = self.condition();
                self.take_word(";");
                Statement::Loop { test, tests_first: false, body, step: UNKNOWN }
            }
            ["for" | "foreach", "(", ..] if !self.is_rust => self.for_loop(),
            ["switch", "(", ..] => {
                let value = self.condition();
                match self.statement() {
                    Statement::Block(body) => Statement::Switch(value, body),
                    other => Statement::Switch(value, vec![other]),
                }
            }
            ["case", ..] => {
                let colon = self.words.iter().position(|&word| word == ":")?;
                Statement::Case(Some(expression::read(&self.take(colon + 1)[1..colon], 0)))
            }
            [name, ":", ..] if is_name(name) => {
                self.take(2);
                if name == "default" {
                    Statement::Case(None)
                } else {
                    Statement::Label(name.into())
                }
            }
            ["try" | "finally", "{", ..] => {
                self.take(1);
                Statement::Block(self.block())
            }
            // Only bad input leads there.
            ["catch", "(" | "{", ..] => {
                self.take(1);
                if self.words[0] == "(" {
                    self.inside();
                }
                self.inside();
                NOTHING
            }
            _ => return None,
        })
    }

    fn for_loop(&mut self) -> Statement {
        self.take(1);
        let parts = Vec::from_iter(self.inside().split(|&word| word == ";"));
        let [first, test, step] = match parts[..] {
            [first, [], step] => [first, &["1"][..], step],
            [first, test, step] => [first, test, step],
            _ => [&[][..]; 3],
        }
        .map(|words| expression::read(words, 0));
        let body = Box::new(self.statement());
        let repeat = Statement::Loop { test, tests_first: true, body, step };
        Statement::Block(vec![Statement::Run(first), repeat])
    }

    fn simple(&mut self) -> Statement {
        let length = simple_length(self.words, &[";"]);
        let words = self.words.get(..length).unwrap_or_default();
        let has_flow = |word: &&str| *word == "return" || STEERING.contains(word);
        let statement = match *words {
            ["return", ref value @ ..] => Statement::Return(expression::read(value, 0)),
            _ if words.contains(&"return")
                || words.contains(&"{") && words.iter().any(has_flow) =>
            {
                return self.unread(length);
            }
            [] => NOTHING,
            ["break", ..] => Statement::Break,
            ["continue", ..] => Statement::Continue,
            ["goto", label] => Statement::Goto(label.to_owned()),
            ["throw", ..] => Statement::Throw,
            _ => Statement::Run(expression::read(words, 0)),
        };
        self.take(length.max(1));
        if length > 0 {
            self.take_word(";");
        }
        statement
    }

    fn unread(&mut self, length: usize) -> Statement {
        let words = self.take(length);
        let values = words.split(|&word| word == "return").skip(1);
        let value =
            |words: &[&str]| expression::read(&words[..simple_length(words, &[";", ","])], 0);
        let steers = words.iter().any(|word| STEERING.contains(word));
        Statement::Unread { returns: values.map(value).collect(), steers }
    }
}

/// How many words a statement has, with every `else` that follows it.
fn chain_length(words: &[&str]) -> usize {
    let mut length = 0;
    loop {
        length += simple_length(&words[length..], &[";"]);
        length += usize::from(length == 0 || words.get(length) == Some(&";"));
        if words.get(length) != Some(&"else") {
            return length;
        }
    }
}

/// Whether a loop only pops start conditions until the first is back.
fn empties_stack(words: &[&str]) -> bool {
    let Some(pop) = words.iter().position(|&word| word == "yy_pop_state") else { return false };
    let (test, body) = words.split_at(pop);
    let ends_at_bottom = test.windows(3).any(|it| it == ["!=", "INITIAL", ")"])
        || test.windows(2).any(|it| it == ["yy_start_stack_ptr", ")"]);
    ends_at_bottom && !test.contains(&";") && body.iter().filter(|&&word| word == ";").count() == 1
}

/// How many words come before one of `ends` or a closer, or up to the end of a block.
fn simple_length(words: &[&str], ends: &[&str]) -> usize {
    let mut depth = 0;
    for (index, word) in words.iter().enumerate() {
        depth += nesting(word);
        if depth < 0 || depth == 0 && ends.contains(word) {
            return index;
        } else if depth == 0 && *word == "}" {
            return index + 1;
        }
    }
    words.len()
}
