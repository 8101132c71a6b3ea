//! Patterns and rewrites.

use std::sync::LazyLock;

use muskox::search::{Pattern, Rewrite};
use muskox::{Language, load, load_str};

use crate::random::Random;
use crate::tree::statements;

pub static JAVASCRIPT: LazyLock<Language> =
    LazyLock::new(|| load("../../grammars/javascript.mox").unwrap());
pub static PYTHON: LazyLock<Language> =
    LazyLock::new(|| load("../../grammars/python.mox").unwrap());

fn found(language: &Language, pattern: &str, text: &str) -> Vec<String> {
    let (pattern, tree) = (Pattern::new(language, pattern).unwrap(), language.parse(text));
    assert!(tree.errors().is_empty(), "{text}");
    let found = Vec::from_iter(pattern.find(tree.root()).map(|it| it.element().text().to_owned()));
    assert!(found.is_empty() || pattern.may_match(text));
    found
}

/// The new text, or the message that refuses it.
fn rewritten(
    language: &Language,
    pattern: &str,
    template: &str,
    text: &str,
) -> Result<String, String> {
    let rewrite = Rewrite::new(Pattern::new(language, pattern).unwrap(), template).unwrap();
    let result = rewrite.apply(&language.parse(text), |text| language.parse(text));
    result.map(|it| it.tree.text().to_owned()).map_err(|error| error.message)
}

#[test]
fn holes_match_nodes_tokens_and_runs() {
    for (pattern, text, expected) in [
        ("f($X)", "f(); f(a + 1); f(a, b); g(a)", &["f(a + 1)"][..]),
        ("f($$$)", "f(); f(a, f(b))", &["f()", "f(a, f(b))", "f(b)"]),
        ("f($$$, 1)", "f(1); f(1, 2); f(2, 1)", &["f(1)", "f(2, 1)"]),
        ("$X == $X", "a.b == a . b; a.b == a.c", &["a.b == a . b"]),
        ("$_ == $_", "a == b; a != b", &["a == b"]),
        ("!$X:CallExpression", "!f(); !f", &["!f()"]),
        ("$X.length", "a.length; a.size; length", &["a.length"]),
        ("a.$NAME", "a.b; b.a", &["a.b"]),
        (r"\$($X)", "$(a); f(a)", &["$(a)"]),
        ("if ($C) return $X;", "function f() { if (a) return b\n}", &["if (a) return b"]),
        (
            "a + b",
            "(a) /* c */ +\n((b)); (a + b) * 2; a + b * 2",
            &["(a) /* c */ +\n((b))", "a + b"],
        ),
    ] {
        assert_eq!(found(&JAVASCRIPT, pattern, text), expected, "{pattern}");
    }
    let text = "def f():\n    if a:\n        b\n        return c\n";
    assert_eq!(found(&PYTHON, "if $C:\n  $$$\n  return $X", text).len(), 1);
}

#[test]
fn a_hole_with_a_kind_is_read_as_that_kind() {
    let language = load_str(
        r#"skip Space = " "; token Name = /[a-z]+/;
        File = (Expr ";")*;
        Expr = Name -> Variable | Expr "?" -> Try | Expr "." Name Arguments -> Call
          | Expr "." Name -> Field;
        Arguments = "(" list(Expr, ",") ")";"#,
    );
    assert_eq!(found(&language.unwrap(), "$A.g $B:Arguments", "a.g(b); a.g?;"), ["a.g(b)"]);
}

#[test]
fn a_hole_can_ask_for_the_kind_of_brackets() {
    let text = "if a: (1)\nif b: 2\nf((3), 4)\n";
    assert_eq!(found(&PYTHON, "if $_: $X:Group", text), ["if a: (1)"]);
    assert_eq!(found(&PYTHON, "f($X:Group, $Y)", text), ["f((3), 4)"]);
    assert_eq!(found(&PYTHON, "f($X, $Y:Group)", text), [""; 0]);
}

#[test]
fn code_that_could_be_one_contextual_token_is_found_as_both() {
    let language = load_str(
        r#"skip Space = " "; token Name = /[a-z]+/; token Text = /[^<>]+/; contextual greedy Text;
        File = Item*;
        Item = "let" Name ";" -> Let | Name "+" Name -> Sum | "<" Text ">" -> Markup;"#,
    );
    let (language, text) = (language.unwrap(), "let a; <let a> a + b <a + b>");
    assert_eq!(found(&language, "let a", text), ["let a;", "let a"]);
    assert_eq!(found(&language, "a + b", text), ["a + b", "a + b"]);
}

