//! Contextual tokens through the parser, against lexers that need no parser.

use std::fmt::Write;

use muskox::{Diagnostic, Engine, Language, Span, Tree, load_str};

use crate::engines::{Trickle, regex, text};
use crate::random::Random;

fn tokens(tree: &Tree<'_>) -> Vec<(String, Span)> {
    tree.tokens().map(|token| (token.name().to_owned(), token.span())).collect()
}

/// A random lexer whose parser can always take some contextual tokens, and never the others.
struct Case {
    grammar: String,
    /// The same with the first sort as ordinary tokens, and without the second.
    twin: String,
}

fn case(random: &mut Random, contextual: &str) -> Case {
    let options = random.pick(&["", "", "option first_match;"]);
    let mut case = Case { grammar: options.to_owned(), twin: options.to_owned() };
    let mut taken = vec!["Any".to_owned()];
    let mut declarations = String::new();
    for index in 0..2 + random.below(6) {
        let body = regex(random, 2);
        let pattern = match random.below(12) {
            0 => format!("/^{body}/"),
            1 => format!("/{body}$/"),
            2 => format!("/{body}/ before /{}/", regex(random, 1)),
            3 => r#""ca" until "ac""#.to_owned(),
            4 => r#""cb" until "bc" nested"#.to_owned(),
            5 => r#""c" tag:/[ab]*/ " " until " " tag"#.to_owned(),
            _ => format!("/{body}/"),
        };
        let role = random.pick(&["trivia", "ordinary", "taken", "taken", "never"]);
        let word = if role == "trivia" { "skip" } else { "token" };
        let commands = random.pick(&["", "", "", "-> begin(other)", "-> begin(default)"]);
        let mut rule = format!("{word} T{index} = {pattern} {commands};");
        if random.one_in(4) {
            rule = format!("mode m{index} {{ {rule} }}");
        }
        case.grammar += &rule;
        if role != "never" {
            case.twin += &rule;
        }
        if matches!(role, "taken" | "never") {
            write!(declarations, "{contextual} T{index};").unwrap();
        }
        if matches!(role, "taken" | "ordinary") {
            taken.push(format!("T{index}"));
        }
    }
    for grammar in [&mut case.grammar, &mut case.twin] {
        let modes =
            (0..8).map(|it| format!("m{it}")).filter(|it| grammar.contains(&format!("mode {it} ")));
        let parents = modes.chain(["default".to_owned()]).collect::<Vec<_>>().join(", ");
        write!(grammar, "mode other inherits {parents} {{}} token Any = /./s;").unwrap();
    }
    write!(case.grammar, "{declarations} File = ({})*;", taken.join(" | ")).unwrap();
    case
}

fn valid_text(random: &mut Random) -> String {
    String::from_utf8_lossy(&text(random, 30)).into_owned()
}

#[test]
fn a_token_that_can_always_be_taken_is_an_ordinary_one() {
    for seed in 0..300 {
        let random = &mut Random(seed);
        let Case { grammar, twin } = case(random, "contextual");
        let [language, twin] = [&grammar, &twin].map(|it| load_str(it).expect(it));
        for text in (0..8).map(|_| valid_text(random)) {
            let lexed = twin.lexer(text.as_str()).with_trivia();
            let expected: Vec<_> =
                lexed.map(|it| (twin.token_name(it.kind).to_owned(), it.span)).collect();
            assert_eq!(tokens(&language.parse(text.as_str())), expected, "{grammar}\n{text:?}");
        }
    }
}

#[test]
fn asking_at_every_guess_changes_nothing() {
    for seed in 0..300 {
        let random = &mut Random(seed);
        let word = random.pick(&["contextual", "contextual greedy"]);
        let mut grammar = case(random, word).grammar;
        if random.one_in(2) {
            grammar = grammar.replace("token Any = /./s;", "token Any = /z/;");
        }
        let language = load_str(&grammar).expect(&grammar);
        let mut tables = language.tables().clone();
        let kinds: Vec<_> = (1..tables.tokens.len()).map(muskox::TokenKind::new).collect();
        tables.lexer.contextual.iter_mut().for_each(|token| token.instead_of.clone_from(&kinds));
        let thorough = Language::new(tables).unwrap();
        for text in (0..8).map(|_| valid_text(random)) {
            let [found, expected] = [&language, &thorough]
                .map(|it| tokens(&it.parser().stop_at_first_error().parse(text.as_str())));
            assert_eq!(found, expected, "{grammar}\n{text:?}");
        }
    }
}

