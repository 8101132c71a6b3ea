// Uses the module `syntax`.

use muskox::Edits;
use muskox::search::{Found, Pattern, Rewrite, Rewritten};

#[test]
fn patterns() {
    let tree = syntax::parse("f(1, a, 1); f(1, 2); g((b)); a + a");
    let find = |text: &str| {
        let pattern = Pattern::new(syntax::language(), text).unwrap();
        Vec::from_iter(pattern.find(tree.root()).map(|it| it.element().text()))
    };
    assert_eq!(find("f($X, $$$, $X)"), ["f(1, a, 1)"]);
    assert_eq!(find("$_($X:Variable)"), ["g((b))"]);
    assert_eq!(find("$X + $X"), ["a + a"]);
    let dollars = muskox::load_str(r#"token Name = /[A-Z$]+/; Call = Name "(" ")";"#).unwrap();
    let escaped = Pattern::new(&dollars, r"\$A()").unwrap();
    assert_eq!(["$A()", "B()"].map(|it| escaped.find(dollars.parse(it).root()).count()), [1, 0]);

    let pattern = Pattern::new(syntax::language(), "f($FIRST, $$$REST)").unwrap();
    let found: Found = pattern.find(tree.root()).next().unwrap();
    assert_eq!((found.span(), found.get("FIRST").unwrap().text()), (Span::new(0, 10), "1"));
    assert_eq!(found.get_all("REST").len(), 2);
    assert!(pattern.may_match("f(a, b)") && !pattern.may_match(b"g(a, b)"));

    let error: Box<muskox::Diagnostic> = Pattern::new(syntax::language(), "]]").unwrap_err();
    assert_eq!(error.code, "bad-pattern");
}

#[test]
fn rewrites() {
    let pattern = Pattern::new(syntax::language(), "twice($X)").unwrap();
    let rewrite = Rewrite::new(pattern, "$X * 2").unwrap();
    let tree = syntax::parse("twice(a + b) // Kept.\ntwice(c)");
    let Rewritten { tree: new, warnings, .. } = rewrite.apply(&tree, syntax::parse).unwrap();
    assert_eq!((new.text(), warnings.len()), ("(a + b) * 2 // Kept.\nc * 2", 0));
    let some = rewrite.apply_if(&tree, |found| found.span().start > 0, syntax::parse).unwrap();
    assert_eq!(some.tree.text(), "twice(a + b) // Kept.\nc * 2");
}

#[test]
fn edits() {
    let tree = syntax::parse("f(a, b, c, d)");
    let call = syntax::Call::nearest(&tree, 0).unwrap();
    let [a, b, c, d] = Vec::from_iter(call.arguments())[..] else { panic!("{tree}") };
    let mut edits = Edits::new(&tree);
    edits.replace(a, "w").remove(b).replace(c.span(), "y").replace(0..1, "g").insert(13, ";");
    edits.fix(&muskox::Diagnostic::error("mine", "look").with_edit(d, "z"));
    assert_eq!(edits.apply().unwrap(), "g(w, y, z);");
    assert_eq!(edits.replace(call, "").apply().unwrap_err().code, "bad-edit");
}
