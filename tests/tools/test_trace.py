import json
import signal
from collections import Counter

from inspection import Inspection, Json, build, line
from workspace import HOLDFAST

SOURCE = "trace.m"


class Life(Inspection):
    def test_events(self) -> None:
        events = self.documents("trace", SOURCE, "life", "--class", "Cat")
        told = [(event["event"], event.get("count"), event["site"]["line"]) for event in events
                if event["site"]["file"].endswith(SOURCE)]
        self.assertEqual(told, [(name, count, line(SOURCE, place)) for name, count, place in [
            ("alloc", 1, "stray"), ("return", 1, "take"), ("hand-over", 1, "take"), ("weak store", 1, "weak"),
            ("pool push", None, "push"), ("weak load", 2, "pooled"), ("autorelease", 2, "pooled"),
            ("pool pop", None, "pop"), ("release", 1, "pop"),
            ("release", 0, "last"), ("dealloc", 0, "last"), ("weak clear", 0, "last"),
            ("weak load nil", None, "nil"), ("weak drop", None, "end"),
        ]])
        self.assertEqual({event.get("object") for event in events}, {"Cat#1", None})


class LifeOnAppleAbi(Life):
    flags = ("--abi=apple",)


class LifeWithFoundation(Life):
    flags = ("--gnustep",)


class Trace(Inspection):
    def objects(self, *options: str) -> list[str]:
        return [event["object"] for event in self.documents("trace", SOURCE, "kinds", *options)
                if event["event"] == "alloc"]

    def test_filter(self) -> None:
        self.assertEqual(self.objects(), ["Cat#1", "Kitten#1", "NSObject#1", "block#1"])
        self.assertEqual(self.objects("--class", "Cat"), ["Cat#1", "Kitten#1"])
        self.assertEqual(self.objects("--class=Kitten", "--class=block"), ["Kitten#1", "block#1"])
        self.assertIn("made no instance of Dog", self.text("trace", SOURCE, "kinds", "--class=Dog"))

    def test_threads(self) -> None:
        deaths = Counter(event["thread"] for event in self.documents("trace", SOURCE, "threads")
                         if event["event"] == "dealloc")
        self.assertEqual(deaths, {2: 100, 3: 100})

    def test_output_falls_between_its_events(self) -> None:
        text = self.execute("sh", "-c", '"$0" trace "$1" -- life 2>&1', HOLDFAST, build(SOURCE)).stdout
        self.assertRegex(text, r"release +Cat#1 +1 .*\nlast\n.*release +Cat#1 +0 ")

    def test_chrome_file_is_whole_after_a_crash(self) -> None:
        self.text("trace", SOURCE, "crash", "--chrome", "trace.json", status=-signal.SIGABRT)
        events: Json = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        life = [event for event in events if event.get("id2") == {"local": "Cat#1"}]
        self.assertEqual([(event["ph"], event["name"]) for event in life if event["ph"] != "n"],
                         [("b", "Cat#1"), ("e", "Cat#1")])
        self.assertIn("hand-over", [event["name"] for event in life])
        self.assertEqual([event["ts"] for event in life], sorted(event["ts"] for event in life))

    def test_crash(self) -> None:
        text = self.text("trace", SOURCE, "crash", status=-signal.SIGABRT)
        self.assertRegex(text, rf"(?s)ended by SIGABRT.*trace.m:{line(SOURCE, 'abort')}\)")
