import sys
def main():
    a = list(map(int, sys.stdin.readline().split()))
    assert len(a) <= 6
    if a:
        n = a.pop()
    n = int(input("n? "))
    while a and n > 0:
        a.pop()
        n -= 2
    seen = None
    for x in a:
        if seen is None or x > seen[0]:
            seen = x, "big" if x > 4 else "small"
    print(a, seen, sorted(a) == a, [x for x in a if x not in a[:2]])
    if n == 3:
        return
    if n > 5:
        late = n
    print(late if n > 0 else "none")
if __name__ == "__main__":
    main()
