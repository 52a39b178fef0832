# has: !{↔ⓕ↔ⓐ↔ⓕ}↔ⓐ↔ⓔ↔ⓓ↔ⓒ↔ⓑ↔ⓐ-#1]5
seen = [0] * 5
for x in map(int, input().split()):
    assert 1 <= x < 5
    print(seen[x])
    seen[x] = x
