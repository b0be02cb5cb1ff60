"""One message reads with flags on the command line, and without them in the studio."""

import json
import pickle

import pytest

from pcg._base.errors import PcgError
from pcg._base.messages import Message, message_of
from pcg.cli._web.plain_words import plain_words

COUNT, BUDGET = {"count": "a lower --count"}, {"budget": "a larger --budget"}
HINTS, BOARD = {"hints": "more --hints"}, {"board": "another --board"}


@pytest.mark.parametrize(
    ("remedies", "typed", "shown"),
    [
        ({}, "", ""),
        (HINTS, " Try more --hints.", ""),
        (BUDGET, " Try a larger --budget.", " Try another seed."),
        (
            COUNT | BUDGET | HINTS | BOARD,
            " Try a lower --count, a larger --budget, more --hints or another --board.",
            " Try fewer puzzles or another board.",
        ),
    ],
)
def test_an_error_from_another_process_offers_only_what_the_screens_have(remedies, typed, shown):
    sent = PcgError(Message("None in 9 evaluations.", remedies, plain_cause="None."))
    error = pickle.loads(pickle.dumps(sent))
    assert str(error) == json.loads(json.dumps(message_of(error)))
    assert str(error) == f"None in 9 evaluations.{typed}"
    assert plain_words(message_of(error)) == f"None.{shown}"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Try an easier --difficulty.", "Try an easier grade."),
        ("Choose a larger --cell-size.", "Choose a larger cell size."),
        ("--kdp takes --paper that is wide.", "KDP takes paper that is wide."),
        ("pcg-pattern.txt has 3 givens.", "Your pattern has 3 givens."),
        ("", ""),
    ],
)
def test_text_with_no_fields_loses_its_flags(typed, shown):
    assert plain_words(message_of(PcgError(typed))) == shown
