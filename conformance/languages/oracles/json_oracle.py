"""The oracle for JSON: Python's `json`, behind the protocol of ../src/oracle.rs."""

import json
import sys


def answer(text: str) -> dict[str, object]:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return {"error": error.msg, "line": error.lineno, "unexpected": True}
    return {"spans": []}


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(answer(json.loads(request)["text"])), flush=True)
