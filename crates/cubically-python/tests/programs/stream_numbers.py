items = list(map(int, input().split()))
assert all(-100 < x < 100 for x in items)
print(len(items), sum(items), max(items, default=0), items.count(1), sum(i * x for i, x in enumerate(items)))
