a, b = input().split()
a = int(a)
print(a - int(b), b + b)
print(sum(int(x) ** 2 for x in input().split() if int(x) % 2))
total = 0
for word in input().split():
    total += int(word)
    print(total, len(word))
