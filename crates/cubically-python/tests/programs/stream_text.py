text = input()
result = ""
for c in text.upper():
    if c.isalpha():
        result += c * 2
print(result)
print(input() == "ab")
