import json
import os
import shutil
import signal
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from inspection import PARTS, Json, build
from running import Running, by_class
from workspace import HOLDFAST, OBJC

PATHS = {
    "Captured": {"handler -> block -> Captured": 1},
    "InVariable": {"handler -> block -> __block variable -> InVariable": 1},
    "FirstAssociated": {"near -> Node.(association) -> FirstAssociated": 1},
    "SecondAssociated": {"near -> Node.(association) -> SecondAssociated": 1},
    "OfClass": {"+Node.(association) -> OfClass": 1},
    "Pooled": {"(autorelease pool) -> Pooled": 3},
    "OnStack": {"(stack) -> OnStack": 1},
    "ThreadLocal": {"(thread-local) -> ThreadLocal": 1},
    "InBuffer": {"buffer -> InBuffer": 1},
    "Mapped": {"(mapped memory) -> Mapped": 1},
    # Weak and unretained ivars, captures and associations would all be shorter.
    "Watched": {"far -> Node._payload (3 times) -> Watched": 1},
    "InMapping": {"sized -> InSlot._next -> InHeap._next -> InMapping": 1},
    "Listed": {"list -> Node._payload -> Listed": 1, "list -> Node._right -> Node._payload -> Listed": 999},
}
COLLECTIONS = {
    "Session": {"sharedCache -> Cache._entries -> NSMutableDictionary -> block -> Session": 2000},
    "InArray": {"array -> NSArray -> NSMutableArray -> InArray": 2},
    "InSet": {"set -> NSSet -> InSet": 1},
    "InMapTable": {"mapTable -> NSMapTable -> InMapTable": 1},
    "InQueue": {"queue -> OS_dispatch_queue_serial -> block -> InQueue": 5},
    "InSource": {"source -> OS_dispatch_source -> block -> InSource": 1},
    "Stale": {"farOwner -> Cache._payload (2 times) -> Stale": 1},
}


class Holders(Running):
    def check(self, target: str | Path) -> None:
        for name, paths in PATHS.items():
            with self.subTest(name):
                self.assertEqual(self.paths(target, name), paths)
        report = self.report(target)
        classes = by_class(report["classes"])
        self.assertEqual([classes["Listed"][key] for key in ("count", "bytes", "retained")], [1000, 16000, 16000])
        self.assertEqual(classes["InSlot"]["retained"],
                         sum(classes[name]["bytes"] for name in ("InSlot", "InHeap", "InMapping")))
        self.assertEqual(report["bytes"], sum(row["bytes"] for row in report["classes"]))
        self.assertEqual(report["holders"][0]["path"], *PATHS["InMapping"])
        [cycle] = report["groups"]
        self.assertEqual([cycle[key] for key in ("path", "instances", "objects")],
                         ["Node._payload -> block -> Node", 7, 28])
        self.assertEqual(cycle["steps"][1]["site"]["function"], "block in make_leaks")
        self.assertEqual(report["damaged"], 0)

    def test_a_process(self) -> None:
        self.check(self.start("holders").id)


class HoldersOptimisedOnAppleAbiWithStaticRuntime(Holders):
    flags = ("-O2", "--abi=apple", "--static-runtime")


