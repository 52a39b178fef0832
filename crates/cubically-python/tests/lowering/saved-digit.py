# has: ]3
# lacks: f2
def show(n):
    if n > 2:
        show(n // 3)
    print(n % 3, end="")


n = int(input())
assert n >= 0
show(n)
