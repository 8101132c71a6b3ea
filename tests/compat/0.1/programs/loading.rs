//! Grammars and tables that are loaded at run time.

use muskox::{Dialect, Files, Grammar, Language, LoadError, LrMethod};

fn load(name: &str) -> Language {
    muskox::load(format!("0.1/grammars/{name}")).unwrap()
}

fn sexp(language: &Language, text: &str) -> String {
    language.parse(text).sexp().to_string()
}

#[test]
fn stored_tables_give_what_their_grammars_give() {
    let stored = [
        ("script", include_str!("../inputs/all.script")),
        ("lines", "WHILE a\n  f(b\nc) \\\n\ng()"),
        ("blocks", "a do b\n     c"),
        ("settled", "-n*n-n;**;n;"),
    ];
    for (name, text) in stored {
        let json = std::fs::read_to_string(format!("0.1/generated/{name}.tables.json")).unwrap();
        let language = Language::from_json(&json).unwrap();
        let expected = sexp(&load(&format!("{name}.mox")), text);
        assert_eq!(sexp(&language, text), expected);
        assert_eq!(sexp(&Language::from_json(&language.to_json()).unwrap(), text), expected);
        assert_eq!(sexp(&Language::from_bytes(&language.to_bytes()).unwrap(), text), expected);
    }
    assert!(matches!(Language::from_bytes(&[127]), Err(LoadError::UnknownFormat(127))));
    assert!(matches!(Language::from_bytes(&[1]), Err(LoadError::Damaged(_))));
}

#[test]
fn a_lexer_over_bytes_that_takes_the_first_match() {
    let stored = Language::from_json(include_str!("../generated/bytes.tables.json")).unwrap();
    for language in [load("bytes.mox"), stored] {
        let lengths: Vec<_> = language.lexer(&b"abc\xFF"[..]).map(|it| it.span.len()).collect();
        assert_eq!(lengths, [1, 2, 1]);
    }
}

#[test]
fn settings_warnings_and_errors() {
    let mut files = Files::new();
    files.insert("a.mox", "let unused = /a/; A = \"a\";");
    let grammar = Grammar::from_text("b.mox", "import \"a.mox\"; let spare = /b/;");
    let compiled = grammar.with_provider(&files).with_lr_method(LrMethod::Lalr).compile().unwrap();
    assert_eq!((&*compiled.warnings[0].code, compiled.sources.iter().len()), ("unused-pattern", 2));
    files.remove("a.mox");
    assert!(Grammar::from_path("a.mox").with_provider(&files).compile().is_err());

    let error: muskox::GrammarError = muskox::load_str("A = B;").unwrap_err();
    assert!(error.diagnostics()[0].render_in(error.sources()).contains("A = B;"));

    let lexer = Grammar::from_path("0.1/grammars/plain.l");
    let pair = Grammar::from_path("0.1/grammars/plain.y").with_lexer(lexer);
    let language = pair.with_dialect(Dialect::Gnu).compile().unwrap().language;
    assert_eq!(sexp(&language, "1+2"), r#"(sum (sum "1") "+" (sum "2"))"#);
    assert_ne!(Dialect::GardensPoint, Dialect::Rust);
    assert_ne!(LrMethod::Ielr, LrMethod::Canonical);
}

#[test]
fn names() {
    let language = load("script.mox");
    let space = language.token_kind("Space").unwrap();
    assert!(language.token_name(space) == "Space" && language.is_trivia(space));
    assert_eq!(language.node_name(language.node_kind("If").unwrap()), "If");
    assert_eq!(language.mode("default"), Some(muskox::ModeId::DEFAULT));
    assert_eq!(language.starts().collect::<Vec<_>>(), ["Script", "Expr"]);
    let tree = language.parser().with_start(language.start("Expr").unwrap()).parse("1");
    assert_eq!(tree.root().name(), "Literal");
    assert!(language.hook("declare").is_some());
}
