for x in map(int, input().split()):
    assert x > 0
    print(x)
# becomes
while 1:
    item = read_number()
    if not item:
        break
    print(item)
