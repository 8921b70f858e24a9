"""Claims as tests make and read them."""

CLAIM = "id kind text outcome reason source { quote } fact { id text }"

UNSURE = ("The bridges of Porto are lovely.", "Lives in Porto.")
"""Words, and a claim about them that the check holds."""


def propose(api, turn, text, quote):
    return api.do("factPropose", f"claim {{ {CLAIM} }}", input=proposal(turn, text, quote))


def proposal(turn, text, quote):
    return {"turnId": turn["id"], "text": text, "quote": quote}


def claims_of(api, turn, selection=CLAIM):
    return api.node(turn["id"], f"claims {{ {selection} }}")["claims"]


def held_claim(user, session=None):
    """A turn, and a caller's claim about it that waits for a builder."""
    said, text = UNSURE
    turn = (session or user.session()).say(said)
    claim = propose(user.api, turn, text, said)
    assert claim["outcome"] == "HELD", claim
    return turn, claim
