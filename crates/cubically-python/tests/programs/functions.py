from functools import reduce
a = int(input()); b = int(input())
def describe(n, zero="zero", *, sign=1):
    """A number, a text or nothing."""
    if n == 0:
        return zero
    if n > 0:
        return n * sign
def both(x: int, y: int = 3) -> tuple:
    return x + y, x - y
def adder(k):
    return lambda x: x + k
def counter():
    count = 0
    def bump(by):
        nonlocal count
        count += by
    for i in range(a):
        bump(i)
    return count
def evens(limit):
    for n in range(limit):
        if n % 2 == 0:
            yield n
    yield from (-1, -2)
def total(*numbers):
    return sum(numbers)
print(describe(a), describe(b, sign=-1), describe(a - b, "same"), both(a), both(*both(a, b)), adder(a)(b), counter(), total(a, b, 1))
print(list(evens(a)), next(x for x in evens(b) if x < 0), reduce(lambda x, y: x * 2 + y, evens(a)), list(filter(None, range(b, a))))
squares = (x * b for x in range(a))
b = 2
print(sum(squares))
sum = sum([a, b])
if sum > 5:
    exit()
print(sum)
