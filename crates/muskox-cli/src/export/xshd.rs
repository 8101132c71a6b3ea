//! A syntax definition for ICSharpCode.TextEditor, the editor of SharpDevelop and PascalABC.NET.
//!
//! The format has no regexes: only words, spans between fixed delimiters, and its own idea of digits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use muskox_gen::highlight::shape;
use muskox_gen::model::{Ending, Pattern, TokenRule};
use muskox_runtime::editor::Class;
use muskox_runtime::tables::Command;
use muskox_workbench::markup::escape;
use regex_syntax::hir::Hir;

use super::{Highlighter, styles};

struct Span {
    name: String,
    class: Class,
    begin: String,
    /// Without one, it ends with its line.
    end: Option<String>,
    spans_lines: bool,
    is_nested: bool,
    has_escapes: bool,
}

/// What the format can say of a grammar's first mode.
#[derive(Default)]
struct Definition {
    spans: Vec<Span>,
    words: BTreeMap<Class, BTreeSet<String>>,
    delimiters: BTreeSet<char>,
    is_caseless: bool,
    /// Whether only some words are caseless. The editor can ignore the case of all or of none.
    is_mixed: bool,
}

pub fn write(highlighter: &mut Highlighter<'_>) -> String {
    let words =
        highlighter.rules(0).filter_map(|rule| shape::spelling(&rule.pattern.as_ref()?.body));
    let words =
        words.filter(|it| it.text.chars().all(is_word) && it.text.contains(char::is_alphabetic));
    let cases = BTreeSet::from_iter(words.map(|word| word.is_caseless));
    let mut definition = Definition { is_mixed: cases.len() > 1, ..Definition::default() };
    highlighter.rules(0).for_each(|rule| definition.add(rule, highlighter));
    // The first span that fits is taken.
    definition.spans.sort_by_key(|span| Reverse(span.begin.len()));
    let extensions = Vec::from_iter(highlighter.extensions.iter().map(|it| format!(".{it}")));
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="utf-8"?>"#.to_owned(),
        "<!-- Written by `muskox export`. Edit the grammar, not this file. -->".to_owned(),
        format!(
            r#"<SyntaxDefinition name="{}" extensions="{}">"#,
            escape(&highlighter.name),
            escape(&extensions.join(";"))
        ),
    ];
    lines.extend(indented(definition.elements()));
    lines.join("\n") + "\n</SyntaxDefinition>\n"
}

impl Definition {
    fn add(&mut self, rule: &TokenRule, highlighter: &mut Highlighter<'_>) {
        let Some(pattern) = &rule.pattern else { return };
        if highlighter.is_last_resort(rule) {
            return;
        }
        let class = highlighter.classes.class(rule.kind);
        let name = &highlighter.grammar.tokens[rule.kind.index()].info.name;
        if rule.commands.iter().any(|it| matches!(it, Command::Push { .. } | Command::Begin { .. }))
        {
            let result = "this rule and those of the mode that it enters are left out";
            return highlighter.cannot(rule.origin, "change mode", result);
        }
        let is_plain = matches!(pattern.ending, Ending::None) && !pattern.at_line_start;
        match shape::spelling(&pattern.body).filter(|_| is_plain) {
            _ if class == Class::None => {}
            Some(word) if word.text.chars().all(is_word) && word.is_caseless && self.is_mixed => {
                let result = "it is coloured in lower case, in upper case, and with a capital";
                highlighter.cannot(rule.origin, "ignore the case of only some words", result);
                let (first, rest) =
                    word.text.split_at(word.text.chars().next().map_or(0, char::len_utf8));
                let spellings = [first.to_uppercase() + rest, word.text.to_uppercase(), word.text];
                self.words.entry(class).or_default().extend(spellings);
            }
            Some(word) if word.text.chars().all(is_word) => {
                self.is_caseless |= word.is_caseless;
                self.words.entry(class).or_default().insert(word.text);
            }
            Some(sign) if matches!(class, Class::Operator | Class::Punctuation) => {
                let (narrow, wide): (Vec<_>, Vec<_>) =
                    sign.text.chars().filter(|&c| !is_word(c)).partition(|&c| c <= '\u{FF}');
                self.delimiters.extend(narrow);
                if !wide.is_empty() {
                    let result = "a word that touches this sign is not coloured";
                    highlighter.cannot(
                        rule.origin,
                        "end a word at a character above U+00FF",
                        result,
                    );
                }
            }
            _ if matches!(class, Class::Variable | Class::Number) => {}
            _ => match Span::of(pattern, name, class) {
                Some(span) => self.spans.push(span),
                None => {
                    let result = "it knows only words, digits, and text between fixed delimiters";
                    highlighter.cannot(rule.origin, "match this pattern", result);
                }
            },
        }
    }

