//! Lexers that are defined at run time.

use muskox::builder::{Builder, Lexicon, Match, Pattern, eof, literal, regex};

type Kind = &'static str;

fn kinds<S: Default>(lexicon: &Lexicon<Kind, S>, text: &str) -> String {
    lexicon.lexer(text).map(|token| token.kind).collect::<Vec<_>>().join(" ")
}

fn word(matched: &mut Match<Kind>, count: &mut usize) {
    *count += 1;
    if matched.text() == "t" && *matched.kind() == "word" && matched.alternatives().is_empty() {
        matched.accept("type");
    }
}

#[test]
fn rules_modes_and_actions() {
    let mut builder = Builder::<Kind, usize>::with_state("error", "skipped");
    let tag = builder.mode("tag");
    let inner = builder.mode_inheriting("inner", [tag]);
    builder.define("digit", regex("[0-9]"));
    builder.skip(literal(" ")).in_every_mode();
    builder.token("comment", literal("(*").until_nested(literal("*)")));
    builder.token("comment", literal("{").until(literal("}")));
    builder.trivia("comment");
    builder.token("word", regex("[a-z]+")).action(word);
    builder.token("if", literal("if").caseless());
    let size: Pattern = regex("{digit}+").then(literal("k")).before(literal("b"));
    builder.token("size", size);
    builder.token("tag", literal("<")).push(tag).more();
    builder.token("tag", literal("/")).in_mode(tag).begin(inner).more();
    builder.token("tag", literal(">")).in_mode(tag).pop();
    builder.token("error", eof()).in_mode(tag).error("never closed");
    let id = builder.kind("type");
    builder.soft("if", "word");
    let lexicon = builder.build().unwrap();
    assert_eq!(kinds(&lexicon, "IF t (* (* *) *) {} 1kb </>"), "if type size word tag");
    assert_eq!((lexicon.id(&"type"), *lexicon.kind(id)), (Some(id), "type"));
    assert_eq!(lexicon.fallback(&"if"), Some(&"word"));
    assert!(lexicon.warnings().is_empty() && lexicon.sources().iter().len() > 0);

    let mut lexer = lexicon.attach(lexicon.language().lexer("a b"), 10).with_trivia();
    *lexer.state_mut() += 10;
    assert_eq!((lexer.by_ref().count(), *lexer.state(), lexer.into_state()), (3, 22, 22));
}

#[test]
fn options_and_layout() {
    let with = |layout: fn(&mut Builder<Kind>)| {
        let mut builder = Builder::new("error", "skipped");
        builder.caseless();
        builder.bytes();
        builder.first_match();
        builder.skip(regex(r"\s+"));
        builder.token("join", literal("\\\n"));
        builder.trivia("join");
        for text in ["do", "a", "(", ")"] {
            builder.token(text, literal(text));
        }
        layout(&mut builder);
        builder.brackets("(", ")");
        builder.join("join");
        kinds(&builder.build().unwrap(), "DO\n a(\n)\\\na")
    };
    assert_eq!(with(|it| it.layout_lines(";", ">", "<")), "do ; > a ( ) a ; <");
    assert_eq!(with(|it| it.layout_blocks("{", ";", "}", ["do"])), "do { a ( ) a }");
}
