"""The bots of the balance lab: how quick and how exact each is, and its habits."""

from game.schema.declare import Moment, Share, about, table


@table
class Habits:
    parry: Share = about("The share of parryable attacks that it would rather parry than avoid.")
    dash: Share = about("The share of attacks against which it thinks of a dash.")
    aggression: Share = about("The share of its time within reach that it spends swinging.")
    openings: Share = about("The share of weak points, and of hazards that can backfire, that it goes for.")
    skills: Share = about("The share of its chances to cast a soul or spirit skill that it takes.")
    drink_below: Share = about("It drinks a spring at this share of its HP, or less.")


@table
class BotProfile:
    reaction: Moment = about("It sees everything but its own body this much later.")
    timing_error: Moment = about("The standard deviation of its guess at when an attack lands.")
    attention: Share = about("The share of attacks that it notices at all.")
    habits: Habits = about("What it likes to do.")


FILES = {"bots.*": BotProfile}
