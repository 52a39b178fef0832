# has: $:$*7%
a = int(input())
b = int(input())
print(a * b)
