//! Writes `Lexer` and `Condition`.
//!
//! The tables give each rule a kind of its own and hold no hook, so the lanes run ahead at full
//! speed, and an action runs only when its token is pulled.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::TokenKind;

use super::scanning::Words;
use super::snippet::{File, Snippet};
use super::support::{SUPPORT, item};
use super::token::Tokens;
use crate::emit::code::Code;
use crate::emit::names::{Scope, identifier};
use crate::read::lex::{self, LexFile};
use crate::read::yacc::Spelling;

const NONE: &str = "::core::option::Option::None";

pub(super) fn write(
    code: &mut Code,
    lex: &LexFile,
    file: &File<'_>,
    tokens: Option<&Tokens>,
    errors: &mut Vec<Diagnostic>,
) {
    let mut scope = Scope::default();
    let conditions =
        lex.conditions.iter().map(|it| scope.make_up(identifier(&it.name.replace('-', "_"))));
    let words = Words { lex, tokens, conditions: conditions.collect() };
    let written = |span| {
        let snippet = Snippet::new(file, span);
        (snippet.line(0..snippet.len()), file.place(snippet.span.start))
    };
    let token = match (tokens, lex.options.token_type) {
        (Some(tokens), _) => (tokens.type_name.to_owned(), String::new()),
        (None, Some(span)) => written(span),
        (None, None) => ("i32".to_owned(), String::new()),
    };
    for snippet in lex.stray_code.iter().map(|&it| Snippet::new(file, it)).filter(|it| it.len() > 0)
    {
        let error = snippet.error("unsupported-action", 0..1, "code between rules never runs");
        errors.push(error.with_help("move it into an action, or before the first rule"));
    }

    write_conditions(code, &words.conditions);
    write_struct(code, lex, lex.options.extra_type.map(written));
    item(code, "");
    code.block("impl<'input> ::core::iter::Iterator for Lexer<'input>", |code| {
        code.line(format!("type Item = ({}, muskox::Span);{}", token.0, token.1));
        code.gap();
        code.line("#[inline(always)]");
        code.block("fn next(&mut self) -> ::core::option::Option<Self::Item>", |code| {
            code.line("let Self { yy, extra: yyextra } = self;");
            for snippet in lex.entry_code.iter().map(|&it| Snippet::new(file, it)) {
                code.verbatim(&words.translate(snippet, errors));
            }
            code.between(format!("let yytoken: {} = 'yylex: loop {{", token.0), "};", |code| {
                write_match(code, file, &words, errors);
            });
            code.line("::core::option::Option::Some((yytoken, yy.span))");
        });
    });
    if let Some(tokens) = tokens {
        item(code, "");
        code.block(format!("impl<'input> {SUPPORT}::TokenSource for Lexer<'input>"), |code| {
            code.line(format!("type Token = {};", tokens.type_name));
            code.gap();
            code.line("#[inline(always)]");
            let result = "::core::option::Option<(Self::Token, muskox::Span)>";
            code.function(format!("fn read(&mut self) -> {result}"), "self.next()");
            code.gap();
            let result = "::std::vec::Vec<muskox::Diagnostic>";
            code.function(
                format!("fn take_errors(&mut self) -> {result}"),
                "self.yy.take_errors()",
            );
            code.gap();
            let result = "::core::option::Option<&[u8]>";
            code.function(
                format!("fn text(&self, span: muskox::Span) -> {result}"),
                "self.yy.bytes(span)",
            );
        });
    }
}

fn write_conditions(code: &mut Code, names: &[String]) {
    item(code, "A start condition.");
    code.line("#[derive(Clone, Copy, Debug, PartialEq, Eq)]");
    code.block("pub enum Condition", |code| {
        for name in names {
            code.doc(format!("`{name}`"));
            code.line(format!("{name},"));
        }
    });
    item(code, "");
    code.block(format!("impl {SUPPORT}::Condition for Condition"), |code| {
        let all: Vec<_> = names.iter().map(|name| format!("Self::{name}")).collect();
        code.line(format!("const ALL: &[Self] = &[{}];", all.join(", ")));
        code.function("fn number(self) -> u16", "self as u16");
    });
}

fn write_struct(code: &mut Code, lex: &LexFile, extra: Option<(String, String)>) {
    let input = if lex.options.is_unicode { "str" } else { "[u8]" };
    let (extra_type, place) = extra.clone().unwrap_or(("()".to_owned(), String::new()));
    item(code, "An iterator over tokens and their spans. It runs each action as it goes.");
    code.block("pub struct Lexer<'input>", |code| {
        code.line(format!("yy: {SUPPORT}::Scanner<'input, {input}, Condition>,"));
        code.doc("What actions call `yyextra`.");
        code.line(format!("pub extra: {extra_type},{place}"));
    });
    let (parameter, value) = match extra {
        Some(_) => (format!(", extra: {extra_type}"), "extra"),
        None => (String::new(), "extra: ()"),
    };
    let new = format!("new(text: &'input {input}{parameter}) -> Self");
    let fields =
        format!("Self {{ yy: {SUPPORT}::Scanner::new(yyscanner::language(), text), {value} }}");
    let methods = [
        ("A lexer at the start of `text`.", &*new, &*fields),
        ("The current start condition.", "condition(&self) -> Condition", "self.yy.condition()"),
        (
            "Replaces the start condition.",
            "begin(&mut self, next: Condition)",
            "self.yy.begin(next)",
        ),
        (
            "Saves the start condition and enters another.",
            "push(&mut self, next: Condition)",
            "self.yy.push(next)",
        ),
        ("Returns to the saved start condition.", "pop(&mut self)", "self.yy.pop()"),
        (
            "The errors so far, but for those that a parser has taken.",
            "errors(&self) -> &[muskox::Diagnostic]",
            "self.yy.errors()",
        ),
    ];
    item(code, "");
    code.block("impl<'input> Lexer<'input>", |code| {
        for (doc, signature, body) in methods {
            code.gap();
            code.doc(doc);
            code.function(format!("pub fn {signature}"), body);
        }
    });
}

fn write_match(code: &mut Code, file: &File<'_>, words: &Words<'_>, errors: &mut Vec<Diagnostic>) {
    let lex = words.lex;
    let next = if lex::is_steered(lex, file.text) { "next_steered" } else { "next_plain" };
    code.block(format!("match yy.{next}()"), |code| {
        let numbered: Vec<_> = lex.rules.iter().zip(TokenKind::SKIPPED.index() + 1..).collect();
        for sharing in numbered.chunk_by(|a, b| a.0.action == b.0.action) {
            let snippet = Snippet::new(file, sharing[0].0.action);
            if lex::does_nothing(lex, file.text, sharing[0].0) {
                continue;
            }
            let kinds: Vec<_> = sharing.iter().map(|(_, kind)| kind.to_string()).collect();
            code.block(format!("{} =>", kinds.join(" | ")), |code| {
                words.bindings(&snippet).for_each(|line| code.line(line));
                code.verbatim(&words.translate(snippet, errors));
                code.line(";");
            });
        }
        if !lex.options.jams {
            code.line(format!(
                "{} => {},",
                TokenKind::SKIPPED.index() + 1 + lex.rules.len(),
                words.echo()
            ));
        }
        code.line(format!("{} => return {NONE},", TokenKind::END.0));
        if let Some(error) = words.tokens.and_then(|it| it.path(&Spelling::Name("YYerror".into())))
        {
            code.line(format!("{} => break {error},", TokenKind::ERROR.0));
        }
        code.line("_ => {}");
    });
}
