use super::desugar;
use crate::model::schema::{Count, Type};
use crate::pipeline::{Compilation, GrammarFile, Options, compile, read};

fn build(rules: &str) -> Compilation {
    compile(GrammarFile::new("test.mox", rules.to_owned()), Options::default())
}

/// A grammar that draws no message at all, so none about a conflict.
#[track_caller]
fn clean(rules: &str) -> Compilation {
    let compilation = build(rules);
    let messages = compilation.diagnostics.iter().map(|it| it.render_in(&compilation.sources));
    assert_eq!(messages.collect::<String>(), "");
    compilation
}

fn codes(rules: &str) -> Vec<String> {
    build(rules).diagnostics.iter().map(|it| it.code.to_string()).collect()
}

/// Each choice with its nodes, then each node that has labels, with their types and counts.
#[track_caller]
fn types(rules: &str) -> Vec<String> {
    let compilation = clean(rules);
    let grammar = compilation.grammar().unwrap();
    let schema = compilation.built.schema().unwrap();
    let name = |of: Type| match of {
        Type::Token => "Token",
        Type::Node(kind) => &schema.nodes[kind.index()].name.text,
        Type::Choice(id) => &grammar.rules[schema.choices[id.index()].rule.index()].name.text,
    };
    let mut lines = Vec::new();
    for choice in &schema.choices {
        let nodes: Vec<_> = choice.nodes.iter().map(|&kind| name(Type::Node(kind))).collect();
        let rule = &grammar.rules[choice.rule.index()].name.text;
        lines.push(format!("{rule} = {}", nodes.join(" | ")));
    }
    for node in schema.nodes.iter().filter(|node| !node.labels.is_empty()) {
        let labels = node.labels.iter().map(|label| {
            let mark = match label.count {
                Count::One => "",
                Count::Optional => "?",
                Count::Many => "*",
            };
            format!(" {}:{}{mark}", label.name.text, name(label.holds))
        });
        lines.push(node.name.text.clone() + &labels.collect::<String>());
    }
    lines
}

#[test]
fn a_label_counts_what_it_covers() {
    let rules = r#"S = one:"a" maybe:"b"? any:"c"* some:"d"+ twice:"e" twice:"e" both:("f" "g")
        either:("h" | "i") "(" apart:list("j", ",") ")" (inside:"k" ";")+ (lacking:"l" | "m");"#;
    let expected = "S one:Token maybe:Token? any:Token* some:Token* twice:Token* both:Token* \
        either:Token apart:Token* inside:Token* lacking:Token?";
    assert_eq!(types(rules), [expected]);
}

#[test]
fn alternatives_that_build_one_node_share_its_labels() {
    let rules = r#"S = all:"a" some:"b" -> N | all:"c" many:"d"+ -> N | all:"e" many:"f" -> N;"#;
    assert_eq!(types(rules), ["S = N", "N all:Token some:Token? many:Token*"]);
}

#[test]
fn an_outer_label_takes_what_inner_ones_leave() {
    let rules = r#"S = outer:(inner:"a" A @hook) rest:list1(A, comma:","); A = "x";"#;
    assert_eq!(types(rules), ["S outer:A inner:Token rest:A* comma:Token*"]);
}

#[test]
fn a_rule_is_a_choice_only_of_nodes_and_choices_flatten() {
    let rules = r#"S = x:Outer t:Type; Outer = Inner | C; Inner = A | B; Type = "int" | "bool";
        A = "a"; B = "b"; C = "c";"#;
    assert_eq!(types(rules), ["Outer = A | B | C", "Inner = A | B", "S x:Outer t:Type"]);
}

#[test]
fn stacked_choices_share_a_node_and_the_smallest_covering_type() {
    let rules = r#"Test = Sum | left:Sum "<" right:Sum -> Binary | "not" operand:Atom -> Not;
        Sum = Atom | left:Sum "+" right:Atom -> Binary;
        Atom = "n" -> Number | "[" inner:Test "]" -> Box;"#;
    let expected = [
        "Test = Binary | Not | Number | Box",
        "Sum = Binary | Number | Box",
        "Atom = Number | Box",
        "Binary left:Sum right:Sum",
        "Not operand:Atom",
        "Box inner:Test",
    ];
    assert_eq!(types(rules), expected);
}

#[test]
fn brackets_widen_the_choice_that_holds_them() {
    let rules = r#"Sum = Atom | left:Sum "+" right:Atom -> Add; Atom = "n" -> N | "(" Sum ")";"#;
    assert_eq!(types(rules), ["Sum = Add | N", "Atom = Add | N", "Add left:Sum right:Atom"]);
}

#[test]
fn a_choice_may_exist_only_to_be_a_type() {
    let rules = r#"S = item:(A | B); Item = A | B | C; A = "a"; B = "b"; C = "c"; start S, C;"#;
    assert_eq!(types(rules), ["Item = A | B | C", "S item:Item"]);
}

#[test]
fn helpers_lend_their_labels_and_take_parameters() {
    let rules = r#"S = between("(", comma(items:A), ")") all:comma(B) tail; A = "a"; B = "b";
        between(open, x, close) = opener:open x close;
        comma(x) = list1(x, ",");
        tail = () | "." steps:A tail;"#;
    assert_eq!(types(rules), ["S items:A* all:B* opener:Token steps:A*"]);
}

