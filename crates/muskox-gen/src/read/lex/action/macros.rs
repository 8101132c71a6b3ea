//! As much of C's preprocessor as a lexer's actions need: the file's own macros, and `#if`.
//!
//! Headers are not read. So a condition is known only if it is a number or asks for a macro that the
//! file always defines, and otherwise either branch may be the one that is compiled.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::words::{Item, PARAMETERS, Word, arguments, closer, is_name};

/// How many words the macros may expand to, in one piece of code and in all, and how deeply.
const SIZE_LIMIT: usize = 20_000;
const TOTAL_LIMIT: usize = 2_000_000;
const DEPTH_LIMIT: usize = 16;

/// The names whose meaning is known, however a file defines them.
const BUILT_IN: [&str; 8] =
    ["BEGIN", "ECHO", "REJECT", "input", "unput", "yyless", "yymore", "yyterminate"];

struct Macro {
    parameters: Option<Vec<Word>>,
    body: Vec<Word>,
}

#[derive(Default)]
pub(super) struct Macros {
    definitions: BTreeMap<Word, Macro>,
    /// Those that are defined under no `#if`.
    certain: BTreeSet<Word>,
    spent: Cell<usize>,
}

/// An open `#if`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// It is left out, and a later branch may be taken.
    Waiting,
    /// It is left out, and so are the later ones.
    Passed,
    Unknown,
}

impl Macros {
    /// Takes in the macros of a prologue or an epilogue, and returns its other words.
    pub fn declare(&mut self, items: Vec<Item>) -> Vec<Word> {
        let mut words = Vec::new();
        let mut open = Vec::new();
        for item in items {
            match item {
                Item::Directive(line) if self.branch(&line, &mut open).is_some() => {}
                _ if is_left_out(&open) => {}
                Item::Directive(line) => self.define(&line, !open.contains(&Branch::Unknown)),
                Item::Word(word) => words.push(word),
            }
        }
        words
    }

    /// The words of an action, in which an `#if` that is not known has become an `if`. Its condition
    /// says whether it holds when no macro is defined.
    pub fn select(&self, items: Vec<Item>) -> Vec<Word> {
        let mut words = Vec::new();
        let mut open = Vec::new();
        for item in items {
            match item {
                Item::Directive(line) => {
                    let code = self.branch(&line, &mut open).filter(|_| !is_left_out(&open));
                    words.extend(code.unwrap_or_default().split_whitespace().map(str::to_owned));
                }
                Item::Word(word) => words.extend((!is_left_out(&open)).then_some(word)),
            }
        }
        words
    }

    fn define(&mut self, line: &[Word], is_certain: bool) {
        let [keyword, name, rest @ ..] = line else { return };
        if keyword == "undef" {
            self.certain.remove(name);
        }
        if keyword != "define" || BUILT_IN.contains(&&**name) {
            return;
        }
        let end = rest.iter().position(|word| word == ")").filter(|_| rest[0] == PARAMETERS);
        let names = |end| rest[1..end].iter().filter(|word| is_name(word)).cloned().collect();
        let body = rest[end.map_or(0, |end| end + 1)..].to_vec();
        self.definitions.insert(name.clone(), Macro { parameters: end.map(names), body });
        self.certain.extend(is_certain.then(|| name.clone()));
    }

    /// Follows a line if it is part of an `#if`, and gives the code that stands for it.
    fn branch(&self, line: &[Word], open: &mut Vec<Branch>) -> Option<&'static str> {
        let words = Vec::from_iter(line.iter().map(String::as_str));
        let holds = match words[..] {
            ["if" | "elif", "0"] => Some(false),
            ["if" | "elif", "1"] | ["else", ..] => Some(true),
            ["ifdef", name] | ["if" | "elif", "defined", "(", name, ")"] => {
                self.certain.contains(name).then_some(true)
            }
            ["ifndef", name] => self.certain.contains(name).then_some(false),
            _ => None,
        };
        let before = match *words.first()? {
            "if" | "ifdef" | "ifndef" => Branch::Waiting,
            "elif" | "else" => open.pop()?,
            "endif" => return Some(if open.pop()? == Branch::Unknown { "}" } else { "" }),
            _ => return None,
        };
        let is_negated = matches!(words[..], ["ifndef", ..] | [_, "!", ..]);
        let (branch, code) = match (before, holds) {
            (Branch::Waiting, None) if is_negated => (Branch::Unknown, "if ( #usually ) {"),
            (Branch::Taken | Branch::Passed, _) => (Branch::Passed, ""),
            (Branch::Waiting, Some(true)) => (Branch::Taken, ""),
            (Branch::Waiting, Some(false)) => (Branch::Waiting, ""),
            (Branch::Waiting, None) => (Branch::Unknown, "if ( #rarely ) {"),
            (Branch::Unknown, Some(true)) => (Branch::Unknown, "} else {"),
            (Branch::Unknown, _) => (Branch::Unknown, "} else if ( #rarely ) {"),
        };
        open.push(branch);
        Some(code)
    }

    /// `words` with their macros expanded, unless that passes a limit. A token's name stays.
    pub fn expand(&self, words: &[Word], is_token: &dyn Fn(&str) -> bool) -> Option<Vec<Word>> {
        let allowed = SIZE_LIMIT.min(TOTAL_LIMIT.saturating_sub(self.spent.get()));
        let mut expansion = Expansion { macros: self, is_token, active: Vec::new(), allowed };
        let expanded = expansion.expand(words, 0);
        self.spent.set(self.spent.get() + allowed - expansion.allowed);
        expanded
    }
}

