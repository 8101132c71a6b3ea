//! Refuses what a longest-match DFA cannot do, so that no regex silently means something else.

use regex_syntax::ast::{self, AssertionKind, Ast, Flag, Visitor};

/// A part of a regex that no DFA can match, and what to write instead.
pub(super) struct Refusal {
    pub span: ast::Span,
    pub message: &'static str,
    pub help: &'static str,
}

/// `^` at a pattern's start, and `$` at its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchors {
    pub start: bool,
    pub end: bool,
}

impl Anchors {
    pub(super) const NONE: Anchors = Anchors { start: false, end: false };
}

/// Removes the `allowed` anchors from the ends of a regex, and returns those that were there.
pub(super) fn take_anchors(ast: &mut Ast, allowed: Anchors) -> Anchors {
    let parts = match ast {
        Ast::Concat(concat) => &mut concat.asts[..],
        other => std::slice::from_mut(other),
    };
    let take = |part: Option<&mut Ast>, kind| match part {
        Some(part) if matches!(&*part, Ast::Assertion(found) if found.kind == kind) => {
            *part = Ast::empty(*part.span());
            true
        }
        _ => false,
    };
    let first = parts.iter_mut().find(|part| !matches!(part, Ast::Flags(_)));
    let start = allowed.start && take(first, AssertionKind::StartLine);
    Anchors { start, end: allowed.end && take(parts.last_mut(), AssertionKind::EndLine) }
}

/// Fails at a lazy operator or an assertion. Returns each capture group's index and offset.
pub(super) fn screen(ast: &Ast) -> Result<Vec<(u32, usize)>, Refusal> {
    ast::visit(ast, Screen { groups: Vec::new() })
}

struct Screen {
    groups: Vec<(u32, usize)>,
}

impl Visitor for Screen {
    type Output = Vec<(u32, usize)>;
    type Err = Refusal;

    fn finish(self) -> Result<Self::Output, Self::Err> {
        Ok(self.groups)
    }

    fn visit_pre(&mut self, ast: &Ast) -> Result<(), Self::Err> {
        let is_lazy = |flags: &ast::Flags| flags.flag_state(Flag::SwapGreed) == Some(true);
        let (span, (message, help)) = match ast {
            Ast::Assertion(assertion) => (&assertion.span, refusal(&assertion.kind)),
            Ast::Repetition(repetition) if !repetition.greedy => (&repetition.op.span, LAZY),
            Ast::Flags(set) if is_lazy(&set.flags) => (&set.flags.span, LAZY),
            Ast::Group(group) => match group.flags() {
                Some(flags) if is_lazy(flags) => (&flags.span, LAZY),
                _ => {
                    let offset = group.span.start.offset;
                    self.groups.extend(group.capture_index().map(|index| (index, offset)));
                    return Ok(());
                }
            },
            _ => return Ok(()),
        };
        Err(Refusal { span: *span, message, help })
    }
}

const LAZY: (&str, &str) = (
    "an operator cannot be lazy, because a token is the longest match",
    "to stop at the first closer, write `\"opener\" until \"closer\"`",
);

fn refusal(kind: &AssertionKind) -> (&'static str, &'static str) {
    match kind {
        AssertionKind::StartLine => (
            "`^` can only begin a token's whole pattern",
            "write `^(a|b)` or a rule for each case; for the character, write `\\^`",
        ),
        AssertionKind::EndLine => (
            "`$` can only end a token's whole pattern, or its context after `before`",
            "write `(a|b)$` or a rule for each case; for the character, write `\\$`",
        ),
        AssertionKind::StartText => (
            "a regex cannot test for the start of the input",
            "write `^` for the start of a line, or leave the first mode with `-> begin(mode)`",
        ),
        AssertionKind::EndText => (
            "a regex cannot test for the end of the input alone",
            "write `$` for the end of a line or of the input, or a rule whose pattern is `eof`",
        ),
        AssertionKind::WordBoundaryStartAngle | AssertionKind::WordBoundaryEndAngle => (
            "a regex cannot test for a word boundary, which is what this escape means",
            "for the character, leave out the backslash",
        ),
        _ => (
            "a regex cannot test for a word boundary",
            "leave it out, since the longest match takes a whole word, or write `before /\\W/`",
        ),
    }
}
