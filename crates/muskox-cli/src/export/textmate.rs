//! A TextMate grammar.
//!
//! Its engine sees one line at a time, and takes the first pattern that fits. So a token that can
//! span lines becomes a region, and patterns are put in an order that mimics the longest match.
//! Rules with no class are kept too, so that nothing is matched inside their text.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use muskox_gen::highlight::shape;
use muskox_gen::model::{Ending, Labelled, Pattern, TokenRule, TokenRuleId};
use muskox_runtime::editor::Class;
use muskox_runtime::tables::{Command, ModeId, TokenKind};
use regex_syntax::hir::{self, ClassUnicode, ClassUnicodeRange, Hir};
use serde_json::{Map, Value, json};

use super::oniguruma::{any_of, regex};
use super::{Highlighter, styles};

/// What a match does to the mode, as far as regions can follow.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Stays,
    Enters(ModeId),
    Leaves,
}

/// A token rule in one mode.
struct Entry<'g> {
    pattern: &'g Pattern,
    class: Class,
    effect: Effect,
    is_last_resort: bool,
    /// Matches the token, or its opener.
    start: String,
    /// For a keyword, how many bytes at the end of `start` keep it from beginning a longer name.
    word_end: usize,
    /// For a token that spans lines, its closer and what may stand inside.
    region: Option<(String, Vec<Value>)>,
}

struct Writer<'h, 'g> {
    highlighter: &'h mut Highlighter<'g>,
    /// The last part of every scope.
    language: String,
    repository: Map<String, Value>,
}

pub fn write(highlighter: &mut Highlighter<'_>) -> String {
    let language = highlighter.name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    let mut writer = Writer { highlighter, language, repository: Map::new() };
    let modes = (0..writer.highlighter.grammar.modes.len()).map(ModeId::new);
    let modes: Vec<_> = modes.map(|mode| writer.entries(mode)).collect();
    for (index, entries) in modes.iter().enumerate() {
        let patterns = writer.patterns(entries, &modes);
        writer.repository.insert(format!("mode-{index}"), json!({ "patterns": patterns }));
    }
    let grammar = json!({
        "comment": "Written by `muskox export`. Edit the grammar, not this file.",
        "name": writer.highlighter.name,
        "scopeName": format!("source.{}", writer.language),
        "fileTypes": writer.highlighter.extensions,
        "patterns": [{ "include": "#mode-0" }],
        "repository": writer.repository,
    });
    format!("{grammar:#}\n")
}

