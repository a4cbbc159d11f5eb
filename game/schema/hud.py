"""How the HUD and the menus look. The file is optional, and none of it affects play.

Lengths are in the units of the screen, which is at least 1100 by 720 of them.
"""

from typing import Annotated, Any, Literal

from pydantic import Field

from game.schema.declare import Colour, Fraction, Limits, ShownText, about, table
from game.schema.patterns import StatusKind

MAX_FONTS = 4
Anchor = Literal["top_left", "top", "top_right", "left", "centre", "right", "bottom_left", "bottom", "bottom_right"]
ScreenOffset = Annotated[float, Limits(-2000, 2000, "units", usual=700)]
ScreenLength = Annotated[float, Limits(20, 2000, "units", usual=1000)]


def _anchor(default: Anchor) -> Any:
    return about("The point of the screen that it keeps its distance from.", default=default)


def _x(default: float) -> Any:
    return about("How far right of its anchor it is.", default=default)


def _y(default: float) -> Any:
    return about("How far above its anchor it is.", default=default)


@table
class ResourceNames:
    """What the player's resources are called. Keys, scripts and conditions keep their own names for them."""

    soul: ShownText = about("The name of soul; the game's own if empty.", default="")
    spirit: ShownText = about("The name of spirit; the game's own if empty.", default="")
    springs: ShownText = about("The name of springs; the game's own if empty.", default="")
    geo: ShownText = about("The name of geo; the game's own if empty.", default="")


@table
class HudWords:
    """Words that belong to a game's own story."""

    died: ShownText = about("The heading of the death screen; the game's own if empty.", default="")
    respawn: ShownText = about("The row there that goes on; the game's own if empty.", default="")
    boss_beaten: ShownText = about("What follows a beaten boss's name; the game's own if empty.", default="")


@table
class HudColours:
    """The colours of the HUD, captions, dialogue and menus."""

    ink: Colour = about("Dark panels, and text on light ones.", default="#16161c")
    paper: Colour = about("Light panels, and text on dark ones.", default="#f4eddb")
    faint: Colour = about("Empty bars and lesser text.", default="#8d897f")
    danger: Colour = about("Low HP, a boss's HP, warnings and underlines.", default="#d43822")
    highlight: Colour = about("Speakers, banners and what is selected.", default="#ecb23a")


@table
class HudSprites:
    """Each is a sheet in content/art and one of its sprites, as in `hud/panel`."""

    panel: str = about("Behind text. Its middle three fifths stretch.", default="hud/panel")
    bar: str = about("Every bar, slider and underline.", default="hud/bar")
    key: str = about("Behind the name of a key.", default="hud/key")
    disc: str = about("Behind a form's icon. It fills with soul.", default="hud/disc")
    circle: str = about("The rim of that disc.", default="hud/circle")
    hp: str = about("One point of HP.", default="hud/life")
    spring: str = about("One spring.", default="hud/gourd")
    geo: str = about("Beside an amount of geo.", default="things/coin")
    phase: str = about("One phase of a boss.", default="effects/star")


@table
class HudPart:
    shown: bool = about("Whether it is drawn.", default=True)
    anchor: Anchor = _anchor("top_left")
    x: ScreenOffset = _x(0.0)
    y: ScreenOffset = _y(0.0)
    scale: Annotated[float, Limits(0.25, 4, "×", usual=2)] = about("Its size, with its text.", default=1.0)


@table
class HudBacking(HudPart):
    """The panel behind the player's resources, placed by the middle of its left edge."""

    x: ScreenOffset = _x(40.0)
    y: ScreenOffset = _y(-67.0)
    width: ScreenLength = about("Its width.", default=312.0)
    height: ScreenLength = about("Its height.", default=98.0)
    opacity: Fraction = about("How much it hides of what is behind it.", default=0.86)


@table
class HudSoul(HudPart):
    """The form's icon on a disc that fills with soul, placed by its middle."""

    x: ScreenOffset = _x(68.0)
    y: ScreenOffset = _y(-67.0)
    colour: Colour | None = about("Its colour; the form's accent if left out.", default=None)


@table
class HudHp(HudPart):
    """The player's HP, placed by its left end."""

    x: ScreenOffset = _x(130.0)
    y: ScreenOffset = _y(-42.0)
    width: ScreenLength = about("Its width.", default=220.0)
    colour: Colour | None = about("Its colour; the form's accent if left out.", default=None)
    max_pips: Annotated[int, Limits(0, 100, usual=30)] = about("More HP than this shows as a bar.", default=16)


@table
class HudSpirit(HudPart):
    """The bar of spirit, placed by its left end."""

    x: ScreenOffset = _x(126.0)
    y: ScreenOffset = _y(-67.0)
    width: ScreenLength = about("Its width.", default=224.0)
    colour: Colour = about("Its colour.", default="#3d9484")


