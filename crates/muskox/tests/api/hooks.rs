//! The parser and the lexer together: hooks in rules, soft keywords, values and includes.

use muskox::{
    Diagnostic, Element, Files, Include, Language, Match, NamedHooks, Parsed, Scopes, Tree,
    load_str,
};

/// A language in which `T * x;` declares a pointer or multiplies, as in C.
fn typed() -> Language {
    let grammar = r#"
        skip Space = /\s+/;
        token Name = /[A-Za-z]+/ -> call(classify);
        token TypeName;
        Block = statements:Statement*;
        Statement =
          | "type" Name @declare ";" -> Typedef
          | "var" (Name | TypeName) @hide ";" -> Variable
          | TypeName "*" Name ";" -> Pointer
          | Name "*" Name ";" -> Product
          | "{" @enter Block "}" @leave -> Compound
          | "with" @enter Statement (greedy "else" Statement)? @leave -> With;
    "#;
    load_str(grammar).unwrap()
}

#[derive(Default)]
struct State {
    types: Scopes,
    calls: Vec<String>,
}

fn parse_typed(text: &str) -> (Tree<'_>, Vec<String>) {
    let language = typed();
    let [name, type_name] = ["Name", "TypeName"].map(|it| language.token_kind(it).unwrap());
    let kind =
        move |state: &State, text: &str| if state.types.contains(text) { type_name } else { name };
    let classify = |state: &mut State, it: &mut Match<'_, '_>| it.accept(kind(state, it.text()));
    let mut hooks =
        NamedHooks::new(&language, State::default()).on_token("classify", classify).unwrap();
    for hook in ["declare", "hide", "enter", "leave"] {
        let code = move |state: &mut State, parsed: &mut Parsed<'_, '_>| {
            let last = parsed.last_token().unwrap().text();
            match hook {
                "declare" => state.types.declare(last, ()),
                "hide" => state.types.hide(last),
                "enter" => state.types.enter(),
                _ => _ = state.types.leave(),
            }
            let before: Vec<_> = parsed.before().take(2).map(Element::text).collect();
            state.calls.push(format!("{hook} after {}", before.join(" after ")));
            parsed.reclassify(|it| {
                [name, type_name].contains(&it.kind()).then(|| kind(state, it.text()))
            });
        };
        hooks = hooks.on_rule(hook, code).unwrap();
    }
    (language.parser().with_hooks(&mut hooks).parse(text), hooks.into_state().calls)
}

fn names<'t>(tree: &'t Tree<'_>, wanted: &[&str]) -> Vec<&'t str> {
    tree.root().descendants().map(|node| node.name()).filter(|it| wanted.contains(it)).collect()
}

#[test]
fn a_variable_hides_a_type_until_its_scope_ends() {
    let (tree, _) = parse_typed("T*x; type T; T*x; { var T; T*x; } T*x;");
    assert_eq!(tree.errors(), []);
    assert_eq!(names(&tree, &["Pointer", "Product"]), ["Product", "Pointer", "Product", "Pointer"]);
}

