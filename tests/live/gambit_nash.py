"""Prints the payoffs of the pure Nash equilibria of each .efg file of a folder."""

import json
import pathlib
import sys

import pygambit

for path in sorted(pathlib.Path(sys.argv[1]).glob("*.efg")):
    game = pygambit.read_efg(str(path))
    found = pygambit.nash.enumpure_solve(game).equilibria
    print(json.dumps([[float(profile.payoffs[player]) for player in game.players] for profile in found]))
