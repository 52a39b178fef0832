# In the domain a loop ends, so one with no live result goes.
n = int(input())
assert 1 <= n <= 50
k = n
while k != 1:
    k = k // 2 if k % 2 == 0 else 3 * k + 1
print(n)
# becomes
t = read_number()
print(t)