#[test]
fn a_token_that_a_repair_takes_keeps_the_kind_that_fits() {
    let language = load_str(
        r#"token Name = /[a-z]+/ -> call(classify); token TypeName;
        File = "(" @enter Name ")" ";";"#,
    )
    .unwrap();
    let type_name = language.token_kind("TypeName");
    let enter = |_: &mut (), parsed: &mut Parsed<'_, '_>| parsed.reclassify(|_| type_name);
    let hooks = NamedHooks::new(&language, ()).on_rule("enter", enter).unwrap();
    let tree = language.parser().with_hooks(hooks).parse("a;");
    assert_eq!(tree.sexp().to_string(), r#"(File (MISSING "(") "a" (MISSING ")") ";")"#);
    assert_eq!(tree.token_at(0).unwrap().name(), "Name");
}

#[test]
fn a_name_that_was_fetched_as_lookahead_is_reclassified() {
    let (tree, _) = parse_typed("type T; with var T; T*x;");
    assert_eq!((tree.errors(), names(&tree, &["Pointer", "Product"])), (&[][..], vec!["Pointer"]));
}

#[test]
fn a_hook_reads_what_stands_before_it() {
    let (_, calls) = parse_typed("a*b; { type T; }");
    let expected =
        ["enter after { after a*b;", "declare after T after type", "leave after } after type T;"];
    assert_eq!(calls, expected);
}

#[test]
fn a_wrong_token_leads_to_no_hook() {
    // If the stray `;` led to the hook, the `else` could no longer be taken.
    let (tree, calls) = parse_typed("with a*b; ; else c*d;");
    assert_eq!(tree.errors().len(), 1);
    assert_eq!(calls, ["enter after with", "leave after c*d; after else"]);
}

#[test]
fn a_soft_keyword_is_whatever_fits() {
    let grammar = r#"
        skip Space = " ";
        token Name = /[a-z]+/;
        soft "match" "case" as Name;
        File = Statement*;
        Statement = "match" Expr ":" "case" Expr ";" -> Match | Expr ";" -> Plain | "case" ";" -> Tie;
        Expr = Name -> Variable | Expr "(" Expr ")" -> Call | "(" Expr ")" -> Paren;
    "#;
    let language = load_str(grammar).unwrap();
    let long = "(a)".repeat(20_000);
    let text = format!(
        "match; match x: case case; match (match): case y; match (case); case; match{long}; case(a);"
    );
    let tree = language.parse(text);
    assert_eq!(tree.errors(), []);
    let statements = names(&tree, &["Match", "Plain", "Tie"]);
    assert_eq!(statements, ["Plain", "Match", "Match", "Plain", "Tie", "Plain", "Plain"]);
    assert_eq!(tree.token_at(0).unwrap().name(), "Name");
}

fn sums() -> (Language, NamedHooks<'static>) {
    let grammar = r#"
        skip Space = /\s+/;
        skip Include = /@[A-Z]/ -> call(include);
        token Number = /[0-9]+/ -> call(number);
        Sum = list1(terms:Number, "+");
    "#;
    let language = load_str(grammar).unwrap();
    let include = |_: &mut (), it: &mut Match<'_, '_>| {
        let name = it.text()[1..].to_owned();
        it.include(name, Include::new().releasing());
    };
    let number =
        |_: &mut (), it: &mut Match<'_, '_>| it.set_value(it.text().parse::<u32>().unwrap());
    let hooks = NamedHooks::new(&language, ()).on_token("include", include).unwrap();
    (language, hooks.on_token("number", number).unwrap())
}

fn values(tree: &Tree<'_>) -> Vec<Option<u32>> {
    let terms = tree.root().children_by_label("terms").filter_map(Element::as_token);
    terms.map(|token| token.value().copied()).collect()
}

#[test]
fn a_tree_holds_its_includes_in_their_places() {
    let ((language, mut hooks), mut files) = (sums(), Files::new());
    files.insert("A", "20 + @B");
    files.insert("B", "3");
    let parser = language.parser().with_hooks(&mut hooks).with_provider(files).with_name("main");
    let tree = parser.parse("1 + @A + 4 +").into_owned();
    assert_eq!(tree.text(), "1 + @A20 + @B3 + 4 +");
    assert_eq!(values(&tree), [Some(1), Some(20), Some(3), Some(4), None]);
    let places = tree.root().children_by_label("terms").map(|term| {
        let at = term.location();
        format!("{} {:?}", tree.sources()[at.source].name(), at.span)
    });
    let expected = ["main 0..1", "A 0..2", "B 0..1", "main 9..10", "main 12..12"];
    assert_eq!(places.collect::<Vec<_>>(), expected);
    assert_eq!(tree.root().location().span, 0..12);
}

#[test]
fn a_reader_gives_the_same_tree_as_its_text() {
    let ((language, mut hooks), text) = (sums(), "1 + ".repeat(60_000) + "2");
    let lexer = language.lexer_from_reader(text.as_bytes()).with_hooks(&mut hooks);
    let tree = language.parser().parse_lexer(lexer).into_owned();
    assert!(tree == language.parse(&text));
    assert_eq!(values(&tree).into_iter().sum::<Option<u32>>(), Some(60_002));
}

#[test]
fn a_hook_knows_the_name_of_its_source() {
    let ((language, _), mut files) = (sums(), Files::new());
    files.insert("A", "2");
    let include = |_: &mut Vec<String>, it: &mut Match<'_, '_>| _ = it.include("A", Include::new());
    let number = |names: &mut Vec<String>, it: &mut Match<'_, '_>| {
        names.push(it.sources()[it.location().source].name().into());
    };
    let hooks = NamedHooks::new(&language, Vec::new()).on_token("include", include).unwrap();
    let mut hooks = hooks.on_token("number", number).unwrap();
    language.parser().with_hooks(&mut hooks).with_provider(files).with_name("main").parse("1 + @A");
    assert_eq!(hooks.into_state(), ["main", "A"]);
}

#[test]
fn scopes_tell_apart_names_that_are_much_alike() {
    let name = |number: usize| format!("a{number:04}-----z");
    let mut scopes = Scopes::new();
    (0..1000).step_by(2).for_each(|number| scopes.declare(&name(number), number));
    for number in 0..1000 {
        assert_eq!(scopes.get(&name(number)), (number % 2 == 0).then_some(&number));
    }
    assert!(!scopes.contains(""));
}

#[test]
fn a_recognizer_has_no_alternatives_where_there_are_no_token_rules() {
    let language = muskox::Grammar::from_text("a.y", "%%\ns: 'a';").compile().unwrap().language;
    let kind = language.token_kind("a").unwrap();
    let lexer = language.lexer("aa").with_recognizer(|matched| {
        assert_eq!(matched.alternatives(), []);
        matched.bump();
        matched.accept(kind);
    });
    assert_eq!(lexer.map(|token| token.kind).collect::<Vec<_>>(), [kind; 2]);
}

#[test]
fn warnings_never_crowd_out_an_error() {
    let language = load_str(r#"token Word = /[a-z]/ -> call(warn); Words = Word* ".";"#).unwrap();
    let warn =
        |_: &mut (), it: &mut Match<'_, '_>| it.report(Diagnostic::warning("word", "a word"));
    let hooks = NamedHooks::new(&language, ()).on_token("warn", warn).unwrap();
    let tree = language.parser().with_hooks(hooks).parse("a".repeat(1500));
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| &*it.code)), ["unexpected-end"]);
    assert_eq!((tree.warnings().len(), &*tree.warnings()[1000].code), (1001, "too-many-errors"));
}

