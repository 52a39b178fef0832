a = int(input()); b = int(input())
assert -9 <= a <= 9 and -9 <= b <= 9
for i in range(a):
    if i == b:
        break
    if i % 2:
        continue
    print(i, end=" ")
else:
    print("no break")
k = 0
while k < a:
    k += 2
    for j in range(k):
        if j == b:
            break
    else:
        continue
    print("found", j)
    if k > 4:
        break
else:
    print("done")
i = 99
for i in range(a, b, -2):
    i += 100
print(i, k)
if b:
    print(list(range(a, -a, b)), len(range(-7, a, b)), 3 in range(a, 9, b), list(reversed(range(0, a, b))))
print(list(reversed(range(a))), range(5, 50, 3)[b], sum(range(a, b)))
while (a := a - 3) > 0:
    print(a)
