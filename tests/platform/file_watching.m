// Dispatch's vnode sources report what happens to a file or a folder.
// test: requires foundation
// test: flags --gnustep
#import "check.h"
#import <Foundation/Foundation.h>
#include <fcntl.h>
#include <sys/stat.h>

static dispatch_semaphore_t step;
static _Atomic unsigned long seen;

static void wait_for_step(void) { dispatch_semaphore_wait(step, DISPATCH_TIME_FOREVER); }

static dispatch_source_t watch(const char *path, unsigned long mask) {
    int file = open(path, O_EVTONLY);
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, file, mask, NULL);
    dispatch_source_set_event_handler(source, ^{
        seen = dispatch_source_get_data(source);
        dispatch_semaphore_signal(step);
    });
    dispatch_source_set_registration_handler(source, ^{
        dispatch_semaphore_signal(step);
    });
    dispatch_source_set_cancel_handler(source, ^{
        close(file);
        dispatch_semaphore_signal(step);
    });
    dispatch_resume(source);
    wait_for_step();
    return source;
}

static void cancel(dispatch_source_t source) {
    dispatch_source_cancel(source);
    wait_for_step();
}

#define CHECK_EVENT(action, flags) (CHECK((action) >= 0), wait_for_step(), CHECK_EQUAL(seen, flags))

int main(void) {
    step = dispatch_semaphore_create(0);
    char folder[] = "watched-XXXXXX";
    CHECK(mkdtemp(folder) && chdir(folder) == 0);
    dispatch_source_t entries = watch(".", DISPATCH_VNODE_WRITE);
    int file;
    CHECK_EVENT(file = creat("log", 0600), DISPATCH_VNODE_WRITE);
    cancel(entries);

    unsigned long written = DISPATCH_VNODE_WRITE | DISPATCH_VNODE_EXTEND;
    dispatch_source_t contents = watch("log", written | DISPATCH_VNODE_ATTRIB);
    dispatch_source_t name = watch("log", DISPATCH_VNODE_RENAME | DISPATCH_VNODE_DELETE);
    CHECK_EVENT(write(file, "ab", 2), written);
    CHECK_EVENT(pwrite(file, "c", 1, 0), DISPATCH_VNODE_WRITE);
    CHECK_EVENT(fchmod(file, 0644), DISPATCH_VNODE_ATTRIB);
    // The other source has the same watch.
    cancel(contents);
    CHECK_EVENT(rename("log", "old"), DISPATCH_VNODE_RENAME);
    CHECK_EVENT(unlink("old"), DISPATCH_VNODE_DELETE);
    cancel(name);
    CHECK(chdir("..") == 0 && rmdir(folder) == 0);
}
