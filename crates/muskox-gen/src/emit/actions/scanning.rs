//! Gives the words of lex their meaning in a lexer's action.

use std::ops::Range;

use muskox_runtime::diagnostic::Diagnostic;

use super::snippet::Snippet;
use super::token::Tokens;
use crate::read::code;
use crate::read::lex::LexFile;
use crate::read::yacc::Spelling;

const TERMINATE: &str = "return ::core::option::Option::None";

/// Each is also a variable, for a format string to find.
const VALUES: [(&str, &str); 3] =
    [("yyleng", "yytext.len()"), ("yylineno", "yy.line()"), ("yylloc", "yy.span")];

const FUNCTIONS: [(&str, &str); 12] = [
    ("BEGIN", "yy.begin"),
    ("yy_push_state", "yy.push"),
    ("yy_pop_state", "yy.pop"),
    ("yy_top_state", "yy.saved_condition"),
    ("yyless", "yytext = yy.less"),
    ("yymore", "yy.more"),
    ("input", "yy.input"),
    ("yyinput", "yy.input"),
    ("unput", "yy.unput"),
    ("yyunput", "yy.unput"),
    ("yyerror", "yy.error"),
    ("YY_AT_BOL", "yy.is_at_line_start"),
];

pub(super) struct Words<'w> {
    pub lex: &'w LexFile,
    pub tokens: Option<&'w Tokens>,
    /// The variants of `Condition`.
    pub conditions: Vec<String>,
}

impl Words<'_> {
    /// The variables that an action needs.
    pub fn bindings(&self, snippet: &Snippet<'_>) -> impl Iterator<Item = String> + use<> {
        let has_text = ["yytext", "yyleng", "yyless"].iter().any(|name| snippet.mentions(name));
        let values = VALUES.iter().filter(|(name, _)| snippet.mentions(&format!("{{{name}")));
        let values: Vec<_> = values.map(|(name, value)| format!("let {name} = {value};")).collect();
        has_text.then(|| "let mut yytext = yy.text();".to_owned()).into_iter().chain(values)
    }

    pub fn echo(&self) -> &'static str {
        match self.lex.options.is_unicode {
            true => r#"::std::print!("{}", yy.text())"#,
            false => {
                r#"::std::io::Write::write_all(&mut ::std::io::stdout(), yy.text()).expect("failed printing to stdout")"#
            }
        }
    }

    pub fn translate(&self, mut snippet: Snippet<'_>, errors: &mut Vec<Diagnostic>) -> String {
        let mut at = 0;
        let mut inner_end = 0;
        while at < snippet.len() {
            inner_end = inner_end.max(inner_function_end(&snippet, at).unwrap_or(0));
            let replacement = match snippet.word(at) {
                "return" if at >= inner_end => Some(self.returned(&snippet, at)),
                "yylval" => {
                    let message = "in Rust a token carries its value, so there is no `yylval`";
                    let error = snippet.error("unsupported-action", at..at + 1, message);
                    errors.push(error.with_help("write `return NUMBER(value);`"));
                    None
                }
                _ if snippet.stands_alone(at) => self.word(&snippet, at),
                _ => None,
            };
            match replacement {
                Some((words, text)) => {
                    at = words.end;
                    snippet.replace(words, text);
                }
                None => at += 1,
            }
        }
        snippet.finish(errors)
    }

    /// What stands for the `return` at `at`, and for its value if that is lex's and not Rust's.
    fn returned(&self, snippet: &Snippet<'_>, at: usize) -> (Range<usize>, String) {
        let end = snippet.find_outside(at + 1, &[";", ","]);
        let value: Vec<_> = snippet.words(at + 1..end).collect();
        let token = self.tokens.and_then(|tokens| {
            let character = |value| Some(format!("Token::{}({value})", tokens.character));
            match value[..] {
                ["yytext", "[", "0", "]"] | ["*", "yytext"] => {
                    Some((end, character("yy.first()")?))
                }
                [word] if word.starts_with('\'') => Some((end, character(word)?)),
                [word] if word.starts_with('"') => {
                    let text = code::unescape(word.as_bytes().get(1..word.len() - 1)?)?;
                    Some((end, tokens.path(&Spelling::String(text))?))
                }
                [name, ..] if snippet.stands_alone(at + 1) => Some((at + 2, self.token(name)?)),
                _ => None,
            }
        });
        match token {
            Some((end, token)) => (at..end, format!("break 'yylex {token}")),
            None if self.tokens.is_some() && value == ["0"] => (at..end, TERMINATE.to_owned()),
            None => (at..at + 1, "break 'yylex".to_owned()),
        }
    }

    fn word(&self, snippet: &Snippet<'_>, at: usize) -> Option<(Range<usize>, String)> {
        let word = snippet.word(at);
        let is_call = snippet.word(at + 1) == "(";
        let with_brackets = at..at + if snippet.reads(at + 1, &["(", ")"]) { 3 } else { 1 };
        let find =
            |table: &[(&str, &'static str)]| table.iter().find(|it| it.0 == word).map(|it| it.1);
        // A condition may have the name of a token, and `BEGIN` may be one.
        let argument = at + 1 + usize::from(is_call);
        if let ("BEGIN" | "yy_push_state", Some(condition)) =
            (word, self.condition(snippet.word(argument)))
        {
            let close = if is_call { "" } else { ")" };
            return Some((at..argument + 1, format!("{}({condition}{close}", find(&FUNCTIONS)?)));
        }
        let text = match word {
            "REJECT" => {
                return Some((with_brackets, "{ yy.reject(); continue 'yylex }".to_owned()));
            }
            "yyterminate" => return Some((with_brackets, TERMINATE.to_owned())),
            "ECHO" if self.token(word).is_none() => {
                return Some((with_brackets, self.echo().to_owned()));
            }
            "YY_START" | "YYSTATE" => "yy.condition()",
            _ => match find(&VALUES).or(find(&FUNCTIONS).filter(|_| is_call)) {
                Some(text) => text,
                // A name with a small letter could be the author's own type or variable.
                None if word.contains(char::is_lowercase)
                    || !snippet.is_word(at)
                    || word == "0" =>
                {
                    return None;
                }
                None => {
                    return Some((at..at + 1, self.token(word).or_else(|| self.condition(word))?));
                }
            },
        };
        Some((at..at + 1, text.to_owned()))
    }

    fn token(&self, name: &str) -> Option<String> {
        self.tokens?.path(&Spelling::Name(name.to_owned()))
    }

    fn condition(&self, name: &str) -> Option<String> {
        let mode = self.lex.condition(name.as_bytes())?;
        Some(format!("Condition::{}", self.conditions[mode.index()]))
    }
}

/// The end of the closure or function that starts at `at`, if one does. A `return` in it is its own.
fn inner_function_end(snippet: &Snippet<'_>, at: usize) -> Option<usize> {
    match (snippet.word(at.wrapping_sub(1)), snippet.word(at)) {
        (_, "fn") if snippet.is_word(at + 1) => Some(snippet.statement_end(at)),
        ("(" | "," | "=" | "move", "|") => {
            Some(snippet.find_outside(snippet.find_outside(at + 1, &["|"]) + 1, &[";", ","]))
        }
        _ => None,
    }
}
