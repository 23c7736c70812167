"""Takes the whole of the longest row."""

from matchsticks import Move, legal_moves


class Agent:
    def choose(self, rows: list[int]) -> Move:
        return max(legal_moves(rows), key=lambda move: move.matches)
