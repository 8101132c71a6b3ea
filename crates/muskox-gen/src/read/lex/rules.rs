//! Reads the second section of a lex file: rules, and the scopes of start conditions around them.

use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::Span;
use muskox_runtime::tables::ModeId;

use super::file::Rule;
use super::pattern::{self, Budget};
use super::reader::Reader;
use super::reader::{continues_name, is_blank};
use crate::read::code::{self, Kind, Language, Malformed, run_end};
use crate::read::dialect::Dialect;

/// Every rule may need a kind of token, and some kinds are built in.
const RULE_LIMIT: usize = 16_000;

const END_OF_INPUT: &[u8] = b"<<EOF>>";

/// `<A,B>{`, which is open.
struct Scope {
    /// Its conditions and those of the scopes around it.
    conditions: Vec<ModeId>,
    brace: usize,
}

impl Reader<'_> {
    /// Reads from the first `%%` to the end.
    pub(super) fn rules(&mut self) -> Result<(), Malformed> {
        self.entry_code()?;
        let mut scopes: Vec<Scope> = Vec::new();
        let mut budget = Budget::default();
        // How many of the latest rules have `|` for an action.
        let mut waiting = 0;
        loop {
            self.skip_to_pattern()?;
            let mut conditions = scopes.last().map_or_else(Vec::new, |s| s.conditions.clone());
            match self.rest() {
                [] => break,
                [b'%', b'%', ..] if self.text[self.at - 1] == b'\n' => {
                    self.file.code.push(Span::new(self.at + 2, self.text.len()));
                    break;
                }
                [b'}', ..] if scopes.pop().is_some() => {
                    self.at += 1;
                    continue;
                }
                [b'<', ..] if !self.rest().starts_with(END_OF_INPUT) => {
                    conditions.extend(self.condition_list()?);
                    conditions.sort();
                    conditions.dedup();
                    self.skip_to_pattern()?;
                    if self.is_at_scope() {
                        scopes.push(Scope { conditions, brace: self.at });
                        self.at += 1;
                        continue;
                    }
                }
                _ => {}
            }
            self.rule(conditions, &mut budget)?;
            waiting += 1;
            if let Some(action) = self.action()? {
                let rules = self.file.rules.iter_mut().rev().take(std::mem::take(&mut waiting));
                rules.for_each(|rule| rule.action = action);
            }
        }
        match (scopes.last(), self.file.rules.last()) {
            (Some(scope), _) => Err(Malformed::unclosed(scope.brace, "{", "}")),
            (_, Some(last)) if waiting > 0 => {
                Err(Malformed::new(last.origin, "the action is `|`, but no rule follows"))
            }
            _ => Ok(()),
        }
    }

    /// Reads what goes before the first rule. Only there is an indented line code.
    fn entry_code(&mut self) -> Result<(), Malformed> {
        loop {
            let indent = run_end(self.text, self.at, is_blank);
            let code = match &self.text[indent..] {
                [b'%', b'{', ..] => {
                    self.at = indent;
                    Some(self.code_block()?)
                }
                [b'\n', ..] => self.indented_code()?,
                _ if indent > self.at => self.indented_code()?,
                _ if self.file.dialect != Dialect::Gnu && self.comment()? => None,
                _ => return Ok(()),
            };
            self.file.entry_code.extend(code);
        }
    }

    /// Passes over white space, comments and code between rules.
    fn skip_to_pattern(&mut self) -> Result<(), Malformed> {
        loop {
            let start = self.at;
            self.at = run_end(self.text, start, |byte| byte.is_ascii_whitespace());
            if self.rest().starts_with(b"%{") {
                let code = self.code_block()?;
                self.file.stray_code.push(code);
            } else if !self.comment()? {
                return Ok(());
            }
        }
    }

    /// Whether a `{` comes next that starts no `{name}`.
    fn is_at_scope(&self) -> bool {
        self.rest().starts_with(b"{") && {
            let end = run_end(self.text, self.at + 1, continues_name);
            end == self.at + 1 || self.text.get(end) != Some(&b'}')
        }
    }

    /// Reads `<A,B>` or `<*>`.
    fn condition_list(&mut self) -> Result<Vec<ModeId>, Malformed> {
        let mut conditions = Vec::new();
        loop {
            self.at = run_end(self.text, self.at + 1, |byte| byte.is_ascii_whitespace());
            let span = self.word(|byte| continues_name(byte) || byte == b'*');
            match &self.text[span] {
                b"" => return Err(self.expected("a start condition after `<` or `,`")),
                b"*" => conditions.extend((0..self.file.conditions.len()).map(ModeId::new)),
                name => conditions.push(self.file.condition(name).ok_or_else(|| {
                    let message = format!("{} is not declared by `%s` or `%x`", quoted(name));
                    Malformed::new(span, message)
                })?),
            }
            self.at = run_end(self.text, self.at, |byte| byte.is_ascii_whitespace());
            match self.rest() {
                [b',', ..] => {}
                [b'>', ..] => {
                    self.at += 1;
                    return Ok(conditions);
                }
                _ => return Err(self.expected("`,` or `>`")),
            }
        }
    }

    fn rule(&mut self, mut conditions: Vec<ModeId>, budget: &mut Budget) -> Result<(), Malformed> {
        let start = self.at;
        let pattern = if self.rest().starts_with(END_OF_INPUT) {
            self.at += END_OF_INPUT.len();
            None
        } else {
            Some(pattern::read(self.text, &mut self.at, &self.file, budget)?)
        };
        let origin = Span::new(start, self.at);
        let rules = &self.file.rules;
        if rules.len() == RULE_LIMIT {
            let message = format!("a file may have at most {RULE_LIMIT} rules");
            return Err(Malformed::new(origin, message).excessive());
        }
        if conditions.is_empty() {
            let all = self.file.conditions.iter().enumerate();
            let active = all.filter(|(_, condition)| !condition.is_exclusive || pattern.is_none());
            conditions.extend(active.map(|(index, _)| ModeId::new(index)));
        }
        if pattern.is_none() {
            // A condition keeps the first `<<EOF>>` rule that it is given.
            for earlier in rules.iter().filter(|rule| rule.pattern.is_none()) {
                conditions.retain(|condition| earlier.conditions.binary_search(condition).is_err());
            }
        }
        let number = rules.last().map_or(0, |rule| rule.number) + usize::from(pattern.is_some());
        self.file.rules.push(Rule { number, conditions, pattern, action: Span::default(), origin });
        Ok(())
    }

    /// Reads an action, which ends with the first line that leaves no brace open. `|` is none.
    fn action(&mut self) -> Result<Option<Span>, Malformed> {
        let start = run_end(self.text, self.at, is_blank);
        self.at = start;
        if self.rest().starts_with(b"|") {
            self.at = run_end(self.text, start + 1, is_blank);
            if !self.comment()? {
                self.take_line();
            }
            return Ok(None);
        }
        if self.rest().starts_with(b"%{") {
            self.at = code::past(self.text, start + 2, b"%}")
                .ok_or_else(|| Malformed::unclosed(start, "%{", "%}"))?;
            let code = Span::new(start + 2, self.at - 2);
            self.take_line();
            return Ok(Some(code));
        }
        let language = match self.file.dialect {
            Dialect::Gnu => Language::FlexC,
            other => Language::from(other),
        };
        let mut open = Vec::new();
        for piece in code::pieces(self.text, start, language) {
            match piece.kind {
                Kind::Mark(b'{') => open.push(piece.span.start),
                Kind::Mark(b'}') => _ = open.pop(),
                Kind::UnclosedComment => {
                    return Err(Malformed::unclosed(piece.span.start, "/*", "*/"));
                }
                _ if open.is_empty() && self.text[piece.span.start] == b'\n' => break,
                _ => {}
            }
            self.at = piece.span.end;
        }
        match open.first() {
            Some(&brace) => Err(Malformed::unclosed(brace, "{", "}")),
            None => Ok(Some(Span::new(start, self.at))),
        }
    }
}
