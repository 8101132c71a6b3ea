//! The source map. Entries are never removed, so an id or a location stays valid for good.

use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::lines::LineIndex;
use super::{LineColumn, Location, SourceId, Text, Unit, files};

/// All the texts that one run reads, each with an id.
///
/// ```
/// use muskox::{Diagnostic, Location, Sources};
///
/// let mut sources = Sources::new();
/// let (old, new) = (sources.add("a.txt", "let x"), sources.add("b.txt", "let x"));
/// let error = Diagnostic::error("duplicate", "`x` is declared twice")
///     .at(Location::new(new, 4..5))
///     .with_label(Location::new(old, 4..5), "first here");
/// assert!(error.render_in(&sources).contains("a.txt:1:5"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sources<'s> {
    entries: Vec<Source<'s>>,
    /// The id of the first entry, and what the others' ids exceed their indexes by. Only the map
    /// of a tree that has joined a larger one has either.
    first: SourceId,
    gap: u32,
}

/// One named text.
#[derive(Clone, Debug)]
pub struct Source<'s> {
    name: String,
    text: Option<Text<'s>>,
    included_at: Option<Location>,
    lines: OnceLock<LineIndex>,
    window: Window,
}

/// Where a source's text begins. Only a stream holds less than the whole.
#[derive(Clone, Debug)]
struct Window {
    offset: usize,
    position: LineColumn,
    /// Earlier offsets that messages may still point at.
    landmarks: Vec<(usize, LineColumn)>,
}

impl<'s> Sources<'s> {
    /// An empty map.
    pub const fn new() -> Self {
        Sources { entries: Vec::new(), first: SourceId::FIRST, gap: 0 }
    }

    /// Adds a text. For a file, `name` is its path.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Text<'s>>) -> SourceId {
        self.entries.push(Source {
            name: name.into(),
            text: Some(text.into()),
            included_at: None,
            lines: OnceLock::new(),
            window: Window {
                offset: 0,
                position: LineColumn { line: 1, column: 1 },
                landmarks: Vec::new(),
            },
        });
        self.id_of(self.entries.len() - 1)
    }

    pub(crate) fn id_of(&self, index: usize) -> SourceId {
        if index == 0 { self.first } else { SourceId(index as u32 + self.gap) }
    }

    /// An index that is out of range if the source is not in this map.
    fn index_of(&self, id: SourceId) -> usize {
        match id.0.checked_sub(self.gap) {
            _ if id == self.first => 0,
            Some(index @ 1..) => index as usize,
            _ => usize::MAX,
        }
    }

    /// Makes the first source the one that `shared` has as `id`, and adds the others there. Returns
    /// the way from the old ids to the new.
    pub(crate) fn join(
        &mut self,
        shared: &mut Sources<'s>,
        id: SourceId,
    ) -> impl Fn(SourceId) -> SourceId + use<> {
        let gap = shared.id_of(shared.entries.len()).0 - 1;
        let renumbered = self.renumber(id, &shared[id].name, gap);
        shared.entries.extend_from_slice(&self.entries[1..]);
        renumbered
    }

    /// Gives the first source an id and a name, and the others the ids after `gap`. Returns what
    /// has become of each id.
    pub(crate) fn renumber(
        &mut self,
        id: SourceId,
        name: &str,
        gap: u32,
    ) -> impl Fn(SourceId) -> SourceId + use<> {
        let (first, old_gap) = (self.first, self.gap);
        let renumbered = move |old: SourceId| {
            if old == first { id } else { SourceId(old.0.wrapping_sub(old_gap).wrapping_add(gap)) }
        };
        self.entries[0].name = name.to_owned();
        for source in &mut self.entries[1..] {
            source.included_at.iter_mut().for_each(|at| at.source = renumbered(at.source));
        }
        self.first = id;
        self.gap = gap;
        renumbered
    }

    /// Adds a text that the directive at `included_at` brings in.
    pub fn add_included(
        &mut self,
        name: impl Into<String>,
        text: impl Into<Text<'s>>,
        included_at: Location,
    ) -> SourceId {
        let id = self.add(name, text);
        // Only an earlier source can include this one, so every chain of includes ends.
        let index = self.index_of(id);
        self.entries[index].included_at = Some(included_at).filter(|at| at.source < id);
        id
    }

    /// Gives a source another text, for a server whose files change under their ids.
    #[doc(hidden)]
    pub fn replace(&mut self, id: SourceId, text: Text<'s>) {
        let index = self.index_of(id);
        self.entries[index].text = Some(text);
        self.entries[index].lines = OnceLock::new();
    }

    /// Frees a source's text. Its name and its line numbers remain.
    pub(crate) fn release(&mut self, id: SourceId) {
        let index = self.index_of(id);
        if let Some(source) = self.entries.get_mut(index) {
            source.lines();
            source.text = None;
        }
    }

    /// The source with this id, if it is from this map.
    pub fn get(&self, id: SourceId) -> Option<&Source<'s>> {
        self.entries.get(self.index_of(id))
    }

    /// Every source, in the order of adding.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (SourceId, &Source<'s>)> {
        self.entries.iter().enumerate().map(|(index, source)| (self.id_of(index), source))
    }

    /// The directives that led to `id`, the nearest first.
    pub fn include_chain(&self, id: SourceId) -> impl Iterator<Item = Location> {
        let includer = |id| self.get(id)?.included_at;
        std::iter::successors(includer(id), move |at| includer(at.source))
    }

    /// The file that `path` means when it is written in the source `from`.
    pub fn resolve(&self, from: SourceId, path: impl AsRef<Path>) -> PathBuf {
        let folder = self.get(from).and_then(|source| Path::new(&source.name).parent());
        folder.unwrap_or(Path::new("")).join(path)
    }

    /// The latest source whose name is `path`, however that is spelt.
    pub fn find(&self, path: impl AsRef<Path>) -> Option<SourceId> {
        let index = self.entries.iter().rposition(|source| source.is_file(path.as_ref()))?;
        Some(self.id_of(index))
    }

    pub(crate) fn rename_first(&mut self, name: String) {
        self.entries[0].name = name;
    }

    /// Leaves the first source with no text, and gives what it had.
    pub(crate) fn take_first_text(&mut self) -> Text<'s> {
        self.entries.first_mut().and_then(|source| source.text.take()).unwrap_or_default()
    }

    /// Replaces the first source's text, or for a stream the part that is at hand.
    pub(crate) fn replace_first_text(&mut self, text: Text<'s>) {
        self.replace(self.first, text);
    }

    /// Prepares for a stream's text to be replaced by the part from `offset` on.
    pub(crate) fn slide_window(&mut self, offset: usize, keep: impl Iterator<Item = usize>) {
        let source = &mut self.entries[0];
        let position = |offset| source.line_column(offset, Unit::Chars);
        let mut landmarks: Vec<_> =
            keep.filter(|&at| at < offset).map(|at| (at, position(at))).collect();
        landmarks.sort_unstable();
        source.window = Window { offset, position: position(offset), landmarks };
    }

    /// The same map with no borrow.
    pub fn into_owned(self) -> Sources<'static> {
        let owned = |source: Source<'s>| Source {
            name: source.name,
            text: source.text.map(Text::into_owned),
            included_at: source.included_at,
            lines: source.lines,
            window: source.window,
        };
        let entries = self.entries.into_iter().map(owned).collect();
        Sources { entries, first: self.first, gap: self.gap }
    }
}

