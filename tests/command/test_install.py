"""Holdfast as other projects and systems get it: installed, packaged, or built as a subproject."""
import os
import re
import shlex
import shutil
import unittest
from pathlib import Path
from unittest import mock

from workspace import BUILD, HAS_FOUNDATION, HELLO, HELLO_OUTPUT, OBJC, ROOT, Workspace

PROJECT = """cmake_minimum_required(VERSION 3.22)
project(Example C OBJC)
{find}
add_compile_options(-Werror $<$<COMPILE_LANGUAGE:OBJC>:-fobjc-arc>)
add_link_options(-Wl,--as-needed)
add_executable(hello hello.m)
target_link_libraries(hello PRIVATE Holdfast::base)
add_executable(literal literal.m)
target_link_libraries(literal PRIVATE Holdfast::base Holdfast::runtime)
add_library(root STATIC root.m)
target_link_libraries(root PUBLIC Holdfast::runtime)
add_library(plugin SHARED root.m)
target_link_libraries(plugin PRIVATE Holdfast::base)
add_executable(bare bare.c)
target_link_libraries(bare PRIVATE root)
"""
PLATFORM_TARGET = """add_executable(platform platform.m)
target_link_libraries(platform PRIVATE root Holdfast::foundation)
"""
PLATFORM_OUTPUT = "[1] 1\n"
SOURCES = {
    "platform.m": """#import <Foundation/Foundation.h>
@interface Cat : NSObject
@end
@implementation Cat
- (BOOL)knowsItsSelector { return _cmd == @selector(knowsItsSelector); }
@end
int main(void) {
    @autoreleasepool {
        NSMutableArray *list = [NSMutableArray array];
        dispatch_group_t group = dispatch_group_create();
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{ [list addObject:@1]; });
        dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
        NSData *json = [NSJSONSerialization dataWithJSONObject:list options:0 error:NULL];
        printf("%.*s %d\\n", (int)CFDataGetLength((__bridge CFDataRef)json), (const char *)json.bytes,
               [[Cat new] knowsItsSelector]);
    }
}
""",
    "hello.m": HELLO,
    "literal.m": '#import <Foundation/Foundation.h>\nint main(void) { return @"four".length != 4; }\n',
    "root.m": "__attribute__((objc_root_class)) @interface Root @end\n@implementation Root @end\nint root;\n",
    "bare.c": '#include <objc/runtime.h>\nextern int root;\n'
              'int main(void) { return root || !objc_getClass("Root") || objc_getClass("NSObject"); }\n',
}


def not_sources(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if name.startswith(".") or Path(folder, name, "CMakeCache.txt").exists()]


