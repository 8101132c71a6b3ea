// Uses the modules `syntax` and `dialect`.

use muskox::{Comment, Placement, Span, TypedNode};

#[test]
fn accessors() {
    let tree = syntax::parser().with_threads(2).parse(include_str!("../inputs/all.core"));
    assert!(tree.errors().is_empty());
    let statements = Vec::from_iter(tree.root().statements());
    let [syntax::Statement::Use(import), syntax::Statement::Let(binding), ..] = statements[..]
    else {
        panic!("{tree}")
    };
    let paths: muskox::Items<syntax::Type> = import.paths();
    assert_eq!(paths.len(), 2);
    assert!(matches!(binding.value(), syntax::Expr::Lambda(it) if it.parameter().text() == "a"));
    assert_eq!((binding.value().label(), binding.name().label()), (Some("value"), Some("name")));
    assert!(import.tokens().any(|token| token.kind() == syntax::TokenKind::Semicolon));
    assert!(tree.to_json().contains(r#""kind":"File""#));
    assert!(binding.value().to_json().contains(r#""kind":"Lambda""#));

    let tree = dialect::parse(include_str!("../inputs/all.dialect"));
    let binding = dialect::Let::nearest(&tree, 0).unwrap();
    assert_eq!(binding.type_name().unwrap().text(), "t<u>");
    assert!(matches!(binding.value(), dialect::Expr::Remainder(_)));
    assert_eq!(tree.language().parser().with_threads(2).parse("a").errors().len(), 0);
}

#[test]
fn a_known_mistake_leaves_the_tree_whole() {
    let tree = syntax::parse("var a = 1");
    assert_eq!(tree.errors()[0].code, "mistake");
    assert!(!tree.root().has_error() && !tree.root().is_valid());
}

#[test]
fn places() {
    let tree = syntax::parse("(a + b) * c");
    let sum = tree.node_covering(1..5);
    assert_eq!((sum.text(), sum.span_with_brackets()), ("a + b", Span::new(0, 7)));
    assert!(sum.span().contains(1) && !sum.span().contains(6));
}

#[test]
fn comments() {
    let tree = syntax::parse("// One.\n\nlet a = f(b, // Two.\n c)\ng( // Three.\n)");
    let all: Vec<Comment> = tree.comments().collect();
    let shown = all.iter().map(|it| (it.text(), it.owner().name(), it.placement()));
    let expected = [
        ("// One.", "Let", Placement::Before),
        ("// Two.", "Variable", Placement::After),
        ("// Three.", "Call", Placement::Inside),
    ];
    assert_eq!(Vec::from_iter(shown), expected);
    assert_eq!((all[0].line_breaks_after(), all[1].line_breaks_before()), (2, 0));
    assert_eq!(all[0].owner().comments().next_back().unwrap().token(), all[0].token());
    assert_eq!(all[1].owner().comments().len(), 1);
}
