items = list(map(int, input().split()))
assert 1 <= len(items) <= 8 and all(-5 <= x <= 9 for x in items)
print(max(items), min(items), max(x - 20 for x in items), min(x + 20 for x in items), max(x > 2 for x in items), max((x % 3, x) for x in items))
[print(x, y, z) for x, y, z in zip(items, (x * 2 for x in range(4)), "abcde")]
print(*(x - y for x, y in zip(items, items[1:])))
