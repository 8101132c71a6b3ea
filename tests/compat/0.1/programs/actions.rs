// Uses the modules `sums`, `steering` and `alone`.

fn run_sums(text: &str) -> (Option<Vec<i32>>, Vec<String>) {
    let mut log = Vec::new();
    let outcome: muskox::Outcome<_> = sums::parse(&mut sums::Lexer::new(text), &mut log);
    (outcome.map(|lines| lines.into_iter().map(|(value, _)| value).collect()).value, log)
}

#[test]
fn yacc_actions() {
    assert_eq!(run_sums("1+6/2; -(2')-1; #a b; . 7"), (Some(vec![4, -21]), vec!["a b".into()]));
    for (text, code) in [("+; 5;", "syntax"), ("1/0; 5;", "action"), ("?; 5;", "action")] {
        assert_eq!(run_sums(text), (Some(vec![5]), vec![code.into(), "true 1".into()]), "{text}");
    }
    assert_eq!(run_sums("@; 5;").1[0], "lexical");
    assert_eq!(run_sums("1; !").0, None);
    let outcome = sums::parse(&mut sums::Lexer::new(" 1+2;"), &mut Vec::new());
    assert_eq!(outcome.into_result(), Ok(vec![(3, muskox::Span::new(1, 4))]));
    let outcome = sums::parse(&mut sums::Lexer::new("-0;"), &mut Vec::new());
    assert_eq!((outcome.value.is_some(), &*outcome.errors[0].message), (true, "pointless"));
}

#[test]
fn yacc_actions_on_any_tokens() {
    let tokens = [alone::Token::NUMBER(1), alone::Token::Char('+'), alone::Token::NUMBER(2)];
    let outcome = alone::parse(tokens.into_iter().map(|token| (token, muskox::Span::at(0))));
    assert_eq!(outcome.value, Some(3));
    let tokens = [4, 5].map(|value| (alone::Token::NUMBER(value), muskox::Span::at(0)));
    assert_eq!(alone::parse_first(tokens).value, Some(4));
}

#[test]
fn lex_actions() {
    let mut lexer = steering::Lexer::new("cart $de ==\n#<f\"a b\"\"c", Vec::new());
    let words: Vec<_> = lexer.by_ref().map(|((kind, text), _)| format!("{kind}:{text}")).collect();
    assert_eq!(
        words.join("|"),
        "CAR:car|WORD:t|WORD:$de|LESS:=|EQUAL:=|PEEK:<|WORD:f|TEXT:a b|TEXT:c"
    );
    assert_eq!((&lexer.extra[..], lexer.errors().len()), (&[4, 2, 12, 0][..], 1));
    lexer.begin(steering::Condition::INITIAL);
    lexer.push(steering::Condition::QUOTE);
    lexer.pop();
    assert_eq!(lexer.condition(), steering::Condition::INITIAL);
}