class Adoption(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")))
        for name, text in SOURCES.items():
            self.write(name, text)

    def install(self, name: str) -> Path:
        """The installation is moved, since none may depend on where it was made."""
        self.execute("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / name)

    def assert_programs_run(self, folder: str) -> None:
        self.assertEqual(self.execute("env", "-i", f"{folder}/hello").stdout, HELLO_OUTPUT)
        self.execute("env", "-i", f"{folder}/literal")
        self.execute("env", "-i", f"{folder}/bare")

    def assert_platform_program_runs(self, path: str) -> None:
        self.assertEqual(self.execute("env", "-i", path).stdout, PLATFORM_OUTPUT)

    def assert_platform_works(self, prefix: Path) -> None:
        command = prefix / "bin/holdfast"
        self.execute(command, "cc", "-g", "platform.m", "-o", "platform")
        self.assert_platform_program_runs("./platform")
        self.assertNotIn(str(BUILD), self.execute("ldd", "platform").stdout)
        self.assertIn("no leaks", self.execute(command, "leaks", "./platform").stderr)
        self.assertEqual(self.execute(command, "check", "./platform").stdout, PLATFORM_OUTPUT)
        self.assertIn("Cat#1", self.execute(command, "trace", "--class=Cat", "./platform").stderr)
        for notice in "README.md", "base/COPYING.LIB", "base/source.tar.gz", "make/COPYING", "libdispatch/LICENSE":
            self.assertTrue((prefix / "share/doc/holdfast/third-party" / notice).is_file(), notice)
        plugins = "lib/holdfast/plugin/*.so"
        self.assertEqual({path.name for path in prefix.glob(plugins)}, {path.name for path in BUILD.glob(plugins)})

    def assert_command_works(self, prefix: Path) -> None:
        command, example = prefix / "bin/holdfast", prefix / "share/doc/holdfast/examples/demo.m"
        self.assertEqual(self.execute(command, "run", example).stdout, self.holdfast("run", example).stdout)
        self.assertIn("objc_storeStrong", self.execute(command, "explain", example).stdout)
        self.assertIn("no leaks", self.execute(command, "leaks", "hello.m").stderr)
        self.execute(command, "cc", "hello.m")
        loaded = self.execute("ldd", "a.out").stdout
        self.assertIn(f"{prefix}/lib/holdfast/libobjc.so.4.6", loaded)
        self.assertNotIn(str(BUILD), loaded)
        if HAS_FOUNDATION:
            self.assert_platform_works(prefix)


class BuildSystems(Adoption):
    def build_with_cmake(self, find: str, *options: str, platform: bool = False) -> None:
        self.write("CMakeLists.txt", PROJECT.format(find=find) + PLATFORM_TARGET * platform)
        self.execute("cmake", "-GNinja", "-S.", "-Bout", *options, OBJC=OBJC)
        self.execute("cmake", "--build", "out")
        self.assert_programs_run("out")
        if platform:
            self.assert_platform_program_runs("out/platform")

    def test_find_package(self) -> None:
        prefix = self.install("mon préfixe")
        self.assert_command_works(prefix)
        self.build_with_cmake("find_package(Holdfast 0.1 REQUIRED)\nfind_package(Holdfast REQUIRED)",
                              f"-DCMAKE_PREFIX_PATH={prefix}", platform=HAS_FOUNDATION)

    def test_fetch_content(self) -> None:
        origin = self.folder / "origin"
        shutil.copytree(ROOT, origin, ignore=not_sources)
        for step in "init -b main", "add .", "-c user.name=Test -c user.email=test@example.invalid commit -m Sources":
            self.execute("git", "-C", origin, *step.split())
        # The entry point for the project's own compiler is built. The others would only take time.
        own = f"llvm-{self.execute(OBJC, '-dumpversion').stdout.split('.')[0]}"
        shutil.copytree(BUILD / "lib/holdfast/plugin", self.folder / "others", ignore=shutil.ignore_patterns(f"{own}*"))
        self.build_with_cmake(f"include(FetchContent)\nFetchContent_Declare(Holdfast GIT_REPOSITORY {origin.as_uri()} "
                              "GIT_TAG main)\nFetchContent_MakeAvailable(Holdfast)",
                              f"-DHOLDFAST_ENTRY_POINTS={self.folder}/others")
        built = self.folder / "out/_deps/holdfast-build"
        self.assertEqual([name for name in ("bin", "tests", "bench", "src/inspector") if (built / name).exists()], [])

    def test_pkg_config(self) -> None:
        path = str(self.install("prefix") / "lib/pkgconfig")
        programs = [("holdfast", "hello.m"), ("holdfast", "literal.m"), ("holdfast-runtime", "bare.c root.m")]
        for package, files in programs + [("holdfast-foundation", "platform.m")] * HAS_FOUNDATION:
            flags = self.execute("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=path).stdout
            self.execute(OBJC, "-fobjc-arc", "-Werror", *files.split(), *shlex.split(flags), "-o", files.split(".")[0])
        self.assert_programs_run(".")
        if HAS_FOUNDATION:
            self.assert_platform_program_runs("./platform")

    def test_meson(self) -> None:
        self.require("meson")
        self.write("meson.build", """project('example', 'c', 'objc')
add_project_arguments('-fobjc-arc', language: 'objc')
base = dependency('holdfast')
runtime = dependency('holdfast-runtime')
executable('hello', 'hello.m', dependencies: base, install: true)
executable('literal', 'literal.m', dependencies: [base, runtime], install: true)
executable('bare', 'bare.c', 'root.m', dependencies: runtime, install: true)
""" + """executable('platform', 'platform.m', dependencies: dependency('holdfast-foundation'), install: true)
""" * HAS_FOUNDATION)
        self.execute("meson", "setup", "out", f"--prefix={self.folder}/theirs", OBJC=OBJC, CC=OBJC,
                     PKG_CONFIG_PATH=str(self.install("prefix") / "lib/pkgconfig"))
        self.execute("meson", "install", "-C", "out")
        self.assert_programs_run("out")
        self.assert_programs_run("theirs/bin")
        if HAS_FOUNDATION:
            self.assert_platform_program_runs("theirs/bin/platform")


class Packages(Adoption):
    def pack(self, generator: str, pattern: str) -> Path:
        self.execute("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "packages")
        [package] = self.folder.glob(f"packages/{pattern}")
        return package

    def test_tarball(self) -> None:
        self.execute("tar", "-xf", self.pack("TGZ", "holdfast-*.tar.gz"))
        [prefix] = self.folder.glob("holdfast-*")
        self.assert_command_works(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_deb(self) -> None:
        package = self.pack("DEB", "holdfast_*.deb")
        depends = self.execute("dpkg-deb", "--field", package, "Depends").stdout
        needed = {"clang", "libc6", "libdw1", "libjansson4"}
        if HAS_FOUNDATION:
            needed |= {"libbsd0", "libcurl3-gnutls", "libxml2"}
        self.assertLessEqual(needed, set(re.findall(r"(?:^|, )([^ ,]+)", depends.strip())))
        # No other package has such paths, so none can conflict.
        listing = self.execute("dpkg-deb", "--contents", package).stdout.splitlines()
        self.assertEqual([line for line in listing if line[0] != "d" and "holdfast" not in line.lower()], [])

        # dpkg installs it into a root of its own, which leaves this machine's packages alone.
        root = self.folder / "root"
        self.write("root/var/lib/dpkg/status", "")
        dpkg = ["dpkg", f"--root={root}", "--log=dpkg.log", "--force-not-root,depends,bad-path,script-chrootless"]
        self.execute(*dpkg, "--install", package)
        self.assert_command_works(root / "usr")
        self.assertIn("HOLDFAST(1)", self.execute("man", "-M", root / "usr/share/man", "holdfast").stdout)
        self.execute(*dpkg, "--remove", "holdfast")
        self.assertEqual(list(root.glob("usr/**/*")), [])
