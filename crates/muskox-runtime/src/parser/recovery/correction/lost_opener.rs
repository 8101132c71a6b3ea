//! Suspects that lines are indented as a block, and end in a closer, but nothing opens them.
//!
//! The error may come inside such a block. Or its closer ends the pair around it, whose own closer
//! ends the next, and so on until one is left over. Then the chain leads back to the block.

use super::broken_line::with_borrowed_header;
use super::line::Line;
use super::pairs::{misaligned_pairs, open_pairs};
use super::suspect::{Evidence, Scene, Suspect, TextEdit};
use crate::diagnostic::quoted;
use crate::lexer::lex_alone;
use crate::source::Span;
use crate::tables::TokenKind;

/// How many of the blocks around an error are looked at, and how many lines they may take.
const LEVELS: usize = 3;
const LONGEST_BLOCK: usize = 2000;
const LONGEST_CLOSER: usize = 16;

/// The closer that a line begins with.
#[derive(Clone, Copy)]
struct Closer<'t> {
    line: Line<'t>,
    kind: TokenKind,
    span: Span,
}

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    // An input that ends too soon has no lack of openers.
    if scene.is_at_end() {
        return Vec::new();
    }
    let closers = first_of_chain(scene).into_iter().chain(unopened_around(scene));
    closers.flat_map(|closer| openings(scene, closer)).collect()
}

impl<'t> Closer<'t> {
    /// The line may lie past what has been lexed.
    fn of(scene: Scene<'_>, line: Line<'t>) -> Option<Self> {
        let start = &line.content()[..line.content().len().min(LONGEST_CLOSER)];
        let (tokens, _) = lex_alone(scene.tree.language(), start);
        let token = tokens.first().filter(|token| scene.vocabulary().is_closer(token.kind))?;
        Some(Closer {
            line,
            kind: token.kind,
            span: Span::new(line.first, line.first + token.span.len()),
        })
    }
}

/// The first closer that stands too deep, in the chain that leads to the error.
fn first_of_chain(scene: Scene<'_>) -> Option<Closer<'_>> {
    let mut first = Closer::of(scene, scene.line);
    for (pair, width) in misaligned_pairs(scene) {
        if width > pair.width && first.is_none_or(|later| later.line.width() == pair.width) {
            first = Closer::of(scene, Line::at(scene.text, pair.closer.span().start));
        }
    }
    first
}

/// The closers of the blocks around the error, for which no pair is open.
fn unopened_around(scene: Scene<'_>) -> Vec<Closer<'_>> {
    let open = open_pairs(scene);
    let mut closers = Vec::new();
    let mut width = scene.line.width();
    for line in scene.line.following().take(LONGEST_BLOCK) {
        if line.width() < width && closers.len() < LEVELS {
            width = line.width();
            let is_opened =
                |kind| open.iter().any(|it| (it.width, it.closer.kind()) == (width, kind));
            closers.extend(Closer::of(scene, line).filter(|closer| !is_opened(closer.kind)));
        }
    }
    closers
}

/// Opens the block at the end of the line before it, or by another block's header. Failing that,
/// skips its closer.
fn openings(scene: Scene<'_>, closer: Closer<'_>) -> Vec<Suspect> {
    let body = first_line_inside(scene, closer.line);
    let last = scene.token_before(body.first);
    let evidence = if body.start < closer.line.start { Evidence::Strong } else { Evidence::Weak };
    let mut error = match closer.span.start <= scene.span.start {
        true => scene.blame(
            closer.span,
            format!("this {} closes nothing", quoted(&scene.text[closer.span])),
        ),
        false => scene.error.clone(),
    };
    error = error.with_label(Span::at(body.first), "by its indentation, a block begins here");
    if let Some(last) = last {
        error = error.with_label(last.span(), "this does not open it");
    }
    let suspect = |edits| Suspect { evidence, edits, errors: vec![error.clone()] };
    let added = with_borrowed_header(scene, closer.line, TextEdit::skip(body.start, body.start));
    let mut suspects = Vec::from_iter(added.map(suspect));
    if let Some(last) = last {
        let header = Line::at(scene.text, last.span().start);
        let is_whole = scene.vocabulary().is_closer(last.kind()) && last.bytes() != b")"
            || matches!(last.bytes(), b";" | b"," | b"{" | b"[");
        let tokens = &scene.tree.language().tables().tokens;
        let opener = scene
            .vocabulary()
            .opener(closer.kind)
            .and_then(|it| tokens[it.index()].literal.as_ref());
        let opened = opener.map(|opener| {
            let error = error.clone().with_help(format!("insert {}", quoted(opener.as_bytes())));
            Suspect::offering(
                evidence,
                TextEdit::insert(last.span().end, format!(" {opener}")),
                error,
            )
        });
        // A line that looks whole is no header, so the header is likelier lost than its opener.
        let place = if is_whole { suspects.len() } else { 0 };
        suspects.splice(place..place, opened);
        if !is_whole && header.width() == closer.line.width() && header.after <= body.start {
            let replaced =
                with_borrowed_header(scene, header, TextEdit::skip(header.start, header.after));
            suspects.extend(replaced.map(suspect));
        }
    }
    let removal = error.clone().with_help(format!("remove {}", quoted(&scene.text[closer.span])));
    let edit = TextEdit::skip(closer.span.start, closer.span.end);
    suspects.push(Suspect::offering(evidence, edit, removal));
    suspects
}

/// The first line of the block that `closer` ends, or that line itself if the block is empty.
fn first_line_inside<'t>(scene: Scene<'_>, closer: Line<'t>) -> Line<'t> {
    let is_code =
        |line: &Line<'_>| line.start > scene.span.start || scene.first_token(*line).is_some();
    let is_deeper = |line: &Line<'_>| line.width() > closer.width();
    let inside = closer.preceding().take(LONGEST_BLOCK).filter(is_code).take_while(is_deeper);
    let Some(first) = inside.last() else { return closer };
    let comments = first.preceding().take_while(|it| !is_code(it) && it.width() >= first.width());
    comments.last().unwrap_or(first)
}