#[test]
fn captures_have_names() {
    let language = statements();
    let (pattern, tree) =
        (Pattern::new(&language, "$F($X, $$$REST)").unwrap(), language.parse("a = f((1), b, c);"));
    let found = pattern.find(tree.root()).next().unwrap();
    assert_eq!((found.get("X").unwrap().text(), found.get("Y")), ("1", None));
    assert_eq!(Vec::from_iter(found.get_all("REST").iter().map(|it| it.text())), ["b", "c"]);
    let captures = found.captures().map(|(name, span)| (name, &tree.text()[span]));
    assert_eq!(Vec::from_iter(captures), [("F", "f"), ("X", "1"), ("REST", "b, c")]);
}

#[test]
fn a_bad_pattern_or_template_gets_a_message() {
    for pattern in ["", "f(", "a +* b", "f($X:Cal)", "f($X, $$$X)"] {
        let error = Pattern::new(&JAVASCRIPT, pattern).unwrap_err();
        assert_eq!(error.code, "bad-pattern", "{pattern}");
    }
    let error = Rewrite::new(Pattern::new(&JAVASCRIPT, "f($X)").unwrap(), "g($Y)").unwrap_err();
    assert!(error.code == "bad-template" && error.message.contains("$Y"));
}

#[test]
fn a_template_adds_only_the_brackets_that_are_needed() {
    for (pattern, template, text, expected) in [
        ("twice($X)", "$X * 2", "twice(x + 1)", "(x + 1) * 2"),
        ("twice($X)", "$X * 2", "twice(x.y)", "x.y * 2"),
        ("twice($X)", "$X * 2", "twice(x).y", "(x * 2).y"),
        ("twice($X)", "$X * 2", "twice(twice(a))", "a * 2 * 2"),
        ("sub($A, $B)", "$A - $B", "sub(a - b, c - d)", "a - b - (c - d)"),
        ("f($$$XS)", "g(0, $$$XS)", "f(); f(a, b)", "g(0); g(0, a, b)"),
        ("$A + $B", "$B + $A", "x = a + b + c", "x = c + (b + a)"),
        ("id($X)", "$X", "f = () => id({a})", "f = () => ({a})"),
        ("set($A, $B)", "$A = $B", "set([a, b], c)", "[a, b] = c"),
        ("neg($X)", "-$X", "a-neg(b); neg(-b)", "a-(-b); -(-b)"),
        ("str($X)", "$X.toString()", "str(1)", "(1).toString()"),
        ("f($X)", "g($X); h($X)", "{ f(1); z }", "{ g(1); h(1); z }"),
        (
            "log($X)",
            "// log($X)",
            "a;\nlog(1);\nlog(2);\nif (b) c",
            "a;\n// log(1);\n// log(2);\nif (b) c",
        ),
        ("log($$$)", "", "log(1); // One.\nlog(2);\nif (b) c", "// One.\nif (b) c"),
        ("f($$$A)", "for ($$$A;;) {}", "f()", "for (;;) {}"),
        ("log($$$)", "", "a();\n  log(1);\nb();", "a();\nb();"),
    ] {
        assert_eq!(rewritten(&JAVASCRIPT, pattern, template, text).as_deref(), Ok(expected));
    }
}

#[test]
fn a_text_that_has_errors_or_would_have_them_is_not_rewritten() {
    let refusal = |template, text| rewritten(&JAVASCRIPT, "f($X)", template, text).unwrap_err();
    assert_eq!(refusal("g($X)", "f(a) b"), "a text with errors is not rewritten");
    assert_eq!(refusal("g($X", "f(a)"), "the rewritten text would have an error");
}

#[test]
fn a_match_whose_new_text_would_mean_something_else_is_left_with_a_warning() {
    for (language, pattern, template, text) in [
        (&JAVASCRIPT, "log($$$)", "", "if (debug) log(1);\nlaunch();"),
        (&JAVASCRIPT, "log($$$)", "", "1 - log(2) - 3"),
        (&JAVASCRIPT, "log($$$)", "", "x()\nlog(1)\n;[1].map(f)"),
        (&JAVASCRIPT, "sq($X)", "$X ** 2", "let a = 1\nsq(b + c)"),
        (&JAVASCRIPT, "f($X)", "$X // two", "x = f(a) + 1"),
        (&JAVASCRIPT, "f($X);", "g($X); h($X);", "if (a) f(1);\nz();"),
        (&JAVASCRIPT, "if (a) $A else $B", "if (!a) $B else $A", "if (a) b(); else if (q) c();"),
        (&PYTHON, "f($X)", "g($X)\nh($X)", "if a: f(1)\n"),
        (&PYTHON, "f($X)", "$X", "y = f(x=1)\n"),
        (&PYTHON, "old()", "", "x = (a, old())\n"),
    ] {
        let rewrite = Rewrite::new(Pattern::new(language, pattern).unwrap(), template).unwrap();
        let result = rewrite.apply(&language.parse(text), |text| language.parse(text)).expect(text);
        assert_eq!(result.tree.text(), text);
        assert_eq!(result.warnings[0].code, "regrouped-match");
    }
}

