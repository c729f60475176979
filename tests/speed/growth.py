from timing import cpu_seconds

from faults.readers import JUNK, READERS, is_read

SIZES = 9_000, 90_000


def readers(folder):
    """Put a long run of each piece of junk in a good input, then a run ten times as long."""
    for reader, (_, texts) in READERS.items():

        def seconds(text, at, piece, size, reader=reader):
            damaged = text[:at] + piece * (size // len(piece)) + text[at:]
            return cpu_seconds(lambda: is_read(reader, damaged, folder))

        is_read(reader, texts[0], folder)
        cases = [
            (text, len(text) * part // 3, piece)
            for text in texts[:: len(texts) // 6 + 1]
            for part in range(4)
            for piece in JUNK
        ]
        worst = max(cases, key=lambda case: seconds(*case, SIZES[1]))
        small, large = (min(seconds(*worst, size) for _ in range(3)) for size in SIZES)
        yield (
            f"{reader}, the worst of {len(cases):,} runs of junk",
            f"{large:.3f} CPU s for {worst[2]!r}: {large / small:.0f} times a tenth of it",
        )
