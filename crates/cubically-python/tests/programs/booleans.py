a = int(input()); b = int(input())
print(a and b, a or b, not a, a < b, (a < b) + (a > b), (a < b) & (b > 0), (a < b) | 2, (a < b) ^ True, -(a < b), +(a > b))
print(a > 0 and b, a > 0 or b, a and b > 0, a and "x" or None, max(a > 0, 0), min(1, b > 0), abs(a > 0), bool(a), int(a == b))
x = a > b
for i in range(b % 3):
    x = x + 1 if i else x
print(x, x is True, x is False, x == True, type(x) is bool, isinstance(x, int), isinstance(x, (str, bool)))
print(0 < a < b < 9 != a, a == b == 0, 1 if a else 2 if b else 3, f"{a > b} {a > b:3} {a > b:d}", "%s %d" % (a > b, a > b))
