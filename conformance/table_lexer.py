"""A lexer over `muskox export --format tables`, written from docs/tables.md. It runs no hooks."""

from collections.abc import Iterator
from typing import Any

ERROR, BYTE_ORDER_MARK = 1, 2
LINE_ENDS = (b"\n", b"\r\n")

PARSER_SECTIONS = {"parser", "variants", "splits", "implied", "errors"}
KNOWN_SECTIONS = {"format", "tokens", "hooks", "lexer"} | PARSER_SECTIONS
KNOWN_EXTENTS = {"whole", "keep_first", "drop_last", "split", "nested", "unclosed", "labelled"}
KNOWN_COMMANDS = {"push", "pop", "begin", "more", "error", "call"}


class UnsupportedError(Exception):
    """The tables use something that this lexer lacks, such as layout or contextual tokens."""


def check(tables: dict[str, Any]) -> None:
    """Refuses whatever could change the tokens, and is not known here."""
    if tables["format"] not in (1, 2):
        raise UnsupportedError(f"format {tables['format']}")
    rules = tables["lexer"]["rules"]
    unknown = {section for section, value in tables.items() if value} - KNOWN_SECTIONS
    unknown |= {rule["extent"]["type"] for rule in rules} - KNOWN_EXTENTS
    unknown |= {command["type"] for rule in rules for command in rule["commands"]} - KNOWN_COMMANDS
    if unknown:
        raise UnsupportedError(", ".join(sorted(unknown)))


def tokens(tables: dict[str, Any], text: bytes) -> Iterator[tuple[int, int, int]]:
    """Gives the kind, the start and the end of each token, trivia included."""
    check(tables)
    lexer = tables["lexer"]
    states, classes, rules = lexer["states"], lexer["classes"], lexer["rules"]
    moves: list[dict[int, int]] = []
    for state in states:
        moves.append((moves[state["like"]] if moves else {}) | dict(state["moves"]))

    def matches(state: int, offsets: range) -> dict[int, list[tuple[bool, int]]]:
        """By the number of bytes taken: whether each rule needs the input's end, and the rule."""
        empty = [(False, rule) for rule in states[state]["accepts"]]
        found = {0: empty} if empty else {}
        for length, offset in enumerate(offsets, 1):
            if not (state := moves[state].get(classes[text[offset]], 0)):
                break
            at_end = states[state]["accepts_at_end"] if offset + 1 == len(text) else []
            accepts = [(True, rule) for rule in at_end]
            accepts += [(False, rule) for rule in states[state]["accepts"]]
            if accepts:
                found[length] = accepts
        return found

    def longest(state: int, start: int) -> int:
        return max(matches(state, range(start, len(text))), default=0)

    def split(head: int, reversed_tail: int, start: int, end: int) -> int:
        tails = matches(reversed_tail, range(end - 1, start - 1, -1))
        heads = matches(head, range(start, end))
        return start + max(length for length in heads if end - start - length in tails)

    def token_end(extent: dict[str, Any], start: int, end: int) -> int:
        match extent["type"]:
            case "keep_first":
                return start + int(extent["bytes"])
            case "drop_last":
                return end - int(extent["bytes"])
            case "split":
                return split(extent["head"], extent["reversed_tail"], start, end)
        return end

    def nested_end(extent: dict[str, Any], start: int) -> tuple[int, bool]:
        """Where the token ends, and whether it is unclosed."""
        end, depth = start + longest(extent["open"], start), 1
        while depth and end < len(text):
            closer, opener = longest(extent["close"], end), longest(extent["open"], end)
            depth += -1 if closer else 1 if opener else 0
            end += closer or opener or 1
        return end, depth > 0

    def labelled_end(extent: dict[str, Any], start: int) -> tuple[int, bool]:
        """The same, where the closer repeats a part of the opener."""
        opened = start + longest(extent["open"], start)
        first = split(extent["before"], extent["reversed_rest"], start, opened)
        label = text[first : split(extent["label"], extent["reversed_after"], first, opened)]
        ends = [
            closer + before + len(label) + after
            for closer in range(opened, len(text) + 1)
            for before in matches(extent["close_before"], range(closer, len(text)))
            if text.startswith(label, closer + before)
            for after in matches(
                extent["close_after"], range(closer + before + len(label), len(text))
            )
        ]
        if extent["at_line_end"]:
            ends = [end for end in ends if end == len(text) or text.startswith(LINE_ENDS, end)]
        return min(ends, default=len(text)), not ends

    def winner(accepts: list[tuple[bool, int]], start: int, end: int) -> tuple[int, int]:
        """The rule that wins among those of the last state to accept, and its token's end."""
        ranked = []
        for needs_end, rule in accepts:
            extent = rules[rule]["extent"]
            if extent["type"] not in ("nested", "labelled"):
                ranked.append((end, needs_end, -rule, token_end(extent, start, end)))
                break
            measure = nested_end if extent["type"] == "nested" else labelled_end
            stop, is_unclosed = measure(extent, start)
            ranked.append((stop, is_unclosed, -rule, stop))
        *_, negated, stop = ranked[0] if lexer["first_match"] else max(ranked)
        return -negated, stop

    start = end = 3 if lexer["is_utf8"] and text.startswith(b"\xef\xbb\xbf") else 0
    if start:
        yield BYTE_ORDER_MARK, 0, start
    first, modes, ended = start, [0], set()
    while True:
        mode = lexer["modes"][modes[-1]]
        if end < len(text):
            state = mode["line_start" if end == first or text[end - 1] == 10 else "start"]
            found = matches(state, range(end, len(text)))
            if length := max(found, default=0):
                index, end = winner(found[length], end, end + length)
                rule = rules[index]
            else:
                character = text[end : end + 4].decode(errors="surrogateescape")[0]
                end += len(character.encode(errors="surrogateescape")) if lexer["is_utf8"] else 1
                rule = {"kind": ERROR, "commands": []}
        elif mode["at_end"] is not None and modes[-1] not in ended:
            ended.add(modes[-1])
            rule = rules[mode["at_end"]]
        else:
            break
        for command in rule["commands"]:
            if command["type"] == "begin" or command["type"] == "pop" and len(modes) > 1:
                modes.pop()
            if command["type"] in ("begin", "push"):
                modes.append(command["mode"])
        if {"type": "more"} not in rule["commands"]:
            yield rule["kind"], start, end
            start = end
    if start < end:
        yield ERROR, start, end
