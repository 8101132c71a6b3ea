"""The oracle for Lua: `luac -p`, behind the protocol of ../src/oracle.rs. It gives no spans."""

import json
import re
import subprocess
import sys

ERROR = re.compile(r"stdin:(\d+): (.*)")

# The compiler's words for what the grammar leaves to a later pass.
NOT_SYNTAX = re.compile(
    "break outside a loop|cannot use '...'|no visible label|<goto |label '|"
    "attempt to assign to const|multiple to-be-closed|too many |function or expression needs"
)


def answer(text: str) -> dict[str, object]:
    done = subprocess.run(["luac5.4", "-p", "-"], input=text.encode(), capture_output=True)
    if done.returncode == 0:
        return {"spans": []}
    complaint = done.stderr.decode(errors="replace")
    if not (error := ERROR.search(complaint)):
        sys.exit(complaint)
    line, message = error.groups()
    return {"error": message, "line": int(line), "unexpected": not NOT_SYNTAX.match(message)}


if __name__ == "__main__":
    for request in sys.stdin.buffer:
        print(json.dumps(answer(json.loads(request)["text"])), flush=True)
