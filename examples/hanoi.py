# Prints the moves that solve the Tower of Hanoi.
def move(discs, source, target):
    if discs:
        spare = 6 - source - target
        move(discs - 1, source, spare)
        print(source, target)
        move(discs - 1, spare, target)


n = int(input())
assert 1 <= n <= 8
move(n, 1, 3)
