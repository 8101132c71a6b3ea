//! Takes from a lex action what is plain without running it: an unconditional `return`, and
//! changes of start condition. Whatever else an action holds is noted, never guessed at.

use muskox_runtime::source::Span;
use muskox_runtime::tables::Command;

use super::file::{LexFile, Rule};
use crate::read::code::{self, Language};
use crate::read::dialect::Dialect;
use crate::read::yacc::Spelling;

/// The most parts of a pattern that is split by its first character. Each of 255 branches can be
/// the square of its size.
const SPLIT_LIMIT: usize = 200;

/// What an action plainly does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plain {
    pub returns: Returns,
    pub commands: Vec<Command>,
    /// Whether it does more than this.
    pub has_more: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Returns {
    /// The text is skipped.
    #[default]
    Nothing,
    Token(Spelling),
    /// The token that is named by the first character of the text.
    FirstCharacter,
    /// The end of input.
    End,
    /// Only running the action would tell.
    Unknown,
}

/// The words and marks of some code.
type Words<'t> = [&'t [u8]];

pub(crate) fn words(text: &[u8], code: Span, dialect: Dialect) -> Vec<&[u8]> {
    let pieces = code::significant(text, code, Language::from(dialect));
    pieces.iter().map(|piece| &text[piece.span]).collect()
}

pub(crate) fn read(file: &LexFile, text: &[u8], rule: &Rule) -> Plain {
    let all = words(text, rule.action, file.dialect);
    let mut plain = Plain::default();
    let mut rest = all.as_slice();
    while let Some(statement) = next_statement(&mut rest) {
        let argument = |words: &Words<'_>| match unwrapped(words) {
            [name] | [name, b",", _] => file.condition(name),
            _ => None,
        };
        let command = match statement {
            [b"return", value @ ..] => {
                plain.returns = match returned(value, file.dialect) {
                    // A name that the action assigns to is a variable.
                    Returns::Token(Spelling::Name(name))
                        if value.len() <= 3 && is_assigned(&all, name.as_bytes()) =>
                    {
                        Returns::Unknown
                    }
                    returns => returns,
                };
                plain.has_more |= plain.returns == Returns::Unknown;
                break;
            }
            [b"yyterminate", b"(", b")"] => {
                plain.returns = Returns::End;
                break;
            }
            [b"ECHO"] | [b"ECHO", b"(", b")"] => continue,
            [b"break" | b"continue"] => break,
            [b"BEGIN", name @ ..] => argument(name).map(|mode| Command::Begin { mode }),
            [b"yy_push_state", name @ ..] => argument(name).map(|mode| Command::Push { mode }),
            [b"yy_pop_state", b"(", .., b")"] => Some(Command::Pop),
            [b"yymore", b"(", b")"] => Some(Command::More),
            _ => None,
        };
        plain.has_more |= command.is_none();
        plain.commands.extend(command);
        if statement.iter().any(|word| *word == b"return" || macro_returns(file, text, word)) {
            plain.returns = Returns::Unknown;
        }
    }
    // The model has no text that is both a token and the start of the next one.
    if plain.returns != Returns::Nothing && plain.commands.contains(&Command::More) {
        plain.commands.retain(|command| *command != Command::More);
        plain.has_more = true;
    }
    let is_large = rule.pattern.as_ref().is_some_and(|it| it.body.size() > SPLIT_LIMIT);
    if plain.returns == Returns::FirstCharacter && is_large {
        plain.returns = Returns::Unknown;
        plain.has_more = true;
    }
    plain.has_more |= plain.returns == Returns::End && rule.pattern.is_some();
    plain
}

/// Takes the next statement that is not inside another, without its `;`. Bare blocks are entered.
fn next_statement<'w, 't>(rest: &mut &'w Words<'t>) -> Option<&'w Words<'t>> {
    let start = rest.iter().position(|word| !matches!(*word, b"{" | b"}" | b";"))?;
    let words = &rest[start..];
    let mut depth = 0;
    let mut length = words.len();
    for (index, &word) in words.iter().enumerate() {
        depth += i32::from(matches!(word, b"{" | b"(")) - i32::from(matches!(word, b"}" | b")"));
        if depth < 0 || depth == 0 && matches!(word, b";" | b"}") {
            length = (index + usize::from(depth == 0 && word == b"}")).max(1);
            break;
        }
    }
    *rest = &words[length..];
    Some(&words[..length])
}

/// Whether the file defines `name` as a C macro that holds a `return`.
fn macro_returns(file: &LexFile, text: &[u8], name: &[u8]) -> bool {
    let directives = file.code.iter().flat_map(|&code| text[code].split(|&byte| byte == b'#'));
    let definitions = directives.filter_map(|it| it.trim_ascii_start().strip_prefix(b"define"));
    name[0].is_ascii_uppercase()
        && definitions.filter(|rest| rest.trim_ascii_start().starts_with(name)).any(|rest| {
            let ends =
                |at: &usize| rest[*at] == b'\n' && !rest[..*at].trim_ascii_end().ends_with(b"\\");
            let end = (0..rest.len()).find(ends).unwrap_or(rest.len());
            let words = words(rest, Span::new(0, end), file.dialect);
            words.first() == Some(&name) && words.contains(&&b"return"[..])
        })
}

fn is_assigned(action: &Words<'_>, name: &[u8]) -> bool {
    action.windows(3).any(|words| words[0] == name && words[1] == b"=" && words[2] != b"=")
}

/// `words` without the casts before it and the brackets around it.
fn unwrapped<'w, 't>(mut words: &'w Words<'t>) -> &'w Words<'t> {
    loop {
        words = match words {
            [b"(", b"int" | b"char", b")", rest @ ..] => rest,
            [b"(", b"unsigned", b"char", b")", rest @ ..] => rest,
            [b"(", inside @ .., b")"] => inside,
            _ => return words,
        }
    }
}

fn returned(value: &Words<'_>, dialect: Dialect) -> Returns {
    let is_name = |word: &[u8]| word[0].is_ascii_alphabetic() || word[0] == b'_';
    let token = |name| Returns::Token(Spelling::Name(String::from_utf8_lossy(name).into_owned()));
    let mut value = unwrapped(value);
    loop {
        value = match value {
            [scope, b":", b":", rest @ ..] if is_name(scope) => rest,
            [scope, b".", rest @ ..] if scope[0].is_ascii_uppercase() => rest,
            [b"yytext", b"[", b"0", b"]"] | [b"*", b"yytext"] => return Returns::FirstCharacter,
            [b"0" | b"YY_NULL" | b"YYEOF"] | [b"-", b"1"] => return Returns::End,
            [b"EOF"] if dialect != Dialect::Rust => return Returns::End,
            [name] if is_name(name) => return token(name),
            [[b'\'', inside @ .., b'\'']] => {
                let character = code::unescape(inside).map(Spelling::Character);
                return character.map_or(Returns::Unknown, Returns::Token);
            }
            // A token with its value, as Rust and bison's C++ make one.
            [name, b"(", .., b")"] => {
                return match name.strip_prefix(b"make_") {
                    _ if dialect == Dialect::Rust && name[0].is_ascii_uppercase() => token(name),
                    Some(name @ [b'A'..=b'Z', ..]) => token(name),
                    _ => Returns::Unknown,
                };
            }
            _ => return Returns::Unknown,
        }
    }
}
