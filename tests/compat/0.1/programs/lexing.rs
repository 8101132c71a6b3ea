//! Lexers, their hooks and the layout filter.

use muskox::{
    Diagnostic, Files, HookId, Hooks, Include, Language, LayoutFilter, Lexeme, Match, ModeId,
    NamedHooks, SourceId, TokenKind, Tokens,
};

fn words() -> Language {
    let grammar = r#"
        skip Space = /\s+/;
        token Word = /[a-z]+/ -> call(word);
        token Letter = /[a-z]/ before "!";
        token Open = "<" -> push(tag);
        mode tag inherits default { token Close = ">" -> pop; }
    "#;
    muskox::load_str(grammar).unwrap()
}

/// The texts of the tokens, with `hook` on every word.
fn with_hook(text: &str, mut hook: impl FnMut(&mut Match)) -> String {
    let language = words();
    let mut files = Files::new();
    files.insert("other.txt", "x y");
    let hooks = NamedHooks::new(&language, 0).on_token("word", |_, matched| hook(matched)).unwrap();
    let mut lexer =
        language.lexer(text).with_name("main.txt").with_provider(files).with_hooks(hooks);
    let mut texts = Vec::new();
    while let Some(token) = lexer.next() {
        texts.push(lexer.text(token).to_owned());
    }
    *lexer.hooks_mut().state_mut() += 1;
    assert_eq!((*lexer.hooks().state(), lexer.into_hooks().into_state()), (1, 1));
    texts.join("|")
}

#[test]
fn a_hook_changes_its_token() {
    assert_eq!(with_hook("abc", |it| it.keep(2)), "ab|c");
    assert_eq!(with_hook("abc", |it| it.give_back(it.bytes().len() - 1)), "a|b|c");
    assert_eq!(with_hook("a<", |it| it.more()), "a<");
    assert_eq!(with_hook("a<", |it| it.skip()), "<");
    let shorter = |it: &mut Match| {
        if !it.alternatives().is_empty() {
            it.reject();
        }
    };
    assert_eq!(with_hook("ab", shorter), "a|b");
    let by_hand = |it: &mut Match| {
        assert!(it.peek() == Some('1') && it.bump() == Some('1'));
        it.bump_while(|character| character.is_ascii_digit());
        assert!(it.is_followed_by("=") && it.eat("=") && !it.at_line_end());
        it.bump_to_line_end();
        assert!(!it.at_line_start() && !it.at_source_start() && !it.at_source_end());
        assert_eq!((it.span(), it.line_column().column), (it.location().span, 1));
        it.accept(it.kind());
    };
    assert_eq!(with_hook("a12= b\n", by_hand), "a12= b");
}

#[test]
fn a_hook_changes_the_mode_and_the_source() {
    let enter = |it: &mut Match| {
        let tag = it.language().mode("tag").unwrap();
        it.push(ModeId::DEFAULT);
        it.begin(tag);
        assert!(it.mode() == tag && it.mode_entered_at().is_some());
        it.push(tag);
        it.pop();
    };
    assert_eq!(with_hook("a>", enter), "a|>");
    let include = |it: &mut Match| match it.text() {
        "a" => assert!(it.include("other.txt", Include::new()).is_some()),
        "b" => assert!(it.include_text("b.txt", "c d", Include::new()).is_some()),
        "c" => assert!(it.sources().iter().len() == 3 && it.leave()),
        "x" => it.error("wrong"),
        _ => it.report(Diagnostic::info("mine", "seen")),
    };
    assert_eq!(with_hook("a b e", include), "a|x|y|b|c|e");
}

#[test]
fn steering_from_outside() {
    struct Lengths;
    impl Hooks for Lengths {
        fn token(&mut self, _: HookId, matched: &mut Match) {
            matched.set_value(matched.text().len());
        }
    }
    let language = words();
    let mut lexer = language.lexer("ab ? c").with_hooks(Lengths);
    let start = lexer.checkpoint();
    let first = lexer.next().unwrap();
    assert_eq!((lexer.take_value(), lexer.bytes(first)), (Some(2_usize), &b"ab"[..]));
    assert_eq!(
        (first.source, first.location().span.end),
        (SourceId::FIRST, lexer.next_location().span.end)
    );
    assert_eq!(lexer.next().unwrap().kind, TokenKind::ERROR);
    lexer.report(Diagnostic::warning("mine", "careful"));
    assert_eq!((lexer.diagnostics().len(), lexer.counts().warnings), (2, 1));
    assert_eq!(lexer.take_diagnostics()[0].code, "unmatched-text");
    lexer.restore(&start);
    lexer.seek(5);
    lexer.push(lexer.language().mode("tag").unwrap());
    lexer.begin(ModeId::DEFAULT);
    lexer.pop();
    let inner = lexer.include_text("d.txt", "d", Include::new().returning_by_hand().releasing());
    assert_eq!((lexer.next().map(|token| token.source), lexer.next()), (inner, None));
    assert!(lexer.leave() && lexer.include("absent.txt", Include::new()).is_none());
    assert_eq!((lexer.mode(), lexer.sources().iter().len()), (ModeId::DEFAULT, 2));
    assert_eq!(lexer.count(), 1);
}

#[test]
fn arrays_streams_and_recognizers() {
    let (language, mut tokens) = (words(), Tokens::new());
    language.lexer("\u{FEFF}ab c").read_all(&mut tokens);
    assert_eq!((tokens.ends(), tokens.kinds()[0]), (&[3, 5, 6, 7][..], TokenKind::SKIPPED));
    assert!(tokens.len() == 4 && !tokens.is_empty() && tokens.get(3) == tokens.iter().last());
    assert!(!tokens.kinds().contains(&TokenKind::END) && tokens.kinds()[1].index() > 2);
    assert_eq!(language.lexer_from_reader(&b"ab c"[..]).with_trivia().count(), 3);
    let word = language.token_kind("Word").unwrap();
    let dots = |it: &mut Match| if it.eat("...") { it.accept(word) } else { it.reject() };
    assert_eq!(
        language.lexer("a...").with_recognizer(dots).filter(|it| it.kind == word).count(),
        2
    );
}

#[test]
fn layout_filters_alone() {
    let [word, space, open, close, first, second, third] =
        [3, 4, 5, 6, 7, 8, 9].map(TokenKind::new);
    let run = |mut filter: LayoutFilter| {
        for (kind, span) in [(word, 0..1), (space, 1..3), (word, 3..4)] {
            filter.push(Lexeme::new(kind, span.clone()), &b"a\n b"[span], kind == space).unwrap();
        }
        filter.finish();
        std::iter::from_fn(|| filter.pop()).filter(|token| token.span.is_empty()).count()
    };
    let lines = || LayoutFilter::lines(first, second, third).with_brackets(open, close);
    assert_eq!((run(lines()), run(lines().with_join(space))), (4, 1));
    assert_eq!(run(LayoutFilter::blocks(first, second, third, &[open])), 0);
}
