import sys

for c in sys.stdin.read():
    if "a" <= c.lower() <= "m":
        c = chr(ord(c) + 13)
    elif "n" <= c.lower() <= "z":
        c = chr(ord(c) - 13)
    print(c, end="")
