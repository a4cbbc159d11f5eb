"""Hundreds of tests load a copy of the bundled project. Its unchanged files are parsed, validated and decoded once."""

from functools import cache, lru_cache
from pathlib import Path

from game.loading import art, assembly, project
from game.loading.project import Project, bundled


def install():
    parse_toml, validate_file, read_rgba = project.parse_toml, assembly.validate_file, art.read_rgba
    original = Project(bundled())
    content = original.load()
    documents = {
        (original.file_of(name), text): original.sources.files[name] for name, text in original.sources.texts.items()
    }

    def parse(text, shown_as):
        return documents.get((shown_as, text)) or parse_toml(text, shown_as)

    def validate(name, data, registry):
        is_original = data is content.documents.get(name) and registry is content.registry
        return content.tables[name] if is_original else validate_file(name, data, registry)

    @cache
    def original_images():
        return {path.read_bytes(): path for path in (bundled() / art.SHEETS).rglob("*.png")}

    decode = lru_cache(maxsize=64)(read_rgba)

    def read_image(path: Path, max_side):
        known = path.is_file() and original_images().get(path.read_bytes())
        return decode(known, max_side).copy() if known else read_rgba(path, max_side)

    project.parse_toml, assembly.validate_file, art.read_rgba = parse, validate, read_image
