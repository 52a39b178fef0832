# The built-in functions and methods, in the subset itself. `math.gcd` is `math_gcd` here, and a
# default of `...` is `_missing`. Each is written out where it is called, so a test of a type costs
# nothing, and neither does a branch that the ranges rule out.
#
# Nothing here may compute an integer beyond 32 bits where Python's own function would not, since
# that would take inputs out of the domain. A parameter that may be the user's function is called
# `function` or `key`.

# Integers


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
    size = abs(mod)
    base %= size
    if exp < 0:
        a, b, x, y = base, size, 1, 0
        while b:
            a, b, x, y = b, a % b, y, x - a // b * y
        assert a == 1
        base = x % size
    result = 1 % size
    while exp:
        if exp % 2:
            result = _multiply_mod(result, base, size)
        base = _multiply_mod(base, base, size)
        exp = _toward_zero(exp, 2)
    return result + mod if mod < 0 and result else result


def _multiply_mod(a, b, size):
    if size <= 46341:
        return a * b % size
    result = 0
    while b:
        if b % 2:
            result = (result - size + a) % size
        a = (a - size + a) % size
        b //= 2
    return result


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


# The digits of a number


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


def _digit(n, base, place):
    digit = -(_toward_zero(n, place) % -base) if not _is_natural(n) and n < 0 else n // place % base
    return _character(digit + 87 if base > 10 and digit > 9 else digit + 48)


def _digit_at(n, base, signed, count, index):
    if signed and not _is_natural(n) and n < 0 and index == 0:
        return "-"
    if base == 2 and not _is_natural(n) and n == -2147483648:
        return "0" if index else "1"
    return _digit(n, base, base ** (count - 1 - index))


def _digits(n, base, signed):
    if signed and not _is_natural(n) and n < 0:
        yield "-"
    if base == 2 and not _is_natural(n) and n == -2147483648:
        yield "1"
    place = 1
    rest = _toward_zero(n, base)
    while place <= abs(rest) and (base != 2 or place < 2**30):
        place *= base
    while place:
        yield _digit(n, base, place)
        place //= base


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


# Going through items


def _list(items):
    _items = []
    for item in items:
        _items.append(item)
    return _items


def sum(items, start=0):
    for item in items:
        start = start + item
    return start


def any(items):
    for item in items:
        if item:
            return True
    return False


def all(items):
    for item in items:
        if not item:
            return False
    return True


def min(items, *more, key=None, default=...):
    return _extreme((items,) + more if more else items, key, default, False)


def max(items, *more, key=None, default=...):
    return _extreme((items,) + more if more else items, key, default, True)


def _extreme(items, key, default, greatest):
    best = record = _missing
    for item in items:
        rank = item if key is None else key(item)
        if best is _missing or _beats(rank, _given(best if key is None else record), greatest):
            best, record = item, rank
    return default if default is not _missing and best is _missing else _given(best)


def _beats(rank, record, greatest):
    return rank > record if greatest else rank < record


def _given(value):
    assert value is not _missing
    return value


def _contains(items, wanted):
    for item in items:
        if item == wanted:
            return True
    return False


def _equal(a, b):
    if len(a) != len(b):
        return False
    for i in range(len(a)):
        if a[i] != b[i]:
            return False
    return True


def _equal_in_one_pass(a, b):
    same = 0
    for i in range(len(a)):
        same += i < len(b) and a[i] == b[i]
    return same == len(b) and len(a) == len(b)


def _order(a, b):
    for i in range(min(len(a), len(b))):
        x, y = a[i], b[i]
        if x != y:
            return -1 if x < y else 1
    return len(a) - len(b)


def enumerate(items, start=0):
    if type(items) is str:
        for index in range(len(items)):
            yield start + index, items[index]
    else:
        count = 0
        for item in items:
            yield start + count, item
            count += 1


def map(function, items, *more):
    if more:
        for arguments in zip(items, *more):
            yield function(*arguments)
    else:
        for item in items:
            yield function(item)


def filter(function, items):
    for item in items:
        if item if function is None else function(item):
            yield item


