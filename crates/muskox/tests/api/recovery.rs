//! Syntax errors: the tree, the message and the repair.

use std::path::{Path, PathBuf};

use muskox::{
    Diagnostic, Element, Event, Grammar, Language, Lexeme, NamedHooks, Span, Token, Tree, load,
    load_str,
};

use crate::random::Random;

fn grammars() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../grammars")
}

pub fn ready(name: &str) -> Language {
    load(grammars().join(name).with_extension("mox")).unwrap()
}

fn start(error: &Diagnostic) -> usize {
    error.location.unwrap().span.start
}

fn starts(tree: &Tree<'_>) -> Vec<usize> {
    tree.errors().iter().map(start).collect()
}

#[track_caller]
pub fn only_error(language: &Language, text: &str) -> Diagnostic {
    let tree = language.parse(text);
    assert_sound(&tree, text);
    assert_eq!(tree.errors().len(), 1, "{:?}", tree.errors());
    tree.errors()[0].clone()
}

/// `text` with the edits of its only error.
#[track_caller]
pub fn repaired(language: &Language, text: &str) -> String {
    let mut edited = text.to_owned();
    for edit in only_error(language, text).edits.iter().rev() {
        edited.replace_range(edit.location.span.start..edit.location.span.end, &edit.replacement);
    }
    edited
}

/// The tree holds the text, a walk meets each token once, and those tokens are a sentence.
#[track_caller]
pub fn assert_sound(tree: &Tree<'_>, text: &str) {
    assert_eq!(tree.tokens().map(Token::text).collect::<String>(), text);
    let taken: Vec<Token<'_>> = tree.tokens().filter(|token| !token.is_trivia()).collect();
    let walked = tree.walk().filter_map(|event| match event {
        Event::Token(token) => Some(token),
        _ => None,
    });
    assert!(walked.eq(taken.iter().copied()), "{text:?}");
    for node in tree.root().descendants() {
        let (outer, mut spans) = (node.span(), node.children().map(Element::span));
        assert!(spans.all(|it| outer.start <= it.start && it.end <= outer.end), "{text:?}");
    }
    let is_flawed = tree.tokens().any(|token| token.is_missing() || token.is_skipped());
    assert!(!is_flawed || !tree.errors().is_empty(), "{text:?}");
    let lexemes = taken.iter().map(|token| Lexeme::new(token.kind(), token.span()));
    assert_eq!(tree.language().parser().parse_tokens(text, lexemes).errors(), [], "{text:?}");
}

