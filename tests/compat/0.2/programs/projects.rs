// Uses the module `syntax`.

#[test]
fn several_files() {
    let mut sources = muskox::Sources::new();
    sources.add("a.core", "let a = 1");
    let second = sources.add("b.core", String::from("f(a)"));
    let trees = sources.parse_all(syntax::parse);
    assert_eq!(trees[1].source(), second);

    let call = syntax::Call::nearest(&trees[1], 2).unwrap();
    let id: muskox::TypedNodeId<syntax::Call<'static>> = call.typed_id();
    let untyped: muskox::NodeId = id.untyped();
    assert_eq!((untyped, untyped.source()), (call.id(), second));
    assert_eq!((id.get(&trees[1]), id.get(&trees[0])), (Some(call), None));
    assert_eq!(trees[1].get(untyped), Some(*call));
    assert_eq!(std::collections::HashSet::from([id, id]).len(), 1);
    assert_eq!(std::collections::HashSet::from([&trees[0], &trees[0].clone()]).len(), 1);

    let error =
        muskox::Diagnostic::error("mine", "look").at(call).with_label(trees[0].root(), "here");
    assert!(error.render_in(&sources).contains("b.core"));

    let third = sources.add("c.core", "g()");
    assert_eq!(sources.parse(third, syntax::parse).root().location().source, third);
}

#[test]
fn a_near_name() {
    let mut scopes = muskox::Scopes::new();
    scopes.declare("radius", 1);
    assert_eq!(Vec::from_iter(scopes.iter()), [("radius", &1)]);
    assert_eq!(muskox::did_you_mean("raduis", ["area", "radius"]), Some("radius"));
}

#[test]
fn folder_tests() {
    use muskox::testing::{Failures, Folder};

    let run = |path| {
        Folder::new(path, syntax::language())
            .with_update(false)
            .run(|parser, text| parser.parse(text))
    };
    assert_eq!(run("0.2/expectations").unwrap(), 1);
    let failures: Failures = run("0.2/inputs").unwrap_err();
    assert!(Box::<dyn std::error::Error>::from(failures).to_string().contains("all.core"));
}
