a = int(input()); b = int(input())
n = 0
def step(k):
    global n
    n = n * 2 + k
    print("step", k)
    return n
print(n + step(a) + n, n, step(b) < step(1) < step(a), step(0) and step(1) or step(2))
items = [1, 2, 3]
def poke():
    items[0] += 10
    return 1
print(items[0] + poke() + items[0], items)
items[step(1) % 3] += step(2)
i = 0
i, items[i] = 2, 7
print(items, i, (m := n + 1) + m, *items, items.pop())
print(*(step(k) for k in range(a % 3)))
print("-".join(str(step(k)) for k in range(b % 3)))
