a, b = map(int, input().split())
assert 1 <= a <= 300 and 1 <= b <= 300
while b:
    a, b = b, a % b
print(a, end="")
