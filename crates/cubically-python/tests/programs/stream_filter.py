def odd(items):
    result = []
    for i in range(len(items)):
        if items[i] % 2:
            result.append(items[i] * i)
    return result
print(*[x + 1 for x in odd([int(word) for word in input().split()])])