#[test]
fn only_the_removals_that_cannot_be_made_are_left() {
    for (language, text, expected) in [
        (&JAVASCRIPT, "log(0);\nif (a) log(1);\nconst k = 1;", "if (a) log(1);\nconst k = 1;"),
        (&JAVASCRIPT, "if (a) log(1);\nf();\nlog(2);\ng();", "if (a) log(1);\nf();\ng();"),
        (&JAVASCRIPT, "if (a) log(log(1));\nlog(2);\nf();", "if (a) log(log(1));\nf();"),
        (&PYTHON, "if a:\n    log(1)\nlog(2)\nb()\n", "if a:\n    log(1)\nb()\n"),
        (&PYTHON, "if a:\n    log(1)\nb()\nlog(2)\n", "if a:\n    log(1)\nb()\n"),
    ] {
        assert_eq!(rewritten(language, "log($$$)", "", text).unwrap(), expected);
    }
    let many = "if a:\n    log(1)\nb()\n".repeat(200);
    assert_eq!(rewritten(&PYTHON, "log($$$)", "", &many).unwrap(), many);
}

#[test]
fn a_rewritten_tree_is_still_of_its_file() {
    let mut sources = muskox::Sources::new();
    sources.add("a.py", "x");
    let id = sources.add("b.py", "f(1)");
    let tree = sources.parse(id, |source| PYTHON.parse(source));
    let rewrite = Rewrite::new(Pattern::new(&PYTHON, "f($X)").unwrap(), "g($X)").unwrap();
    let new = rewrite.apply(&tree, |text| PYTHON.parse(text)).unwrap().tree;
    assert_eq!(new.root().location().source, id);
    let shown = muskox::Diagnostic::warning("mine", "look").at(new.root()).render_in(new.sources());
    assert!(shown.contains("b.py:1:1") && shown.contains("g(1)"), "{shown}");
}

#[test]
fn no_comment_is_lost() {
    let text = "f(a, // About a.\n b)";
    assert!(rewritten(&JAVASCRIPT, "f($A, $B)", "g($B)", text).unwrap().contains("// About a."));
}

fn expression(random: &mut Random, depth: usize) -> String {
    let gap = random.pick(&["", " ", " ", "  ", " /* c */ "]);
    let choice = if depth == 0 { 0 } else { random.below(7) };
    let operator = random.pick(&["+", "-", "*", "&&", "==", "<"]);
    let leaf = random.pick(&["a", "b", "1", "'s'"]);
    let mut inner = || expression(random, depth - 1);
    match choice {
        0 => leaf.to_owned(),
        1 => format!("({gap}{})", inner()),
        2 => format!("f({gap}{})", inner()),
        3 => format!("f({},{gap}{})", inner(), inner()),
        4 => format!("!{}", inner()),
        5 => format!("{} ? {}{gap}: {}", inner(), inner(), inner()),
        _ => format!("{}{gap}{operator} {}", inner(), inner()),
    }
}

#[test]
fn a_rewrite_to_itself_changes_no_byte_and_any_other_parses() {
    let compiled = |text| (text, Pattern::new(&JAVASCRIPT, text).unwrap());
    let patterns =
        ["f($A)", "f($A, $$$B)", "$A + $B", "!$A", "$A ? $B : $C", "$B == $A", "x = $A;"]
            .map(compiled);
    let [(f_call, f), (h_call, h)] = ["f($$$XS)", "h($$$XS)"].map(compiled);
    let templates = ["$A", "-$A", "$A * $A", "$A.b", "g($A)", "$A, 1", "new $A", "$A +", "{ $A }"];
    let apply = |pattern: &Pattern, template: &str, text: &str| {
        let rewrite = Rewrite::new(pattern.clone(), template).unwrap();
        let result = rewrite.apply(&JAVASCRIPT.parse(text), |text| JAVASCRIPT.parse(text));
        Some(result.ok()?.tree.text().to_owned())
    };
    let (mut changed, mut refused) = (0, 0);
    for seed in 0..400 {
        let random = &mut Random(seed);
        let mark = random.pick(&["", "\u{FEFF}"]);
        let text = format!("{mark}x = {};\r\n{}", expression(random, 3), expression(random, 3));
        let (written, pattern) = &patterns[random.below(patterns.len())];
        assert_eq!(apply(pattern, written, &text).as_ref(), Some(&text), "{seed}");
        let renamed = apply(&f, h_call, &text).unwrap();
        assert_eq!(apply(&h, f_call, &renamed).as_ref(), Some(&text), "{seed}");
        match apply(pattern, random.pick(&templates), &text) {
            Some(new) => {
                assert_eq!(JAVASCRIPT.parse(&new).errors(), [], "{seed}");
                changed += usize::from(new != text);
            }
            None => refused += 1,
        }
    }
    assert!(changed > 100 && refused > 10, "{changed} {refused}");
}

