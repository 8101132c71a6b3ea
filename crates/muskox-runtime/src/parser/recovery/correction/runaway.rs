//! Suspects a token that has taken too much: a string or a comment that lacks its end, or two
//! tokens that were written as one.
//!
//! The grammar does not say what closes a token. A closer is taken to mirror its opener, and the
//! lexer is asked whether it does.

use std::iter::{once, successors};

use super::line::Line;
use super::suspect::{Evidence, Scene, Suspect, TextEdit, is_code};
use crate::diagnostic::{Diagnostic, quoted};
use crate::lexer::lex_alone;
use crate::source::Span;
use crate::tokens::Lexeme;
use crate::tree::Token;

const QUOTES: [u8; 3] = *b"\"'`";
const LONGEST_OPENER: usize = 8;
/// How many places are tried for one closer.
const PLACES: usize = 120;
/// A token that took the next opener for its closer makes an error within so many lines.
const NEAR_LINES: usize = 3;
/// A longer line is not written by hand.
const LONGEST_LINE: usize = 2000;

pub(super) fn suspects(scene: Scene<'_>) -> Vec<Suspect> {
    let mut suspects = Vec::from_iter(run_together(scene));
    let runaways = runaways(scene);
    let mut lines = Vec::from_iter(inverting_line(scene).map(|line| (line, Evidence::Strong)));
    // Where an opener is followed by code on its own line, that line lacks a quote.
    let openers = runaways.iter().map(|it| Line::at(scene.text, it.opener.start));
    for line in openers.chain([scene.line]) {
        if lines.iter().all(|(other, _)| other.start != line.start) {
            lines.push((line, Evidence::Weak));
        }
    }
    suspects.extend(lines.into_iter().flat_map(|(line, it)| lost_quote(scene, line, it)));
    suspects.extend(runaways.iter().flat_map(|runaway| runaway.closings(scene)));
    suspects.extend(never_opened(scene));
    // A longer token could hide the next mistake, and so get further than the right repair.
    suspects.retain(|suspect| suspect.evidence > Evidence::Weak || scene.has_sequel);
    suspects
}

/// Parts the token that does not fit, if it begins with punctuation that does.
fn run_together(scene: Scene<'_>) -> Option<Suspect> {
    let (language, found) = (scene.tree.language(), &scene.text[scene.span]);
    let kinds = scene.error.expected.iter().filter_map(|name| language.token_kind(name));
    let literals = kinds.filter_map(|kind| language.tables().tokens[kind.index()].literal.as_ref());
    let is_head = |head: &&[u8]| {
        head.len() < found.len() && found.starts_with(head) && head.iter().all(is_punctuation)
    };
    let head = literals.map(String::as_bytes).filter(is_head).max_by_key(|head| head.len())?;
    let help = format!("put a space after {}, or it is part of {}", quoted(head), quoted(found));
    let edit = TextEdit::insert(scene.span.start + head.len(), " ");
    Some(Suspect::offering(Evidence::Strong, edit, scene.error.clone().with_help(help)))
}

fn is_punctuation(byte: &u8) -> bool {
    byte.is_ascii_punctuation() && *byte != b'_'
}

/// Whether `text` is one token with no error.
fn is_token(scene: Scene<'_>, text: &[u8]) -> bool {
    let (tokens, errors) = lex_alone(scene.tree.language(), text);
    errors == 0 && tokens.first().is_some_and(|token| token.span.end == text.len())
}

/// The error for an opener, in the lexer's words if it has any.
fn unclosed(scene: Scene<'_>, opener: Span) -> Diagnostic {
    if scene.is_lexical() && scene.span.start == opener.start {
        return scene.error.clone();
    }
    let message = format!("this {} is not closed", quoted(&scene.text[opener]));
    Diagnostic::error("runaway-token", message).at(opener)
}

