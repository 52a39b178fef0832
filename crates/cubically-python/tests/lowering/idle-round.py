# has: $:(
n = int(input())
assert n >= 0
total = 0
while n:
    total += n % 10
    n //= 10
print(total)
