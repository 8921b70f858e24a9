from datetime import UTC, datetime

import pytest

from memory_graph.model.vocabulary import CommitmentState, MemoryKind, Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import OpenCommitment, Utterance

SUNDAY = datetime(2024, 3, 10, 12, tzinfo=UTC)
USER, AGENT = Role.USER, Role.ASSISTANT
DONE, ABANDONED = CommitmentState.DONE, CommitmentState.ABANDONED
OPEN = [
    OpenCommitment("photos", "The user promised to send the agent the photos on 2024-03-11.", USER),
    OpenCommitment("receipt", "The user promised to send the receipt to Ana.", USER),
    OpenCommitment("label", "The agent promised to email the user the return label.", AGENT),
    OpenCommitment("refund", "The agent promised to refund the user's order.", AGENT),
    OpenCommitment("alquiler", "El usuario prometió pagar el alquiler el 2024-03-15.", USER),
    OpenCommitment("contrato", "El agente prometió enviarle el contrato el 2024-03-11.", AGENT),
]


@pytest.mark.parametrize(
    ("role", "said", "text", "day"),
    [
        (
            USER,
            "I'll send you my photos tomorrow",
            "The user promised to send the agent their photos on 2024-03-11.",
            11,
        ),
        (
            USER,
            "The contract is fine. I'll sign it by Friday.",
            "The user promised to sign the contract by 2024-03-15.",
            15,
        ),
        (
            AGENT,
            "Sorry about that - I'll report it to our developers.",
            "The agent promised to report the matter to the developers.",
            None,
        ),
        (
            AGENT,
            "Lo siento, lo reportaré al equipo.",
            "El agente prometió reportar el asunto al equipo.",
            None,
        ),
        (
            AGENT,
            "I'll send the quote by the end of next week.",
            "The agent promised to send the quote by the end of the week of 2024-03-11.",
            17,
        ),
        (USER, "mañana te mando el recibo", "El usuario prometió mandarle el recibo el 2024-03-11.", 11),
        (
            AGENT,
            "I'll call you within 48 hours.",
            "The agent promised to call the user within 48 hours (by 2024-03-12).",
            12,
        ),
        (
            AGENT,
            "Revisaré tu caso y te llamaré el lunes.",
            "El agente prometió revisar su caso y llamarle el 2024-03-11.",
            11,
        ),
        (
            AGENT,
            "Te avisaré cuando llegue tu pedido.",
            "El agente prometió avisarle cuando llegue su pedido.",
            None,
        ),
    ],
)
def test_promise_says_who_made_it_and_when_it_is_due(role, said, text, day):
    (promise,) = extract_by_rules([Utterance("m", role, said, SUNDAY)], []).candidates
    assert (promise.kind, promise.text, promise.promised_by) == (MemoryKind.COMMITMENT, text, role)
    assert promise.due_at == (day and datetime(2024, 3, day, 23, 59, 59, tzinfo=UTC))


@pytest.mark.parametrize(
    "said",
    [
        "I will need your username and email.",
        "I'll ask for your name and phone number.",
        "I'll need you to sign and return the form by Friday.",
        "Necesitaré tu usuario y enviar el recibo.",
        "Here's a draft for your landlord.\n\nI will pay the rent on Friday.",
    ],
)
def test_what_the_agent_needs_or_drafts_is_no_promise(said):
    assert extract_by_rules([Utterance("m", AGENT, said, SUNDAY)], []).candidates == ()


@pytest.mark.parametrize(
    ("role", "said", "closed"),
    [
        (USER, "Hi! I just sent the photos.", [("photos", DONE)]),
        (USER, "I emailed you the pictures yesterday", [("photos", DONE)]),
        (USER, "Here are the photos", [("photos", DONE)]),
        (USER, "Got the label, thanks", [("label", DONE)]),
        (USER, "I paid the rent", [("alquiler", DONE)]),
        (USER, "You emailed the label as promised", [("label", DONE)]),
        (USER, "Ya me enviaste el contrato", [("contrato", DONE)]),
        (USER, "Please cancel the label", [("label", ABANDONED)]),
        (USER, "You emailed the wrong label", []),
        (USER, "ya pague el alquiler", [("alquiler", DONE)]),
        (USER, "Ya lo pagué", [("alquiler", DONE)]),
        (USER, "Ya me llegó el contrato, gracias", [("contrato", DONE)]),
        (AGENT, "Your refund has been processed.", [("refund", DONE)]),
        (AGENT, "Ya te he enviado el contrato.", [("contrato", DONE)]),
        (USER, "Sorry, I won't be able to send the photos.", [("photos", ABANDONED)]),
        (USER, "Never mind the label", [("label", ABANDONED)]),
        (USER, "Al final no voy a pagar el alquiler", [("alquiler", ABANDONED)]),
        (USER, "I sent it", []),
        (USER, "I sent the invoice to Ana", []),
        (USER, "I haven't sent the photos yet", []),
        (USER, "I can't send the photos today", []),
        (USER, "I can't find the photos", []),
        (USER, "I'll send the photos", []),
        (USER, "Did you get the photos?", []),
        (USER, "I looked at the photos", []),
        (USER, "I got the wrong label", []),
        (USER, "I requested a refund", []),
        (USER, "Todavía no pagué el alquiler", []),
        (USER, "Pagaré el alquiler", []),
        (USER, "Mañana pagamos el alquiler", []),
        (AGENT, "Envíe el contrato firmado, por favor.", []),
        (Role.TOOL, "I sent the photos", []),
    ],
)
def test_later_words_close_only_the_commitment_they_are_about(role, said, closed):
    closures = extract_by_rules([Utterance("m", role, said, SUNDAY)], OPEN).closures
    assert [(closure.commitment_id, closure.state) for closure in closures] == closed
