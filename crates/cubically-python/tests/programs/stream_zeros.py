import sys

base = int(input())
print(sum(x for x in map(int, sys.stdin.read().split()) if x > base or x < 0))
