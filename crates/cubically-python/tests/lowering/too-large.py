# refused: 40 for the 40 items of `numbers`
numbers = list(map(int, input().split()))
assert 1 <= len(numbers) <= 40
for i in range(len(numbers)):
    print(numbers[i * 7 % len(numbers)])
