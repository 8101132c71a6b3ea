//! Stored tables that are damaged are refused, or else they run as any others do.

use muskox::{Language, LoadError, Token, load_str};
use serde_json::{Value, json};

const GRAMMAR: &str = r#"
    layout lines(NL, IN, OUT);
    skip Space = /\s+/;
    token Name = /[a-z]+/;
    File = items:Item* NL;
    Item = name:Name -> Use | "(" sign:Sign inner:Item ")" -> Group;
    Sign = () | "-";
"#;

fn document() -> Value {
    serde_json::from_str(&load_str(GRAMMAR).unwrap().to_json()).unwrap()
}

/// The index of the item called `name` in a list.
fn index(list: &Value, name: &str) -> usize {
    list.as_array().unwrap().iter().position(|item| item["name"] == name).expect(name)
}

fn each(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().unwrap().iter_mut()
}

#[track_caller]
fn assert_refused(fault: &str, damage: impl FnOnce(&mut Value)) {
    let mut document = document();
    damage(&mut document);
    let error = Language::from_json(&document.to_string()).unwrap_err();
    assert_eq!(error, LoadError::Damaged(fault.to_owned()));
}

/// Changes each production of the rule `name`.
fn rewrite(tables: &mut Value, name: &str, change: impl Fn(&mut Value)) {
    let left = index(&tables["parser"]["nonterminals"], name);
    each(&mut tables["parser"]["productions"]).filter(|it| it["left"] == left).for_each(change);
}

#[test]
fn states_must_be_an_automaton_of_the_productions() {
    assert_refused("a state completes a rule that it has not read", |tables| {
        let productions = each(&mut tables["parser"]["productions"]).enumerate();
        let longest = productions.max_by_key(|it| it.1["right"].as_array().unwrap().len());
        let longest = longest.unwrap().0;
        tables["parser"]["states"][0]["otherwise"] = json!(longest);
    });
    assert_refused("a goto is missing", |tables| {
        let sign = index(&tables["parser"]["nonterminals"], "Sign");
        for state in each(&mut tables["parser"]["states"]) {
            state["gotos"].as_array_mut().unwrap().retain(|goto| goto[0] != sign);
        }
    });
    assert_refused("a start rule is never accepted", |tables| {
        tables["parser"]["starts"][0]["state"] = json!(1);
    });
    assert_refused("a shift or a goto leads to the wrong state", |tables| {
        tables["parser"]["states"][0]["actions"] = json!([[1, {"type": "shift", "state": 0}]]);
    });
}

#[test]
fn rules_must_derive_a_sentence_and_not_themselves() {
    let fault = "a rule derives nothing, or derives itself";
    let itself = |it: &mut Value| it["right"] = json!([{"type": "nonterminal", "id": it["left"]}]);
    assert_refused(fault, |tables| rewrite(tables, "Sign", itself));
    assert_refused(fault, |tables| {
        rewrite(tables, "Sign", |it| _ = (it["right"] != json!([])).then(|| itself(it)));
    });
}

#[test]
fn empty_reductions_must_end() {
    // The stored parser shifts the `b`, and this one prefers the empty rule that leads back to it.
    let grammar = r#"option yacc; S = E S "a" | "b"; E = ();"#;
    let mut tables: Value = serde_json::from_str(&load_str(grammar).unwrap().to_json()).unwrap();
    let empty = each(&mut tables["parser"]["productions"]).position(|it| it["right"] == json!([]));
    let left = index(&tables["parser"]["nonterminals"], "E");
    for state in each(&mut tables["parser"]["states"]) {
        if each(&mut state["gotos"]).any(|goto| goto[0] == left) {
            state["otherwise"] = json!(empty);
        }
    }
    let error = Language::from_json(&tables.to_string()).unwrap_err();
    assert_eq!(error, LoadError::Damaged("the parser would reduce for ever".to_owned()));
}

#[test]
fn tokens_and_nodes_must_suit_their_roles() {
    let hide = |it: &mut Value| it["builds"] = json!({"type": "hidden"});
    assert_refused("a start rule builds no node", |tables| rewrite(tables, "File", hide));
    assert_refused("a field covers a hidden node", |tables| rewrite(tables, "Sign", hide));
    assert_refused("a rule takes trivia", |tables| {
        let name = index(&tables["tokens"], "Name");
        tables["tokens"][name]["is_trivia"] = json!(true);
    });
    assert_refused("a layout token has another use", |it| it["layout"]["indent"] = json!(0));
    assert_refused("a soft keyword cannot be what it says", |it| {
        each(&mut it["tokens"]).last().unwrap()["soft"] = json!(0)
    });
    assert_refused("the error token has another use", |it| it["parser"]["error_token"] = json!(0));
}

#[test]
fn every_name_must_have_an_id() {
    let many = |item: Value| Value::Array(vec![item; (1 << 16) + 1]);
    assert_refused("there are too many hooks", |it| it["hooks"] = many(json!("")));
    assert_refused("there are too many modes", |it| {
        it["lexer"]["modes"] = many(it["lexer"]["modes"][0].take());
    });
}

#[test]
fn whatever_loads_after_a_change_of_one_byte_gives_a_whole_tree() {
    let (bytes, text) = (load_str(GRAMMAR).unwrap().to_bytes(), "a (-b) ((c -) ) (\n d");
    let mut loaded = 0;
    for (at, step) in (0..bytes.len()).flat_map(|at| [1, 2, 255].map(|step| (at, step))) {
        let mut damaged = bytes.clone();
        damaged[at] = damaged[at].wrapping_add(step);
        let Ok(language) = Language::from_bytes(&damaged) else { continue };
        let tree = language.parse(text);
        assert_eq!(tree.tokens().map(Token::text).collect::<String>(), text, "byte {at}");
        assert!(tree.sexp().to_string().starts_with('('), "byte {at}");
        loaded += 1;
    }
    assert!(loaded > 100);
}
