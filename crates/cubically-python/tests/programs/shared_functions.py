a = int(input()); b = int(input())
scale = 2
def collatz(n):
    steps = 0
    while n > 1:
        n = n * 3 + 1 if n % 2 else n // 2
        steps += 1
    return steps * scale
def show(n):
    print("<", n, ">")
    return n > 0 or None
def twice(n):
    return collatz(n) + collatz(n + 1), n
print(collatz(a), collatz(b), twice(a), twice(a + b))
scale = 3
print(collatz(a), show(a), show(a > b))
print(*(show(n) == 1 for n in range(b % 3) if n))
scale = b
print(collatz(a), collatz(b))
