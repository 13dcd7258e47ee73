#include "settings.h"

#include "job.h"

#include <ctype.h>
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

enum { DEFAULT_TIME_LIMIT = 60, LONGEST_TIME_LIMIT = 1000000, MOST_JOBS = 256, MOST_SETTINGS_BYTES = 1 << 20 };

size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static Words read_settings(void) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Words words = {0};
    size_t size;
    char *text = read_file(SETTINGS_FILE, MOST_SETTINGS_BYTES, &size);
    if (!text && errno != ENOENT) fail(SETTINGS_FILE ": %s", strerror(errno));
    if (text && starts_with(text, byte_order_mark)) text += strlen(byte_order_mark);
    for (int number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        line[strcspn(line, "\r")] = '\0';
        if (line[strspn(line, " \t")] == '#') continue;
        wordexp_t expansion;
        if (wordexp(line, &expansion, WRDE_NOCMD | WRDE_UNDEF) != 0)
            fail(SETTINGS_FILE ":%d: cannot split the line into arguments; look for an open quote, an unset $variable "
                               "or one of |&;<>(){}` outside quotes",
                 number);
        words_add_all(&words, (const char *const *)expansion.we_wordv);
    }
    return words;
}

static void take_each(Words *words, const char *option, Words *values) {
    for (const char *value; (value = words_take_value(words, option));) words_add(values, value);
}

static void take_last(Words *words, const char *option, const char **last) {
    for (const char *value; (value = words_take_value(words, option));) *last = value;
}

static double number_from(const char *text, const char *option, double least, double most) {
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !(least <= number && number <= most))
        fail("%s takes a number from %.0f to %.0f, not '%s'", option, least, most, text);
    return number;
}

static bool is_number(const char *word) { return word && *word && word[strspn(word, "0123456789")] == '\0'; }

// As for make, the number may be joined to -j, follow it or be left out.
static void take_jobs(Words *words, TestOptions *options) {
    Words rest = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (!starts_with(word, "-j") || (word[2] && !isdigit((unsigned char)word[2]))) {
            words_add(&rest, word);
            continue;
        }
        const char *count = word + strlen("-j");
        if (!*count && is_number(words->items[i + 1])) count = words->items[++i];
        options->jobs = *count ? (size_t)number_from(count, "-j", 1, MOST_JOBS) : core_count();
    }
    *words = rest;
}

static void take_tool(Words *words, TestOptions *options) {
    bool leaks = words_take_flag(words, "--leaks"), check = words_take_flag(words, "--check");
    if (leaks && check) fail("--leaks and --check cannot watch one process; run the tests once with each");
    if (leaks) options->tool = "leaks";
    if (check) options->tool = "check";
}

static void take_file_flags(Words *words, TestOptions *options) {
    for (const char *pattern; (pattern = words_take_value(words, "--no-arc"));) {
        words_add(&options->flagged, pattern);
        words_add(&options->file_flags, "-fno-objc-arc");
    }
    for (const char *rule; (rule = words_take_value(words, "--flag-for"));) {
        const char *equals = strchr(rule, '=');
        if (!equals || equals == rule || !equals[1]) fail("--flag-for takes PATTERN=FLAG, not '%s'", rule);
        words_add(&options->flagged, format("%.*s", (int)(equals - rule), rule));
        words_add(&options->file_flags, equals + 1);
    }
}

// Removes the words that name files and folders, and returns them.
static Words take_paths(Words *words) {
    Words paths = job_from_arguments(words).inputs, rest = {0};
    size_t taken = 0;
    for (size_t i = 0; i < words->count; i++) {
        if (taken < paths.count && words->items[i] == paths.items[taken])
            taken++;
        else
            words_add(&rest, words->items[i]);
    }
    if (taken < paths.count) fail("%s is named in a response file; name it in " SETTINGS_FILE, paths.items[taken]);
    *words = rest;
    return paths;
}

// Later settings replace earlier ones, and lists add up. Leaves what is meant for the compiler, and the paths.
static void take_options(Words *words, TestOptions *options) {
    take_each(words, "--filter", &options->filters);
    take_each(words, "--skip", &options->skips);
    take_each(words, "--exclude", &options->excluded);
    take_file_flags(words, options);
    take_last(words, "--prefix-header", &options->prefix_header);
    take_last(words, "--build-dir", &options->build_folder);
    take_last(words, "--junit", &options->junit);
    for (const char *seconds; (seconds = words_take_value(words, "--timeout"));)
        options->time_limit = number_from(seconds, "--timeout", 0, LONGEST_TIME_LIMIT);
    options->lists |= words_take_flag(words, "--list");
    take_jobs(words, options);
    take_tool(words, options);
}

// Adds the options of one source of arguments, and returns the paths among them.
static Words apply(Words words, TestOptions *options) {
    take_options(&words, options);
    // These have values that must not be taken for paths.
    static const char *const valued[] = {"--abi", "-framework"};
    for (size_t i = 0; i < COUNT_OF(valued); i++)
        for (const char *value; (value = words_take_value(&words, valued[i]));)
            WORDS_ADD(&options->flags, valued[i], value);
    Words paths = take_paths(&words);
    words_add_all(&options->flags, words.items);
    return paths;
}

static Words copy_of(char **arguments) {
    Words words = {0};
    words_add_all(&words, (const char *const *)arguments);
    return words;
}

static bool is_executable(const Words *paths) {
    struct stat status;
    return paths->count == 1 && job_from_arguments(paths).stray && stat(paths->items[0], &status) == 0 &&
           S_ISREG(status.st_mode) && access(paths->items[0], X_OK) == 0;
}

TestOptions test_options_parse(int argc, char **argv) {
    (void)argc;
    const TestOptions defaults = {
        .build_folder = ".holdfast-test", .jobs = 1, .time_limit = DEFAULT_TIME_LIMIT, .tool = "watch"};
    TestOptions options = defaults;
    Words named = apply(copy_of(argv + 1), &options);
    if (is_executable(&named)) {
        const char *path = named.items[0];
        if (options.flags.count) fail("%s is already built, so '%s' has no use", path, options.flags.items[0]);
        options.executable = strchr(path, '/') ? path : format("./%s", path);
        return options;
    }

    // The command line is read again after the file, which it overrides.
    options = defaults;
    Words from_file = apply(read_settings(), &options);
    apply(copy_of(argv + 1), &options);
    options.paths = named.count ? named : from_file;
    if (options.paths.count == 0) fail("test needs files or folders, on the command line or in " SETTINGS_FILE);
    require_platform("holdfast test");
    WORDS_ADD(&options.flags, "-framework", "XCTest");
    options.build = build_options_take(&options.flags);
    Job job = job_from_arguments(&options.flags);
    if (job.has_output || job.stops_early)
        fail("test builds an executable of its own; for any other output, use holdfast cc");
    return options;
}
