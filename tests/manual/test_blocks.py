"""Each page's commands, run in order beside a copy of the examples."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from .pages import PAGES, ROOT, blocks

EXTRAS = ("java", "torch")
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
RUNNABLE = ("sh", "python")


class Terminal:
    def __init__(self, home, stack):
        self._home, self._stack = home, stack
        self._folder = home / "ontogap"
        for part in ("examples", "protege-bridge"):
            shutil.copytree(
                ROOT / part, self._folder / part, ignore=shutil.ignore_patterns("target", "*.jsonl")
            )
        self._environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(home),
            "HF_HUB_CACHE": HF_HUB_CACHE,
            "ONTOGAP_HOME": str(home / ".ontogap"),
            "BROWSER": "true",
        }
        self.servers = []

    def run(self, block):
        if block.language == "python":
            return self._finish(sys.executable, "-c", block.text)
        last = self._home / "folder"
        printed = self._finish("bash", "-eo", "pipefail", "-c", f"{block.text}pwd > {shlex.quote(str(last))}")
        self._folder = Path(last.read_text().strip())
        return printed

    def start(self, block):
        """The block's last line is a server, whose first words say that it listens."""
        *before, line = block.text.splitlines(keepends=True)
        self.run(block._replace(text="".join(before)))
        server = self._stack.enter_context(self._open(*shlex.split(line, comments=True)))
        self._stack.callback(server.terminate)
        self.servers.append(server)
        assert "Ctrl-C stops it" in server.stdout.readline()

    def _finish(self, *command):
        with self._open(*command) as process:
            printed = process.stdout.read()
        assert process.returncode == 0, f"{command[-1]}\n{printed}"
        return printed

    def _open(self, *command):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(command, cwd=self._folder, env=self._environment, encoding="utf-8", **streams)


def is_shown(shown, printed):
    """A page may space a line differently and cut its end. A better model may move its numbers a little."""
    words = [" ".join(NUMBER.sub("0", line).split()) for line in (shown, printed)]
    numbers = [[float(each.replace(",", "")) for each in NUMBER.findall(line)] for line in (shown, printed)]
    return words[1].startswith(words[0]) and all(
        abs(a - b) <= (0.15 if a < 1 else max(3, a / 10)) for a, b in zip(*numbers, strict=False)
    )


def cases():
    for page in PAGES:
        manners = {block.manner for block in blocks(page) if block.language in RUNNABLE}
        if manners - {"setup"}:
            marks = [getattr(pytest.mark, extra) for extra in EXTRAS if extra in manners]
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(cases()))
def test_the_commands_run_and_print_what_is_shown(page, tmp_path):
    with ExitStack() as stack:
        terminal, printed = Terminal(tmp_path, stack), ""
        for block in blocks(page):
            if block.manner == "output":
                shown = [line for line in block.text.splitlines() if line.strip() not in ("", "...")]
                lacking = [line for line in shown if not any(is_shown(line, p) for p in printed.splitlines())]
                assert not lacking, f"{page.name} should show what is printed:\n{printed}"
            elif block.manner == "background":
                terminal.start(block)
            elif block.language in RUNNABLE and block.manner != "setup":
                printed = terminal.run(block)
        assert all(server.poll() is None for server in terminal.servers)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_block_escapes(page):
    in_ci = (ROOT / ".ci" / "run").read_text().splitlines()
    for block in blocks(page):
        assert block.language in (*RUNNABLE, "", "text", "diff", "json", "turtle", "yaml")
        assert block.manner in ("", "background", "output", "setup", *EXTRAS)
        if block.manner == "setup":
            assert {line.partition("#")[0].strip() for line in block.text.splitlines()} <= set(in_ci)
        elif not block.language:
            assert not block.text.startswith("ontogap ")


def test_shown_output_may_differ_only_a_little():
    printed = " 5  pumpkin     cucurbit   0.64   5  …cucumbers, pumpkins and peas"
    assert is_shown("6 pumpkin cucurbit 0.61 5 …cucumbers,", printed)
    assert not is_shown("5 pumpkin crop 0.64", printed)
    assert not is_shown("5 pumpkin cucurbit 0.94", printed)
