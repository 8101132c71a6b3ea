//! Each mistake is one compile error, on the part of the attribute that makes it.

/// Checks that `source` draws one error, on `place`, whose message holds `words`.
#[track_caller]
fn refuses(source: &str, place: &str, words: &str) {
    let (_, errors) = crate::expand(&syn::parse_str(source).unwrap());
    let [error] = &errors[..] else { panic!("{errors:#?}") };
    assert_eq!(error.span().source_text().as_deref(), Some(place), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[track_caller]
fn refuses_rule(attribute: &str, place: &str, words: &str) {
    refuses(
        &format!("enum T {{ #[regex(\"[x-z]\")] First, #[{attribute}] Second }}"),
        place,
        words,
    );
}

#[test]
fn a_bad_pattern_is_shown_where_it_is_wrong() {
    refuses_rule(r#"regex("ab(c")"#, r#""ab(c""#, "unclosed group\n  ab(c\n    ^\n");
    refuses_rule(r#"regex("é[")"#, r#""é[""#, "\n  é[\n   ^\n");
    refuses_rule(r#"regex("a", before = "b)")"#, r#""b)""#, "unopened group");
    refuses_rule(r#"regex("a.*?b")"#, r#""a.*?b""#, "`until = \"closer\"`");
    refuses_rule(r#"regex(r"a\b")"#, r#"r"a\b""#, "`before = r\"\\W\"`");
    refuses_rule(r#"regex("(?&nope)")"#, r#""(?&nope)""#, "no pattern named `nope`");
    refuses_rule(r#"regex(b"\xFF")"#, r#"b"\xFF""#, "utf8 = false");
    refuses_rule(r#"token(b"\xFF")"#, r#"b"\xFF""#, "utf8 = false");
    refuses_rule("token(1)", "1", "expected a pattern");
    refuses(r#"#[lexer(subpattern a = "*")] enum T {}"#, r#""*""#, "repetition operator");
}

#[test]
fn a_rule_that_cannot_work_is_refused() {
    refuses_rule(r#"regex("a*")"#, r#""a*""#, "`Second` matches the empty string");
    refuses_rule(r#"token("")"#, r#""""#, "matches the empty string");
    refuses_rule(r#"regex("[yz]")"#, r#""[yz]""#, "can never match\nnote: `First` takes `y`");
    refuses_rule("token(eof, more)", "eof", "no token follows");
    refuses_rule(r#"token(eof, before = "a")"#, r#""a""#, "no text comes after");
    refuses_rule(r#"token("a", more, f)"#, "f", "would never run");
}

#[test]
fn a_bad_option_is_named() {
    refuses_rule(r#"token("a", priorty = 1)"#, "priorty", "the options are callback, priority");
    refuses_rule(r#"token("a", f, g)"#, "g", "`callback` is given twice");
    refuses_rule(r#"token("a", nested)"#, "nested", "comes after `until");
    refuses_rule(r#"token("a", push = Text)"#, "Text", "`#[lexer(mode Text)]`");
    refuses_rule(r#"token("a", mode = default)"#, "default", "did you mean `Default`?");
    refuses("#[lexer(mode A: B, mode B)] enum T {}", "B", "no earlier mode named `B`");
    refuses("#[lexer(mode A, mode A)] enum T {}", "A", "defined twice");
    refuses("#[lexer(source = str)] enum T {}", "source", "no option `source`");
}

#[test]
fn a_lifetime_must_be_the_enums_own() {
    refuses("enum T<'a, 'b> {}", "'b", "`#[lexer(lifetime = 'a)]`");
    refuses("#[lexer(lifetime = 'b)] enum T<'a> {}", "'b", "no lifetime `'b`");
}

#[test]
fn a_tie_that_logos_settles_otherwise_draws_a_warning() {
    let warns = |first: &str, second: &str| {
        let source = format!("enum T {{ #[{first}] First, #[{second}] Second }}");
        let (code, errors) = crate::expand(&syn::parse_str(&source).unwrap());
        assert!(errors.is_empty(), "{errors:?}");
        code.to_string().contains("logos would make")
    };
    assert!(warns(r#"regex("[a-z]+")"#, r#"regex("(?i)select")"#));
    assert!(warns(r#"regex("[a-z]+", priority = 3)"#, r#"regex("(?i)select")"#));
    assert!(warns(r#"regex(r"\p{L}\p{L}+", priority = 5)"#, r#"regex("[é-ü]{3}|[0-9]{3}")"#));
    assert!(!warns(r#"regex("(?i)select")"#, r#"regex("[a-z]+")"#));
    assert!(!warns(r#"regex("[a-z]+")"#, r#"regex("[0-9]+x")"#));
    assert!(!warns(r#"regex("[a-z]+")"#, r#"regex("(?i)select", priority = 1)"#));
}

#[test]
fn only_a_plain_enum_is_a_lexer() {
    refuses("struct T;", "T", "only be derived for an enum");
    refuses("enum T<'a, V> {}", "V", "only one parameter");
    refuses(r#"enum T { #[token("a")] A(u8, u8) }"#, "(u8, u8)", "in a tuple or a struct");
    refuses(r#"#[token("a")] enum T {}"#, r#"#[token("a")]"#, "belongs on a variant");
}
