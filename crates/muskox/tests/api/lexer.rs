//! What a lexer does beyond matching: streams, checkpoints, messages, and hooks that go wrong.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use muskox::{
    Diagnostic, Files, Hooks, Include, Language, Lexer, NamedHooks, Severity, Tokens, load_str,
};

fn words() -> Language {
    let grammar = r#"
        skip Space = /\s+/;
        token Word = /[a-z]+/;
        token Open = "[" -> push(inner);
        token Semicolon = ";";
        skip Include = /@[A-Z]/ -> call(include);
        mode inner inherits default { token Inner = /[a-z]+/; token Close = "]" -> pop; }
    "#;
    load_str(grammar).unwrap()
}

fn includes(language: &Language, how: Include) -> impl Hooks + use<> {
    let hooks = NamedHooks::new(language, ()).on_token("include", move |(), matched| {
        let name = matched.text()[1..].to_owned();
        matched.include(name, how);
    });
    hooks.unwrap()
}

fn files() -> Files {
    let mut files = Files::new();
    for (name, text) in [("A", "p @B [q"), ("B", "r"), ("C", "\n@D"), ("D", "\n\n?@C")] {
        files.insert(name, text);
    }
    files
}

/// Up to `count` tokens, each as its kind and its text.
fn pull(lexer: &mut Lexer<'_, impl Hooks>, count: usize) -> String {
    let mut shown = Vec::new();
    while let Some(token) = (shown.len() < count).then(|| lexer.next()).flatten() {
        shown.push(format!("{}:{}", lexer.language().token_name(token.kind), lexer.text(token)));
    }
    shown.join(" ")
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| &*diagnostic.code).collect()
}

