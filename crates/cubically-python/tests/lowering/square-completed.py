# lacks: (
a, b = map(int, input().split())
assert -50 <= a <= 50
print(a * (a + 1), b)
