//! Splits: every reading is followed, and the first action in which two differ settles a tie.

use muskox::{Language, NamedHooks, Parsed, Token, load_str};

use crate::earley::Rules;
use crate::random::Random;

fn language(rules: &str) -> Language {
    load_str(&format!(r#"skip Space = /\s+/; token Name = /[a-z]+/; {rules}"#)).unwrap()
}

/// The names of the nodes, children first, of a text with no errors.
#[track_caller]
fn nodes(language: &Language, text: &str) -> String {
    let tree = language.parse(text);
    assert_eq!(tree.errors(), [], "{text:?}");
    Vec::from_iter(tree.root().descendants().map(|node| node.name())).join(" ")
}

#[test]
fn random_grammars_accept_what_earley_does_and_every_method_gives_one_tree() {
    const TEXTS: [&str; 3] = ["a", "b", "c"];
    let (mut grammars, mut sentences) = (0, 0);
    for seed in 0..250 {
        let random = &mut Random(seed);
        let rules = Rules::random(random, TEXTS.len());
        let notation = rules.notation(|token| match random.one_in(8) {
            true => format!("{:?}", TEXTS[token]),
            false => format!("split({:?})", TEXTS[token]),
        });
        let load =
            |method| load_str(&format!(r#"option {method}; token "a", "b", "c"; {notation}"#));
        let Ok(language) = load("ielr") else { continue };
        let other = load(["canonical", "lalr"][seed as usize % 2]).ok();
        grammars += 1;
        for _ in 0..30 {
            let tokens = rules.sample(random, TEXTS.len());
            let text = String::from_iter(tokens.iter().map(|&token| TEXTS[token]));
            let parser = language.parser();
            let tree =
                if random.one_in(10) { parser } else { parser.stop_at_first_error() }.parse(&text);
            let is_sentence =
                rules.accept(&Vec::from_iter(tokens.iter().map(|&token| vec![token])));
            assert_eq!(tree.errors().is_empty(), is_sentence, "{text:?} in {notation}");
            assert_eq!(tree.tokens().map(Token::text).collect::<String>(), text);
            sentences += usize::from(is_sentence);
            if let Some(other) = other.as_ref().filter(|_| is_sentence) {
                assert_eq!(
                    other.parse(&text).to_string(),
                    tree.to_string(),
                    "{text:?} in {notation}"
                );
            }
        }
    }
    assert!(grammars > 80 && sentences > 1500, "{grammars} grammars, {sentences} sentences");
}

const ARROWS: &str = r#"
    Expr = Name -> Variable | "(" Expr ")" -> Paren | "[" Expr "]" -> Array
      | split("(") list(Pattern, ",") ")" "=>" Expr -> Arrow;
    Pattern = Name ("=" Expr)? -> Binding | "[" Pattern "]" -> Elements;
"#;

/// A fork may take only so many steps for each token, so these would be refused if not linear.
#[test]
fn ten_thousand_nested_arrows_and_brackets_parse() {
    const DEPTH: usize = 10_000;
    let language = language(ARROWS);
    for (opener, closer, node) in [
        ("(", ")", "Paren"),
        ("([", "])", "Array"),
        ("(a) => ", "", "Arrow"),
        ("(a = ", ") => a", "Arrow"),
        ("([a = ", "]) => a", "Elements"),
    ] {
        let text = opener.repeat(DEPTH) + "a" + &closer.repeat(DEPTH);
        assert_eq!(nodes(&language, &text).matches(node).count(), DEPTH, "{opener}");
    }
}

#[test]
fn a_grammar_that_is_ambiguous_everywhere_is_parsed_up_to_a_limit_and_then_refused() {
    let language = language(r#"E = "1" -> One | E split("+") E -> Sum;"#);
    let sum = |terms| vec!["1"; terms].join("+");
    assert_eq!(nodes(&language, &sum(60)), "One ".repeat(60) + &vec!["Sum"; 59].join(" "));
    let text = sum(5000);
    let tree = language.parse(&text);
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| &*it.code)), ["too-ambiguous"]);
    assert_eq!(tree.tokens().map(Token::text).collect::<String>(), text);
}

#[test]
fn choosing_among_readings_that_tie_counts_toward_the_limit() {
    let language = language(r#"S = "if" S (split("else") S)? -> If | Name -> Use;"#);
    let nest = |depth| "if ".repeat(depth) + "a else b";
    assert_eq!(nodes(&language, &nest(500)), "Use Use".to_owned() + &" If".repeat(500));
    let text = nest(20_000);
    let tree = language.parse(&text);
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| &*it.code)), ["too-ambiguous"]);
    assert_eq!(tree.tokens().map(Token::text).collect::<String>(), text);
}

