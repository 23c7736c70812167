"""Leaves rows whose sizes have an exclusive or of 0, which wins whenever a win is possible."""

from functools import reduce
from operator import xor

from matchsticks import Move, after, legal_moves


class Agent:
    def choose(self, rows: list[int]) -> Move:
        return min(legal_moves(rows), key=lambda move: (reduce(xor, after(rows, move)) != 0, move.matches))
