//! The mistakes that people make, each in any language that has a place for it.

use muskox::{Span, Token, Tree};
use oberon_programs::Random;

/// One change to a good file.
pub struct Mistake {
    pub span: Span,
    pub text: String,
}

pub struct Kind {
    pub name: &'static str,
    /// Makes one at a random place, if the file has any.
    pub make: fn(&Tree<'_>, &mut Random) -> Option<Mistake>,
}

pub const KINDS: &[Kind] = &[
    Kind { name: "Lost `)`", make: |tree, random| lost_token(tree, random, &[")"]) },
    Kind {
        name: "Lost `}` or `end`",
        make: |tree, random| lost_token(tree, random, &["}", "end", "END"]),
    },
    Kind { name: "Half-typed line", make: half_typed_line },
    Kind { name: "Lost quote", make: lost_quote },
    Kind { name: "Open comment or docstring", make: open_comment },
    Kind { name: "Wrong indent", make: wrong_indent },
    Kind { name: "Tab", make: tab },
    Kind { name: "Merge markers", make: merge_markers },
    Kind { name: "Deleted line", make: deleted_line },
    Kind { name: "Truncated file", make: truncated_file },
];

fn deletion(start: usize, end: usize) -> Mistake {
    Mistake { span: Span::new(start, end), text: String::new() }
}

fn choose<T: Copy>(choices: impl Iterator<Item = T>, random: &mut Random) -> Option<T> {
    let choices = Vec::from_iter(choices);
    (!choices.is_empty()).then(|| random.pick(&choices))
}

fn code<'t>(tree: &'t Tree<'_>) -> impl Iterator<Item = Token<'t>> {
    tree.tokens().filter(|token| !token.is_trivia() && !token.span().is_empty())
}

/// Where the line starts, if only indentation comes before `offset` in it.
pub fn line_begun_at(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// Where the line after the one at `offset` starts.
fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |index| offset + index + 1)
}

/// The start of a line that begins with code, and its first token.
fn code_line<'t>(tree: &'t Tree<'_>, random: &mut Random) -> Option<(usize, Token<'t>)> {
    let text = tree.text();
    choose(code(tree).filter_map(|it| Some((line_begun_at(text, it.span().start)?, it))), random)
}

fn lost_token(tree: &Tree<'_>, random: &mut Random, texts: &[&str]) -> Option<Mistake> {
    let span = choose(code(tree).filter(|token| texts.contains(&token.text())), random)?.span();
    Some(deletion(span.start, span.end))
}

/// Cuts a line short after one of its tokens.
fn half_typed_line(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let (start, _) = code_line(tree, random)?;
    let end = start + tree.text()[start..next_line(tree.text(), start)].trim_end().len();
    let ends = code(tree).map(|token| token.span().end).filter(|at| (start + 1..end).contains(at));
    Some(deletion(choose(ends, random)?, end))
}

/// Deletes either quote of a string of one line.
fn lost_quote(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let is_string = |token: &Token<'_>| match token.bytes() {
        [first @ (b'"' | b'\''), second, .., last] => {
            first == last && first != second && !token.text().contains('\n')
        }
        _ => false,
    };
    let span = choose(code(tree).filter(is_string), random)?.span();
    let offset = random.pick(&[span.start, span.end - 1]);
    Some(deletion(offset, offset + 1))
}

/// Deletes the closer of a comment or a string that can take several lines.
fn open_comment(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let pairs = [
        ("\"\"\"", "\"\"\""),
        ("'''", "'''"),
        ("/*", "*/"),
        ("(*", "*)"),
        ("[[", "]]"),
        ("--[[", "]]"),
        ("`", "`"),
    ];
    let closer = |token: Token<'_>| {
        let is_around = |(opener, closer): &&(&str, &str)| {
            token.text().strip_prefix(opener).is_some_and(|it| it.ends_with(closer))
        };
        pairs
            .iter()
            .find(is_around)
            .map(|(_, closer)| (token.span().end - closer.len(), token.span().end))
    };
    choose(tree.tokens().filter_map(closer), random).map(|(start, end)| deletion(start, end))
}

fn reindented(
    tree: &Tree<'_>,
    random: &mut Random,
    change: impl Fn(usize) -> String,
) -> Option<Mistake> {
    let (start, first) = code_line(tree, random)?;
    let span = Span::new(start, first.span().start);
    Some(Mistake { span, text: change(span.len()) })
}

/// Moves a line by one, two or four columns, or to the margin.
fn wrong_indent(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let shift = random.pick(&[1, 2, 4, -1, -2, -4, isize::MIN]);
    reindented(tree, random, |width| " ".repeat(width.saturating_add_signed(shift)))
}

/// Indents a line with a tab for each four spaces.
fn tab(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    reindented(tree, random, |width| "\t".repeat(width / 4))
}

/// Makes a few lines one side of a conflict. The other side lacks the last of them, or repeats it.
fn merge_markers(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let (text, (start, _)) = (tree.text(), code_line(tree, random)?);
    let last = (0..random.below(4)).fold(start, |offset, _| next_line(text, offset));
    let end = next_line(text, last);
    let ours = Some(&text[start..end]).filter(|it| it.ends_with('\n'))?;
    let theirs = text[start..last].to_owned() + &text[last..end].repeat(random.pick(&[0, 2]));
    let text = format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> topic\n");
    Some(Mistake { span: Span::new(start, end), text })
}

fn deleted_line(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let (start, _) = code_line(tree, random)?;
    Some(deletion(start, next_line(tree.text(), start)))
}

fn truncated_file(tree: &Tree<'_>, random: &mut Random) -> Option<Mistake> {
    let (start, _) = choose(tree.text().char_indices(), random)?;
    Some(deletion(start, tree.text().len()))
}
