//! The sample, and the readings that depend on which names are types.

use c11::syntax::{Cast, Evaluate, Parameters};
use muskox::TypedNode;

const SAMPLE: &str = include_str!("../samples/declarators.c");

#[test]
fn the_samples_functions_are_found_whatever_its_line_ends() {
    let expected: Vec<_> = include_str!("../samples/declarators.out").lines().collect();
    for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.trim_end().replace('\n', "\r\n"))]
    {
        let tree = c11::parse(text);
        assert_eq!(tree.errors(), []);
        assert_eq!(c11::functions(tree.root()).collect::<Vec<_>>(), expected);
    }
}

/// Each `T * x;` must be a declaration, and each `T * y;` a product.
#[test]
fn a_typedef_is_hidden_exactly_as_far_as_the_scope_goes() {
    for program in [
        "void f(void) { T * x; { int T; T * y; } T * x; }",
        "void f(void) { T T; T * y; } void g(void) { T * x; }",
        "void f(void) { int a, T = sizeof T; T * y; }",
        "void f(int T) { T * y; } void g(void) { T * x; }",
        "void f(int T, int a[T]); void g(void) { T * x; }",
        "void f(int (*g)(int T)) { T * x; }",
        "int (*f(int T))(int a) { T * y; } int (*g(int a))(int T) { T * x; }",
        "void f(enum { T } e) { T * y; } void g(void) { T * x; }",
        "void f(void) { enum { A = (T)1, T = A, B = T }; T * y; }",
        "void f(void) { for (int T;;) if (1) T * y; T * x; }",
        "void f(void) { if (sizeof(enum { T })) T * y; T * x; }",
        "void f(void) { struct T { int T; } s; s.T; T: goto T; T * x; }",
        "void f(void) { int T; { typedef int U, T; T * x; } T * y; }",
    ] {
        let tree = c11::parse(format!("typedef int T; {program}"));
        assert_eq!(tree.errors(), [], "{program}");
        let statements = tree.root().descendants().filter_map(Evaluate::cast);
        let products: Vec<_> =
            statements.map(|it| it.text()).filter(|it| it.contains('*')).collect();
        assert_eq!(products, program.matches("T * y;").collect::<Vec<_>>(), "{program}");
    }
}

#[test]
fn brackets_around_a_typedef_name_are_a_cast_or_parameters() {
    let tree = c11::parse("typedef int T; int f(int (T), int (u)); int a = (T)-1, b = (a)-1;");
    assert_eq!(tree.errors(), []);
    let nodes = || tree.root().descendants();
    let casts: Vec<_> = nodes().filter_map(Cast::cast).map(|it| it.text()).collect();
    let lists: Vec<_> = nodes().filter_map(Parameters::cast).map(|it| it.text()).collect();
    assert_eq!((casts, lists), (vec!["(T)-1"], vec!["(T)", "(int (T), int (u))"]));
}

#[test]
fn one_mistake_is_one_error_and_later_functions_are_found() {
    let tree = c11::parse("typedef int T; int f(void) { int T = 1 return T; } T g(void) {}");
    assert_eq!(tree.errors().len(), 1);
    assert_eq!(c11::functions(tree.root()).collect::<Vec<_>>(), ["f", "g"]);
}

#[test]
fn a_broken_typedef_does_not_spoil_each_use() {
    let uses = "T f(T a, T *b) { T c = (T)a * *b; g(c); return sizeof(T *); }\n".repeat(20);
    for typedef in ["typedef long;", "long T;", "typedef long ) T;", "typedef struct { int x; T;"] {
        let program = format!("{typedef}\nint before(void) {{ return 0; }}\n{uses}");
        let tree = c11::parse(&program);
        assert!((1..=2).contains(&tree.errors().len()), "{typedef}: {:?}", tree.errors());
        assert!(c11::functions(tree.root()).filter(|&name| name == "f").count() >= 19, "{typedef}");
    }
}

#[test]
fn nesting_is_not_limited_by_the_stack() {
    let nest = |open: &str, centre: &str, close: &str| {
        [&open.repeat(50_000), centre, &close.repeat(50_000)].concat()
    };
    let tree = c11::parse(format!("int {}(void) {}", nest("(", "f", ")"), nest("{", "", "}")));
    assert_eq!(tree.errors(), []);
    assert_eq!(c11::functions(tree.root()).collect::<Vec<_>>(), ["f"]);
}
