//! Parses the files of one [`Sources`], so that all their trees share its ids.
//!
//! A parse numbers its own input and includes from 0. Its tree is then given the ids that they have
//! in the shared map, so the lexer and the parser need know of none.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::Tree;
use crate::source::{Source, SourceId, Sources};

impl<'s> Sources<'s> {
    /// Parses one source by calling `parse`. Every location in the tree and in its messages is then
    /// one in this map, to which any files that it includes are added.
    ///
    /// ```
    /// # let json = muskox::load("grammars/json.mox")?;
    /// let mut sources = muskox::Sources::new();
    /// sources.add("a.json", "[1]");
    /// let second = sources.add("b.json", "[1 2]");
    /// let tree = sources.parse(second, |source| json.parse(source));
    /// assert!(tree.errors()[0].render_in(&sources).contains("b.json:1:4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// While `parse` runs, its hooks see the source as [`SourceId::FIRST`].
    ///
    /// # Panics
    /// If the source is not in this map.
    pub fn parse<T: AsMut<Tree<'s>>>(
        &mut self,
        id: SourceId,
        parse: impl FnOnce(Source<'s>) -> T,
    ) -> T {
        let mut tree = parse(self[id].clone());
        tree.as_mut().join(self, id);
        tree
    }

    /// Does as [`parse`](Self::parse) for each source that no other includes, on all cores. The
    /// trees are in the order of the sources.
    pub fn parse_all<T: AsMut<Tree<'s>> + Send>(
        &mut self,
        parse: impl Fn(Source<'s>) -> T + Sync,
    ) -> Vec<T> {
        let files = Vec::from_iter(self.iter().filter(|(_, it)| it.included_at().is_none()));
        let next = AtomicUsize::new(0);
        let work = || {
            let taken = std::iter::from_fn(|| files.get(next.fetch_add(1, Ordering::Relaxed)));
            Vec::from_iter(taken.map(|&(id, source)| (id, parse(source.clone()))))
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut trees = thread::scope(|scope| {
            let others = Vec::from_iter((1..cores.min(files.len())).map(|_| scope.spawn(work)));
            let mut trees = work();
            for other in others {
                trees.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            trees
        });
        trees.sort_by_key(|&(id, _)| id);
        trees.iter_mut().for_each(|(id, tree)| tree.as_mut().join(self, *id));
        trees.into_iter().map(|(_, tree)| tree).collect()
    }
}

impl<'s> Tree<'s> {
    /// Makes it the tree of the source `id` in `shared`.
    fn join(&mut self, shared: &mut Sources<'s>, id: SourceId) {
        let renumbered = self.sources.join(shared, id);
        self.renumber(renumbered);
    }

    /// Gives it the name and the id of another tree's source.
    pub(crate) fn take_place_of(&mut self, old: &Tree<'_>) {
        let name = old.sources[old.source()].name();
        let renumbered = self.sources.renumber(old.source(), name, old.source().0);
        self.renumber(renumbered);
    }

    fn renumber(&mut self, renumbered: impl Fn(SourceId) -> SourceId) {
        self.tokens.renumber(&renumbered);
        for message in self.errors.iter_mut().chain(&mut self.warnings) {
            message.locations_mut().for_each(|at| at.source = renumbered(at.source));
        }
    }
}

impl<'s> AsRef<Tree<'s>> for Tree<'s> {
    fn as_ref(&self) -> &Tree<'s> {
        self
    }
}

impl<'s> AsMut<Tree<'s>> for Tree<'s> {
    fn as_mut(&mut self) -> &mut Tree<'s> {
        self
    }
}
