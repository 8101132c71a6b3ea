//! Every engine, and every way to take tokens from it, gives what the plain walk gives.
//!
//! `conformance/targets` runs these on other processors too, where there are no files to read.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::Read;

use muskox::{Engine, HookId, Hooks, Language, Lexeme, Match, Tokens, load_str};

use crate::random::Random;

/// How many bytes the lanes take at once, at most.
const BLOCK: usize = 33_280;

/// Does something that depends only on the match, so that every engine sees the same.
struct Meddler;

impl Hooks for Meddler {
    fn token(&mut self, _: HookId, matched: &mut Match<'_, '_>) {
        match (matched.span().start + matched.bytes().len()) % 7 {
            0 => matched.reject(),
            1 => matched.keep(1),
            2 => _ = matched.bump(),
            3 => matched.skip(),
            _ => {}
        }
    }
}

/// Gives a few bytes at a time.
pub struct Trickle<'t>(pub &'t [u8], pub Random);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.pick(&[1, 3, 50, 5000]).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

#[track_caller]
fn assert_same(found: &[Lexeme], expected: &[Lexeme], context: &str) {
    let same = found.iter().zip(expected).take_while(|(a, b)| a == b).count();
    assert_eq!(found.get(same), expected.get(same), "token {same} of {context}");
}

fn plain(language: &Language, text: &[u8]) -> (Vec<Lexeme>, usize) {
    let language = language.with_engine(Engine::Plain).unwrap();
    let mut lexer = language.lexer(text).with_hooks(Meddler).with_trivia();
    (lexer.by_ref().collect(), lexer.counts().errors)
}

/// Checks the lanes alone, which is all that depends on where things fall in a block.
fn check_lanes(language: &Language, text: &[u8], context: &str) -> Vec<Lexeme> {
    let (expected, errors) = plain(language, text);
    let ends = expected.iter().try_fold(0, |end, it| (it.span.start == end).then_some(it.span.end));
    assert_eq!(ends, Some(text.len()), "the tokens cover {context}");
    for engine in Engine::available().skip(1) {
        let language = language.with_engine(engine).unwrap();
        let (mut lexer, mut tokens) = (language.lexer(text).with_hooks(Meddler), Tokens::new());
        lexer.read_all(&mut tokens);
        assert_same(&tokens.iter().collect::<Vec<_>>(), &expected, &format!("{engine}, {context}"));
        assert_eq!(lexer.counts().errors, errors, "{engine}, {context}");
    }
    expected
}

fn check_every_way(language: &Language, text: &[u8], context: &str) {
    let mut expected = check_lanes(language, text, context);
    let pulled: Vec<_> = language.lexer(text).with_hooks(Meddler).with_trivia().collect();
    assert_same(&pulled, &expected, &format!("the iterator with trivia, {context}"));
    expected.retain(|token| !language.is_trivia(token.kind));
    let pulled: Vec<_> = language.lexer(text).with_hooks(Meddler).collect();
    assert_same(&pulled, &expected, &format!("the iterator, {context}"));
    let stream = language.lexer_from_reader(Trickle(text, Random(text.len() as u64)));
    let pulled: Vec<_> = stream.with_hooks(Meddler).collect();
    assert_same(&pulled, &expected, &format!("a stream, {context}"));
}

pub fn regex(random: &mut Random, depth: usize) -> String {
    let atoms = ["a", "b", "c", "é", "[ab]", "[^a]", "[^b\\n]", " ", "\\n", "\"", "[a-cé]", "ab"];
    match random.below(if depth == 0 { 1 } else { 6 }) {
        0 => random.pick(&atoms).to_owned(),
        1 => format!("({}|{})", regex(random, depth - 1), regex(random, depth - 1)),
        2 => format!("({})+", regex(random, depth - 1)),
        3 => format!("{}({})*{}", regex(random, 0), regex(random, depth - 1), regex(random, 0)),
        4 => format!("{}({})?", regex(random, depth - 1), regex(random, depth - 1)),
        _ => regex(random, depth - 1) + &regex(random, depth - 1),
    }
}

