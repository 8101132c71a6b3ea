//! Every engine gives the plain walk's tokens, wherever the seams of lanes and blocks fall.

#![no_main]

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use muskox::Language;
use muskox_fuzz::case::{Case, Choices, is_sampled};
use muskox_fuzz::check;
use muskox_fuzz::hooks::Meddler;

/// How many bytes the lanes take at once, at most.
const BLOCK: usize = 33_280;
/// How many bytes it takes for the lanes to run side by side.
const SHORTEST: usize = 192;
/// How many invented lexers are kept at once.
const KEPT: usize = 4096;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let (is_long, choice) = (is_sampled(data, 32), usize::from(case.choices.byte()));
    let length = match is_long {
        true if is_sampled(data, 2048) => (1 + choice % 2) * BLOCK - 128,
        true => 4 * choice + 256,
        false => SHORTEST - 32,
    };
    let length = length + case.choices.below(if is_long { 256 } else { 96 });
    let text = stretch(case.text, length, &mut case.choices);
    let language = case.subject("lanes").map(|subject| subject.language.clone());
    if let Some(language) = language.or_else(|| compiled(invent(&mut case.choices))) {
        let hooks = if is_long { Meddler::new(case.choices) } else { Meddler::brief(case.choices) };
        check::engines_agree(&language, &text, &hooks);
    }
});

/// Repeats a part of `text` until the whole has `length` bytes, so that its tokens land on seams.
fn stretch(text: &[u8], length: usize, choices: &mut Choices<'_>) -> Vec<u8> {
    let (before, rest) = text.split_at(choices.below(text.len()));
    let (part, after) = rest.split_at(rest.len() - choices.below(rest.len()));
    let middle = part.iter().cycle().take(part.len() + length.saturating_sub(text.len()));
    before.iter().chain(middle).chain(after).copied().collect()
}

/// Most inputs differ from an earlier one only in their text, and compiling takes longer than lexing.
fn compiled(grammar: String) -> Option<Language> {
    static KNOWN: LazyLock<Mutex<HashMap<String, Option<Language>>>> =
        LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().unwrap();
    if known.len() == KEPT {
        known.clear();
    }
    known.entry(grammar).or_insert_with_key(|grammar| muskox::load_str(grammar).ok()).clone()
}

/// A lexer of two modes, with a rule for every few choices.
fn invent(choices: &mut Choices<'_>) -> String {
    let atoms = ["a", "b", "c", "[ab]", "[^a]", "(?:ab|c)", " ", "\\n", "\\xE9", "[^\\n]"];
    let repeats = ["", "", "+", "*", "?", "{2,3}"];
    let contexts =
        ["/", "/", "/", "$/", "/ before /b/", "/ before /[ac]+/", "/ until \"c\" nested"];
    let commands =
        ["", "", "", "-> push(m)", "-> pop", "-> more", "-> call(h)", "-> begin(default)"];
    let mut grammar = choices.pick(&["", "option bytes;", "option first_match;"]).to_owned();
    let mut rule = |index: usize| {
        let mut piece = || {
            let choice = usize::from(choices.byte());
            [atoms[choice % atoms.len()], repeats[choice / atoms.len() % repeats.len()]].concat()
        };
        let body = piece() + &piece();
        let choice = usize::from(choices.byte());
        let start =
            ["token T{} = /", "token T{} = /", "skip T{} = /", "token T{} = /^"][choice / 64];
        let (context, command) = (contexts[choice / 8 % contexts.len()], commands[choice % 8]);
        let start = start.replace("{}", &format!("{index}"));
        format!("{start}{}{body}{context} {command};", atoms[index % 3])
    };
    grammar.extend((0..5).map(&mut rule));
    grammar += &format!("mode m inherits default {{ {} {} }}", rule(5), rule(6));
    grammar
}
