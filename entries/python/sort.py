numbers = list(map(int, input().split()))
assert 1 <= len(numbers) <= 20 and all(1 <= x <= 10**9 for x in numbers)
for x in sorted(numbers):
    print(x, end=" ")
