#include "build.h"

#include "build_folder.h"
#include "console.h"
#include "files.h"
#include "headers.h"
#include "job.h"
#include "resources.h"
#include "step.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Enough to show whether one header or many files are at fault.
enum { MOST_FAILED_STEPS = 4 };

typedef struct {
    Step *items;
    size_t count;
} Steps;

static bool finish_one(const Steps *steps) {
    for (;;) {
        int status;
        pid_t ended = wait(&status);
        if (ended < 0) fail("cannot wait for the compiler: %s", strerror(errno));
        console_clear_progress();
        for (Step *step = steps->items; step < steps->items + steps->count; step++) {
            if (step->process != ended) continue;
            step->process = 0;
            return step_finish(step, status);
        }
    }
}

static void run_steps(const Steps *steps) {
    size_t started = 0, running = 0, failed = 0, cores = core_count();
    signal(SIGCHLD, SIG_DFL); // If it were ignored, there would be no status to wait for.
    for (;;) {
        if (running < cores && started < steps->count && failed < MOST_FAILED_STEPS) {
            Step *step = &steps->items[started++];
            console_progress(started, steps->count,
                             step->source ? format("Compiling %s", basename(step->source)) : "Linking");
            step_start(step);
            running++;
        } else if (running) {
            failed += !finish_one(steps);
            running--;
        } else {
            break;
        }
    }
    if (failed) fail("the tests could not be built");
}

typedef struct {
    const TestOptions *options;
    Words flags;
    Steps needed;
    Words objects;
} Plan;

// A project may have sources in both C and C++, and clang refuses a standard of the other language.
static bool is_for_other_language(const char *flag, const char *source) {
    if (!starts_with(flag, "-std=")) return false;
    bool is_for_cxx = strstr(flag, "++") != NULL;
    return is_for_cxx != job_from_arguments(&(Words){&source, 1}).has_cxx_source;
}

static void plan_compile(Plan *plan, const char *source, const Words *own_flags) {
    Step step = {.options = &plan->options->build, .source = source};
    step.product = format("%s/objects/%.100s-%s.o", plan->options->build_folder, basename(source), digest(source));
    for (size_t i = 0; i < plan->flags.count; i++)
        if (!is_for_other_language(plan->flags.items[i], source)) words_add(&step.arguments, plan->flags.items[i]);
    words_add_all(&step.arguments, own_flags->items);
    WORDS_ADD(&step.arguments, "-c", source);
    words_add(&plan->objects, step.product);
    if (!step_is_needed(&step)) return;
    plan->needed.items = grow(plan->needed.items, plan->needed.count, sizeof step);
    plan->needed.items[plan->needed.count++] = step;
}

// Returns the objects.
static Words compile_sources(const TestOptions *options, const Project *project) {
    Plan plan = {.options = options};
    // As in Xcode's Debug configuration. The user's flags may include some for the linker.
    WORDS_ADD(&plan.flags, "-g", "-DDEBUG=1", "-Qunused-arguments");
    if (options->prefix_header) WORDS_ADD(&plan.flags, "-include", absolute_path(options->prefix_header));
    words_add_all(&plan.flags, options->flags.items);
    headers_map(project, options->build_folder, &plan.flags);
    for (size_t i = 0; i < project->sources.count; i++)
        plan_compile(&plan, project->sources.items[i], &project->source_flags[i]);
    run_steps(&plan.needed);
    free(plan.needed.items);
    return plan.objects;
}

static void link_executable(const TestOptions *options, const Project *project, Words objects, const char *path) {
    Step step = {.options = &options->build, .arguments = objects, .product = path};
    words_add_all(&step.arguments, project->prebuilt.items);
    for (size_t i = 0; i < project->prebuilt.count; i++) {
        const char *library = project->prebuilt.items[i];
        WORDS_ADD(&step.arguments, "-Xlinker", format("-rpath=%.*s", (int)(basename(library) - library), library));
    }
    words_add_all(&step.arguments, options->flags.items);
    // XCTest's main runs in place of any among the sources, and dlsym finds the tests' functions as it does on the Mac.
    WORDS_ADD(&step.arguments, "-Qunused-arguments", "-Wl,--wrap=main", "-rdynamic");
    if (step_is_needed(&step)) run_steps(&(Steps){&step, 1});
}

const char *build_tests(TestOptions *options) {
    options->build_folder = build_folder_take(options->build_folder);
    Project project = project_find(options);
    // The process is named after the project, since Foundation keeps its user defaults under that name.
    const char *name = format("%.200sTests", basename(absolute_path(".")));
    const char *bundle = format("%s/%s.xctest", options->build_folder, name);
    const char *executable = format("%s/%s", bundle, name);
    make_folder(bundle);
    resources_link(&project, bundle);
    link_executable(options, &project, compile_sources(options, &project), executable);
    return executable;
}
