"""Matchsticks. A bot reads the matches in each row, and writes a row from 0 and how many it takes. The last match wins."""

import json
import random
import sys


def finish(winner: int) -> dict[str, object]:
    return {"command": "finish", "content": {str(seat): int(seat == winner) for seat in (0, 1)}}


def judge(start: list[int], responses: list[str]) -> dict[str, object]:
    rows = list(start)
    for turn, response in enumerate(responses):
        legal = {f"{row} {count}": (row, count) for row, size in enumerate(rows) for count in range(1, size + 1)}
        move = legal.get(" ".join(response.split()))
        if move is None:
            why = f"wrote {response.strip()[:20]!r}, and the rows are {rows}"
            return finish(1 - turn % 2) | {"illegal": {str(turn % 2): why}}
        rows[move[0]] -= move[1]
    seat = len(responses) % 2
    shown = {"display": "\n".join(f"{row}: {'|' * size}" for row, size in enumerate(rows))}
    if not any(rows):
        return finish(1 - seat) | shown
    return {"command": "request", "content": {str(seat): " ".join(map(str, rows)) + "\n"}, **shown}


given = json.load(sys.stdin)
start = given["initdata"] or [random.randint(2, 7) for _ in range(3)]
responses = [reply["response"] for turn in given["log"][1::2] for reply in turn.values()]
print(json.dumps(judge(start, responses) | {"initdata": start}))
