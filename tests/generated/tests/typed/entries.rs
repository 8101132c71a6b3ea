//! Start rules, hooks, the lexer on its own, and tokens from elsewhere.

use std::collections::HashSet;

use generated::{json, oberon, script, template, typedef};
use muskox::{Lexeme, Match, Parsed, SourceId};

#[test]
fn each_start_rule_has_its_functions() {
    assert!(matches!(oberon::parse_expr("((-x))").root(), oberon::Expr::Unary(_)));
    let text = "MODULE m; BEGIN END m.";
    assert_eq!(oberon::parse_module(text), oberon::parse(text));
    let tree = oberon::parser_for_expr().with_name("sum.obr").parse("1 +");
    assert!(tree.errors()[0].render_in(tree.sources()).contains("sum.obr:1:"));
}

#[test]
fn a_lexer_has_typed_kinds_and_modes() {
    use template::TokenKind::{Close, Name, Open, Space, Text};
    let kinds: Vec<_> = template::lexer("a{ b}").with_trivia().map(|token| token.kind).collect();
    assert_eq!(kinds, [Text, Open, Space, Name, Close]);

    let mut lexer = template::lexer("a ?");
    lexer.push(template::Mode::Code);
    let [name, stray] = [(); 2].map(|()| lexer.next().unwrap());
    assert_eq!((name.kind, lexer.text(name)), (Name, "a"));
    assert_eq!((stray.kind, lexer.diagnostics().len()), (template::TokenKind::Error, 1));
    assert!(lexer.mode() == template::Mode::Code);
}

#[test]
fn the_parser_chooses_and_supplies_tokens() {
    use script::TokenKind::{Name, Raw, Regex, Slash};
    let tree = script::parse("a / b / /c/\nr##'d'#'##;");
    assert_eq!(tree.errors(), []);
    let statements: Vec<_> = tree.root().statements().collect();
    let operands = statements.iter().flat_map(|it| it.operands()).map(|it| it.kind());
    assert_eq!(operands.collect::<Vec<_>>(), [Name, Name, Regex, Raw]);
    assert_eq!([statements[0].end().text(), statements[1].end().text()], ["", ";"]);
    let alone: Vec<_> = script::lexer("/c/").map(|token| token.kind).collect();
    assert_eq!(alone, [Slash, Name, Slash]);
}

#[derive(Default)]
struct Types(HashSet<String>);

impl typedef::Hooks for Types {
    fn classify(&mut self, matched: &mut Match<'_, '_>) {
        if self.0.contains(matched.text()) {
            matched.accept(typedef::TokenKind::TypeName);
        }
    }

    fn declare(&mut self, parsed: &mut Parsed<'_, '_>) {
        self.0.extend(parsed.last_token().map(|name| name.text().to_owned()));
    }
}

#[test]
fn hooks_are_methods_whose_state_outlives_the_parse() {
    let mut types = Types::default();
    let tree = typedef::parse("a * b; type a; a * b;", &mut types);
    assert_eq!(types.0.len(), 1);
    let names: Vec<_> = tree.root().items().map(|item| item.name()).collect();
    assert_eq!(names, ["Product", "Type", "Pointer"]);
    let kinds: Vec<_> = typedef::lexer("b a", &mut types).map(|token| token.kind).collect();
    assert_eq!(kinds, [typedef::TokenKind::Name, typedef::TokenKind::TypeName]);
}

#[test]
fn tokens_can_come_from_any_iterator() {
    use json::TokenKind::{Comma, LeftBracket, Number, RightBracket};
    let text = "( one and two )";
    let spans = [(LeftBracket, 0..1), (Number, 2..5), (Comma, 6..9), (Number, 10..13)];
    let tokens = spans.into_iter().chain([(RightBracket, 14..15)]);
    let tokens = tokens.map(|(kind, at)| Lexeme { kind, source: SourceId::FIRST, span: at.into() });
    let tree = json::parser().parse_tokens(text, tokens);
    let json::Value::Array(array) = tree.root().value() else { panic!() };
    assert_eq!(array.items().map(|item| item.text()).collect::<Vec<_>>(), ["one", "two"]);
    assert_eq!((tree.errors(), tree.text()), (&[][..], text));

    let without_commas = json::lexer("[1,,2]").filter(|token| token.span != (2..3));
    assert_eq!(json::parser().parse_tokens("[1,,2]", without_commas).errors(), []);
    let streamed = json::parser().parse_lexer(json::language().lexer_from_reader(&b"[1]"[..]));
    assert_eq!(streamed, json::parse("[1]"));
}

#[test]
#[should_panic(expected = "regenerate the code with the `muskox generate`")]
fn tables_in_an_unknown_format_are_refused() {
    muskox::__private::Embedded::new(b"\x7f");
}
