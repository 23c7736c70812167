"""Your agent. Hand in this file."""

from matchsticks import Move, legal_moves


class Agent:
    def choose(self, rows: list[int]) -> Move:
        return legal_moves(rows)[0]
