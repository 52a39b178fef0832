# Functions that go through items.


def _list(items):
    _items = []
    for item in items:
        _items.append(item)
    return _items


def sum(items, start=0):
    for item in items:
        start = start + item
    return start


def _sum_in_any_order(items):
    total = 0
    for item in items:
        if not _is_natural(+item):
            _refuse("a partial sum in another order might not fit", "")
        total += item
    return total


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


def _extreme_integer(items, first, greatest):
    best = first
    seen = False
    for item in items:
        if type(item) is not int:
            _refuse("only an integer is sure to replace the first value", "")
        item = _candidate(first, item)
        best = max(best, item) if greatest else min(best, item)
        seen = True
    assert seen
    return best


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
    for item in _in_any_order(items):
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
    streamed = [at for at in range(len(all)) if type(all[at]) is generator]
    if len(streamed) > 1:
        _refuse("`zip` can take only one generator", "write `list(...)` round the others")
    if streamed:
        return _zip_generator(all[: streamed[0]], all[streamed[0]], all[streamed[0] + 1 :])
    return _zip(all)


def _zip(all):
    sizes = _list_sizes(all)
    for index in range(_shortest(all)):
        yield _row(all, index)
        same = _list_sizes(all) == sizes
        if not (_is_constant(same) and same):
            _refuse("a list changes its length while `zip` goes through it", "zip a copy of it")


def _zip_generator(before, items, after):
    # Python asks each in turn, and stops at the first that has ended.
    index = 0
    if before and _shortest(before) == 0:
        return
    for item in items:
        if after and index >= _shortest(after):
            return
        yield _row(before, index) + (item,) + _row(after, index)
        index += 1
        if before and index >= _shortest(before):
            return


def _shortest(all):
    if len(all) < 2:
        return len(all[0]) if all else 0
    return min(len(all[0]), _shortest(all[1:]))


def _list_sizes(all):
    return (_size_if_list(all[0]),) + _list_sizes(all[1:]) if all else ()


def _row(all, index):
    return (all[0][index],) + _row(all[1:], index) if all else ()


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
    _sorted = []
    for item in items:
        item = _insert_in_order(_sorted, len(_sorted), item, key, reverse)
        _sorted.append(item)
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