/// Each answer rests on what the hooks before it worked out, which an `error` rule can cut back.
#[test]
fn a_hook_sees_parents_and_flaws_as_the_tree_grows() {
    let grammar = r#"option yacc; File = Line*; Line = Pair @look ";" | error ";";
        Pair = Mark "a" "b"; Mark = "!"?;"#;
    let language = load_str(grammar).unwrap();
    let look = |seen: &mut Vec<_>, parsed: &mut Parsed<'_, '_>| {
        let mut nodes = parsed.before().filter_map(Element::as_node);
        let (pair, line) = (nodes.next().unwrap(), nodes.next());
        let mark = pair.children().find_map(Element::as_node).unwrap();
        assert_eq!((mark.parent(), pair.parent(), mark.text()), (Some(pair), None, ""));
        seen.push((mark.span().start, line.is_some_and(|line| line.has_error())));
    };
    let mut hooks = NamedHooks::new(&language, Vec::new()).on_rule("look", look).unwrap();
    let tree = language.parser().with_hooks(&mut hooks).parse("ab;ab;a;ab;ab;".repeat(8000));
    let flawed = [(0, false), (3, false), (8, true), (11, false)];
    let round = |start: usize| flawed.map(|(offset, has_error)| (14 * start + offset, has_error));
    assert!(hooks.into_state().into_iter().eq((0..8000).flat_map(round)));
    assert_eq!(tree.token_at(0).unwrap().parent().unwrap().ancestors().count(), 2);
}
