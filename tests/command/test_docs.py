"""Follows README.md and the pages under docs/ as a reader would.

A ```console block is run, in a folder that starts with a copy of examples/. Each `$ ` line must print the lines below
it, where `...` stands for anything and one address for another, and must succeed unless `$ echo $?` follows. A block
that opens as ```LANGUAGE file=NAME is written to that folder. A ```sh block holds what is slow or needs root or the
sources: there, the make targets and the scripts must exist.
"""
import os
import re
import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path

from workspace import BUILD, HAS_FOUNDATION, OBJC, ROOT, Workspace

PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def blocks(page: Path) -> Iterator[tuple[str, str]]:
    for indent, label, text in FENCE.findall(page.read_text()):
        yield label, textwrap.dedent(text) if indent else text


def pattern_for(output: str) -> str:
    pattern = re.sub(r"0x[0-9a-f]+…?|0x…", "0x[0-9a-f]+", re.escape(output))
    pattern = re.sub(r"(?m)^(\\ )*(\\\.){3}\\\n", r"(?:.*\\n)??", pattern)
    return pattern.replace(re.escape("..."), ".*?")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)$", FENCE.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Docs(Workspace):
    def run_session(self, session: str, folder: Path) -> None:
        steps = re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session)
        self.assertTrue(steps, session)
        for (command, output), (following, status) in zip(steps, [*steps[1:], ("", "")]):
            if command == "echo $?":
                continue
            result = self.execute("bash", "-c", f'cd "$0"; exec 2>&1; {command}', folder,
                                  status=int(status) if following == "echo $?" else 0, OBJC=OBJC,
                                  PATH=f"{BUILD}/bin:{os.environ['PATH']}", PKG_CONFIG_PATH=f"{BUILD}/lib/pkgconfig")
            printed = re.sub(r"(?m)[ \t]+$", "", result.stdout)
            if not re.fullmatch(pattern_for(output), printed, re.DOTALL):
                self.assertEqual(output, printed, command)

    def test_sessions(self) -> None:
        if not HAS_FOUNDATION:
            self.skipTest("needs the whole platform")
        for page in PAGES:
            folder = self.folder / page.stem
            shutil.copytree(ROOT / "examples", folder / "examples")
            for label, text in blocks(page):
                if file := re.search(r" file=(\S+)", label):
                    self.write(f"{page.stem}/{file[1]}", text)
                elif label == "console":
                    with self.subTest(page=page.name, session=text.partition("\n")[0]):
                        self.run_session(text, folder)

    def test_targets_and_scripts_exist(self) -> None:
        targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text())
        for page in PAGES:
            lines = re.findall(r"`([^`\n]+)`", FENCE.sub("", page.read_text()))
            lines += [line for label, text in blocks(page) if label == "sh" for line in text.splitlines()]
            for line in lines:
                with self.subTest(page=page.name, line=line):
                    if target := re.match(r"(?:sudo )?make ([a-z][\w-]*)", line):
                        self.assertIn(target[1], targets)
                    if script := re.match(r"((?:scripts|bench|tests|examples|src|\.ci)/[\w./-]+)(?: |$)", line):
                        self.assertTrue((ROOT / script[1]).exists())

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text())):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
