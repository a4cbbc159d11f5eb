"""The bots of the balance lab: how quick and how exact each is, and its habits."""

from game.schema.declare import Fraction, ShortSeconds, about, table


@table
class Habits:
    parry: Fraction = about("The share of parryable attacks that it would rather parry than avoid.", default=0.0)
    dash: Fraction = about("The share of attacks against which it thinks of a dash.")
    aggression: Fraction = about("The share of its time within reach that it spends swinging.")
    openings: Fraction = about("The share of weak points, and of hazards that can backfire, that it goes for.")
    skills: Fraction = about("The share of its chances to use a skill or a charged move that it takes.")
    drink_below: Fraction = about("It drinks a spring at this share of its HP, or less.", default=0.0)
    forms: Fraction = about("The share of its chances to change form, one in 6 s, that it takes.", default=0.0)


@table
class BotProfile:
    reaction: ShortSeconds = about("It sees everything but its own body this much later.")
    timing_error: ShortSeconds = about("The standard deviation of its guess at when an attack lands.")
    attention: Fraction = about("The share of attacks that it notices at all.")
    habits: Habits = about("What it likes to do.")


FILES = {"bots.*": BotProfile}
