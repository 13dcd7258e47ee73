"""-ObjC, -all_load and -force_load, which link members of static archives that no symbol refers to."""
from workspace import Workspace

HEAD = "#import <Foundation/Foundation.h>\n"
MEMBERS = {
    "one/member.m": HEAD + "@implementation NSObject (Purr)\n- (void)purr {}\n@end\n",
    "two/member.m": HEAD + "@interface Cat : NSObject\n@end\n@implementation Cat\n@end\nint lives = 9;\n",
    # It uses Objective-C, but defines neither a class nor a category.
    "function.m": HEAD + '__attribute__((constructor)) static void announce(void) { puts(@"function".UTF8String); }\n',
}
MAIN = HEAD + """int main(void) {
    if ([NSObject instancesRespondToSelector:NSSelectorFromString(@"purr")]) puts("category");
    if (NSClassFromString(@"Cat")) puts("class");
}
"""
OBJECTIVE_C = ["category", "class"]
EVERYTHING = ["function", *OBJECTIVE_C]


class Archives(Workspace):
    def archive(self, *flags: str, mode: str = "qcs") -> None:
        (self.folder / "libpets.a").unlink(missing_ok=True)
        for name, text in MEMBERS.items():
            self.holdfast("cc", *flags, "-c", self.write(name, text), "-o", f"{name[:-2]}.o")
        self.execute("ar", mode, "libpets.a", *(f"{name[:-2]}.o" for name in MEMBERS))
        self.holdfast("cc", *flags, "-c", self.write("main.m", MAIN))

    def linked(self, arguments: str) -> list[str]:
        self.assertEqual(self.holdfast("cc", "main.o", *arguments.split()).stderr, "")
        return self.execute("./a.out").stdout.split()

    def test_each_spelling(self) -> None:
        self.archive()
        self.write("arguments", "-ObjC libpets.a")
        self.assertEqual(self.linked("libpets.a"), [])
        for arguments in ("-ObjC libpets.a", "-L . -l pets -Wl,-ObjC", "-Xlinker -ObjC -L. -l:libpets.a", "@arguments",
                          "-ObjC libpets.a -L. -lpets -u lives", "-ObjC -static -L. -lpets"):
            self.assertEqual(self.linked(arguments), OBJECTIVE_C, arguments)
        for arguments in "-all_load -L. -lpets", "-force_load libpets.a", "-ObjC -Wl,-force_load,libpets.a libpets.a":
            self.assertEqual(self.linked(arguments), EVERYTHING, arguments)

    def test_a_shared_library_of_the_same_name_is_preferred(self) -> None:
        self.archive()
        self.holdfast("cc", "-dynamiclib", self.write("empty.c", "int nothing;"), "-o", "libpets.so")
        self.assertEqual(self.linked("-ObjC -L. -lpets -Wl,-rpath,."), [])
        self.assertEqual(self.linked("-ObjC -L. -Wl,-Bstatic -lpets -Wl,-Bdynamic"), OBJECTIVE_C)

    def test_a_thin_archive_of_apples_abi(self) -> None:
        self.archive("--abi=apple", mode="qcsT")
        self.assertEqual(self.linked("-ObjC libpets.a"), OBJECTIVE_C)
        (self.folder / "function.o").unlink()
        self.assert_refused("cannot read .*function.o", "cc", "main.o", "-ObjC", "libpets.a")

    def test_link_time_optimisation(self) -> None:
        self.require("ld.lld")
        for abi in "--abi=gnustep", "--abi=apple":
            self.archive("-flto", abi)
            self.assertEqual(self.linked("-ObjC -flto -fuse-ld=lld libpets.a"), OBJECTIVE_C, abi)
