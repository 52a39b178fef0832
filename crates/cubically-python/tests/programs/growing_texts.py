s = input()
assert len(s) <= 10
n = int(input())
forward = backward = "<>"
run = best = last = ""
word = "none"
for c in s:
    if c != " ":
        forward += c
    backward = c + backward
    run = run + c if c == last else c
    if len(run) > len(best):
        best = run
    if c == "a":
        word = "an a"
    elif c == "b":
        word = "a b"
    last = c
print(forward, backward, best, last, word, len(word), word == "a b")
a, b = "0", "01"
for _ in range(n % 4):
    a, b = b, b + a
    old = a
    for _ in range(2):
        a += "."
    a = old
print(a, b)
while s and s[0] == s[-1]:
    s = s[1:-1]
both = "x"
for c in s:
    both = c + both + c if c < "b" else both[:-1] + c
print(s, both)
