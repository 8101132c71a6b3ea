//! Indentation as tokens, in the lexer, in the parser, and alone.

use muskox::{Language, LayoutFilter, Lexeme, TokenKind, Tokens, load_str};

use crate::random::Random;

const TOKENS: &str = r#"
    skip Space = /[ \t\r\n]+/;
    skip Comment = /#[^\r\n]*/;
    skip Join = /\\\r?\n/;
    token Name = /[a-z]+/;
"#;

fn lines() -> Language {
    let rules = r#"
        layout lines(NEWLINE, INDENT, DEDENT) outside "(" ")", Join;
        File = Line*;
        Line = Name ("(" Name* ")")? (NEWLINE | ":" NEWLINE INDENT Line+ DEDENT);
    "#;
    load_str(&[TOKENS, rules].concat()).unwrap()
}

fn blocks() -> Language {
    let rules = r#"
        layout blocks(BEGIN, SEP, END) after "do" outside "(" ")", Join;
        File = list(Item, SEP);
        Item = (Name | "(" Item ")" | "do" BEGIN list(Item, SEP) END)+;
    "#;
    load_str(&[TOKENS, rules].concat()).unwrap()
}

fn show(language: &Language, text: &str, tokens: impl Iterator<Item = Lexeme>) -> String {
    let word = |token: Lexeme| match &text[token.span] {
        "" => language.token_name(token.kind),
        text => text,
    };
    tokens.filter(|token| !language.is_trivia(token.kind)).map(word).collect::<Vec<_>>().join(" ")
}

/// The tokens, and the line of each error. The iterator and the arrays must agree, and lose no text.
fn lex(language: &Language, text: &str) -> (String, Vec<usize>) {
    let mut lexer = language.lexer(text).with_trivia();
    let pulled: Vec<Lexeme> = lexer.by_ref().collect();
    let mut tokens = Tokens::new();
    language.lexer(text).read_all(&mut tokens);
    assert_eq!(pulled, tokens.iter().collect::<Vec<_>>(), "{text:?}");
    assert_eq!(pulled.iter().map(|token| &text[token.span]).collect::<String>(), text);
    let shown = show(language, text, pulled.into_iter());
    assert_eq!(show(language, text, language.lexer(text)), shown);
    let starts = lexer.diagnostics().iter().map(|error| error.location.unwrap().span.start);
    (shown, starts.map(|start| 1 + text[..start].matches('\n').count()).collect())
}

#[track_caller]
fn assert_clean(language: &Language, text: &str, expected: &str) {
    assert_eq!(lex(language, text), (expected.to_owned(), vec![]));
    assert_eq!(language.parse(text).errors(), []);
}

#[test]
fn lines_at_the_edges() {
    let language = lines();
    let nested = "a : NEWLINE INDENT b : NEWLINE INDENT c NEWLINE DEDENT DEDENT";
    assert_clean(&language, "a:\n  b:\n    c", nested);
    assert_clean(&language, "\u{FEFF}a:\n\tb:\n\t\tc\n", nested);
    let two = "a : NEWLINE INDENT b NEWLINE c NEWLINE DEDENT";
    assert_clean(&language, "a:\r\n  b\r\n\r\n # n\r\n  c\r\n ", two);
    let bracketed = "a : NEWLINE INDENT b ( c ) NEWLINE d NEWLINE DEDENT";
    assert_clean(&language, "a:\n  b (\nc)\n  d\n", bracketed);
    assert_clean(&language, "a:\n  b \\\n(c)\n  d\n", bracketed);
    assert_clean(&language, "\n # only this\n", "");
}

#[test]
fn a_wrong_indentation_is_one_error() {
    let language = lines();
    for text in ["a:\n    b\n  c\n  d\ne\n", "a:\n\tb\n        c\n"] {
        assert_eq!(lex(&language, text).1, [3]);
        assert_eq!(language.parse(text).errors().len(), 1);
    }
}

#[test]
fn blocks_begin_at_their_first_token() {
    let language = blocks();
    assert_clean(&language, "do a\n   b\n    c\nd", "do BEGIN a SEP b c END SEP d");
    assert_clean(&language, "do\r\n  a\r\n  # n\r\n  do b", "do BEGIN a SEP do BEGIN b END END");
    assert_clean(&language, "do\na", "do BEGIN END SEP a");
    assert_clean(&language, "x (do a\n      b) c", "x ( do BEGIN a SEP b END ) c");
    assert_clean(&language, "x (\na\nb)", "x ( a b )");
}

#[test]
fn a_block_spans_no_blank_lines_after_it() {
    let tree = lines().parse("a:\n  b\n\n  # c\n\nd\n");
    let lines = tree.root().descendants().filter(|node| node.name() == "Line");
    assert_eq!(lines.map(|node| node.text()).collect::<Vec<_>>(), ["b", "a:\n  b", "d"]);
}

#[test]
fn layout_tokens_balance_on_random_text() {
    let pieces = ["a", " ", "  ", "\t", "\n", "\n", "\r\n", "(", ")", " do ", "#c", "\\\n", "?"];
    for (language, [open, close]) in [(lines(), ["INDENT", "DEDENT"]), (blocks(), ["BEGIN", "END"])]
    {
        for seed in 0..200 {
            let random = &mut Random(seed);
            let length = if seed == 0 { 40_000 } else { random.below(60) };
            let text: String = (0..length).map(|_| random.pick(&pieces)).collect();
            let shown = lex(&language, &text).0;
            assert_eq!(shown.matches(open).count(), shown.matches(close).count(), "{text:?}");
        }
    }
}

#[test]
fn a_filter_works_alone() {
    let [word, space, newline, indent, dedent] = [10, 11, 12, 13, 14].map(TokenKind);
    let (mut filter, text) = (LayoutFilter::lines(newline, indent, dedent), "a\n b");
    for (kind, span) in [(word, 0..1), (space, 1..3), (word, 3..4)] {
        let bytes = &text.as_bytes()[span.clone()];
        filter.push(Lexeme::new(kind, span), bytes, kind == space).unwrap();
    }
    filter.finish();
    let kinds: Vec<_> = std::iter::from_fn(|| filter.pop()).map(|token| token.kind).collect();
    assert_eq!(kinds, [word, newline, space, indent, word, newline, dedent]);
}

#[test]
fn a_token_of_the_layout_can_take_part_in_soft() {
    for (soft, text, lines) in
        [(r#"soft ";" as NEWLINE;"#, "a; b\nc", 3), (r#"soft NEWLINE as Name;"#, "a b\nc", 2)]
    {
        let rules = r#"
            layout lines(NEWLINE, INDENT, DEDENT);
            File = Line*;
            Line = Name NEWLINE (INDENT Line+ DEDENT)? | Name Name Name | "(" Line ";" ")";
        "#;
        let language = load_str(&[TOKENS, soft, rules].concat()).unwrap();
        let tree = language.parse(text);
        assert_eq!(tree.errors(), []);
        assert_eq!(tree.root().descendants().filter(|it| it.name() == "Line").count(), lines);
        let mut random = Random(1);
        for _ in 0..2000 {
            let pieces = ["a ", "a\n", "\n", "  ", ";", "(", ")", "?"];
            let text = String::from_iter((0..12).map(|_| pieces[random.below(pieces.len())]));
            assert_eq!(String::from_iter(language.parse(&text).tokens().map(|it| it.text())), text);
        }
    }
}
