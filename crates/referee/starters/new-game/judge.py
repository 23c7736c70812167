"""A judge for four in a line. To make it your own game, change the class Game; main() only talks to the referee."""

import json
from typing import Any

SIZE, IN_A_LINE = 6, 4
COLUMNS = "abcdefghijklmnopqrstuvwxyz"[:SIZE]
Cell = tuple[int, int]  # The column and the row, from the top left.


class Game:
    def __init__(self) -> None:
        # For luck, use the module `random`. The referee seeds it, so a game can be checked afterwards.
        self.owners: dict[Cell, int] = {}
        self.last: Cell | None = None
        self.mover = 0  # The seat that is to move.
        self.winner: int | None = None

    def moves(self) -> dict[str, Cell]:
        """Each legal reply, with the cell that a person clicks for it. With none left, the game is over."""
        if self.winner is not None:
            return {}
        cells = [(x, y) for y in range(SIZE) for x in range(SIZE)]
        return {f"{COLUMNS[x]}{y + 1}": (x, y) for x, y in cells if (x, y) not in self.owners}

    def play(self, move: str) -> None:
        """Makes one of moves()."""
        x, y = self.last = self.moves()[move]
        self.owners[x, y] = self.mover
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            line = "".join(self.letter((x + i * dx, y + i * dy), self.mover) for i in range(-SIZE, SIZE))
            if "X" * IN_A_LINE in line:
                self.winner = self.mover
        self.mover = 1 - self.mover

    def letter(self, cell: Cell, seat: int) -> str:
        return "." if cell not in self.owners else "X" if self.owners[cell] == seat else "O"

    def rows(self, seat: int) -> list[str]:
        return ["".join(self.letter((x, y), seat) for x in range(SIZE)) for y in range(SIZE)]

    def request(self) -> str:
        """The mover's game.in."""
        return "".join(row + "\n" for row in self.rows(self.mover))

    def scene(self) -> dict[str, Any]:
        """The board, for replays and for people who play."""
        return {
            "grid": self.rows(0),
            "legend": {"X": {"shape": "cross", "seat": 0}, "O": {"shape": "ring", "seat": 1}},
            "columns": COLUMNS,
            "rows": list(range(1, SIZE + 1)),
            "marks": [self.last] if self.last else [],
            "caption": f"{'XO'[self.mover]} to move" if self.moves() else "The game is over",
        }

    def scores(self) -> dict[int, int]:
        """A number for each seat. The higher one wins."""
        return {seat: int(seat == self.winner) for seat in (0, 1)}


def answer(game: Game, message: dict[str, Any]) -> None:
    shown = {"scene": game.scene()}
    # Nothing is hidden in this game. In one with secrets, give each seat a view of its own.
    print(json.dumps({**message, "display": shown, "views": {0: shown, 1: shown}}))
    print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<", flush=True)


def main() -> None:
    input()  # The first line holds an empty log. Each later one holds the newest reply.
    game = Game()
    while moves := game.moves():
        seat = game.mover
        choices = [{"move": move, "at": cell} for move, cell in moves.items()]
        answer(game, {"command": "request", "content": {seat: game.request()}, "choices": {seat: choices}})
        reply = json.loads(input())[str(seat)]["response"].strip()
        if reply not in moves:
            why = f"wrote {reply[:20]!r}, which is not a legal move"
            answer(game, {"command": "finish", "content": game.scores(), "illegal": {seat: why}})
            return
        game.play(reply)
    answer(game, {"command": "finish", "content": game.scores()})


main()
