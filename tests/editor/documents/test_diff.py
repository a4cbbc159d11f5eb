import pytest

from editor.documents.diff import ValueChange, diff_files, merge_files


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [(6, 6.0, False), (float("nan"), float("nan"), False), (1, True, True), ([0], [False], True), (6, 6.5, True)],
)
def test_values_differ_as_a_designer_sees_them(old, new, differs):
    assert bool(diff_files({"file": {"key": old}}, {"file": {"key": new}})) == differs


def test_a_merge_keeps_both_sides_changes_and_reports_a_conflict_from_theirs_to_ours():
    base = {"file": {"ours": 0, "theirs": 0, "both": 0}}
    ours = {"file": {"ours": 1, "theirs": 0, "both": 1}}
    theirs = {"file": {"ours": 0, "theirs": 2, "both": 2}}
    merged, conflicts = merge_files(base, ours, theirs)
    assert merged == {"file": {"ours": 1, "theirs": 2, "both": 1}}
    assert conflicts == [ValueChange("file", ("both",), before=2, after=1)]
