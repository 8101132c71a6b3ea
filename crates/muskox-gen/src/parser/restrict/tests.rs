use crate::pipeline::{Compilation, GrammarFile, Options, compile};

const EXPR: &str = r#"
    Atom = "x" -> Name | "{" "}" -> Object | "(" Expr ")";
    Expr = Atom | precedence { left Expr "+" Expr -> Add; left Expr "in" Expr -> In; };"#;

fn build(rules: &str) -> Compilation {
    compile(GrammarFile::new("test.mox", rules.to_owned()), Options::default())
}

/// The rules that have clones, once for each, in a grammar that draws no message.
#[track_caller]
fn clones(start: &str) -> Vec<String> {
    let compilation = build(&format!("{start} {EXPR}"));
    let messages = compilation.diagnostics.iter().map(|it| it.render_in(&compilation.sources));
    assert_eq!(messages.collect::<String>(), "");
    let nonterminals = compilation.built.syntax().unwrap().nonterminals.iter();
    nonterminals.filter(|it| it.clone_of.is_some()).map(|it| it.name.clone()).collect()
}

#[test]
fn only_what_changes_is_cloned() {
    assert_eq!(clones(r#"S = without(Expr, "in") "in";"#), ["Expr"]);
    assert_eq!(clones(r#"S = not_first(Expr, "{");"#), ["Atom", "Expr"]);
    assert_eq!(clones(r#"S = Expr not_before("{") "{"? ";" | "!" greedy Atom;"#), [""; 0]);
}

#[test]
fn equal_restrictions_share_their_clones() {
    let twice = r#"S = without(Expr, In) ";" | without(Expr, "in") "in";"#;
    assert_eq!(clones(twice), ["Expr"]);
    let lists = r#"S = list1(without(Expr, In), ",") ";" | without(list1(Expr, ","), In) "in";"#;
    assert_eq!(clones(lists), ["Expr"]);
}

#[test]
fn many_options_around_marks_make_few_productions() {
    let options: String = (0..24).map(|n| format!("same_line(\"{n}\")? ")).collect();
    let last = r#"same_line(":") not_first(E, "f") not_before("+")"#;
    let rules = format!(
        r#"E = "x" -> X | precedence {{ left E "+" E -> Add; "f" {options} {last} -> F; }};"#
    );
    let compilation = build(&rules);
    assert!(compilation.built.tables().is_some(), "{:?}", compilation.diagnostics);
    assert!(compilation.built.syntax().unwrap().productions.len() < 300);
}

#[test]
fn variants_are_numbered_in_the_order_of_writing() {
    let compilation =
        build(r#"S = B | A; A = split("a") "!"; B = same_line(split(touching("a")));"#);
    let variants = &compilation.built.syntax().unwrap().variants;
    let marks: Vec<_> = variants.iter().map(|it| (it.split, it.condition)).collect();
    assert_eq!(
        marks,
        [(Some(0), None), (Some(1), Some(muskox_runtime::tables::Condition::Touching))]
    );
}

#[test]
fn too_many_combinations_are_refused() {
    let levels =
        (0..24).map(|n| format!("R{n} = without(R{0}, \"{n}\") \"!\" | R{0} \"?\";", n + 1));
    let last: String = (0..24).map(|n| format!(" | \"x\" \"{n}\"")).collect();
    let compilation = build(&format!("{} R24 = \"x\"{last};", levels.collect::<String>()));
    let [error] = &compilation.diagnostics[..] else { panic!("{:?}", compilation.diagnostics) };
    assert_eq!(error.code, "rule-too-large");
    assert!(error.message.starts_with("restricting `R"), "{}", error.message);
}
