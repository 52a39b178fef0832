# has: ←𝟞
text = input()
assert 1 <= len(text) <= 40
for i in range(len(text)):
    print(text[i * 7 % len(text)], end="")
