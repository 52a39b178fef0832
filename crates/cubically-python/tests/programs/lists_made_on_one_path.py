a = list(map(int, input().split()))
assert len(a) <= 6
n = int(input())
if n > 3:
    a = a[1:] + [n]
elif n < 0:
    a = [x for x in a if x % 2]
del a[4:]
for i in range(n % 3):
    a.append(i)
print(a)
