//! Writes the token rules of a lex file.
//!
//! In lex the earlier rule wins a tie, and in `.mox` a literal does. So a pattern is written as a
//! literal only where no earlier rule of its mode matches the same text.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, Sources, Span};
use muskox_runtime::tables::{Command, ModeId};
use regex_syntax::hir::ClassUnicode;

use super::end::needs_end_token;
use super::names::{Names, Scope};
use super::page::{self, Page};
use super::pattern::{self, Literal, Speller};
use crate::read::lex::plan::{Choice, Plan, Target, plan};
use crate::read::lex::{LexFile, Pattern, Regex, known_set};
use crate::read::yacc::{Spelling, SymbolId, YaccFile};

pub(super) struct Lexer<'f> {
    pub file: &'f LexFile,
    plan: Plan,
    /// The rules that can match no text before their context, as no `.mox` rule can.
    empty_matches: Vec<Location>,
    entries: Vec<Entry>,
    /// For each mode, its entries in order, and whether each can be written as a literal.
    modes: Vec<Vec<(usize, bool)>>,
}

/// A rule, or the part of one that makes one kind of token.
struct Entry {
    conditions: Vec<ModeId>,
    pattern: Option<Pattern>,
    literal: Option<Literal>,
    target: Target,
    /// What to call it, if its action does not say.
    name: String,
    commands: Vec<Command>,
    choice: Choice,
    /// Whether it is one of the parts that `return yytext[0]` makes, or lex's default rule.
    is_implied: bool,
    marks: Vec<String>,
    origin: Span,
}

impl<'f> Lexer<'f> {
    pub fn new(file: &'f LexFile, parser: Option<&YaccFile>, sources: &Sources<'_>) -> Self {
        let mut plan = plan(file, parser, sources);
        let planned = std::mem::take(&mut plan.entries);
        let mut lexer =
            Lexer { file, plan, empty_matches: Vec::new(), entries: Vec::new(), modes: Vec::new() };
        let mark = |span, what| page::mark(sources, Location::new(file.source, span), what);
        for parts in planned.chunk_by(|one, other| one.rule == other.rule) {
            let rule = &file.rules[parts[0].rule];
            let has_more = lexer.plan.has_more[parts[0].rule];
            let mut marks = Vec::from_iter(has_more.then(|| mark(rule.action, "action")));
            for part in parts {
                let mut pattern = part.pattern.clone();
                let is_written =
                    |it: &Pattern| it.body == Regex::EMPTY && !part.commands.is_empty();
                if let Some(pattern) =
                    pattern.as_mut().filter(|it| it.body.can_be_empty() && !is_written(it))
                {
                    if pattern.context.is_some() {
                        marks.push(mark(rule.origin, "the empty match of"));
                        lexer.empty_matches.push(Location::new(file.source, rule.origin));
                    }
                    let body = pattern.body.starting_in(&file.options.alphabet());
                    pattern.body = body.unwrap_or(Regex::Set(ClassUnicode::empty()));
                }
                let is_idle = part.target == Target::Skip && part.commands.is_empty() && !has_more;
                if pattern.is_none() && is_idle {
                    continue;
                }
                let is_supplied = part.choice == Choice::Implied;
                lexer.add(Entry {
                    conditions: if is_supplied { Vec::new() } else { part.conditions.clone() },
                    name: name_for(rule.pattern.as_ref(), &part.target, rule.number),
                    pattern,
                    literal: None,
                    target: part.target.clone(),
                    commands: part.commands.clone(),
                    choice: part.choice,
                    is_implied: part.is_by_first,
                    marks: std::mem::take(&mut marks),
                    origin: part.origin,
                });
            }
        }
        if !file.options.jams {
            let body = Regex::Set(file.options.alphabet());
            let pattern = Pattern { at_line_start: false, body, context: None };
            lexer.add_everywhere(Some(pattern), Target::Skip);
        }
        if let Some(parser) = parser.filter(|parser| needs_end_token(parser)) {
            let end = parser.symbol(SymbolId::END).spelling.clone();
            lexer.add_everywhere(None, Target::Token(end));
        }
        lexer.modes =
            (0..lexer.plan.conditions.len()).map(|it| lexer.mode(ModeId::new(it))).collect();
        lexer
    }

