"""The commands, in a Python that lacks the modules that only Unix has."""

import json
import subprocess
import sys

RUN_EACH = """
import json, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
from click.testing import CliRunner
from turnpost.cli import main
results = [CliRunner().invoke(main, line.split()) for line in sys.argv[1:]]
print(json.dumps([[result.exit_code, result.output] for result in results]))
"""


def test_commands_that_take_no_lock_work_and_the_others_say_why_not(game):
    working = ["--help", "init --config new/config.toml", "backup copy.db", "verify"]
    locking = ["serve", "sandbox sandbox", "demo"]
    said = subprocess.check_output(
        [sys.executable, "-c", RUN_EACH, *working, *locking], cwd=game.config_file.parent
    )
    results = dict(zip(working + locking, json.loads(said), strict=True))
    for line in working:
        assert results[line][0] == 0, results[line]
    for line in locking:
        assert results[line][0] == 2 and "Windows lacks" in results[line][1], results[line]
