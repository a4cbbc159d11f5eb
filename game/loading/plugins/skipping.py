"""Opens a project without its plug-ins, by leaving out the entries of its content that name what they declare."""

from game.loading.assembly import validate_file
from game.loading.keys import with_value
from game.loading.problems import BadInput, Problem, UnknownName
from game.schema.content import Document
from game.schema.memo import cache_by_identity
from game.schema.registry import Registry


@cache_by_identity
def without_unknown_names(name: str, data: Document, registry: Registry) -> tuple[Document, list[Problem]]:
    """A parsed file without the entries that have an unknown name, and a warning for each. The file is not changed."""
    left_out: list[str] = []  # Keys.
    while key := _next_to_leave_out(name, data, registry, left_out):
        data = with_value(data, key.removeprefix(f"{name}.").split("."), None)
        left_out = [*(earlier for earlier in left_out if not earlier.startswith(f"{key}.")), key]
    message = "is left out, because plug-ins are not loaded."
    return data, [Problem(f"{key.removeprefix(f'{name}.')} {message}", key, severity="warning") for key in left_out]


def _next_to_leave_out(name: str, data: Document, registry: Registry, left_out: list[str]) -> str:
    """The key of an unknown name, or of an entry that cannot do without what was just left out of it."""
    try:
        validate_file(name, data, registry)
    except BadInput as bad:
        for problem in bad.problems:
            if isinstance(problem, UnknownName):
                return problem.key
            if problem.key in left_out[-1:] and (parent := problem.key.rpartition(".")[0]) != name:
                return parent
    return ""
