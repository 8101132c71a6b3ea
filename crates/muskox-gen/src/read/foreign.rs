//! Knows the files of other tools, which look so like lex's and yacc's that some would be misread.
//!
//! A file that could be read is searched only where its definitions, rules and types stand. It may
//! only be odd, so a sign there is a warning. In one that could not, any line outside a comment may
//! tell why. A file that shows itself to be in C is never another tool's.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, SourceId, Span};

use super::code::{self, Language};
use super::dialect::is_among;
use super::lex::LexFile;
use super::yacc::YaccFile;

const JFLEX: &str = "JFlex";
const JISON: &str = "Jison";
const OCAML: &str = "ocamlyacc or Menhir";
const LEMON: &str = "lemon";
const GRMTOOLS: &str = "grmtools";

/// The directives that each tool has, and that lex and yacc have not.
const DIRECTIVES: [(&str, &str); 5] = [
    (
        JFLEX,
        "class cup cupsym byaccj standalone implements extends unicode xstate eofval yylexthrow",
    ),
    (JISON, "lex ebnf options"),
    (OCAML, "inline on_error_reduce parameter"),
    (LEMON, "token_prefix token_type extra_argument syntax_error start_symbol fallback"),
    (GRMTOOLS, "grmtools actiontype avoid_insert epp expect-unused implicit_tokens"),
];

/// JFlex's other directives, which could be rules of lex if they had an action.
const JFLEX_SETTINGS: &str =
    "public final line column char int integer type function state ignorecase";

const HELP: &str =
    "rewrite it as `.mox`; if it is for lex or yacc after all, say so with `--dialect`";

/// A line that is typical of another tool.
struct Sign {
    at: Location,
    tool: &'static str,
}

/// The warning for a lex file that was read, if it seems to be another tool's.
pub(super) fn in_lex(file: &LexFile, text: &[u8]) -> Option<Diagnostic> {
    let definitions = file.definitions.values().map(|body| {
        let line = line_at(text, body.start);
        (line, is_java_header(&lossy(&text[line])).then_some(JFLEX))
    });
    let rules = file.rules.iter().map(|rule| {
        let (pattern, action) = (lossy(&text[rule.origin]), lossy(&text[rule.action]));
        let words = code::significant(text, rule.action, Language::C);
        let words = Vec::from_iter(words.iter().map(|piece| lossy(&text[piece.span])));
        let has_code = action.contains([';', '{', '(']);
        let by_pattern =
            by_directive(&pattern).or(by_jflex_setting(&pattern)).filter(|_| !has_code);
        (line_at(text, rule.origin.start), by_pattern.or(by_lex_action(&words)))
    });
    first_sign(definitions.chain(rules), text, file.source).map(warning)
}

/// The warning for a yacc file that was read, if it seems to be another tool's.
pub(super) fn in_yacc(file: &YaccFile, text: &[u8]) -> Option<Diagnostic> {
    let actions = file.productions.iter().filter_map(|it| Some(lossy(&text[it.action?])));
    let actions = Vec::from_iter(actions);
    if !file.unions.is_empty()
        || file.value_type.is_some()
        || actions.iter().any(|it| it.contains("$$"))
    {
        return None;
    }
    let prologues = file.code.iter().filter_map(|&code| {
        let first = code::significant(text, code, Language::C).first()?.span.start;
        Some((line_at(text, first), is_ocaml_code(&lossy(&text[first..code.end])).then_some(OCAML)))
    });
    // In C an action is statements, and in OCaml it is a value.
    let is_value = |action: &String| action.contains('$') && !action.contains(';');
    let has_values = actions.iter().any(is_value);
    let has_statements = actions.iter().any(|action| action.trim_end().ends_with(';'));
    let tags = file.symbols.iter().filter_map(|symbol| symbol.tag).map(|tag| {
        let name = lossy(&text[tag]);
        let is_basic = has_values && is_among("int float string unit", name.trim());
        (
            line_at(text, tag.start),
            (is_basic || !has_statements && is_ocaml_type(&name)).then_some(OCAML),
        )
    });
    first_sign(prologues.chain(tags), text, file.source).map(warning)
}

