"""The names of the buttons and abilities that every project has. A plug-in's player state may add more."""

DIRECTIONS: dict[str, tuple[int, int]] = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
EXTRA_BUTTONS = ("extra1", "extra2", "extra3", "extra4")  # For a project's own moves.
BUILT_IN_BUTTONS = (
    "jump", "dash", "attack", "parry", "soul", "spirit1", "spirit2", "spring", "interact",
    "form1", "form2", "form3", "form4", "form5", "form6", "form7", "form8", "form9",
    *EXTRA_BUTTONS,
)  # fmt: skip
MAX_BUTTONS = 32  # Each has one bit of an intent.
BUILT_IN_ABILITIES = ("wall_grab", "parry", "double_jump", "aerial_dash", "invincible_dash", "swim")
TRAVERSAL_ABILITIES = ("double_jump", "aerial_dash", "swim")  # A level object's `needs` is made of these.
STATS = ("hp", "soul", "spirit", "springs", "geo", "kill_points")
