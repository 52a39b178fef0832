# has: +#87
n = int(input())
assert 0 <= n <= 15
print("0123456789abcdef"[n], end="")
