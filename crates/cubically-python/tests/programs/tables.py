a = int(input()); b = int(input())
names = "zero one two three".split()
pairs = [(1, "I"), (5, "V"), (10, "X!")]
grid = [[1, 2, 3], [4, 5, 6]]
squares = [i * i for i in range(10)]
print(names[a % 4], names[b % 4][::-1].upper(), pairs[a % 3], grid[a % 2][b % 3], squares[b], "abc"[a % 3], names.index(names[b % 4]))
for value, letter in pairs:
    if a >= value:
        print(letter * (a // value), end="")
print(a in squares, a in {1, 2, 3, 7}, names[a % 4] in ("one", "two"), (a, b) in [(1, 2), (0, 0)], sorted(names)[a % 4], [a, "x", None][b % 3])
print("Fizz" * (a % 3 == 0) + "Buzz" * (a % 5 == 0) or a, "é€"[a % 2], chr(200 + a), [[a] * (b % 3) for _ in range(2)])
