import sys
total = 0
for line in sys.stdin:
    n = int(line)
    if n < 0:
        continue
    total += n
    print(total)
