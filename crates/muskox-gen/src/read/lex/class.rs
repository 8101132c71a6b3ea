//! Reads the characters and character classes of a lex pattern.

use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::Span;
use regex_syntax::hir::{Class, ClassUnicode, HirKind};

use super::pattern::PatternReader;
use super::regex::{Regex, range};
use crate::read::code::{self, Malformed, run_end};
use crate::read::dialect::{Dialect, is_among};

const POSIX_CLASSES: &str =
    "alnum alpha blank cntrl digit graph lower print punct space upper xdigit";

/// GPLEX's names for the predicates of .NET and C#, by the categories that each accepts.
pub(crate) const PREDICATES: [(&str, &str); 14] = [
    ("IsControl", r"\p{Cc}"),
    ("IsDigit", r"\p{Nd}"),
    ("IsLetter", r"\p{L}"),
    ("IsLetterOrDigit", r"\p{L}\p{Nd}"),
    ("IsLower", r"\p{Ll}"),
    ("IsNumber", r"\p{N}"),
    ("IsPunctuation", r"\p{P}"),
    ("IsSeparator", r"\p{Z}"),
    ("IsSymbol", r"\p{S}"),
    ("IsUpper", r"\p{Lu}"),
    ("IsWhiteSpace", r"\s"),
    ("IsFormatCharacter", r"\p{Cf}"),
    ("IdentifierStartCharacter", r"\p{L}\p{Nl}_"),
    ("IdentifierPartCharacter", r"\p{L}\p{Nl}\p{Nd}\p{Pc}\p{Mn}\p{Mc}\p{Cf}"),
];

/// The set that `members` means between brackets, in the notation of the `regex` crate.
pub(crate) fn known_set(members: &str) -> ClassUnicode {
    match regex_syntax::parse(&format!("[{members}]")).map(|hir| hir.into_kind()) {
        Ok(HirKind::Class(Class::Unicode(set))) => set,
        _ => unreachable!("`{members}` is written in this crate, and is a class"),
    }
}