def zip(*all):
    if len(all) > 1 and type(all[1]) is generator and type(all[0]) is not generator:
        streamed = 1
    else:
        streamed = 0
    others = all[:streamed] + all[streamed + 1 :]
    if len(others) > 2:
        _refuse("`zip` takes at most three arguments here", "loop over `range(len(a))`")
    for other in others:
        if type(other) is generator:
            _refuse("`zip` can take only one generator", "write `list(...)` round the others")
    if streamed and not all[0]:
        return
    index = 0
    for item in all[streamed]:
        if not others:
            yield (item,)
            continue
        if index >= len(others[0]) or len(others) > 1 and index >= len(others[1]):
            return
        row = (others[0][index], item) if streamed else (item, others[0][index])
        yield row if len(others) == 1 else row + (others[1][index],)
        index += 1
        if streamed and index >= len(others[0]):
            return


def iter(items):
    return items if type(items) is generator else _iterator(items)


def next(items, default=...):
    for item in items:
        return item
    assert default is not _missing
    return default


def reversed(items):
    if type(items) is str or type(items) is tuple or _is_unit_range(items):
        return _iterator(items[::-1])
    return _backward(items, len(items))


def _backward(items, count):
    for index in range(count - 1, -1, -1):
        if len(items) != count and index >= len(items):
            return
        yield items[index]


def sorted(items, *, key=None, reverse=False):
    _sorted = list(items)
    list_sort(_sorted, key=key, reverse=reverse)
    return _sorted


def isinstance(value, kind):
    if type(kind) is tuple:
        return any(isinstance(value, one) for one in kind)
    return type(value) is kind or kind is int and type(value) is bool


def functools_reduce(function, items, initial=...):
    result = initial
    for item in items:
        result = item if result is _missing else function(_given(result), item)
    return _given(result)


def itertools_count(start=0, step=1):
    while True:
        yield start
        start += step


def itertools_chain(first, second=(), third=()):
    yield from first
    yield from second
    yield from third


def itertools_accumulate(items, function=None):
    total = _missing
    for item in items:
        if total is not _missing:
            item = _given(total) + item if function is None else function(_given(total), item)
        total = item
        yield item


# Lists


def list_copy(items):
    return items[:]


def list_clear(items):
    items[:] = ()


def list_count(items, wanted):
    count = 0
    for item in items:
        if item == wanted:
            count += 1
    return count


def list_index(items, wanted, start=0):
    if start < 0:
        start = max(start + len(items), 0)
    for index in range(start, len(items)):
        if items[index] == wanted:
            return index
    raise ValueError


def tuple_count(items, wanted):
    return list_count(items, wanted)


def tuple_index(items, wanted, start=0):
    return list_index(items, wanted, start)


def list_pop(items, index=-1):
    item = items[index]
    if index != -1:
        for i in range(index + len(items) if index < 0 else index, len(items) - 1):
            items[i] = items[i + 1]
    _shorten(items)
    return item


def list_remove(items, item):
    list_pop(items, list_index(items, item))


def list_insert(items, index, item):
    if index < 0:
        index = max(index + len(items), 0)
    for i in range(index, len(items)):
        items[i], item = item, items[i]
    items.append(item)


