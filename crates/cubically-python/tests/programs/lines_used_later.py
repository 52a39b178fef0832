first = input()
print(len(input()), len(first))
again = input()
again = again + again[:1]
assert len(again) < 6
print(again)
