//! Compares the tokens of two lexers. It uses no other crate, so its test builds without the peers.

use std::collections::BTreeMap;

/// Each tool numbers its kinds in its own way, so two agree if their numbers pair off one to one.
#[derive(Default)]
pub struct KindPairs {
    forward: BTreeMap<u16, u16>,
    backward: BTreeMap<u16, u16>,
}

impl KindPairs {
    /// Returns the offset of the first token at which the lists differ.
    pub fn first_difference(&mut self, ours: &[(u16, u32)], theirs: &[(u16, u32)]) -> Option<u32> {
        let mut start = 0;
        for (&(our_kind, our_end), &(their_kind, their_end)) in ours.iter().zip(theirs) {
            if our_end != their_end
                || *self.forward.entry(our_kind).or_insert(their_kind) != their_kind
                || *self.backward.entry(their_kind).or_insert(our_kind) != our_kind
            {
                return Some(start);
            }
            start = our_end;
        }
        (ours.len() != theirs.len()).then_some(start)
    }
}

#[cfg(test)]
mod tests {
    use super::KindPairs;

    #[test]
    fn tokens_agree_only_up_to_a_renaming_of_kinds() {
        let difference =
            |theirs| KindPairs::default().first_difference(&[(0, 2), (1, 3), (0, 7)], theirs);
        assert_eq!(difference(&[(8, 2), (5, 3), (8, 7)]), None);
        assert_eq!(difference(&[(8, 2), (5, 4), (8, 7)]), Some(2), "another end");
        assert_eq!(difference(&[(8, 2), (8, 3), (8, 7)]), Some(2), "two kinds merged");
        assert_eq!(difference(&[(8, 2), (5, 3), (9, 7)]), Some(3), "one kind split");
        assert_eq!(difference(&[(8, 2), (5, 3)]), Some(3), "a token lost");
    }
}
