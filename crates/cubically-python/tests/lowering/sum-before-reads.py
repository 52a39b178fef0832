# lacks: (
# lacks: [
a, b, c, d = map(int, input().split())
print((a + b) * c - d)
