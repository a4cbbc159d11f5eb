"""How a fairness report words its answers."""

from types import SimpleNamespace

from editor.analysis.fairness.input_plans import PlanMove
from editor.analysis.summaries.of_fairness import describe_answers


def test_answers_that_read_alike_are_listed_once():
    moves = PlanMove("glide", 0, 10), PlanMove("glide", 0, 60), PlanMove("run away", -1, 60)
    answers = [SimpleNamespace(plan=[SimpleNamespace(move=move)], leeway=6) for move in moves]
    assert describe_answers(SimpleNamespace(answers=answers)) == "glide (6); run away (6)"
