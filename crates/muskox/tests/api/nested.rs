//! A `nested` token competes for the longest match with its whole length.

use muskox::builder::{Builder, literal, regex};
use muskox::{Language, NamedHooks, load_str};

const COMMENT: &str = r#"token Comment = "/*" until "*/" nested;"#;
const OPERATOR: &str = r"token Op = /[*\/+]+/;";
const OTHERS: &str = "token Name = /[a-z]/; token Space = / /;";

/// Each token's kind and text.
type Lexed = Vec<(String, String)>;

pub fn lex(language: &Language, text: &str) -> Lexed {
    lex_with(language, language.lexer(text), text)
}

pub fn lex_with(
    language: &Language,
    lexer: impl Iterator<Item = muskox::Lexeme>,
    text: &str,
) -> Lexed {
    let name = |kind| language.token_name(kind).to_owned();
    lexer.map(|it| (name(it.kind), text[it.span].to_owned())).collect()
}

/// Every text of up to `length` characters from `alphabet`.
pub fn texts(alphabet: &str, length: usize) -> Vec<String> {
    let mut all = vec![String::new()];
    let mut next = 0;
    while all[next].len() < length {
        let shorter = all[next].clone();
        all.extend(alphabet.chars().map(|c| format!("{shorter}{c}")));
        next += 1;
    }
    all
}

/// The length of the comment that `text` begins with. An unclosed one outlasts any other token.
fn comment_length(text: &str) -> usize {
    let mut depth = usize::from(text.starts_with("/*"));
    let mut at = 2 * depth;
    while depth > 0 {
        match &text.as_bytes()[at..] {
            [] => return usize::MAX,
            [b'*', b'/', ..] => depth -= 1,
            [b'/', b'*', ..] => depth += 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    at
}

fn lex_by_hand(mut text: &str, comment_wins_ties: bool) -> Lexed {
    let mut tokens = Vec::new();
    while !text.is_empty() {
        let operator = text.find(['a', ' ']).unwrap_or(text.len());
        let (name, length) = match comment_length(text) {
            0 if operator == 0 => (if text.starts_with('a') { "Name" } else { "Space" }, 1),
            comment if comment > operator || comment == operator && comment_wins_ties => {
                ("Comment", comment.min(text.len()))
            }
            _ => ("Op", operator),
        };
        tokens.push((name.to_owned(), text[..length].to_owned()));
        text = &text[length..];
    }
    tokens
}

#[test]
fn the_longest_token_wins_at_any_depth() {
    let mut texts = texts("/*a", 8);
    let deep = format!("{}{}", "/*+".repeat(500), "+*/".repeat(500));
    texts.extend([format!("{deep}+ a"), format!("{deep} a"), format!("/*{deep} a */+")]);
    // Long enough for the lanes.
    texts.push("a /** a */ /**/ /**/+ /*/**/ a */+ ".repeat(2000));
    for (grammar, comment_wins_ties) in [
        (format!("{COMMENT} {OPERATOR} {OTHERS}"), true),
        (format!("{OPERATOR} {COMMENT} {OTHERS}"), false),
        // A mode's own rule goes before an inherited one, though it is written later.
        (format!("{OPERATOR} {OTHERS} mode inner inherits default {{ {COMMENT} }}"), true),
    ] {
        let language = load_str(&grammar).unwrap();
        for text in &texts {
            let mut lexer = language.lexer(text.as_str());
            if let Some(mode) = language.mode("inner") {
                lexer.begin(mode);
            }
            let expected = lex_by_hand(text, comment_wins_ties);
            assert_eq!(lex_with(&language, lexer, text), expected, "{grammar}");
        }
    }
}

#[test]
fn with_no_opener_inside_it_lexes_as_without_nested() {
    let texts = texts("<>a\n", 6);
    for rival in [
        r#"token Rival = "<";"#,
        r#"token Rival = "<a";"#,
        r"token Rival = /<.*/;",
        r"token Rival = /<[a>]*$/;",
        r#"token Rival = /<a*/ before ">";"#,
        r#"token Rival = "<a" until "\n";"#,
        r#"token Rival = "<a" until ">>" NESTED;"#,
    ] {
        let comment = r#"token Comment = "<" until ">" NESTED;"#;
        for rules in [format!("{rival} {comment}"), format!("{comment} {rival}")] {
            let load = |word| {
                load_str(&format!("{} token Other = /[>a\\n]/;", rules.replace("NESTED", word)))
            };
            let (nested, plain) = (load("nested").unwrap(), load("").unwrap());
            for text in texts.iter().filter(|text| text.rfind('<') == Some(0)) {
                assert_eq!(lex(&nested, text), lex(&plain, text), "{rules}");
            }
        }
    }
}

#[test]
fn a_rejected_match_gives_way_to_the_next_longest() {
    let hooked = |rule: &str| rule.replace(';', " -> call(refuse);");
    for (grammar, text, first) in [
        (format!("{} {OPERATOR} {OTHERS}", hooked(COMMENT)), "/** a */", ("Op", "/**")),
        (format!("{COMMENT} {} {OTHERS}", hooked(OPERATOR)), "/*+*/", ("Comment", "/*+*/")),
        (format!("{COMMENT} {} {OTHERS}", hooked(OPERATOR)), "/**/++", ("Comment", "/**/")),
    ] {
        let language = load_str(&grammar).unwrap();
        let hooks = NamedHooks::new(&language, ()).on_token("refuse", |(), it| it.reject());
        let tokens = lex_with(&language, language.lexer(text).with_hooks(hooks.unwrap()), text);
        assert_eq!((&*tokens[0].0, &*tokens[0].1), first);
    }
}

#[derive(Debug, PartialEq, muskox::derive::Lexer)]
enum Kind {
    #[regex(r"[*/+]+")]
    Op,
    #[regex(r"/\*", until = r"\*/", nested)]
    Comment,
}

#[test]
fn the_derive_and_the_builder_agree() {
    let text = "/** /* a */ */+";
    let derived: Vec<_> = Kind::lexer(text).map(Result::unwrap).collect();
    assert_eq!(derived, [Kind::Comment, Kind::Op]);

    let mut builder = Builder::new("error", "skipped");
    builder.token("op", regex(r"[*/+]+"));
    builder.token("comment", literal("/*").until_nested(literal("*/")));
    let lexicon = builder.build().unwrap();
    let built: Vec<_> = lexicon.lexer(text).map(|it| it.kind).collect();
    assert_eq!(built, ["comment", "op"]);
}
