//! The untyped tree, and hooks in rules.

use muskox::{Diagnostic, Element, Event, Language, NamedHooks, Node, Scopes, Span, Token, Unit};

fn script() -> Language {
    muskox::load("0.1/grammars/script.mox").unwrap()
}

fn child<'t>(node: Node<'t>, label: &str) -> Element<'t> {
    node.children_by_label(label).next().unwrap()
}

#[test]
fn nodes_and_tokens() {
    let tree = script().parse("// one\na = 1 + b; // two\n").into_owned();
    let store = tree.node_at(9);
    assert_eq!(
        (store.name(), store.span(), store.text()),
        ("Store", Span::new(7, 17), "a = 1 + b;")
    );
    assert_eq!(store.labels().collect::<Vec<_>>(), ["target", "value"]);
    assert_eq!(Some(store.kind()), store.tree().language().node_kind("Store"));
    assert_eq!((store.children().count(), store.tokens().len(), store.bytes().len()), (4, 10, 10));
    assert_eq!((store.parent(), store.ancestors().last()), (Some(tree.root()), Some(tree.root())));
    assert_eq!((store.descendants().count(), store.location().span), (4, store.span()));
    assert_eq!(store.comments_before().map(Token::text).collect::<Vec<_>>(), ["// one"]);
    assert_eq!(store.comments_after().map(Token::text).collect::<Vec<_>>(), ["// two"]);
    assert_eq!(store.fold(|_, depths| 1 + depths.max().unwrap_or(0)), 3);

    let (target, value) = (child(store, "target"), child(store, "value"));
    assert_eq!((target.text(), target.span()), ("a", target.location().span));
    let sexp = value.as_node().unwrap().sexp().to_string();
    assert_eq!(sexp, r#"(Binary (Literal "1") "+" (Variable "b"))"#);
    let token = target.as_token().unwrap();
    assert_eq!((token.name(), token.bytes(), token.parent()), ("Name", &b"a"[..], Some(store)));
    assert_eq!(Some(token.kind()), token.tree().language().token_kind("Name"));
    assert_eq!((tree.token_at(7), token.location().span), (Some(token), token.span()));
    assert!(token.previous().unwrap().is_trivia() && token.next().unwrap().is_trivia());

    assert_eq!(tree.tokens().map(Token::text).collect::<String>(), tree.text());
    assert_eq!((tree.bytes().len(), tree.sources().iter().len()), (25, 1));
    assert_eq!(tree.lines().line_column(7, Unit::Utf16).line, 2);
}

#[test]
fn walks() {
    let tree = script().parse("a = 1; ");
    let (mut walk, mut log) = (tree.walk().with_trivia(), Vec::new());
    while let Some(event) = walk.next() {
        match event {
            Event::Enter(node) if node.name() == "Store" => walk.skip_children(),
            Event::Enter(node) | Event::Leave(node) => log.push(node.name()),
            Event::Token(token) => log.push(token.text()),
        }
    }
    assert_eq!(log, ["Script", "Store", "Script", " "]);
    assert_eq!(tree.root().walk().count(), 10);
}

#[test]
fn errors_leave_a_tree() {
    let language = script();
    let tree = language.parse("a = 1");
    assert!(
        tree.is_unfinished() && tree.root().has_error() && tree.tokens().any(Token::is_missing)
    );
    assert!(tree.errors()[0].expected.contains(&r#"";""#.to_owned()));
    assert!(language.parse("a = 1; ]").tokens().any(Token::is_skipped));
}

#[test]
fn hooks_in_rules() {
    let language = script();
    let hooks = NamedHooks::new(&language, Scopes::new())
        .on_token("classify", |_, matched| matched.set_value(matched.text().len()))
        .unwrap()
        .on_rule("declare", |types, parsed| {
            let kind = parsed.language().token_kind("TypeName");
            types.declare(parsed.before().next().unwrap().text(), ());
            assert!(parsed.lookahead().is_none_or(|token| token.text() == ";"));
            parsed.reclassify(|token| kind.filter(|_| types.contains(token.text())));
            parsed.error("no types");
            parsed.report(Diagnostic::warning("mine", "a type"));
        })
        .unwrap();
    let tree = language.parser().with_hooks(hooks).parse("type abc;");
    assert_eq!((tree.errors().len(), tree.warnings().len()), (1, 1));
    assert_eq!(tree.token_at(5).unwrap().value::<usize>(), Some(&3));
    let unknown: Result<_, muskox::UnknownHook> =
        NamedHooks::new(&language, ()).on_rule("x", |_, _| ());
    assert!(unknown.is_err());
}

#[test]
fn scopes() {
    let mut scopes = Scopes::new();
    scopes.declare("a", 1);
    scopes.enter();
    scopes.hide("a");
    assert_eq!((scopes.get("a"), scopes.depth()), (None, 1));
    assert!(scopes.leave() && scopes.get("a") == Some(&1));
}
