//! Reads an expression of C, C++, C# or Rust, as far as its value or its calls can be followed.
//!
//! It never fails. An expression is divided at its loosest operator, and whatever is then not
//! understood has no known value.

use super::words::{arguments, bytes_of, closer, is_name, nesting};
use crate::read::code;

/// How deeply expressions and statements are read.
pub(super) const DEPTH_LIMIT: usize = 48;

/// The binary operators, the loosest first. Those of the second level group to the right.
const LEVELS: [&str; 10] = [
    ",",
    "? = += -= *= /= %= &= |= ^=",
    "||",
    "&&",
    "| ^ &",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
    "* / %",
];

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Number(i64),
    Character(Vec<u8>),
    /// A name, without any scopes before it.
    Name(String),
    Call {
        name: String,
        is_method: bool,
        arguments: Vec<Expression>,
    },
    Index(Box<[Expression; 2]>),
    Not(Box<Expression>),
    Binary(String, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Assign {
        name: String,
        is_declared: bool,
        value: Box<Expression>,
    },
    /// Something of no known value, and the parts of it that run.
    Other(Vec<Expression>),
}

pub(super) const UNKNOWN: Expression = Expression::Other(Vec::new());

pub(super) fn read(words: &[&str], depth: usize) -> Expression {
    let part = |words: &[&str]| read(words, depth + 1);
    if depth > DEPTH_LIMIT {
        return UNKNOWN;
    }
    if let Some(name) = declared(words) {
        return Expression::Assign { name, is_declared: true, value: Box::new(UNKNOWN) };
    }
    let Some(at) = loosest_operator(words) else { return operand(words, depth) };
    let (left, right) = (&words[..at], &words[at + 1..]);
    match words[at] {
        "?" => match matching_colon(right) {
            Some(colon) => {
                let parts = [part(left), part(&right[..colon]), part(&right[colon + 1..])];
                Expression::Conditional(Box::new(parts))
            }
            None => Expression::Other(vec![part(left), part(right)]),
        },
        // Its initialiser runs only once.
        "=" if left[0] == "static" => assign(left, UNKNOWN, depth),
        "=" => assign(left, part(right), depth),
        operator if level(operator) == Some(1) => {
            assign(left, Expression::Other(vec![part(right)]), depth)
        }
        operator => Expression::Binary(operator.to_owned(), Box::new([part(left), part(right)])),
    }
}

fn level(word: &str) -> Option<usize> {
    LEVELS.iter().position(|level| level.split(' ').any(|operator| operator == word))
}

fn loosest_operator(words: &[&str]) -> Option<usize> {
    let mut loosest: Option<(usize, usize)> = None;
    let mut follows_operand = false;
    let mut at = 0;
    while let Some(&word) = words.get(at) {
        if let Some(length) = cast_length(&words[at..]).filter(|_| !follows_operand) {
            at += length;
            continue;
        }
        let found = level(word).filter(|_| follows_operand);
        let is_looser =
            |&new: &usize| loosest.is_none_or(|(old, _)| new < old || new == old && new != 1);
        loosest = found.filter(is_looser).map(|level| (level, at)).or(loosest);
        follows_operand = match word {
            "++" | "--" => follows_operand,
            "!" | "~" | "BEGIN" => false,
            _ => level(word).is_none(),
        };
        at += if nesting(word) > 0 { closer(&words[at..])? + 1 } else { 1 };
    }
    loosest.map(|(_, at)| at)
}

/// The length of the cast that `words` begin with.
fn cast_length(words: &[&str]) -> Option<usize> {
    let ["(", rest @ ..] = words else {
        let is_named = matches!(words, ["static_cast", "<", ..]);
        return is_named.then(|| words.iter().position(|&word| word == ">"))?.map(|end| end + 1);
    };
    let length = rest.iter().take_while(|&&word| is_name(word) || word == "*").count();
    let is_number =
        |word: &&str| ["int", "char", "unsigned", "signed", "long", "short"].contains(word);
    let [")", next, ..] = rest[length..] else { return None };
    let begins_operand = level(next).is_none() && !["[", ".", "->", "++", "--"].contains(&next);
    (length > 0 && (begins_operand || rest[..length].iter().all(is_number))).then_some(length + 2)
}

fn matching_colon(words: &[&str]) -> Option<usize> {
    let mut depth = 0;
    words.iter().position(|&word| {
        let is_match = word == ":" && depth == 0;
        depth += nesting(word) * 1000 + isize::from(word == "?") - isize::from(word == ":");
        is_match
    })
}

