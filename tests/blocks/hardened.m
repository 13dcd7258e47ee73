// Blocks become methods under each kind of policy against new executable memory. Every policy gets a child process.
// test: requires native no-sanitizer
#import "check.h"

#if __has_include(<linux/seccomp.h>)
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#import <objc/runtime.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

enum { REFUSE = SECCOMP_RET_ERRNO | EPERM, ALWAYS = -1 };

// Applies `action` to the system call if its third argument has any of `bits`.
static void forbid(unsigned call, int bits, unsigned action) {
    struct sock_filter program[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, bits != ALWAYS),
        BPF_STMT(BPF_RET | BPF_K, action),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof program / sizeof *program, program};
    CHECK(!prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
}

typedef struct {
    long words[4];
} Large;

// Enough to need several tables on either CPU.
static void use_many_blocks(void) {
    for (long i = 0; i < 4200; i++) {
        IMP small = imp_implementationWithBlock(^(id self, long more) {
            return i + more;
        });
        IMP large = imp_implementationWithBlock(^(id self, long more) {
            return (Large){{i, 0, 0, more}};
        });
        CHECK_EQUAL(((long (*)(id, SEL, long))small)(nil, NULL, 3), i + 3);
        Large result = ((Large(*)(id, SEL, long))large)(nil, NULL, 5);
        CHECK(result.words[0] == i && result.words[3] == 5);
    }
}

static void check_under(void (^policy)(void)) {
    pid_t child = fork();
    if (child == 0) {
        policy();
        use_many_blocks();
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child);
    CHECK_EQUAL(status, 0);
}

static bool kernel_maps_files_again(void) {
    enum { DONT_UNMAP = 4 };
    const size_t size = (size_t)getpagesize();
    void *page = mmap(NULL, size, PROT_READ, MAP_PRIVATE, memfd_create("page", 0), 0);
    return syscall(SYS_mremap, page, size, size, (long)(MREMAP_MAYMOVE | DONT_UNMAP), NULL) != -1;
}

int main(void) {
    if (prctl(PR_GET_SECCOMP) < 0) SKIP("the kernel has no seccomp");
    if (kernel_maps_files_again())
        check_under(^{
            forbid(SYS_mprotect, PROT_EXEC, SECCOMP_RET_KILL_PROCESS);
            forbid(SYS_mmap, PROT_EXEC, SECCOMP_RET_KILL_PROCESS);
            forbid(SYS_memfd_create, ALWAYS, SECCOMP_RET_KILL_PROCESS);
            forbid(SYS_openat, ALWAYS, SECCOMP_RET_KILL_PROCESS);
        });
    check_under(^{
        forbid(SYS_mremap, ALWAYS, REFUSE);
        forbid(SYS_memfd_create, ALWAYS, SECCOMP_RET_KILL_PROCESS);
    });
    check_under(^{
        forbid(SYS_mremap, ALWAYS, REFUSE);
        forbid(SYS_mprotect, PROT_EXEC, REFUSE);
    });
    // Linux 6.3 has a policy that needs no filter.
    enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };
    check_under(^{
        prctl(SET_MDWE, (long)REFUSE_EXEC_GAIN, 0L, 0L, 0L);
    });
    CHECK_ABORTS("security policy", {
        forbid(SYS_mremap, ALWAYS, REFUSE);
        forbid(SYS_mprotect, PROT_EXEC, REFUSE);
        forbid(SYS_memfd_create, ALWAYS, REFUSE);
        use_many_blocks();
    });
}
#else
int main(void) { SKIP("needs the kernel's headers"); }
#endif
