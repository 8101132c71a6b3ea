//! Gives every comment one owner, so that a formatter can print each exactly once.

use std::iter::successors;

use super::{Element, Node, Token, Tree};

/// A comment, and the node that it goes with.
///
/// ```
/// let language = muskox::load_str(r#"
///     skip  Space = /\s+/;
///     skip  Comment = /#.*/;
///     token Name = /[a-z]+/;
///     List = "(" list(items:Item, ",") ")";
///     Item = Name;
/// "#)?;
/// let tree = language.parse("(a, # about a\n b)");
/// let comment = tree.comments().next().unwrap();
/// assert_eq!((comment.owner().text(), comment.placement()), ("a", muskox::Placement::After));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment<'t> {
    token: Token<'t>,
    owner: Node<'t>,
    placement: Placement,
}

/// Where a comment stands, seen from its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Placement {
    /// It leads up to the node.
    Before,
    /// It is between two of the node's children, and goes with neither.
    Inside,
    /// It follows the node, or the separator after the node.
    After,
}

/// A comment by its indexes. They sort by owner, and then as the text does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Owned {
    owner: u32,
    token: u32,
    placement: Placement,
}

impl<'t> Comment<'t> {
    /// Its token.
    pub fn token(self) -> Token<'t> {
        self.token
    }

    /// Its text, with no white space around it.
    pub fn text(self) -> &'t str {
        self.token.text().trim_ascii()
    }

    /// The node that it goes with.
    pub fn owner(self) -> Node<'t> {
        self.owner
    }

    /// Where it stands.
    pub fn placement(self) -> Placement {
        self.placement
    }

    /// How many line breaks come between it and the text before: 0 on the same line, and 2 or more
    /// after blank lines.
    pub fn line_breaks_before(self) -> usize {
        line_breaks_before(self.token)
    }

    /// The same for the text after it.
    pub fn line_breaks_after(self) -> usize {
        line_breaks_after(self.token)
    }
}

impl<'t> Node<'t> {
    /// The comments that it owns, in order. The first call on a tree takes time for the whole tree.
    pub fn comments(self) -> impl DoubleEndedIterator<Item = Comment<'t>> + ExactSizeIterator {
        let all = self.tree.owned_comments();
        let rest = &all[all.partition_point(|it| it.owner < self.index)..];
        let own = &rest[..rest.partition_point(|it| it.owner == self.index)];
        own.iter().map(move |&owned| self.tree.comment(owned))
    }
}

impl Tree<'_> {
    /// Every comment, in order. A comment is trivia that is more than white space or a backslash,
    /// and that recovery did not skip.
    pub fn comments(&self) -> impl Iterator<Item = Comment<'_>> {
        let mut all = self.owned_comments().to_vec();
        all.sort_unstable_by_key(|it| it.token);
        all.into_iter().map(|owned| self.comment(owned))
    }

    fn comment(&self, Owned { owner, token, placement }: Owned) -> Comment<'_> {
        Comment { token: self.token(token), owner: self.node(owner), placement }
    }

    pub(super) fn find_owners(&self) -> Vec<Owned> {
        let mut owned = Vec::new();
        let mut previous = None;
        let mut between = Vec::new();
        for token in self.tokens() {
            if token.is_code() {
                self.share_out(previous, &between, Some(token), &mut owned);
                between.clear();
                previous = Some(token);
            } else if token.is_comment() {
                between.push(token);
            }
        }
        self.share_out(previous, &between, None, &mut owned);
        owned.sort_unstable();
        owned
    }

    /// Finds owners for the comments between two tokens. Those that end the first token's line
    /// look back, and the others look ahead. Each takes the other way if no node lies in its own.
    fn share_out(
        &self,
        previous: Option<Token<'_>>,
        comments: &[Token<'_>],
        next: Option<Token<'_>>,
        owned: &mut Vec<Owned>,
    ) {
        let Some(&first) = comments.first() else { return };
        let on_its_line = comments.iter().take_while(|&&it| line_breaks_before(it) == 0).count();
        let ends_line = next.is_none()
            || on_its_line < comments.len()
            || comments.last().is_some_and(|&last| line_breaks_after(last) > 0);
        let trailing = if ends_line { on_its_line } else { 0 };
        let after = previous.and_then(ended_by).map(|node| (node, Placement::After));
        let before = next.and_then(begun_by).map(|node| (node, Placement::Before));
        for (index, comment) in comments.iter().enumerate() {
            let nearest = if index < trailing { after.or(before) } else { before.or(after) };
            let (owner, placement) = nearest.unwrap_or_else(|| match first.parent() {
                Some(parent) => (parent, Placement::Inside),
                None if previous.is_none() => (self.root(), Placement::Before),
                None => (self.root(), Placement::After),
            });
            owned.push(Owned { owner: owner.index, token: comment.index, placement });
        }
    }
}

/// The outermost node that begins with a token, but not the root.
fn begun_by(token: Token<'_>) -> Option<Node<'_>> {
    let begins = |node: &Node<'_>| Element::Node(*node).code().next() == Some(token);
    let around = successors(token.parent(), |node| node.parent());
    around.take_while(|node| begins(node) && node.parent().is_some()).last()
}

/// The outermost node, but not the root, that ends with a token or just before a separator.
fn ended_by(token: Token<'_>) -> Option<Node<'_>> {
    let parent = token.parent()?;
    let is_separator = parent.is_separated_by(token.into()) && last_code(parent) != Some(token);
    let before = || successors(token.previous(), |it| it.previous()).find(|it| it.is_code());
    let last = if is_separator { before()? } else { token };
    let innermost = last.parent()?;
    // A block that ends only with its indentation does not own what follows its last line.
    let is_alike = |node: Node<'_>| {
        node.token_range().end == innermost.token_range().end
            || !node.bytes().iter().rev().any(|&byte| byte == b'\n')
    };
    let ends = |node: &Node<'_>| last_code(*node) == Some(last) && is_alike(*node);
    let around = successors(Some(innermost), |node| node.parent());
    around.take_while(|node| ends(node) && node.parent().is_some()).last()
}

fn last_code(node: Node<'_>) -> Option<Token<'_>> {
    Element::Node(node).code().next_back()
}

fn line_breaks_before(token: Token<'_>) -> usize {
    let start = token.span().end - token.bytes().trim_ascii_start().len();
    count_line_breaks(token.tree.bytes()[..start].iter().rev())
}

fn line_breaks_after(token: Token<'_>) -> usize {
    let end = token.span().start + token.bytes().trim_ascii_end().len();
    count_line_breaks(token.tree.bytes()[end..].iter())
}

fn count_line_breaks<'b>(bytes: impl Iterator<Item = &'b u8>) -> usize {
    bytes.take_while(|byte| byte.is_ascii_whitespace()).filter(|&&byte| byte == b'\n').count()
}
