"""This file has the wrong name, so the entry does not build."""

from matchsticks import Move, legal_moves


class Agent:
    def choose(self, rows: list[int]) -> Move:
        return legal_moves(rows)[-1]