#[test]
fn a_huge_token_and_a_huge_run_of_trivia_need_little_stack() {
    let language =
        load_str(r#"token Raw = /`([^`~]|~.)*`/; skip Line = /%[^\n]*\n/; token Z = "z";"#)
            .unwrap();
    let texts = [format!("`{}`", "ab~`".repeat(250_000)), "%c\n".repeat(1_000_000) + "z"];
    let lex = move || texts.map(|text| language.lexer(&text).map(|it| it.span).collect::<Vec<_>>());
    let spans = std::thread::Builder::new().stack_size(128 << 10).spawn(lex).unwrap().join();
    let [raw, z] = spans.unwrap();
    assert_eq!((raw.len(), raw[0].range()), (1, 0..1_000_002));
    assert_eq!((z.len(), z[0].range()), (1, 3_000_000..3_000_001));
}

/// Backing up afresh at each dash would take 10^10 steps.
#[test]
fn backing_up_does_not_rescan() {
    let language = load_str(r#"skip Dash = "-"; token Arrow = /-+>/;"#).unwrap();
    assert_eq!(pull(&mut language.lexer("--->"), 9), "Arrow:--->");
    let mut lexer = language.lexer("-".repeat(150_000));
    assert_eq!((lexer.next(), lexer.counts().errors), (None, 0));
}

#[test]
fn checkpoints_nest_and_cross_sources() {
    let language = words();
    let hooks = includes(&language, Include::new().releasing());
    let mut lexer = language.lexer("x @A y] z ?").with_hooks(hooks).with_provider(files());
    assert_eq!(pull(&mut lexer, 2), "Word:x Word:p");
    let in_a = lexer.checkpoint();
    assert_eq!(pull(&mut lexer, 3), "Word:r Open:[ Inner:q");
    let in_mode = lexer.checkpoint();
    let rest = "Inner:y Close:] Word:z error:?";
    assert_eq!((pull(&mut lexer, 9).as_str(), lexer.counts().errors), (rest, 1));
    lexer.restore(&in_a);
    assert_eq!((pull(&mut lexer, 2).as_str(), lexer.counts().errors), ("Word:r Open:[", 0));
    lexer.restore(&in_mode);
    assert_eq!(pull(&mut lexer, 9), rest);
}

#[test]
fn an_include_can_wait_to_be_left_by_hand() {
    let language = words();
    let hooks = includes(&language, Include::new().returning_by_hand());
    let mut lexer = language.lexer("x @B y").with_hooks(hooks).with_provider(files());
    assert_eq!(pull(&mut lexer, 9), "Word:x Word:r");
    assert!(lexer.leave());
    assert_eq!(pull(&mut lexer, 9), "Word:y");
    assert!(!lexer.leave());
}

#[test]
fn a_message_in_an_include_shows_the_chain() {
    let language = words();
    let hooks = includes(&language, Include::new());
    let mut lexer =
        language.lexer("@C @Z").with_name("main").with_hooks(hooks).with_provider(files());
    lexer.read_all(&mut Tokens::new());
    assert_eq!(codes(lexer.diagnostics()), ["unmatched-text", "include-cycle", "missing-include"]);
    let shown = lexer.diagnostics()[0].render_in(lexer.sources());
    let places = ["D:3:1", "C:2:1", "main:1:1"].map(|place| shown.find(place));
    assert!(places[0].is_some() && places.is_sorted(), "{shown}");
}

#[test]
fn a_hook_that_never_advances_is_reported() {
    let language = load_str("token Word = /[a-z]+/ -> call(stay); token N = /[0-9]/;").unwrap();
    let hooks = NamedHooks::new(&language, ()).on_token("stay", |(), it| it.keep(0)).unwrap();
    let mut lexer = language.lexer("1a2").with_hooks(hooks);
    assert_eq!(lexer.by_ref().filter(|token| !token.span.is_empty()).count(), 3);
    assert_eq!(codes(lexer.diagnostics()), ["lexer-stalled"]);
}

#[test]
fn a_closure_for_an_unknown_hook_is_refused() {
    let error = NamedHooks::new(&words(), ()).on_rule("include", |(), _| {}).err().unwrap();
    assert_eq!(error.to_string(), "the grammar has no `@include`: its hooks are `call(include)`");
}

#[test]
fn messages_go_to_a_sink_or_are_kept_up_to_a_limit() {
    let (language, text) = (words(), "?".repeat(1500));
    let mut lexer = language.lexer(&text);
    assert_eq!((lexer.by_ref().count(), lexer.counts().errors), (1500, 1500));
    assert_eq!(codes(&lexer.diagnostics()[999..]), ["unmatched-text", "too-many-errors"]);

    let mut sink = Vec::new();
    let mut lexer = language.lexer(&text).with_sink(&mut sink);
    lexer.report(Diagnostic::info("note", "starting"));
    assert_eq!((lexer.by_ref().count(), lexer.counts().infos), (1500, 1));
    drop(lexer);
    assert_eq!((sink.len(), sink[0].severity), (1501, Severity::Info));
}

/// Gives one piece for each read, and counts the reads.
struct Lines<'c>(std::slice::Iter<'static, &'static str>, &'c AtomicUsize);

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.fetch_add(1, Relaxed);
        self.0.next().ok_or(io::Error::other("the line dropped"))?.as_bytes().read(buffer)
    }
}

#[test]
fn a_stream_gives_each_token_as_soon_as_it_is_certain() {
    let (language, reads) = (words(), AtomicUsize::new(0));
    let mut lexer = language.lexer_from_reader(Lines(["ab;", "c", "d e"].iter(), &reads));
    assert_eq!((pull(&mut lexer, 2).as_str(), reads.load(Relaxed)), ("Word:ab Semicolon:;", 1));
    assert_eq!((pull(&mut lexer, 1).as_str(), reads.load(Relaxed)), ("Word:cd", 3));
    assert_eq!(pull(&mut lexer, 9), "Word:e");
    assert_eq!(codes(lexer.diagnostics()), ["unreadable-input"]);
}

