# has: |#32
# lacks: "
import sys

for c in sys.stdin.read():
    if "a" <= c.lower() <= "m":
        c = chr(ord(c) + 1)
    print(c, end="")
