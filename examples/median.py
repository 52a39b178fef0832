# The list must be stored, so its length needs a bound.
numbers = list(map(int, input().split()))
assert 1 <= len(numbers) <= 9
assert all(1 <= x <= 99 for x in numbers)
print(sorted(numbers)[len(numbers) // 2])
