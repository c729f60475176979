"""The rules of grammar that keep a fused sentence English, in terms of Universal Dependencies."""

from minutebench.text.parse import CONTENT_TAGS, Parse, Word

UNCOUNTED = frozenset({"case", "cc"})
"""The paper's dependencies fold these words into labels, so they are not among its 15 nodes."""
CLAUSE_LINKS = frozenset({"cc", "mark"})
"""They tie a clause to its governor, and so are dropped from the clause that starts a sentence."""
AT_MOST_ONE = ({"det", "nmod:poss"}, {"nsubj", "nsubj:pass"}, {"obj"}, {"cop"}, {"cc"}, {"ccomp"})
"""A node keeps at most one edge from each of these sets of labels."""

_DROPPED = frozenset(
    "appos dep discourse dislocated goeswith list orphan parataxis punct reparandum "
    "vocative".split()
)
_FILLERS = frozenset(
    "so then just really well like maybe again still now pretty quite here".split()
)
_LIGHT_VERBS = frozenset("be have do get go make think know say want need mean see look".split())
_NEED_COMPLEMENT = _LIGHT_VERBS | frozenset(
    "use put take give find keep add include try like talk come call let bring show tell".split()
)
_REPORTING = frozenset("think guess mean suppose say know feel reckon believe".split())
_QUANTIFIERS = frozenset("much more less enough little next last such".split())
_SUBJECTS = ("nsubj", "nsubj:pass", "expl")
_FINITE = ("VBD", "VBP", "VBZ", "MD")


def is_dropped(word: Word) -> bool:
    return word.label in _DROPPED or (word.label == "advmod" and word.text.lower() in _FILLERS)


def merges(word: Word) -> bool:
    """Only content words merge. One node for every `the` would allow one `the` per sentence."""
    return word.tag in CONTENT_TAGS and word.lemma not in _LIGHT_VERBS


def is_required(parse: Parse, at: int) -> bool:
    """Tell whether a word must be kept whenever its governor is."""
    word = parse.words[at]
    governor, own = parse.words[word.head], _labels(parse, at)
    match word.label:
        case "amod":
            return word.fine_tag != "JJ" or word.lemma in ("other", "same", "few", "next", "many")
        case "nmod":
            needed = _preposition(parse, at) in ("of", "between", "about", "for")
            return needed or governor.tag != "NOUN"
        case "obl" | "obl:unmarked":
            intransitive = "obj" not in _labels(parse, word.head)
            return at > word.head and (intransitive or governor.lemma in _NEED_COMPLEMENT)
        case "acl" | "acl:relcl":
            return governor.tag != "NOUN" or governor.lemma in ("thing", "way", "fact", "one")
        case "advcl":
            return "mark" in own and parse.words[own["mark"]].lemma in (
                "if",
                "than",
                "as",
                "unless",
            )
        case "conj":
            return (
                governor.tag == "NUM"
                or _preposition(parse, word.head) == "between"
                or "cc:preconj" in _labels(parse, word.head)
            )
    return True


def can_be_lent(parse: Parse, at: int) -> bool:
    """Tell whether a modifier may attach to the same noun as another utterance said it."""
    word = parse.words[at]
    if parse.words[word.head].tag != "NOUN":
        return False
    if word.label == "amod":
        return at < word.head and not is_required(parse, at) and not parse.dependents(at)
    lends = _preposition(parse, at) in ("for", "with", "on", "of")
    return word.label == "nmod" and at > word.head and lends


def can_borrow(parse: Parse, at: int) -> bool:
    """A noun that modifies another, as in `battery life`, takes no modifier of its own."""
    word = parse.words[at]
    return word.label not in ("compound", "nmod:poss", "nmod:unmarked", "obl:unmarked")


def starts_sentence(parse: Parse, at: int) -> bool:
    """Tell whether a word heads a finite clause that its speaker asserts."""
    word, own = parse.words[at], _labels(parse, at)
    subjects = [own[label] for label in _SUBJECTS if label in own]
    verbs = [
        at,
        *(d for d in parse.dependents(at) if parse.words[d].label.startswith(("aux", "cop"))),
    ]
    finite = [place for place in verbs if parse.words[place].fine_tag in _FINITE]
    if not subjects or len(finite) != 1 or min(subjects) > finite[0] or parse.words[-1].text == "?":
        return False
    if (word.lemma in _REPORTING and "ccomp" in own) or parse.words[
        min(subjects)
    ].fine_tag == "WDT":
        return False
    if any(parse.words[d].fine_tag in ("WDT", "WP", "WRB") for d in parse.dependents(at)):
        return False
    if "mark" in own and parse.words[own["mark"]].lemma not in ("that", "because", "so"):
        return False
    return _is_asserted(parse, at)


