# The two values of each variable at a join become one.
n = int(input())
assert 1 <= n <= 50
total = 0
for d in range(1, n):
    if n % d == 0:
        total += d
print(total)
# becomes
t = read_number()
total = 0
for i in range(1, t):
    if not t % i:
        total = total + i
print(total)
