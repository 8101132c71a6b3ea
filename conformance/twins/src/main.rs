//! Runs `words.l` or `lines.y` on the text that is its second argument.

use std::fmt::Display;

mod words {
    muskox::include_grammar!("words.l");
}

mod lines {
    muskox::include_grammar!("lines.y");
}

fn say(what: &str, value: impl Display) {
    print!("[{what} {value}]");
}

fn main() {
    match &Vec::from_iter(std::env::args())[..] {
        [_, name, text] if name == "words" => words::Lexer::new(text).for_each(drop),
        [_, name, text] if name == "lines" => {
            let outcome = lines::parse(&mut lines::Lexer::new(text));
            say("status", u8::from(outcome.value.is_none()));
        }
        _ => eprintln!("usage: twins words|lines TEXT"),
    }
}
