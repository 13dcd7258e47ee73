"""The man page and the bash completion, which must keep up with the command's help."""
import re
import shlex

from workspace import BUILD, HOLDFAST, Workspace


class Manuals(Workspace):
    def commands(self) -> list[str]:
        return re.findall(r"(?m)^  ([a-z]+) ", self.holdfast("--help").stdout)

    def complete(self, *words: str) -> list[str]:
        script = (f'source "$0"; COMP_WORDS=({shlex.join([str(HOLDFAST), *words])}); COMP_CWORD={len(words)}\n'
                  '_holdfast "$COMP_WORDS" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script, BUILD / "share/bash-completion/completions/holdfast").stdout.split()

    def test_the_man_page_has_each_command_and_option(self) -> None:
        self.require("man")
        page = self.execute("man", "--warnings", "-l", BUILD / "share/man/man1/holdfast.1", MANWIDTH="2000", LC_ALL="C")
        self.assertEqual(page.stderr, "")
        self.assertIn(self.holdfast("--version").stdout.split()[1], page.stdout)
        for command in self.commands():
            self.assertRegex(page.stdout, rf"(?m)^ +holdfast {command}\b")
            for option in re.findall(r"(?m)^  (-\S+)", self.holdfast(command, "--help").stdout):
                self.assertRegex(page.stdout, rf"(?m)^ +{option}\b", f"{command} {option}")

    def test_completion(self) -> None:
        self.assertEqual(self.complete(""), ["--help", "--version", *self.commands()])
        self.assertEqual(self.complete("ex"), ["explain"])
        self.assertEqual(self.complete("explain", "a.m", "--s"), ["--sends", "--small-base", "--static-runtime"])
        self.assertEqual(self.complete("cc", "--abi", "=", "a"), ["apple"])
        self.assertEqual(self.complete("run", "a.m", "--", "--s"), [])
        self.assertEqual(self.complete("run", "a"), [])
