"""A lexer over `muskox export --format tables`, written from docs/tables.md. It runs no hooks."""

from collections.abc import Iterator
from typing import Any

ERROR, BYTE_ORDER_MARK = 1, 2


def tokens(lexer: dict[str, Any], text: bytes) -> Iterator[tuple[int, int, int]]:
    """Gives the kind, the start and the end of each token, trivia included."""
    states, classes, rules = lexer["states"], lexer["classes"], lexer["rules"]
    moves: list[dict[int, int]] = []
    for state in states:
        moves.append((moves[state["like"]] if moves else {}) | dict(state["moves"]))

    def matches(state: int, offsets: range) -> dict[int, list[tuple[bool, int]]]:
        """By the number of bytes taken: whether each rule needs the input's end, and the rule."""
        found = {0: [(False, rule)] for rule in states[state]["accepts"][:1]}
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

    def token_end(extent: dict[str, Any], start: int, end: int) -> int:
        match extent["type"]:
            case "keep_first":
                return start + int(extent["bytes"])
            case "drop_last":
                return end - int(extent["bytes"])
            case "split":
                tails = matches(extent["reversed_tail"], range(end - 1, start - 1, -1))
                heads = matches(extent["head"], range(start, end))
                return start + max(head for head in heads if end - start - head in tails)
        return end

    def nested_end(extent: dict[str, Any], start: int) -> tuple[int, bool]:
        """Where the token ends, and whether it is unclosed."""
        end, depth = start + longest(extent["open"], start), 1
        while depth and end < len(text):
            closer, opener = longest(extent["close"], end), longest(extent["open"], end)
            depth += -1 if closer else 1 if opener else 0
            end += closer or opener or 1
        return end, depth > 0

    def winner(accepts: list[tuple[bool, int]], start: int, end: int) -> tuple[int, int]:
        """The rule that wins among those of the last state to accept, and its token's end."""
        ranked = []
        for needs_end, rule in accepts:
            extent = rules[rule]["extent"]
            if extent["type"] != "nested":
                ranked.append((end, needs_end, -rule, token_end(extent, start, end)))
                break
            stop, is_unclosed = nested_end(extent, start)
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
