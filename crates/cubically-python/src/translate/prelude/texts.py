# The methods of texts.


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
