"""Opens each .efg file of a folder in Gambit, and prints its title."""

import pathlib
import sys

import pygambit

for path in sorted(pathlib.Path(sys.argv[1]).glob("*.efg")):
    print(pygambit.read_efg(str(path)).title)
