n = int(input())
for c in input():
    print(ord(c) < n)
# becomes
t = read_number()
newline = read_byte()
while 1:
    item = read_byte()
    if not (item != 10 and item >= 0):
        break
    if item < t:
        print("Tru", end="")
    else:
        print("Fals", end="")
    print("e")
