n = int(input())
assert 0 <= n <= 2147483647
def show(n):
    if n > 1:
        show(n // 2)
    print(n % 2, end="")

show(n)
