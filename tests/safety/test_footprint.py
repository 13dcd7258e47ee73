"""What the runtime's memory looks like to heap profilers, and to a host that has little to spare."""
import re
import signal

from workspace import BUILD, ROOT, Workspace


class Profilers(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.holdfast("cc", "-gdwarf-4", ROOT / "tests/safety/parts/hoard.m", "-o", "hoard")

    def heap_with(self, **environment: str) -> str:
        return self.execute("./hoard", status=0, stdin="", **environment).stdout.strip()

    def test_environment_chooses_the_heap(self) -> None:
        self.assertEqual(self.heap_with(), "slabs")
        self.assertEqual(self.heap_with(HOLDFAST_HEAP="malloc"), "malloc")
        self.assertEqual(self.heap_with(LD_PRELOAD="libmemusage.so"), "malloc")
        self.assertEqual(self.heap_with(LD_PRELOAD="libmemusage.so", HOLDFAST_HEAP="slabs"), "slabs")
        refusal = self.execute("./hoard", status=-signal.SIGABRT, HOLDFAST_HEAP="mallok")
        self.assertIn('HOLDFAST_HEAP is "mallok"', refusal.stderr)

    def test_massif_sees_objects(self) -> None:
        self.require("valgrind")
        self.execute("valgrind", "--tool=massif", "--massif-out-file=profile", "./hoard")
        sizes = re.findall(r"n\d+: (\d+) 0x\w+: hoard_items", (self.folder / "profile").read_text())
        self.assertGreater(max(map(int, sizes)), 1_500_000)

    def test_heaptrack_sees_objects(self) -> None:
        self.require("heaptrack")
        report = self.execute("heaptrack", "-o", "profile", "./hoard").stderr
        self.assertGreater(int(re.findall(r"\ballocations:\s+(\d+)", report)[0]), 20_000)


class Library(Workspace):
    def segments(self, kind: str) -> list[int]:
        """The sizes in memory of the runtime's segments of a kind."""
        table = self.execute("readelf", "--wide", "--segments", BUILD / "lib/holdfast/libobjc.so").stdout
        return [int(row.split()[5], 16) for row in table.splitlines() if row.split()[:1] == [kind]]

    def test_is_small_enough_to_lock(self) -> None:
        self.assertLess(sum(self.segments("LOAD")), 1 << 20)

    def test_needs_little_static_tls(self) -> None:
        """A library that is loaded late shares glibc's small reserve with graphics drivers and allocators."""
        (size,) = self.segments("TLS")
        self.assertLess(size, 128)
