n = int(input())
assert 1 <= n <= 9
for i in range(2, n + 1):
    for j in range(2, n + 1):
        print(i * i * j * j)
