n = int(input())
print(f"{n:02}|{n:3}|{n:<2}|{n:+03}|{n:1}|{n:02x}|{n:^3b}|", len(f"{n:03}"), "%2d" % n)
