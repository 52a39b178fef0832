# In another order, this sum could overflow where the Python's does not.
def f(n, x):
    return x + f(n - 1, ~x) if n else 0
n = int(input())
assert 0 <= n <= 5
print(f(n, int(input())))
# becomes
def f(argument, argument2):
    if argument:
        result = f(argument - 1, ~argument2)
        return argument2 + result
    else:
        return 0
t = read_number()
t2 = read_number()
result2 = f(t, t2)
print(result2)
