#include "growth.h"

#include "paths.h"
#include "summary_version.h"

#include <stdlib.h>

// No sum of amounts may go beyond this, so that none overflows.
#define LARGEST_AMOUNT ((json_int_t)1 << 60)

json_t *summary_json(const Census *census) {
    json_t *routes = json_array();
    for (size_t i = 0; i < census->route_count; i++) {
        const Route *route = census->routes[i];
        json_t *parent = route->parent ? json_integer(route->parent->number) : json_null();
        json_array_append_new(routes, json_pack("[oo]", parent, json_text(route->label)));
    }
    json_t *holdings = json_array();
    for (size_t i = 0; i < census->holding_count; i++) {
        const Holding *holding = census->holdings[i];
        if (!holding->amount.count) continue;
        json_array_append_new(holdings,
                              json_pack("[IoII]", (json_int_t)holding->route->number, json_text(holding->row->name),
                                        (json_int_t)holding->amount.count, (json_int_t)holding->amount.bytes));
    }
    return json_pack("{si so sI so so}", "version", SUMMARY_VERSION, "program",
                     json_text(census->heap->target->program), "objects", (json_int_t)census->total.count, "routes",
                     routes, "holdings", holdings);
}

_Noreturn static void fail_damaged(const char *path) { fail("%s is damaged: its summary is not sound", path); }

static bool is_index(json_int_t number, size_t count) { return number >= 0 && (size_t)number < count; }
static bool fits_sum(json_int_t number, long long sum) { return number >= 0 && number <= LARGEST_AMOUNT - sum; }

// Returns the key of each.
static uint64_t *read_routes(json_t *routes, const char *path) {
    uint64_t *keys = allocated(calloc(json_array_size(routes) + 1, sizeof *keys));
    for (size_t i = 0; i < json_array_size(routes); i++) {
        json_t *parent;
        const char *label;
        if (json_unpack(json_array_get(routes, i), "[os]", &parent, &label) != 0) fail_damaged(path);
        bool has_parent = json_is_integer(parent) && is_index(json_integer_value(parent), i);
        if (!has_parent && !json_is_null(parent)) fail_damaged(path);
        keys[i] = route_key(has_parent ? keys[json_integer_value(parent)] : 0, label);
    }
    return keys;
}

static void add_to_class(json_t *classes, const char *name, long long count, long long bytes) {
    const json_t *sum = json_object_get(classes, name);
    json_object_set_new(
        classes, name,
        json_pack("{sI sI}", "count", number_of(sum, "count") + count, "bytes", number_of(sum, "bytes") + bytes));
}

Baseline baseline_read(const json_t *summary, const char *path) {
    Baseline baseline = {path, .classes = json_object()};
    if (number_of(summary, "version") != SUMMARY_VERSION)
        fail("%s is from another version of Holdfast, with format %lld and not %d", path, number_of(summary, "version"),
             SUMMARY_VERSION);
    json_t *routes, *holdings;
    int status = json_unpack((json_t *)summary, "{ss sI so so}", "program", &baseline.program, "objects",
                             &baseline.objects, "routes", &routes, "holdings", &holdings);
    if (status != 0 || !fits_sum(baseline.objects, 0) || !json_is_array(routes) || !json_is_array(holdings))
        fail_damaged(path);

    uint64_t *route_keys = read_routes(routes, path);
    long long total_count = 0;
    for (size_t i = 0; i < json_array_size(holdings); i++) {
        json_int_t route, count, bytes;
        const char *name;
        if (json_unpack(json_array_get(holdings, i), "[IsII]", &route, &name, &count, &bytes) != 0) fail_damaged(path);
        if (!is_index(route, json_array_size(routes)) || !fits_sum(count, total_count) ||
            !fits_sum(bytes, baseline.bytes))
            fail_damaged(path);
        total_count += count;
        baseline.bytes += bytes;
        add_to_class(baseline.classes, name, count, bytes);
        Amount *amount = allocated(malloc(sizeof *amount));
        *amount = (Amount){(size_t)count, (size_t)bytes};
        *map_slot(&baseline.holdings, holding_key(route_keys[route], name)) = amount;
    }
    free(route_keys);
    return baseline;
}

static json_t *class_changes(const Census *census, const Baseline *baseline) {
    json_t *changes = json_object();
    const char *name;
    json_t *sum;
    json_object_foreach(baseline->classes, name, sum) {
        add_to_class(changes, name, -number_of(sum, "count"), -number_of(sum, "bytes"));
    }
    for (size_t i = 0; i < census->row_count; i++) {
        const ClassRow *row = census->rows[i];
        add_to_class(changes, json_string_value(json_text(row->name)), (long long)row->amount.count,
                     (long long)row->amount.bytes);
    }

    json_t *list = json_array();
    json_object_foreach(changes, name, sum) {
        if (!number_of(sum, "count") && !number_of(sum, "bytes")) continue;
        json_object_set_new(sum, "class", json_string(name));
        json_array_append(list, sum);
    }
    sort_by_member(list, "bytes");
    return list;
}

static size_t increase(size_t before, size_t after) { return after > before ? after - before : 0; }

static json_t *grown_paths(const Census *census, const Baseline *baseline) {
    json_t *list = json_array();
    for (size_t i = 0; i < census->holding_count; i++) {
        const Holding *holding = census->holdings[i];
        const Amount *found = map_find(&baseline->holdings, holding_key(holding->route->key, holding->row->name));
        Amount before = found ? *found : (Amount){0};
        Amount growth = {increase(before.count, holding->amount.count), increase(before.bytes, holding->amount.bytes)};
        if (!growth.count && !growth.bytes) continue;
        json_t *json = holding_json(census, holding->example, growth, holding->longer);
        json_object_set_new(json, "total", json_integer((json_int_t)holding->amount.count));
        json_array_append_new(list, json);
    }
    sort_by_member(list, "bytes");
    return list;
}

void add_growth(json_t *report, const Census *census, const Baseline *baseline) {
    json_t *since = json_pack("{so ss sI sI so so}", "file", json_text(baseline->path), "program", baseline->program,
                              "objects", (json_int_t)census->total.count - baseline->objects, "bytes",
                              (json_int_t)census->total.bytes - baseline->bytes, "classes",
                              class_changes(census, baseline), "paths", grown_paths(census, baseline));
    json_object_set_new(report, "since", since);
}
