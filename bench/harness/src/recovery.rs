//! What recovery from errors costs.

use std::hint::black_box;

use oberon_programs::Random;

use crate::inputs::{self, GENERATED_BYTES};
use crate::languages::{self, oberon};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, scaling};

/// Leaves the freeing of the tree out of the time.
fn timing<T>(text: &str, parse: impl FnOnce() -> T) -> Pass {
    let mut tree = None;
    Pass::timing(text.len(), || tree = Some(black_box(parse())))
}

pub fn clean(settings: &Settings) -> Result<Results> {
    let language = languages::on_engine(settings, oberon::language());
    let text = inputs::oberon(GENERATED_BYTES);
    race(settings, &mut [("muskox", false), ("muskox, stopping", true)], |&mut stops| {
        Ok(match stops {
            false => timing(&text, || language.parse(&text)),
            true => timing(&text, || language.parser().stop_at_first_error().parse(&text)),
        })
    })
}

/// Deletes, doubles or replaces a token on every hundredth line.
fn with_typos(text: &str) -> String {
    const STRAYS: &[&str] = &[")", "(", ":=", "THEN", "DO", ",", "*", "7"];
    let (mut random, mut damaged) = (Random::new(1), String::new());
    let (mut lines, mut tokens) = (0, oberon::language().lexer(text).with_trivia());
    while let Some(token) = tokens.next() {
        let spelling = tokens.text(token);
        lines += spelling.matches('\n').count();
        if lines < 100 || oberon::language().is_trivia(token.kind) || !random.one_in(4) {
            damaged += spelling;
            continue;
        }
        lines -= 100;
        damaged += &match random.below(3) {
            0 => " ".to_owned(),
            1 => format!("{spelling} {spelling}"),
            _ => format!(" {} ", random.pick(STRAYS)),
        };
    }
    damaged
}

pub fn typos(settings: &Settings) -> Result<Results> {
    let language = languages::on_engine(settings, oberon::language());
    let clean = inputs::oberon(GENERATED_BYTES);
    let damaged = with_typos(&clean);
    // A parser that gave up would be fast too.
    let tree = language.parse(&damaged);
    let skipped = tree.tokens().filter(|token| token.is_skipped()).count();
    if skipped > damaged.lines().count() / 10 {
        return Err(format!("recovery skipped {skipped} tokens").into());
    }
    let mut texts = [("muskox", &damaged), ("muskox, clean", &clean)];
    race(settings, &mut texts, |text| Ok(timing(text, || language.parse(text.as_str()))))
}

fn on_noise(settings: &Settings, piece: impl Fn(&mut Random) -> String) -> Result<Results> {
    let language = languages::on_engine(settings, oberon::language());
    let noise = |bytes| inputs::seeded(bytes, |random, text| *text += &piece(random));
    scaling::at_two_sizes(settings, GENERATED_BYTES, noise, |text| {
        _ = black_box(language.parse(text))
    })
}

pub fn random_tokens(settings: &Settings) -> Result<Results> {
    let program = inputs::oberon(10_000);
    let tokens: Vec<_> = oberon::language().lexer(&program).map(|it| &program[it.span]).collect();
    on_noise(settings, |random| format!("{} ", random.pick(&tokens)))
}

/// Without `(`, since a `(*` would make a comment of all the rest.
pub fn random_bytes(settings: &Settings) -> Result<Results> {
    on_noise(settings, |random| char::from(random.below(256) as u8).to_string().replace('(', "["))
}

/// Python in which every class has one of the mistakes that call for a correction.
pub fn real_mistakes(settings: &Settings) -> Result<Results> {
    const GOOD: &str = "class A:\n    def f(self):\n        \"\"\"Says it.\"\"\"\n        say(self, \"a\")\n        return 1\n\n";
    const MISTAKES: &[(&str, &str)] = &[
        ("\"a\")", "\"a\""),
        ("\"a\"", "\"a"),
        ("it.\"\"\"", "it."),
        ("        say", "\t\tsay"),
        ("    def", "def"),
        ("        return 1\n", "<<<<<<< a\n        return 1\n=======\n>>>>>>> b\n"),
    ];
    let language = languages::from_file(settings, "grammars/python.mox")?;
    let flood = |bytes| {
        inputs::seeded(bytes, |random, text| {
            let (from, to) = random.pick(MISTAKES);
            *text += &GOOD.replacen(from, to, 1);
        })
    };
    scaling::at_two_sizes(settings, GENERATED_BYTES, flood, |text| {
        _ = black_box(language.parse(text))
    })
}
