//! What is followed of actions in C and C#, in a pair and in its conversion.

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, folder, muskox};

/// A lex file and a yacc file, with their conversion.
struct Pair(TempDir);

impl Pair {
    /// Spaces are skipped, by a last rule of the lexer's.
    #[track_caller]
    fn new(lex: &str, yacc: &str) -> Pair {
        let (head, rules) =
            lex.split_once("%%\n").filter(|_| lex.starts_with('%')).unwrap_or(("", lex));
        let (rules, tail) = rules.split_once("%%\n").unwrap_or((rules, ""));
        let lex = format!("{head}%%\n{rules}\n\" \" ;\n%%\n{tail}");
        let pair = Pair(folder(&[("s.l", lex.as_bytes()), ("s.y", yacc.as_bytes())]));
        let run = muskox(&pair.0, "convert s.y s.l -o s.mox", "");
        assert!(run.status == 0 && !run.stderr.contains("warning["), "{run:?}");
        pair
    }

    fn parse(&self, text: &str) -> Run {
        muskox(&self.0, "parse s.y - --lexer s.l --format json", text)
    }

    /// Both forms parse `text` as these tokens, each its kind, `:` and its text.
    #[track_caller]
    fn gives(&self, text: &str, expected: &str) -> &Pair {
        let converted = muskox(&self.0, "parse s.mox - --format json", text);
        for run in [self.parse(text), converted] {
            let mox = std::fs::read_to_string(self.0.path().join("s.mox")).unwrap();
            assert!(
                run.status == 0 && !run.stderr.contains("warning[action"),
                "{}{mox}",
                run.stderr
            );
            let mut found = Vec::new();
            tokens(&serde_json::from_str::<Value>(&run.stdout).unwrap()["tree"], &mut found);
            assert_eq!(found.join(" "), expected, "{mox}");
        }
        self
    }

    /// Both forms find a mistake in `text`.
    #[track_caller]
    fn refuses(&self, text: &str) -> &Pair {
        for run in [self.parse(text), muskox(&self.0, "parse s.mox -", text)] {
            assert!(run.status == 1 && !run.stderr.contains("error[action-not-run]"), "{run:?}");
        }
        self
    }

    /// The only error is that of the action at `place`, which does `deed`.
    #[track_caller]
    fn blames(&self, text: &str, place: &str, deed: &str) -> &Pair {
        let Run { status, stderr, .. } = self.parse(text);
        let message = format!("error[action-not-run]: the action at {place} {deed}");
        assert!(status == 1 && stderr.contains(&message), "{stderr}");
        assert!(
            stderr.matches("error[").count() == 1 && !stderr.contains("help: insert"),
            "{stderr}"
        );
        self
    }
}

/// A token of one character is only its text, since `convert` spells those otherwise.
fn tokens(value: &Value, found: &mut Vec<String>) {
    let kind = value["kind"].as_str().unwrap();
    let is_named = kind.chars().all(|letter| letter.is_ascii_uppercase());
    match (value["children"].as_array(), value["text"].as_str()) {
        (Some(children), _) => children.iter().for_each(|child| tokens(child, found)),
        (_, Some(text)) if is_named => found.push(format!("{kind}:{text}")),
        (_, text) => found.extend(text.map(str::to_owned)),
    }
}

const TYPES: &str = "%token ID TYPE NUM BAD\n%%\ns: ID | TYPE | TYPE ID | ID NUM | TYPE '*' ;";

#[test]
fn the_parser_takes_the_token_that_fits_and_the_last_return_wins_a_tie() {
    for action in [
        "{ if (is_type(yytext)) return TYPE; return ID; }",
        "{ if (is_type(yytext)) { return TYPE; } else { return ID; } }",
        "return is_type(yytext) ? TYPE : ID;",
        "{ int t = ID; if (is_type(yytext)) t = TYPE; return t; }",
        "{ switch (class(yytext)) { case 1: case 2: return TYPE; default: return ID; } }",
        "{\n#ifdef TYPES\nreturn TYPE;\n#else\nreturn ID;\n#endif\n}",
        "{ for (p = all; p; p = p->next) if (same(p)) return TYPE; return ID; }",
        "return classify();",
        "CLASSIFY(TY, ID)",
    ] {
        let pair = Pair::new(
            &format!(
                "%{{\n#define CLASSIFY(a, b) \\\n  do {{ if (f()) return a ## PE; }} while (0); return b;\n%}}\n\
                 %%\n[a-z]+ {action}\n[0-9]+ return NUM;\n\"*\" return '*';\n%%\n\
                 int classify(void) {{ if (f()) return TYPE; return ID; }}"
            ),
            TYPES,
        );
        pair.gives("a", "ID:a").gives("a b", "TYPE:a ID:b").gives("a *", "TYPE:a *").refuses("1");
    }
}

