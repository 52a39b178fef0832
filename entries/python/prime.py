n = int(input())
assert 1 <= n <= 1000
print(int(n > 1 and all(n % d for d in range(2, n))), end="")
