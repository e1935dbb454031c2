class Refusal(Exception):
    """A sentence that Control can read aloud: why not, and what to do instead."""

    def __init__(self, sentence: str, *, clause: str = "", field: str = "") -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.clause = clause
        self.field = field


class Objection(Refusal):
    """A refusal marked ◊ in the rules, which Control can overrule.

    `about` tells apart two objections under one clause, so that overruling one leaves the other.
    """

    def __init__(self, sentence: str, *, clause: str, about: str) -> None:
        super().__init__(sentence, clause=clause)
        self.code = f"{clause}/{about}"
