def fibonacci(n):
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)
n = int(input())
assert 0 <= n <= 12
print(fibonacci(n))
# becomes
def fibonacci(argument):
    global total
    if argument < 2:
        total = total + argument
    else:
        fibonacci(argument - 1)
        fibonacci(argument - 2)
t = read_number()
total = 0
fibonacci(t)
print(total)
