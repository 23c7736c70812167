"""Claims a free cell at random. RULES.md says how the game is played."""

import random
from pathlib import Path

board = Path("game.in").read_text()
free = [(x, y) for y, row in enumerate(board.split()) for x, cell in enumerate(row) if cell == "."]
x, y = random.choice(free)
Path("game.out").write_text(f"{chr(ord('a') + x)}{y + 1}\n")
