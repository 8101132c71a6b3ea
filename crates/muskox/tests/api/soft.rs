//! Soft keywords: any number of readings, to any depth, and the keyword wins a tie.

use muskox::{Language, Token, load_str};

use crate::earley::Rules;
use crate::random::Random;

fn awaits() -> Language {
    let grammar = r#"
        skip  Space = /\s+/;
        token Name  = /[a-z]+/;
        soft "await" as Name;
        Expr = Name -> Variable | "(" Expr ")" -> Paren | precedence {
            Expr "(" list(Expr, ",") ")" -> Call;
            "await" Expr -> Await;
            right Expr "+" Expr -> Add;
        };
    "#;
    load_str(grammar).unwrap()
}

/// A fork may take only so many steps for each token, so this would be refused if it were not linear.
#[test]
fn ten_thousand_nested_keywords_are_decided_by_the_last_token() {
    const DEPTH: usize = 10_000;
    let language = awaits();
    let count = |text: String, name| {
        let tree = language.parse(text);
        assert_eq!(tree.errors(), []);
        tree.root().descendants().filter(|node| node.name() == name).count()
    };
    let open = "await(".repeat(DEPTH) + "a" + &")".repeat(DEPTH - 1);
    assert_eq!(count(format!("{open})"), "Await"), DEPTH);
    assert_eq!(count(format!("{open}, b)"), "Await"), DEPTH - 1);
    assert_eq!(count("await(".repeat(DEPTH) + "a" + &", b)".repeat(DEPTH), "Call"), DEPTH);
}

#[test]
fn an_error_is_where_the_furthest_reading_failed_and_expects_what_any_could_take() {
    let tree = awaits().parse("await(await(a b))");
    let [error] = tree.errors() else { panic!("{:?}", tree.errors()) };
    assert_eq!(error.location.unwrap().span, 14..15);
    assert_eq!(error.expected, [r#""(""#, r#"")""#, r#"",""#, r#""+""#]);
}

#[test]
fn random_grammars_accept_what_earley_does_and_prefer_the_earliest_keyword() {
    const NAME: usize = 0;
    const TEXTS: [&str; 5] = ["x", "if", "do", "+", "-"];
    const SPELLINGS: [&str; 5] = ["Name", r#""if""#, r#""do""#, r#""+""#, r#""-""#];
    let is_soft = |token: usize| token == 1 || token == 2;
    let (mut grammars, mut renamed) = (0, 0);
    for seed in 0..300 {
        let random = &mut Random(seed);
        let rules = Rules::random(random, TEXTS.len());
        let grammar = r#"skip Space = " "; token Name = /[a-z]+/; token "+", "-";
            soft "if" "do" as Name;"#
            .to_owned()
            + &rules.notation(|token| SPELLINGS[token].to_owned());
        let Ok(language) = load_str(&grammar) else { continue };
        grammars += 1;
        for _ in 0..30 {
            let mut tokens = rules.sample(random, TEXTS.len());
            for token in tokens.iter_mut().filter(|token| **token == NAME) {
                *token = random.below(3);
            }
            let text = Vec::from_iter(tokens.iter().map(|&token| TEXTS[token])).join(" ");
            let readings =
                |&token: &usize| if is_soft(token) { vec![token, NAME] } else { vec![token] };
            let mut input = Vec::from_iter(tokens.iter().map(readings));
            let parser = language.parser();
            let tree =
                if random.one_in(10) { parser } else { parser.stop_at_first_error() }.parse(&text);
            assert_eq!(tree.errors().is_empty(), rules.accept(&input), "{text:?} in {grammar}");
            assert_eq!(tree.tokens().map(Token::text).collect::<String>(), text);
            if !tree.errors().is_empty() {
                continue;
            }
            let taken = tree.tokens().filter(|token| !token.is_trivia());
            for (place, token) in taken.enumerate() {
                input[place] = vec![tokens[place]];
                if !rules.accept(&input) {
                    input[place] = vec![NAME];
                    renamed += 1;
                }
                assert_eq!(token.name(), SPELLINGS[input[place][0]], "{text:?} in {grammar}");
            }
        }
    }
    assert!(grammars > 60 && renamed > 300, "{grammars} grammars, {renamed} names");
}
