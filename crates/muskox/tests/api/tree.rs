//! The tree: its shape, its spans, and the ways around it.

use muskox::{Element, Event, Language, Lexeme, Node, Span, TokenKind, Tree, Unit, load_str};

pub fn statements() -> Language {
    let grammar = r#"
        skip Space = /\s+/;
        skip Comment = /#[^\n]*/;
        token Name = /[a-z]+/;
        token Number = /[0-9]+/;
        Program = statements:Statement*;
        Statement = target:Name "=" value:Expr ";";
        Expr =
          | name:Name -> Variable
          | digits:Number -> Literal
          | "(" Expr ")"
          | precedence {
              callee:Expr "(" list(arguments:Expr, ",") ")" -> Call;
              left left:Expr operator:"*" right:Expr -> Binary;
              left left:Expr operator:("+" | "-") right:Expr -> Binary;
            };
        start Program, Expr;
    "#;
    load_str(grammar).unwrap()
}

fn child<'t>(node: Node<'t>, label: &str) -> Node<'t> {
    node.children_by_label(label).next().and_then(Element::as_node).unwrap()
}

fn texts<'t>(elements: impl Iterator<Item = Element<'t>>) -> Vec<&'t str> {
    elements.map(Element::text).collect()
}

#[test]
fn a_tree_prints_indented_and_on_one_line() {
    let tree = statements().parse("a = 1 + b;");
    let line = r#"(Program (Statement "a" "=" (Binary (Literal "1") "+" (Variable "b")) ";"))"#;
    assert_eq!(tree.sexp().to_string(), line);
    let binary = child(child(tree.root(), "statements"), "value");
    let lines = [
        "Binary 4..9",
        "  Literal 4..5",
        "    Number 4..5 \"1\"",
        "  \"+\" 6..7",
        "  Variable 8..9",
        "    Name 8..9 \"b\"",
    ];
    assert_eq!(binary.to_string().lines().collect::<Vec<_>>(), lines);
}

#[test]
fn labels_find_children_through_lists_and_brackets() {
    let tree = statements().parse("a = ((f))( 1 , (2) #two\n * 3,g() ) ; b=c;");
    assert_eq!(tree.root().children_by_label("statements").count(), 2);
    let call = child(child(tree.root(), "statements"), "value");
    assert_eq!(call.labels().collect::<Vec<_>>(), ["callee", "arguments"]);
    assert_eq!(child(call, "callee").text(), "f");
    assert_eq!(texts(call.children_by_label("arguments")), ["1", "(2) #two\n * 3", "g()"]);
    let product = call.children_by_label("arguments").nth(1).and_then(Element::as_node).unwrap();
    assert_eq!(texts(product.children_by_label("operator")), ["*"]);
    assert_eq!(texts(product.children()), ["(", "2", ")", "*", "3"]);
    assert_eq!(product.children_by_label("nothing").count(), 0);
}

