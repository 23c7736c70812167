"""A judge that repeats every reply in its requests, scenes and reasons. The test puts its settings in `initdata`."""

import json

given = json.loads(input())
players: int = given["initdata"]["players"]
style: str = given["initdata"]["style"]
seats = [str(seat) for seat in range(players)]
turns = given["log"][1::2]
said = [(seat, reply["response"]) for turn in turns for seat, reply in turn.items() if reply["response"]]
fouls = {seat: f"{text!r} is no move" for seat, text in said if not text.startswith("fine")}
echo = " ".join(text.upper()[:30] for _, text in said)
answer: dict[str, object] = {"display": {"scene": {"grid": ["ok"], "caption": echo}}}
if len(turns) == 2 * players or (fouls and (players == 2 or style == "botzone")):
    answer |= {"command": "finish", "content": {seat: int(seat not in fouls) for seat in seats}}
    if fouls and style == "botzone":
        answer["display"] = {"err": "INVALID"}
    else:
        answer["illegal"] = {seat: f"{why}, after {echo}" for seat, why in fouls.items()}
else:
    answer |= {"command": "request", "content": {seats[len(turns) % players]: f"so far: {echo}"}}
    if style == "at-once":
        answer["illegal"] = fouls
print(json.dumps(answer))
