"""How much each factor of an edge's weight counts."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Power = Annotated[float, Field(ge=0, le=10)]


class Exponents(BaseModel):
    """The defaults are tuned on ami-dev. The paper's objective has 1, 1, 1, 0 and 0."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    label: Power = 0.1
    """p(l | g)."""
    frequency: Power = 0.1
    """The word's frequency in the segment."""
    lateness: Power = 0.1
    """p/N."""
    uptake: Power = 0.5
    """The chance that the training meetings' abstracts take the word up."""
    confidence: Power = 6
    """The parser's probability, per word, of the utterance's parse."""
