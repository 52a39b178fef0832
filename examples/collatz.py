# Counts the steps that the Collatz map takes to reach 1.
n = int(input())
assert 1 <= n <= 200
steps = 0
while n > 1:
    n = 3 * n + 1 if n % 2 else n // 2
    steps += 1
print(steps)
