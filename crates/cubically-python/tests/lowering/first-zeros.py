# lacks: :#0→ⓐ
counts = [0] * 10
n = int(input())
assert 0 <= n <= 99999
while n:
    counts[n % 10] += 1
    n //= 10
print(*counts)
