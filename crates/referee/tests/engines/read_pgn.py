"""Reads games.pgn with python-chess, and prints for each game its tags and how that library says that it ends."""

import json

import chess.pgn  # type: ignore[import-not-found, import-untyped, unused-ignore]

with open("games.pgn", encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors, game.errors
        board = game.board()
        moves = []
        ending = None
        for move in game.mainline_moves():
            assert ending is None, f"play goes on after {ending}"
            moves.append(board.san(move))
            board.push(move)
            endings = {
                "checkmate": board.is_checkmate(),
                "stalemate": board.is_stalemate(),
                "insufficient material": board.is_insufficient_material(),
                "the fifty-move rule": board.is_fifty_moves(),
                "threefold repetition": board.is_repetition(3),
            }
            ending = next((name for name, holds in endings.items() if holds), None)
        remark = " ".join(game.end().comments[-1].split())
        print(json.dumps({**game.headers, "moves": moves, "ending": ending, "remark": remark}))
