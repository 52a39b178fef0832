# Only following each byte alone shows that the result is ASCII.
import sys
for c in sys.stdin.read():
    print(chr(ord(c) + 1) if "a" <= c.lower() < "z" else c, end="")
# becomes
while 1:
    item = read_byte()
    if item < 0:
        break
    t = item ^ 32 if item >= 65 and item <= 90 else item
    print(chr(item + 1 if t >= 97 and t < 122 else item), end="")