#[test]
fn a_lexer_goes_on_in_another_thread() {
    let (language, mut sink) = (words(), Vec::new());
    let mut lexer = language.lexer_from_reader(&b"ab; c"[..]).with_sink(&mut sink);
    let start = lexer.checkpoint();
    assert_eq!(pull(&mut lexer, 2), "Word:ab Semicolon:;");
    let again = move || {
        lexer.restore(&start);
        pull(&mut lexer, 9)
    };
    let pulled = std::thread::scope(|scope| scope.spawn(again).join().unwrap());
    assert_eq!(pulled, "Word:ab Semicolon:; Word:c");
}

#[test]
fn a_stream_forgets_its_text_but_not_its_lines() {
    let (language, text) = (words(), "? ".to_owned() + &"one two\n".repeat(100_000) + " ?");
    let mut lexer = language.lexer_from_reader(text.as_bytes());
    assert_eq!(lexer.by_ref().count(), 200_002);
    let source = lexer.sources().iter().next().unwrap().1;
    assert!(source.text().unwrap().len() < text.len() / 3);
    let shown: Vec<_> =
        lexer.diagnostics().iter().map(|it| it.render_in(lexer.sources())).collect();
    assert!(shown[0].contains(":1:1") && shown[1].contains(":100001:2"), "{shown:?}");
}

#[test]
fn a_checkpoint_keeps_a_streams_text() {
    let (language, text) = (words(), "first ".to_owned() + &"one two\n".repeat(50_000));
    let mut lexer = language.lexer_from_reader(text.as_bytes());
    let start = lexer.checkpoint();
    assert_eq!(lexer.by_ref().count(), 100_001);
    lexer.restore(&start);
    assert_eq!(pull(&mut lexer, 2), "Word:first Word:one");
}

#[test]
fn an_include_may_have_a_mark_and_one_in_utf16_is_named() {
    let (language, mut files) = (words(), Files::new());
    files.insert("A", "\u{FEFF}p\r\nq");
    files.insert("B", b"\xFF\xFEr\0");
    let hooks = includes(&language, Include::new());
    let mut lexer = language.lexer("@A z @B").with_hooks(hooks).with_provider(files);
    assert_eq!(pull(&mut lexer, 3), "Word:p Word:q Word:z");
    assert_eq!(lexer.diagnostics(), []);
    pull(&mut lexer, 1);
    assert!(lexer.diagnostics()[0].help.as_ref().unwrap().contains("UTF-16"));
}

#[test]
fn a_broken_string_names_its_obstacle_however_long_it_is() {
    let json = muskox::load("../../grammars/json.mox").unwrap();
    let cases: [(&[u8], &str); 5] = [
        (b"\n]", "the line ends first"),
        (b"", "the input ends first"),
        (b"\\U\"]", "it cannot go on with `U`"),
        (b"\xFF\"]", "`\\xFF` is not UTF-8"),
        (b"\xE9\"]", "`\\xE9` is not UTF-8"),
    ];
    for (tail, reason) in cases {
        for count in (1..30).chain([20_000]) {
            let text = [b"[\"", "ab ".repeat(count).as_bytes(), tail].concat();
            let tree = json.parse(&text);
            let [error] = tree.errors() else { panic!("{count}: {:#?}", tree.errors()) };
            assert!(
                [&error.message, &error.labels[0].text].contains(&&reason.to_owned()),
                "{error:#?}"
            );
        }
    }
}

#[test]
fn the_texts_of_tokens_join_to_the_trees_whatever_the_bytes() {
    let text = b"\xC3\xA9 \xFF \xE2\x82\xAC";
    for option in ["", "option bytes;"] {
        let language = load_str(&format!("{option} token Any = /./; Text = Any*;")).unwrap();
        let tree = language.parse(text);
        assert_eq!(tree.text(), "é ? €");
        assert_eq!(tree.tokens().map(|token| token.text()).collect::<String>(), tree.text());
    }
}
