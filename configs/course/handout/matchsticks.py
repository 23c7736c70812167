"""Matchsticks: two players take turns to take matches from one row. Whoever takes the last match wins."""

from typing import NamedTuple


class Move(NamedTuple):
    row: int
    matches: int


def legal_moves(rows: list[int]) -> list[Move]:
    return [Move(row, matches) for row, size in enumerate(rows) for matches in range(1, size + 1)]


def after(rows: list[int], move: Move) -> list[int]:
    return [size - move.matches if row == move.row else size for row, size in enumerate(rows)]
