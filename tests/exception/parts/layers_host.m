// usage: layers_host shallow|deep PLUG-IN...
// Throws an object through every pair of frames that the plug-ins offer. Each may have a C++ library of its own.
#import "routes.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>

enum { KINDS = 4, MOST_PLUGINS = 4, DEPTH = 2 };

static struct {
    void (*layer)(int kind, void (*next)(void), int *seen);
    bool (*is_idle)(void);
} plugins[MOST_PLUGINS];
static int plugin_count, choices, frames_to_make, seen;

static void descend(void) {
    if (frames_to_make-- == 0) return throw_object(@"thrown");
    int choice = choices % (KINDS * plugin_count);
    choices /= KINDS * plugin_count;
    plugins[choice / KINDS].layer(choice % KINDS, descend, &seen);
}

static void every_pair(void) {
    for (int pair = 0; pair < KINDS * plugin_count * KINDS * plugin_count; pair++) {
        choices = pair;
        frames_to_make = DEPTH;
        seen = 0;
        @try {
            descend();
        } @catch (NSString *text) {
            seen += [text isEqual:@"thrown"];
        }
        if (seen != DEPTH + 1) FAIL("pair %d: %d frames saw the object", pair, seen);
        for (int i = 0; i < plugin_count; i++)
            if (!plugins[i].is_idle()) FAIL("pair %d: plug-in %d still has an exception", pair, i);
    }
}

int main(int count, char **arguments) {
    int binding = strcmp(arguments[1], "deep") == 0 ? RTLD_DEEPBIND : 0;
    for (int i = 2; i < count; i++, plugin_count++) {
        void *plugin = dlopen(arguments[i], RTLD_LAZY | RTLD_LOCAL | binding);
        if (!plugin) FAIL("%s", dlerror());
        plugins[plugin_count].layer = dlsym(plugin, "layer");
        plugins[plugin_count].is_idle = dlsym(plugin, "is_idle");
    }
    along_both_routes(every_pair);
}
