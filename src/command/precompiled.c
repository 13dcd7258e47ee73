// A precompiled header stands in for the system headers that the sources open with, up to Foundation's. clang reads it
// before the source, whose own directives then add nothing. That is the same program only if nothing comes before
// those directives and no option changes which files they find; in any other case the header is not used.
#include "precompiled.h"

#include "compiler.h"
#include "files.h"
#include "job.h"
#include "paths.h"

#include <fcntl.h>
#include <glob.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A precompiled header takes about 5 MB.
enum { MAX_CACHED_HEADERS = 16, MAX_SOURCE_BYTES = 1 << 20 };

static const char *skip_space_and_comments(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n");
        const char *end = NULL;
        if (starts_with(text, "//")) {
            end = text + strcspn(text, "\\\n");
            // A backslash may continue the comment on the next line.
            if (*end == '\\') return text;
        } else if (starts_with(text, "/*") && (end = strstr(text + 2, "*/"))) {
            end += 2;
        }
        if (!end) return text;
        text = end;
    }
}

// Returns the length of the `#import <NAME>` or `#include <NAME>` that the text starts with, or 0.
static int system_directive_length(const char *text) {
    regex_t directive;
    if (regcomp(&directive, "^#[ \t]*(import|include)[ \t]*<[-A-Za-z0-9_./]+>", REG_EXTENDED) != 0)
        fail("out of memory");
    regmatch_t match;
    bool is_found = regexec(&directive, text, 1, &match, 0) == 0;
    regfree(&directive);
    return is_found ? (int)match.rm_eo : 0;
}

// Returns the source from its first token on, or "" if it is not a regular file: a pipe can be read only once.
static const char *read_source(const char *path) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return "";
    size_t size;
    const char *text = read_file(path, MAX_SOURCE_BYTES, &size);
    if (!text) return "";
    if (starts_with(text, byte_order_mark)) text += strlen(byte_order_mark);
    return skip_space_and_comments(text);
}

// Returns the directives that the text opens with, up to the one for Foundation; or null if there is no such.
static const char *opening_directives(const char *text) {
    const char *directives = "";
    for (int length; (length = system_directive_length(text)) > 0;) {
        directives = format("%s%.*s\n", directives, length, text);
        if (ends_with(directives, "<Foundation/Foundation.h>\n")) return directives;
        text = skip_space_and_comments(text + length);
    }
    return NULL;
}

// Returns the directives that all the sources open with, or null.
static const char *common_directives(const Job *job) {
    const char *common = NULL;
    size_t count = 0;
    for (size_t i = 0; i < job->inputs.count; i++) {
        if (!ends_with(job->inputs.items[i], ".m")) continue;
        const char *directives = opening_directives(read_source(job->inputs.items[i]));
        if (!directives || (common && strcmp(common, directives) != 0)) return NULL;
        common = directives;
        count++;
    }
    return count == job->source_count ? common : NULL;
}

static bool environment_changes_headers(void) {
    return getenv("CPATH") || getenv("OBJC_INCLUDE_PATH") || getenv("C_INCLUDE_PATH") || getenv("CCC_OVERRIDE_OPTIONS");
}

// Collects the options that the header must be compiled with too. Fails at one that is not known to be safe.
static bool collect_header_options(Words *collected, const Words *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (word[0] == '@' || starts_with(word, "-Wp,")) return false;
        bool is_for_linker = starts_with(word, "-l") || starts_with(word, "-L") || starts_with(word, "-Wl,") ||
                             starts_with(word, "-fuse-ld=") || is_among(word, "-o -ObjC");
        if (word[0] != '-' || is_for_linker) {
            i += option_takes_value(word);
            continue;
        }
        bool is_safe = strchr("DOWg", word[1]) || starts_with(word, "-std=") ||
                       is_among(word, "-fobjc-arc -fno-objc-arc -fblocks -pthread -w");
        if (!is_safe || !word[1] || option_takes_value(word)) return false;
        words_add(collected, word);
    }
    return true;
}

// Names what a precompiled header is made from. clang itself notices a header that has changed, but not a new one that
// would now be found first, so the date of our own folder counts too.
static const char *cache_key(const BuildOptions *options, const Words *header_options, const char *directives) {
    struct stat status = {0};
    stat(format("%s/platform", include_path()), &status);
    const char *text = format("%lld\n%s", (long long)status.st_mtime, directives);
    Words command = compile_command(options, header_options);
    for (size_t i = 0; i < command.count; i++)
        if (strcmp(command.items[i], "-fcolor-diagnostics") != 0) text = format("%s\n%s", text, command.items[i]);
    free((void *)command.items);
    return digest(text);
}

static time_t last_use(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

static void make_room(const char *folder) {
    glob_t found;
    if (glob(format("%s/*.pch", folder), GLOB_NOSORT, NULL, &found) != 0) return;
    if (found.gl_pathc >= MAX_CACHED_HEADERS) {
        char *oldest = found.gl_pathv[0];
        for (size_t i = 1; i < found.gl_pathc; i++)
            if (last_use(found.gl_pathv[i]) < last_use(oldest)) oldest = found.gl_pathv[i];
        unlink(oldest);
        *strrchr(oldest, '.') = '\0';
        unlink(oldest);
    }
    globfree(&found);
}

// Returns the path of a precompiled header that suits the arguments, making it if need be; or null.
static const char *precompiled_header(const BuildOptions *options, const Words *arguments, const Job *job) {
    Words header_options = {0};
    if (environment_changes_headers() || !collect_header_options(&header_options, arguments)) return NULL;
    const char *directives = common_directives(job);
    const char *folder = directives ? user_folder("XDG_CACHE_HOME", ".cache", "headers") : NULL;
    if (!folder) return NULL;

    const char *header = format("%s/%s.h", folder, cache_key(options, &header_options, directives));
    const char *precompiled = format("%s.pch", header);
    // The new date records this use.
    if (utimensat(AT_FDCWD, precompiled, NULL, 0) == 0) return precompiled;

    make_room(folder);
    if (access(header, F_OK) != 0 && !try_write_file(header, directives, strlen(directives))) return NULL;
    // clang gives the file its name only once it is complete, so several commands may do this at once.
    WORDS_ADD(&header_options, "-x", "objective-c-header", header, "-o", precompiled);
    if (try_compile(options, &header_options, NULL)) return precompiled;
    unlink(header);
    return NULL;
}

void compile_with_cached_headers(const BuildOptions *options, const Words *arguments, const char *const *environment) {
    Job job = job_from_arguments(arguments);
    Words short_cut = {0};
    const char *precompiled = NULL;
    if (options->base == BASE_PLATFORM && starts_with(read_source(job.inputs.items[0]), "@import ")) {
        // clang caches modules itself. This only saves `compile` from finding out that they are needed.
        words_add_all(&short_cut, module_flags);
    } else if (options->base == BASE_PLATFORM && (precompiled = precompiled_header(options, arguments, &job))) {
        WORDS_ADD(&short_cut, "-include-pch", precompiled, "-Xclang", "-fmodules-validate-system-headers");
    }
    if (short_cut.count > 0) {
        words_add_all(&short_cut, arguments->items);
        bool is_built = try_compile(options, &short_cut, environment);
        free((void *)short_cut.items);
        if (is_built) return;
    }
    compile(options, arguments, environment);
    // The program is sound, so the precompiled header is out of date.
    if (precompiled) unlink(precompiled);
}
