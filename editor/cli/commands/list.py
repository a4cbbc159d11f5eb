"""`trisoul list`."""

from game.app.command import FINE, Arguments, CliCommand, print_json, project_of


def _run(args: Arguments) -> int:
    project = project_of(args)
    content = project.load()
    names = {
        "levels": content.levels,
        "forms": content.forms if "player.forms" in content.tables else (),
        "enemies": content.enemies,
        "presets": project.sources.presets,
        "plugins": content.registry.plugins,
    }
    bosses = {
        boss: {
            "skills": {
                f"{boss}.{name}": {"category": s.category, "tags": s.tags} for name, s in definition.skills.items()
            },
            "sequences": [f"{boss}.{name}" for name in definition.sequences],
        }
        for boss, definition in content.bosses.items()
    }
    if args.json:
        print_json({**{kind: list(found) for kind, found in names.items()}, "bosses": bosses})
        return FINE
    for kind, found in names.items():
        print(f"{kind}: {', '.join(found)}")
    for boss, definition in content.bosses.items():
        print(f"boss {boss}:")
        for name, skill in definition.skills.items():
            print(f"  {boss}.{name}: {', '.join([skill.category, *skill.tags])}")
        for name in definition.sequences:
            print(f"  {boss}.{name}: sequence")
    return FINE


COMMAND = CliCommand("list", "List the levels, forms, enemies, presets, plug-ins and bosses.", _run, json=True)
