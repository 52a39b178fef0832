items = list(map(int, input().split()))
assert len(items) <= 8
a = int(input()); b = int(input())
print(items[a:], items[:b], items[a:b], items[a:b:2], items[b:a:-1], items[::-2], items[a::-3], items[:b:-1])
if b:
    print(items[::b], items[a::b], items[1:][::b][1:])
print(items[a:][b:], items[::-1][a:b], (items + [7] + items)[a:b], (items * 2)[a:], tuple(items)[:a], (1, 2, 3)[a:])
copy = items[:]
copy[a:b] = [5, 6]
del copy[:1]
print(copy, items[a] if -len(items) <= a < len(items) else None)