def list_reverse(items):
    for i in range(len(items) // 2):
        j = len(items) - 1 - i
        items[i], items[j] = items[j], items[i]


def list_sort(items, *, key=None, reverse=False):
    # Insertion, by carrying each displaced item along. With a key it must be stable, so once one
    # item has moved, the rest do.
    for i in range(len(items)):
        item = items[i]
        moving = False
        for j in range(i):
            other = items[j]
            a, b = (other, item) if reverse else (item, other)
            if a < b if key is None else moving or _pure(key, a) < _pure(key, b):
                items[j], item = item, other
                moving = True
        items[i] = item


# Texts


def _is_space(code):
    return code == 32 or 9 <= code <= 13 or 28 <= code <= 31


def _is_lower(code):
    return 97 <= code <= 122


def _is_upper(code):
    return 65 <= code <= 90


def _is_letter(code):
    return 97 <= code | 32 <= 122


def _is_digit(code):
    return 48 <= code <= 57


def _is_single(text):
    return _is_constant(len(text)) and len(text) == 1


def _each_is(text, test):
    if _is_single(text):
        return test(_ascii(text[0]))
    for c in text:
        if not test(_ascii(c)):
            return False
    return len(text) > 0


def str_isdigit(text):
    return _each_is(text, _is_digit)


def str_isdecimal(text):
    return _each_is(text, _is_digit)


def str_isnumeric(text):
    return _each_is(text, _is_digit)


def str_isalpha(text):
    return _each_is(text, _is_letter)


def str_isalnum(text):
    return _each_is(text, lambda code: _is_letter(code) or _is_digit(code))


def str_isspace(text):
    return _each_is(text, _is_space)


def _is_in_case(text, wanted, other):
    if _is_single(text):
        return wanted(_ascii(text[0]))
    found = False
    for c in text:
        code = _ascii(c)
        if other(code):
            return False
        found = found or wanted(code)
    return found


def str_islower(text):
    return _is_in_case(text, _is_lower, _is_upper)


def str_isupper(text):
    return _is_in_case(text, _is_upper, _is_lower)


def _flip_case(text, test):
    if _is_single(text):
        code = _ascii(text[0])
        return _character(code ^ 32 if test(code) else code)
    _text = ""
    for c in text:
        _text += _flip_case(c, test)
    return _text


def str_lower(text):
    return _flip_case(text, _is_upper)


def str_upper(text):
    return _flip_case(text, _is_lower)


def str_swapcase(text):
    return _flip_case(text, _is_letter)


def str_capitalize(text):
    _text = ""
    for i in range(len(text)):
        _text += text[i].lower() if i else text[i].upper()
    return _text


def str_title(text):
    _text = ""
    within = False
    for c in text:
        _text += c.lower() if within else c.upper()
        within = c.isalpha()
    return _text


def _pieces(items, separator):
    started = False
    for item in items:
        if type(item) is not str:
            _refuse("`join` needs texts", "write `map(str, ...)`")
        yield (separator if started else "") + item if separator else item
        started = True


def str_join(separator, items):
    _text = ""
    for piece in _pieces(items, separator):
        _text += piece
    return _text


def _matches(text, part, start):
    for i in range(len(part)):
        if text[start + i] != part[i]:
            return False
    return True


def str_startswith(text, part):
    if type(part) is tuple:
        return any(str_startswith(text, one) for one in part)
    return len(part) <= len(text) and _matches(text, part, 0)


def str_endswith(text, part):
    if type(part) is tuple:
        return any(str_endswith(text, one) for one in part)
    return len(part) <= len(text) and _matches(text, part, len(text) - len(part))


def str_find(text, part, start=0):
    if start < 0:
        start = max(start + len(text), 0)
    for index in range(start, len(text) if _is_single(part) else len(text) - len(part) + 1):
        if text[index] == part[0] if _is_single(part) else _matches(text, part, index):
            return index
    return -1


def str_rfind(text, part):
    for index in range(len(text) - len(part), -1, -1):
        if _matches(text, part, index):
            return index
    return -1


def str_index(text, part, start=0):
    index = str_find(text, part, start)
    assert index >= 0
    return index


def str_rindex(text, part):
    index = str_rfind(text, part)
    assert index >= 0
    return index


def _in_text(text, part):
    return str_find(text, part) >= 0


def str_count(text, part):
    if _is_single(part):
        return list_count(text, part[0])
    count = free = 0
    for index in range(len(text) - len(part) + 1):
        if index >= free and _matches(text, part, index):
            count += 1
            free = index + len(part)
    return count


def str_replace(text, old, new, count=-1):
    _text = ""
    if _is_single(old) and _is_constant(count) and count < 0:
        for c in text:
            _text += new if c == old[0] else c
        return _text
    free = 0
    for index in range(len(text) + 1):
        if index >= free and count and len(old) <= len(text) - index and _matches(text, old, index):
            _text += new
            free = index + len(old)
            count -= count > 0
        if free <= index < len(text):
            _text += text[index]
    return _text


def _is_stripped(c, characters):
    return _is_space(_ascii(c)) if characters is None else c in characters


def str_lstrip(text, characters=None):
    _text = ""
    started = False
    for c in text:
        started = started or not _is_stripped(c, characters)
        if started:
            _text += c
    return _text


def str_rstrip(text, characters=None):
    end = len(text)
    while end and _is_stripped(text[end - 1], characters):
        end -= 1
    return text[:end]


def str_strip(text, characters=None):
    return str_rstrip(str_lstrip(text, characters), characters)


def str_ljust(text, width, fill=" "):
    return text + fill * (max(width, 0) - len(text))


def str_rjust(text, width, fill=" "):
    return fill * (max(width, 0) - len(text)) + text


def str_center(text, width, fill=" "):
    gap = max(width, len(text)) - len(text)
    left = gap // 2 + (gap & width & 1)
    return fill * left + text + fill * (gap - left)


def str_zfill(text, width):
    signed = len(text) > 0 and text[0] in "+-"
    if _is_constant(signed) and not signed:
        return str_rjust(text, width, "0")
    return text[:signed] + "0" * (max(width, 0) - len(text)) + text[signed:]


# Words. The list from `split` is not stored: each use of it goes through the text again. A
# separator of `True` stands for `splitlines`.


def str_split(text, sep=None):
    if sep is not None and sep is not True and not _is_single(sep) and not _is_constant(text + sep):
        _refuse("`split` takes a separator of one character here", "use `replace` first")
    words = _words_of(text, sep)
    return _list(words) if _is_constant(text) and _is_constant(sep) else words


def str_splitlines(text):
    return str_split(text, True)


def _separates(c, sep):
    if sep is None:
        return _is_space(_ascii(c))
    if sep is True:
        code = _ascii(c)
        return 10 <= code <= 13 or 28 <= code <= 30
    return c == sep[0]


def _words(text, sep):
    if sep is not None and sep is not True and not _is_single(sep):
        assert sep
        start = 0
        while (end := str_find(text, sep, start)) >= 0:
            yield text[start:end]
            start = end + len(sep)
        yield text[start:]
        return
    _word = ""
    for c in text:
        if _separates(c, sep):
            if sep is not None or _word:
                yield _word
            _word = ""
        else:
            _word += c
    if _word or sep is not None and sep is not True:
        yield _word


def _word_count(text, sep):
    count = 0
    within = False
    for c in text:
        ends = _separates(c, sep)
        count += ends and (within or sep is not None)
        within = not ends
    return count + (within or sep is not None and sep is not True)


def _word(text, sep, index):
    count = _word_count(text, sep)
    if index < 0:
        index += count
    assert 0 <= index < count
    _word = ""
    within = False
    for c in text:
        ends = _separates(c, sep)
        if not ends and index == 0:
            _word += c
        index -= ends and (within or sep is not None)
        within = not ends
    return _word


# Input and output


def sys_stdin_readline():
    for _line in _stdin:
        return _line
    return ""


def sys_stdin_readlines():
    return _iterator(_stdin)


def _print_characters(text):
    for c in text:
        _write(c)


def _print_items(items, separator, started):
    for item in items:
        if started:
            _write(separator)
        _write(item)
        started = True
    return started


def _print_joined(items, separator):
    for piece in _pieces(items, separator):
        _write(piece)


def _list_pieces(items):
    yield "(" if type(items) is tuple else "["
    started = False
    for item in items:
        if started:
            yield ", "
        yield repr(item) if type(item) is str else item
        started = True
    yield "]" if type(items) is list else ",)" if len(items) == 1 else ")"


def _print_list(items):
    for piece in _list_pieces(items):
        _write(piece)


def _list_text(items):
    _text = ""
    for piece in _list_pieces(items):
        _text += str(piece)
    return _text


def _quoted(text):
    quote = '"' if "'" in text and '"' not in text else "'"
    _text = ""
    for c in text:
        code = _ascii(c)
        if c == quote or c == "\\":
            _text += "\\" + c
        elif 32 <= code < 127:
            _text += c
        elif c in "\t\n\r":
            _text += "\\" + ("t" if c == "\t" else "n" if c == "\n" else "r")
        else:
            _text += "\\x" + _digit(code, 16, 16) + _digit(code, 16, 1)
    return quote + _text + quote
