import math
from math import gcd, isqrt
n = int(input()); k = int(input())
print(gcd(n // 2, k), math.lcm(n % 100, k), isqrt(abs(n // 2)), math.factorial(abs(k)), math.comb(abs(n % 34), abs(k) + 8), math.perm(9, abs(k)))
print(pow(n, abs(k), 1000000007), pow(k, abs(n // 2), -97), pow(k % 10 + 1, -3, 101), round(n // 2, -1), round(k * 50, -2), math.prod(range(1, k)))
if k and (k != -1 or n > 0):
    print(divmod(n, k), int(n / k), math.floor(n / k), math.ceil(n / k), int(math.pow(k, k)), math.ceil(math.pow(k, -1)))
m = n % 5000 + 1
print(int(m**0.5), math.ceil(math.sqrt(m)), int(math.log2(m)), math.ceil(math.log2(m)), math.floor(math.log10(m)), n < 2**31, 2**31 - 1 > n)
