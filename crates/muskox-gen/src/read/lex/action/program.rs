//! What the code around the actions declares: macros, functions and variables.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::source::Span;

use super::macros::{Declarations, Macros};
use super::statement::{self, Statement};
use super::words::{self, Item, Word, arguments, closer, is_name};
use crate::read::code::Language;
use crate::read::dialect::Dialect;
use crate::read::lex::file::LexFile;

pub(super) struct Function {
    pub parameters: Vec<Word>,
    pub body: Vec<Statement>,
}

pub(super) struct Program {
    pub dialect: Dialect,
    /// A name has several if it is overloaded, or is defined in each branch of an `#if`.
    pub functions: BTreeMap<Word, Vec<Function>>,
    /// The parser's tokens, as a lexer names them.
    tokens: BTreeSet<Word>,
    /// The names that a function or an action assigns to.
    variables: BTreeSet<Word>,
    conditions: BTreeSet<Word>,
    /// The names that are assigned a start condition, and those that are given to `BEGIN`.
    given_conditions: BTreeSet<Word>,
    begun: BTreeSet<Word>,
    macros: Macros,
}

impl Program {
    /// `blocks` are the prologues and epilogues, each with its file's text.
    pub fn new(file: &LexFile, tokens: BTreeSet<Word>, blocks: &[(&[u8], Span)]) -> Program {
        let dialect = file.dialect;
        let conditions = file.conditions.iter().map(|condition| &*condition.name);
        let mut program = Program {
            dialect,
            functions: BTreeMap::new(),
            tokens,
            variables: BTreeSet::new(),
            conditions: conditions.chain(["YY_START", "YYSTATE"]).map(str::to_owned).collect(),
            given_conditions: BTreeSet::new(),
            begun: BTreeSet::new(),
            macros: Macros::default(),
        };
        // In Rust, only an action can return a token or reach the lexer.
        let blocks = blocks.iter().filter(|_| dialect != Dialect::Rust);
        let items = Vec::from_iter(blocks.map(|&(text, span)| program.items(text, span)));
        let declared = Vec::from_iter(items.into_iter().map(|it| program.macros.declare(it)));
        declared.iter().for_each(|it| program.add_functions(it));
        program
    }

    fn items(&self, text: &[u8], span: Span) -> Vec<Item> {
        words::items(text, span, Language::from(self.dialect))
    }

    pub fn is_token(&self, name: &str) -> bool {
        self.tokens.contains(name)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.variables.contains(name) && !self.is_token(name)
    }

    /// Whether a variable keeps a start condition to go back to.
    pub fn saves_condition(&self, name: &str) -> bool {
        self.given_conditions.contains(name) && self.begun.contains(name)
    }

    /// Reads an action, and notes its variables.
    pub fn action(&mut self, text: &[u8], span: Span) -> Vec<Statement> {
        let words = self.macros.select(self.items(text, span));
        self.statements(&words)
    }

    fn statements(&mut self, words: &[Word]) -> Vec<Statement> {
        let expanded = self.macros.expand(words, &|name| self.is_token(name));
        let words = Vec::from_iter(expanded.as_deref().unwrap_or(words).iter().map(String::as_str));
        // A member may have the name of a token.
        let is_target = |at: &usize| {
            words.get(at + 1) == Some(&"=") && !matches!(words[..*at].last(), Some(&("." | "->")))
        };
        self.variables.extend((0..words.len()).filter(is_target).map(|at| words[at].to_owned()));
        for at in 0..words.len() {
            match words[at..] {
                [name, "=", value, ";", ..]
                    if is_target(&at) && self.conditions.contains(value) =>
                {
                    self.given_conditions.insert(name.to_owned());
                }
                ["BEGIN", "(", name, ")", ..] | ["BEGIN", name, ..] => {
                    _ = self.begun.insert(name.to_owned())
                }
                _ => {}
            }
        }
        let mut statements = statement::read(&words, self.dialect == Dialect::Rust);
        if expanded.is_none() {
            statements.insert(0, Statement::Unread { returns: Vec::new(), steers: true });
        }
        statements
    }

    /// Finds each `name(parameters) { body }`, inside classes and namespaces too.
    fn add_functions(&mut self, declarations: &Declarations) {
        let mut words = &declarations.words[..];
        while let Some(open) = words.windows(2).position(|it| is_name(&it[0]) && it[1] == "(") {
            let (name, rest) = (&words[open], &words[open + 1..]);
            let Some(close) = closer(rest) else { return };
            let parameters = arguments(&rest[1..close]);
            words = &rest[close + 1..];
            // Before C89, the types of the parameters came here.
            let is_declaration = |word: &&Word| is_name(word) || *word == "*" || *word == ";";
            let has_types = words.first().is_some_and(|word| is_name(word));
            let types = if has_types { words.iter().take_while(is_declaration).count() } else { 0 };
            if words.get(types).is_none_or(|word| word != "{") {
                continue;
            }
            let Some(end) = closer(&words[types..]).map(|end| types + end) else { return };
            let last_name = |words: &[Word]| words.iter().rfind(|it| is_name(it)).cloned();
            let parameters = parameters.into_iter().filter_map(last_name).collect();
            let start = declarations.words.len() - words.len();
            let body = self.statements(&declarations.body(start + types + 1..start + end));
            self.functions.entry(name.clone()).or_default().push(Function { parameters, body });
            words = &words[end + 1..];
        }
    }
}