    fn add(&mut self, entry: Entry) {
        let body = entry.pattern.as_ref().filter(|it| !it.at_line_start).map(|it| &it.body);
        let literal = body.and_then(|body| pattern::literal(body, self.file.options.is_unicode));
        self.entries.push(Entry { literal, ..entry });
    }

    fn add_everywhere(&mut self, pattern: Option<Pattern>, target: Target) {
        self.add(Entry {
            conditions: (0..self.file.conditions.len()).map(ModeId::new).collect(),
            pattern,
            literal: None,
            target,
            name: "Unmatched".to_owned(),
            commands: Vec::new(),
            choice: Choice::Always,
            is_implied: true,
            marks: Vec::new(),
            origin: Span::default(),
        });
    }

    fn mode(&self, mode: ModeId) -> Vec<(usize, bool)> {
        let mut kept = Vec::new();
        let mut earlier = Vec::<Regex>::new();
        // The characters that no rule so far is sure to match alone.
        let mut unmatched = self.file.options.alphabet();
        for (index, entry) in self.entries.iter().enumerate() {
            let (true, Some(pattern)) = (entry.conditions.contains(&mode), &entry.pattern) else {
                kept.extend(entry.conditions.contains(&mode).then_some((index, false)));
                continue;
            };
            let mut is_needed = true;
            if !pattern.at_line_start && pattern.context.is_none() && entry.choice == Choice::Always
            {
                let before = unmatched.clone();
                unmatched.difference(&pattern.body.single_characters());
                is_needed =
                    !entry.is_implied || pattern.body.as_set().is_none() || before != unmatched;
            }
            let is_literal = entry.literal.is_some() && pattern.context.is_none();
            let text = pattern::positions(&pattern.body).unwrap_or_default();
            let goes_first = is_literal && !earlier.iter().any(|regex| regex.can_match(&text));
            if !goes_first {
                let whole = [&pattern.body].into_iter().chain(&pattern.context);
                earlier.push(Regex::Sequence(whole.cloned().collect()));
            }
            kept.extend((is_needed || !entry.marks.is_empty()).then_some((index, goes_first)));
        }
        kept
    }

    fn written(&self) -> impl Iterator<Item = &Entry> {
        self.modes.iter().flatten().map(|&(index, _)| &self.entries[index])
    }

    /// Warns of what the result does not do.
    pub fn losses(&self) -> impl Iterator<Item = Diagnostic> {
        self.empty_matches.iter().map(|&at| {
            Diagnostic::warning("inexact-conversion", "this rule loses its match of no text")
                .at(at)
                .with_help(
                    "a `.mox` token is never empty: give these commands to the token that follows",
                )
        })
    }

    /// The tokens that its rules make.
    pub fn spellings(&self) -> impl Iterator<Item = &Spelling> {
        self.written().filter_map(|entry| match &entry.target {
            Target::Token(spelling) => Some(spelling),
            _ => None,
        })
    }

    /// The tokens that the parser may read others as.
    pub fn fallbacks(&self) -> impl Iterator<Item = &Spelling> {
        let choices = self.entries.iter().filter(|it| matches!(it.target, Target::OneOf { .. }));
        choices.flat_map(|entry| entry.target.tokens()).chain(self.plan.soft.values().flatten())
    }

