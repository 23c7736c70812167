"""Connect Four. A bot reads six rows of X (its own), O and dots, top first, and writes a column from 1 to 7."""

import json
import sys

ROWS, COLUMNS = 6, 7
Stacks = list[list[int]]  # For each column, the seats of its discs from the bottom up.


def disc(stacks: Stacks, x: int, y: int) -> int | None:
    return stacks[x][y] if 0 <= x < COLUMNS and 0 <= y < len(stacks[x]) else None


def winning_cells(stacks: Stacks, seat: int) -> list[tuple[int, int]]:
    """The column and the height of each disc that is part of four in a line."""
    lines = (
        [(x + i * dx, y + i * dy) for i in range(4)]
        for x in range(COLUMNS)
        for y in range(ROWS)
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )
    return sorted({cell for line in lines if all(disc(stacks, x, y) == seat for x, y in line) for cell in line})


def draw(stacks: Stacks, seat: int) -> str:
    marks = {None: ".", seat: "X", 1 - seat: "O"}
    rows = ("".join(marks[disc(stacks, x, y)] for x in range(COLUMNS)) for y in reversed(range(ROWS)))
    return "".join(row + "\n" for row in rows)


def show(stacks: Stacks, marked: list[tuple[int, int]]) -> dict[str, object]:
    """The board for replays and for people."""
    scene = {
        "grid": draw(stacks, 0).split(),
        "legend": {"X": {"shape": "disc", "seat": 0}, "O": {"shape": "ring", "seat": 1}},
        "columns": "1234567",
        "marks": [[x, ROWS - 1 - y] for x, y in marked],
    }
    return {"display": {"scene": scene}, "views": {seat: {"scene": scene} for seat in "01"}}


def finish(winner: int | None) -> dict[str, object]:
    return {"command": "finish", "content": {str(seat): int(seat == winner) for seat in (0, 1)}}


def ask(stacks: Stacks, seat: int) -> dict[str, object]:
    """A person may click any free cell of a column."""
    choices = [{"move": str(x + 1), "at": [x, y]} for x in range(COLUMNS) for y in range(ROWS - len(stacks[x]))]
    return {"command": "request", "content": {str(seat): draw(stacks, seat)}, "choices": {str(seat): choices}}


def judge(responses: list[str]) -> dict[str, object]:
    stacks: Stacks = [[] for _ in range(COLUMNS)]
    latest: list[tuple[int, int]] = []
    for turn, response in enumerate(responses):
        seat, word = turn % 2, response.strip()
        free = [str(x + 1) for x in range(COLUMNS) if len(stacks[x]) < ROWS]
        if word not in free:
            why = f"wrote {word[:20]!r}; the free columns are {' '.join(free)}"
            return finish(1 - seat) | show(stacks, latest) | {"illegal": {str(seat): why}}
        column = int(word) - 1
        latest = [(column, len(stacks[column]))]
        stacks[column].append(seat)
    last, seat = 1 - len(responses) % 2, len(responses) % 2
    if line := winning_cells(stacks, last):
        return finish(last) | show(stacks, line)
    if len(responses) == ROWS * COLUMNS:
        return finish(None) | show(stacks, latest)
    return ask(stacks, seat) | show(stacks, latest)


log = json.load(sys.stdin)["log"]
print(json.dumps(judge([reply["response"] for turn in log[1::2] for reply in turn.values()])))
