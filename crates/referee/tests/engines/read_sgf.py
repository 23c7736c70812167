"""Reads games.sgf with sgfmill, plays each game on its board, and prints what it finds."""

import json

from sgfmill import boards, sgf, sgf_grammar  # type: ignore[import-not-found, import-untyped, unused-ignore]

with open("games.sgf", "rb") as file:
    trees = sgf_grammar.parse_sgf_collection(file.read())
for number, tree in enumerate(trees):
    game = sgf.Sgf_game.from_coarse_game_tree(tree)
    board = boards.Board(game.get_size())
    moves = [node.get_move() for node in game.get_main_sequence()[1:]]
    for colour, point in moves:
        if point is not None:
            board.play(*point, colour)
    with open(f"{number}.sgf", "wb") as single:
        single.write(game.serialise())
    margin = board.area_score() - game.get_komi()
    found = {
        "black": game.get_player_name("b"),
        "result": game.get_root().get("RE"),
        "moves": len(moves),
        "with_all_stones": f"B+{margin}" if margin > 0 else f"W+{-margin}",
    }
    print(json.dumps(found))
