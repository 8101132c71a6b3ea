//! The mistakes that people make, which lie far from the token that fails.

use std::sync::LazyLock;

use muskox::{Diagnostic, Language, Span, Tree, load_str};

use crate::random::Random;
use crate::recovery::{assert_sound, only_error, ready, repaired};
use crate::search::JAVASCRIPT;

static PYTHON: LazyLock<Language> = LazyLock::new(|| ready("python"));

fn blocks() -> Language {
    let grammar = r#"
        skip Space = /\s+/;
        skip Comment = "/*" until "*/";
        token Name = /[a-z]+/;
        token Text = /"[^"\n]*"/;
        File = items:Statement*;
        Statement =
          | "def" Name Block -> Def
          | "if" Value Block -> If
          | "while" Value "do" items:Statement* "end" -> While
          | Name "(" list(arguments:Value, ",") ")" ";" -> Call;
        Block = "{" items:Statement* "}";
        #[name("expression")]
        Value = Name -> Variable | Text -> Literal | "(" Value "&&" Value ")" -> And;
    "#;
    load_str(grammar).unwrap()
}

const PROGRAM: &str = r#"def one {
  if a {
    /* Says it. */
    say("x", b);
  }
  while b do
    say("y");
  end
  if c {
    say(c);
    /* Twice.*/
    say(c);
  }
}

def two {
  say("z");
}
"#;

const CLASS: &str = r#"class A:
    def f(self):
        """Does it.

        And it's done."""
        if self:
            b = 1
        c = 2
        return c

    def g(self):
        """Does more."""
        return 1

    def h(self):
        return 2
"#;

/// The lines of an error's place and of its labels.
fn lines(error: &Diagnostic, text: &str) -> Vec<usize> {
    let places = error.location.into_iter().chain(error.labels.iter().map(|it| it.location));
    places.map(|at| 1 + text[..at.span.start].matches('\n').count()).collect()
}

/// Each node's name and depth.
fn shape<'t>(tree: &'t Tree<'_>) -> Vec<(&'t str, usize)> {
    tree.root().descendants().map(|node| (node.name(), node.ancestors().count())).collect()
}

/// Spoils `good`, and sees that one error on `line` has the edit that undoes it, and that the tree
/// has not suffered. The same holds however the file is saved.
#[track_caller]
fn assert_undone(language: &Language, good: &str, [from, to]: [&str; 2], line: usize) -> String {
    assert!(good.contains(from));
    let bad = good.replacen(from, to, 1);
    let savings: [fn(&str) -> String; 4] = [
        |text| text.to_owned(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{FEFF}{text}"),
        |text| text.trim_end().to_owned(),
    ];
    for save in savings {
        let (good, bad) = (save(good), save(&bad));
        assert_eq!(lines(&only_error(language, &bad), &bad)[0], line, "{bad}");
        assert_eq!(repaired(language, &bad), good);
        assert_eq!(shape(&language.parse(&bad)), shape(&language.parse(&good)));
    }
    only_error(language, &bad).message
}

#[test]
fn indentation_shows_where_a_closer_was_lost() {
    let message = assert_undone(&blocks(), PROGRAM, ["b);\n  }", "b);"], 4);
    assert_eq!(message, "missing `}`");
    assert_undone(&blocks(), PROGRAM, ["(c);\n  }\n}", "(c);\n  }"], 13);
    assert_undone(&blocks(), PROGRAM, ["\n  end", ""], 7);
    let bad = PROGRAM.replacen("b);\n  }", "b);", 1);
    assert_eq!(lines(&only_error(&blocks(), &bad), &bad), [4, 2, 5]);

    let json = "{\n  \"a\": {\n    \"b\": 0\n  },\n  \"c\": {\n    \"d\": 1\n  }\n}\n";
    assert_undone(&ready("json"), json, ["0\n  },", "0\n  ,"], 4);
}

#[test]
fn two_lost_closers_are_two_errors() {
    let bad = PROGRAM.replacen("b);\n  }", "b);", 1).replacen("(c);\n  }", "(c);", 1);
    let (language, good) = (blocks(), PROGRAM);
    let tree = language.parse(&bad);
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| lines(it, &bad)[0])), [4, 11]);
    assert_eq!(shape(&tree), shape(&language.parse(good)));
}