def is_broken(parse: Parse, at: int) -> bool:
    """Tell a word that was left hanging, by its speaker or by the parser."""
    word, own = parse.words[at], _labels(parse, at)
    complements = {"obj", "ccomp", "xcomp", "obl", "nsubj:pass", "expl", "compound:prt", "aux:pass"}
    gapped = word.label in ("acl:relcl", "advcl:relcl", "acl")
    hanging = {
        "DET": not word.label.startswith("det") and word.lemma in ("the", "a", "an"),
        "ADP": word.label not in ("case", "compound:prt", "fixed", "mark"),
        "AUX": not word.label.startswith(("aux", "cop")),
        "CCONJ": not word.label.startswith("cc"),
        "SCONJ": word.label not in ("mark", "fixed"),
        "PART": word.lemma == "to" and word.label != "mark",
        "VERB": word.lemma in _NEED_COMPLEMENT and not gapped and complements.isdisjoint(own),
        "X": True,
        "INTJ": True,
    }
    stray_conjunction = "cc" in own and word.label not in ("conj", "root", "parataxis")
    cases = [parse.words[d].lemma for d in parse.dependents(at) if parse.words[d].label == "case"]
    two_prepositions = len(cases) > 1 and cases[0] not in ("out", "up", "on", "from", "due", "such")
    series = [d for d in parse.dependents(word.head) if parse.words[d].label == "conj"]
    run_on = word.label == "conj" and not any("cc" in _labels(parse, d) for d in series)
    nothing_there = word.lemma == "be" and "expl" in own and "nsubj" not in own
    auxiliary = min(own.get("aux", at), own.get("cop", at))
    inverted = auxiliary < own.get("nsubj", -1) and "expl" not in own
    faults = (
        _is_unlinked(parse, at),
        _disagrees(parse, at),
        run_on,
        stray_conjunction,
        two_prepositions,
        nothing_there,
        inverted,
    )
    return hanging.get(word.tag, False) or any(faults)


def _disagrees(parse: Parse, at: int) -> bool:
    """Tell a plural noun with a singular determiner or verb."""
    word, own = parse.words[at], _labels(parse, at)
    if word.fine_tag != "NNS" or "nummod" in own:
        return False
    article = parse.words[own["det"]].text.lower() if "det" in own else ""
    counted = "amod" in own and parse.words[own["amod"]].lemma in ("few", "couple")
    verbs = (parse.words[place].fine_tag for place in [word.head, *parse.dependents(word.head)])
    singular_verb = word.label.startswith("nsubj") and "VBZ" in verbs
    return (
        article in ("a", "an", "each", "every", "this", "that") and not counted
    ) or singular_verb


def _is_unlinked(parse: Parse, at: int) -> bool:
    """Tell a phrase that the parser hung on a word, though nothing in its wording ties it there."""
    word, own = parse.words[at], _labels(parse, at)
    governor = parse.words[word.head]
    linked = "mark" in own or any(parse.words[d].fine_tag.startswith("W") for d in own.values())
    match word.label:
        case "acl:relcl":
            return "obj" in own and "nsubj" in own and not linked
        case "advcl":
            return (not linked and word.fine_tag != "VBG") or (
                at < word.head and "nsubj" not in own
            )
        case "ccomp":
            return not linked and governor.lemma not in _REPORTING | {
                "hope",
                "sure",
                "assume",
                "be",
            }
        case "xcomp":
            return (
                word.fine_tag == "VB"
                and not linked
                and governor.lemma not in ("let", "make", "help")
            )
        case "obl" | "nmod":
            return "case" not in own
        case "obj" | "nsubj" | "iobj":
            return "case" in own or word.fine_tag == "PRP$"
        case "det" | "nmod:poss":
            return at > word.head or parse.words[at + 1].tag in ("ADP", "PRON", "DET", "AUX")
    return False


def lacks_article(parse: Parse, at: int) -> bool:
    """Tell a singular noun that stands bare, as no countable one may."""
    word = parse.words[at]
    argument = word.label in (*_SUBJECTS, "obj", "obl", "nmod", "root", "ccomp")
    determined = any(
        other.label in ("det", "nmod:poss", "nummod") or other.lemma in _QUANTIFIERS
        for other in parse.words[max(at - 6, 0) : at]
        if other.head >= at - 3
    )
    preposition = _preposition(parse, at)
    idiom = preposition in ("of", "by", "per", "in") or word.lemma in (
        "work",
        "part",
        "time",
        "top",
    )
    return word.fine_tag == "NN" and argument and not determined and not idiom


def _is_asserted(parse: Parse, at: int) -> bool:
    word = parse.words[at]
    if word.label in ("root", "parataxis"):
        return True
    governor = parse.words[word.head]
    denied = any(parse.words[d].lemma in ("not", "never") for d in parse.dependents(word.head))
    reported = word.label == "ccomp" and governor.lemma in _REPORTING and not denied
    return (reported or word.label == "conj") and _is_asserted(parse, word.head)


def _labels(parse: Parse, at: int) -> dict[str, int]:
    return {parse.words[dependent].label: dependent for dependent in parse.dependents(at)}


def _preposition(parse: Parse, at: int) -> str:
    own = _labels(parse, at)
    return parse.words[own["case"]].lemma if "case" in own else ""
