base, exp, mod = map(int, input().split())
print(pow(base, exp, mod))
