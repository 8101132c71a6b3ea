//! Spells a grammar's names in Rust.
//!
//! A name that the author wrote stays as written wherever Rust allows it. One that Muskox makes up
//! gives way to the author's by taking a `_`. Two of the author's that would be one are an error.

use std::collections::HashMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use crate::model::Name;

/// Reserved in some edition, and usable after `r#`.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// A word of ASCII letters, digits and `_` as a Rust identifier.
pub fn identifier(word: &str) -> String {
    match word {
        "self" | "Self" | "super" | "crate" | "_" => format!("{word}_"),
        _ if KEYWORDS.split_ascii_whitespace().any(|it| it == word) => format!("r#{word}"),
        _ if !word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') => format!("_{word}"),
        _ => word.to_owned(),
    }
}

/// `IfStmt` and `IFStmt` as `if_stmt`.
pub fn snake_case(word: &str) -> String {
    let letters = word.as_bytes();
    let mut snake = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let follows = |test: fn(&u8) -> bool| letters[..index].last().is_some_and(test);
        let begins_word = letters.get(index + 1).is_some_and(u8::is_ascii_lowercase);
        if letter.is_ascii_uppercase()
            && follows(u8::is_ascii_alphanumeric)
            && (begins_word || !follows(u8::is_ascii_uppercase))
        {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase().into());
    }
    snake
}

/// `block_comment` and `BLOCK_COMMENT` as `BlockComment`.
pub fn camel_case(word: &str) -> String {
    let capitalised = |part: &str| part[..1].to_ascii_uppercase() + &part[1..];
    snake_case(word).split('_').filter(|part| !part.is_empty()).map(capitalised).collect()
}

/// A name for the token that is always `text`: `IfKeyword` for `if`, `PlusEqual` for `+=`.
pub fn literal_name(text: &str) -> String {
    let starts_word = |c: char| c.is_ascii_alphabetic();
    let is_keyword = text.starts_with(starts_word)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_- ".contains(c));
    if is_keyword {
        return camel_case(&text.replace(['-', ' '], "_")) + "Keyword";
    }
    let mut name = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        name += &camel_case(word);
        name.extend(piece[word.len()..].chars().map(character_name));
    }
    if name.starts_with(starts_word) { name } else { format!("Literal{name}") }
}

fn character_name(character: char) -> String {
    let name = match character {
        '\t' => "Tab",
        '\n' => "LineFeed",
        '\r' => "CarriageReturn",
        ' ' => "Space",
        '!' => "Bang",
        '"' => "DoubleQuote",
        '#' => "Hash",
        '$' => "Dollar",
        '%' => "Percent",
        '&' => "Ampersand",
        '\'' => "SingleQuote",
        '(' => "LeftParen",
        ')' => "RightParen",
        '*' => "Star",
        '+' => "Plus",
        ',' => "Comma",
        '-' => "Minus",
        '.' => "Dot",
        '/' => "Slash",
        ':' => "Colon",
        ';' => "Semicolon",
        '<' => "Less",
        '=' => "Equal",
        '>' => "Greater",
        '?' => "Question",
        '@' => "At",
        '[' => "LeftBracket",
        '\\' => "Backslash",
        ']' => "RightBracket",
        '^' => "Caret",
        '_' => "Underscore",
        '`' => "Backtick",
        '{' => "LeftBrace",
        '|' => "Bar",
        '}' => "RightBrace",
        '~' => "Tilde",
        other => return format!("U{:04X}", u32::from(other)),
    };
    name.to_owned()
}

/// Names that must differ from one another. The author's are declared before any is made up.
#[derive(Debug, Default)]
pub struct Scope {
    taken: HashMap<String, Option<(String, Location)>>,
}

impl Scope {
    /// Takes `rust` for what the author calls `name`, and reports it if another name has it.
    pub fn declare(&mut self, name: &Name, rust: String, errors: &mut Vec<Diagnostic>) -> String {
        let old = self.taken.insert(rust.clone(), Some((name.text.clone(), name.origin)));
        let is_reported = errors.iter().any(|error| error.location == Some(name.origin));
        if let Some((other, origin)) = old.flatten().filter(|_| !is_reported) {
            let message = format!("`{other}` and `{}` would both be `{rust}` in Rust", name.text);
            let error = Diagnostic::error("rust-name-clash", message).at(name.origin);
            errors.push(error.with_label(origin, "the other name").with_help("rename one of them"));
        }
        rust
    }

    /// Takes `wanted`, with as many `_` after it as make it new.
    pub fn make_up(&mut self, wanted: impl Into<String>) -> String {
        let mut name = wanted.into();
        while self.has(&name) {
            name.push('_');
        }
        self.taken.insert(name.clone(), None);
        name
    }

    /// Whether `name` is taken.
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains_key(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_change_case_at_their_joints() {
        let words = ["IfStmt", "IFStmt", "If_Stmt", "UTF8Text", "IF", "a1b"];
        assert_eq!(words.map(snake_case).join(" "), "if_stmt if_stmt if_stmt utf8_text if a1b");
        assert_eq!(words.map(camel_case).join(" "), "IfStmt IfStmt IfStmt Utf8Text If A1b");
    }

    #[test]
    fn every_literal_has_a_name() {
        let literals = ["if", "END IF", "+=", "#define", "0x", "λ", "_", "c++"];
        assert_eq!(
            literals.map(literal_name).join(" "),
            "IfKeyword EndIfKeyword PlusEqual HashDefine Literal0x U03BB Underscore CPlusPlus"
        );
    }
}
