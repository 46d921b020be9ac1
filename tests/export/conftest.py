import json
import textwrap
from pathlib import Path

import pytest
from tlaunch._cli import main

ROOT = Path(__file__).parents[2]


class Command:
    """Runs `tlaunch` in this process, in an empty folder."""

    def __init__(self, capfd):
        self.capfd = capfd
        self.out = self.err = ""

    def __call__(self, *arguments):
        status = main([str(argument) for argument in arguments])
        self.out, self.err = self.capfd.readouterr()
        assert status == 0, self.err

    def refuses(self, *arguments, saying):
        assert main([str(argument) for argument in arguments]) == 1
        self.out, self.err = self.capfd.readouterr()
        assert self.err.startswith("tlaunch: error: ") and self.err.count("tlaunch: ") == 1, self.err
        assert "Traceback" not in self.err and self.out == ""
        for part in saying:
            assert part in self.err

    @staticmethod
    def write(text, name="source.py"):
        path = Path(name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            "import triton\nimport triton.language as tl\n" + textwrap.dedent(text), encoding="utf-8"
        )
        return path

    @staticmethod
    def backend(folder, name="hip"):
        return json.loads(Path(folder, "manifest.json").read_text())["backends"][name]

    @staticmethod
    def files(folder="."):
        return {
            path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
        }


@pytest.fixture
def tlaunch(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(capfd)
