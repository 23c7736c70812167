"""The judge of OpenSpiel's games. It plays the game that REFEREE_GAME names.

With --describe, it prints what the referee must know of the named game, or of all games.
"""

import difflib
import json
import os
import random
import re
import sys
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MAX_PLAYERS = 8
MAX_TURNS = 100_000
# More actions are listed without their names, which keeps an answer within its size limit.
MAX_LABELLED = 2000

Answer = dict[str, Any]


class Unplayable(Exception):
    """Says why a game cannot be played."""


def seed_parameters(short_name: str) -> list[str]:
    """Those of the game itself, and not of one that it wraps."""
    kind = next(kind for kind in pyspiel.registered_games() if kind.short_name == short_name)
    return [key for key in ("rng_seed", "seed") if key in kind.parameter_specification]


def load(name: str, seed: int) -> Any:
    """Loads a game. One that draws its own chance gets the seed, unless its name gives one."""
    short_name = name.partition("(")[0]
    if short_name not in pyspiel.registered_names():
        nearest = difflib.get_close_matches(short_name, pyspiel.registered_names(), 1, 0)[0]
        raise Unplayable(f"OpenSpiel has no game of that name; did you mean {nearest}?")
    if short_name in ("efg_game", "nfg_game") or re.search(r"file\w*=", name):
        raise Unplayable("it reads a file, which the judge cannot do in the sandbox")
    try:
        game = pyspiel.load_game(name)
        parameters = pyspiel.game_parameters_from_string(name)
        seeds = {key: seed % 2**31 for key in seed_parameters(short_name)}
        if seeds:
            parameters.pop("name")
            game = pyspiel.load_game(short_name, {**seeds, **parameters})
    except (pyspiel.SpielError, IndexError, ValueError, RuntimeError) as error:
        raise Unplayable(f"OpenSpiel says: {' '.join(str(error).split())}") from error
    return game


def uses_double_dummy_solver(game: Any) -> bool:
    # The name of a game that wraps another holds that one's name.
    name = str(game)
    has_bridge = re.search(r"\bbridge\b", name) and "use_double_dummy_result=false" not in name.lower()
    return bool(has_bridge) or "bridge_uncontested_bidding" in name


def refuse_unfit(name: str, game: Any) -> None:
    kind = game.get_type()
    if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        raise Unplayable("it is a mean-field game, which has a population in place of players")
    if not 1 <= game.num_players() <= MAX_PLAYERS:
        raise Unplayable(f"it has {game.num_players()} players, and a table has at most {MAX_PLAYERS}")
    if not (kind.provides_information_state_string or kind.provides_observation_string):
        raise Unplayable("it has no text for what a player knows")
    if game.num_distinct_actions() == 0:
        raise Unplayable("its actions have no numbers")
    if uses_double_dummy_solver(game):
        raise Unplayable(
            "its scores come from a solver that starts another process, which a judge cannot do; "
            "bridge(use_double_dummy_result=false) plays the cards out"
        )
    if kind.chance_mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:
        if not seed_parameters(name.partition("(")[0]):
            raise Unplayable("it draws its own chance, and cannot be given the seed of a deal")


def describe(name: str) -> dict[str, Any]:
    try:
        game = load(name, 0)
        refuse_unfit(name, game)
    except Unplayable as reason:
        return {"reason": str(reason)}
    # Some games understate their length.
    max_turns = min(MAX_TURNS, max(1000, 2 * game.max_game_length()))
    return {"name": name, "players": game.num_players(), "max_turns": max_turns}


