state = list(map(int, input().split()))
assert 1 <= len(state) <= 6
n = int(input())
other = [0] * len(state)
for _ in range(n):
    for i in range(len(state)):
        other[i] = state[i - 1] + 1
    state, other = other, state
print(state, other)
row = [1]
for _ in range(n % 5):
    row = [x + y for x, y in zip([0] + row, row + [0])]
rest = row
while rest:
    print(rest[0], len(rest))
    rest = rest[1:]
stack = []
for x in state:
    if stack and stack[-1] < x:
        stack.pop()
    else:
        stack = stack + [x]
best = []
for i in range(len(row)):
    if sum(row[i:i + 2]) > sum(best):
        best = row[i:i + 2]
print(stack, best)