fn is_left_out(open: &[Branch]) -> bool {
    open.iter().any(|branch| matches!(branch, Branch::Waiting | Branch::Passed))
}

struct Expansion<'e> {
    macros: &'e Macros,
    is_token: &'e dyn Fn(&str) -> bool,
    /// The macros that are being expanded, and so stand for themselves.
    active: Vec<&'e str>,
    allowed: usize,
}

impl Expansion<'_> {
    fn expand(&mut self, mut words: &[Word], depth: usize) -> Option<Vec<Word>> {
        let mut result = Vec::new();
        while let Some((word, rest)) = words.split_first() {
            words = rest;
            let is_called = rest.first().is_some_and(|next| next == "(");
            let found = self.macros.definitions.get_key_value(word);
            let Some((name, found)) = found.filter(|it| self.applies(word, it.1, is_called)) else {
                result.push(word.clone());
                continue;
            };
            (depth < DEPTH_LIMIT).then_some(())?;
            let mut given = Vec::new();
            if found.parameters.is_some() {
                let end = closer(rest)?;
                self.spend(end)?;
                given = arguments(&rest[1..end]);
                words = &rest[end + 1..];
            }
            let body = self.substitute(found, &given, depth)?;
            self.active.push(name);
            result.extend(self.expand(&body, depth + 1)?);
            self.active.pop();
        }
        Some(result)
    }

    /// A macro that is only a value may be a token that the file numbers itself, and keeps its name.
    fn applies(&self, name: &str, found: &Macro, is_called: bool) -> bool {
        let is_call = |pair: &[Word]| is_name(&pair[0]) && pair[1] == "(";
        let is_code = |word: &Word| {
            word == "return" || word == ";" || BUILT_IN.contains(&&**word) || (self.is_token)(word)
        };
        let is_more_than_a_value = found.parameters.is_none()
            && (found.body.iter().any(is_code) || found.body.windows(2).any(is_call));
        (is_called || is_more_than_a_value)
            && !self.active.contains(&name)
            && !(self.is_token)(name)
    }

    fn substitute(&mut self, found: &Macro, given: &[&[Word]], depth: usize) -> Option<Vec<Word>> {
        let parameters = found.parameters.as_deref().unwrap_or_default();
        let mut body: Vec<Word> = Vec::new();
        for (index, word) in found.body.iter().enumerate().filter(|it| it.1 != "##") {
            let before = found.body[..index].last().map(String::as_str);
            let is_pasted =
                before == Some("##") || found.body.get(index + 1).is_some_and(|it| it == "##");
            let argument = parameters.iter().position(|it| it == word).and_then(|it| given.get(it));
            let mut part = match argument {
                Some(_) if before == Some("#") => {
                    body.pop();
                    vec!["\"\"".to_owned()]
                }
                Some(argument) if is_pasted => argument.to_vec(),
                Some(argument) => self.expand(argument, depth + 1)?,
                None => vec![word.clone()],
            };
            self.spend(part.iter().map(|word| 1 + word.len() / 64).sum())?;
            if let Some(last) = body.last_mut().filter(|_| before == Some("##") && !part.is_empty())
            {
                last.push_str(&part.remove(0));
            }
            body.append(&mut part);
        }
        Some(body)
    }

    fn spend(&mut self, size: usize) -> Option<()> {
        self.allowed = self.allowed.checked_sub(size)?;
        Some(())
    }
}
