# lacks: (↔
import sys

depth = 0
for c in sys.stdin.read():
    depth += 3 if c == "(" else -4
print(depth)
