"""The oracle for Python: `ast`, behind the protocol of ../src/oracle.rs.

Where our tree has another shape by design, the spans are brought to ours: a definition begins at
its decorators, an `elif` ends with its own block, and `and` and `or` nest to the left. We have no
nodes inside an f-string, nor expressions inside a pattern.
"""

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterator
from itertools import accumulate
from typing import Protocol, cast

BYTE_ORDER_MARK = "\ufeff"
# `ast` leaves out the brackets around an operand, and a semicolon after a statement.
CLOSING_BRACKETS = re.compile(rb"(?:(?:[\s\\]|#.*+)*\))*")
SEMICOLON = re.compile(rb"(?:[ \t]*;)?")

Span = tuple[str, int, int]


class Placed(Protocol):
    """A node that has a place, as all but operators and a few groupings do."""

    lineno: int
    col_offset: int
    end_lineno: int | None
    end_col_offset: int | None


class Source:
    """A text as UTF-8, in which `ast` counts its columns."""

    def __init__(self, text: str) -> None:
        self.bytes = text.encode()
        self.line_starts = [0, *accumulate(map(len, self.bytes.splitlines(keepends=True)))]
        if text.startswith(BYTE_ORDER_MARK):
            self.line_starts[0] = len(BYTE_ORDER_MARK.encode())

    def start(self, node: Placed) -> int:
        return self.line_starts[node.lineno - 1] + node.col_offset

    def end(self, node: Placed) -> int:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return self.line_starts[node.end_lineno - 1] + node.end_col_offset

    def end_with(self, node: Placed, following: re.Pattern[bytes]) -> int:
        match = following.match(self.bytes, self.end(node))
        assert match, "each pattern can match nothing"
        return match.end()


def own_spans(node: ast.AST, source: Source) -> Iterator[Span]:
    if not hasattr(node, "lineno"):
        return
    name = type(node).__name__.removeprefix("Async")
    name = {"TryStar": "Try", "YieldFrom": "Yield"}.get(name, name)
    placed = cast(Placed, node)
    start, end = source.start(placed), source.end(placed)
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() if node.decorator_list:
            start = source.bytes.rindex(b"@", 0, source.start(node.decorator_list[0]))
        case ast.If() if source.bytes.startswith(b"elif", start):
            name, end = "Elif", source.end_with(node.body[-1], SEMICOLON)
        case ast.BoolOp():
            for operand in node.values[1:-1]:
                yield name, start, source.end_with(operand, CLOSING_BRACKETS)
    yield name, start, end


def spans(tree: ast.AST, source: Source) -> Iterator[Span]:
    pending = [tree]
    while pending:
        node = pending.pop()
        yield from own_spans(node, source)
        if not isinstance(node, ast.JoinedStr | ast.pattern):
            pending.extend(ast.iter_child_nodes(node))


def answer(text: str, nodes: set[str]) -> dict[str, object]:
    try:
        tree = ast.parse(text.removeprefix(BYTE_ORDER_MARK))
    except SyntaxError as error:
        return {"error": error.msg, "line": error.lineno or 1, "unexpected": True}
    found = spans(tree, Source(text)) if nodes else ()
    return {"spans": [span for span in found if span[0] in nodes]}


def main() -> None:
    warnings.simplefilter("ignore", SyntaxWarning)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        print(json.dumps(answer(request["text"], set(request["nodes"]))), flush=True)


if __name__ == "__main__":
    main()
