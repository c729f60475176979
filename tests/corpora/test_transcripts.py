import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutebench.corpora.transcripts import read_transcript
from minutebench.errors import InputError

SAID = [("Zoë Lind", "We meet at 10:30 in R&D. There are two options: go or wait."), ("Bo", "Go.")]
FORMS = {
    "teams.vtt": "WEBVTT\n\nNOTE made up\n\n"
    "ab/1-0\n0:0:0.0 --> 0:0:3.5\n<v Zoë Lind>We meet at 10:30\n"
    "in <i>R&amp;D</i>.</v>\n\nab/2-0\n00:00:04.000 --> 00:00:05.000 align:start\n"
    "<v.loud Zoë Lind>There are two options: go or wait.</v> <v Bo>Go.</v>\n",
    "zoom.vtt": "WEBVTT\n\n1\n"
    "00:00:01.000 --> 00:00:02.000\nZoë Lind: We meet at 10:30 in R&D.\n \n"
    "2\n00:00:02.000 --> 00:00:03.000\nThere are two options: go or wait.\n\n"
    "3\n00:00:03.000 --> 00:00:04.000\nBo: Go.",
    "film.srt": "\n1\n00:00:01,000 --> 00:00:02,000\nZoë Lind: We meet at 10:30 in R&D.\n\n\n"
    "2\n00:00:02,000 --> 00:00:03,000\nThere are two options: go or wait.\n- Bo: <b>Go.</b>\n",
    "plain.txt": "Zoë Lind: We meet at 10:30 in R&D.\n"
    "There are two options: go or wait.\n\nBo:Go.\n",
    "stamped.txt": "[00:00:01] Zoë Lind: We meet at 10:30 in R&D.\n"
    "Zoë Lind (00:05): There are two options: go or wait.\n0:09 Bo： Go.\n",
    "headed.txt": "Zoë Lind  0:01\nWe meet at 10:30 in R&D.\nThere are two options: go or wait.\n\n"
    "Bo  0:09\nGo.\n",
    "zoom.txt": "[Zoë Lind] 10:01:02\nWe meet at 10:30 in R&D.\n\n[Zoë Lind] 10:01:05\n"
    "There are two options: go or wait.\n\n[Bo] 10:01:09\nGo.\n",
    "whisper.txt": "[00:00.000 --> 00:04.000]  Zoë Lind: We meet at 10:30 in R&D.\n"
    "[00:04.000 --> 00:06.000]  There are two options: go or wait.\n"
    "[00:06.000 --> 00:07.000]  Bo: Go.",
    "bold.md": "**Zoë Lind:** We meet at 10:30 in R&D. "
    "There are two options: go or wait.\n**Bo**: Go.",
}


def read(tmp_path, content, language="en"):
    (tmp_path / "t").write_bytes(content)
    return [(turn.speaker, turn.text) for turn in read_transcript(tmp_path / "t", language)]


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_every_export_gives_the_same_utterances(tmp_path, name, encoding, ending):
    text = FORMS[name].replace("：", ":") if encoding == "cp1252" else FORMS[name]
    assert read(tmp_path, text.replace("\n", ending).encode(encoding)) == SAID


def test_windows_code_pages_follow_the_language(tmp_path):
    assert read(tmp_path, "Иван: Да.".encode("cp1251"), "ru") == [("Иван", "Да.")]
    assert read(tmp_path, "田中：はい。".encode("cp932"), "ja") == [("田中", "はい。")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n00:01,000 --> 00:02,000\nA: One.\n\nlost words\n", "line 5"),
        ("1\n00:01,000 --> 00:02,000\nA: One.\n2\n00:02,000 --> 00:03,000\nB: Two.\n", "line 1"),
        ("WEBVTT\n", "no speech"),
        ('{"text": "Hello.", "segments": []}', "is JSON"),
        ('[\n {"speaker": "A", "text": "Hello."}]', "is JSON"),
        (r"{\rtf1\ansi Ann: Hello.\par}", "is RTF"),
        ("<!DOCTYPE html><p>Ann: Hello.", "is HTML"),
        ("speaker,start,text\nAnn,0:01,Hello.\n", "is a table"),
        ('Text, Start Time, "Speaker"\nHello.,0:01,Ann\n', "is a table"),
        ('["Ann: Hello", "Bob: Hi"]', "is JSON"),
        ("<div><p>Ann: Hello</p></div>", "is HTML"),
        ("start\tend\ttext\n0\t900\tHello.\n", "is a table"),
        ("\n", "no speech"),
    ],
)
def test_words_are_never_dropped_silently(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text.encode())


@settings(max_examples=300)
@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 200),
    st.integers(0, 20),
    st.text("<>v/:-\n 0.&", max_size=6),
)
def test_a_damaged_transcript_gives_speech_or_a_refusal(tmp_path, text, at, cut, junk):
    with contextlib.suppress(InputError):
        assert all(
            said for _, said in read(tmp_path, (text[:at] + junk + text[at + cut :]).encode())
        )


@pytest.mark.parametrize("name", ["Maria de la cruz", "3rd Floor Room", "Lind, Zoë: Sales"])
@pytest.mark.parametrize("said", ["the flow is A --> B", "-5 degrees", "if a <b and c> d"])
def test_a_voice_and_its_words_are_kept_whole(tmp_path, name, said):
    cue = "\n\n00:01.000 --> 00:02.000\n"
    text = f"WEBVTT{cue}<v Ann>Hello.{cue}<v {name}>So\n{said}"
    assert read(tmp_path, text.encode()) == [("Ann", "Hello."), (name, f"So {said}")]


def test_a_long_run_of_spaces_is_read(tmp_path):
    assert read(tmp_path, b"Ann" + b" " * 1_000_000 + b"x") == [("", "Ann x")]


def test_one_broken_character_does_not_garble_the_rest(tmp_path):
    with pytest.raises(InputError, match="line 2: a character is broken"):
        read(tmp_path, "Иван: Да.\nАнна: Нет".encode()[:-1], "ru")


def test_a_remark_in_brackets_is_no_speaker(tmp_path):
    found = read(tmp_path, b"Ann: We start.\n[Recording paused] 10:32\nWe go on.")
    assert found == [("Ann", "We start. [Recording paused] 10:32 We go on.")]