#[test]
fn macros_and_functions_are_followed_as_a_compiler_reads_them() {
    for code in [
        "#define give(...) return __VA_ARGS__",
        "#define give(all...) return second(TYPE, ## all)\n#define second(a, b) b",
        "#define give(t) pick(0, TYPE, t)\n#define pick(n, ...) return last(__VA_ARGS__)\n#define last(a, b) b",
        "#ifndef TRACE\n#define give(t) return t\n#else\n#define give(t) puts(#t)\n#endif",
        "#ifdef TRACE\n#define give(t) puts(#t)\n#else\n#define give(t) return t\n#endif",
        "#define give(t) return f(t)\n#ifndef OFF\nint f(int t) { return t; }\n#else\nint f(int t) { return 0; }\n#endif",
        "#define give(t) return f(t)\nint f(int t) { return t; }\nint f(int t, int u) { return TYPE; }",
        "#define give(t) return f(t)\nint f(int t) {\n#ifdef TYPES\nreturn TYPE;\n#else\nreturn t;\n#endif\n}",
    ] {
        let lex = format!("%{{\n{code}\n%}}\n%%\n[a-z] give(ID);\n[0-9] return NUM;");
        Pair::new(&lex, TYPES).gives("a 1", "ID:a NUM:1");
    }
}

#[test]
fn a_first_character_that_is_changed_or_may_be_negative_rules_nothing_out() {
    for (rule, text) in [
        ("[aA] { yytext[0] = tolower(yytext[0]); if (*yytext == 'a')", "A"),
        ("[a\\x80-\\xff]+ { if (yytext[0] < 0)", "é"),
    ] {
        let lex = format!("{rule} return ID; return TYPE; }}\n[0-9] return NUM;");
        Pair::new(&lex, TYPES).gives(&format!("{text} 1"), &format!("ID:{text} NUM:1"));
    }
}

#[test]
fn a_choice_of_one_rule_is_none_of_another() {
    let lex = "int return TYPE;\n[a-z]+ { if (f()) return ID; return TYPE; }\n[0-9]+ return NUM;";
    let pair = Pair::new(lex, TYPES);
    pair.gives("a", "TYPE:a").gives("a 1", "ID:a NUM:1").gives("int a", "TYPE:int ID:a");
    pair.refuses("int 1");
    let run = muskox(&pair.0, "lex s.y - --lexer s.l --format tsv", "a 1");
    assert_eq!(run.stdout, "ID\t0\t1\nNUM\t2\t3\n");
    assert_eq!(muskox(&pair.0, "parse s.y - --lexer s.l --tokens", "TYPE NUM").status, 1);
}

#[test]
fn a_lexer_alone_gives_the_last_return_or_the_rule() {
    let lex = b"%%\n[a-z]+ { if (f()) return A; return B; }\n[0-9]+ { if (f()) return A; else return B; }\n\
        ! { if (f()) return -1; else return C; }\n";
    let run = muskox(folder(&[("s.l", lex)]), "lex s.l - --format tsv", "a1!");
    assert_eq!(run.stdout, "B\t0\t1\nrule2\t1\t2\nC\t2\t3\n");
}

#[test]
fn good_input_takes_no_path_that_fails() {
    let lex = "[a-z]+ { if (yyleng > 9) { yyerror(\"long\"); } else return ID; }\n\
        [0-9]+ { if (yyleng > 9) return BAD; else return NUM; }\n\
        [*!\\t] { if (yytext[0] > 32) return yytext[0]; else yyterminate(); }\n\
        <<EOF>> { if (failed) return BAD; else yyterminate(); }";
    let pair = Pair::new(lex, "%token ID NUM BAD\n%%\ns: ID NUM '*' ;");
    pair.gives("a 1 *", "ID:a NUM:1 *").refuses("a a 1 *").refuses("a 1");
    pair.blames("a \t", "s.l:4", "ends the input");
}

#[test]
fn a_token_that_may_be_skipped_is_taken_where_it_fits() {
    let lex = "\\n { if (depth == 0) return END; }\n; return END;\n[a-z] return ID;\n[()] return *yytext;";
    let pair = Pair::new(lex, "%token ID END\n%%\ns: | s ID '(' ID ')' END ;");
    pair.gives("f(\nx\n)\ng(y);", "ID:f ( ID:x ) END:\n ID:g ( ID:y ) END:;").refuses("f(;x);");
}

#[test]
fn the_end_of_input_gives_its_token_where_that_is_needed() {
    let lex = "\\n return END;\n[a-z] return ID;\n<<EOF>> { if (is_open) return END; else yyterminate(); }";
    let pair = Pair::new(lex, "%token ID END\n%%\ns: | s ID ID END ;");
    pair.gives("a b\n", "ID:a ID:b END:\n").gives("a b", "ID:a ID:b END:").refuses("a");
}

