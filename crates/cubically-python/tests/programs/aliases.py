a = list(map(int, input().split()))
assert 1 <= len(a) <= 6
n = int(input())
b = a
c = a[:]
d = a[::-1]
b[0] += 1
b.append(n)
print(a, b, c, d)
def grow(items, more=[]):
    more.append(len(items))
    items += more
    return items
print(grow(c), grow(c), c)
e = a if n > 0 else c
e[0] = 42
print(a, c)
grid = [[0] * 3] * 2
grid[n % 2][n % 3] = 1
rows = [[0] * 3 for _ in range(2)]
rows[n % 2][n % 3] = 1
print(grid, rows, [sum(row) for row in rows])
for x in d:
    if x > 0 and len(d) < 9:
        d.append(x - 3)
for x in d:
    if x % 2:
        d.remove(x)
for i, x in enumerate(d):
    if i + 1 < len(d):
        d[i + 1] += x
print(d)
