//! Tables of format 2, and what hooks can ask.

use muskox::{Language, LoadError, NamedHooks};

#[test]
fn stored_tables_give_what_their_grammars_give() {
    for name in ["core", "dialect", "chains", "shouts"] {
        let read = |path: String| std::fs::read(format!("0.2/{path}")).unwrap();
        let text = read(format!("inputs/all.{name}"));
        let expected =
            muskox::load(format!("0.2/grammars/{name}.mox")).unwrap().parse(text.clone());
        assert!(expected.errors().is_empty());
        let json = String::from_utf8(read(format!("generated/{name}.tables.json"))).unwrap();
        let bytes = read(format!("generated/{name}.tables"));
        for stored in [Language::from_json(&json), Language::from_bytes(&bytes)].map(Result::unwrap)
        {
            let again =
                [Language::from_json(&stored.to_json()), Language::from_bytes(&stored.to_bytes())];
            for language in again.map(Result::unwrap).iter().chain([&stored]) {
                assert_eq!(language.parse(text.clone()).to_json(), expected.to_json());
            }
        }
    }
}

#[test]
fn a_section_that_is_not_known_is_refused() {
    let json = include_str!("../generated/shouts.tables.json")
        .replace("\"splits\"", "\"no_such_section\"");
    assert!(matches!(Language::from_json(&json), Err(LoadError::UnknownPart(_))));
}

#[test]
fn a_hook_can_ask_whether_there_has_been_an_error() {
    let language =
        muskox::load_str(r#"token A = "a" -> call(seen); File = (A @passed)*;"#).unwrap();
    let mut answers = Vec::new();
    let hooks = NamedHooks::new(&language, &mut answers)
        .on_token("seen", |answers, matched| answers.push(matched.has_errors()))
        .and_then(|hooks| {
            hooks.on_rule("passed", |answers, parsed| answers.push(parsed.has_errors()))
        });
    language.parser().with_hooks(hooks.unwrap()).parse("a?aa");
    assert!(matches!(answers[..], [false, .., true, true]));
}
