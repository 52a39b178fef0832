r"""cubically.py, ungolfed. It runs a program of the form `([UDLRFB]\d*)*%[0-5]` from stdin:

    echo 'RD3F2%5' | python3 cubically-explained.py

There is no cube in memory. Each of the 27 cubies goes through the whole program alone, and then
adds the sticker that it shows on the face asked for, if any.

A cubie is a list with a slot for each direction, in the order F R U B L D. That order puts opposite
faces three apart, so the four faces round slot s are at s - 1, 2, 4 and 5, where negative indices
wrap for free. They run clockwise or anticlockwise with the parity of s.
"""

# The slot of each face's letter and of its number. Golfed, these are `c%83%9%7` and `g*8%37%6`.
SLOT_OF_LETTER = "FRUBLD".index
SLOT_OF_NUMBER = "230415".index

# The sticker of each slot in the solved cube. Each byte does three jobs:
#
# - Modulo 7, it is one more than the face's number. No sticker is 0.
# - It is 1 modulo 4. Multiplying a count of turns by a slot therefore keeps them on a cubie of that
#   face, and cancels them elsewhere.
# - It picks the nine cubies that bear it, in solved_cubie.
STICKERS = b"-59uyE"


def solved_cubie(index):
    """A cubie bears a sticker if their product lies in the middle third, modulo 27.

    The stickers were searched for so that the 27 indices give each corner, edge and centre once,
    and the bare core.
    """
    return [sticker if index * sticker // 9 % 3 == 1 else 0 for sticker in STICKERS]


def turn(cubie, slot, turns):
    """Five swaps with a spare, walking round the ring, move its four stickers on by one."""
    spare = None
    # 3 ** slot is -1 modulo 4 for an odd slot, whose ring runs the other way.
    for offset in turns * cubie[slot] * 3**slot % 4 * (1, 2, 4, 5, 1):
        cubie[slot - offset], spare = spare, cubie[slot - offset]


*moves, _, face = input()
# Each of the face's nine stickers counts one too many.
total = -9
for index in range(27):
    cubie = solved_cubie(index)
    after_letter = False
    for character in moves:
        # A letter turns at once, in case it is bare, and a digit after it makes one turn fewer.
        # A digit's ASCII code is as good as its value, since 48 turns are none.
        if character.isdigit():
            turns = ord(character) - after_letter
        else:
            slot, turns = SLOT_OF_LETTER(character), 1
        turn(cubie, slot, turns)
        after_letter = not character.isdigit()
    total += cubie[SLOT_OF_NUMBER(face)] % 7
print(total)
