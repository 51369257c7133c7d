"""A field's description is the docstring under it.

Pydantic can read these, but does so on import, which every cold start would pay for. Only a
published schema needs them.
"""

import ast
import inspect
import textwrap
from functools import cache
from itertools import pairwise


@cache
def field_docs(model: type) -> dict[str, str | None]:
    """For each field that the class itself declares."""
    definition = ast.parse(textwrap.dedent(inspect.getsource(model))).body[0]
    assert isinstance(definition, ast.ClassDef)
    docs: dict[str, str | None] = {}
    for statement, following in pairwise([*definition.body, None]):
        match statement, following:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docs[name] = inspect.cleandoc(text)
            case ast.AnnAssign(ast.Name(name)), _:
                docs[name] = None
    return docs
