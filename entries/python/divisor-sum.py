n = int(input())
assert 1 <= n <= 300
print(sum(d for d in range(1, n + 1) if n % d == 0), end="")