/// The error for a file that could not be read, if some line shows it to be another tool's.
pub(super) fn in_unread(text: &[u8], source: SourceId) -> Option<Diagnostic> {
    let has = |needle: &str| code::past(text, 0, needle.as_bytes()).is_some();
    let mut start = muskox_runtime::source::mark_length(text);
    let has_sections = text[start..].starts_with(b"%%") || has("\n%%");
    let (has_jison_result, has_union) = (has("return $"), has("%union") || has("$$"));
    let has_bnf_rules = has("::=");
    let (mut is_code, mut is_comment, mut is_in_rules) = (false, false, false);
    let lines = text[start..].split(|&byte| byte == b'\n').map(|bytes| {
        let span = Span::new(start, start + bytes.trim_ascii_end().len());
        start += bytes.len() + 1;
        let line = lossy(bytes.trim_ascii_end());
        let words = Vec::from_iter(line.split_whitespace());
        let was_comment =
            is_comment || line.trim_start_matches("%{").trim_start().starts_with("/*");
        is_comment = was_comment && !line.contains("*/");
        is_in_rules |= line.starts_with("%%");
        let has_action = line.contains(';') || is_in_rules && line.contains(" {");
        let was_code = is_code;
        is_code = (is_code || line.starts_with("%{")) && !line.contains("%}");
        let tool = match words[..] {
            _ if was_comment => None,
            _ if was_code || line.starts_with("%{") => (!has_union
                && is_ocaml_code(line.trim_start_matches("%{").trim_start()))
            .then_some(OCAML),
            [] => None,
            [first, ..]
                if line.starts_with('%') && !has_action && by_directive(first).is_some() =>
            {
                by_directive(first)
            }
            _ if has_sections && is_java_header(&line) => Some(JFLEX),
            ["%start", tag, ..] if tag.starts_with('<') => Some(OCAML),
            ["%token" | "%type", ..] if !has_union => {
                let tag = line.split_once('<').and_then(|(_, rest)| rest.split_once('>'));
                tag.is_some_and(|(name, _)| is_ocaml_type(name)).then_some(OCAML)
            }
            ["(*", ..] if has_sections && !has_union && line.starts_with("(*") => Some(OCAML),
            ["rule", _, "=", "parse", ..] => Some("ocamllex"),
            ["terminal", ..] | ["non", "terminal", ..] if has_bnf_rules => Some("CUP"),
            [_, "::=", ..] if !has_sections && line.contains('.') => Some(LEMON),
            [name, "->", ..] if has_sections && line.starts_with(name) && line.contains(':') => {
                Some(GRMTOOLS)
            }
            _ if has_sections && has_jison_result && words.contains(&"EOF") => Some(JISON),
            [.., "return", value]
                if has_sections && is_quoted_name(value.trim_end_matches(';'), '\'') =>
            {
                Some(JISON)
            }
            _ => None,
        };
        (span, tool)
    });
    first_sign(lines, text, source).map(error)
}

/// Whether a line is for C's preprocessor, or is bison's `%define`.
fn is_in_c(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| match line.trim_ascii_start() {
        [b'#', rest @ ..] => {
            [&b"include"[..], b"define"].iter().any(|it| rest.trim_ascii_start().starts_with(it))
        }
        line => line.starts_with(b"%define "),
    })
}