#[test]
fn parents_and_offsets_lead_to_the_smallest_node() {
    let tree = statements().parse(" a = f(1, (x)); ");
    let names = |offset| {
        let node = tree.node_at(offset);
        [node].into_iter().chain(node.ancestors()).map(Node::name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(11), "Variable Call Statement Program");
    assert_eq!(names(10), "Call Statement Program");
    assert_eq!(names(9), "Call Statement Program");
    assert_eq!(names(2), "Statement Program");
    assert_eq!(names(0), "Program");
    assert_eq!(tree.token_at(0).unwrap().parent(), None);
    assert_eq!(tree.token_at(16), None);
}

#[test]
fn a_walk_can_skip_children_and_give_trivia() {
    let tree = statements().parse(" a = 1 + 2; #x\n b = 3; ");
    let (mut walk, mut seen) = (tree.walk().with_trivia(), String::new());
    while let Some(event) = walk.next() {
        match event {
            Event::Enter(node) if node.name() == "Binary" => {
                seen.push('[');
                walk.skip_children();
            }
            Event::Enter(_) => seen.push('['),
            Event::Token(token) => seen.push_str(token.text()),
            Event::Leave(_) => seen.push(']'),
        }
    }
    assert_eq!(seen, " [[a = [];] #x\n [b = [3];]] ");
}

#[test]
fn a_fold_sees_each_node_after_its_children() {
    let language = statements();
    let tree = language.parser().with_start(language.start("Expr").unwrap()).parse("(2*(10-3)+1)");
    assert_eq!(tree.root().text(), "2*(10-3)+1");
    let value = tree.root().fold(|node, values| match values.as_slice() {
        [] => node.text().parse::<i32>().unwrap(),
        &[left, right] => match node.children_by_label("operator").next().unwrap().text() {
            "*" => left * right,
            "+" => left + right,
            _ => left - right,
        },
        _ => unreachable!(),
    });
    assert_eq!(value, 15);
}

#[test]
fn a_comment_belongs_to_its_line_or_else_to_what_follows() {
    let tree = statements().parse("\u{FEFF}#1\na = 1; #2\r\n#3\n\n#4\nb = 2;\n#5");
    let comments: Vec<[Vec<&str>; 2]> = (tree.root().children().filter_map(Element::as_node))
        .map(|node| {
            let before = node.comments_before().map(|it| it.text().trim_end()).collect();
            [before, node.comments_after().map(|it| it.text().trim_end()).collect()]
        })
        .collect();
    assert_eq!(comments, [[vec!["#1"], vec!["#2"]], [vec!["#3", "#4"], vec![]]]);
}

#[test]
fn an_empty_node_lies_inside_its_parent() {
    let grammar =
        r##"skip Space = " "; S = "{" D "}"; D = Pre "v" Post; Pre = "#"?; Post = "?"?;"##;
    let language = load_str(grammar).unwrap();
    let spans = |text| {
        let tree = language.parse(text);
        tree.root().descendants().map(|node| format!("{node:?}")).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(spans("{  v  }"), "Pre 3..3, Post 4..4, D 3..4, S 0..7");
    assert_eq!(spans("{ #v? }"), "Pre 2..3, Post 4..5, D 2..5, S 0..7");
}

#[test]
fn only_the_nodes_around_a_repair_have_an_error() {
    let tree = statements().parse("a = 1; b = f(2");
    let flawed = tree.root().descendants().filter(|node| node.has_error());
    assert_eq!(flawed.map(Node::name).collect::<Vec<_>>(), ["Call", "Statement", "Program"]);
    let missing = tree.tokens().filter(|token| token.is_missing());
    assert_eq!(missing.map(|token| token.name()).collect::<Vec<_>>(), ["\")\"", "\";\""]);
    assert!(!statements().parse("a = 1;").root().has_error());
}

#[test]
fn a_tree_can_own_its_text_and_cross_threads() {
    let tree: Tree<'static> = {
        let text = String::from("a = 1;\r\n#😀é\nb = 2;");
        statements().parse(&text).into_owned()
    };
    let position = std::thread::scope(|scope| {
        scope.spawn(|| tree.lines().line_column(15, Unit::Utf16)).join().unwrap()
    });
    assert_eq!((position.line, position.column), (2, 5));
    assert_eq!(tree.tokens().map(|token| token.text()).collect::<String>(), tree.text());
}

#[test]
fn deep_trees_need_no_deep_stack() {
    const DEPTH: usize = 200_000;
    let check = |text: String| {
        let tree = load_str(r#"E = "[" E "]" | E "&" "n" | "n";"#).unwrap().parse(text);
        assert_eq!(tree.errors(), []);
        assert_eq!(tree.walk().filter(|it| matches!(it, Event::Enter(_))).count(), DEPTH + 1);
        assert_eq!(tree.root().fold(|_, inner| 1 + inner.sum::<usize>()), DEPTH + 1);
        assert_eq!(tree.sexp().to_string().matches("(E").count(), DEPTH + 1);
        assert!(tree.to_string().lines().all(|line| line.len() < 200));
        assert_eq!(tree.root().descendants().next().unwrap().ancestors().count(), DEPTH);
        assert!(tree.clone() == tree);
    };
    let texts = ["[".repeat(DEPTH) + "n" + &"]".repeat(DEPTH), format!("n{}", "&n".repeat(DEPTH))];
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(move || texts.map(check)).unwrap().join().unwrap();
}

#[test]
fn tokens_of_the_users_own_make_the_same_tree() {
    let (language, text) = (statements(), " a = 1 + b; ");
    let tree = language.parser().parse_tokens(text, language.lexer(text));
    assert_eq!(tree.errors(), []);
    assert_eq!(tree.sexp().to_string(), language.parse(text).sexp().to_string());
    assert_eq!(tree.tokens().map(|token| token.text()).collect::<String>(), text);
}

#[test]
fn misplaced_and_unknown_tokens_of_the_users_own_are_reported() {
    let language = statements();
    let name = language.token_kind("Name").unwrap();
    let tokens = [(name, 2..3), (name, 0..1), (TokenKind(999), 3..4), (name, 4..99)];
    let tokens = tokens.map(|(kind, span)| Lexeme::new(kind, Span::from(span)));
    let tree = language.parser().parse_tokens("a b c", tokens);
    let codes = tree.errors().iter().map(|error| &*error.code).filter(|&code| code != "syntax");
    assert_eq!(codes.collect::<Vec<_>>(), ["misplaced-token", "unknown-id", "misplaced-token"]);
    assert_eq!(tree.tokens().map(|token| token.text()).collect::<String>(), "a b c");
}

#[test]
fn a_child_knows_its_label_and_a_tree_prints_as_json() {
    let tree = statements().parse("a = 1;");
    assert_eq!((tree.node_at(4).label(), tree.root().label()), (Some("value"), None));
    let labels = [0, 2].map(|offset| tree.token_at(offset).unwrap().label());
    assert_eq!(labels, [Some("target"), None]);
    let json: serde_json::Value = serde_json::from_str(&tree.to_json()).unwrap();
    assert_eq!(json["children"][0]["children"][2]["kind"], "Literal");
}

#[test]
fn a_node_is_valid_unless_it_holds_an_error_of_any_sort() {
    let tree = statements().parse("a = 1; b = ? 2; c = ; d = 4;");
    let nodes = tree.root().children().filter_map(Element::as_node);
    assert_eq!(Vec::from_iter(nodes.map(Node::is_valid)), [true, false, false, true]);
}
