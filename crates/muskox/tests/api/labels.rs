//! A closer that repeats its opener is the first one that does, and ranks as a plain one.

use muskox::builder::{Builder, label, literal, regex};
use muskox::{Engine, load_str};

use crate::engines::Trickle;
use crate::nested::{lex, lex_with, texts};
use crate::random::Random;

#[test]
fn it_ends_where_a_plain_closer_with_the_same_text_does() {
    let bodies = texts("ab:", 6);
    for (before, after) in [("", r#"":""#), (r#"":""#, ""), ("/a:*/", "/b|:a/"), ("/b?/", "/a+:/")]
    {
        let grammar = format!(r#"token A = "<" tag:/[ab]*/ ">" until {before} tag {after};"#);
        let labelled = load_str(&grammar).unwrap();
        for tag in ["a", "aa", "aab", "aba", "abab"] {
            let plain = format!(r#"token A = "<{tag}>" until {before} "{tag}" {after};"#);
            let plain = load_str(&plain).unwrap();
            for text in bodies.iter().map(|body| format!("<{tag}>{body}{tag}:a")) {
                assert_eq!(lex(&labelled, &text), lex(&plain, &text), "{grammar}");
            }
        }
    }
}

#[test]
fn it_competes_as_a_plain_closer_does() {
    let texts = texts("<>a\n", 6);
    for rival in
        [r#""<""#, r#""<a>""#, "/<.*/", "/<[a>]*$/", r#"/<a*/ before ">""#, r#""<a" until "\n""#]
    {
        let rival = format!("token Rival = {rival};");
        for option in ["", "option first_match;"] {
            for order in [format!("{rival} token A = @;"), format!("token A = @; {rival}")] {
                let load = |it| load_str(&format!("{option} {}", order.replace('@', it))).unwrap();
                let labelled = load(r#""<" tag:"a" until tag ">""#);
                let nested = load(r#""<a" until "a>" nested"#);
                for text in texts.iter().filter(|text| text.rfind('<') == Some(0)) {
                    assert_eq!(lex(&labelled, text), lex(&nested, text), "{option} {order}");
                }
            }
        }
    }
}

/// A search that began again at each offset would take some 10^10 steps.
#[test]
fn a_long_label_that_nearly_matches_everywhere_is_found_in_one_pass() {
    let language = load_str(r#"token A = tag:/a+/ ":" until tag "b"; token B = "c";"#).unwrap();
    let token = format!("{}:{}b", "a".repeat(100_000), "a".repeat(300_000));
    let text = format!("{token}c");
    let expected = [("A".to_owned(), token), ("B".to_owned(), "c".to_owned())];
    for engine in Engine::available() {
        assert!(lex(&language.with_engine(engine).unwrap(), &text) == expected, "{engine}");
    }
    let stream = language.lexer_from_reader(Trickle(text.as_bytes(), Random(0)));
    assert!(lex_with(&language, stream, &text) == expected);
}

#[test]
fn the_builder_has_labels() {
    let mut builder = Builder::new("error", "skipped");
    let level = literal("=").then(regex("-*")).with_label("level");
    builder.token("long", literal("[").then(level).until(label("level").then(literal("]"))));
    let lexicon = builder.build().unwrap();
    let ends: Vec<_> = lexicon.lexer("[=-=]=-][==]").map(|it| it.span.end).collect();
    assert_eq!(ends, [8, 12]);

    let mut builder = Builder::new("error", "skipped");
    builder.token("long", literal("[").then(label("level")));
    let error = builder.build().unwrap_err().to_string();
    assert!(error.contains("invalid-label") && error.contains("`.with_label(name)`"), "{error}");
}