/// The last line from which on strings and code have changed places, if strings can span lines.
///
/// A true string of several lines leaves a quote without its partner on its first line, and on its
/// last. One that has run away ends on a line whose quotes are in pairs.
fn inverting_line(scene: Scene<'_>) -> Option<Line<'_>> {
    let is_uneven = |line, quote| quotes_in(scene.text, line, quote).len() % 2 == 1;
    tokens_back_from_error(scene).find_map(|token| {
        let line_end = memchr::memchr(b'\n', token.bytes()).filter(|_| is_code(token))?;
        let &quote = token.bytes()[..line_end].iter().find(|it| QUOTES.contains(it))?;
        let [first, last] =
            [token.span().start, token.span().end].map(|it| Line::at(scene.text, it));
        (is_uneven(first, quote) && !is_uneven(last, quote)).then_some(first)
    })
}

/// A line break inside a comment makes a layout token, and so an error, just before that comment.
fn tokens_back_from_error(scene: Scene<'_>) -> impl Iterator<Item = Token<'_>> {
    let blanks = scene.text[scene.span.start..].iter().take_while(|&&byte| byte == b' ').count();
    let last =
        scene.tree.token_at(scene.span.start + blanks).or_else(|| scene.tree.tokens().next_back());
    successors(last, |token| token.previous())
}

/// The offsets of a line's quotes of one kind, unless it is too long.
fn quotes_in(text: &[u8], line: Line<'_>, quote: u8) -> Vec<usize> {
    let span = Some(line.span()).filter(|span| span.len() <= LONGEST_LINE).unwrap_or_default();
    let is_quote = |&at: &usize| text[at] == quote && !is_escaped(&text[span.start..at]);
    span.range().filter(is_quote).collect()
}

/// Adds a quote to a line that has an odd number of them, at each likely place.
fn lost_quote(scene: Scene<'_>, line: Line<'_>, evidence: Evidence) -> Vec<Suspect> {
    let (text, span) = (scene.text, line.span());
    let is_broken = scene.is_lexical() && line.start == scene.line.start;
    let mut suspects = Vec::new();
    for quote in QUOTES {
        let quotes = quotes_in(text, line, quote);
        let is_uneven = quotes.len() % 2 == 1 || is_broken && quotes.contains(&scene.span.start);
        let is_triple = quotes.windows(3).any(|run| run[0] + 2 == run[2]);
        if !is_uneven || is_triple || !is_token(scene, &[quote, b'x', quote]) {
            continue;
        }
        let is_evident = is_broken || line.start == scene.line.start && fails_alone(scene, line);
        let evidence = if is_evident { Evidence::Strong } else { evidence };
        for place in places_in_line(text, near_error(scene, span)) {
            let before = quotes.partition_point(|&at| at < place);
            let single = |at: usize| Span::new(at, at + 1);
            let (error, label) = match quotes.get(before) {
                _ if before % 2 == 1 => (unclosed(scene, single(quotes[before - 1])), "end"),
                Some(&closer) => {
                    let message = format!("this {} has no partner", quoted(&[quote]));
                    (Diagnostic::error("runaway-token", message).at(single(closer)), "begin")
                }
                None => continue,
            };
            let error = error
                .with_label(Span::at(place), format!("it may {label} here"))
                .with_help(format!("insert {}", quoted(&[quote])));
            suspects.push(Suspect::offering(evidence, TextEdit::insert(place, [quote]), error));
        }
    }
    suspects
}

/// Whether a line has text that is no token, or only one that needs a context, such as a tag's text.
fn fails_alone(scene: Scene<'_>, line: Line<'_>) -> bool {
    let language = scene.tree.language();
    let (tokens, errors) = lex_alone(language, line.content());
    let is_stray = |token: &Lexeme| {
        QUOTES.contains(&line.content()[token.span.start])
            && language.tables().lexer.is_contextual(token.kind)
    };
    errors > 0 || tokens.iter().filter(|token| !token.span.is_empty()).any(is_stray)
}

/// The part of a line that is worth searching: all of it, unless it is long and holds the error.
fn near_error(scene: Scene<'_>, line: Span) -> Span {
    const BEFORE: usize = 100;
    const AFTER: usize = 30;
    if line.len() <= BEFORE + AFTER || !line.range().contains(&scene.span.start) {
        return line;
    }
    let start = line.start.max(scene.span.start.saturating_sub(BEFORE));
    Span::new(start, line.end.min(scene.span.start + AFTER))
}

fn is_escaped(before: &[u8]) -> bool {
    before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

/// Where a string could begin or end in a line. Those come first where brackets and separators
/// begin or end, and the later before the earlier.
fn places_in_line(text: &[u8], line: Span) -> Vec<usize> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let is_inside = |&at: &usize| is_word(text[at - 1]) && is_word(text[at]);
    let inner = (line.start + 1..line.end).rev().filter(|at| !is_inside(at));
    let mut places = Vec::from_iter(once(line.end).chain(inner).chain(once(line.start)));
    let closes = |byte: Option<&u8>| byte.is_none_or(|byte| b")]},;:\r\n".contains(byte));
    places.sort_by_key(|&at| !closes(text.get(at)) || closes(text[..at].last()));
    places.truncate(PLACES);
    places
}

/// A token of several lines that may have lost its closer.
struct Runaway {
    opener: Span,
    end: usize,
    closer: Vec<u8>,
    evidence: Evidence,
}

/// The token that the lexer could not finish, those that end just before the error, and the last
/// that holds its own opener. The earliest comes first.
fn runaways(scene: Scene<'_>) -> Vec<Runaway> {
    let near = scene.line.preceding().take(NEAR_LINES).last().unwrap_or(scene.line).start;
    let mut runaways = Vec::new();
    for token in tokens_back_from_error(scene) {
        let is_broken = scene.is_lexical() && token.span().start == scene.span.start;
        let obstacles = scene.error.labels.iter().filter(|_| is_broken);
        let span = obstacles.fold(token.span(), |span, label| span.cover(label.location.span));
        let text = &scene.text[span];
        let Some(line_end) = memchr::memchr(b'\n', text.trim_ascii()) else { continue };
        let holds_opener = holds_own_opener(text);
        if !(is_broken || holds_opener || span.end >= near) {
            continue;
        }
        let Some((length, closer)) = delimiters(scene, &text[..=line_end]) else { continue };
        let is_nested = holds_opener && closer != text[..length];
        let is_evident = is_broken
            || is_nested
            || span.end == scene.span.start
            || scene.span.is_empty() && span.start >= scene.span.start;
        // Only where an opener is also a closer can a token have taken one for the other.
        if is_evident || span.end >= near && text[..length].ends_with(&closer) {
            let evidence = if is_evident { Evidence::Strong } else { Evidence::Weak };
            let opener = Span::new(span.start, span.start + length);
            runaways.push(Runaway { opener, end: span.end, closer, evidence });
        }
        if is_nested {
            break;
        }
    }
    runaways.reverse();
    runaways
}

/// Whether a token begins with a pair of marks that could not also end it, and that come again
/// where a token could begin.
fn holds_own_opener(text: &[u8]) -> bool {
    let marks = text.iter().take(LONGEST_OPENER).take_while(|it| is_punctuation(it)).count();
    let Some(pair) = text[..marks].windows(2).find(|pair| mirror(pair) != *pair) else {
        return false;
    };
    text[marks..].windows(3).any(|it| b" \t\n({".contains(&it[0]) && it[1..] == *pair)
}

/// The length of the opener of a token that begins with `first_line`, and its closer.
fn delimiters(scene: Scene<'_>, first_line: &[u8]) -> Option<(usize, Vec<u8>)> {
    let start = first_line.iter().take(LONGEST_OPENER).position(is_punctuation)?;
    let run = first_line[start..].iter().take(LONGEST_OPENER).take_while(|it| is_punctuation(it));
    let end = start + run.count();
    let parts = (start + 1..=end).flat_map(|end| (start..end).rev().map(move |start| start..end));
    let mut closers = parts.map(|part| (part.end, mirror(&first_line[part])));
    closers.find(|(_, closer)| is_token(scene, &[first_line, closer].concat()))
}

fn mirror(opener: &[u8]) -> Vec<u8> {
    let flip = |&byte: &u8| {
        b"([{<>}])".iter().position(|&it| it == byte).map_or(byte, |it| b")]}><{[("[it])
    };
    opener.iter().rev().map(flip).collect()
}

/// Takes the text at the error for the inside of a token, up to the next line that ends in a closer.
fn never_opened(scene: Scene<'_>) -> Vec<Suspect> {
    if !scene.has_sequel {
        return Vec::new();
    }
    let mut lines = once(scene.line).chain(scene.line.following()).take(PLACES);
    let Some((closer, opener)) = lines.find_map(|line| closer_at_end(scene, line)) else {
        return Vec::new();
    };
    if memchr::memmem::find(&scene.text[scene.line.start..closer.start], &opener).is_some() {
        return Vec::new();
    }
    let message = format!("this {} closes nothing", quoted(&scene.text[closer]));
    let firsts = once(scene.line).chain(scene.line.preceding().take(NEAR_LINES));
    let suspects = firsts.filter(|first| first.first < closer.start).flat_map(|first| {
        let error = Diagnostic::error("runaway-token", &message)
            .at(closer)
            .with_label(Span::at(first.first), "what it closes may begin here");
        let edits = [
            TextEdit::insert(first.first, &*opener),
            TextEdit::skip(first.first, Line::at(scene.text, closer.end).end),
        ];
        edits.map(|edit| Suspect {
            evidence: Evidence::Weak,
            edits: vec![edit],
            errors: vec![error.clone()],
        })
    });
    suspects.collect()
}

/// The closer of a token of several lines, among a line's last punctuation, and its opener.
fn closer_at_end(scene: Scene<'_>, line: Line<'_>) -> Option<(Span, Vec<u8>)> {
    const LONGEST_CLOSER: usize = 3;
    let end = line.span().end;
    let run = line.content().iter().rev().take(LONGEST_OPENER).take_while(|it| is_punctuation(it));
    let starts = end - run.count()..end;
    let parts = starts.flat_map(|start| {
        (start + 1..=end).take(LONGEST_CLOSER).map(move |end| Span::new(start, end))
    });
    let mut pairs = parts.map(|part| (part, mirror(&scene.text[part])));
    pairs
        .find(|(part, opener)| is_token(scene, &[opener, &b"x\n"[..], &scene.text[*part]].concat()))
}

impl Runaway {
    /// Closes it at the end of each line that no deeper one follows, the earliest first.
    fn closings(&self, scene: Scene<'_>) -> Vec<Suspect> {
        let first = Line::at(scene.text, self.opener.start);
        let lines = once(first).chain(first.following()).take_while(|it| it.end <= self.end);
        let may_be_last = |line: &Line<'_>| {
            line.following().next().is_none_or(|next| next.width() <= first.width())
        };
        let places = lines.filter(may_be_last).flat_map(|line| {
            let trailing = line.content().iter().rev().take_while(|it| b")]},;".contains(it));
            let end = line.span().end;
            let last = line.gap_after().map_or(end, |gap| gap.end);
            once(last).chain((1..=trailing.count()).map(move |count| end - count).take(3))
        });
        let within_first = Span::new(self.opener.end, first.span().end.max(self.opener.end));
        let within_first =
            (within_first.len() <= LONGEST_LINE).then(|| places_in_line(scene.text, within_first));
        let places = places.take(PLACES).chain(within_first.into_iter().flatten());
        let suspect = |place| {
            let error = Diagnostic { labels: Vec::new(), ..unclosed(scene, self.opener) }
                .with_label(Span::at(place), "it may end here")
                .with_help(format!("insert {}", quoted(&self.closer)));
            Suspect::offering(self.evidence, TextEdit::insert(place, &*self.closer), error)
        };
        places.filter(|&place| place >= self.opener.end).map(suspect).collect()
    }
}