    /// Whether the token is always `text`, is so in the first mode, and no other token is.
    pub fn is_own_text(&self, spelling: &Spelling, text: &[u8]) -> bool {
        let makes = |entry: &Entry| matches!(&entry.target, Target::Token(it) if it == spelling);
        let agrees = |entry: &Entry| match (&entry.literal, makes(entry)) {
            (Some(literal), true) => literal.text == text && !literal.is_caseless,
            (Some(literal), false) => {
                !literal.text.eq_ignore_ascii_case(text)
                    || entry.target == Target::Skip && !entry.conditions.contains(&ModeId::DEFAULT)
            }
            (None, makes) => !makes,
        };
        self.written().all(agrees)
            && self.modes[0].iter().any(|&(at, is_literal)| is_literal && makes(&self.entries[at]))
    }

    pub fn write(&self, names: &mut Names, page: &mut Page) {
        if !self.file.options.is_unicode {
            page.options.push("bytes".to_owned());
        }
        let mut scope = Scope::default();
        let others = self.plan.conditions[1..].iter().map(|it| scope.claim(&it.name));
        let modes = std::iter::once("default".to_owned()).chain(others).collect();
        let mut writer = Writer {
            lexer: self,
            names,
            modes,
            speller: Speller::new(self.file),
            own: BTreeMap::new(),
        };
        // The named patterns go first, but only spelling the rules tells which are used.
        (0..self.modes.len()).for_each(|mode| writer.mode(mode, &mut Page::default()));
        let mut definitions = Vec::from_iter(&self.file.definitions);
        definitions.sort_by_key(|(_, span)| span.start);
        for (name, span) in definitions {
            if let Some((name, _, text)) = writer.speller.named.get(name) {
                page.line_for(writer.at(*span), format!("let {name} = {text};"), Vec::new());
            }
        }
        (0..self.modes.len()).for_each(|mode| writer.mode(mode, page));
        writer.choices(page);
    }
}

/// A name for a token that no action names.
fn name_for(pattern: Option<&Pattern>, target: &Target, number: usize) -> String {
    let is_blank = |regex: &Regex| regex.starting_in(&known_set(r"^\s")).is_none();
    match (pattern.map(|pattern| &pattern.body), target) {
        (_, Target::Unmatched) => "Invalid".to_owned(),
        (Some(_), Target::OneOf { .. }) => format!("Rule{number}"),
        (None, Target::Skip) => "AtEnd".to_owned(),
        (None, _) => "End".to_owned(),
        (Some(body), Target::Skip) if is_blank(body) => "Space".to_owned(),
        (Some(Regex::Named(name, _)), _) => name.clone(),
        (_, Target::Skip) => "Skipped".to_owned(),
        _ => format!("Rule{number}"),
    }
}

struct Writer<'w> {
    lexer: &'w Lexer<'w>,
    names: &'w mut Names,
    modes: Vec<String>,
    speller: Speller<'w>,
    /// The names of the tokens that no action names, by whether they are trivia and what they can be.
    own: BTreeMap<(&'w str, bool, &'w [Spelling]), String>,
}

impl<'w> Writer<'w> {
    fn at(&self, span: Span) -> Location {
        Location::new(self.lexer.file.source, span)
    }

    fn mode(&mut self, mode: usize, page: &mut Page) {
        let all = &self.lexer.modes[mode];
        let first = &self.lexer.modes[0];
        page.line("");
        if mode == 0 {
            return self.entries(all, "", page);
        }
        // An inherited rule loses every tie, so only rules that all come first can be the mode's own.
        let count = all.len().saturating_sub(first.len());
        let inherits =
            !first.is_empty() && all[count..].iter().map(|it| it.0).eq(first.iter().map(|it| it.0));
        let heading = if inherits { " inherits default" } else { "" };
        let origin = self.at(self.lexer.plan.conditions[mode].origin);
        page.line_for(origin, format!("mode {}{heading} {{", self.modes[mode]), Vec::new());
        self.entries(if inherits { &all[..count] } else { all }, "  ", page);
        page.line("}");
    }

