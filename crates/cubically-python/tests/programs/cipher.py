import sys
for c in sys.stdin.read():
    if "a" <= c.lower() <= "m":
        c = chr(ord(c) + 13)
    elif c == "1":
        c = chr(ord(c) * 5)
    print(c, end="")
