"""Pig by OpenSpiel's value iteration. Prints the seconds it took and the first player's chance."""

import json
import sys
import time

import pyspiel  # type: ignore[import-not-found]
from open_spiel.python.algorithms import value_iteration  # type: ignore[import-not-found]

game = pyspiel.load_game("pig", {"winscore": int(sys.argv[1]), "horizon": 10**6})
began = time.perf_counter()
values: dict[str, float] = value_iteration.value_iteration(
    game, depth_limit=-1, threshold=1e-11, cyclic_game=True
)
seconds = time.perf_counter() - began
print(json.dumps([seconds, (values[str(game.new_initial_state())] + 1) / 2]))