impl<'s> Index<SourceId> for Sources<'s> {
    type Output = Source<'s>;

    fn index(&self, id: SourceId) -> &Source<'s> {
        self.get(id).expect("this source is of another map")
    }
}

/// Its text, so that a source can be parsed.
impl<'s> From<Source<'s>> for Text<'s> {
    fn from(source: Source<'s>) -> Self {
        source.text.unwrap_or_default()
    }
}

impl<'s> Source<'s> {
    /// The name that messages give this source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, unless it was released.
    pub fn text(&self) -> Option<&Text<'s>> {
        self.text.as_ref()
    }

    /// The directive that brought this source in.
    pub fn included_at(&self) -> Option<Location> {
        self.included_at
    }

    /// The line and column of `offset`. Once the text is released, columns count bytes.
    ///
    /// A stream forgets the text that it has passed, and all positions there but those that its
    /// lexer's messages point at. Any other counts as the first that is left.
    pub fn line_column(&self, offset: usize, unit: Unit) -> LineColumn {
        let Window { offset: base, position: origin, landmarks } = &self.window;
        if let Ok(index) = landmarks.binary_search_by_key(&offset, |&(offset, _)| offset) {
            return landmarks[index].1;
        }
        let (lines, offset) = (self.lines(), offset.saturating_sub(*base));
        let LineColumn { line, column } = match &self.text {
            Some(text) => lines.line_column(text.as_bytes(), offset, unit),
            None => {
                let line = lines.starts.partition_point(|&start| start <= offset).max(1);
                LineColumn { line, column: 1 + offset.saturating_sub(lines.starts[line - 1]) }
            }
        };
        let indent = if line == 1 { origin.column - 1 } else { 0 };
        LineColumn { line: line + origin.line - 1, column: column + indent }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        let name = Path::new(&self.name);
        name.file_name() == path.file_name() && files::identity(name) == files::identity(path)
    }

    /// The offset in the source of the first byte of [`text`](Self::text).
    #[cfg(feature = "render")]
    pub(crate) fn base(&self) -> usize {
        self.window.offset
    }

    fn lines(&self) -> &LineIndex {
        let bytes = self.text.as_ref().map_or(&[][..], Text::as_bytes);
        self.lines.get_or_init(|| LineIndex::new(bytes))
    }
}
