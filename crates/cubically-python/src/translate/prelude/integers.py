# Functions of integers.


def int(_text, base=10):
    if type(_text) is not str:
        _refuse("`int` needs a number or a text", "")
    if _is_constant(len(_text)) and len(_text) == 1:
        digit = _digit_value(_ascii(_text[0]), base)
        assert 0 <= digit < base
        return digit
    if not _is_constant(base):
        _refuse("the base of `int` must be a constant", "add up the digits in a loop")
    if not 2 <= base <= 36:
        _refuse("the base of `int` must be from 2 to 36", "")
    # `seen` and `digits` serve only the assertions, so they cost nothing. `seen` is 0 at the
    # start, 1 after a sign, 2 after a digit, 3 after a prefix, 4 after `_` and 5 after the end.
    value = seen = digits = 0
    negative = False
    for c in _text:
        code = _ascii(c)
        digit = _digit_value(code, base)
        if 0 <= digit < base:
            assert seen != 5
            value = value * base + (-digit if negative else digit)
            seen = 2
            digits += 1
        elif c == "-":
            assert seen == 0
            negative = True
            seen = 1
        elif c == "+":
            assert seen == 0
            seen = 1
        elif c == "_":
            assert seen == 2 or seen == 3
            seen = 4
        elif code == 32 or 9 <= code <= 13:
            assert seen == 0 or seen == 2 or seen == 5
            seen = 5 if seen else 0
        else:
            prefix = 98 if base == 2 else 111 if base == 8 else 120 if base == 16 else 0
            assert code | 32 == prefix and seen == 2 and digits == 1 and value == 0
            seen = 3
            digits += 1
    assert seen == 2 or seen == 5
    return value


def _digit_value(code, base):
    if base > 10 and code > 57:
        return (code | 32) - 87 if 97 <= code | 32 <= 122 else -1
    return code - 48


def divmod(a, b):
    return a // b, a % b


def pow(base, exp, mod=None):
    if mod is None:
        return base**exp
    if exp < 0:
        a, b, x, y = base, mod, 1, 0
        while b > 1 or b < -1:
            a, b, x, y = b, a % b, y, x - a // b * y
        assert b
        base = y * b
    # The size of the least modulus does not fit in 32 bits, but its greatest residue does.
    top = mod - 1 if mod > 0 else -1 - mod
    base %= mod
    if base < 0:
        base -= mod
    result = int(top > 0)
    while exp:
        if exp % 2:
            result = _multiply_mod(result, base, top)
        base = _multiply_mod(base, base, top)
        exp = _toward_zero(exp, 2)
    return result + mod if mod < 0 and result else result


def _multiply_mod(a, b, top):
    if top <= 46340:
        return a * b % (top + 1)
    result = 0
    while b:
        if b % 2:
            result = _add_mod(result, a, top)
        a = _add_mod(a, a, top)
        b //= 2
    return result


def _add_mod(a, b, top):
    excess = a - top - 1 + b
    return a + b if excess < 0 else excess


def round(number, ndigits=None):
    if ndigits is None or ndigits >= 0:
        return +number
    if ndigits < -9:
        return 0
    unit = 10**-ndigits
    units, rest = divmod(number, unit)
    return (units + (rest + units % 2 > unit // 2)) * unit


def _toward_zero(a, b):
    if not _is_natural(a) and a < 0:
        return (a + (b - 1)) // b
    return a // b


def _rounded_quotient(how, a, b):
    if how == "floor":
        return a // b
    if how == "ceil":
        return (a - 1) // b + 1 if b > 0 and a > 0 else a // b + (a % b != 0)
    return a // b + ((a < 0) != (b < 0) and a % b != 0)


def _rounded_root(how, n):
    if how == "ceil":
        return math_isqrt(n - 1) + 1 if n else 0
    return math_isqrt(n)


def _rounded_power(how, a, b):
    if b >= 0:
        return a**b
    assert a != 0
    negative = a < 0 and b % 2 == 1
    if -1 <= a <= 1 or how == ("floor" if negative else "ceil"):
        return -1 if negative else 1
    return 0


def _rounded_log2(how, n):
    assert n > 0
    return int_bit_length(n - 1) if how == "ceil" else int_bit_length(n) - 1


def _rounded_log10(how, n):
    assert n > 0
    if how == "ceil":
        return _digit_count(n - 1, 10, 0) if n > 1 else 0
    return _digit_count(n, 10, 0) - 1


def math_floor(n):
    return +n


def math_ceil(n):
    return +n


def math_trunc(n):
    return +n


def math_gcd(a=0, b=0, *more):
    while b:
        a, b = b, a % b
    for n in more:
        while n:
            a, n = n, a % n
    return abs(a)


def math_lcm(a=1, *more):
    for b in more:
        a = a and b and a // math_gcd(a, b) * b
    return abs(a)


def math_isqrt(n):
    assert n >= 0
    root = 0
    while n > root * 2:
        n -= root * 2 + 1
        root += 1
    return root


def math_factorial(n):
    return math_perm(n, n)


def math_perm(n, k=None):
    if k is None:
        k = n
    assert n >= 0 and k >= 0
    if k > n:
        return 0
    product = 1
    for factor in range(n, n - k, -1):
        product *= factor
    return product


def math_comb(n, k):
    assert n >= 0 and k >= 0
    if k > n:
        return 0
    result = 1
    for i in range(1, min(k, n - k) + 1):
        result = result // i * n + result % i * n // i
        n -= 1
    return result


def math_prod(items, *, start=1):
    for item in items:
        start = start * item
    return start


def int_bit_length(n):
    count = 0
    while n:
        n = _toward_zero(n, 2)
        count += 1
    return count


def int_bit_count(n):
    count = 0
    while n:
        count += n % 2
        n = _toward_zero(n, 2)
    return count
