s = input()
assert len(s) <= 10
n = int(input())
print(s.upper(), s.lower(), s.swapcase(), s.title(), s.capitalize(), repr(s), list(s), s[::-1] == s, s < "b a", s * n)
print(s.isdigit(), s.isalpha(), s.isalnum(), s.isupper(), s.islower(), s.isspace(), s == "ab", s != "", "a" in s, "ab" in s, s in "a b ab")
print(s.strip() + "|", s.lstrip("a ") + "|", s.rstrip("b") + "|", s.find("b"), s.find("ab", n), s.rfind("a"), s.find("", n), s.count("a"), s.count("aa"), s.count(""))
print(s.replace("a", "xy"), s.replace("ab", ""), s.replace("", "-"), s.replace("a", "b", n), s.startswith("a"), s.endswith(("b", "1 ")))
print(s.center(n, "*"), s.ljust(n) + "|", s.rjust(n), s.zfill(n), "".join(sorted(s)), max(s, default=""), ",".join(s))
print(s.split(), s.split("a"), len(s.split()), len(s.split(" ")), " ".join(w[::-1] for w in s.split()), s.split("b")[-1])