#[test]
fn readings_do_not_multiply_where_rules_follow_one_another() {
    let items = r#"P = split("1"); Q = "1"; E = ();"#;
    for (rules, before) in [
        (r#"S = P S -> A | Q S -> B | "!" -> C;"#, "P "),
        (r#"S = P E S -> A | Q E S -> B | "!" -> C;"#, "P E "),
    ] {
        let found = nodes(&language(&format!("{rules} {items}")), &("1".repeat(200) + "!"));
        assert_eq!(found, before.repeat(200) + "C" + &" A".repeat(200), "{rules}");
    }
    let pairs = language(r#"S = split("1") -> One | S S -> Two;"#);
    assert_eq!(nodes(&pairs, &"1".repeat(60)), "One ".repeat(60) + &vec!["Two"; 59].join(" "));
}

#[test]
fn a_tie_goes_to_the_keyword_the_mark_the_earlier_mark_and_the_earlier_alternative() {
    for (rules, text, winner) in [
        (r#"soft "k" as Name; S = split(Name) -> A | "k" -> B;"#, "k", "B"),
        (r#"S = "1" "2" -> A | split("1") "2" -> B;"#, "12", "B"),
        (r#"S = A | B; B = split("1") "2"; A = split("1") "2";"#, "12", "B"),
        (r#"S = (A | B) split("2"); B = "1"; A = "1";"#, "12", "B S"),
        (r#"S = "1" split("2") -> A | split("1") "2" -> B;"#, "12", "B"),
    ] {
        assert_eq!(nodes(&language(rules), text), winner, "{rules}");
    }
}

#[test]
fn each_reading_has_its_own_tokens_modes_and_layout() {
    let generics = language(
        r#"contextual ">>";
        Expr = Name -> Variable | "(" Expr ")" -> Paren
          | Name split("<") Type ">" "(" Expr ")" -> Generic
          | precedence { left Expr ">>" Expr -> Shift; left Expr ("<" | ">") Expr -> Compare; };
        Type = Name ("<" Type ">")?;"#,
    );
    assert_eq!(nodes(&generics, "f<a<b>>(x)"), "Type Type Variable Generic");
    assert!(nodes(&generics, "f<a<b>>x").ends_with("Shift Compare"));

    let quotes = language(
        r#"token Quote = "'" -> push(text); token Prime = "'"; contextual Quote;
        mode text { token Text = /[^']+/; token Close = "'" -> pop; }
        layout newlines(End) outside "(" ")";
        File = (Line End)*;
        Line = split("!") Quote Text Close "." -> Quoted | "!" (Prime | Name | "(" | ")")* "?" -> Code;"#,
    );
    assert_eq!(nodes(&quotes, "!'a (\nb'.\n!'a (\nb')?\n!'('.\n"), "Quoted Code Quoted File");
}

/// Both readings are in one state after `c`, and only the stack below says whether `>>` can come.
#[test]
fn readings_in_one_state_can_disagree_on_a_token() {
    let language = language(
        r#"option lalr; contextual ">>";
        S = split("1") Type ">>" "!" -> Shift | "1" Type ">" ">" "?" -> Closed;
        Type = "(" Name ")";"#,
    );
    assert_eq!(nodes(&language, "1(c)>>!"), "Type Shift");
    assert_eq!(nodes(&language, "1(c)>>?"), "Type Closed");
}

/// After some of the items, only some of the stacks could take `<<`.
#[test]
fn readings_are_not_parted_over_a_token_that_the_text_lacks() {
    let language = language(
        r#"option lalr; contextual "<<";
        S = Items Items split("<<") -> Last | split("<<") Pair Pair -> First;
        Pair = Items Items -> Plain | S "!" -> Nested;
        Items = split("<") -> One | Items Items -> Two;"#,
    );
    let found = nodes(&language, &("<<".to_owned() + &" <".repeat(30)));
    assert!(found.ends_with("Plain First") && found.matches("One").count() == 30, "{found}");
}

#[test]
fn an_error_expects_what_any_of_the_furthest_readings_could_take() {
    let language = language(&format!(r#"start S; S = Expr ";"; {ARROWS}"#));
    let tree = language.parse("([a]) a;");
    let [error] = tree.errors() else { panic!("{:?}", tree.errors()) };
    assert_eq!(
        (error.location.unwrap().span.start, &*error.message),
        (6, "expected `;` or `=>`, found `a`")
    );
}

#[test]
fn a_hook_waits_for_the_winner() {
    let language = language(r#"S = split("1") @one Name "!" -> A | "1" @other Name "?" -> B;"#);
    let note = |name| move |calls: &mut Vec<&str>, _: &mut Parsed<'_, '_>| calls.push(name);
    let hooks = NamedHooks::new(&language, Vec::new()).on_rule("one", note("one")).unwrap();
    let mut hooks = hooks.on_rule("other", note("other")).unwrap();
    assert_eq!(language.parser().with_hooks(&mut hooks).parse("1 a ?").errors(), []);
    assert_eq!(hooks.into_state(), ["other"]);
}

#[test]
fn an_error_leaves_the_ties_before_it_as_they_were() {
    let language = language(r#"F = (S ";")*; S = split("!") Name -> Print | "!" Name -> Other;"#);
    let tree = language.parse("!a; !b; ; !c;");
    let names = Vec::from_iter(tree.root().descendants().map(|node| node.name()));
    assert_eq!((tree.errors().len(), names), (1, vec!["Print", "Print", "Print", "F"]));
}

#[test]
fn an_input_that_ends_too_soon_is_completed_by_the_reading_that_lacks_least() {
    let tree = language(ARROWS).parse("(a");
    assert_eq!(tree.sexp().to_string(), r#"(Paren "(" (Variable "a") (MISSING ")"))"#);
    assert_eq!(tree.errors()[0].help.as_deref(), Some("insert `)`"));
}

#[test]
fn a_token_is_implied_before_whatever_the_next_can_be() {
    let contextual =
        language(r#"implied Semi at "end"; contextual "end"; B = "do" Name Semi "end";"#);
    assert_eq!(nodes(&contextual, "do a end"), "B");
    assert_eq!(contextual.parse("do a other").errors().len(), 1);
    let soft = language(r#"soft "get" as Name; implied Semi at Name; B = "1" Semi Name | "get";"#);
    assert_eq!(nodes(&soft, "1 get"), "B");
}

#[test]
fn a_line_ends_after_a_soft_keyword_as_after_its_name() {
    let rules =
        r#"soft "get" as Name; layout newlines(End) after Name; F = (Name End | "get" "!")*;"#;
    assert_eq!(nodes(&language(rules), "get\na\nget"), "F");
}

#[test]
fn a_byte_order_mark_keeps_nothing_from_touching() {
    assert_eq!(nodes(&language("S = touching(Name);"), "\u{FEFF}a"), "S");
}

#[test]
fn a_known_mistake_in_a_list_is_not_blamed_on_the_items_before() {
    let language = language(r#"F = item*; item = Name | #[error("no star")] "*" Name;"#);
    let tree = language.parse("a b *c d *e");
    let spans = Vec::from_iter(tree.errors().iter().map(|it| it.location.unwrap().span));
    assert_eq!(spans, [4..6, 9..11]);
}

#[test]
fn a_token_that_splits_at_every_level_of_a_deep_stack() {
    let language = muskox::load_str(
        r#"skip Space = " ";
        S = "if" S (split("else") S)? -> If | "top" S split("else") "!" -> Top | "x" -> X;"#,
    )
    .unwrap();
    let tree = language.parse(format!("top {}x else !", "if ".repeat(100_000)));
    assert_eq!((tree.errors(), tree.root().name()), (&[][..], "Top"));
}
