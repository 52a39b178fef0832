"""Runs programs for the `trust` crate: a line of JSON in, with a source, inputs and a limit, and a line out.

Each result is what was printed, or null for an input outside the domain. So that overflow counts
as outside, every computed value passes through `checked`.
"""

import ast
import io
import json
import sys
import warnings


def checked(value):
    global values
    values += 1
    if values > max_values or type(value) is float:
        raise OverflowError
    # The quotient that `divmod` gives is in a tuple.
    for part in value if type(value) is tuple else [value]:
        if type(part) is int and not -(2**31) <= part < 2**31:
            raise OverflowError
    return value


def checked_sum(items, total=0):
    for item in items:
        total = checked(total + item)
    return total


def checked_count(count):
    """An exponent or a shift, which must not make a number too large to compute."""
    if count > 10_000:
        raise OverflowError
    return count


def call(name, node):
    return ast.Call(ast.Name(name, ast.Load()), [node], [])


class Checks(ast.NodeTransformer):
    def visit_Call(self, node):
        return call("checked", self.generic_visit(node))

    visit_UnaryOp = visit_Call

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, (ast.Pow, ast.LShift)):
            node.right = call("checked_count", node.right)
        return call("checked", node)

    def visit_While(self, node):
        self.generic_visit(node).test = call("checked", node.test)
        return node

    def visit_AugAssign(self, node):
        target = node.target
        if isinstance(target, ast.Name):
            check = f"checked({target.id})"
        else:
            check = f"[*map(checked, {ast.unparse(target.value)})]"
        return [self.generic_visit(node), *ast.parse(check).body]


def leave():
    raise SystemExit


def run(code, text):
    global values
    values = 0
    sys.stdin, sys.stdout = io.StringIO(text), io.StringIO()
    names = {"checked": checked, "checked_count": checked_count, "sum": checked_sum, "exit": leave}
    try:
        exec(code, names)
    except SystemExit:
        pass
    except Exception:
        return None
    return sys.stdout.getvalue()


warnings.simplefilter("ignore")
for line in sys.__stdin__:
    source, inputs, max_values = json.loads(line)
    try:
        code = compile(ast.fix_missing_locations(Checks().visit(ast.parse(source))), "", "exec")
    except SyntaxError:
        code = "assert False"
    print(json.dumps([run(code, text) for text in inputs]), file=sys.__stdout__, flush=True)
