# lacks: =
n = int(input())
assert 0 <= n <= 3
if n == 0:
    print("a", end="")
elif n == 1:
    print("b", end="")
elif n == 3:
    print("c", end="")
else:
    print("d", end="")