    fn entries(&mut self, entries: &[(usize, bool)], indent: &str, page: &mut Page) {
        let all = &self.lexer.entries;
        let lines: Vec<_> =
            entries.iter().map(|&(at, it)| (&all[at], self.parts(&all[at], it))).collect();
        // The parts of one rule that need no pattern share a declaration.
        for run in
            lines.chunk_by(|a, b| a.0.origin == b.0.origin && a.1.1.is_empty() && b.1.1.is_empty())
        {
            let (entry, (_, rest)) = &run[0];
            let keyword = if entry.target == Target::Skip { "skip " } else { "token" };
            let kinds: Vec<_> = run.iter().map(|(_, (kind, _))| kind.as_str()).collect();
            let at = self.at(entry.origin);
            let opener = format!("{indent}{keyword} ");
            if entry.marks.is_empty() && rest.is_empty() {
                page.wrapped(at, &opener, &kinds, ", ");
            } else {
                page.line_for(
                    at,
                    format!("{opener}{}{rest};", kinds.join(", ")),
                    entry.marks.clone(),
                );
            }
        }
    }

    /// Declares the tokens among which the parser chooses, where the actions did.
    fn choices(&mut self, page: &mut Page) {
        let Lexer { plan, entries, .. } = self.lexer;
        let mut lines = Vec::new();
        for entry in entries.iter().filter(|entry| entry.choice == Choice::Implied) {
            lines.push(format!("implied {} at eof;", self.kind(entry)));
        }
        let list = |tokens: &mut dyn Iterator<Item = &Spelling>| {
            Vec::from_iter(tokens.map(|token| self.names.of(token))).join(", ")
        };
        let own = self.own.iter().map(|((_, _, tokens), name)| (name.as_str(), *tokens));
        let soft = plan.soft.iter().map(|(token, others)| (self.names.of(token), &others[..]));
        for (name, others) in soft.chain(own).filter(|(_, others)| !others.is_empty()) {
            lines.push(format!("soft {name} as {};", list(&mut others.iter())));
        }
        if !plan.contextual.is_empty() {
            lines.push(format!("contextual {};", list(&mut plan.contextual.iter())));
        }
        lines.dedup();
        if !lines.is_empty() {
            page.line("");
            page.line("// Actions chose among these tokens. The parser takes the one that fits.");
        }
        lines.into_iter().for_each(|line| page.line(line));
    }

    fn kind(&mut self, entry: &'w Entry) -> String {
        match &entry.target {
            Target::Token(spelling) => self.names.of(spelling).to_owned(),
            target => {
                let own = self.own.entry((&entry.name, *target == Target::Skip, target.tokens()));
                own.or_insert_with(|| self.names.node(&entry.name)).clone()
            }
        }
    }

    /// The kind in an entry's declaration, and what follows it.
    fn parts(&mut self, entry: &'w Entry, is_literal: bool) -> (String, String) {
        let kind = self.kind(entry);
        let pattern = match &entry.pattern {
            None => "eof".to_owned(),
            Some(Pattern { at_line_start: false, body, context: None }) if is_literal => {
                self.speller.piece(body)
            }
            Some(Pattern { at_line_start, body, context: None }) => {
                self.speller.regex(body, *at_line_start)
            }
            Some(Pattern { at_line_start, body, context: Some(context) }) => {
                let body = match at_line_start {
                    true => self.speller.regex(body, true),
                    false => self.speller.piece(body),
                };
                format!("{body} before {}", self.speller.piece(context))
            }
        };
        let commands = entry.commands.iter().filter_map(|command| match command {
            Command::Push { mode } => Some(format!("push({})", self.modes[mode.index()])),
            Command::Begin { mode } => Some(format!("begin({})", self.modes[mode.index()])),
            Command::Pop => Some("pop".to_owned()),
            _ => entry.pattern.as_ref().map(|_| "more".to_owned()),
        });
        let error =
            (entry.target == Target::Unmatched).then(|| r#"error("unexpected text")"#.into());
        let commands = commands.chain(error).collect::<Vec<_>>().join(", ");
        let pattern = if pattern == kind { String::new() } else { format!(" = {pattern}") };
        (kind, if commands.is_empty() { pattern } else { format!("{pattern} -> {commands}") })
    }
}
