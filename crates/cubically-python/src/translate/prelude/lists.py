# The methods of lists and tuples.


def list_copy(items):
    return items[:]


def list_clear(items):
    items[:] = ()


def list_count(items, wanted):
    count = 0
    for item in _in_any_order(items):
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
    for i in range(len(items)):
        items[i] = _insert_in_order(items, i, items[i], key, reverse)


def _insert_in_order(items, count, item, key, reverse):
    # Carries each displaced item along, and gives the last.
    carried = item
    for i in range(count):
        other = items[i]
        a, b = (other, item) if reverse else (item, other)
        if a < b if key is None else _pure(key, a) < _pure(key, b):
            items[i], carried = carried, other
    return carried
