line = input()
assert len(line) < 12
is_number = False
for word in line.split():
    print(int(word) + 1 if is_number else word)
    is_number = not is_number
