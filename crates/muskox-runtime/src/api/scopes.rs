//! A table of names in nested scopes, for hooks that must tell a type's name from a variable's.

use std::collections::HashMap;

/// What each name means in the innermost scope that declares it.
///
/// ```
/// let mut types = muskox::Scopes::new();
/// types.declare("T", ());
/// types.enter();
/// types.hide("T"); // a variable called T
/// assert!(!types.contains("T"));
/// types.leave();
/// assert!(types.contains("T"));
/// ```
#[derive(Clone, Debug)]
pub struct Scopes<T = ()> {
    meanings: HashMap<Box<str>, T>,
    declared: Filter,
    /// Each change inside a scope, with the meaning that it replaced.
    replaced: Vec<(Box<str>, Option<T>)>,
    /// For each open scope, how many changes came before it.
    entered: Vec<usize>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Scopes {
            meanings: HashMap::new(),
            declared: Filter([0; 64]),
            replaced: Vec::new(),
            entered: Vec::new(),
        }
    }
}

/// A bit for each name that was ever declared. A lexer's hook asks about every name and most have
/// no meaning, so this spares them the map's hash, which is slow because it resists collisions.
#[derive(Clone, Debug)]
struct Filter([u64; 64]);

impl Filter {
    /// The word and the bit of `name`, from its length and three of its bytes.
    #[inline]
    fn place(name: &str) -> (usize, u64) {
        let (bytes, length) = (name.as_bytes(), name.len());
        let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
        let key = [length as u8, byte(0), byte(length / 2), byte(length.wrapping_sub(1))];
        let hash = u32::from_le_bytes(key).wrapping_mul(0x9E37_79B1) >> 20;
        (hash as usize / 64, 1 << (hash % 64))
    }

    fn add(&mut self, name: &str) {
        let (word, bit) = Self::place(name);
        self.0[word] |= bit;
    }

    #[inline]
    fn may_have(&self, name: &str) -> bool {
        let (word, bit) = Self::place(name);
        self.0[word] & bit != 0
    }
}

impl<T> Scopes<T> {
    /// Only the outermost scope, with no names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `name` a meaning until the current scope is left.
    pub fn declare(&mut self, name: &str, meaning: T) {
        self.declared.add(name);
        let old = self.meanings.insert(name.into(), meaning);
        if !self.entered.is_empty() {
            self.replaced.push((name.into(), old));
        }
    }

    /// Takes any meaning from `name` until the current scope is left.
    pub fn hide(&mut self, name: &str) {
        if !self.declared.may_have(name) {
            return;
        }
        let old = self.meanings.remove_entry(name).filter(|_| !self.entered.is_empty());
        self.replaced.extend(old.map(|(name, meaning)| (name, Some(meaning))));
    }

    /// What `name` means here.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.declared.may_have(name).then(|| self.meanings.get(name))?
    }

    /// Whether `name` has a meaning here.
    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Each name that has a meaning here, with that meaning, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        let mut all =
            Vec::from_iter(self.meanings.iter().map(|(name, meaning)| (&**name, meaning)));
        all.sort_unstable_by_key(|&(name, _)| name);
        all.into_iter()
    }

    /// Opens a scope.
    pub fn enter(&mut self) {
        self.entered.push(self.replaced.len());
    }

    /// Undoes all that was declared and hidden since the matching [`enter`](Self::enter). In the
    /// outermost scope it does nothing, and returns `false`.
    pub fn leave(&mut self) -> bool {
        let Some(count) = self.entered.pop() else { return false };
        for (name, old) in self.replaced.drain(count..).rev() {
            match old {
                Some(meaning) => self.meanings.insert(name, meaning),
                None => self.meanings.remove(&name),
            };
        }
        true
    }

    /// How many scopes are open inside the outermost.
    pub fn depth(&self) -> usize {
        self.entered.len()
    }
}
