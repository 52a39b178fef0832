row = [1] + [0] * 20
for n in range(20):
    for k in range(n + 1):
        print(row[k], end=" ")
    print()
    for k in range(n + 1, 0, -1):
        row[k] += row[k - 1]
