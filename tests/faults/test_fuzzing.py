import random

import pytest

from faults.readers import JUNK, READERS, is_read


def damaged(chance, texts):
    text = chance.choice(texts)
    for _ in range(chance.randint(1, 4)):
        other, at = chance.choice(texts), chance.randint(0, len(text))
        borrowed = other[chance.randint(0, len(other)) :][: chance.randint(1, 60)]
        junk = "".join(chance.choices(JUNK, k=chance.randint(0, 3)))
        (piece,) = chance.choices([junk, borrowed, junk * 300], [16, 3, 1])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 5, 40]) :]
    return text


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_gives_a_result_or_a_clear_error(reader, effort, tmp_path):
    chance, read = random.Random(0), 0
    for _ in range(1000 * effort):
        text = damaged(chance, READERS[reader][1])
        try:
            read += is_read(reader, text, tmp_path)
        except Exception as error:
            error.add_note(f"The input was {text!r}")
            raise
    assert read