#[test]
fn the_expected_tokens_are_exact_and_no_tail_is_ignored() {
    let grammar =
        r#"S = "[" V "]" | "{" V ":" V "}" | "k" O ";"; V = "n" | V "." "n"; O = () | "?";"#;
    let language = load_str(grammar).unwrap();
    for (text, offset, expected) in [
        ("[n}", 2, r#""." "]""#),
        ("[n", 2, r#""." "]""#),
        ("{n]", 2, r#""." ":""#),
        ("k", 1, r#"";" "?""#),
        ("[n]n", 3, "$end"),
    ] {
        let mut error = only_error(&language, text);
        error.expected.sort();
        assert_eq!((start(&error), error.expected.join(" ").as_str()), (offset, expected));
    }
}

fn assignments(error_rule: &str) -> Language {
    let rules = r#"L = statements:S*; E = "n" | "(" E ")"; S = "n" "=" E ";""#;
    load_str(&[rules, error_rule].concat()).unwrap()
}

#[test]
fn recovery_ends_stays_local_and_covers_lexical_errors() {
    for language in [assignments(";"), assignments(r#" | error ";"; option yacc;"#)] {
        for (text, offset, ends) in [
            ("n=;n=n;", 2, [3, 7]),
            ("n=n);n=n;", 3, [5, 9]),
            ("n=@;n=n;", 2, [4, 8]),
            ("n=n;n=((", 8, [4, 8]),
        ] {
            assert_eq!(start(&only_error(&language, text)), offset, "{text}");
            let tree = language.parse(text);
            let spans: Vec<Span> =
                tree.root().children_by_label("statements").map(Element::span).collect();
            assert_eq!(spans, [Span::new(0, ends[0]), Span::new(ends[0], ends[1])], "{text}");
        }
        assert_eq!(start(&only_error(&language, &")".repeat(100_000))), 0);
    }
}

#[test]
fn an_error_rule_takes_the_place_of_what_it_pops_and_is_quiet_for_three_tokens() {
    let language = assignments(r#" | error ";"; option yacc;"#);
    let sexp = language.parse("n=(n;").sexp().to_string();
    assert_eq!(sexp, r#"(L (S (MISSING error) ";"))"#);
    assert_eq!(starts(&language.parse("n=;n;n=n;n;")), [2, 10]);
}

/// `%nonassoc` refuses `x` only once `e` has been reduced for it.
#[test]
fn an_error_rule_can_take_the_place_of_only_empty_rules() {
    let rules = "%nonassoc 'x'\n%%\ns: e t | 'y' e t | 'y' error | error; e: %empty;
        t: f 'x' | 'x' | 'z'; f: %empty %prec 'x';";
    let lexer = Grammar::from_text("g.l", "%%\n\" \" ;\n[xyz] return yytext[0];");
    let language = Grammar::from_text("g.y", rules).with_lexer(lexer).compile().unwrap().language;
    for (text, expected) in [
        ("x", "(s (MISSING error))"),
        (" x", "(s (MISSING error))"),
        ("y x", r#"(s "y" (MISSING error))"#),
    ] {
        let tree = language.parse(text);
        assert_eq!(tree.sexp().to_string(), expected);
        assert_eq!(starts(&tree), [text.len() - 1]);
    }
}

#[test]
fn a_contextual_token_does_not_begin_before_an_error_that_is_taken() {
    let lines = load("../../fuzz/grammars/error-lines.mox").unwrap();
    for text in ["(\nb = c\n", "(\n= b\n"] {
        assert_eq!(
            lines.parse(text).sexp().to_string(),
            r#"(File (Open "(" (MISSING error) "\n"))"#
        );
    }
    let spaced = load_str(
        r#"option yacc; skip Space = / +/; token "a"; token Spaced = " a"; contextual Spaced;
        S = error -> Bad | S Spaced -> More | "c" -> Good;"#,
    )
    .unwrap();
    for text in [" a", " ac", " a a"] {
        assert_eq!(spaced.parse(text).tokens().map(Token::text).collect::<String>(), text);
        assert_eq!(starts(&spaced.parse(text)), [1]);
    }
}

#[test]
fn a_message_names_the_rule_that_was_expected() {
    let error = only_error(&ready("json"), r#"{"a": }"#);
    assert_eq!(error.message, "expected a value, found `}`");
    assert_eq!(error.expected.len(), 7);
}

#[test]
fn a_missing_semicolon_points_at_the_end_of_the_line_before() {
    let text = "MODULE m; BEGIN x := 1 (* one *)\r\n  y := 2 END m.";
    let error = only_error(&ready("oberon00"), text);
    assert_eq!(error.message, "missing `;` before `y`");
    assert_eq!(error.location.unwrap().span, Span::at(22));
}

#[test]
fn an_unclosed_bracket_points_at_its_opener() {
    let json = ready("json");
    for (text, opener) in [(r#"{"a": [[1], 2}"#, 6), ("[1, [2], {", 9)] {
        assert_eq!(only_error(&json, text).labels[0].location.span, Span::new(opener, opener + 1));
    }
}

#[test]
fn an_input_that_lacks_only_punctuation_is_finished_by_the_edits() {
    let (json, python) = (ready("json"), ready("python"));
    assert_eq!(repaired(&json, "{\"a\": [1, 2\n"), "{\"a\": [1, 2]}\n");
    assert_eq!(repaired(&python, "x = f([1  # one\n"), "x = f([1])  # one\n");
    assert_eq!(only_error(&json, "[1,").help, None);
    assert_eq!(only_error(&json, "[[[[[1").help, None);
}

#[test]
fn an_input_that_ends_in_a_mode_points_at_its_opener() {
    let grammar = r#"token Quote = "'" -> push(text);
        mode text { token Text = /[^']+/; token Quote = "'" -> pop; }
        Strings = (Quote Text? Quote)*;"#;
    let error = only_error(&load_str(grammar).unwrap(), "'a''b\nc");
    let labels = Vec::from_iter(error.labels.iter().map(|it| (it.location.span.start, &*it.text)));
    assert_eq!(labels, [(3, "this `'` is not closed")]);
}

#[test]
fn a_message_does_not_guess_which_operator_is_missing() {
    let grammar = r#"skip Space = " "; token N = /[0-9]/;
        Sum = N (("+" | "-" | "*" | "/" | "%") N)*;"#;
    let error = only_error(&load_str(grammar).unwrap(), "1 2 + 3 + 4");
    assert_eq!((&*error.message, error.help.as_deref()), ("unexpected `2`", Some("insert `+`")));
}

#[test]
fn a_chain_of_nonassoc_operators_is_named_and_gets_no_repair() {
    let language =
        load_str(r#"E = "1" -> One | precedence { nonassoc E "<" E -> Less; };"#).unwrap();
    let error = only_error(&language, "1<1<1");
    assert_eq!(error.notes, ["`<` cannot be chained with the operator before it"]);
    assert_eq!((start(&error), error.help), (3, None));
    assert!(only_error(&language, "1<11").notes.is_empty());
}

#[test]
fn a_character_that_cannot_be_seen_is_shown_by_its_code() {
    let json = ready("json");
    for (text, shown) in [("\u{a0}", r"\u{a0}"), ("\u{200b}", r"\u{200b}"), ("é", "é")] {
        assert_eq!(only_error(&json, &format!("1{text}")).message, format!("unexpected `{shown}`"));
    }
}

#[test]
fn the_edits_give_what_was_meant() {
    let (json, oberon) = (ready("json"), ready("oberon00"));
    assert_eq!(repaired(&json, "[1 2]"), "[1, 2]");
    assert_eq!(repaired(&json, "[1,, 2]"), "[1, 2]");
    assert_eq!(repaired(&json, r#"{"a", 1}"#), r#"{"a": 1}"#);
    let program = |body| format!("MODULE m; BEGIN {body} END m.");
    let meant = program("WHILE x DO y := 1 END");
    for typed in ["WHIEL x DO y := 1 END", "WHILE x do y := 1 END", "WHILE x y := 1 END"] {
        assert_eq!(repaired(&oberon, &program(typed)), meant);
    }
    let error = only_error(&oberon, &program("WHIEL x DO y := 1 END"));
    assert_eq!(error.help.unwrap(), "did you mean `WHILE` for `WHIEL`?");
}

#[test]
fn a_repair_tells_the_layout() {
    let python = ready("python");
    let rest = "if x:\n    y = 1\nz = 2\n";
    for (typed, meant) in [
        ("a = f(1, 2\nb = 1\n", "a = f(1, 2)\nb = 1\n"),
        ("a = [f(1\nb = 1\n", "a = [f(1)]\nb = 1\n"),
        ("a = [g 1),\n   2,\n  3]\n", "a = [g( 1),\n   2,\n  3]\n"),
        ("a = 1)\n", "a = 1\n"),
        ("a = 1\n) b\n", "a = 1\nb\n"),
        ("if a = 1:\n  b\n", "if a == 1:\n  b\n"),
    ] {
        assert_eq!(repaired(&python, &[typed, rest].concat()), [meant, rest].concat());
    }
    let error = only_error(&python, "a = 1\n  b = 2\n  c = 3\nd = 4\n");
    assert_eq!(error.message, "expected a statement or end of input, found indentation");
}

#[test]
fn an_error_at_the_start_of_a_line_stays_on_it() {
    let python = ready("python");
    for (text, offset) in [("x = 1\n\n\n= 2\n", 8), ("# note\n= 1\n", 7)] {
        let error = only_error(&python, text);
        assert_eq!(start(&error), offset);
        assert!(error.edits.iter().all(|edit| edit.location.span.start == offset));
    }
}

#[test]
fn a_start_rule_need_not_take_the_end_of_its_line() {
    let grammar = r#"layout lines(NL, IN, OUT); skip Space = /\s+/; start Pair; Pair = "a" "b";"#;
    let tree = load_str(grammar).unwrap().parse("a b\n");
    assert!(tree.errors().is_empty() && !tree.tokens().any(Token::is_skipped));
}

#[test]
fn input_that_is_cut_off_earns_no_dear_repair() {
    assert_eq!(starts(&ready("json").parse("[1 2, [3, 4")), [3, 11]);
}

#[test]
fn a_token_that_breaks_off_is_one_error() {
    let json = ready("json");
    for text in ["[tru, 1]", "[\"a b c\n, 1]", "[1, @@@ 2]", "[\"a"] {
        assert_ne!(only_error(&json, text).code, "syntax");
    }
}

#[test]
fn stopping_at_the_first_error_still_gives_a_whole_tree() {
    let text = "[1 2, @, ".to_owned() + &"3, ".repeat(50_000);
    let tree = ready("json").parser().stop_at_first_error().parse(&text);
    assert_sound(&tree, &text);
    assert_eq!(starts(&tree), [3]);
    assert_eq!(tree.sexp().to_string(), r#"(Document (Array "[" (Literal "1") (MISSING "]")))"#);
}

#[test]
fn a_repl_can_tell_unfinished_input_from_wrong_input() {
    let python = ready("python");
    for text in ["f(1,\n", "if x:\n", "if x:\n  if y:\n", "x = '''a\n", "x = [{\n\n"] {
        assert!(python.parse(text).is_unfinished(), "{text:?}");
    }
    for text in ["", "x = 1\n", "x =\n", "x = ) + (\n"] {
        assert!(!python.parse(text).is_unfinished(), "{text:?}");
    }
}

#[test]
fn a_flood_of_errors_is_capped_and_deep_input_is_completed() {
    let json = ready("json");
    let text = format!("[{}]", "1, 2, 3, 4 ".repeat(1500));
    let tree = json.parse(&text);
    assert_eq!((tree.errors().len(), &*tree.errors()[1000].code), (1001, "too-many-errors"));
    assert_eq!(tree.tokens().filter(|token| token.is_missing()).count(), 1499);
    assert_eq!(only_error(&json, &"[".repeat(100_000)).code, "unexpected-end");
}

#[test]
fn any_mutation_gives_a_sound_tree_and_the_same_one_each_time() {
    let sample = |name| std::fs::read_to_string(grammars().join("samples").join(name)).unwrap();
    let blocks = r#"
        skip Space = /\s+/; token Name = /[a-z]+/;
        layout blocks(BEGIN, SEP, END) after "do" outside "(" ")";
        File = list(Item, SEP);
        Item = Name | "(" Item ")" | Name "do" BEGIN list(Item, SEP) END;
    "#;
    let empties = r#"S = A* B; A = O "(" O "<" S ")" O ";"; O = () | "?"; B = () | "!" O;"#;
    for (language, text) in [
        (ready("json"), sample("package.json")),
        (ready("oberon00"), sample("collatz.obr")),
        (ready("python"), sample("shapes.py")),
        (load_str(blocks).unwrap(), "a do\n  b\n  (c do d\n        e)\n  f do g\nh\n".to_owned()),
        (load_str(empties).unwrap(), "?(?<(<);!)?;(<(<(<);););!?".to_owned()),
        (assignments(r#" | error ";"; option yacc;"#), "n=n;n=((n));n=(n);".to_owned()),
    ] {
        let clean = language.parse(&text);
        assert_eq!(clean.errors(), []);
        let pieces: Vec<&str> = clean.tokens().map(Token::text).chain(["\u{1}"]).collect();
        for seed in 0..80 {
            let (mut random, mut mutant) = (Random(seed), pieces[..pieces.len() - 1].to_vec());
            for _ in 0..random.pick(&[1, 2, 4, 30]) {
                let start = random.below(mutant.len() + 1);
                let end = mutant.len().min(start + random.below(2));
                mutant.splice(start..end, (!random.one_in(3)).then(|| random.pick(&pieces)));
            }
            let mutant = mutant.concat();
            let (tree, again) = (language.parse(&mutant), language.parse(&mutant));
            assert_sound(&tree, &mutant);
            assert_eq!((tree.to_string(), tree.errors()), (again.to_string(), again.errors()));
            assert_sound(&language.parser().stop_at_first_error().parse(&mutant), &mutant);
        }
    }
}

#[test]
fn a_repair_keeps_the_layout_tokens_and_the_empty_ones_that_a_hook_makes() {
    let grammar = r#"
        skip Space = /\s+/; token Name = /[a-z]+/ -> call(name); token Mark;
        layout blocks(BEGIN, SEP, END) after "do" outside "(" ")";
        File = list(Item, SEP);
        Item = Name | Mark | "(" Item ")" | Name "do" BEGIN list(Item, SEP) END;
    "#;
    let language = load_str(grammar).unwrap();
    let [separator, mark] = ["SEP", "Mark"].map(|name| language.token_kind(name).unwrap());
    let words = ["a ", "a do ", "(", ")", "then ", "marked ", "\n", "\n  "];
    for seed in 0..300 {
        let mut random = Random(seed);
        let text: String = (0..12).map(|_| random.pick(&words)).collect();
        let hooks = NamedHooks::new(&language, None).on_token("name", |last, matched| {
            let start = matched.span().start;
            if matched.text() == "then" {
                matched.accept(separator);
            } else if matched.text() == "marked" && last.replace(start) != Some(start) {
                matched.keep(0);
                matched.accept(mark);
            }
        });
        let tree = language.parser().with_hooks(hooks.unwrap()).parse(&text);
        assert_sound(&tree, &text);
        let written = || tree.tokens().filter(|it| !it.is_missing());
        let count =
            |kind, text| written().filter(|it| (it.kind(), it.text()) == (kind, text)).count();
        assert_eq!(count(separator, "then"), text.matches("then").count(), "{text:?}");
        assert_eq!(count(mark, ""), text.matches("marked").count(), "{text:?}");
    }
}

#[test]
fn a_flood_of_unclosed_blocks_is_closed() {
    let grammar = r#"
        layout blocks(Begin, Separator, End) after "do" outside "(" ")";
        skip Space = /\s+/; token Name = /[a-z]+/;
        Expr = (Name | "(" Expr ")")+ ("do" Begin list(Expr, Separator) End)?;
    "#;
    let text = "a (b do ".repeat(20_000) + "a";
    let tree = load_str(grammar).unwrap().parse(&text);
    assert_sound(&tree, &text);
    assert_eq!(tree.tokens().filter(|it| it.is_missing() && it.name() == r#"")""#).count(), 20_000);
}
