//! The fast loop, the races and a second thread give the trees that the slow steps alone give.

use std::path::Path;

use muskox_languages::muskox::{Engine, Language, Tree};
use muskox_languages::{go, java, javascript, jsx, lua, python, rust, toml, tsx, typescript};

#[path = "../../muskox/tests/api/random.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod random;

use random::Random;

fn languages() -> [(&'static str, &'static Language, &'static str); 10] {
    [
        ("go", go::language(), "words.go"),
        ("java", java::language(), "Shapes.java"),
        ("javascript", javascript::language(), "queue.js"),
        ("jsx", jsx::language(), "counter.jsx"),
        ("lua", lua::language(), "stack.lua"),
        ("python", python::language(), "shapes.py"),
        ("rust", rust::language(), "words.rs"),
        ("toml", toml::language(), "garden.toml"),
        ("tsx", tsx::language(), "list.tsx"),
        ("typescript", typescript::language(), "cache.ts"),
    ]
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new("../../grammars").join(path)).unwrap()
}

fn first_error(tree: &Tree<'_>) -> Option<usize> {
    Some(tree.errors().first()?.location?.span.start)
}

/// Says whether the text is valid.
fn check(language: &Language, text: &str) -> bool {
    let plain = language.with_engine(Engine::Plain).unwrap();
    let [found, expected] =
        [language, &plain].map(|it| it.parser().stop_at_first_error().parse(text));
    assert_eq!(first_error(&found), first_error(&expected), "{text}");
    let is_valid = expected.errors().is_empty();
    assert!(!is_valid || found == expected, "{text}\n{found}\n{expected}");
    is_valid
}

#[test]
fn every_test_of_a_grammar() {
    for (name, language, _) in languages() {
        let files = std::fs::read_dir(Path::new("../../grammars/tests").join(name)).unwrap();
        let texts = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
        assert!(texts.filter(|text| check(language, text)).count() > 0, "{name}");
    }
}

#[test]
fn samples_with_a_token_replaced() {
    for (name, language, sample) in languages() {
        let text = read(Path::new("samples").join(sample));
        let tree = language.parse(text.as_str());
        let tokens = Vec::from_iter(tree.tokens());
        let valid = (0..150).filter(|&seed| {
            let random = &mut Random(seed);
            let (old, new) = (random.pick(&tokens).span(), random.pick(&tokens).text());
            check(language, &[&text[..old.start], new, &text[old.end..]].concat())
        });
        assert!(valid.count() > 0, "{name}");
    }
}

/// A text in which readings fork, fork again and tie.
fn expression(random: &mut Random, depth: usize) -> String {
    let forms = [
        "a",
        "a.b",
        "/[}]/",
        "[_, _]",
        "[_, _] = _",
        "({a, b: _})",
        "({a, b: _} = _)",
        "(_)",
        "(a, {b = _}) => _",
        "f<T>(_)",
        "f<T, U<V>>(_, _)",
        "a < b",
        "`${_}`",
        "await (_)",
        "async (a = _)",
        "function () { return _\n _ }",
        "(a) ? (b) : c => _",
    ];
    let mut parts = random.pick(&forms[..if depth == 0 { 3 } else { forms.len() }]).split('_');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| text + &expression(random, depth - 1) + part)
}

#[test]
fn readings_that_fork_inside_one_another() {
    for language in [javascript::language(), typescript::language(), tsx::language()] {
        let texts = (0..400).map(|seed| format!("x = {};", expression(&mut Random(seed), 4)));
        assert!(texts.filter(|text| check(language, text)).count() > 100);
    }
}

#[test]
fn two_threads_give_the_tree_of_one() {
    let long_comment = format!("/* {} */", "'`".repeat(40_000));
    let cases = [
        (python::language(), read("samples/shapes.py") + "f'{a!r:{b}}'\n", "def (:\n"),
        (
            tsx::language(),
            read("samples/list.tsx") + "a = /'/ + `${b}\"`;\n",
            long_comment.as_str(),
        ),
    ];
    for (language, sample, oddity) in cases {
        let half = sample.repeat(600_000 / sample.len());
        let text = ["\u{FEFF}", &half, oddity, &half].concat();
        let [one, two] =
            [1, 2].map(|count| language.parser().with_threads(count).parse(text.as_str()));
        assert!(one == two);
        assert_eq!(one.errors(), two.errors());
    }
}
