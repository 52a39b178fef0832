n = int(input())
assert 0 <= n <= 12
product = 1
for i in range(1, n + 1):
    product *= i
print(product, end="")
