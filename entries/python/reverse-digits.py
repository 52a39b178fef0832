n = int(input())
assert 0 <= n <= 999999
result = 0
while n:
    result = result * 10 + n % 10
    n //= 10
print(result, end="")
