"""A checked build stops at a lock that is taken out of order, so its silence in the other tests means something."""
import signal

from workspace import OBJC, ROOT, Workspace

PROGRAM = """#include "base/lock.h"
int main(int count, char **arguments) {
    hf_lock(&hf_locks[arguments[1][0] - '0']);
    hf_lock(&hf_locks[arguments[1][1] - '0']);
}
"""


class LockOrder(Workspace):
    def test_only_rising_order_is_allowed(self) -> None:
        runtime = ROOT / "src/runtime"
        self.execute(OBJC, "-D_GNU_SOURCE", "-DHF_CHECKED=1", f"-I{runtime}", f"-I{ROOT}/include",
                     self.write("main.c", PROGRAM), *runtime.glob("base/*.c"))
        self.execute("./a.out", "12")
        for locks in ("21", "11"):
            self.assertIn("lock 1 was taken against the order",
                          self.execute("./a.out", locks, status=-signal.SIGABRT).stderr)