fn first_sign(
    signs: impl Iterator<Item = (Span, Option<&'static str>)>,
    text: &[u8],
    source: SourceId,
) -> Option<Sign> {
    let found = signs.filter_map(|(line, tool)| Some((line, tool?)));
    let (line, tool) = found.min_by_key(|(line, _)| line.start).filter(|_| !is_in_c(text))?;
    Some(Sign { at: Location::new(source, line), tool })
}

fn error(Sign { at, tool }: Sign) -> Diagnostic {
    Diagnostic::error("other-dialect", format!("this file is written for {tool}"))
        .at(at)
        .with_label(at, "this line gives it away")
        .with_note(
            "Muskox reads the files of flex, bison, GPLEX and GPPG, and would misread this one",
        )
        .with_help(HELP)
}

fn warning(Sign { at, tool }: Sign) -> Diagnostic {
    Diagnostic::warning("other-dialect", format!("this file seems to be written for {tool}"))
        .at(at)
        .with_label(at, "this line suggests it")
        .with_note("it is read as flex or bison would read it, which may not be what it means")
        .with_help(HELP)
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn line_at(text: &[u8], at: usize) -> Span {
    let start = text[..at].iter().rposition(|&byte| byte == b'\n');
    let start = start.map_or(muskox_runtime::source::mark_length(text), |it| it + 1);
    Span::new(start, start + text[start..code::line_end(text, at)].trim_ascii_end().len())
}

fn by_directive(word: &str) -> Option<&'static str> {
    let name = word.strip_prefix('%')?.split('{').next()?;
    DIRECTIVES.iter().find(|(_, names)| is_among(names, name)).map(|&(tool, _)| tool)
}

fn by_jflex_setting(word: &str) -> Option<&'static str> {
    is_among(JFLEX_SETTINGS, word.strip_prefix('%')?).then_some(JFLEX)
}

/// What no action in C can be.
fn by_lex_action(words: &[String]) -> Option<&'static str> {
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let returns_name = |pair: &[&str]| {
        pair[0] == "return"
            && (is_quoted_name(pair[1], '\'') || is_quoted_name(pair[1], '"') && words.len() <= 3)
    };
    let is_quoted = |word: &str| word.len() > 2 && word.starts_with(['"', '\'']);
    match words[..] {
        ["=", ..] => Some(JFLEX),
        [name] | ["<", .., ">", name] if is_quoted(name) => Some(GRMTOOLS),
        ["return", value] if is_quoted(value) => Some(JISON),
        _ if words.windows(2).any(returns_name) => Some(JISON),
        _ if words
            .windows(3)
            .any(|it| it[..2] == ["this", "."] && is_among("begin pushState popState", it[2])) =>
        {
            Some(JISON)
        }
        _ => None,
    }
}

/// Whether a word is a name of several letters, in these quotes.
fn is_quoted_name(word: &str, quote: char) -> bool {
    let name = word.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
    name.is_some_and(|it| it.len() > 1 && it.chars().all(|c| c.is_ascii_alphabetic() || c == '_'))
}

fn is_java_header(line: &str) -> bool {
    let is_path = |path: &str| path.chars().all(|c| c.is_alphanumeric() || "._* ".contains(c));
    let path = line.strip_prefix("import ").or(line.strip_prefix("package "));
    path.and_then(|path| path.strip_suffix(';')).is_some_and(is_path)
}

fn is_ocaml_code(code: &str) -> bool {
    let mut words = code.split_whitespace();
    match (words.next(), words.next()) {
        (Some("open" | "open!" | "module" | "exception"), Some(name)) => {
            name.starts_with(char::is_uppercase)
        }
        (Some("let"), Some(_)) | (Some("(*" | "(**"), _) => true,
        _ => false,
    }
}

/// `Tree.t`, `int list` or `string * int`.
fn is_ocaml_type(name: &str) -> bool {
    let name = name.trim();
    let is_in_module = name.starts_with(char::is_uppercase)
        && name.rsplit_once('.').is_some_and(|(_, last)| last.starts_with(char::is_lowercase));
    let is_compound =
        name.contains(" * ") || [" list", " option", " array"].iter().any(|it| name.ends_with(it));
    let has_c_word = name.split(' ').any(|word| is_among("struct union enum const", word));
    is_in_module || is_compound && !has_c_word
}
