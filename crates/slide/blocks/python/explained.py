"""The Python pair, ungolfed. It shoves a tiling of tile.txt and empty.txt into a new file, `a`:

    echo 3 | python3 explained.py PROGRAM

The block does the same with its own file, __file__. A `#` hides the rest of each row. Python still
compiles the first block of every row, so most of the code sits in a string for exec(), where it
costs one token. The block then negates the None that exec() returns, and the TypeError ends the
program before the second row starts.

The blocks differ in one letter, the name of the new file: `a` in a tile, `b` in an empty cell. So
a tile sorts first. Each block ends in its only space, which is why the code says `for(r)in(a)`,
and why split() cuts a row into blocks.
"""

import sys

if len(sys.argv) != 2:
    sys.exit("usage: echo DIRECTION | python3 explained.py PROGRAM")

direction = input()
with open(sys.argv[1]) as program:
    board = [row.split() for row in program]

# Sorting each row shoves the tiles left. Four quarter turns anticlockwise bring each side to the
# left in turn (left, top, right, bottom) and leave the board the right way up.
for side in "3142":
    if side == direction:
        board = [sorted(row) for row in board]
    board = list(zip(*board))[::-1]

with open("a", "w") as shoved:
    for row in board:
        # The empty string gives the last block its space back.
        print(*row, "", file=shoved)
