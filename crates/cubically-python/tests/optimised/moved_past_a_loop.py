# The quotient may move past the loop only while its dividend is kept apart from `a`.
a = int(input())
b = int(input())
quotient = a // 7
k = 0
while k < min(abs(b), 5) and k != 9:
    k += 1
    a += 1
print(a, b, quotient)
# becomes
t = read_number()
t2 = read_number()
a = t
k = 0
while k < min(abs(t2), 5):
    a = a + 1
    k = k + 1
print(a, end=" ")
print(t2, end=" ")
print(t // 7)
