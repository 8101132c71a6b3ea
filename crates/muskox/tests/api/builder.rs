//! Lexers that are defined while the program runs, and all that their actions can do.

use muskox::builder::{Builder, Lexicon, eof, literal, regex};
use muskox::{Include, ModeId, Unit};

type Kind = &'static str;
type Log = Vec<String>;

fn builder() -> Builder<Kind, Log> {
    let mut builder = Builder::with_state("error", "skipped");
    builder.skip(literal(" "));
    builder
}

/// The tokens, and then what the actions logged.
fn lexed(lexicon: &Lexicon<Kind, Log>, text: &str) -> String {
    let (mut lexer, mut words) = (lexicon.lexer(text), Vec::new());
    while let Some(token) = lexer.next() {
        words.push(format!("{}:{}", token.kind, lexer.text(token)));
    }
    words.extend(lexer.into_state());
    words.join(" ")
}

#[test]
fn an_action_gives_a_value() {
    let mut builder = builder();
    builder.define("digit", regex("[0-9]"));
    builder.token("number", regex("{digit}+")).action(|matched, _| {
        let value: f64 = matched.text().parse().unwrap();
        matched.set_value(value);
    });
    builder.token("operator", regex("[-+*/^()]"));
    let lexicon = builder.build().unwrap();
    let (mut lexer, mut values) = (lexicon.lexer("1 + 20 * 3 / 4*(5+6)"), Vec::new());
    while lexer.next().is_some() {
        values.extend(lexer.take_value::<f64>());
    }
    assert_eq!((values, lexer.next_location().span.end), (vec![1., 20., 3., 4., 5., 6.], 20));
    assert_eq!(lexed(&lexicon, "1ss"), "number:1 error:s error:s");
}