#[test]
fn the_first_character_and_the_start_condition_are_known() {
    let lex = "%x TEXT\n%s CODE\n%%\n<*>[\"{}] return move(yytext[0], YY_START);\n\
        <TEXT>[^\"{}]+ return CHARS;\n[a-z] return ID;\n%%\n\
        static int move(int c, int state) {\n\
          switch (c) {\n\
          case '{': yy_push_state(CODE); break;\n\
          case '\"': if (state != TEXT) { yy_push_state(TEXT); return OPEN; }\n\
          default: yy_pop_state();\n\
          }\n  return c;\n}";
    let pair = Pair::new(
        lex,
        "%token ID CHARS OPEN\n%%\ns: ID | OPEN t '\"' ; t: | t CHARS | t '{' s '}' ;",
    );
    pair.gives("\"a {\"b\"}{ c}\"", "OPEN:\" CHARS:a  { OPEN:\" CHARS:b \" } { ID:c } \"");
}

#[test]
fn a_start_condition_that_every_path_enters_is_followed() {
    let lex = "%x REST\n%%\n# { if (f()) { n++; BEGIN(REST); } else BEGIN REST; }\n\
        <REST>[^(;]+ return TEXT;\n<REST>\\( yy_push_state(REST);\n\
        <REST>; { while (YY_START != INITIAL) yy_pop_state(); }\n[a-z] return ID;";
    Pair::new(lex, "%token ID TEXT\n%%\ns: ID TEXT ID ;")
        .gives("a #((b c; d", "ID:a TEXT:b c ID:d");
}

#[test]
fn a_start_condition_that_is_kept_in_a_variable_comes_back() {
    for save in [
        "<*>\\( { caller = YY_START; BEGIN(NOTE); }",
        "\\( { caller = INITIAL; BEGIN(NOTE); }\n<UP>\\( { BEGIN(NOTE); caller = UP; }",
    ] {
        let lex = format!(
            "%x NOTE UP\n%%\n{save}\n<NOTE>\\) BEGIN(caller);\n<NOTE>. ;\n! BEGIN(UP);\n\
             <UP>[a-z] return BIG;\n[a-z] return ID;"
        );
        Pair::new(&lex, "%token ID BIG\n%%\ns: ID BIG ;").gives("(x)a!(y)b", "ID:a BIG:b");
    }
}

#[test]
fn text_that_is_given_back_is_lexed_again() {
    let yacc = "%token A B\n%%\ns: | s A | s B ;";
    for (rule, expected) in [
        ("a[ab]+ { yyless(1); return A; }", "A:a A:a B:b B:b"),
        ("(aa|b)b+ { yyless(2); return A; }", "A:aa A:bb"),
        ("a+b { yyless(yyleng - 1); return A; }", "A:aa B:b B:b"),
        ("a+[ab] { unput(yytext[yyleng - 1]); return A; }", "A:aa B:b B:b"),
        ("aabb { unput('b'); unput('b'); return A; }", "A:aa B:b B:b"),
        ("a { yyless(0); BEGIN(C); }\n<C>a+ { BEGIN(0); return A; }", "A:aa B:b B:b"),
    ] {
        Pair::new(&format!("%x C\n%%\n{rule}\nb return B;"), yacc).gives("aabb", expected);
    }
}

#[test]
fn a_comment_that_is_read_with_input_is_skipped() {
    let lex = "\"/*\" comment();\n# { int c; while ((c = input()) != '\\n' && c != EOF) ; }\n[a-z] return ID;\n%%\n\
        comment() {\n  char c, d;\nagain:\n  while ((c = input()) != '*' && c != 0) putchar(c);\n\
        if ((d = input()) != '/' && c != 0) { unput(d); goto again; }\n}";
    Pair::new(lex, "%token ID\n%%\ns: ID ID ;")
        .gives("a /* b * / **/ # c\nd", "ID:a ID:d")
        .refuses("a /*/ b");
}

#[test]
fn actions_in_c_sharp_are_followed_too() {
    let lex = "%namespace N\n%%\n[a-z]+ { return Word(); }\n[0-9]+ { return (int)Tokens.NUM; }\n%%\n\
        private int Word() { if (types.Contains(yytext)) return (int)Tokens.TYPE; return (int)Tokens.ID; }";
    Pair::new(lex, TYPES).gives("a b", "TYPE:a ID:b").gives("a 1", "ID:a NUM:1");
}

