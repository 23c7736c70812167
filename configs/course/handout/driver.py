"""Asks the student's agent for one move."""

from agent import Agent

with open("rows.txt") as given:
    rows = [int(size) for size in given.read().split()]
row, matches = Agent().choose(rows)
with open("move.txt", "w") as answer:
    print(row, matches, file=answer)