#[test]
fn a_string_is_decoded_in_a_mode_and_spans_its_quotes() {
    let mut builder = Builder::<Kind, String>::with_state("error", "skipped");
    let (plain, verbatim) = (builder.mode("plain"), builder.mode("verbatim"));
    builder.token("string", literal("\"")).push(plain).more();
    builder.token("string", literal("@\"")).push(verbatim).more();
    for (mode, pattern, decode) in [
        (plain, r#"[^"\\]"#, 1),
        (plain, r#"\\""#, 1),
        (verbatim, r#"[^"]|"""#, 1),
        (plain, r"\\x[0-9a-f]{2}", 2),
        (plain, r"\\u[0-9a-f]{4}", 4),
    ] {
        builder.token("string", regex(pattern)).in_mode(mode).more().action(move |it, decoded| {
            let tail = &it.text()[it.text().len() - decode..];
            let code = u32::from_str_radix(tail, 16).ok().filter(|_| decode > 1);
            decoded.extend(code.and_then(char::from_u32).or(tail.chars().next()));
        });
    }
    let closer = builder.token("string", literal("\"")).in_mode(plain).in_mode(verbatim);
    closer.pop().action(|matched, decoded| matched.set_value(std::mem::take(decoded)));
    builder.token("error", eof()).in_mode(plain).error("this string is never closed");
    let lexicon = builder.build().unwrap();
    for (text, value) in
        [(r#""aabb\"ccd\u0045\x47""#, "aabb\"ccdEG"), (r#"@"abcd\n""\r""#, r#"abcd\n"\r"#)]
    {
        let mut lexer = lexicon.lexer(text);
        assert_eq!(lexer.next().unwrap().span.len(), text.len());
        assert_eq!(lexer.take_value::<String>().unwrap(), value);
    }
    let mut lexer = lexicon.lexer("\"\"\"ab");
    assert_eq!(lexer.by_ref().count(), 2);
    assert_eq!(lexer.diagnostics()[0].location.unwrap().span.start, 2);
}

#[test]
fn rejected_matches_come_by_length_and_then_by_rule() {
    let mut builder = builder();
    for (number, pattern) in (1..).zip(["abc{2,}", "(abcc)", "(abc)"]) {
        builder.token("word", regex(pattern)).action(move |matched, log| {
            log.push(format!("{number}/{}", matched.text().len()));
            matched.reject();
        });
    }
    let lexed = lexed(&builder.build().unwrap(), "abccc");
    assert!(lexed.starts_with("error:a") && lexed.ends_with(" 1/5 1/4 2/4 3/3"), "{lexed}");
}

#[test]
fn a_rejection_keeps_the_candidates_of_the_mode_in_which_the_match_began() {
    let mut builder = builder();
    let mode = builder.mode_inheriting("m", [ModeId::DEFAULT]);
    builder.token("m_cart", literal("cart")).in_mode(mode);
    builder.skip(literal("cart")).begin(mode).action(|matched, log| {
        log.push("try1".into());
        matched.reject();
    });
    builder.skip(regex("[a-z]{4}")).action(|matched, log| {
        log.push("try2".into());
        matched.reject();
    });
    builder.token("car", literal("car"));
    builder.token("m_t", literal("t")).in_mode(mode);
    builder.token("ch", regex("[a-z]"));
    assert_eq!(lexed(&builder.build().unwrap(), "cart"), "car:car m_t:t try1 try2");
}

#[test]
fn more_and_trailing_context() {
    let mut builder = builder();
    builder.skip(literal("$")).more();
    builder.token("head", regex("a+").before(regex("b*c")));
    builder.token("var", regex("[a-z]"));
    let lexed = lexed(&builder.build().unwrap(), "$$x aabbc");
    assert_eq!(lexed, "var:$$x head:aa var:b var:b var:c");
}

#[test]
fn text_that_is_given_back_decides_where_lines_start() {
    let keeping = |pattern: &str, length| {
        let mut builder = builder();
        builder.token("bullet", regex(r"^\*"));
        builder.token("star", regex(r"\*"));
        builder.token("id", regex("[a-z]+"));
        builder.token("blank", regex(r"^\n"));
        builder.token("nl", regex(r"\n"));
        builder.token("kept", literal(pattern)).action(move |matched, _| {
            matched.bump();
            matched.keep(length);
        });
        builder.build().unwrap()
    };
    assert_eq!(lexed(&keeping(";\n*", 2), "a;\n*b"), "id:a kept:;\n bullet:* id:b");
    assert_eq!(lexed(&keeping(";\n", 1), "a;\n*b"), "id:a kept:; nl:\n bullet:* id:b");
    assert_eq!(lexed(&keeping("@", 1), "@pqr"), "kept:@ id:pqr");
}

#[test]
fn lines_count_looked_ahead_and_unmatched_breaks_once() {
    let mut builder = builder();
    builder.token("do", literal("do").before(regex(r"[ \n]")));
    builder.token("id", regex("[a-z]+"));
    let lexicon = builder.build().unwrap();
    for (text, lines) in [("do\nx\ndo\ny", &[1, 2, 3, 4][..]), ("a\n\nb", &[1, 3])] {
        let mut lexer = lexicon.lexer(text);
        let tokens: Vec<_> = lexer.by_ref().filter(|token| token.kind != "error").collect();
        let source = lexer.sources().get(tokens[0].source).unwrap();
        let line = |start| source.line_column(start, Unit::Bytes).line;
        assert_eq!(tokens.iter().map(|it| line(it.span.start)).collect::<Vec<_>>(), lines);
    }
}

#[test]
fn includes_nest_and_no_token_crosses_their_edges() {
    let mut builder = builder();
    builder.token("id", regex("[a-z]+"));
    builder.skip(regex("@[A-Z]")).action(|matched, _| {
        let (name, text) = if matched.text() == "@A" { ("A", "p @B q") } else { ("B", "r") };
        matched.include_text(name, text, Include::new());
    });
    let lexed = lexed(&builder.build().unwrap(), "x @A y @Bz");
    assert_eq!(lexed.replace("id:", ""), "x p r q y r z");
}

#[test]
fn a_recognizer_replaces_the_rules_or_leaves_a_token_to_them() {
    let mut builder = builder();
    builder.token("id", regex("[a-z]+"));
    let (note, lexicon) = (builder.kind("note"), builder.build().unwrap());
    let lexer = lexicon.language().lexer("# a b\r\nc").with_recognizer(|matched| {
        if matched.at_line_start() && matched.eat("#") {
            matched.bump_to_line_end();
            matched.accept(note);
        } else if matched.eat("\r\n") {
            matched.skip();
        } else {
            matched.reject();
        }
    });
    let tokens: Vec<_> =
        lexicon.attach(lexer, Log::new()).map(|it| (it.kind, it.span.end)).collect();
    assert_eq!(tokens, [("note", 5), ("id", 8)]);
}

#[test]
fn options_and_layout() {
    let mut builder = builder();
    builder.caseless();
    builder.first_match();
    builder.layout_lines("newline", "indent", "dedent");
    builder.skip(literal("\n"));
    builder.token("if", literal("if"));
    builder.token("id", regex("[a-z]+"));
    let lexed = lexed(&builder.build().unwrap(), "IFfy\n  x");
    assert_eq!(lexed, "if:IF id:fy newline: indent: id:x newline: dedent:");
}

#[test]
fn a_mistake_names_the_line_of_rust_that_made_it() {
    let mut builder = builder();
    let (_, line) = (builder.token("id", regex("[a-")), line!());
    let message = builder.build().unwrap_err().to_string();
    assert!(message.contains(&format!("builder.rs:{line}")), "{message}");
}

#[test]
fn line_breaks_end_statements() {
    let mut builder = builder();
    builder.skip(literal("\n"));
    for kind in ["a", ".", "(", ")", "{", "}"] {
        builder.token(kind, literal(kind));
    }
    builder.layout_newlines("end", ["a", ")"], ["."]);
    builder.brackets("(", ")");
    builder.inside("{", "}");
    let lexicon = builder.build().unwrap();
    let kinds: Vec<_> = lexicon.lexer("a.\na\n.a\n(a\n{a\n})").map(|token| token.kind).collect();
    assert_eq!(kinds.join(" "), "a . a . a end ( a { a end } ) end");

    let mut builder = self::builder();
    builder.inside("{", "}");
    assert!(builder.build().unwrap_err().to_string().contains("`inside` needs `layout_newlines`"));
}
