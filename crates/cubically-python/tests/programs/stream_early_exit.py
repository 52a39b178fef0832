def first_negative(items):
    for x in items:
        if x < 0:
            return x
print(first_negative(list(map(int, input().split()))))
items = list(map(int, input().split()))
print(any(x > 3 for x in items), len(items))
