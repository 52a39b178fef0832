# has: =#1%
# lacks: &
n = int(input())
assert 2 <= n <= 100
print(int(all(n % d for d in range(2, n))), end="")
