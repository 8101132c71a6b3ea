//! Changes a case's text by whole nodes and lines, since a change of bytes seldom leaves it clean.

use muskox::{Node, Span, Tree};

use crate::case::{Case, Choices, HEADER, noise};

/// Makes the target's fuzzer use [`mutate`] and [`cross`].
#[macro_export]
macro_rules! mutate_by_nodes {
    () => {
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            match $crate::mutate::mutate(env!("CARGO_BIN_NAME"), &data[..size], seed) {
                Some(new) if new.len() <= most => $crate::mutate::copy(&new, data),
                _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
            }
        });
        libfuzzer_sys::fuzz_crossover!(|data: &[u8], other: &[u8], out: &mut [u8], seed: u32| {
            let new = $crate::mutate::cross(env!("CARGO_BIN_NAME"), data, other, seed);
            new.map_or(0, |new| $crate::mutate::copy(&new, out))
        });
    };
}

/// What the ready languages skip.
const TRIVIA: [&str; 10] =
    [" ", "\n", "\r\n", "\n  ", "/*c*/", " /*\n*/ ", " // d\n", " # e\n", "--[[f]]", " -- g\n"];

/// Copies as much as fits, and returns how much that is.
pub fn copy(new: &[u8], out: &mut [u8]) -> usize {
    let length = new.len().min(out.len());
    out[..length].copy_from_slice(&new[..length]);
    length
}

/// Nothing, where libFuzzer is to change some bytes instead.
pub fn mutate(target: &str, data: &[u8], seed: u32) -> Option<Vec<u8>> {
    let noise = noise(seed.into(), 2 * HEADER);
    let choices = &mut Choices::new(&noise);
    let case = Case::new(data)?;
    match choices.below(8) {
        0..3 => return None,
        3 => {
            let mut data = data.to_vec();
            data[1 + choices.below(HEADER - 1)] = choices.byte();
            return Some(data);
        }
        // Coverage hardly tells one invented grammar from another, so it would try few of them.
        _ if case.subject(target).is_none() => return Some([&data[..1], &noise[1..]].concat()),
        _ => {}
    }
    let tree = parse(target, &case)?;
    let node = any_node(&tree, choices);
    let (span, text) = (node.span(), node.bytes());
    Some(match choices.below(8) {
        0 => replace(data, span, b""),
        1 => replace(data, span, &[b"(", text, b")"].concat()),
        2 => replace(data, span, &text.repeat(2)),
        3 => replace(data, span, like(node, &tree, choices).bytes()),
        4 => replace(data, line_at(tree.bytes(), span.start), b""),
        // A short text is quick to run, and to understand.
        5 => replace(data, Span::new(0, tree.bytes().len()), text),
        _ => {
            let token = tree.tokens().nth(choices.below(tree.tokens().len()))?;
            replace(data, Span::at(token.span().end), choices.pick(&TRIVIA).as_bytes())
        }
    })
}

/// Puts a node of `other`, read in the language of `data`, in the place of one like it.
pub fn cross(target: &str, data: &[u8], other: &[u8], seed: u32) -> Option<Vec<u8>> {
    let noise = noise(seed.into(), 16);
    let choices = &mut Choices::new(&noise);
    let case = Case::new(data)?;
    let tree = parse(target, &case)?;
    let donor = parse(target, &Case { line: case.line, ..Case::new(other)? })?;
    let node = any_node(&tree, choices);
    Some(replace(data, node.span(), like(node, &donor, choices).bytes()))
}

fn parse<'d>(target: &str, case: &Case<'d>) -> Option<Tree<'d>> {
    Some(case.subject(target)?.language.parser().stop_at_first_error().parse(case.halves().0))
}

fn any_node<'t>(tree: &'t Tree<'t>, choices: &mut Choices<'_>) -> Node<'t> {
    choices.pick(&Vec::from_iter(tree.root().descendants()))
}

/// A node of `tree` that is of the same kind as `node`, or has a parent that is as its parent.
fn like<'t>(node: Node<'_>, tree: &'t Tree<'t>, choices: &mut Choices<'_>) -> Node<'t> {
    let parent = |node: Node<'_>| node.parent().map(Node::kind);
    let is_like = |other: &Node<'_>| other.kind() == node.kind() || parent(*other) == parent(node);
    let nodes = Vec::from_iter(tree.root().descendants().filter(is_like));
    if nodes.is_empty() { any_node(tree, choices) } else { choices.pick(&nodes) }
}

fn line_at(text: &[u8], offset: usize) -> Span {
    let start = text[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let length = text[start..].split_inclusive(|&byte| byte == b'\n').next().map_or(0, <[u8]>::len);
    Span::new(start, start + length)
}

fn replace(data: &[u8], span: Span, text: &[u8]) -> Vec<u8> {
    [&data[..HEADER + span.start], text, &data[HEADER + span.end..]].concat()
}
