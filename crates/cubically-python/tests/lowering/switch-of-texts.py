# has: "ab":#98
for n in map(int, input().split()):
    assert 1 <= n <= 4
    print(["ab", "cde", "f", "gh"][n - 1], end="")