class Reports(Running):
    def test_a_core_gives_the_same_report(self) -> None:
        program = self.start("holders")
        core = self.dump_core(program)
        expected = self.report(program.id) | {"stopped": None}
        program.finish()
        self.assertEqual(self.report(core), expected)
        for name in ("Pooled", "OnStack", "ThreadLocal"):
            self.assertEqual(self.paths(core, name), PATHS[name])

    def test_leaks_finds_the_same_cycles(self) -> None:
        def cycles(report: Json) -> list[Json]:
            return [[group[key] for key in ("path", "instances", "members", "objects", "held")]
                    for group in report["groups"] if group["cause"] == "cycle"]
        at_exit = self.holdfast("leaks", "--json", build("heap.m", *self.flags), "--", "holders", status=1).stdout
        self.assertEqual(cycles(self.report(self.start("holders").id)), cycles(json.loads(at_exit)))

    def test_each_holder_of_one_object(self) -> None:
        program = self.start("holders")
        address = self.report(program.id, "--why", "Shared")["paths"][0]["address"]
        self.assertEqual(self.paths(program.id, address),
                         {"near -> Node._payload -> Shared": 1,
                          "far -> Node._payload -> Node._left -> Node._payload -> Shared": 1})
        self.assertEqual(self.paths(program.id, "Nothing"), {})
        # Only the __block variable is of no subclass.
        self.assertEqual(sum(self.paths(program.id, "NSObject").values()), self.report(program.id)["objects"] - 1)
        self.assert_refused("has no live object at 0x10", "heap", program.id, "--why", "0x10")

    def test_what_each_class_alone_keeps_alive(self) -> None:
        for seed in range(1, 6):
            program = self.start("random_graph", str(seed))
            edges = [set(map(int, targets.split(","))) - {-1} for targets in program.output.split()]

            def reachable(without: int) -> set[int]:
                found, pending = set(), [0, 40, 80]
                while pending:
                    if (node := pending.pop()) not in found and node != without:
                        found.add(node)
                        pending += edges[node]
                return found

            live, classes = reachable(-1), by_class(self.report(program.id)["classes"])
            for kind in {node % 24 for node in live}:
                kept = set().union(*(live - reachable(node) for node in live if node % 24 == kind))
                row = classes[f"Kind{kind}"]
                self.assertEqual(row["retained"], len(kept) * row["bytes"] // row["count"], (seed, kind))

    def test_text_and_drawing(self) -> None:
        self.require("dot")
        program = self.start("holders")
        text = self.holdfast("heap", program.id, "--graph", "heap.svg").stdout
        self.assertRegex(text, r"\n +1000 +16\.0 kB +16\.0 kB  Listed\n")
        self.assertRegex(text, r"\n +7 +\d.*  Retain cycle: Node._payload -> block -> Node\n +through the block in")
        self.assertLess(len(text.splitlines()), 50)
        labels = {(label.text or "").strip()
                  for label in ElementTree.parse(self.folder / "heap.svg").iter("{http://www.w3.org/2000/svg}text")}
        self.assertLessEqual({"sized", "InSlot", "_next", "InMapping", "_payload", "block in make_leaks"}, labels)

    def test_an_executable_that_was_replaced(self) -> None:
        executable = Path(shutil.copy(build("heap.m", *self.flags), self.folder / "my é server"))
        program = self.start("holders", executable=executable)
        core = self.dump_core(program)
        self.assertEqual(self.paths(core, "Captured"), PATHS["Captured"])
        executable.unlink()
        shutil.copy("/bin/true", executable)
        self.assertEqual(self.paths(program.id, "Captured"), PATHS["Captured"])
        self.assert_refused("needs .*server, which is missing or has changed", "heap", core)


class Snapshots(Running):
    def test_the_graph(self) -> None:
        program = self.start("holders")
        path = self.write("a é.heapsnapshot", "open to all")
        report = self.report(program.id, "--save", path)
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
        self.assertEqual(os.listdir(self.folder), [path.name])
        nodes, edges = read_snapshot(path)
        self.assertEqual(len({node["id"] for node in nodes}), len(nodes))
        self.assertEqual(sum(node["self_size"] for node in nodes), report["bytes"])
        self.assertLessEqual({("(roots)", "sized", "InSlot"), ("InSlot", "_next", "InHeap"),
                              ("Node", "(association)", "FirstAssociated"),
                              ("(roots)", "text", 'žluťoučký 🐈 "quoted"\n')}, edges)
        self.assertEqual({edge for edge in edges if edge[2] == "Watched"}, {("Node", "_payload", "Watched")})

    def test_growth(self) -> None:
        program = self.start("holders")
        self.report(program.id, "--save", "before.heapsnapshot")
        self.assertIn("Nothing has grown", self.holdfast("heap", program.id, "--since", "before.heapsnapshot").stdout)
        program.send(500)
        since = self.report(program.id, "--since", "before.heapsnapshot", "--save", "before.heapsnapshot")["since"]
        self.assertEqual({row["class"]: row["count"] for row in since["classes"] if row["class"] != "(memory)"},
                         {"Node": 500, "Listed": 500})
        self.assertEqual([(path["path"], path["count"]) for path in since["paths"][:2]],
                         [("list -> Node._right -> Node", 500),
                          ("list -> Node._right -> Node._payload -> Listed", 500)])
        self.assertEqual(self.report(program.id, "--since", "before.heapsnapshot")["since"]["objects"], 0)

    def test_a_stored_snapshot_of_format_1(self) -> None:
        """It is of `short_list 10`, and must never be written again."""
        since = self.report(self.start("short_list", "15").id, "--since", PARTS / "format_1.heapsnapshot")["since"]
        self.assertEqual(since["objects"], 10)
        self.assertEqual({path["path"]: (path["count"], path["total"]) for path in since["paths"]
                          if path["class"] != "(memory)" and path["count"]},
                         {"list -> Node._right -> Node": (5, 14),
                          "list -> Node._right -> Node._payload -> Listed": (5, 14)})

    def test_a_failed_write_keeps_the_old_file(self) -> None:
        program = self.start("holders")
        path = self.write("old.heapsnapshot", "old")
        result = self.execute("bash", "-c", 'ulimit -f 4; exec "$@"', "-", HOLDFAST, "heap", program.id, "--save", path,
                              status=2)
        self.assertIn("File too large", result.stderr)
        self.assertEqual((path.read_text(), os.listdir(self.folder)), ("old", [path.name]))


def read_snapshot(path: Path) -> tuple[list[Json], set[tuple[str, str | int, str]]]:
    """The nodes, and each edge as the names of its source, itself and its target."""
    file = json.loads(path.read_text())
    header, strings = file["snapshot"], file["strings"]

    def records(kind: str) -> list[Json]:
        fields, numbers = header["meta"][f"{kind}_fields"], file[f"{kind}s"]
        assert len(numbers) == len(fields) * header[f"{kind}_count"]
        return [dict(zip(fields, numbers[start:start + len(fields)])) for start in range(0, len(numbers), len(fields))]

    nodes, rest, edges = records("node"), iter(records("edge")), set()
    for node in nodes:
        for _, edge in zip(range(node["edge_count"]), rest):
            name = edge["name_or_index"]
            is_named = header["meta"]["edge_types"][0][edge["type"]] != "element"
            target = nodes[edge["to_node"] // len(node)]
            edges.add((strings[node["name"]], strings[name] if is_named else name, strings[target["name"]]))
    assert next(rest, None) is None
    return nodes, edges


class TheProgramCarriesOn(Running):
    def test_busy_threads(self) -> None:
        program = self.start("busy")
        for _ in range(15):
            self.assertEqual(sum(self.paths(program.id, "Listed").values()), 100)

    def test_being_killed(self) -> None:
        program = self.start("holders")
        status = Path(f"/proc/{program.id}/status")
        for _ in range(10):
            with subprocess.Popen([HOLDFAST, "heap", program.id], stdout=subprocess.DEVNULL) as heap:
                while heap.poll() is None and "TracerPid:\t0" in status.read_text():
                    pass
                heap.kill()
            program.send(1)

    def test_a_stopped_program_stays_stopped(self) -> None:
        program = self.start("holders")
        program.process.send_signal(signal.SIGSTOP)
        self.addCleanup(program.process.send_signal, signal.SIGCONT)
        os.waitpid(program.process.pid, os.WUNTRACED)
        self.assertEqual(self.paths(program.id, "OnStack"), PATHS["OnStack"])
        self.assertEqual(program.await_rest(), "T")


class Errors(Running):
    def start_c(self, declarations: str, statements: str = "") -> str:
        self.write("other.c", f"#include <stdio.h>\n#include <sys/prctl.h>\n{declarations}\nint main(void) {{ "
                   f'prctl(PR_SET_PTRACER, -1L); {statements} puts("ready"); fflush(stdout); getchar(); }}')
        executable = self.folder / f"other{len(os.listdir(self.folder))}"
        self.execute(OBJC, "other.c", "-o", executable)
        return self.start(executable=executable).id

    def test_other_programs(self) -> None:
        self.assert_refused("does not run on Holdfast", "heap", self.start_c(""))
        table = 'const struct { char name[56]; long value; } holdfast_layout[2] = {{"version", %d}};'
        self.assert_refused("another version of Holdfast, with layout 99", "heap", self.start_c(table % 99))
        self.assert_refused("another version of Holdfast, whose layout has no", "heap", self.start_c(table % 1))

    def test_no_permission(self) -> None:
        program = self.start_c("", "prctl(PR_SET_DUMPABLE, 0);")
        # Root may trace such a process only by this capability.
        drop = ["setpriv", "--bounding-set=-sys_ptrace"] if os.geteuid() == 0 else []
        self.require(*drop[:1])
        result = self.execute(*drop, HOLDFAST, "heap", program, status=2)
        self.assertIn(f"no permission to trace process {program}", result.stderr)

    def test_arguments(self) -> None:
        self.write("text", "not a core")
        for message, *arguments in [
            ("takes one process ID or core file",),
            ("has no option --fast", "text", "--fast"),
            ("there is no process 99999999", "99999999"),
            ("missing: No such file", "missing"),
            ("text is not a core file", "text"),
            ("is not a core file; for a program that is running", str(HOLDFAST)),
            ("ends in .heapsnapshot", "text", "--save", "a.json"),
            ("a/b.heapsnapshot: No such file", "text", "--save", "a/b.heapsnapshot"),
            ("text is not a heap snapshot", "text", "--since", "text"),
            ("is a snapshot", "a.heapsnapshot"),
        ]:
            with self.subTest(message):
                self.assert_refused(message, "heap", *arguments)


class Foundation(Running):
    flags = ("--gnustep",)

    def test_collections_and_dispatch_objects(self) -> None:
        program = self.start("collections", source="heap_foundation.m")
        for name, paths in COLLECTIONS.items():
            with self.subTest(name):
                self.assertEqual(self.paths(program.id, name), paths)
        [cached] = self.paths(program.id, "InCache")
        self.assertRegex(cached, "^cache -> NSCache")

        report = self.report(program.id, "--save", "all.heapsnapshot")
        holders = {holder["path"]: holder["objects"] for holder in report["holders"]}
        self.assertEqual(holders["sharedCache -> Cache._entries -> NSMutableDictionary"], 6000)
        self.assertEqual([group.get("path") for group in report["groups"] if group["class"] == "Cache"],
                         ["Cache._payload -> NSMutableArray -> Cache"])
        names = {edge[2] for edge in read_snapshot(self.folder / "all.heapsnapshot")[1]}
        self.assertLessEqual({"session number 1999", "café au lait", "žluťoučký 🐈!"}, names)

    def test_another_malloc(self) -> None:
        executable = build("heap_foundation.m", *self.flags, "-fno-builtin", str(PARTS / "other_malloc.c"))
        program = self.start("collections", executable=executable)
        self.assertFalse(self.report(program.id)["malloc"])
        for name in ("Session", "InArray", "InSet"):
            self.assertEqual(self.paths(program.id, name), COLLECTIONS[name])