/// The length that each hole takes, where each run takes as little as it can.
fn lengths_by_trying_all<'a>(
    holes: &[&'a str],
    items: &'a [&'a str],
    bound: &[(&'a str, &'a [&'a str])],
) -> Option<Vec<usize>> {
    let [hole, later @ ..] = holes else { return items.is_empty().then(Vec::new) };
    let mut lengths = if hole.starts_with("$$$") { 0..=items.len() } else { 1..=1 };
    lengths.find_map(|length| {
        let (taken, left) = items.split_at_checked(length)?;
        let fits = match *hole {
            "$$$" => true,
            "a" => taken == ["a"],
            _ => bound.iter().all(|(name, earlier)| name != hole || *earlier == taken),
        };
        let bound = [bound, &[(*hole, taken)]].concat();
        let later = fits.then(|| lengths_by_trying_all(later, left, &bound))??;
        Some([vec![length], later].concat())
    })
}

#[test]
fn runs_take_what_trying_every_length_gives() {
    const HOLES: [&str; 7] = ["$$$", "$$$", "$$$A", "$$$B", "$X", "$Y", "a"];
    let grammar = r#"token Name = /[a-z]/; List = "[" list(Name, ",") "]";"#;
    let language = muskox::load_str(grammar).unwrap();
    let mut random = Random(1);
    let mut matches = 0;
    for _ in 0..400 {
        let holes = Vec::from_iter((0..=random.below(6)).map(|_| HOLES[random.below(HOLES.len())]));
        // With no item among them, a run that takes the last would lack its separator.
        if holes.len() > 1 && holes.iter().all(|hole| hole.starts_with("$$$")) {
            continue;
        }
        let pattern = Pattern::new(&language, &format!("[{}]", holes.join(","))).unwrap();
        for _ in 0..20 {
            let items =
                Vec::from_iter((0..random.below(8)).map(|_| ["a", "b", "c"][random.below(3)]));
            let tree = language.parse(format!("[{}]", items.join(",")));
            let found = pattern.find(tree.root()).next();
            let lengths = lengths_by_trying_all(&holes, &items, &[]);
            assert_eq!(found.is_some(), lengths.is_some(), "{holes:?} {items:?}");
            let Some((found, lengths)) = found.zip(lengths) else { continue };
            matches += 1;
            for (hole, length) in
                holes.iter().zip(lengths).filter(|(it, _)| it.ends_with(char::is_uppercase))
            {
                let taken = found.get_all(hole.trim_start_matches('$'));
                assert_eq!(taken.len(), length, "{holes:?} {items:?}");
            }
        }
    }
    assert!(matches > 1000, "{matches}");
}

#[test]
fn many_runs_do_not_try_every_division_of_a_long_list() {
    let pattern = format!("f({}0, $$$, 2)", "$$$, $_, ".repeat(8));
    let call = |last| format!("f({}{last})", "0, ".repeat(5000));
    assert_eq!(found(&JAVASCRIPT, &pattern, &format!("{}; {}", call(1), call(2))), [call(2)]);
}

#[test]
fn a_repeated_run_matches_item_by_item() {
    let text = "f(a, -b) + f(a - b); f(a, -b) + f(a, - b)";
    assert_eq!(found(&JAVASCRIPT, "f($$$A) + f($$$A)", text), ["f(a, -b) + f(a, - b)"]);
}

#[test]
fn a_rewrite_keeps_each_kind_of_line_end() {
    let text = "{\n  f(a,\n    b);\n  gone();\n}\n";
    for (pattern, template, expected) in [
        ("f($$$A)", "g(\n  $$$A)", "{\n  g(\n    a,\n      b);\n  gone();\n}\n"),
        ("gone()", "", "{\n  f(a,\n    b);\n}\n"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let result = rewritten(&JAVASCRIPT, pattern, template, &text.replace('\n', end));
            assert_eq!(result, Ok(expected.replace('\n', end)));
        }
    }
}
