//! Every engine gives the plain walk's tokens, wherever the seams of lanes and blocks fall.

#![no_main]

use muskox::Language;
use muskox_fuzz::case::{Case, Choices};
use muskox_fuzz::check;
use muskox_fuzz::hooks::Meddler;

/// How many bytes the lanes take at once, at most.
const BLOCK: usize = 33_280;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut case) = Case::new(data) else { return };
    let text = stretch(case.text, &mut case.choices);
    let language = case.language().cloned().or_else(|| invent(&mut case.choices));
    if let Some(language) = language {
        check::engines_agree(&language, &text, &Meddler::new(case.choices));
    }
});

/// Repeats a part of `text`, so that what follows it lands on a seam.
fn stretch(text: &[u8], choices: &mut Choices<'_>) -> Vec<u8> {
    let (before, rest) = text.split_at(choices.below(text.len()));
    let (part, after) = rest.split_at(rest.len() - choices.below(rest.len()));
    let length = match choices.byte() {
        255 => 2 * BLOCK - 256,
        254 => BLOCK - 256,
        small => 4 * usize::from(small),
    };
    let middle = part.iter().cycle().take(length + choices.below(256));
    before.iter().chain(middle).chain(after).copied().collect()
}

/// A lexer of two modes, with a rule for every few choices.
fn invent(choices: &mut Choices<'_>) -> Option<Language> {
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
    muskox::load_str(&grammar).ok()
}
