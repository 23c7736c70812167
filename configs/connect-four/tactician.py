"""Wins if it can, blocks if it must, and otherwise plays at random."""

import random
from pathlib import Path

board = Path("game.in").read_text()
cells = {(x, y): mark for y, row in enumerate(board.split()) for x, mark in enumerate(row)}


def makes_four(x: int, mark: str) -> bool:
    y = max(y for y in range(6) if cells[x, y] == ".")
    lines = (
        "".join(cells.get((x + i * dx, y + i * dy), ".") if i else mark for i in range(-3, 4))
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )
    return any(mark * 4 in line for line in lines)


free = [x for x in range(7) if cells[x, 0] == "."]
random.shuffle(free)
best = max(free, key=lambda x: (makes_four(x, "X"), makes_four(x, "O")))
Path("game.out").write_text(f"{best + 1}\n")
