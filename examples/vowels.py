# Counts the vowels in a line. It is gone through once, so it can be of any length.
print(sum(c in "aeiou" for c in input()))
