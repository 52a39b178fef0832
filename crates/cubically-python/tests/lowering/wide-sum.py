# has: ]32
a, b, c = map(int, input().split())
if c:
    print(a - b)
