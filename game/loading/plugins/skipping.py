"""Opens a project without its plug-ins, by leaving out the entries of its content that name what they declare."""

from game.loading.assembly import validate_file
from game.loading.keys import with_value
from game.loading.memo import cache_by_identity
from game.loading.problems import BadInput, Problem, UnknownName
from game.schema.content import Document
from game.schema.registry import Registry


@cache_by_identity
def without_unknown_names(name: str, data: Document, registry: Registry) -> tuple[Document, list[Problem]]:
    """A parsed file without the entries that have an unknown name, and a warning for each. The file is not changed."""
    warnings = []
    while True:
        try:
            validate_file(name, data, registry)
        except BadInput as bad:
            if unknown := next((problem for problem in bad.problems if isinstance(problem, UnknownName)), None):
                data = with_value(data, unknown.key.removeprefix(f"{name}.").split("."), None)
                message = f"{unknown.key.removeprefix(f'{name}.')} is left out, because plug-ins are not loaded."
                warnings.append(Problem(message, unknown.key, severity="warning"))
                continue
        return data, warnings
