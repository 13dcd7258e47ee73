// Has no Foundation until it opens a plug-in, by which time a block has lived and died.
#include <dlfcn.h>

int main(int argc, char **argv) {
    {
        int (^block)(void) = ^{
            return argc;
        };
        if (block() != 1) return 1;
    }
    void *plugin = dlopen("./orders.so", RTLD_NOW);
    return plugin ? ((int (*)(void))dlsym(plugin, "run"))() : 2;
}
