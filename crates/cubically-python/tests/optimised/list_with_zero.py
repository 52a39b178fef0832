# A line with only a 0 and no newline must not be taken for an empty one.
for x in map(int, input().split()):
    assert x >= 0
    print(x)
# becomes
byte = read_byte()
while byte > 10:
    item = 0
    while byte > 32:
        item = item * 10 + (byte - 48)
        byte = read_byte()
    print(item)
    if byte > 10:
        byte = read_byte()
