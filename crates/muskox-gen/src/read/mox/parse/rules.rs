//! Parses syntax rules. Terms nest to a fixed depth at most, so later passes may recurse over them.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::cursor::{Parsed, Parser, Reported, syntax_error};
use crate::model::Associativity;
use crate::read::mox::ast::*;
use crate::read::mox::scan::Kind;

/// How deep groups, labels and arguments may nest.
const DEPTH_LIMIT: usize = 64;

impl Parser<'_> {
    pub(super) fn rule(&mut self) -> Parsed<Rule> {
        let is_override = self.is_word(1) && self.eat("override");
        let name = self.name("a rule's name")?;
        let mut parameters = Vec::new();
        if self.is("(") {
            parameters = self.parenthesised(|it| it.commas(|it| it.name("a parameter's name")))?;
        }
        if is_override && self.is_word(0) {
            let error = syntax_error("only a rule or a helper can be overridden", name.origin);
            return self.fail(error.with_help("to give a token another pattern, declare it again"));
        }
        if matches!(self.text(0), ":" | "->") {
            let error = self.unexpected("`=`").ok_or(Reported)?;
            return self.fail(error.with_help(format!("a rule is written `{} = …;`", name.text)));
        }
        let addition = (!is_override && self.eat("|=")).then(Vec::new);
        if addition.is_none() {
            self.expect("=")?;
        }
        let mut rule = Rule {
            name,
            parameters,
            alternatives: Vec::new(),
            levels: Vec::new(),
            is_override,
            addition,
            replaces: None,
        };
        self.bars(|parser, docs| {
            if parser.is("precedence") && parser.text(1) == "{" {
                return parser.precedence(&mut rule);
            }
            rule.alternatives.push(parser.alternative(docs)?);
            Ok(())
        })?;
        let ends_in_block = rule.alternatives.last().is_some_and(|last| last.level.is_some());
        if !ends_in_block || self.is(";") {
            self.semicolon()?;
        }
        Ok(rule)
    }

    /// One or more `element`s with bars between them, and perhaps one before the first. Each gets
    /// the doc comment before its bar.
    fn bars<T>(
        &mut self,
        mut element: impl FnMut(&mut Self, &[String]) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let inline_bar = (self.is("|") && !self.peek(0).starts_line).then(|| self.here());
        let mut elements = Vec::new();
        while elements.is_empty() || self.is("|") {
            let next = self.peek(0);
            let docs = if self.eat("|") { &next.docs[..] } else { &[] };
            elements.push(element(self, docs)?);
        }
        // In yacc, `a: | b` has an empty alternative.
        if let Some(at) = inline_bar.filter(|_| elements.len() == 1) {
            let warning = Diagnostic::warning("unused-bar", "this `|` adds no alternative").at(at);
            self.diagnostics.push(warning.with_help("for an empty one, write `()` before it"));
        }
        Ok(elements)
    }

    fn precedence(&mut self, rule: &mut Rule) -> Parsed<()> {
        if !rule.levels.is_empty() {
            let error = syntax_error("a rule has only one `precedence` block", self.here());
            return self.fail(error.with_help("move these levels into the first block"));
        }
        self.at += 1;
        let levels = self.levels(|parser| {
            let before = &parser.lexemes[parser.at - 1];
            let has_word = before.kind == Kind::Word;
            if let Some(likes) = &mut rule.addition {
                if has_word || !parser.eat("like") {
                    let message = "`|=` adds no level, but can join one";
                    let help = "begin the line with `like` and an operator of that level";
                    return parser.fail(syntax_error(message, parser.here()).with_help(help));
                }
                likes.push(parser.literal("an operator in quotes")?);
            }
            let mut alternatives = parser.bars(Self::alternative)?;
            if has_word {
                alternatives[0].docs.splice(..0, before.docs.iter().cloned());
            }
            Ok(alternatives)
        })?;
        for (index, (level, alternatives)) in levels.into_iter().enumerate() {
            rule.levels.push(level);
            let in_level = |alternative| Alternative { level: Some(index), ..alternative };
            rule.alternatives.extend(alternatives.into_iter().map(in_level));
        }
        Ok(())
    }

    /// The block after `precedence`, in which each level holds one `content`.
    pub(super) fn levels<T>(
        &mut self,
        mut content: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<(Level, T)>> {
        let opener = self.here();
        self.expect("{")?;
        if self.is("}") {
            return self.expected("a level of precedence");
        }
        let mut levels = Vec::new();
        while !self.is("}") && !self.is_declaration() && self.peek(0).kind != Kind::End {
            let start = self.here();
            let associativity = match self.text(0) {
                ";" => return self.expected("a level of precedence or `}`"),
                _ if self.text(1) == ":" => None,
                "left" => Some(Associativity::Left),
                "right" => Some(Associativity::Right),
                "nonassoc" => Some(Associativity::Nonassoc),
                _ => None,
            };
            self.at += usize::from(associativity.is_some());
            let content = content(self)?;
            levels.push((Level { associativity, origin: self.since(start) }, content));
            self.semicolon()?;
        }
        self.close("}", opener)?;
        Ok(levels)
    }

    fn alternative(&mut self, docs: &[String]) -> Parsed<Alternative> {
        let start = self.here();
        let docs = [docs, &self.peek(0).docs].concat();
        let mark = self.alternative_mark()?;
        let start = if mark.is_some() { self.here() } else { start };
        let terms = self.sequence()?;
        let mut precedence_of = None;
        if self.eat("%") {
            self.expect("prec")?;
            precedence_of = Some(self.symbol()?);
        }
        let builds = self.eat("->").then(|| self.name("a node's name")).transpose()?;
        if let Some(mark) = mark {
            self.mark_nodes(mark, &builds);
        }
        let origin = self.since(start);
        Ok(Alternative { docs, terms, precedence_of, builds, level: None, origin })
    }

    fn sequence(&mut self) -> Parsed<Vec<Term>> {
        let mut terms = Vec::new();
        if self.is_mistake() {
            terms.push(self.mistake()?);
        }
        while !matches!(self.text(0), "" | ";" | "|" | "," | ")" | "}" | "%" | "->")
            && !self.is_declaration()
        {
            terms.push(self.term()?);
        }
        // `label=X` looks like the next rule, but that would start a line.
        if self.is_word(0)
            && self.text(1) == "="
            && self.touches_next()
            && !self.peek(0).starts_line
        {
            let at = Location::new(self.source, self.peek(1).span);
            let error = syntax_error("a label is written with `:`", at).with_edit(at, ":");
            return self.fail(error.with_help(format!("write `{}:`", self.text(0))));
        }
        Ok(terms)
    }

    /// `#[error("…")]`
    fn mistake(&mut self) -> Parsed<Term> {
        let start = self.here();
        let opener = Location::new(self.source, self.peek(1).span);
        self.at += 3;
        let message = self.parenthesised(|parser| parser.literal("a message in quotes"))?;
        self.close("]", opener)?;
        Ok(Term { kind: TermKind::Mistake(message), origin: self.since(start) })
    }

    fn term(&mut self) -> Parsed<Term> {
        let start = self.here();
        if self.depth == DEPTH_LIMIT {
            let note = format!("groups, labels and arguments may nest {DEPTH_LIMIT} deep");
            let error = Diagnostic::error("limit", "this rule nests too deeply").at(start);
            return self.fail(error.with_note(note));
        }
        self.depth += 1;
        let kind = if self.is_word(0) && self.text(1) == ":" {
            let label = self.name("a label")?;
            self.at += 1;
            TermKind::Label(label, self.term()?.into())
        } else if self.eat("greedy") {
            TermKind::Greedy(self.term()?.into())
        } else {
            self.repetition()?
        };
        self.depth -= 1;
        Ok(Term { kind, origin: self.since(start) })
    }

    fn repetition(&mut self) -> Parsed<TermKind> {
        let start = self.here();
        let term = Term { kind: self.atom()?, origin: self.since(start) };
        let operator = match self.text(0) {
            "?" => TermKind::Optional,
            "*" => TermKind::Star,
            "+" => TermKind::Plus,
            _ => return Ok(term.kind),
        };
        self.at += 1;
        if matches!(self.text(0), "?" | "*" | "+") {
            let error = syntax_error("an item takes only one of `?`, `*` and `+`", self.here());
            return self.fail(error.with_help("`X*` matches any number of `X`, or none"));
        }
        Ok(operator(term.into()))
    }

    fn atom(&mut self) -> Parsed<TermKind> {
        if self.is_call() {
            let name = self.name("a helper's name")?;
            return Ok(TermKind::Call(name, self.parenthesised(|it| it.commas(Self::argument))?));
        }
        let help = match self.text(0) {
            "(" => return self.parenthesised(Self::group).map(TermKind::Group),
            "@" => {
                self.at += 1;
                return self.name("a hook's name").map(TermKind::Hook);
            }
            "precedence" if self.text(1) == "{" => {
                let message = "a `precedence` block is a whole alternative of its rule";
                return self
                    .fail(syntax_error(message, self.here()).with_help("put `|` before it"));
            }
            _ if self.is_symbol() => return self.symbol().map(TermKind::Symbol),
            _ if self.is_mistake() => Some("an alternative has one `#[error]`, at its start"),
            "[" => Some("for an optional part, write `(…)?`"),
            "{" => Some("for a part that repeats, write `(…)*`; a grammar holds no actions"),
            text if text.starts_with('/') => Some("declare a token: `token Name = /…/;`"),
            _ => None,
        };
        let mut error = self.unexpected("a name, a literal or a group").ok_or(Reported)?;
        error.help = help.map(str::to_owned);
        self.fail(error)
    }

    fn group(&mut self) -> Parsed<Vec<Vec<Term>>> {
        let alternatives = self.bars(|parser, _| parser.sequence())?;
        if self.is("->") {
            let message = "`->` names a whole alternative of a rule, not a part of one";
            let help = "move this group into a rule of its own";
            return self.fail(syntax_error(message, self.here()).with_help(help));
        }
        Ok(alternatives)
    }

    fn argument(&mut self) -> Parsed<Term> {
        let start = self.here();
        let mut alternatives = self.group()?;
        match &mut alternatives[..] {
            [only] if only.is_empty() => self.expected("an argument"),
            [only] if only.len() == 1 => Ok(only.remove(0)),
            _ => Ok(Term { kind: TermKind::Group(alternatives), origin: self.since(start) }),
        }
    }
}