impl PatternReader<'_> {
    /// Reads one character, which may be an escape.
    pub fn character(&mut self) -> Result<char, Malformed> {
        let is_escaped = self.take(b"\\");
        let rest = self.rest();
        let escape = match rest {
            [] | [b'\n', ..] => return Err(self.fault("expected a character after `\\`")),
            [b'u' | b'U', ..] if self.file.dialect == Dialect::Gnu => None,
            _ => code::escape(rest, 2).filter(|_| is_escaped),
        };
        let (value, length) = match escape {
            Some(escape) => escape,
            None if self.file.options.is_unicode => {
                let first = rest[..rest.len().min(4)].utf8_chunks().next();
                let first = first.and_then(|chunk| chunk.valid().chars().next());
                let first = first.ok_or_else(|| self.fault("a Unicode pattern must be UTF-8"))?;
                (first.into(), first.len_utf8())
            }
            None => (rest[0].into(), 1),
        };
        let span = Span::new(self.offset() - usize::from(is_escaped), self.offset() + length);
        self.advance(length);
        match char::from_u32(value) {
            Some(character) if value < 256 || self.file.options.is_unicode => Ok(character),
            Some(_) => {
                Err(Malformed::new(span, "this escape is more than a byte can hold").beyond_bytes())
            }
            None => Err(Malformed::new(span, "this escape is not a Unicode character")),
        }
    }

    /// `set` with the other case of its letters, where case is ignored.
    pub fn folded(&self, mut set: ClassUnicode) -> ClassUnicode {
        if self.flags.is_caseless {
            let mut both = set.clone();
            both.case_fold_simple();
            if !self.file.options.is_unicode {
                both.intersect(&range('A', 'z'));
            }
            set.union(&both);
        }
        set
    }

    /// Reads `[…]`.
    pub fn class(&mut self) -> Result<ClassUnicode, Malformed> {
        let open = self.offset();
        self.advance(1);
        let is_negated = self.take(b"^");
        let mut set = ClassUnicode::empty();
        let first = self.offset();
        // GPLEX's `[^]` is any character.
        let may_be_empty = is_negated && self.file.dialect == Dialect::GardensPoint;
        while self.offset() == first && !may_be_empty || !self.take(b"]") {
            if let [] | [b'\n', ..] = self.rest() {
                return Err(Malformed::unclosed(open, "[", "]"));
            }
            set.union(&match self.named_class()? {
                Some(named) => named,
                None => self.class_range()?,
            });
        }
        if is_negated {
            set.negate();
        }
        set.intersect(&self.file.options.alphabet());
        Ok(set)
    }

    fn class_range(&mut self) -> Result<ClassUnicode, Malformed> {
        let start = self.offset();
        let first = self.character()?;
        let is_range = matches!(self.rest(), [b'-', next, ..] if !matches!(next, b']' | b'\n'));
        let last = if is_range && self.take(b"-") { self.character()? } else { first };
        if last < first {
            return Err(Malformed::new(start..self.offset(), "this range runs backwards"));
        }
        // flex takes a range such as `@-C`, which is not plainly one of letters, as it stands.
        let is_of_one_case = [char::is_ascii_lowercase, char::is_ascii_uppercase]
            .iter()
            .any(|has_case| has_case(&first) && has_case(&last));
        let folds = is_of_one_case
            || self.file.dialect == Dialect::GardensPoint
            || self.file.options.is_unicode;
        Ok(if folds { self.folded(range(first, last)) } else { range(first, last) })
    }

    /// Reads `[:name:]` or `[:^name:]`, if it comes next.
    fn named_class(&mut self) -> Result<Option<ClassUnicode>, Malformed> {
        let Some(rest) = self.rest().strip_prefix(b"[:") else { return Ok(None) };
        let is_negated = rest.starts_with(b"^");
        let end = run_end(rest, is_negated.into(), |b| b.is_ascii_alphanumeric() || b == b'_');
        if !rest[end..].starts_with(b":]") {
            return Ok(None);
        }
        let name = String::from_utf8_lossy(&rest[is_negated.into()..end]);
        let span = Span::new(self.offset(), self.offset() + end + 4);
        self.advance(span.len());
        let dialect = self.file.dialect;
        let posix = name.to_ascii_lowercase();
        let predicate = PREDICATES.iter().find(|(known, _)| *known == name);
        let mut set = match predicate.filter(|_| dialect != Dialect::Gnu) {
            Some((_, members)) => known_set(members),
            None if dialect == Dialect::GardensPoint => {
                let definition = self.expand(name.as_bytes(), span)?;
                let fault = || Malformed::new(span, format!("`{name}` is not a character class"));
                definition.as_set().ok_or_else(fault)?.clone()
            }
            None if is_among(POSIX_CLASSES, &posix) => known_set(&format!("[:{posix}:]")),
            None => {
                let message = format!("there is no class {}", quoted(&self.text[span]));
                return Err(Malformed::new(span, message));
            }
        };
        set = self.folded(set);
        if is_negated && self.flags.is_caseless && is_among("lower upper", &posix) {
            // flex finds these unclear, and leaves them out.
            set = ClassUnicode::empty();
        } else if is_negated {
            set.negate();
        }
        Ok(Some(set))
    }

    /// Reads `{-}`, `{+}` or `{*}` and the class after it.
    pub fn class_operation(&mut self, left: Option<Regex>) -> Result<Regex, Malformed> {
        let operator = self.rest()[1];
        let start = self.offset();
        let fault = || Malformed::new(start..start + 3, "this must stand between two classes");
        let mut set = left.as_ref().and_then(Regex::as_set).ok_or_else(fault)?.clone();
        self.advance(3);
        self.skip()?;
        let right = matches!(self.rest(), [b'[' | b'{', ..]).then(|| self.atom()).transpose()?;
        let right = right.as_ref().and_then(Regex::as_set).ok_or_else(fault)?;
        match operator {
            b'-' => set.difference(right),
            b'+' => set.union(right),
            _ => set.intersect(right),
        }
        Ok(Regex::Set(set))
    }
}
