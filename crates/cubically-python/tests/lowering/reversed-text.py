# has: [!{f1
import sys

text = sys.stdin.read()
assert len(text) <= 500
print(text[::-1], end="")
