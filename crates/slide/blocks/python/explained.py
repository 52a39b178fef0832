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

# Reversing each row and transposing is a quarter turn anticlockwise. Four of them bring each side
# to the right in turn (right, bottom, left, top), and leave the board the right way up. Sorting a
# row in place of reversing it gives the same as shoving its tiles right and then reversing it.
for side in "4231":
    board = zip(*map(sorted if side == direction else reversed, board))

with open("a", "w") as shoved:
    for row in board:
        # The empty string gives the last block its space back.
        print(*row, "", file=shoved)
