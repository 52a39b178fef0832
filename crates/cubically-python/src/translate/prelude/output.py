# Input and output.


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
            _text += "\\x" + _digit(code, 16, 1) + _digit(code, 16, 0)
    return quote + _text + quote