#[test]
fn a_correction_does_not_hide_a_later_mistake() {
    let bad = PROGRAM.replacen("if a {", "if a a {", 1).replacen("say(\"z\")", "say(\"z\" z)", 1);
    let tree = blocks().parse(&bad);
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| lines(it, &bad)[0])), [2, 17]);
}

#[test]
fn a_repair_does_not_hide_a_later_mistake_in_a_token_tree() {
    let text = "fn f() {\n    a {\n        let b = 1;\n        let c = 2;\n        let d = = 3;\n    }\n}\n";
    let tree = ready("rust").parse(text);
    assert_eq!(Vec::from_iter(tree.errors().iter().map(|it| lines(it, text)[0])), [3, 5]);
}

#[test]
fn a_closer_with_no_opener_points_at_its_block() {
    let bad = PROGRAM.replacen("  if c {\n", "", 1);
    let error = only_error(&blocks(), &bad);
    assert_eq!((&*error.message, lines(&error, &bad)), ("this `}` closes nothing", vec![12, 9, 8]));
    assert_eq!(shape(&blocks().parse(&bad)), shape(&blocks().parse(PROGRAM)));
}

#[test]
fn a_token_that_runs_away_is_blamed_at_its_opener() {
    let message = assert_undone(&PYTHON, CLASS, ["done.\"\"\"", "done."], 3);
    assert_eq!(message, "this `\"\"\"` is not closed");
    assert_undone(&PYTHON, CLASS, ["more.\"\"\"", "more."], 12);
    assert_undone(&blocks(), PROGRAM, ["Twice.*/", "Twice."], 11);
    assert_undone(&blocks(), &PROGRAM.replace("\"x\", b", "\"x\""), ["\"x\"", "\"x"], 4);
    assert_undone(&blocks(), PROGRAM, ["\"y\"", "y\""], 7);
}

#[test]
fn a_lost_quote_is_found_where_strings_span_lines() {
    let text = "fn f() {\n    g(\"a\");\n    let b = 1;\n    g(\"c\");\n    g(\"d\");\n}\n";
    let rust = ready("rust");
    assert_undone(&rust, text, ["\"a\"", "\"a"], 2);
    assert_undone(&rust, text, ["\"a\"", "a\""], 2);
}

#[test]
fn a_block_whose_last_line_is_lost_keeps_the_lines_after_it() {
    let grammar = r#"
        skip Space = /\s+/;
        token Name = /[a-z]+/;
        File = (items:Element ";")*;
        Element = "<" Name ">" children:Element* "<" "/" Name ">";
    "#;
    let item = "<a>\n  <b>\n    <c></c>\n  </b>\n</a>\n;\n";
    let text = item.replace("  </b>\n", "") + item + item;
    let tree = load_str(grammar).unwrap().parse(text);
    assert_eq!(tree.errors().len(), 1);
    assert_eq!(tree.root().children_by_label("items").count(), 3);
}

#[test]
fn an_input_that_is_cut_off_in_a_string_is_one_error() {
    let tree = ready("lua").parse("t = {\n  \"a\",\n  \"b");
    assert_eq!(tree.errors().len(), 1);
}

#[test]
fn one_badly_indented_line_is_one_error() {
    let message = assert_undone(&PYTHON, CLASS, ["    def g", "def g"], 11);
    assert_eq!(message, "this line is not indented far enough");
    assert_undone(&PYTHON, CLASS, ["        c = 2", "      c = 2"], 8);
    assert_undone(&PYTHON, CLASS, ["        c = 2", "c = 2"], 8);
    assert_undone(&PYTHON, CLASS, ["        if self", "          if self"], 6);
    assert_undone(&PYTHON, CLASS, ["        \"\"\"Does more", "\t\t\"\"\"Does more"], 12);
}

