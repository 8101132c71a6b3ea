//! Finds what each `$` and `@` in a parser's action refers to.

use std::collections::BTreeMap;
use std::ops::Range;

use muskox_runtime::diagnostic::Diagnostic;

use super::snippet::{File, Snippet};
use crate::read::dialect::is_among;
use crate::read::yacc::{Class, Spelling, Use, YaccFile};

/// The words that an expression can follow. After any other, `@` is part of a pattern.
const BEFORE_EXPRESSIONS: &str = "break else if in match mut return while";

/// The action of one production, which may be no code at all.
pub(super) struct Action<'f> {
    pub snippet: Option<Snippet<'f>>,
    /// The symbols that it can see: its production's or, in mid-rule, those before it.
    pub visible: &'f [Use],
    pub is_mid_rule: bool,
    pub references: Vec<Reference>,
}

pub(super) struct Reference {
    /// Its words in the snippet.
    pub words: Range<usize>,
    pub is_location: bool,
    /// An index into the visible symbols, or `None` for the result.
    pub position: Option<usize>,
    /// The words of the type in `$<type>1`.
    pub tag: Option<Range<usize>>,
}

impl Action<'_> {
    /// Whether it names the value of a visible symbol or, for `None`, its result.
    pub fn names_value(&self, position: Option<usize>) -> bool {
        self.references.iter().any(|it| !it.is_location && it.position == position)
    }

    /// Whether it ends in an expression, which is then its result.
    pub fn ends_in_expression(&self) -> bool {
        self.snippet.as_ref().is_some_and(|it| it.word(it.len() - 1) != ";")
    }
}

/// The action of each production.
pub(super) fn resolve<'f>(
    yacc: &'f YaccFile,
    file: &'f File<'f>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Action<'f>> {
    let mut before = BTreeMap::new();
    for right in yacc.productions.iter().map(|production| &production.right) {
        before.extend(right.iter().enumerate().map(|(at, used)| (used.symbol, &right[..at])));
    }
    let actions = yacc.productions.iter().map(|production| {
        let left = &production.left;
        let is_mid_rule = yacc.symbol(left.symbol).class == Some(Class::MidRule);
        let visible = if is_mid_rule { before[&left.symbol] } else { &production.right };
        let snippet = production.action.map(|it| Snippet::new(file, it)).filter(|it| it.len() > 0);
        let scope = Scope { yacc, left, visible };
        let references = snippet.iter().flat_map(|it| scope.references(it, errors)).collect();
        Action { snippet, visible, is_mid_rule, references }
    });
    actions.collect()
}

struct Scope<'s> {
    yacc: &'s YaccFile,
    left: &'s Use,
    visible: &'s [Use],
}

impl Scope<'_> {
    fn references(&self, snippet: &Snippet<'_>, errors: &mut Vec<Diagnostic>) -> Vec<Reference> {
        let mut found = Vec::new();
        let mut at = 0_usize;
        while at < snippet.len() {
            let previous = at.wrapping_sub(1);
            let binds =
                snippet.is_word(previous) && !is_among(BEFORE_EXPRESSIONS, snippet.word(previous));
            let is_reference = match snippet.word(at) {
                "$" => true,
                "@" => snippet.touches_next(at) && !binds,
                _ => false,
            };
            if !is_reference {
                at += 1;
                continue;
            }
            let start = at;
            match self.reference(snippet, &mut at) {
                Ok(reference) => found.push(reference),
                Err((message, help)) => {
                    let message = format!("`{}` {message}", snippet.line(start..at));
                    errors
                        .push(snippet.error("bad-reference", start..at, &message).with_help(help));
                }
            }
        }
        found
    }

    /// Reads the reference at `at`, and moves past it. A fault comes with its remedy.
    fn reference(
        &self,
        snippet: &Snippet<'_>,
        at: &mut usize,
    ) -> Result<Reference, (&'static str, String)> {
        let start = *at;
        let mut tag = None;
        *at += 1;
        if snippet.word(*at) == "<" {
            let mut depth = 0;
            let closer = (*at..snippet.len()).find(|&index| {
                depth +=
                    i32::from(snippet.word(index) == "<") - i32::from(snippet.word(index) == ">");
                depth == 0
            });
            tag = closer.map(|closer| *at + 1..closer);
            *at = closer.map_or(*at, |closer| closer + 1);
        }
        let first = snippet.word(*at);
        let mut name = *at..*at + 1;
        if first == "[" {
            name = *at + 1..snippet.find_outside(*at + 1, &[]);
        }
        *at = name.end + usize::from(matches!(first, "[" | "-"));
        let position = match (first, first.parse::<usize>()) {
            ("$", _) => None,
            ("-", _) | (_, Ok(0)) => {
                let help = "pass the value up in `$$`, or keep it in a `%parse-param`";
                return Err(("reaches below its rule, which is not supported", help.to_owned()));
            }
            (_, Ok(number)) if number <= self.visible.len() => Some(number - 1),
            (_, Ok(_)) => {
                let help = format!("the symbols before this action number {}", self.visible.len());
                return Err(("is out of range", help));
            }
            _ => self.named(&snippet.line(name))?,
        };
        Ok(Reference { words: start..*at, is_location: snippet.word(start) == "@", position, tag })
    }

    fn named(&self, name: &str) -> Result<Option<usize>, (&'static str, String)> {
        let is_named = |used: &Use| match (&used.label, &self.yacc.symbol(used.symbol).spelling) {
            (Some(own), _) | (None, Spelling::Name(own)) => own == name,
            _ => false,
        };
        let right = self.visible.iter().enumerate().map(|(at, used)| (Some(at), used));
        let mut fitting = right.chain([(None, self.left)]).filter(|(_, used)| is_named(used));
        let help = "name a symbol, as in `expr[left]`, and write `$left`".to_owned();
        match (fitting.next(), fitting.next()) {
            (Some((position, _)), None) => Ok(position),
            (Some(_), Some(_)) => Err(("could be more than one symbol of this rule", help)),
            (None, _) => Err(("is no symbol that this action can see", help)),
        }
    }
}
