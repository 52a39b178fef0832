def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)
print(factorial(int(input())))
# becomes
t = read_number()
result = 1
while t >= 2:
    result = result * t
    t = t - 1
print(result)
