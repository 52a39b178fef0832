# has: -#3?{-#4}?{-#13}
n = int(input())
print(int(n == 7 or n == 3 or n == 20))
