import re

import pytest

from minutebench.tasks.builtin import builtin_tracks

pytestmark = pytest.mark.usefixtures("mirror")


@pytest.mark.parametrize(
    ("name", "meetings", "examples", "an_id"),
    [
        ("qmsum", 35, 281, "Bed003/4"),
        ("qmsum-dev", 35, 272, "Bed002/1"),
        ("ami", 20, 20, "ES2004a"),
        ("ami-dev", 20, 20, "ES2003a"),
        ("tokyo", 34, 34, "2020-06-02/3"),
        ("tokyo-dev", 14, 14, "2020-02-27/11"),
    ],
)
def test_sizes_and_ids(name, meetings, examples, an_id):
    track = builtin_tracks()[name]
    assert (len(track.test.meetings), len(track.examples)) == (meetings, examples)
    assert an_id in track.ids("single")
    assert {m.id for m in track.test.meetings}.isdisjoint(m.id for m in track.train.meetings)


def test_qmsum_puts_general_queries_first_and_knows_the_upstream_order(qmsum):
    assert all(meeting.queries[0].scope == "general" for meeting in qmsum.test.meetings)
    assert [meeting.id for meeting in qmsum.upstream()[:2]] == ["education_13", "TS3011d"]
    assert {meeting.group for meeting in qmsum.test.meetings} == {
        "academic",
        "product",
        "committee",
    }


def test_ami_has_annotations_and_no_placeholder_sentences():
    for meeting in builtin_tracks()["ami"].test.meetings:
        assert meeting.segments and meeting.extracts
        assert meeting.references[0].startswith(meeting.abstract)
        assert not re.search(r"\bNA\b", meeting.references[0])


def test_tokyo_joins_the_bulletin_to_questioners():
    tracks = builtin_tracks()
    splits = tracks["tokyo"].test, tracks["tokyo-dev"].test, tracks["tokyo"].train
    assert [sum(len(m.topics) for m in split.meetings) for split in splits] == [114, 61, 5583]
    for meeting in tracks["tokyo"].test.meetings:
        speakers = [turn.speaker for turn in meeting.utterances]
        assert {speaker for speaker in speakers if "番（" in speaker} == {speakers[0]}
        assert not any("議長" in speaker for speaker in speakers)
        assert "登壇〕" not in meeting.transcript
