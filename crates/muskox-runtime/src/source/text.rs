//! Input of any kind, behind one type, so that nothing else is generic over it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Span;

/// The text to lex or parse: a string or bytes, borrowed or owned. Cloning copies no text.
///
/// Functions that take `impl Into<Text>` accept `&str`, `&[u8]`, `String` and `Vec<u8>`.
#[derive(Clone)]
pub struct Text<'s> {
    storage: Storage<'s>,
    /// The text with `?` for each byte that is not UTF-8. It is made only when [`Text::slice`] is
    /// asked for such a byte.
    masked: OnceLock<Arc<str>>,
}

#[derive(Clone)]
enum Storage<'s> {
    Str(&'s str),
    Bytes(&'s [u8]),
    SharedStr(Arc<String>),
    SharedBytes(Arc<Vec<u8>>),
}

impl Text<'_> {
    /// Owns `bytes`, as a string if they are UTF-8, so that nothing need check them again.
    #[doc(hidden)]
    pub fn checked(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| error.into_bytes().into(), Text::from)
    }

    /// The exact bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Str(text) => text.as_bytes(),
            Storage::Bytes(bytes) => bytes,
            Storage::SharedStr(text) => text.as_bytes(),
            Storage::SharedBytes(bytes) => bytes,
        }
    }

    /// The length in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.as_bytes().len()
    }

    /// Whether there is no text.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The text of `span`. A byte that is not UTF-8 reads as `?`, and a character that `span` cuts
    /// belongs to the side that has its first byte. So the texts of adjacent spans always join to
    /// the text of the whole. [`as_bytes`](Self::as_bytes) is exact.
    ///
    /// # Panics
    /// If `span` reaches past the end.
    #[inline]
    pub fn slice(&self, span: Span) -> &str {
        let known = match &self.storage {
            Storage::Str(text) => text.get(span.range()),
            Storage::SharedStr(text) => text.get(span.range()),
            Storage::Bytes(_) | Storage::SharedBytes(_) => None,
        };
        known.unwrap_or_else(|| self.slice_of_bytes(span))
    }

    fn slice_of_bytes(&self, span: Span) -> &str {
        let bytes = self.as_bytes();
        str::from_utf8(&bytes[span]).unwrap_or_else(|_| {
            let span = Span::new(boundary(bytes, span.start), boundary(bytes, span.end));
            str::from_utf8(&bytes[span])
                .unwrap_or_else(|_| &self.masked.get_or_init(|| mask(bytes).into())[span])
        })
    }

    /// Changes the bytes, in place if nothing else shares them.
    pub(crate) fn edit(&mut self, edit: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = match std::mem::take(self) {
            Text { storage: Storage::SharedBytes(bytes), .. } => bytes,
            other => Arc::new(other.as_bytes().to_vec()),
        };
        edit(Arc::make_mut(&mut bytes));
        *self = Storage::SharedBytes(bytes).into_text();
    }

    /// The same text with no borrow. Only borrowed text is copied.
    pub fn into_owned(self) -> Text<'static> {
        match self.storage {
            Storage::Str(text) => text.to_owned().into(),
            Storage::Bytes(bytes) => bytes.to_owned().into(),
            Storage::SharedStr(text) => Storage::SharedStr(text).into_text(),
            Storage::SharedBytes(bytes) => Storage::SharedBytes(bytes).into_text(),
        }
    }
}

/// The end of the character that `offset` cuts, or else `offset`.
fn boundary(bytes: &[u8], offset: usize) -> usize {
    const LONGEST_CHARACTER: usize = 4;
    let character_end = |start: usize| {
        let window = &bytes[start..bytes.len().min(start + LONGEST_CHARACTER)];
        let character = window.utf8_chunks().next()?.valid().chars().next()?;
        Some(start + character.len_utf8())
    };
    let starts = offset.saturating_sub(LONGEST_CHARACTER - 1)..offset;
    starts.filter_map(character_end).fold(offset, usize::max)
}

fn mask(bytes: &[u8]) -> String {
    let mut masked = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        masked.push_str(chunk.valid());
        masked.extend(chunk.invalid().iter().map(|_| '?'));
    }
    masked
}

impl<'s> Storage<'s> {
    #[inline]
    fn into_text(self) -> Text<'s> {
        Text { storage: self, masked: OnceLock::new() }
    }
}

impl Default for Text<'_> {
    fn default() -> Self {
        "".into()
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(self.as_bytes()).fmt(f)
    }
}

macro_rules! text_from {
    ($($from:ty => |$value:ident| $storage:expr;)*) => {$(
        impl<'s> From<$from> for Text<'s> {
            #[inline]
            fn from($value: $from) -> Self {
                $storage.into_text()
            }
        }
    )*};
}

text_from! {
    &'s str => |text| Storage::Str(text);
    &'s String => |text| Storage::Str(text);
    &'s [u8] => |bytes| Storage::Bytes(bytes);
    &'s Vec<u8> => |bytes| Storage::Bytes(bytes);
    String => |text| Storage::SharedStr(Arc::new(text));
    Vec<u8> => |bytes| Storage::SharedBytes(Arc::new(bytes));
}

impl<'s, const N: usize> From<&'s [u8; N]> for Text<'s> {
    fn from(bytes: &'s [u8; N]) -> Self {
        bytes.as_slice().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_are_masked_in_place() {
        let text = Text::from(b"\xC3\xA9 a\xFFb");
        assert_eq!(text.slice(Span::new(0, 4)), "é a");
        assert_eq!(text.slice(Span::new(3, 6)), "a?b");
        assert_eq!(text.slice(Span::new(0, 6)), "é a?b");
    }

    #[test]
    fn a_character_that_is_cut_goes_with_its_first_byte() {
        assert_eq!(Text::from("é").slice(Span::new(0, 1)), "é");
        assert_eq!(Text::from("é").slice(Span::new(1, 2)), "");
    }

    #[test]
    fn slices_join_wherever_they_are_cut() {
        let text = Text::from(b"\xA9\xC3\xA9\xA9a\xE2\x82\xF0\x9F\x90\x82\xE2\x82\xAC\xF0\x9F");
        for second in 0..=text.len() {
            for first in 0..=second {
                let spans = [(0, first), (first, second), (second, text.len())];
                let pieces = spans.map(|(start, end)| text.slice(Span::new(start, end)));
                assert_eq!(pieces.concat(), "?é?a??🐂€??", "{spans:?}");
            }
        }
    }
}
