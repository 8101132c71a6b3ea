//! Handles, choices and accessors.

use generated::{json, oberon, restricted, stacked};
use muskox::{Kind, TypedNode, TypedTree};

fn texts<'t>(nodes: impl Iterator<Item = impl TypedNode<'t>>) -> Vec<&'t str> {
    nodes.map(|node| node.text()).collect()
}

#[test]
fn accessors_give_what_their_labels_cover() {
    let tree = oberon::parse(
        "MODULE m; VAR a, b: INTEGER; c: BOOLEAN;
         BEGIN ; IF a THEN x := ((1) + 2) * 3;; ELSE f(); g(a, (b)); h END END n.",
    );
    assert_eq!(tree.errors(), []);
    let module = tree.root();
    assert_eq!((module.name().text(), module.end_name().text()), ("m", "n"));
    assert_eq!(module.constants().count(), 0);
    let variables = module.variables().next().unwrap();
    assert_eq!(variables.names().map(|name| name.text()).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(variables.type_name().kind(), oberon::TokenKind::IntegerKeyword);

    let [oberon::Statement::If(branch)] = module.body().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(texts(branch.then()), ["x := ((1) + 2) * 3"]);
    assert_eq!(texts(branch.otherwise()), ["f()", "g(a, (b))", "h"]);
    let calls = branch.otherwise().filter_map(|it| oberon::Call::cast(*it));
    let arguments: Vec<_> = calls.map(|call| texts(call.arguments())).collect();
    assert_eq!(arguments, [&[][..], &["a", "b"], &[]]);

    let assign = module.descendants().find_map(oberon::Assign::cast).unwrap();
    let oberon::Expr::Binary(product) = assign.value() else { panic!() };
    assert_eq!((product.left().text(), product.operator().text()), ("(1) + 2", "*"));
    assert!(product.left().kind() == oberon::NodeKind::Binary);
}

#[test]
fn a_required_child_is_there_whatever_the_input() {
    let text = "MODULE m; CONST k = -1; BEGIN WHILE a < 2 DO x := (y + 1) * 3; ! x END END m.";
    for (start, end) in (0..text.len()).flat_map(|at| [(at, at + 1), (at, text.len()), (0, at)]) {
        let tree = oberon::parse([&text[..start], &text[end..]].concat());
        assert!(tree.root().end_name().kind() == oberon::TokenKind::Name);
        for binary in tree.root().descendants().filter_map(oberon::Binary::cast) {
            assert!(binary.left().span().end <= binary.operator().span().start);
            assert!(binary.operator().span().end <= binary.right().span().start);
        }
        for assign in tree.root().descendants().filter_map(oberon::Assign::cast) {
            assert!(assign.target().span().end <= assign.value().span().start);
        }
    }
}

#[test]
fn a_narrow_choice_converts_to_a_wide_one() {
    use stacked::{Sum, Test};
    fn value(test: Test<'_>) -> u32 {
        match test {
            Test::Literal(literal) => literal.digits().text().parse().unwrap(),
            Test::Not(not) => u32::from(value(not.operand()) == 0),
            Test::List(list) => list.items().map(value).sum(),
            Test::Binary(binary) => {
                let operands: [Sum<'_>; 2] = [binary.left(), binary.right()];
                let [left, right] = operands.map(|sum| value(sum.into()));
                if binary.operator().text() == "+" { left + right } else { u32::from(left < right) }
            }
        }
    }
    assert_eq!(value(stacked::parse("[1 + 2, not 5 < 4] + 10").root()), 14);
}

#[test]
fn a_cast_checks_the_kind_and_the_grammar() {
    let (document, module) = (json::parse("[1]"), oberon::parse("MODULE m; BEGIN END m."));
    assert_eq!(json::Document::cast(*document.root()), Some(document.root()));
    assert_eq!(json::Value::cast(*document.root()), None);
    assert_eq!(document.root().kind(), module.root().kind());
    assert_eq!(json::Document::cast(*module.root()), None);

    assert!(json::Tree::cast(json::language().parse("[1]")).is_some_and(|tree| tree == document));
    let loaded = |language: &muskox::Language| muskox::Language::from_bytes(&language.to_bytes());
    assert!(json::Tree::cast(loaded(json::language()).unwrap().parse("[1]")).is_some());
    assert!(json::Tree::cast(loaded(oberon::language()).unwrap().parse("")).is_none());
    assert!(json::Tree::cast(module.into_inner()).is_none());
    assert!(oberon::Tree::cast(oberon::parse_expr("1").into_inner()).is_none());
}

#[test]
fn a_tree_can_own_its_text_and_cross_threads() {
    struct Cache(json::Tree<'static>, TypedTree<'static, oberon::Expr<'static>>);
    let cache = {
        let text = String::from("[true]");
        Cache(json::parse(&text).into_owned(), oberon::parse_expr(String::from("(1 + 2)")))
    };
    let value = cache.0.root().value();
    std::thread::scope(|scope| {
        assert_eq!(scope.spawn(move || value.text()).join().unwrap(), "[true]");
    });
    let sexp = std::thread::spawn(move || cache.1.root().sexp().to_string()).join().unwrap();
    assert_eq!(sexp, r#"(Binary (Literal "1") "+" (Literal "2"))"#);
}

#[test]
fn kinds_agree_with_the_tables() {
    let language = oberon::language();
    for &kind in oberon::NodeKind::ALL {
        assert_eq!(language.node_name(kind.into()), format!("{kind:?}"));
        assert_eq!(oberon::NodeKind::from_id(kind.into()), Some(kind));
    }
    assert_eq!(language.token_name(oberon::TokenKind::ColonEqual.into()), r#"":=""#);
    assert_eq!(oberon::TokenKind::from_id(muskox::TokenKind(999)), None);
}

#[test]
fn a_restricted_rule_has_the_accessors_of_the_rule() {
    use restricted::Expr;

    let tree = restricted::parse("when (a{}), (b) => c{}");
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| &it.message)), ["write `if`"]);
    let tests: Vec<_> = tree.root().tests().collect();
    let [Expr::Struct(first), Expr::Lambda(second)] = tests[..] else { panic!("{tests:?}") };
    assert_eq!(first.name().text(), "a");
    assert_eq!(second.parameter().text(), "b");
    assert!(matches!(second.body(), Expr::Variable(body) if body.name().text() == "c"));
}

#[test]
fn a_typed_node_is_found_by_its_place_and_by_its_id() {
    let text = "MODULE m; BEGIN f(1, 2 - x, 3) END m.";
    let tree = oberon::parse(text);
    let offset = text.find('x').unwrap();
    let call = oberon::Call::nearest(&tree, offset).unwrap();
    assert!(oberon::If::nearest(&tree, offset).is_none());
    assert_eq!(call.arguments().len(), 3);
    assert_eq!(texts(call.arguments().rev()), ["3", "2 - x", "1"]);

    let binary = oberon::Binary::nearest(&tree, offset).unwrap();
    assert_eq!(binary.operator_kind(), oberon::BinaryOperator::Minus);
    let id: muskox::TypedNodeId<oberon::Binary<'static>> = binary.typed_id();
    drop(tree);
    assert_eq!(id.get(&oberon::parse(text)).unwrap().right().text(), "x");
}
