# The ranges decide the test, the `abs`, the `min` and the remainder.
n = int(input())
assert 1 <= n <= 9
if n > 0:
    print(min(abs(n), 50) % 10 + 2 + 3)
# becomes
t = read_number()
print(t + 5)