#[test]
fn what_cannot_be_known_is_blamed_on_its_action() {
    let yacc = "%token ID IF\n%%\ns: ID | IF ID ;";
    let word = "\n[a-z] return ID;";
    let pair = |lex: &str| Pair::new(&format!("%x C\n%%\n{lex}{word}"), yacc);
    pair("if return lookup(yytext);")
        .blames("if a b c", "s.l:3", "computes its token")
        .refuses("a b if");
    pair("if|do { if (k = find()) return k->token; return ID; }")
        .blames("if a", "s.l:3", "computes");
    pair("if KEYWORD(IF);").blames("if", "s.l:3", "gives its token to a macro");
    pair("\\\" { while (more(input())) ; }").blames("\"a\" b", "s.l:3", "reads on with `input()`");
    pair("% { yyless(n); }").blames("% a b", "s.l:3", "gives text back");
    pair("@ yymore();\nif+ { yyless(2); return IF; }").blames("@iff a", "s.l:4", "gives text back");
    pair("@ yymore();\n[AB] return *yytext == 'A' ? ID : IF;").blames(
        "@A a",
        "s.l:4",
        "may test text",
    );
    pair("if { int t = IF; { int t = ID; } return t; }").blames("if a b", "s.l:3", "computes");
    pair("if REJECT;").blames("if", "s.l:3", "rejects its match");
    let nested =
        pair("<*>\\( { n++; BEGIN(C); }\n<C>\\) { if (--n == 0) BEGIN(INITIAL); }\n<C>. ;");
    nested.blames("(b) a", "s.l:4", "changes the start condition");
    let run = nested.parse("a (b) c");
    assert!(run.status == 0 && run.stderr.contains("warning[action-not-run]"), "{run:?}");
    let steered = "%token ID RAW\n%%\ns: ID { raw(); } RAW ;";
    let lex = "%x C\n%%\n[a-z] return ID;\n<C>.+ return RAW;\n%%\nvoid raw() { BEGIN(C); }";
    Pair::new(lex, steered).blames("a b", "s.y:3", "steers the lexer");
}

#[test]
fn a_test_of_yytext_is_doubted_just_where_yymore_has_kept_text() {
    for rules in [
        "@ yymore();\n[ab] return *yytext == 'a' ? A : B;",
        "@ yymore();\na return *yytext == '@' ? B : A;",
        "@ yymore();\nbc return yytext[1] == 'c' ? A : B;",
        "%x C\n%%\n@ { yymore(); yy_push_state(C); }\n<C>! { yymore(); yy_pop_state(); }\na return *yytext == '@' ? B : A;",
    ] {
        let pair = Pair::new(rules, "%token A B\n%%\ns: A | B ;");
        let own = if rules.contains("bc") { "bc" } else { "a" };
        pair.gives(own, &format!("A:{own}"));
        let run = pair.parse(&format!("{}{own}", if rules.contains('!') { "@!" } else { "@" }));
        assert!(
            run.stderr.contains("warning[action-not-run]")
                && run.stderr.contains("`yymore()` kept"),
            "{run:?}"
        );
    }
}

#[test]
fn a_name_that_is_no_token_may_be_a_variable() {
    let files = folder(&[("s.l", b"%%\na return current;"), ("s.y", b"%token A\n%%\ns: A ;")]);
    let run = muskox(files, "parse s.y - --lexer s.l", "a");
    assert!(
        run.stderr.contains("error[action-not-run]: the action at s.l:2 returns a name"),
        "{run:?}"
    );
}

#[test]
fn no_action_is_too_much() {
    let branches: String = (0..200).map(|n| format!("if (f()) v{n} = {n};")).collect();
    let doubling: String =
        (1..40).map(|n| format!("#define M{n}(x) M{0}(x) M{0}(x)\n", n - 1)).collect();
    for action in [
        format!("{{ return {}A{}; }}", "(".repeat(20_000), ")".repeat(20_000)),
        format!("{} return A; {}", "{".repeat(20_000), "}".repeat(20_000)),
        format!("{{ {} return A; }}", "if (f()) g(); else ".repeat(5_000)),
        format!("{{ return 1{}; }}", " + 1".repeat(20_000)),
        format!("{{ {branches} return A; }}"),
        "{ for (;;) yy_push_state(0); }".to_owned(),
        "{ again: goto again; }".to_owned(),
        "{ M39(1); return r(); }".to_owned(),
        "{ ) else ] case do while ( ? = ; for ( }".to_owned(),
    ] {
        let lex = format!("%{{\n{doubling}%}}\n%%\na {action}\n%%\nint r() {{ return r(); }}");
        let run =
            muskox(folder(&[("s.l", lex.as_bytes())]), "lex s.l - --format tsv --trivia", "a");
        assert!(
            run.status == 0 && run.stdout.ends_with("\t0\t1\n"),
            "{action:.80}: {:.300}",
            run.stdout
        );
    }
}
