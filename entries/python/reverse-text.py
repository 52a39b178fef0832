import sys

text = sys.stdin.read()
assert len(text) <= 900
print(text[::-1], end="")
