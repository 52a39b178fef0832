# lacks: (↔
for row in range(1, 10):
    for column in range(1, 10):
        print(row + column, end=" ")
