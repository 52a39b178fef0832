# The digits of a number, and ranges. Neither is ever stored.


def bin(n):
    return f"{n:#b}"


def oct(n):
    return f"{n:#o}"


def hex(n):
    return f"{n:#x}"


def _digit_count(n, base, signed):
    count = 1 + (signed and not _is_natural(n) and n < 0)
    while n >= base or n <= -base:
        n = _toward_zero(n, base)
        count += 1
    return count


def _digit(n, base, places_after):
    # One place at a time, since dividing by a variable takes far more code.
    rest = n
    for _ in range(places_after):
        rest = rest // base if _is_natural(n) else _toward_zero(rest, base)
    digit = (-(rest % -base) if not _is_natural(n) and rest < 0 else rest) % base
    return _decimal_digit(digit) if base <= 10 else _character(digit + (87 if digit > 9 else 48))


def _digit_at(n, base, signed, count, index):
    if signed and not _is_natural(n) and n < 0 and index == 0:
        return "-"
    return _digit(n, base, count - 1 - index)


def _digits(n, base, signed):
    if signed and not _is_natural(n) and n < 0:
        yield "-"
    left = _digit_count(n, base, 0)
    while True:
        left -= 1
        yield _digit(n, base, left)
        if not left:
            break


def _digits_backward(n, base, signed):
    rest = n
    while True:
        if _is_natural(n):
            yield _digit(rest % base, base, 0)
            rest //= base
        else:
            yield _digit(rest, base, 0)
            rest = _toward_zero(rest, base)
        if not rest:
            break
    if signed and not _is_natural(n) and n < 0:
        yield "-"


def _is_palindrome(n, base):
    # Only half of it is reversed, as the whole might not fit.
    if n < 0 or n % base == 0:
        return n == 0
    half = 0
    while n > half:
        half = half * base + n % base
        n //= base
    return n == half or n == half // base


# Ranges


def _range_length(start, stop, step):
    if step == 1:
        if start == 0 and _is_constant(start) and _is_natural(stop):
            return stop
        return max(stop, start) - start
    if step == -1:
        return max(stop, start) - stop
    if start >= stop if step > 0 else start <= stop:
        return 0
    last = stop - 1 if step > 0 else stop + 1
    if (start < 0) == (last < 0):
        return (last - start) // step + 1
    return last // step - start // step + (abs(last % step) >= abs(start % step))


def _range_item(start, step, index):
    if -1 <= step <= 1 or (start < 0) == (step < 0):
        return start + index * step
    # Half at a time, since the whole distance may not fit.
    half = index // 2 * step
    return start + half + index % 2 * step + half


def _reversed_range(start, stop, step):
    return range(stop - step, start - step, -step)


def _in_range(bounds, n):
    start, stop, step = bounds
    inside = start <= n < stop if step > 0 else stop < n <= start
    return inside if step == 1 else inside and n % step == start % step
