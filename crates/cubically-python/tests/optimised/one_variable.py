# A test of one variable with few values comes to one comparison.
n = int(input())
assert 0 <= n <= 30
print(int(n == 0 or n == 1 or n * n == 4))
# becomes
t = read_number()
print(int(t < 3))
