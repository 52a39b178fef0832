def gcd(a, b):
    return gcd(b, a % b) if b else a
print(gcd(int(input()), int(input())))
# becomes
t = read_number()
t2 = read_number()
while t2:
    argument = t % t2
    t = t2
    t2 = argument
print(t)
