#include "project.h"

#include "job.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char source_suffixes[] = ".m .mm .c .cc .cpp .cxx .s .S";
static const char header_suffixes[] = ".h .hh .hpp .hxx .pch .inc .def";
// Xcode copies these folders whole, and compiles nothing in them.
static const char bundle_suffixes[] = ".bundle .lproj .xcassets";
static const char ignored_suffixes[] = ".xcodeproj .xcworkspace .playground .xctest";

typedef struct {
    const Words *list;
    bool *has_matched;
} Patterns;

typedef struct {
    Project project;
    Patterns excluded, flagged;
    const Words *file_flags; // as in TestOptions
    const char *build_folder;
    void *seen; // a tree of the paths, since links and overlapping folders lead to one file twice
    size_t swift_count;
} Search;

static Patterns patterns_from(const Words *list) {
    return (Patterns){list, allocated(calloc(list->count + 1, sizeof(bool)))};
}

// A pattern may match any run of the path's components.
static bool matches(const char *pattern, const char *path) {
    while (starts_with(pattern, "./")) pattern += strlen("./");
    char *trimmed = allocated(strdup(pattern));
    if (ends_with(trimmed, "/")) trimmed[strlen(trimmed) - 1] = '\0';
    bool found = false;
    for (const char *rest = path; *rest && !found; rest += strcspn(rest, "/"), rest += *rest == '/')
        found = strcmp(trimmed, rest) == 0 || fnmatch(trimmed, rest, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    free(trimmed);
    return found;
}

static bool matches_one(Patterns *patterns, size_t index, const char *path, const char *absolute) {
    const char *pattern = patterns->list->items[index];
    bool found = matches(pattern, *pattern == '/' ? absolute : path);
    patterns->has_matched[index] |= found;
    return found;
}

static bool matches_any(Patterns *patterns, const char *path, const char *absolute) {
    bool found = false;
    for (size_t i = 0; i < patterns->list->count; i++) found |= matches_one(patterns, i, path, absolute);
    return found;
}

static void warn_of_unused(const Patterns *patterns) {
    for (size_t i = 0; i < patterns->list->count; i++)
        if (!patterns->has_matched[i])
            fprintf(stderr, "holdfast: the pattern '%s' matches no file\n", patterns->list->items[i]);
}

static const char *suffix_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot : "";
}

static int compare_paths(const void *left, const void *right) { return strcmp(left, right); }

static int compare_entries(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static bool is_new(Search *search, const char *path) {
    const char **slot = (const char **)allocated(tsearch(path, &search->seen, compare_paths));
    return *slot == path;
}

static void add_source(Search *search, const FTSENT *entry, const char *path) {
    Project *project = &search->project;
    Words flags = {0};
    for (size_t i = 0; i < search->file_flags->count; i++)
        if (matches_one(&search->flagged, i, entry->fts_path, path)) words_add(&flags, search->file_flags->items[i]);
    project->source_flags = grow(project->source_flags, project->sources.count, sizeof flags);
    project->source_flags[project->sources.count] = flags;
    words_add(&project->sources, path);
}

static void add_file(Search *search, const FTSENT *entry, const char *path) {
    Project *project = &search->project;
    const char *suffix = suffix_of(entry->fts_name);
    Job job = {0};
    if (entry->fts_level == FTS_ROOTLEVEL) job = job_from_arguments(&(Words){&path, 1});
    if (is_among(suffix, source_suffixes) || job.source_count)
        add_source(search, entry, path);
    else if (is_among(suffix, header_suffixes))
        words_add(&project->headers, path);
    else if (job.has_prebuilt_code && !job.stray)
        words_add(&project->prebuilt, path);
    else if (strcmp(suffix, ".swift") == 0)
        search->swift_count++;
    else
        words_add(&project->resources, path);
}

// Returns whether to look inside the entry, if it is a folder.
static bool visit(Search *search, const FTSENT *entry) {
    bool is_named = entry->fts_level == FTS_ROOTLEVEL;
    const char *suffix = suffix_of(entry->fts_name);
    if (!is_named && (entry->fts_name[0] == '.' || is_among(suffix, ignored_suffixes))) return false;
    char *path = realpath(entry->fts_path, NULL);
    if (!path && is_named) fail("%s: %s", entry->fts_path, strerror(errno));
    if (!path || strcmp(path, search->build_folder) == 0) return false;
    if (matches_any(&search->excluded, entry->fts_path, path)) return false;
    if (entry->fts_errno) fail("%s: %s", entry->fts_path, strerror(entry->fts_errno));
    if (!is_new(search, path)) return false;
    if (entry->fts_info == FTS_F) add_file(search, entry, path);
    if (entry->fts_info != FTS_D) return false;
    words_add(&search->project.resources, path);
    return !is_among(suffix, bundle_suffixes);
}

Project project_find(const TestOptions *options) {
    Search search = {.excluded = patterns_from(&options->excluded),
                     .flagged = patterns_from(&options->flagged),
                     .file_flags = &options->file_flags,
                     .build_folder = options->build_folder};
    for (size_t i = 0; i < options->paths.count; i++) {
        char *const roots[] = {(char *)options->paths.items[i], NULL};
        FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
        if (!walk) fail("'%s': %s", roots[0], strerror(errno));
        for (FTSENT *entry; (entry = fts_read(walk));) {
            if (entry->fts_info == FTS_DP) continue;
            if (entry->fts_info == FTS_DNR) fail("%s: %s", entry->fts_path, strerror(entry->fts_errno));
            if (!visit(&search, entry)) fts_set(walk, entry, FTS_SKIP);
        }
        fts_close(walk);
    }
    warn_of_unused(&search.excluded);
    warn_of_unused(&search.flagged);
    if (search.swift_count)
        fprintf(stderr, "holdfast: leaving out %zu Swift file%s\n", search.swift_count,
                plural((long long)search.swift_count));
    if (search.project.sources.count == 0)
        fail("found no source file in %s%s", options->paths.items[0],
             options->paths.count > 1 ? " or the other paths" : "");
    return search.project;
}
