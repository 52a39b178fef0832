# lacks: #45
import sys
print(sum(int(line) for line in sys.stdin if int(line) > 3))
