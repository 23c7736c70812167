"""Plays any legal move."""

import random

from matchsticks import Move, legal_moves


class Agent:
    def choose(self, rows: list[int]) -> Move:
        return random.choice(legal_moves(rows))
