//! Each language through its types, as another crate sees them.

use muskox_languages::muskox::{Flow, TypedNode};
use muskox_languages::{
    go, java, javascript, json, jsx, lua, oberon00, python, rust, toml, tsx, typescript,
};

#[test]
fn go_gives_a_method_and_its_parameters() {
    let tree = go::parse("package p\nfunc (c *Circle) Scale(x, y float64, name string) {}\n");
    assert_eq!(tree.errors(), []);
    let Some(go::Decl::FuncDecl(method)) = tree.root().decls().next() else { panic!("{tree}") };
    assert_eq!(method.name().text(), "Scale");
    assert_eq!(method.recv().unwrap().text(), "(c *Circle)");
    let names = method.params().list().flat_map(|field| field.names()).map(|name| name.text());
    assert_eq!(Vec::from_iter(names), ["x", "y", "name"]);
}

#[test]
fn java_is_searched_by_a_visitor() {
    struct Methods<'t>(Vec<&'t str>);

    impl<'t> java::Visitor<'t> for Methods<'t> {
        fn enter_method_declaration(&mut self, method: java::MethodDeclaration<'t>) -> Flow {
            self.0.push(method.name().text());
            Flow::Continue
        }
    }

    let tree = java::parse("class A { void run() {} record B(int x) { int y() { return x; } } }");
    assert_eq!(tree.errors(), []);
    let mut methods = Methods(Vec::new());
    assert!(java::Visitor::walk(&mut methods, tree.root()).is_continue());
    assert_eq!(methods.0, ["run", "y"]);
}

#[test]
fn javascript_gives_its_imports() {
    let tree = javascript::parse("import a from 'one'\nlet b = /x/\nimport 'two'");
    assert_eq!(tree.errors(), []);
    let sources = tree.root().body().filter_map(|item| match item {
        javascript::Item::ImportDeclaration(import) => Some(import.source().text()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(sources), ["'one'", "'two'"]);
}

#[test]
fn each_dialect_takes_its_own_syntax() {
    let takers = |text: &str| {
        [
            javascript::parse(text).errors().is_empty(),
            jsx::parse(text).errors().is_empty(),
            typescript::parse(text).errors().is_empty(),
            tsx::parse(text).errors().is_empty(),
        ]
    };
    assert_eq!(takers("let a = <b>c</b>;"), [false, true, false, true]);
    assert_eq!(takers("let a: number = 1;"), [false, false, true, true]);
    assert_eq!(takers("let a = <number>b;"), [false, false, true, false]);
}

#[test]
fn typescript_gives_the_properties_of_an_interface() {
    let tree = typescript::parse("interface User { name: string; tags?: Array<Set<string>> }");
    assert_eq!(tree.errors(), []);
    let properties = tree.root().descendants().filter_map(typescript::TSPropertySignature::cast);
    let properties = properties.map(|it| (it.key().text(), it.optional().is_some()));
    assert_eq!(Vec::from_iter(properties), [("name", false), ("tags", true)]);
}

#[test]
fn a_node_is_cast_only_to_a_type_of_its_own_language() {
    let tree = tsx::parse("<List<Row> rows={rows} dense />");
    let tag = tree.root().descendants().find_map(tsx::JSXOpeningElement::cast).unwrap();
    assert_eq!((tag.name().text(), tag.attributes().count()), ("List", 2));
    assert_eq!(tree.root().descendants().find_map(jsx::JSXOpeningElement::cast), None);
}

#[test]
fn rust_has_a_typed_tree_after_an_error() {
    let text = "fn first() { let a = 1 let b = 2; }\npub fn second(a: u8) {}\n";
    let tree = rust::parse(text);
    let [error] = tree.errors() else { panic!("{:?}", tree.errors()) };
    assert!(error.render("main.rs", text).contains("main.rs:1:"));
    let functions = tree.root().items().filter_map(|item| match item {
        rust::Item::Fn(function) => Some((function.name().text(), function.has_error())),
        _ => None,
    });
    assert_eq!(Vec::from_iter(functions), [("first", true), ("second", false)]);
}

#[test]
fn python_gives_a_function_and_its_decorators() {
    let tree = python::parse("@cache\nasync def first[T](items: list[T]) -> T:\n    pass\n");
    assert_eq!(tree.errors(), []);
    let Some(python::Statement::FunctionDef(function)) = tree.root().statements().next() else {
        panic!("{tree}")
    };
    assert_eq!(function.name().text(), "first");
    assert!(function.is_async().is_some());
    assert_eq!((function.decorators().count(), function.type_params().count()), (1, 1));
}

#[test]
fn lua_gives_what_a_chunk_returns() {
    let tree = lua::parse("local a = 1\nreturn a + 1, [==[ ]] ]==]");
    assert_eq!(tree.errors(), []);
    let Some(lua::Statement::Return(last)) = tree.root().body().statements().last() else {
        panic!("{tree}")
    };
    assert_eq!(Vec::from_iter(last.values().map(|it| it.text())), ["a + 1", "[==[ ]] ]==]"]);
}

#[test]
fn toml_keeps_its_comments() {
    let tree = toml::parse("[package]\n# What it is called.\nname = \"ox\"\n");
    assert_eq!(tree.errors(), []);
    let Some(toml::Section::Table(table)) = tree.root().sections().next() else { panic!("{tree}") };
    let pair = table.pairs().next().unwrap();
    assert_eq!((table.key().text(), pair.key().text()), ("package", "name"));
    assert!(matches!(pair.value(), toml::Value::String(_)));
    assert_eq!(pair.comments_before().next().unwrap().text(), "# What it is called.");
}

#[test]
fn json_and_oberon_have_lexers_and_other_starts() {
    use json::TokenKind::{LeftBracket, Number, RightBracket};

    let kinds = json::lexer("[1]").map(|token| token.kind);
    assert_eq!(Vec::from_iter(kinds), [LeftBracket, Number, RightBracket]);
    assert!(matches!(oberon00::parse_expr("1 + 2").root(), oberon00::Expr::Binary(_)));
}
