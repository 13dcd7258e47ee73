"""Gives `holdfast heap` damaged cores and snapshots. $FUZZ_RUNS sets how many of each, and $FUZZ_SEED which."""
import json
import os
import random
import struct
import subprocess
from pathlib import Path

from inspection import Json
from running import Running
from workspace import HOLDFAST

RUNS = int(os.environ.get("FUZZ_RUNS", "60"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
EXTREMES = [0, 1, 8, 16, 4096, 2**31, 2**32 - 1, 2**63, 2**64 - 8, 2**64 - 1]


def writable_words(core: bytes) -> list[list[int]]:
    """For each writable segment, the offsets of the words that are not zero."""
    [table], [count] = struct.unpack_from("Q", core, 32), struct.unpack_from("H", core, 56)
    segments = []
    for number in range(count):
        kind, flags, offset, _, _, size = struct.unpack_from("IIQQQQ", core, table + 56 * number)
        if kind == 1 and flags & 2:
            words = memoryview(core)[offset:offset + min(size, 1 << 18)].cast("Q")
            segments.append([offset + 8 * index for index, word in enumerate(words) if word])
    return [words for words in segments if words]


class Fuzzing(Running):
    def assert_survives(self, run: int, *arguments: str | Path) -> bool:
        """Returns whether there was a report, as opposed to a clear error."""
        result = subprocess.run([HOLDFAST, "heap", *arguments], cwd=self.folder, capture_output=True, timeout=60)
        errors = result.stderr.decode(errors="replace")
        self.assertIn(result.returncode, (0, 2), f"run {run}: {errors}")
        self.assertRegex(errors, "^holdfast: " if result.returncode else "^$", f"run {run}")
        return result.returncode == 0

    def test_cores(self) -> None:
        path = self.dump_core(self.start("holders"))
        core = path.read_bytes()
        self.report(path, "--save", "base.heapsnapshot")
        segments, generator, reports = writable_words(core), random.Random(SEED), 0
        with open(path, "r+b", buffering=0) as file:
            for run in range(RUNS):
                places = []
                for words in generator.sample(segments, 4):
                    for place in generator.choices(words, k=generator.choice([1, 10, 100, 1000])):
                        [word], [other] = (struct.unpack_from("Q", core, at) for at in (place, generator.choice(words)))
                        value = generator.choice([other, other, word ^ 1 << generator.randrange(64),
                                                  (word + 16) % 2**64, generator.choice(EXTREMES)])
                        os.pwrite(file.fileno(), struct.pack("Q", value), place)
                        places.append(place)
                options = [["--save", "a.heapsnapshot"], ["--why", "Node"], ["--since", "base.heapsnapshot"]][run % 3]
                reports += self.assert_survives(run, path, *options)
                for place in places:
                    os.pwrite(file.fileno(), core[place:place + 8], place)
        self.assertGreater(reports, RUNS // 2)

        for size in (len(core) // 2, 5000, 100, 20):
            os.truncate(path, size)
            self.assert_refused("is truncated", "heap", path)
        self.write("foreign", core[:18] + struct.pack("H", 243) + core[20:5000])
        self.assert_refused("for another CPU", "heap", "foreign")

    def test_snapshots(self) -> None:
        program = self.start("random_graph")
        self.report(program.id, "--save", "whole.heapsnapshot")
        text = (self.folder / "whole.heapsnapshot").read_bytes()
        generator = random.Random(SEED)
        for run in range(RUNS):
            file = json.loads(text)
            summary = file["snapshot"]["holdfast"]
            holder = generator.choice([summary, *(generator.choice(summary[key]) for key in ("routes", "holdings"))])
            values: list[Json] = [None, -1, 0, 3, 10**6, 2**63 - 1, 1.5, "", "%s\n", [], [[]], {}]
            keys: list[Json] = list(summary if holder is summary else range(len(holder)))
            holder[generator.choice(keys)] = generator.choice(values)
            damaged = bytearray(json.dumps(file).encode())
            for _ in range(generator.choice([0, 0, 1, 5])):
                place = generator.randrange(damaged.index(b'"nodes"') - 1)
                damaged[place] = generator.choice(b'0123456789[]{},"-\0\xff')
            self.assert_survives(run, program.id, "--since", self.write("damaged.heapsnapshot", bytes(damaged)))

        for size in (len(text) - 2, len(text) // 2, text.index(b'"holdings"'), 30):
            self.assert_refused("is truncated", "heap", program.id, "--since", self.write("short", text[:size]))
        for message, old, new in [("not written by holdfast heap", b'"holdfast"', b'"another"'),
                                  ("another version of Holdfast, with format 2", b'"version":1', b'"version":2')]:
            self.assert_refused(message, "heap", program.id, "--since", self.write("foreign", text.replace(old, new)))
        from_windows = self.write("edited", b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
        self.assertEqual(self.report(program.id, "--since", from_windows)["since"]["objects"], 0)
