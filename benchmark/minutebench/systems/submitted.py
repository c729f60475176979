"""`kind: submitted`: outputs made elsewhere. Its cells are the files beside its card."""

from minutebench.systems.card import Card


class Submitted(Card):
    origin = "submitted"

    @property
    def recorded(self) -> bool:
        return True
