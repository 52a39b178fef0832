import sys

last, count = "", 0
for c in sys.stdin.read():
    if c != last and count:
        print(last, count, sep="", end="")
        count = 0
    last = c
    count += 1
assert count > 0
print(last, count, sep="", end="")
