//! As much of C's preprocessor as a lexer's actions need: the file's own macros, and `#if`.
//!
//! Headers are not read. So a condition is known only if it is a number or asks for a macro that the
//! file always defines, and otherwise either branch may be the one that is compiled.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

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
    /// Whether the last parameter takes all further arguments.
    is_variadic: bool,
    body: Vec<Word>,
}

#[derive(Default)]
pub(super) struct Macros {
    definitions: BTreeMap<Word, Macro>,
    /// Those that are defined under no `#if`.
    certain: BTreeSet<Word>,
    spent: Cell<usize>,
}

/// The words of a prologue or an epilogue, with every branch of each `#if` that is not known.
#[derive(Default)]
pub(super) struct Declarations {
    pub words: Vec<Word>,
    /// The code that stands for each line of an `#if`, with the index of the word after it.
    branches: Vec<(usize, &'static str)>,
}

impl Declarations {
    /// The body of a function, as [`Macros::select`] gives an action.
    pub fn body(&self, range: Range<usize>) -> Vec<Word> {
        let first = self.branches.partition_point(|&(at, _)| at < range.start);
        let mut words = Vec::new();
        let mut next = range.start;
        for &(at, code) in self.branches[first..].iter().take_while(|it| it.0 <= range.end) {
            words.extend_from_slice(&self.words[next..at]);
            words.extend(code.split_whitespace().map(str::to_owned));
            next = at;
        }
        words.extend_from_slice(&self.words[next..range.end]);
        words
    }
}

/// An open `#if`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// It is left out, and a later branch may be taken.
    Waiting,
    /// It is left out, and so are the later ones.
    Passed,
    /// It is not known, and is compiled when no macro is defined.
    Usual,
    /// It is not known, and is compiled only with some macro.
    Rare {
        follows_usual: bool,
    },
}

impl Branch {
    fn is_unknown(self) -> bool {
        matches!(self, Branch::Usual | Branch::Rare { .. })
    }
}

impl Macros {
    /// Takes in the macros of a prologue or an epilogue, and returns the rest.
    pub fn declare(&mut self, items: Vec<Item>) -> Declarations {
        let mut rest = Declarations::default();
        let mut open = Vec::new();
        for item in items {
            match item {
                Item::Directive(line) => match self.branch(&line, &mut open) {
                    _ if is_left_out(&open) => {}
                    Some(code) => rest.branches.push((rest.words.len(), code)),
                    None => self.define(&line, &open),
                },
                Item::Word(word) => rest.words.extend((!is_left_out(&open)).then_some(word)),
            }
        }
        rest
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

    /// Of two definitions, that of a plain build stays.
    fn define(&mut self, line: &[Word], open: &[Branch]) {
        let [keyword, name, rest @ ..] = line else { return };
        let is_certain = !open.iter().any(|branch| branch.is_unknown());
        let is_rare = open.iter().any(|branch| matches!(branch, Branch::Rare { .. }));
        if keyword == "undef" {
            self.certain.remove(name);
        }
        if keyword != "define"
            || BUILT_IN.contains(&&**name)
            || is_rare && self.definitions.contains_key(name)
        {
            return;
        }
        let end = rest.iter().position(|word| word == ")").filter(|_| rest[0] == PARAMETERS);
        let name_of = |words: &[Word]| {
            words.first().filter(|it| is_name(it)).map_or("__VA_ARGS__".to_owned(), Word::clone)
        };
        let parameters = end.map(|end| arguments(&rest[1..end]).into_iter().map(name_of).collect());
        let is_variadic = end.is_some_and(|end| rest[end - 1] == ".");
        let body = rest[end.map_or(0, |end| end + 1)..].to_vec();
        self.definitions.insert(name.clone(), Macro { parameters, is_variadic, body });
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
            "endif" => return Some(if open.pop()?.is_unknown() { "}" } else { "" }),
            _ => return None,
        };
        let is_negated = matches!(words[..], ["ifndef", ..] | [_, "!", ..]);
        let follows_usual = matches!(before, Branch::Usual | Branch::Rare { follows_usual: true });
        let rare = Branch::Rare { follows_usual };
        let (branch, code) = match (before, holds) {
            (Branch::Waiting, None) if is_negated => (Branch::Usual, "if ( #usually ) {"),
            (Branch::Taken | Branch::Passed, _) => (Branch::Passed, ""),
            (Branch::Waiting, Some(true)) => (Branch::Taken, ""),
            (Branch::Waiting, Some(false)) => (Branch::Waiting, ""),
            (Branch::Waiting, None) => (rare, "if ( #rarely ) {"),
            (_, Some(true)) => (if follows_usual { rare } else { Branch::Usual }, "} else {"),
            _ => (rare, "} else if ( #rarely ) {"),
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
            if let Some(parameters) = &found.parameters {
                let end = closer(rest)?;
                self.spend(end)?;
                given = arguments(&rest[1..end]);
                if found.is_variadic {
                    given.truncate(parameters.len() - 1);
                    let start = 1 + given.iter().map(|it| it.len() + 1).sum::<usize>();
                    given.push(&rest[start.min(end)..end]);
                }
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
            // In `, ## __VA_ARGS__` nothing is pasted.
            let is_joined = before == Some("##") && !part.is_empty();
            if let Some(last) = body.last_mut().filter(|last| is_joined && **last != ",") {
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