    fn elements(&self) -> Vec<String> {
        let comment = self.spans.iter().find(|it| it.class == Class::Comment && it.end.is_none());
        let property =
            |it: &Span| format!(r#"<Property name="LineComment" value="{}"/>"#, escape(&it.begin));
        let mut lines =
            comment.map_or(Vec::new(), |it| element("Properties", "", vec![property(it)]));
        lines.push(format!(r#"<Digits name="Digits"{}/>"#, style(Class::Number)));

        let delimiters = escape(&String::from_iter(&self.delimiters));
        let mut main = vec![format!("<Delimiters>{delimiters}</Delimiters>")];
        main.extend(self.spans.iter().flat_map(Span::element));
        for (&class, words) in &self.words {
            let keys = words.iter().map(|word| format!(r#"<Key word="{}"/>"#, escape(word)));
            let attributes = format!(r#" name="{}"{}"#, class.name(), style(class));
            main.extend(element("KeyWords", &attributes, keys.collect()));
        }
        let case = format!(r#" ignorecase="{}""#, self.is_caseless);
        let mut sets = element("RuleSet", &case, main);
        for span in self.spans.iter().filter(|span| span.is_nested) {
            let attributes = format!(r#" name="{}"{case}"#, span.inner_set());
            let inside = ["<Delimiters></Delimiters>".to_owned()].into_iter().chain(span.element());
            sets.extend(element("RuleSet", &attributes, inside.collect()));
        }
        lines.extend(element("RuleSets", "", sets));
        lines
    }
}

impl Span {
    fn of(pattern: &Pattern, name: &str, class: Class) -> Option<Span> {
        // A string's optional prefix goes without colour.
        let fixed = |hir: &Hir| {
            let parts = shape::sequence(hir).into_iter().skip_while(|it| shape::shortest(it) == 0);
            parts.map(|part| Some(shape::spelling(part)?.text)).collect::<Option<String>>()
        };
        let (begin, end, inside) = match &pattern.ending {
            Ending::Until { closer, .. } => (fixed(&pattern.body)?, fixed(closer)?, None),
            Ending::None => {
                let parts = shape::delimited(&pattern.body, " ")?;
                (fixed(&parts.opener)?, fixed(&parts.closer)?, Some(parts.inside))
            }
            Ending::Before { .. } | Ending::Labelled(_) => return None,
        };
        // The editor sees each line alone, so a line break can only be all of a closer.
        let end = if matches!(&*end, "\n" | "\r\n") { String::new() } else { end };
        if begin.contains('\n') || end.contains('\n') {
            return None;
        }
        let spans_lines = inside.is_none_or(|it| shape::can_start(it, "\n"));
        let is_escape = |it: &Hir| shape::shortest(it) > 1 && shape::can_start(it, "\\");
        let mut pending = Vec::from_iter(inside);
        let mut parts =
            std::iter::from_fn(|| pending.pop().inspect(|it| pending.extend(it.kind().subs())));
        (!pattern.at_line_start).then(|| Span {
            name: escape(name),
            class,
            begin,
            spans_lines: spans_lines && !end.is_empty(),
            end: Some(end).filter(|end| !end.is_empty()),
            is_nested: matches!(pattern.ending, Ending::Until { nested: true, .. }),
            has_escapes: parts.any(is_escape),
        })
    }

    /// The set of rules that holds only this span, by which it nests.
    fn inner_set(&self) -> String {
        format!("Inside {} {}", self.name, escape(&self.begin))
    }

    fn element(&self) -> Vec<String> {
        let mut attributes = format!(r#" name="{}""#, self.name);
        attributes.extend(self.is_nested.then(|| format!(r#" rule="{}""#, self.inner_set())));
        attributes += &format!(r#"{} stopateol="{}""#, style(self.class), !self.spans_lines);
        attributes.extend(self.has_escapes.then_some(r#" escapecharacter="\""#));
        // In a delimiter, `@` begins the editor's own patterns.
        let literal = |text: &str| escape(&text.replace('@', "@@"));
        let alone = if self.begin.starts_with(is_word) { r#" singleword="true""# } else { "" };
        let mut delimiters = vec![format!("<Begin{alone}>{}</Begin>", literal(&self.begin))];
        delimiters.extend(self.end.iter().map(|end| format!("<End>{}</End>", literal(end))));
        element("Span", &attributes, delimiters)
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn style(class: Class) -> String {
    let (bold, italic) = (class == Class::Keyword, class == Class::Comment);
    format!(r#" bold="{bold}" italic="{italic}" color="{}""#, styles::colour(class))
}

fn element(tag: &str, attributes: &str, children: Vec<String>) -> Vec<String> {
    let opening = [format!("<{tag}{attributes}>")].into_iter();
    opening.chain(indented(children)).chain([format!("</{tag}>")]).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}