#[test]
fn a_half_typed_line_leaves_the_others_as_they_were() {
    let bad = PROGRAM.replacen("  if c {", "  if ((c && (", 1);
    let tree = blocks().parse(&bad);
    only_error(&blocks(), &bad);
    let calls = |tree| Vec::from_iter(shape(tree).into_iter().filter(|it| it.0 == "Call"));
    assert_eq!(calls(&tree), calls(&blocks().parse(PROGRAM)));
}

#[test]
fn a_later_string_is_not_taken_for_the_end_of_one_that_hides_the_mistakes() {
    let broken = "const a = g(\n  1,\n  2,\n  else 3 4,\n  ) ) 4,\n);\n";
    let text = broken.to_owned() + &"h();\n".repeat(7) + "const text = `\n  Some @ words.\n`;\n";
    let tree = JAVASCRIPT.parse(&text);
    assert!(tree.errors().iter().all(|it| it.code == "syntax"), "{:?}", tree.errors());
    assert!(tree.errors().iter().all(|it| it.location.unwrap().span.end <= broken.len()));
    assert_eq!(tree.root().descendants().filter(|it| it.text() == "h()").count(), 7);
}

#[test]
fn no_line_that_opens_a_string_stands_in_for_a_broken_one() {
    let language = load_str(
        r#"skip Space = /\s+/; token Name = /[a-z]+/; token Text = /"[^"]*"/;
        File = Item*; Item = Name ("=" Text)? ";" -> Set | Name "{" Item* "}" -> Block;"#,
    );
    let broken = "a {\n  = b;\n  c = ;\n  = { ;\n  b = ;\n}\n";
    let text = broken.to_owned() + &"b;\n".repeat(8) + "d = \"\n  1\n  2\n\";\n";
    let errors = language.unwrap().parse(&text).errors().to_vec();
    assert_eq!(Vec::from_iter(errors.iter().map(|error| lines(error, &text)[0])), [2, 3]);
    assert!(errors.iter().all(|error| error.code == "syntax"), "{errors:?}");
}

#[test]
fn each_merge_conflict_is_named_and_one_side_is_parsed() {
    let conflict =
        "<<<<<<< HEAD\n        c = 2\n||||||| base\n=======\n        c = (\n>>>>>>> topic\n";
    let bad = CLASS.replacen("        c = 2\n", conflict, 1);
    assert_eq!(lines(&only_error(&PYTHON, &bad), &bad), [8, 11, 13]);
    assert_eq!(shape(&PYTHON.parse(&bad)), shape(&PYTHON.parse(CLASS)));

    let second_is_good = bad.replace("c = (", "c = 3").replace("c = 2", "c = (");
    assert_eq!(only_error(&PYTHON, &second_is_good).notes, ["only the second side is parsed"]);

    let many = bad.repeat(300);
    let tree = PYTHON.parse(&many);
    assert_sound(&tree, &many);
    assert_eq!(tree.errors().len(), 300);
    assert!(tree.errors().iter().all(|error| error.code == "merge-conflict"));
}

