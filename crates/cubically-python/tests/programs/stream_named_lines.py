import sys

line = input()
a, b = map(int, line.split())
n = input().strip()
n = int(n)
words = input().split()
total = sum(int(word) for word in words)
print(a - b, n, total)
names = input().split()
for name in names:
    print(int(name) * 2)
for row in sys.stdin:
    print(int(row) if int(row) > n else -int(row))
