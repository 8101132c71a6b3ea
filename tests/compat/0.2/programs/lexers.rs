//! What the builder and the derive gained.

use muskox::builder::{Builder, label, literal, regex};
use muskox::derive::Lexer;

#[test]
fn the_builder() {
    let mut builder = Builder::new("error", "skipped");
    builder.skip(regex(r"\s+"));
    let opener = literal("[").then(regex("=*").with_label("level")).then(literal("["));
    builder.token("long", opener.until(literal("]").then(label("level")).then(literal("]"))));
    for sign in [".", "(", ")", "{", "}"] {
        builder.token(sign, literal(sign));
    }
    builder.layout_newlines("end", ["long", ")"], ["."]);
    builder.brackets("(", ")");
    builder.inside("{", "}");
    let lexicon = builder.build().unwrap();
    let kinds =
        Vec::from_iter(lexicon.lexer("[=[]]]=]\n.([[]]\n{[[]]\n})").map(|token| token.kind));
    assert_eq!(kinds.join(" "), "long . ( long { long end } ) end");
}

#[test]
fn the_derive() {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Fault(usize);

    #[derive(Lexer, Debug, PartialEq)]
    #[lexer(lifetime = 'text, error(Fault, |lexer| Fault(lexer.span().start)))]
    enum Token<'other, 'text> {
        #[regex("a+")]
        Text(&'text str),
        #[token("b", |_| "fixed")]
        Other(&'other str),
    }

    #[derive(Lexer, Debug, PartialEq)]
    #[lexer(lifetime = none, export_dir = "ignored")]
    enum Fixed<'s> {
        #[token("b", |_| "fixed")]
        Other(&'s str),
    }

    let tokens = Vec::from_iter(Token::lexer("aab?"));
    assert_eq!(tokens, [Ok(Token::Text("aa")), Ok(Token::Other("fixed")), Err(Fault(3))]);
    let token: Fixed<'static> = Fixed::lexer(&String::from("b")).next().unwrap().unwrap();
    assert_eq!(token, Fixed::Other("fixed"));
}
