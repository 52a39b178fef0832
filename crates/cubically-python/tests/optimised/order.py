# Only the order of the two shows that their difference is positive.
a, b = map(int, input().split())
assert 0 <= a < b <= 100
print(abs(b - a))
# becomes
t = read_number()
t2 = read_number()
print(t2 - t)
