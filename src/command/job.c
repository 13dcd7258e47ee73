#include "job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// clang reports response files that are missing or include themselves; these bounds only keep our reading finite.
enum { MAX_RESPONSE_FILES = 1000, MAX_RESPONSE_BYTES = 64 << 20 };

static const char stop_before_linking[] =
    "-c -S -E -M -MM -r -fsyntax-only -emit-ast -rewrite-objc --analyze --precompile --compile --assemble --preprocess";

static const char take_a_value[] =
    "-o -x -A -B -D -F -I -L -T -U -e -l -u -z -MF -MJ -MQ -MT -Xanalyzer -Xassembler -Xclang -Xlinker -Xpreprocessor "
    "-arch -cxx-isystem -dependency-file -dumpdir -force_load -idirafter -iframework -imacros -include -include-pch "
    "-iprefix "
    "-iquote -isysroot -isystem -isystem-after -ivfsoverlay -iwithprefix -iwithprefixbefore -iwithsysroot -mllvm "
    "-resource-dir -rpath -serialize-diagnostics -target -working-directory --config --language --output --param "
    "--serialize-diagnostics --std --stdlib --sysroot";

static const char c_suffixes[] = ".m .mi .c .i .s .S .ll .bc";
static const char cxx_suffixes[] = ".mm .M .mii .cc .CC .cp .cpp .CPP .cxx .CXX .c++ .C++ .C .ii";
static const char header_suffixes[] = ".h .H .hh .hpp .hxx";
static const char linker_suffixes[] = ".o .obj .lo .a .ld .lds";

// Splits off the next word of a response file in place, by the GNU rules for quotes and backslashes.
static char *next_word(char **cursor) {
    char *from = *cursor;
    while (isspace((unsigned char)*from)) from++;
    if (!*from) return NULL;
    char *word = from, *to = from;
    for (char quote = 0; *from && (quote || !isspace((unsigned char)*from)); from++) {
        if (*from == '\\' && from[1])
            *to++ = *++from;
        else if (*from == quote)
            quote = 0;
        else if (!quote && (*from == '"' || *from == '\''))
            quote = *from;
        else
            *to++ = *from;
    }
    *cursor = *from ? from + 1 : from;
    *to = '\0';
    return word;
}

static void expand(Words *expanded, const char *argument, int *files_left) { // NOLINT(misc-no-recursion)
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t size;
    char *text = argument[0] == '@' && --*files_left >= 0 ? read_file(argument + 1, MAX_RESPONSE_BYTES, &size) : NULL;
    if (!text) {
        words_add(expanded, argument);
        return;
    }
    if (starts_with(text, byte_order_mark)) text += strlen(byte_order_mark);
    for (const char *word; (word = next_word(&text));) expand(expanded, word, files_left);
}

// Returns whether the file ends up in a link. `language` is that of the last -x.
static bool add_input(Job *job, const char *path, const char *language) {
    const char *dot = strrchr(path, '.'), *suffix = dot ? dot : "";
    bool by_suffix = strcmp(language, "none") == 0;
    words_add(&job->inputs, path);
    job->reads_standard_input |= is_among(path, "- /dev/stdin");
    if (by_suffix ? is_among(suffix, header_suffixes) : ends_with(language, "-header")) {
        job->header = path;
        return false;
    }
    bool is_cxx = by_suffix ? is_among(suffix, cxx_suffixes) : strstr(language, "c++") != NULL;
    job->has_cxx_source |= is_cxx;
    if (is_cxx || !by_suffix || is_among(suffix, c_suffixes)) {
        job->source_count++;
        return true;
    }
    bool is_shared = ends_with(path, ".so") || strstr(path, ".so.");
    job->names_shared_library |= is_shared;
    job->has_prebuilt_code = true;
    if (!is_shared && !is_among(suffix, linker_suffixes) && !job->stray) job->stray = path;
    return true;
}

static void note_option(Job *job, const char *option) {
    if (starts_with(option, "-O") && !starts_with(option, "-ObjC"))
        job->optimisation = strcmp(option, "-O0") == 0 ? NULL : option;
    if (starts_with(option, "-flto=") || is_among(option, "-flto -fno-lto"))
        job->uses_lto = starts_with(option, "-flto");
    job->forbids_warnings |= strcmp(option, "-Werror") == 0;
    job->stops_early |= is_among(option, stop_before_linking);
    job->has_output |= starts_with(option, "-o") || starts_with(option, "--output");
    job->has_prebuilt_code |= starts_with(option, "-l");
    job->names_shared_library |=
        starts_with(option, "-l") && !is_among(option, "-lc -ldl -lm -lobjc -lpthread -lrt -lstdc++");
    job->omits_cxx_library |= is_among(option, "-nostdlib -nostdlib++ -nodefaultlibs");
    job->is_static |= is_among(option, "-static --static -static-pie");
    if (strstr(option, "-stdlib=")) job->uses_libcxx = ends_with(option, "=libc++");
}

// `value` is the argument after the option, if it takes one.
static void note_link_option(Job *job, const char *option, const char *value) {
    job->collects_sections |= strstr(value ? value : option, "-gc-sections") != NULL;
    job->loads_objective_c |= is_among(option, "-ObjC -Wl,-ObjC");
    job->loads_all |= strcmp(option, "-all_load") == 0;
    job->has_prebuilt_code |= strcmp(option, "-force_load") == 0;
    // What goes straight to the linker may be a library too.
    bool is_passed_on = starts_with(option, "-Wl,") || strcmp(option, "-Xlinker") == 0;
    const char *passed = value ? value : option;
    if (is_passed_on)
        job->names_shared_library |= strstr(passed, ".so") || strstr(passed, ",-l") || starts_with(passed, "-l");
    if (starts_with(option, "-L")) words_add(&job->library_folders, value ? value : option + strlen("-L"));
    bool chooses_linker = starts_with(option, "-fuse-ld=") || starts_with(option, "--ld-path=") ||
                          starts_with(option, "-B") || starts_with(option, "--target=") ||
                          strcmp(option, "-target") == 0;
    if (chooses_linker) WORDS_ADD(&job->linker_choice, option, value);
}

Words expand_response_files(const Words *arguments) {
    Words words = {0};
    int files_left = MAX_RESPONSE_FILES;
    for (size_t i = 0; i < arguments->count; i++) expand(&words, arguments->items[i], &files_left);
    return words;
}

bool option_takes_value(const char *option) { return is_among(option, take_a_value); }

bool job_may_need_cxx_library(const Job *job) {
    return (job->has_cxx_source || job->has_prebuilt_code) && !job->omits_cxx_library;
}

Job job_from_arguments(const Words *arguments) {
    Words words = expand_response_files(arguments);
    Job job = {0};
    const char *language = "none";
    bool has_link_input = false, is_shared = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word[0] != '-' || word[1] == '\0') {
            has_link_input |= add_input(&job, word, language);
            continue;
        }
        note_option(&job, word);
        has_link_input |= starts_with(word, "-l") || strcmp(word, "-force_load") == 0;
        is_shared |= is_among(word, "-shared --shared");
        const char *value = option_takes_value(word) && i + 1 < words.count ? words.items[++i] : NULL;
        note_link_option(&job, word, value);
        if (starts_with(word, "-x")) language = value ? value : word + strlen("-x");
    }
    free((void *)words.items);
    if (has_link_input && !job.stops_early) job.product = is_shared ? PRODUCT_LIBRARY : PRODUCT_EXECUTABLE;
    return job;
}
