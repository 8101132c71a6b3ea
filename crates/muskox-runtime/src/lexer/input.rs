//! The texts that a lexer reads: the first, which may be a stream, and those that it includes.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::convert::Infallible;
use std::io::{self, Read};

use crate::dfa::walk::Supply;
use crate::source::{Location, SourceId, Sources, Span, Text};

/// How much is asked of a reader at once, and the least that is dropped from its buffer.
const READ_SIZE: usize = 1 << 16;

pub(crate) struct Input<'a> {
    name: Cow<'a, str>,
    /// For a stream, the part that is still needed.
    first: Text<'a>,
    /// The offset in the first source of `first`'s start. The lexer's own offsets leave it out.
    dropped: usize,
    /// The included source that is being read.
    included: Option<(SourceId, Text<'a>)>,
    stream: Option<Box<Stream<'a>>>,
    /// Made on demand, so that a lexer with nothing to report allocates nothing.
    sources: OnceCell<Sources<'a>>,
}

struct Stream<'a> {
    /// `None` once it has ended or failed.
    reader: Option<Box<dyn Read + Send + 'a>>,
    failure: Option<io::Error>,
    chunk: Vec<u8>,
}

impl<'a> Input<'a> {
    #[inline]
    pub fn whole(first: Text<'a>) -> Self {
        let (name, sources) = ("<input>".into(), OnceCell::new());
        Input { name, first, dropped: 0, included: None, stream: None, sources }
    }

    pub fn stream(reader: Box<dyn Read + Send + 'a>) -> Self {
        let stream = Stream { reader: Some(reader), failure: None, chunk: vec![0; READ_SIZE] };
        Input { stream: Some(Box::new(stream)), ..Input::whole(Vec::new().into()) }
    }

    pub fn rename(&mut self, name: Cow<'a, str>) {
        if let Some(sources) = self.sources.get_mut() {
            sources.rename_first(name.to_string());
        }
        self.name = name;
    }

    #[inline]
    pub fn source(&self) -> SourceId {
        self.included.as_ref().map_or(SourceId::FIRST, |(id, _)| *id)
    }

    /// The text that is being read.
    #[inline]
    pub fn text(&self) -> &Text<'a> {
        self.included.as_ref().map_or(&self.first, |(_, text)| text)
    }

    /// What to add to an offset in [`text`](Self::text) to get the offset in its source.
    #[inline]
    pub fn base(&self) -> usize {
        if self.included.is_some() { 0 } else { self.dropped }
    }

    /// The place of these offsets in [`text`](Self::text).
    #[inline]
    pub fn locate(&self, start: usize, end: usize) -> Location {
        Location::new(self.source(), self.base() + start..self.base() + end)
    }

    /// The text that holds `location`, and the span there, unless it is gone.
    #[inline]
    pub fn find(&self, Location { source, span }: Location) -> Option<(&Text<'a>, Span)> {
        let (text, base) = match &self.included {
            _ if source == SourceId::FIRST => (&self.first, self.dropped),
            Some((id, text)) if *id == source => (text, 0),
            _ => (self.sources().get(source)?.text()?, 0),
        };
        let span = Span::new(span.start.checked_sub(base)?, span.end.checked_sub(base)?);
        (span.start <= span.end && span.end <= text.len()).then_some((text, span))
    }

    pub fn included(&self) -> Option<(SourceId, Text<'a>)> {
        self.included.clone()
    }

    /// Reads an included source from now on, or the first one again.
    pub fn switch_to(&mut self, included: Option<(SourceId, Text<'a>)>) {
        self.included = included;
    }

    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// Whether [`text`](Self::text) reaches the end of its source.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.included.is_some() || self.stream.as_ref().is_none_or(|stream| stream.reader.is_none())
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.stream.as_mut()?.failure.take()
    }

    pub fn sources(&self) -> &Sources<'a> {
        self.sources.get_or_init(|| {
            let mut sources = Sources::new();
            sources.add(self.name.clone(), self.first.clone());
            sources
        })
    }

    pub fn sources_mut(&mut self) -> &mut Sources<'a> {
        self.sources();
        self.sources.get_mut().expect("it was just made")
    }

    pub fn into_sources(mut self) -> Sources<'a> {
        std::mem::take(self.sources_mut())
    }

    /// Whether it is worth dropping the first `length` bytes. Dropping at least half of the buffer
    /// keeps the copying linear.
    #[inline]
    pub fn should_drop(&self, length: usize) -> bool {
        self.is_stream() && self.included.is_none() && length >= READ_SIZE.max(self.first.len() / 2)
    }

    /// Forgets the first `length` bytes of a stream, but not the lines and columns of `landmarks`.
    pub fn drop_start(&mut self, length: usize, landmarks: impl Iterator<Item = usize>) {
        self.dropped += length;
        let dropped = self.dropped;
        self.sources_mut().slide_window(dropped, landmarks);
        self.edit_buffer(|buffer| _ = buffer.drain(..length));
    }

    fn edit_buffer(&mut self, edit: impl FnOnce(&mut Vec<u8>)) {
        // While the source map shares the buffer, an edit would have to copy it.
        self.sources_mut().replace_first_text(Text::default());
        self.first.edit(edit);
        let text = self.first.clone();
        self.sources_mut().replace_first_text(text);
    }

    #[cold]
    fn read(&mut self) -> bool {
        let Some(mut stream) = self.stream.take() else { return false };
        let length = loop {
            match stream.reader.as_mut().map_or(Ok(0), |reader| reader.read(&mut stream.chunk)) {
                Ok(length) => break length.min(READ_SIZE),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    stream.failure = Some(error);
                    break 0;
                }
            }
        };
        self.edit_buffer(|buffer| buffer.extend_from_slice(&stream.chunk[..length]));
        if length == 0 {
            stream.reader = None;
        }
        self.stream = Some(stream);
        length > 0
    }
}

impl Supply for Input<'_> {
    type Unknown = Infallible;

    #[inline]
    fn bytes(&self) -> &[u8] {
        self.text().as_bytes()
    }

    #[inline]
    fn extend(&mut self) -> Result<bool, Infallible> {
        Ok(!self.is_complete() && self.read())
    }
}
