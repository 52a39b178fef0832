# has: ←ⓐ+7→ⓐ
# lacks: #45
print(sum(map(int, input().split())))