@table
class HudSprings(HudPart):
    """The springs and their button, placed by their left end."""

    x: ScreenOffset = _x(128.0)
    y: ScreenOffset = _y(-94.0)
    colour: Colour = about("Its colour.", default="#d9a441")
    max_pips: Annotated[int, Limits(0, 100, usual=30)] = about("More springs than this show as a number.", default=5)


@table
class HudGeo(HudPart):
    """The count of geo, placed by its right end."""

    x: ScreenOffset = _x(348.0)
    y: ScreenOffset = _y(-94.0)


@table
class HudSkills(HudPart):
    """The form's name and its skills, placed by their top right corner."""

    anchor: Anchor = _anchor("top_right")
    x: ScreenOffset = _x(-44.0)
    y: ScreenOffset = _y(-18.0)
    width: ScreenLength = about("Its width.", default=176.0)
    opacity: Fraction = about("How much it hides of what is behind it.", default=0.86)


@table
class HudStatuses(HudPart):
    """The player's statuses, placed by the left end of the first. The others go under it."""

    x: ScreenOffset = _x(44.0)
    y: ScreenOffset = _y(-140.0)
    width: ScreenLength = about("Its width.", default=106.0)
    colours: dict[StatusKind, Colour] = about("Other colours for the bars of time left.", default_factory=dict)


@table
class HudBosses(HudPart):
    """The bosses' bars, placed by the bottom middle of the first. The others go over it."""

    anchor: Anchor = _anchor("bottom")
    width: ScreenLength = about("Its width.", default=640.0)


@table
class DialogueStyle:
    """The box of a conversation."""

    x: ScreenOffset = about("How far right of the screen's middle it is.", default=0.0)
    y: Annotated[float, Limits(0, 600, "units")] = about("How far above the screen's bottom it is.", default=24.0)
    width: Annotated[float, Limits(400, 2000, "units")] = about("Its width.", default=860.0)
    text_size: Annotated[int, Limits(12, 40, "units")] = about("The size of its lines.", default=22)


@table
class MenuStyle:
    x: Annotated[float, Limits(-500, 500, "units")] = about(
        "How far right of the screen's middle a page is, where it has the room.", default=0.0
    )
    row_height: Annotated[float, Limits(24, 64, "units")] = about(
        "The height of a row, where there is room. The size of its text follows.", default=48.0
    )
    title_size: Annotated[int, Limits(24, 140, "units")] = about("The size of the game's title.", default=112)
    logo: str | None = about("A sprite that shows in place of the game's title.", default=None)
    sound: str = about("The sound of a choice, in content/sounds; none if empty.", default="wood")
    shows_forms: bool = about("Whether the forms' icons show on the title, death and credits.", default=True)
    shows_hints: bool = about("Whether the keys show at the foot of a page.", default=True)
    dimming: Fraction = about("How much a page darkens the game behind it.", default=0.5)
    help: Colour = about("The help under the rows.", default="#5c574e")
    selected_warning: Colour = about("A warning in the selected row.", default="#ff9478")
    map_room: Colour = about("A room on the map.", default="#e2d8be")
    map_current_room: Colour = about("The room on the map that the player is in.", default="#fffaf0")
    map_water: Colour = about("Water on the map.", default="#7fb0c4")


@table
class HudStyle:
    fonts: Annotated[tuple[str, ...], Field(max_length=MAX_FONTS)] = about(
        "Files in content/fonts. Each letter comes from the first that has it, or else from the game's own.", default=()
    )
    names: ResourceNames = about("What the resources are called.", default=ResourceNames())
    words: HudWords = about("Words of the game's own story.", default=HudWords())
    colours: HudColours = about("The colours that all parts share.", default=HudColours())
    sprites: HudSprites = about("The sprites that all parts share.", default=HudSprites())
    backing: HudBacking = about("The panel behind the resources.", default=HudBacking())
    soul: HudSoul = about("The form's icon, and soul.", default=HudSoul())
    hp: HudHp = about("The player's HP.", default=HudHp())
    spirit: HudSpirit = about("The bar of spirit.", default=HudSpirit())
    springs: HudSprings = about("The springs.", default=HudSprings())
    geo: HudGeo = about("The count of geo.", default=HudGeo())
    skills: HudSkills = about("The list of skills.", default=HudSkills())
    statuses: HudStatuses = about("The player's statuses.", default=HudStatuses())
    bosses: HudBosses = about("The bosses' bars.", default=HudBosses())
    dialogue: DialogueStyle = about("The box of a conversation.", default=DialogueStyle())
    menus: MenuStyle = about("The title screen, the menus and the map.", default=MenuStyle())

    def named_sprites(self) -> dict[str, str]:
        """Each sprite that it names, by the key of its setting."""
        named = {f"hud.sprites.{name}": getattr(self.sprites, name) for name in HudSprites.__annotations__}
        return named | ({"hud.menus.logo": self.menus.logo} if self.menus.logo else {})


DEFAULT_STYLE = HudStyle()
FILES = {"hud": HudStyle}