#[test]
fn a_recursive_helper_is_one_rule_for_each_argument() {
    let rules = r#"S = a:nest(A) b:nest(B); nest(x) = x | open:"[" nest(x) "]"; A = "a"; B = "b";"#;
    assert_eq!(codes(rules), ["mixed-label", "mixed-label"]);
    let rules = rules.replace(r#" "]""#, r#" close:"]""#);
    assert_eq!(types(&rules), ["S a:A b:B open:Token* close:Token*"]);
}

#[test]
fn expansion_invents_no_conflict() {
    for rules in [
        r#"S = "a"? "b" "c" | "b" "d";"#,
        r#"S = "a"* "b" "c" | "a"+ "b" "d";"#,
        r#"S = x:"a"+ "b" -> X | y:"a"+ "c" -> Y;"#,
        r#"S = list("a", ",") ","?  ";" | list1("a", ",") "!";"#,
        r#"S = first "x" "y" | second "x" "z"; first = "a"; second = "a";"#,
        r#"S = ("a" | "b")+ "c" | ("b" | "a")+ "d";"#,
        r#"S = @enter "a" "b" | @enter "a" "c";"#,
        r#"S = "if" S (greedy "else" S)? | "x";"#,
    ] {
        clean(rules);
    }
}

fn options(count: usize) -> String {
    (0..count).map(|index| format!("o{index}:\"t{index}\"? ")).collect()
}

#[test]
fn many_options_make_few_productions() {
    for count in [24, 48] {
        let rules = format!(r#"S = "{{" {} "}}";"#, options(count));
        assert!(clean(&rules).built.syntax().unwrap().productions.len() <= 10 * count);
        assert_eq!(types(&rules)[0].matches(":Token?").count(), count);
    }
}

#[test]
fn capped_expansion_invents_no_conflict() {
    let many = options(12);
    for rules in [
        format!(r#"S = {many} "a" "b" -> A | {many} "a" "c" -> B;"#),
        format!(r#"S = {many} "a" "b" -> A | "t3" "t9" "a" "c" -> B;"#),
        format!(r#"S = "(" {many} ")" -> A | "(" "t0"? {} "]" -> B;"#, many.replace("t0", "u")),
        format!(r#"S = most "a" "b" -> A | most "a" "c" -> B | "t3" "z" -> C; most = {many};"#),
        format!(r#"S = ({many} "x")? "a" "b" -> A | ({many} "x") "a" "c" -> B;"#),
        format!(r#"E = "n" -> N | precedence {{ left E "+" {many} E -> Add; }};"#),
    ] {
        clean(&rules);
    }
}

#[test]
fn mistakes_are_refused_by_name() {
    for (rules, code) in [
        (r#"S = x:("a" | A); A = "b";"#, "mixed-label"),
        (r#"S = x:(A | B); A = "a"; B = "b";"#, "no-common-choice"),
        (r#"S = x:"a"? y:"a"?;"#, "ambiguous-label"),
        (r#"S = "a" -> A | "b";"#, "no-single-node"),
        (r#"S = "a" -> A | B B; B = "b";"#, "no-single-node"),
        (r#"S = "a" -> A | "(" x:S ")";"#, "label-without-node"),
        (r#"S = "a" -> S | "b" -> B;"#, "not-a-node"),
        (r#"S = "[" S "]";"#, "endless-rule"),
        (r#"S = "<" F ">"; F = G F | (); G = "_"?;"#, "cyclic-rule"),
        (r#"S = ("a"?)*;"#, "cyclic-rule"),
        (r#"S = grow("a"); grow(x) = x | "!" grow((x x));"#, "rule-too-large"),
        (r#"S = x:(y:"a");"#, "empty-label"),
        (r#"S = "a"; T = "a";"#, "unused-rule"),
    ] {
        assert_eq!(codes(rules), [code], "{rules}");
    }
}

/// The test threads have 2 MiB of stack, and a debug build's frames are the largest.
#[test]
fn long_chains_need_no_stack() {
    let outcome = |rules: String| {
        let Compilation { input, mut diagnostics, .. } =
            read(GrammarFile::new("g.mox", rules), Options::default());
        desugar(&input.unwrap().grammar, &mut diagnostics);
        diagnostics.iter().map(|it| it.code.to_string()).collect::<Vec<_>>()
    };
    let chain = |count: usize, link: fn(usize, usize) -> String| {
        (0..count).map(|index| link(index, index + 1)).collect::<String>()
    };
    let nodes = chain(2000, |this, next| format!(r#"N{this} = "a" x:N{next};"#));
    assert!(outcome(nodes + r#"N2000 = "a";"#).is_empty());
    let helpers = chain(1000, |this, next| format!(r#"h{this} = "a" h{next};"#));
    assert_eq!(outcome(format!(r#"S = h0; {helpers} h1000 = "a";"#)), ["rule-too-large"]);
    let doubling = chain(60, |this, next| format!("h{this} = h{next} h{next};"));
    assert_eq!(outcome(format!(r#"S = h0; {doubling} h60 = "a";"#)), ["rule-too-large"]);
    assert!(outcome(format!("S = {};", r#"x:"a" "#.repeat(20_000))).is_empty());
}

#[test]
fn a_choice_in_lower_case_has_no_type() {
    let rules = r#"S = one:short either:(Word | short) mixed:small all:Any;
        Word = "w" "w"; short = "s" -> Word; small = short | "n" -> Number;
        Any = small | Other; Other = "o";"#;
    assert_eq!(
        types(rules),
        ["Any = Word | Number | Other", "S one:Word either:Word mixed:Any all:Any"]
    );
}
