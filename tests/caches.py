"""Hundreds of tests load a copy of the bundled project. Its unchanged files are parsed, validated and decoded once."""

from functools import cache

from game.loading import art, assembly, images, project, sounds
from game.loading.project import Project, bundled
from game.loading.tiled import level_cache


@cache
def bundled_bytes(file):
    return (bundled() / file).read_bytes() if (bundled() / file).is_file() else None


def is_unchanged(path, file):
    """Whether a file of some project has the bytes of the bundled one."""
    return path.is_file() and path.read_bytes() == bundled_bytes(file)


def install():
    """Puts caches in front of the readers. A plug-in can only add names, so they hold under every registry."""
    parse_toml, validate_file, parse_map = project.parse_toml, assembly.validate_file, level_cache.parse_map
    original = Project(bundled())
    content, sources = original.load(), original.sources
    documents = {(sources.paths[name], text): sources.files[name] for name, text in sources.texts.items()}
    maps = {parsed.level.file: parsed for parsed in sources.maps.values()}

    def cached_document(text, shown_as):
        return documents.get((shown_as, text)) or parse_toml(text, shown_as)

    def cached_table(name, data, registry):
        return content.tables[name] if data is content.documents.get(name) else validate_file(name, data, registry)

    def cached_map(path, shown_as, registry, files):
        if shown_as in maps and is_unchanged(path, shown_as):
            files.data(path)  # So that a change to it is noticed.
            return maps[shown_as]
        return parse_map(path, shown_as, registry, files)

    project.parse_toml, assembly.validate_file, level_cache.parse_map = cached_document, cached_table, cached_map
    _cache_media()


def _cache_media():
    read_rgba, read_sound, premultiplied = art.read_rgba, sounds.read_sound, images.premultiplied
    original_sound, pixels = cache(read_sound), {}

    @cache
    def original_image(file, max_side):
        image = read_rgba(bundled() / file, max_side)
        pixels[id(image)] = premultiplied(image)
        return image

    def cached_image(path, max_side):
        file = "content/" + path.as_posix().rpartition("/content/")[2]
        return original_image(file, max_side) if is_unchanged(path, file) else read_rgba(path, max_side)

    def cached_sound(root, name):
        file = sounds.sound_files(root).get(name)
        return original_sound(bundled(), name) if file and is_unchanged(root / file, file) else read_sound(root, name)

    art.read_rgba, sounds.read_sound = cached_image, cached_sound
    images.premultiplied = lambda image: pixels.get(id(image)) or premultiplied(image)
