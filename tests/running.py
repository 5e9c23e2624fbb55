"""The `selene` command, run in this process."""

import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from unittest.mock import patch

import pytest

from simulator.cli import main


def selene(*arguments, code=0):
    """What it printed, read if it is JSON; or with the code 2, its complaint. The other stream must stay empty."""
    out, err = TextIOWrapper(BytesIO(), encoding="utf-8"), StringIO()
    with (
        patch.object(sys, "argv", ["selene", *arguments]),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    out.seek(0)
    printed, complaint = out.read(), err.getvalue()
    assert ended.value.code == code, complaint
    assert not (printed if code == 2 else complaint)
    return complaint if code == 2 else json.loads(printed) if "--json" in arguments else printed
