# has: "too deep"&
def f(n):
    if n == 1:
        return 1
    print(n)
    rest = f(3 * n + 1 if n % 2 else n // 2)
    print(n)
    return rest + 1


n = int(input())
assert 1 <= n <= 20
print(f(n))
