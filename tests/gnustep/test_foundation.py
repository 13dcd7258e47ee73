"""GNUstep Base as `make` leaves it."""
import shutil
import unittest

from workspace import BUILD, COMPILERS, HAS_FOUNDATION, ROOT, Workspace

EXAMPLE = ROOT / "examples/gnustep/orders.m"
EXAMPLE_OUTPUT = "Ada: paid -> shipped\nEdsger: gift -> shipped\nGrace: paid -> shipped\nTakings: 49.75\n"


@unittest.skipUnless(HAS_FOUNDATION, "needs the whole platform")
class Installed(Workspace):
    def check_example(self, *flags: str, **environment: str) -> None:
        self.holdfast("cc", "--gnustep", "-Wall", "-Werror", *flags, EXAMPLE, "-o", "orders", status=0, stdin="",
                      **environment)
        result = self.execute("./orders")
        self.assertEqual((result.stdout, result.stderr), (EXAMPLE_OUTPUT, ""))

    def test_the_example_with_each_compiler(self) -> None:
        for compiler in COMPILERS:
            with self.subTest(compiler):
                self.check_example("-O2", OBJC=compiler)

    def test_the_example_as_objective_cxx(self) -> None:
        self.check_example("-x", "objective-c++")

    def test_the_example_with_a_static_runtime(self) -> None:
        self.check_example("--static-runtime")

    def test_a_moved_tree_finds_its_resources(self) -> None:
        tree = self.folder / "déjà vu"
        for part in "bin", "lib", "include":
            shutil.copytree(BUILD / part, tree / part, symlinks=True)
        result = self.execute(tree / "bin/holdfast", "run", "--gnustep", ROOT / "tests/gnustep/parts/resources.m")
        resource, *rest = result.stdout.splitlines()
        self.assertTrue(resource.startswith(f"{tree}/lib/holdfast/gnustep/"), resource)
        self.assertEqual((rest, result.stderr), (["32400", "nine lives", "Tom"], ""))

    def test_a_program_that_has_used_blocks_can_load_base_later(self) -> None:
        self.holdfast("cc", "--gnustep", "-shared", "-fPIC", "-Dmain=run", EXAMPLE, "-o", "orders.so")
        result = self.holdfast("run", "--no-base", ROOT / "tests/gnustep/parts/late_host.m")
        self.assertEqual((result.stdout, result.stderr), (EXAMPLE_OUTPUT, ""))

    def test_what_base_does_not_implement_does_not_compile(self) -> None:
        classes = ["NSXPCConnection", "NSItemProvider", "NSLinguisticTagger", "NSExtensionContext"]
        methods = {"NSObject": "compare:", "NSURLSession": "downloadTaskWithResumeData:",
                   "NSURLDownload": "resumeData"}
        uses = [f"[{name} new];" for name in classes]
        uses += [f"[[{name} new] {selector.replace(':', ':nil')}];" for name, selector in methods.items()]
        self.write("uses.m", "#import <Foundation/Foundation.h>\nvoid use(void) {\n" + "\n".join(uses) + "\n}\n")
        errors = self.holdfast("cc", "--gnustep", "-c", "uses.m", status=1).stderr
        for name in *classes, *methods.values():
            self.assertRegex(errors, f"error: .*'{name}'")

    def test_its_tools_run(self) -> None:
        self.write("cat.plist", "{ name = Tom; }")
        self.assertIn("a dictionary", self.execute(BUILD / "lib/holdfast/gnustep/bin/plparse", "cat.plist").stderr)

    def test_a_program_starts_without_libcurl(self) -> None:
        self.holdfast("cc", "--gnustep", EXAMPLE, "-ldispatch", "-o", "orders")
        self.assertNotIn("libcurl", self.execute("ldd", "./orders").stdout)
