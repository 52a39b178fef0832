items = list(map(int, input().split()))
assert 1 <= len(items) <= 6
n = int(input())
assert 0 <= n <= 8
calls = 0
def fib(n):
    global calls
    calls += 1
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def even(n):
    return n == 0 or odd(n - 1)
def odd(n):
    return n != 0 and even(n - 1)
def total(items):
    return items[0] + total(items[1:]) if items else 0
def binary(n):
    if not n:
        return ""
    rest = binary(n // 2)
    assert len(rest) <= 8
    return rest + str(n % 2)
def backward(n):
    if not n:
        return "."
    rest = backward(n // 3)
    assert len(rest) <= 8
    return str(n % 3) + rest
def choose(n, k):
    return 1 if k in (0, n) else choose(n - 1, k - 1) + choose(n - 1, k)
def row(n, k):
    return 0 if k > n else choose(n, k) + row(n, k + 1)
def sort(low, high):
    if low < high:
        last = low
        for i in range(low, high):
            if items[i] < items[high]:
                items[i], items[last] = items[last], items[i]
                last += 1
        items[last], items[high] = items[high], items[last]
        sort(low, last - 1)
        sort(last + 1, high)
def search(n):
    if n > 6:
        return None
    return (n, "found") if n * n > 20 else search(n + 2)
def upto(n):
    if n == 0:
        return []
    result = upto(n - 1)
    assert len(result) < 8
    result.append(n)
    return result
print(fib(n), calls, even(n), total(items), binary(n), backward(n), row(n, 0), search(n), upto(n))
sort(0, len(items) - 1)
print(items)
