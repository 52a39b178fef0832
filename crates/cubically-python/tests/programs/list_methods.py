items = list(map(int, input().split()))
assert 1 <= len(items) <= 8
a = int(input()); b = int(input())
items.insert(a, b)
print(items, items.count(b), items.index(b), b in items, a not in items)
items.remove(b)
items.extend(x * 2 for x in items[:2])
items += [a]
print(items.pop(), items.pop(0), items)
items.reverse()
print(items, sorted(items), sorted(items, reverse=True), sorted(items, key=abs), sorted(items, key=lambda x: x % 3, reverse=True))
items.sort(key=lambda x: (x % 2, -x))
print(items, min(items), max(items, key=lambda x: x % 4), min(items[9:], default=None), items < [a, b], items == items[::-1])
first, *middle, last = items + [a]
print(first, middle, last, list(map(lambda x, y: x - y, items, middle)), [i * x for i, x in enumerate(items, 1)])
del items[-1]
items *= 2
print(*items, sep=",")
items.clear()
print(items, bool(items), str(middle) + "!")
