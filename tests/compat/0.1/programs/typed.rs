// Uses the module `script`.

use muskox::{Flow, Kind, TypedNode};
use script::{Expr, Statement, TokenKind, Visitor};

#[derive(Default)]
struct Types(muskox::Scopes);

impl script::Hooks for Types {
    fn classify(&mut self, matched: &mut muskox::Match) {
        if self.0.contains(matched.text()) {
            matched.accept(TokenKind::TypeName);
        }
    }

    fn declare(&mut self, parsed: &mut muskox::Parsed) {
        self.0.declare(parsed.last_token().unwrap().text(), ());
    }
}

#[test]
fn accessors() {
    let text = "type t; t a b; if a then print [1, f(2)]; else print = (a + \"x${b}\");";
    let tree: script::Tree<'static> = script::parse(text, &mut Types::default()).into_owned();
    assert!(tree.errors().is_empty());
    let statements: muskox::Items<Statement> = tree.root().statements();
    let [Statement::Type(_), Statement::Declare(declare), Statement::If(choice)] =
        statements.collect::<Vec<_>>()[..]
    else {
        panic!("{tree}")
    };
    let type_name: script::Token = declare.type_name();
    assert_eq!((type_name.kind(), declare.names().count()), (TokenKind::TypeName, 2));
    assert!(matches!(choice.then(), Statement::Print(print) if print.values().count() == 2));
    let Some(Statement::Store(store)) = choice.otherwise() else { panic!("{tree}") };
    let Expr::Binary(sum) = store.value() else { panic!("{tree}") };
    assert_eq!((store.target().text(), sum.operator().kind()), ("print", TokenKind::Plus));
    assert_eq!(script::Binary::cast(*sum).map(Expr::from), Some(store.value()));
    assert!(sum.kind() == script::NodeKind::Binary && muskox::Node::from(sum) == *sum);
    assert!(script::Tree::cast(tree.clone().into_inner()) == Some(tree));
}

#[test]
fn a_visitor() {
    struct Log(Vec<String>);
    impl<'t> Visitor<'t> for Log {
        fn enter_call(&mut self, _: script::Call<'t>) -> Flow {
            Flow::SkipChildren
        }

        fn leave_call(&mut self, call: script::Call<'t>) {
            self.0.push(call.callee().text().to_owned());
        }

        fn token(&mut self, token: script::Token<'t>) -> Flow {
            self.0.push(token.to_string());
            if token.kind() == TokenKind::Minus { Flow::Stop } else { Flow::Continue }
        }
    }
    let (tree, mut log) = (script::parse_expr("f(1)+2-3", &mut Types::default()), Log(Vec::new()));
    assert!(log.walk(tree.root()).is_break());
    assert_eq!(log.0, ["f", "+", "2", "-"]);
}

#[test]
fn a_lexer_and_a_parser_with_settings() {
    let (mut types, mut errors) = (Types::default(), Vec::new());
    let lexer = script::lexer("a ~", &mut types).with_trivia().with_name("a.txt");
    let mut lexer = lexer.with_provider(muskox::Files::new()).with_sink(&mut errors);
    let kinds: Vec<_> = lexer.by_ref().map(|token| token.kind).collect();
    assert_eq!(kinds, [TokenKind::Name, TokenKind::Space, TokenKind::Tilde]);
    lexer.begin(script::Mode::Code);
    assert_eq!(script::Mode::from_id(lexer.into_inner().mode()), Some(script::Mode::Code));
    assert_eq!((errors.len(), script::Mode::ALL.len()), (1, 4));

    let parser = script::parser(&mut types).with_name("b.txt").with_provider(muskox::Files::new());
    assert_eq!(parser.stop_at_first_error().parse("a = ; b = ;").errors().len(), 1);
    let tokens = [muskox::Lexeme::new(TokenKind::Number, 0..3)];
    let tree = script::parser_for_expr(&mut types).parse_tokens("one", tokens);
    assert!(matches!(tree.root(), Expr::Literal(_)));
    let mut others = Types::default();
    let lexer = script::language().lexer("stop").with_hooks(script::WithHooks(&mut others));
    let tree = script::parser(&mut types).with_hooks(()).parse_lexer(lexer);
    assert_eq!(tree.root().statements().count(), 1);
}