/// Rules that use each feature now and then, or none if they are `plain`.
fn rules(random: &mut Random, mode: &str, plain: bool) -> String {
    let mut rules = String::new();
    for index in 0..1 + random.below(6) {
        let body = regex(random, 2);
        let pattern = match if plain { 9 } else { random.below(16) } {
            0 => format!("/^{body}/"),
            1 => format!("/{body}$/"),
            2 => format!("/{body}/ before /{}/", regex(random, 1)),
            3 => r#""ca" until "ac""#.to_owned(),
            4 => r#""cb" until "bc" nested"#.to_owned(),
            5 => r#""c" tag:/[ab]*/ "\"" until "\"" tag"#.to_owned(),
            _ => format!("/{body}/"),
        };
        let commands =
            ["push(other)", "pop", "begin(default)", "more", "call(meddle)", r#"error("no")"#];
        let command = (!plain && random.one_in(5)).then(|| random.pick(&commands));
        let command = command.map_or(String::new(), |command| format!(" -> {command}"));
        let word = random.pick(&["token", "token", "skip"]);
        writeln!(rules, "{word} T{mode}{index} = {pattern}{command};").unwrap();
    }
    rules
}

pub fn text(random: &mut Random, length: usize) -> Vec<u8> {
    let all: [&[u8]; 9] = [b"a", b"b", b"c", "é".as_bytes(), b" ", b"\n", b"\"", b"\r\n", b"\xC3"];
    let pieces: Vec<_> = (0..2 + random.below(12)).map(|_| random.pick(&all)).collect();
    let mut text = Vec::new();
    while text.len() < length {
        let count = if random.one_in(40) { random.below(300) } else { 1 };
        text.extend(random.pick(&pieces).repeat(count));
    }
    text
}

#[test]
fn random_rules_on_random_text() {
    for seed in 0..150 {
        let random = &mut Random(seed);
        let options = random.pick(&["", "", "", "option bytes;", "option first_match;"]);
        let is_plain = random.one_in(3);
        let (default, other) = (rules(random, "d", is_plain), rules(random, "o", is_plain));
        let inherits = random.pick(&["", "inherits default"]);
        let mut grammar = format!("{options}\n{default}mode other {inherits} {{\n{other}}}");
        if random.one_in(2) {
            grammar.push_str("token Any = /[^\\n]/;");
        }
        if options.contains("bytes") {
            grammar = grammar.replace('é', "\\xC3");
        }
        let language = load_str(&grammar).unwrap_or_else(|error| panic!("{error}"));
        let long = if seed % 25 == 0 { 2 * BLOCK } else { 2000 };
        for length in [random.below(20), 200 + random.below(200), long + random.below(999)] {
            let context = format!("seed {seed}, {length} bytes:\n{grammar}");
            check_every_way(&language, &text(random, length), &context);
        }
    }
}

/// Tokens that mislead a lane, or that the table alone cannot decide.
const AWKWARD: &str = "1..5 \"a /* b\" /* \" */ é€ .. 1.5e+ f (x)\n#if #";

fn awkward_language() -> Language {
    let grammar = r#"
        skip Space = /\s+/;
        skip Comment = "/*" until "*/" nested;
        token Directive = /^#[a-z]+/;
        token Callee = /[a-z]+/ before / *\(/;
        token Name = /[a-zé]+/;
        token Number = /[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?/;
        token String = /"[^"]*"/;
        token Punctuation = /\.\.\.|[.()+#]/;
    "#;
    load_str(grammar).unwrap()
}

#[test]
fn seams_and_traps_at_every_offset_of_a_short_text() {
    let language = awkward_language();
    let filler = "ab 12 ".repeat(100);
    for offset in 0..=560 {
        let text = [&filler[..offset], AWKWARD, &filler[offset..560]].concat();
        check_lanes(&language, text.as_bytes(), &format!("offset {offset}"));
    }
}

#[test]
fn seams_and_traps_at_every_offset_across_a_block_edge() {
    let language = awkward_language();
    for offset in BLOCK - AWKWARD.len() - 2..BLOCK + 2 {
        let text = " ".repeat(offset - 100) + &"ab1 ".repeat(25) + AWKWARD;
        check_lanes(&language, text.as_bytes(), &format!("offset {offset}"));
    }
}

#[test]
fn a_token_at_every_byte_of_a_text_of_every_length() {
    let language = awkward_language();
    let text = "(+)#1 ".repeat(800);
    for length in (0..1100).chain(4090..4100) {
        check_lanes(&language, &text.as_bytes()[..length], &format!("{length} bytes"));
    }
}

#[test]
fn keywords_that_are_looked_up_afterwards() {
    let grammar = include_str!("../../../../grammars/sql-tokens.mox");
    let language = load_str(grammar).unwrap();
    let is_word = |text: &&str| text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let keywords: Vec<_> = grammar.split('"').filter(is_word).filter(|it| it.len() > 1).collect();
    assert!(keywords.len() > 400);
    let (random, mut text) = (&mut Random(1), String::new());
    for keyword in keywords {
        let near_misses = [keyword[1..].to_owned(), format!("{keyword}x"), format!("{keyword}é")];
        let spellings = [keyword.to_uppercase(), keyword.to_lowercase().replace('s', "ſ")];
        for word in near_misses.into_iter().chain(spellings) {
            text += &(word + random.pick(&[" ", ",", "\n", "'a'", "."]));
        }
    }
    check_every_way(&language, text.as_bytes(), "SQL");
}

#[test]
fn large_sets_of_keywords_that_are_not_ascii() {
    let word = |random: &mut Random, letters: &[&str], most: usize| -> String {
        (0..1 + random.below(most)).map(|_| random.pick(letters)).collect()
    };
    let (ascii, any) = (["a", "b", "c", "k", "s", "t"], ["a", "k", "s", "é", "è", "ж", "語"]);
    for seed in 0..6 {
        let random = &mut Random(seed);
        let mut keywords = BTreeSet::from(["écrire".to_owned(), "état-civil".to_owned()]);
        while keywords.len() < 250 {
            let head = if random.one_in(3) { word(random, &any, 2) } else { String::new() };
            let tail = match random.below(12) {
                // A name cannot go on so, which keeps the states before it from being merged.
                0 => "-a".to_owned(),
                1 if seed % 3 == 0 => word(random, &any, 2),
                _ => String::new(),
            };
            keywords.insert(head + &word(random, &ascii, 12) + &tail);
        }
        let case = if seed % 2 == 0 { "" } else { "i" };
        let mut grammar = String::from("skip Space = / +/; token Other = /-/;\n");
        let mut text = String::new();
        for (index, keyword) in keywords.iter().enumerate() {
            writeln!(grammar, "token K{index} = /{keyword}/{case};").unwrap();
            let (upper, long_s) = (keyword.to_uppercase(), keyword.replace('s', "ſ"));
            let shorter: String = keyword.chars().skip(1).collect();
            write!(text, "{keyword} {upper} {long_s} {shorter} {keyword}é é{keyword} ").unwrap();
        }
        grammar += "token Name = /[a-zA-Zà-ÿÀ-ÞſжЖ語]+/;";
        check_every_way(&load_str(&grammar).unwrap(), text.as_bytes(), &format!("seed {seed}"));
    }
}

#[test]
fn more_kinds_and_commands_than_there_are_marks() {
    let rule =
        |n| format!("token T{n} = /{n};/{};", if n % 2 == 0 { " -> call(meddle)" } else { "" });
    let language = load_str(&(0..700).map(rule).collect::<String>()).unwrap();
    let random = &mut Random(2);
    let text: String = (0..3000).map(|_| format!("{};", random.below(700))).collect();
    check_every_way(&language, text.as_bytes(), "700 kinds");
}

#[test]
fn a_layout_that_skips_through_lines_gives_the_tokens_of_one_that_is_fed_each() {
    let layouts = [
        r#"lines(End, Indent, Dedent) outside "(" ")", Join"#,
        r#"newlines(End) after Word, ")" outside "(" ")", Join"#,
        r#"newlines(End) unless ".""#,
    ];
    let spaces = [r"/[ \t\r\n]+/", r"/[ \t]+/; skip Break = /\r?\n/"];
    let long = format!("\n{}", " ".repeat(40));
    let pieces = [
        "a", "a", " ", " ", ".", "(", ")", "(a)", "\n", "\n", "\r\n", "\n  ", "\n    ", "\n\t",
        &long, "\\\n", "#b\n", "<\n>", "<>", "'\n'",
    ];
    for (layout, space) in layouts.iter().flat_map(|layout| spaces.map(|space| (layout, space))) {
        let grammar = format!(
            r##"skip Space = {space}; skip Join = /\\\n/; skip Note = /#.*|<[^>]*>/;
            token Word = /a+|'[^']*'/; token Dot = "."; token Open = "("; token Close = ")";
            layout {layout};"##
        );
        let language = load_str(&grammar).unwrap_or_else(|error| panic!("{error}"));
        for seed in 0..60 {
            let random = &mut Random(seed);
            let count = if seed == 0 { BLOCK } else { random.below(400) };
            let text = String::from_iter((0..count).map(|_| random.pick(&pieces)));
            check_lanes(&language, text.as_bytes(), &format!("seed {seed}:\n{grammar}"));
        }
    }
}