impl<'g> Writer<'_, 'g> {
    /// The rules of a mode, in the order in which to try them.
    fn entries(&mut self, mode: ModeId) -> Vec<Entry<'g>> {
        let grammar = self.highlighter.grammar;
        let ids = grammar.modes[mode.index()].rules.iter();
        let mut entries: Vec<_> = ids.filter_map(|&id| self.entry(id, mode)).collect();
        if grammar.options.first_match {
            entries.sort_by_key(|entry| entry.is_last_resort);
            return entries;
        }
        let names = Vec::from_iter(entries.iter().flat_map(|it| shape::name_tails(it.pattern)));
        let word_end =
            format!("(?!{})", any_of(BTreeSet::from_iter(names.iter().map(|it| regex(it)))));
        let is_keyword = |entry: &Entry<'_>| {
            let is_in_names = |c: char| names.iter().any(|it| shape::can_hold(it, &c.to_string()));
            let spelling = shape::spelling(&entry.pattern.body);
            matches!(entry.pattern.ending, Ending::None)
                && spelling.is_some_and(|it| {
                    it.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
                        && it.text.chars().all(is_in_names)
                })
        };
        for entry in entries.iter_mut().filter(|entry| is_keyword(entry)) {
            entry.start += &word_end;
            entry.word_end = word_end.len();
        }
        for entry in entries.iter_mut().filter(|entry| entry.word_end == 0) {
            entry.start.extend(self.unless_outrun(entry.pattern, mode));
        }
        entries.sort_by_cached_key(|entry| {
            let Pattern { body, ending, at_line_start } = entry.pattern;
            let rest = match ending {
                Ending::None => 0,
                Ending::Labelled(parts) => shape::shortest(&parts.any_closer()),
                Ending::Before { context: rest, .. } | Ending::Until { closer: rest, .. } => {
                    shape::shortest(rest)
                }
            };
            let is_bounded = body.properties().maximum_len().is_some();
            let is_keyword = entry.word_end > 0;
            // Keywords end where no name could go on, so among them only the class matters.
            let length = if is_keyword { 0 } else { shape::shortest(body) + rest };
            let is_name = !shape::name_tails(entry.pattern).is_empty();
            // One character is never the longer match, and may be a rule for all that is left.
            let is_single = is_bounded && length == 1;
            let class = is_keyword.then_some(entry.class);
            (
                entry.is_last_resort,
                is_single,
                is_name,
                Reverse(length),
                is_bounded,
                !at_line_start,
                class,
            )
        });
        entries
    }

    /// For fixed text, a guard against each character with which the lexer would make it the start
    /// of a token that has no fixed text, as `#if` is of `#ifdef`.
    fn unless_outrun(&self, pattern: &Pattern, mode: ModeId) -> Option<String> {
        let language = &self.highlighter.language;
        let is_plain = matches!(pattern.ending, Ending::None);
        let text = shape::spelling(&pattern.body).filter(|it| is_plain && it.text.len() > 1)?.text;
        let outruns = |&next: &char| {
            let longer = format!("{text}{next}");
            let mut lexer = language.lexer(&longer).with_trivia();
            lexer.begin(mode);
            lexer.next().is_some_and(|token| {
                token.span.end == longer.len()
                    && token.kind != TokenKind::ERROR
                    && language.tables().tokens[token.kind.index()].literal.is_none()
            })
        };
        let ranges = (' '..='~').filter(outruns).map(|c| ClassUnicodeRange::new(c, c));
        let mut class = ClassUnicode::new(ranges);
        if outruns(&'é') {
            class.push(ClassUnicodeRange::new('\u{80}', char::MAX));
        }
        let is_empty = class.ranges().is_empty();
        (!is_empty).then(|| format!("(?!{})", regex(&Hir::class(hir::Class::Unicode(class)))))
    }

    /// The closer of an `until`, for an engine that sees each line alone, with `\n` at its end.
    fn closer(&mut self, rule: &TokenRule, closer: &Hir) -> String {
        let of_text = |text: &str| regex(&Hir::literal(text.as_bytes()));
        let text = shape::spelling(closer).filter(|it| !it.is_caseless).map(|it| it.text);
        let text = text.map(|text| text.replace("\r\n", "\n"));
        match text.as_deref().map(|text| Vec::from_iter(text.split('\n'))).as_deref() {
            Some([before, ""]) => format!(r"{}\r?\n", of_text(before)),
            Some(["", line]) => format!("^{}", of_text(line)),
            Some(["", line, ""]) => format!(r"^{}\r?\n", of_text(line)),
            _ => {
                let parts = shape::sequence(closer);
                let inner = if text.is_some() {
                    &parts[..]
                } else {
                    &parts[..parts.len().saturating_sub(1)]
                };
                if inner.iter().any(|part| shape::can_hold(part, "\n")) {
                    let result = "the token ends only where its closer lies on one line";
                    self.highlighter.cannot(rule.origin, "follow this pattern over lines", result);
                }
                regex(closer)
            }
        }
    }

    fn entry(&mut self, id: TokenRuleId, mode: ModeId) -> Option<Entry<'g>> {
        let rule = &self.highlighter.grammar.token_rules[id.index()];
        let (pattern, class) = (rule.pattern.as_ref()?, self.highlighter.classes.class(rule.kind));
        let anchor = if pattern.at_line_start { "^" } else { "" };
        let (start, region) = match &pattern.ending {
            Ending::Until { closer, nested } => {
                let inside = nested.then(|| self.nesting(id, &pattern.body, closer));
                (regex(&pattern.body), Some((self.closer(rule, closer), Vec::from_iter(inside))))
            }
            Ending::Before { context, at_line_end } => {
                let end = if *at_line_end { r"\r?$" } else { "" };
                (format!("{}(?={}{end})", regex(&pattern.body), regex(context)), None)
            }
            Ending::Labelled(parts) => {
                let [before, label, after] = parts.opener.each_ref().map(regex);
                (
                    format!("{before}({label}){after}"),
                    Some((self.labelled_end(rule, parts), Vec::new())),
                )
            }
            Ending::None => self.split_at_lines(rule, &pattern.body, class),
        };
        let effect = self.effect(rule, mode, region.is_some());
        let start = format!("{anchor}{start}");
        let is_last_resort = self.highlighter.is_last_resort(rule);
        Some(Entry { pattern, class, effect, is_last_resort, start, word_end: 0, region })
    }

    /// A closer that repeats the first group of its opener.
    fn labelled_end(&mut self, rule: &TokenRule, parts: &Labelled) -> String {
        let [mut before, after] = parts.closer.each_ref().map(regex);
        let line_breaks = [r"\n", r"(?:\r)?\n", r"\r\n"];
        if let Some(rest) = line_breaks.iter().find_map(|it| before.strip_prefix(it)) {
            before = format!("^{rest}");
        }
        let holds_line_break = |hir| shape::can_hold(hir, "\n");
        if holds_line_break(&parts.opener[0])
            || holds_line_break(&parts.opener[1])
            || holds_line_break(&parts.closer[0]) && !before.starts_with('^')
        {
            let result =
                "it is highlighted only where its opener and its closer each lie on one line";
            self.highlighter.cannot(rule.origin, "follow this pattern over lines", result);
        }
        let end = if parts.at_line_end { r"(?=\r?$)" } else { "" };
        format!(r"{before}(?:\1){after}{end}")
    }

    /// The region that an opener inside a nesting token begins.
    fn nesting(&mut self, id: TokenRuleId, opener: &Hir, closer: &Hir) -> Value {
        let key = format!("nested-{}", id.index());
        let itself = json!({ "include": format!("#{key}") });
        let region = json!({ "begin": regex(opener), "end": regex(closer), "patterns": [itself] });
        self.repository.insert(key, region);
        itself
    }

    fn split_at_lines(
        &mut self,
        rule: &TokenRule,
        body: &Hir,
        class: Class,
    ) -> (String, Option<(String, Vec<Value>)>) {
        match shape::delimited(body, "\n") {
            Some(shape::Delimited { opener, inside, closer }) if class != Class::None => {
                let mut ends =
                    Vec::from_iter((shape::shortest(&closer) > 0).then(|| regex(&closer)));
                if ends.is_empty() {
                    ends.push(format!("(?!{})(?=[\\s\\S])", regex(inside)));
                } else if !shape::can_start(inside, "\n") {
                    ends.push(r"(?=\n)".to_owned());
                }
                (regex(&opener), Some((any_of(ends), vec![json!({ "match": regex(inside) })])))
            }
            _ => {
                // A mere run of characters is matched again on the next line.
                let is_run = shape::sequence(body).len() == 1 && shape::shortest(body) == 1;
                if class != Class::None && !is_run && shape::can_hold(body, "\n") {
                    let result = "it is highlighted only where it lies on one line";
                    self.highlighter.cannot(rule.origin, "follow this pattern over lines", result);
                }
                (regex(body), None)
            }
        }
    }

    fn effect(&mut self, rule: &TokenRule, from: ModeId, is_region: bool) -> Effect {
        let is_move = |it: &&Command| {
            matches!(it, Command::Push { .. } | Command::Begin { .. } | Command::Pop)
        };
        match Vec::from_iter(rule.commands.iter().filter(is_move))[..] {
            [] => return Effect::Stays,
            [&Command::Begin { mode }] if mode == from => return Effect::Stays,
            _ if is_region => {}
            [&Command::Push { mode }] => return Effect::Enters(mode),
            // A trip out of the first mode and back is a region too.
            [&Command::Begin { mode }] if from == ModeId::DEFAULT => return Effect::Enters(mode),
            [Command::Pop] => return Effect::Leaves,
            [Command::Begin { mode: ModeId::DEFAULT }] if !self.can_nest(from) => {
                return Effect::Leaves;
            }
            _ => {}
        }
        self.highlighter.cannot(rule.origin, "change mode in this way", "the mode stays as it is");
        Effect::Stays
    }

    /// Whether the region of a mode can lie inside that of another.
    fn can_nest(&self, mode: ModeId) -> bool {
        let others = 1..self.highlighter.grammar.modes.len();
        let mut rules = others.flat_map(|other| self.highlighter.rules(other));
        rules.any(|rule| rule.commands.contains(&Command::Push { mode }))
    }

    fn scope(&self, class: Class) -> Option<String> {
        styles::scope(class).map(|scope| format!("{scope}.{}", self.language))
    }

    fn patterns(&self, entries: &[Entry<'_>], modes: &[Vec<Entry<'_>>]) -> Vec<Value> {
        let is_plain =
            |it: &Entry<'_>| it.region.is_none() && !matches!(it.effect, Effect::Enters(_));
        let can_join = |a: &Entry<'_>, b: &Entry<'_>| {
            is_plain(a) && is_plain(b) && (a.class, a.word_end) == (b.class, b.word_end)
        };
        let pattern = |group: &[Entry<'_>]| {
            let (first, name) = (&group[0], self.scope(group[0].class));
            let mut pattern = match (&first.region, first.effect) {
                (Some((end, inside)), _) => {
                    json!({ "name": name, "begin": first.start, "end": end, "patterns": inside })
                }
                (None, Effect::Enters(mode)) => self.mode_region(first, mode, &modes[mode.index()]),
                (None, _) => {
                    let bare = |it: &Entry<'_>| it.start[..it.start.len() - it.word_end].to_owned();
                    let word_end = &first.start[first.start.len() - first.word_end..];
                    json!({ "name": name, "match": any_of(group.iter().map(bare)) + word_end })
                }
            };
            if let Some(members) = pattern.as_object_mut() {
                members.retain(|_, value| !value.is_null());
            }
            pattern
        };
        entries.chunk_by(can_join).map(pattern).collect()
    }

    fn mode_region(&self, opener: &Entry<'_>, mode: ModeId, inside: &[Entry<'_>]) -> Value {
        let (mut ends, mut captures) = (Vec::new(), Map::new());
        for (index, exit) in inside.iter().enumerate().filter(|it| it.1.effect == Effect::Leaves) {
            // The engine tries a region's end first, so the rules before this one must hold it off.
            let first = shape::spelling(&exit.pattern.body).and_then(|it| it.text.chars().next());
            let is_rival = |it: &&Entry<'_>| {
                it.effect != Effect::Leaves
                    && first.is_none_or(|c| shape::can_start(&it.pattern.body, &c.to_string()))
            };
            let rivals = inside[..index].iter().filter(is_rival);
            let guard: String = rivals.map(|it| format!("(?!{})", it.start)).collect();
            ends.push(format!("{guard}({})", exit.start));
            let name = self.scope(exit.class);
            captures.extend(name.map(|name| (ends.len().to_string(), json!({ "name": name }))));
        }
        json!({
            "begin": opener.start,
            "beginCaptures": self.scope(opener.class).map(|name| json!({ "0": { "name": name } })),
            "end": any_of(ends),
            "endCaptures": captures,
            "patterns": [{ "include": format!("#mode-{}", mode.index()) }],
        })
    }
}