class Judge:
    """One game."""

    def __init__(self, name: str, seed: int, protocol: str) -> None:
        self.game = load(name, seed)
        self.kind = self.game.get_type()
        self.state = self.game.new_initial_state()
        self.chance = random.Random(seed)
        self.protocol = protocol
        # The seats that have forfeited a game that goes on. Random moves are made for them.
        self.out: set[int] = set()

    def movers(self) -> list[int]:
        if self.state.is_simultaneous_node():
            return [seat for seat in range(self.game.num_players()) if self.state.legal_actions(seat)]
        return [self.state.current_player()]

    def apply(self, chosen: dict[int, int]) -> None:
        """Makes one turn's moves."""
        for seat in self.movers():
            if seat not in chosen:
                chosen[seat] = self.chance.choice(self.state.legal_actions(seat))
        if self.state.is_simultaneous_node():
            # OpenSpiel takes 0 from a seat that has no move.
            self.state.apply_actions([chosen.get(seat, 0) for seat in range(self.game.num_players())])
        else:
            self.state.apply_action(chosen[self.state.current_player()])

    def advance(self) -> None:
        """Goes on until a seat must be asked, or the game is over."""
        while not self.state.is_terminal():
            if self.state.is_chance_node():
                actions, weights = zip(*self.state.chance_outcomes())
                self.state.apply_action(self.chance.choices(actions, weights)[0])
            elif self.out.issuperset(self.movers()):
                self.apply({})
            else:
                return

    def knowledge(self, seat: int) -> str:
        if self.kind.provides_information_state_string:
            return str(self.state.information_state_string(seat))
        return str(self.state.observation_string(seat))

    def view(self, seat: int) -> str:
        """What a person sees. Where nothing is hidden, the whole state is easier to read."""
        return str(self.state) if self.has_perfect_information() else self.knowledge(seat)

    def has_perfect_information(self) -> bool:
        return bool(self.kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION)

    def request(self, seat: int) -> str:
        knowledge = self.knowledge(seat)
        if self.protocol == "lines":
            # Such a bot must know where its request ends.
            knowledge = knowledge.replace("\\", "\\\\").replace("\n", "\\n")
        history = self.state.history() if self.has_perfect_information() else []
        numbers = [[seat], sorted(self.state.legal_actions(seat)), history]
        lines = [" ".join(map(str, line)) for line in numbers]
        return "\n".join([*lines, knowledge.removesuffix("\n"), ""])

    def choices(self, seat: int) -> list[Any]:
        actions = self.state.legal_actions(seat)
        if len(actions) > MAX_LABELLED:
            return list(actions)
        return [{"move": action, "label": self.state.action_to_string(seat, action)} for action in actions]

    def take_replies(self, replies: dict[str, Any]) -> Answer:
        """Plays the replies, and gives what the next answer says of them."""
        chosen: dict[int, int] = {}
        labels: dict[int, str] = {}
        illegal: dict[int, str] = {}
        for key, reply in replies.items():
            seat = int(key)
            text = str(reply["response"]).strip()
            if reply["verdict"] != "OK":
                self.out.add(seat)
            elif re.fullmatch(r"[0-9]{1,18}", text) and int(text) in self.state.legal_actions(seat):
                chosen[seat] = int(text)
                labels[seat] = self.state.action_to_string(seat, int(text))
            else:
                illegal[seat] = f"wrote {json.dumps(text[:60])}, which is not the number of a legal action"
                self.out.add(seat)
        if not self.is_decided_by_forfeit():
            self.apply(chosen)
        return {"labels": labels, "illegal": illegal}

    def is_decided_by_forfeit(self) -> bool:
        players: int = self.game.num_players()
        return len(self.out) == players or (players == 2 and bool(self.out))

    def answer(self, replies: dict[str, Any]) -> Answer:
        answer = self.take_replies(replies) if replies else {}
        if self.is_decided_by_forfeit():
            scores = {seat: int(seat not in self.out) for seat in range(self.game.num_players())}
            return {"command": "finish", "content": scores, **answer}
        self.advance()
        answer["display"] = str(self.state)
        if self.state.is_terminal():
            # Adding zero turns -0.0 into 0.0.
            returns = [value + 0.0 for value in self.state.returns()]
            return {"command": "finish", "content": dict(enumerate(returns)), **answer}
        asked = [seat for seat in self.movers() if seat not in self.out]
        return {
            "command": "request",
            "content": {seat: self.request(seat) for seat in asked},
            "choices": {seat: self.choices(seat) for seat in asked},
            "views": {seat: self.view(seat) for seat in asked},
            **answer,
        }


def judge_one_game() -> None:
    # Some games print from C++. That goes to standard error, and only the answers go to the referee.
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    given = json.loads(sys.stdin.readline())
    name = os.environ["REFEREE_GAME"].partition(":")[2]
    protocol = given.get("settings", {}).get("bots", "files")
    judge = Judge(name, int(os.environ["REFEREE_SEED"]), protocol)
    answer = judge.answer({})
    for replies in given["log"][1::2]:
        answer = judge.answer(replies)
    while True:
        answers.write(f"{json.dumps(answer, ensure_ascii=False)}\n{KEEP_RUNNING}\n")
        answers.flush()
        line = sys.stdin.readline()
        if not line:
            return
        answer = judge.answer(json.loads(line))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--describe"]:
        print(json.dumps([describe(name) for name in sys.argv[2:] or sorted(pyspiel.registered_names())]))
    else:
        judge_one_game()