/// The name that `int name` or `const char name` declares. `a *name` could be a product.
fn declared(words: &[&str]) -> Option<String> {
    let [.., before, name] = words else { return None };
    let is_declaration =
        is_name(words[0]) && words[0] != "BEGIN" && is_name(before) && is_name(name);
    (is_declaration && words.iter().all(|&it| is_name(it) || it == "::" || it == "*"))
        .then(|| (*name).to_owned())
}

fn assign(target: &[&str], value: Expression, depth: usize) -> Expression {
    let (name, is_declared) = match (target, declared(target)) {
        (_, Some(name)) => (name, true),
        (&[name], _) => (name.to_owned(), false),
        // The first character is no longer that of the match.
        (["yytext", "[", "0", "]"] | ["*", "yytext"], _) => ("yytext".to_owned(), false),
        _ if target.contains(&"(") => {
            return Expression::Other(vec![read(target, depth + 1), value]);
        }
        // No name is empty, so this only keeps the value.
        _ => (String::new(), false),
    };
    Expression::Assign { name, is_declared, value: Box::new(value) }
}

fn operand(words: &[&str], depth: usize) -> Expression {
    let part = |words: &[&str]| read(words, depth + 1);
    let pair = |left, right| Box::new([left, right]);
    if let Some(length) = cast_length(words) {
        return part(&words[length..]);
    }
    match *words {
        [] => UNKNOWN,
        ["BEGIN", ref rest @ ..] => {
            Expression::Call { name: "BEGIN".into(), is_method: false, arguments: vec![part(rest)] }
        }
        ["!", ref rest @ ..] => Expression::Not(Box::new(part(rest))),
        ["-", ref rest @ ..] => {
            Expression::Binary("-".into(), pair(Expression::Number(0), part(rest)))
        }
        ["*", ref rest @ ..] => Expression::Index(pair(part(rest), Expression::Number(0))),
        ["++" | "--" | "&", ref rest @ ..] | [ref rest @ .., "++" | "--"] => {
            assign(rest, UNKNOWN, depth)
        }
        [word] => single(word),
        [.., last @ (")" | "]")] => {
            let Some(open) = last_opener(words) else { return UNKNOWN };
            let (before, inside) = (&words[..open], &words[open + 1..words.len() - 1]);
            match before {
                [] => part(inside),
                _ if last == "]" => Expression::Index(pair(part(before), part(inside))),
                _ => call(before, arguments(inside).into_iter().map(part).collect(), depth),
            }
        }
        _ => path(words).map_or(UNKNOWN, |name| Expression::Name(name.to_owned())),
    }
}

fn last_opener(words: &[&str]) -> Option<usize> {
    let mut depth = 0;
    let open = words.iter().rposition(|word| {
        depth += nesting(word);
        depth >= 0
    });
    open.filter(|&open| open + 1 < words.len())
}

fn call(callee: &[&str], mut arguments: Vec<Expression>, depth: usize) -> Expression {
    match (path(callee), callee) {
        (Some(name), _) => Expression::Call { name: name.to_owned(), is_method: false, arguments },
        (None, [object @ .., "." | "->", name]) => {
            arguments.push(read(object, depth + 1));
            Expression::Call { name: (*name).to_owned(), is_method: true, arguments }
        }
        _ => Expression::Other(arguments),
    }
}

/// The last name of `a::b::NAME`, `Tokens.NAME` or `this->name`.
fn path<'w>(mut words: &[&'w str]) -> Option<&'w str> {
    loop {
        words = match words {
            [name] => return Some(*name).filter(|name| is_name(name)),
            [scope, "::", rest @ ..] if is_name(scope) => rest,
            [scope, ".", rest @ ..] if scope.starts_with(char::is_uppercase) => rest,
            ["this", "." | "->", rest @ ..] | ["::", rest @ ..] => rest,
            _ => return None,
        }
    }
}

fn single(word: &str) -> Expression {
    if let Some(inside) = word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        return code::unescape(&bytes_of(inside)).map_or(UNKNOWN, Expression::Character);
    }
    let (digits, radix) = match word.strip_prefix("0x") {
        Some(digits) => (digits, 16),
        None => (word, if word.starts_with('0') { 8 } else { 10 }),
    };
    match i64::from_str_radix(digits, radix) {
        Ok(number) => Expression::Number(number),
        Err(_) if is_name(word) => Expression::Name(word.to_owned()),
        Err(_) => UNKNOWN,
    }
}