#[test]
fn how_a_file_was_saved_is_one_error_that_names_the_cause() {
    assert_eq!(only_error(&PYTHON, &CLASS.replace('\n', "\r")).code, "line-ends");

    let json = ready("json");
    let tree = json.parse(b"{\"name\": \"Jos\xE9\", \"town\": \"M\xE1laga\"}");
    let [error] = tree.errors() else { panic!("{:?}", tree.errors()) };
    assert_eq!(error.message, "`\\xE9` is not UTF-8");
    assert_eq!(error.location.unwrap().span, Span::new(13, 14));
    assert_eq!(shape(&tree), shape(&json.parse(r#"{"a": "", "b": ""}"#)));
}

#[test]
fn an_edit_does_not_lex_back_to_the_mistake() {
    let signed = r#"token N = /-?[0-9]+/; E = N -> One | N "-" N -> Difference;"#;
    let generic = r#"T = "t" ("<" T ">")?; start S; S = T -> Type | "s" ">>" -> Shift;"#;
    let keyed = r#"token W = /[a-z:]+/; token Q = /'[a-z]*'/; S = Q ":" W;"#;
    for (rules, text, edited) in
        [(signed, "7-2", "7- 2"), (generic, "t<t<t>>", "t<t<t> >"), (keyed, "'k' :v", "'k' : v")]
    {
        let language = load_str(&format!(r"skip Space = / +/; {rules}")).unwrap();
        assert_eq!(repaired(&language, text), edited);
    }
}

#[test]
fn the_edits_of_a_message_are_in_order() {
    let language = load_str(
        r#"skip Space = /\s+/; layout newlines(End) after ")" outside "(" ")";
        File = Item Item; Item = "(" touching(")") -> Pair | Item End "b" -> Line;"#,
    );
    let tree = language.unwrap().parse("  \n\n  b");
    let edits = &tree.errors()[0].edits;
    assert!(edits.is_sorted_by_key(|edit| edit.location.span.start), "{edits:?}");
}

#[test]
fn help_invents_no_code() {
    let error = only_error(&blocks(), "if { say(a); }");
    assert_eq!((error.help.as_deref(), &*error.edits), (Some("insert an expression"), &[][..]));
    let error = only_error(&blocks(), "do say(a); end");
    assert_eq!((error.help, error.edits), (None, vec![]));
    let error = only_error(&blocks(), "say((a & b));");
    assert_eq!(error.help.as_deref(), Some("did you mean `&&`?"));
}

#[test]
fn an_edit_is_shown_in_its_line() {
    let error = Diagnostic::error("spelling", "no such name").at(Span::new(4, 7));
    let shown = error.with_edit(Span::new(4, 7), "total").render("sum", "x + ttl\n");
    assert!(shown.contains("x + total"), "{shown}");
}

#[test]
fn a_repl_reads_on_whatever_the_indentation() {
    for text in ["def a {\nsay(b);\n", "def a {\n  say(b);\nsay(c);\n", "/* a\nsay(b);\n"] {
        assert!(blocks().parse(text).is_unfinished(), "{text}");
    }
}

#[test]
fn mistakes_past_the_allowance_are_still_repaired() {
    let flood = PROGRAM.replacen("\"y\"", "\"y", 1).repeat(400);
    let tree = blocks().parse(&flood);
    assert_sound(&tree, &flood);
    assert_eq!(tree.errors().len(), 400);
    assert_eq!(tree.root().children().count(), 800);
}

#[test]
fn any_cuts_and_pastes_give_a_sound_tree_whose_messages_can_be_shown() {
    const PASTED: &[&str] =
        &["", "", "\n", "\t", "  ", "\"", "é", "/*", "<<<<<<< a\n", "=======\n", ">>>>>>>\n"];
    let mut random = Random(1);
    for (language, good) in [(&blocks(), PROGRAM), (&*PYTHON, CLASS)] {
        for _ in 0..200 {
            let mut text = Vec::from_iter(good.chars());
            for _ in 0..=random.below(3) {
                let start = random.below(text.len());
                let end = text.len().min(start + random.below(12));
                text.splice(start..end, PASTED[random.below(PASTED.len())].chars());
            }
            let text = String::from_iter(text);
            let tree = language.parse(&text);
            assert_sound(&tree, &text);
            for error in tree.errors() {
                assert!(error.render_in(tree.sources()).contains(&*error.code));
            }
        }
    }
}
