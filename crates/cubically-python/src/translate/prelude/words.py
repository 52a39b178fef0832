# Words. The list from `split` is not stored: each use of it goes through the text again. A
# separator of `True` stands for `splitlines`.


def str_split(text, sep=None):
    if sep is not None and sep is not True and not _is_single(sep) and not _is_constant(text + sep):
        _refuse("`split` takes a separator of one character here", "use `replace` first")
    words = _words_of(text, sep)
    return _list(words) if _is_constant(text) and _is_constant(sep) else words


def str_splitlines(text):
    return str_split(text, True)


def _numerals(numbers):
    for number in numbers:
        yield str(number)


def _unpacked_numerals(numbers):
    return (str(numbers[0]),) + _unpacked_numerals(numbers[1:]) if numbers else ()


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