const SCRIPT: &str = r#"
    skip Space = /\s+/;
    skip Comment = "//" /.*/;
    skip Block = "/*" until "*/";
    token Name = /[a-z]+/;
    token Regex = /\/[^*\/\n][^\/\n]*\//;
    token Quote = "'" -> push(text);
    mode text { token Letters = /[^']+/; token Quote = "'" -> pop; }
    contextual Regex;
    layout newlines(End) after Name, Regex, Quote, ")" outside "(" ")";
    File = (Expr End)*;
    Expr = operand (("/" | "/=") operand)*;
    operand = Name | Regex | Quote Letters Quote | "(" Expr ")";"#;

#[test]
fn a_regex_is_sought_only_at_a_slash() {
    let language = load_str(SCRIPT).unwrap();
    let guesses = &language.tables().lexer.contextual[0].instead_of;
    let names: Vec<_> = guesses.iter().map(|&kind| language.token_name(kind)).collect();
    assert_eq!(names, [r#""/""#, r#""/=""#]);
}

#[test]
fn every_engine_and_a_stream_withdraw_the_same_guesses() {
    let language = load_str(SCRIPT).unwrap();
    // As guessed, these enter a mode, open a bracket and a comment, and match nothing.
    let line = "/'/ / /(/ /= 'a/'\r\n/#/ / (b\r\n/ /a*/)\r\n/=/ // c\r\n";
    let text = format!("\u{FEFF}{}", line.repeat(1500));
    let expected = language.with_engine(Engine::Plain).unwrap().parse(text.as_str());
    assert_eq!(expected.errors(), []);
    let count = |name| expected.tokens().filter(|token| token.name() == name).count();
    assert_eq!([count("Regex"), count("End")], [5 * 1500, 3 * 1500]);
    for engine in Engine::available() {
        let tree = language.with_engine(engine).unwrap().parse(text.as_str());
        assert!(tree.errors().is_empty() && tokens(&tree) == tokens(&expected), "{engine}");
    }
    let mut reported: Vec<Diagnostic> = Vec::new();
    let stream = language.lexer_from_reader(Trickle(text.as_bytes(), Random(0)));
    let streamed = tokens(&language.parser().parse_lexer(stream.with_sink(&mut reported)));
    assert!(streamed == tokens(&expected));
    assert_eq!(reported.first(), None);
}

#[test]
fn a_contextual_keyword_among_many_stays_a_name() {
    let words: Vec<_> = (0..900).map(|number| format!("\"k{number}x\"")).collect();
    let grammar = format!(
        r#"skip Space = " "; token Name = /[a-z][a-z0-9]*/; contextual "k7x";
        File = (Name ({}))*;"#,
        words.join(" | ")
    );
    let text = "k7x k7x k7y k8x ".repeat(500);
    let tree = load_str(&grammar).unwrap().parse(text.as_str());
    let names: Vec<_> = tree.tokens().filter(|it| !it.is_trivia()).map(|it| it.name()).collect();
    assert_eq!(names, ["Name", r#""k7x""#, "Name", r#""k8x""#].repeat(500));
}

#[test]
fn a_token_of_several_pieces_can_be_contextual_or_be_replaced() {
    let language = load_str(
        r#"skip Space = " ";
        token Text = "'" -> more, push(text);
        mode text { token Piece = /[^']/ -> more; token Text = "'" -> pop; }
        token Regex = "/" -> more, push(regex);
        mode regex { token Regex = /[^\/]/ -> more; token Regex = "/" -> pop; }
        token Slash = /\//;
        token Label = /'[a-z]+:/;
        contextual Regex, Label;
        File = (Label (Text | Regex) Slash Text)*;"#,
    );
    let tree = language.unwrap().parse("'a: /'/ / 'b:' 'c: 'd:' / ''");
    let texts: Vec<_> = tree.tokens().filter(|it| !it.is_trivia()).map(|it| it.text()).collect();
    assert_eq!(texts, ["'a:", "/'/", "/", "'b:'", "'c:", "'d:'", "/", "''"]);
    assert_eq!(tree.errors(), []);
}

/// A contextual token that only matches is merged from the guesses. One with a command, even an idle
/// one, has all that follows lexed again.
#[test]
fn merging_guesses_gives_what_lexing_again_does() {
    let [merging, lexing] = ["", "-> begin(default)"].map(|command| {
        let grammar = format!(
            r#"skip Space = /\s+/; token Name = /[a-z]+/; token String = /'[^'\n]*'/;
            token Bad = /![a-z]*/ -> error("bad");
            token Word = /[a-z][a-z\-]*/ {command}; token Text = /[^<>{{}}]+/ {command};
            contextual greedy Word, Text;
            File = Value*;
            Value = Name | String | "-" Value | "<" Word+ ">" Child* "<" ">";
            Child = Text | "{{" Value "}}";"#
        );
        load_str(&grammar).unwrap()
    });
    let parts = [
        "<a>", "<a-b c> ", " x y ", "it's", "'", "!no", "{a}", "{'b'}", "<>", "<> ", "\n  ", "-",
        "?",
    ];
    for seed in 0..300 {
        let mut random = crate::random::Random(seed);
        let clean = "<a b-c> x, y {d}\n<> ".repeat(random.pick(&[0, 1, 300]));
        let middle = String::from_iter((0..random.below(12)).map(|_| random.pick(&parts)));
        let text = format!("{clean}<a>{middle}<> {clean}");
        let [one, other] = [&merging, &lexing].map(|language| {
            let tree = language.parse(&text);
            let tokens = Vec::from_iter(tree.tokens().map(|it| (it.kind(), it.span())));
            (tokens, tree.sexp().to_string(), tree.errors().to_vec())
        });
        assert!(one == other, "{seed}: {middle:?}");
    }
}
