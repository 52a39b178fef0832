# lacks: [
n = int(input())
assert n >= 0
for c in str(n):
    print(c)
