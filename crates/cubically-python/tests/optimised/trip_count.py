# The number of digits sizes the list.
n = int(input())
assert 0 <= n <= 99999
digits = []
while n:
    digits.append(n % 10)
    n //= 10
for digit in digits[::-1]:
    print(digit)
# becomes
digits = [0] * 5
t = read_number()
length = 0
while t:
    digits[length] = t % 10
    t = t // 10
    length = length + 1
for i in range(length):
    print(digits[length - 1 - i])
