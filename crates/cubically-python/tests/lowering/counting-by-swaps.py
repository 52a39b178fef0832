# has: (↔ⓐ+#1↔ⓐ-#1)6
a, b, c = map(int, input().split())
assert 1 <= a <= 9 and 1 <= b <= 9 and 0 <= c <= 9
if c:
    print(a + b)
