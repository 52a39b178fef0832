"""The Python pair, ungolfed. It shoves a tiling of tile.txt and empty.txt into a new file, `a`:

    echo 3 | python3 explained.py PROGRAM

The block does the same with its own file, __file__. It is one `for` statement, and a `#` hides the
rest of each row. It has no loop over the sides: it repeats the text of one turn four times, fills
in the sides with `%`, and gives the nested calls to eval().

The block prints to stdout, having put the new file in its place. input(open(1)) wraps descriptor 1
in a file object, shows that as the prompt and drops it, which closes the descriptor. The new file
then gets the lowest free descriptor, which is 1. That file is also the last "row" of the loop. It
cannot be read, and the error ends the program before the second row of blocks starts. The loop's
variable keeps it open until Python has flushed stdout.

The blocks differ in one letter, the name of the new file: `a` in a tile, `b` in an empty cell. So
a tile sorts first. Each block ends in its only space, which is why the code says `for(r)in`, and
why split() cuts a row into blocks.
"""

import sys

if len(sys.argv) != 2:
    sys.exit("usage: echo DIRECTION | python3 explained.py PROGRAM")

direction = int(input())
with open(sys.argv[1]) as program:
    board = [row.split() for row in program]


def turn(side, rows):
    """Reverses each row and transposes, which is a quarter turn anticlockwise.

    `side` is the side of the board that is on the right before the turn. Sorting a row in place of
    reversing it gives the same as shoving its tiles right and then reversing it.
    """
    return zip(*map(sorted if side == direction else reversed, rows))


# Four turns bring each side to the right (right, bottom, left, top, from the inside out), and leave
# the board the right way up.
board = turn(1, turn(3, turn(2, turn(4, board))))

with open("a", "w") as shoved:
    for row in board:
        # The empty string gives the last block its space back.
        print(*row, "", file=shoved)
