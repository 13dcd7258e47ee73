#include "snapshot.h"

#include "growth.h"
#include "inspector/outside/strings.h"
#include "names.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".heapsnapshot"

// DevTools knows types by their position in these lists.
enum { TYPE_ARRAY = 1, TYPE_STRING = 2, TYPE_OBJECT = 3, TYPE_NATIVE = 8, TYPE_SYNTHETIC = 9 };
enum { EDGE_ELEMENT = 1, EDGE_PROPERTY = 2 };
static const char meta[] =
    "{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_count\",\"trace_node_id\",\"detachedness\"],"
    "\"node_types\":[[\"hidden\",\"array\",\"string\",\"object\",\"code\",\"closure\",\"regexp\",\"number\",\"native\","
    "\"synthetic\",\"concatenated string\",\"sliced string\",\"symbol\",\"bigint\"],"
    "\"string\",\"number\",\"number\",\"number\",\"number\",\"number\"],"
    "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],"
    "\"edge_types\":[[\"context\",\"element\",\"property\",\"internal\",\"hidden\",\"shortcut\",\"weak\"],"
    "\"string_or_number\",\"node\"],"
    "\"trace_function_info_fields\":[],\"trace_node_fields\":[],\"sample_fields\":[],\"location_fields\":[]}";

// DevTools measures distances from the objects that its nameless first node refers to. Ours is the second, "(roots)".
enum { NODE_FIELDS = 7, ROOT_NODES = 2, LONGEST_TEXT = 1024 };

typedef struct {
    const Census *census;
    const Graph *graph;
    FILE *file;
    const char *separator; // before the next item of the present array
    NodeIndex *position;   // by live node
    Words strings;
    Map interned;        // by a name's address: its index among the strings, plus one
    uint8_t *ids_in_use; // a bit for each odd ID
    uint32_t spare_id;
} Writer;

static size_t add_string(Writer *writer, const char *text) {
    words_add(&writer->strings, text);
    return writer->strings.count - 1;
}

static size_t intern(Writer *writer, const char *name) {
    void **slot = map_slot(&writer->interned, (uintptr_t)name);
    if (!*slot) *slot = (void *)(add_string(writer, name) + 1);
    return (uintptr_t)*slot - 1;
}

// DevTools compares snapshots by their IDs, which have 32 bits. So an ID comes from the address, unless that is taken.
static uint32_t id_of(Writer *writer, const Node *node) {
    uint32_t number = (uint32_t)(node->address / NODE_ALIGNMENT % INT32_MAX);
    uint8_t bit = (uint8_t)(1 << number % CHAR_BIT);
    if (writer->ids_in_use[number / CHAR_BIT] & bit) return writer->spare_id += 2;
    writer->ids_in_use[number / CHAR_BIT] |= bit;
    return 2 * number + 1;
}

static void begin_array(Writer *writer, const char *name) {
    fprintf(writer->file, ",\n\"%s\":[", name);
    writer->separator = "";
}

static void write_node(Writer *writer, int type, size_t name, uint32_t id, size_t size, size_t edges) {
    fprintf(writer->file, "%s%d,%zu,%u,%zu,%zu,0,0", writer->separator, type, name, id, size, edges);
    writer->separator = ",\n";
}

static void write_edge(Writer *writer, int type, size_t name, size_t position) {
    fprintf(writer->file, "%s%d,%zu,%zu", writer->separator, type, name, position * NODE_FIELDS);
    writer->separator = ",\n";
}

static size_t count_edges(const Writer *writer, NodeIndex index) {
    const Node *node = &writer->graph->nodes[index];
    size_t count = 0;
    for (size_t i = node->first_edge; i < node[1].first_edge; i++)
        count += edge_keeps(&writer->census->owners, index, writer->graph->edges[i]);
    return count;
}

static size_t count_root_edges(const Writer *writer) {
    const Owners *owners = &writer->census->owners;
    size_t count = 0;
    for (size_t i = 0; i < writer->graph->root_count; i++) count += root_keeps(owners, i);
    for (NodeIndex i = 0; i < writer->graph->count; i++) count += is_unreachable_start(&owners->of[i]);
    return count;
}

static void write_heap_node(Writer *writer, NodeIndex index) {
    const TargetHeap *heap = writer->census->heap;
    const Node *node = &writer->graph->nodes[index];
    const char *text = string_text(&heap->target->memory, node, LONGEST_TEXT);
    int type = node->kind == NODE_MEMORY ? TYPE_NATIVE : TYPE_OBJECT;
    size_t name;
    if (text) {
        type = TYPE_STRING;
        name = add_string(writer, text);
    } else if (node->is_storage) {
        type = TYPE_ARRAY;
        name = intern(writer, "(storage)");
    } else {
        name = intern(writer, node_is_block(node) ? block_name(heap, node) : node_name(node));
    }
    write_node(writer, type, name, id_of(writer, node), node_bytes(node), count_edges(writer, index));
}

static void write_root_edges(Writer *writer) {
    const Census *census = writer->census;
    write_edge(writer, EDGE_ELEMENT, 1, 1);
    for (uint32_t i = 0; i < writer->graph->root_count; i++)
        if (root_keeps(&census->owners, i))
            write_edge(writer, EDGE_PROPERTY, intern(writer, root_name(census->heap, i)),
                       writer->position[writer->graph->roots[i].target]);
    for (NodeIndex i = 0; i < writer->graph->count; i++)
        if (is_unreachable_start(&census->owners.of[i]))
            write_edge(writer, EDGE_PROPERTY, intern(writer, root_name(census->heap, NO_ROOT)), writer->position[i]);
}

// Null for a word that is known only by its position.
static const char *edge_name(const Node *node, Edge edge) {
    if (edge.word == BY_ASSOCIATION) return "(association)";
    if (node->kind == NODE_MEMORY) return NULL;
    if (node->kind == NODE_CELL) return "(value)";
    if (node_is_block(node)) return "(capture)";
    const Field *field = field_at(node->layout, (size_t)edge.word * WORD);
    return field ? field->name : NULL;
}

static void write_edges_from(Writer *writer, NodeIndex index) {
    const Node *node = &writer->graph->nodes[index];
    for (size_t i = node->first_edge; i < node[1].first_edge; i++) {
        Edge edge = writer->graph->edges[i];
        if (!edge_keeps(&writer->census->owners, index, edge)) continue;
        const char *name = edge_name(node, edge);
        if (name)
            write_edge(writer, EDGE_PROPERTY, intern(writer, name), writer->position[edge.target]);
        else
            write_edge(writer, EDGE_ELEMENT, edge.word, writer->position[edge.target]);
    }
}

static void write_strings(Writer *writer) {
    begin_array(writer, "strings");
    for (size_t i = 0; i < writer->strings.count; i++) {
        json_t *string = json_text(writer->strings.items[i]);
        fputs(i ? ",\n" : "", writer->file);
        json_dumpf(string, writer->file, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
        json_decref(string);
    }
    fputs("]", writer->file);
}

static void write_snapshot(Writer *writer) {
    const Owners *owners = &writer->census->owners;
    size_t root_edges = count_root_edges(writer), edges = 1 + root_edges;
    for (NodeIndex i = 0; i < owners->count; i++) {
        writer->position[owners->order[i]] = ROOT_NODES + i;
        edges += count_edges(writer, owners->order[i]);
    }
    fprintf(writer->file,
            "{\"snapshot\":{\"meta\":%s,\"node_count\":%zu,\"edge_count\":%zu,\"trace_function_count\":0,\n", meta,
            (size_t)ROOT_NODES + owners->count, edges);
    fputs("\"holdfast\":", writer->file);
    json_dumpf(summary_json(writer->census), writer->file, JSON_COMPACT | JSON_ENSURE_ASCII);
    fputs("}", writer->file);

    begin_array(writer, "nodes");
    write_node(writer, TYPE_SYNTHETIC, intern(writer, ""), writer->spare_id += 2, 0, 1);
    write_node(writer, TYPE_OBJECT, intern(writer, "(roots)"), writer->spare_id += 2, 0, root_edges);
    for (NodeIndex i = 0; i < owners->count; i++) write_heap_node(writer, owners->order[i]);
    fputs("]", writer->file);

    begin_array(writer, "edges");
    write_root_edges(writer);
    for (NodeIndex i = 0; i < owners->count; i++) write_edges_from(writer, owners->order[i]);
    fputs("],\n\"trace_function_infos\":[],\"trace_tree\":[],\"samples\":[],\"locations\":[]", writer->file);
    write_strings(writer);
    fputs("}\n", writer->file);
}

void snapshot_prepare(const char *path) {
    if (!ends_with(path, SUFFIX)) fail("--save needs a file name that ends in " SUFFIX ", not '%s'", path);
    if (access(dirname(format("%s", path)), W_OK | X_OK) != 0) fail("%s: %s", path, strerror(errno));
}

// A new file takes the old one's place, since that may be open to others, and may be needed if this write fails.
void snapshot_save(const Census *census, const char *path) {
    char *unfinished = format("%s.XXXXXX", path);
    int descriptor = mkostemp(unfinished, O_CLOEXEC);
    if (descriptor < 0) fail("%s: %s", path, strerror(errno));
    signal(SIGXFSZ, SIG_IGN);

    const Graph *graph = &census->heap->graph;
    Writer writer = {census, graph, allocated(fdopen(descriptor, "w")),
                     .position = graph_per_node(graph, sizeof(NodeIndex)),
                     .ids_in_use = allocated(calloc((size_t)INT32_MAX / CHAR_BIT + 1, 1))};
    write_snapshot(&writer);
    free(writer.position);
    free(writer.ids_in_use);
    bool is_written = !ferror(writer.file);
    is_written &= fclose(writer.file) == 0;
    if (is_written && rename(unfinished, path) == 0) return;
    int error = errno;
    unlink(unfinished);
    fail("%s: %s", path, strerror(error));
}

// The strings come last, and their array and the whole object end together.
static bool has_its_end(FILE *file) {
    char tail[64];
    if (fseek(file, -(long)sizeof tail, SEEK_END) != 0) return false;
    size_t size = fread(tail, 1, sizeof tail, file), kept = 0;
    for (size_t i = 0; i < size; i++)
        if (!isspace((unsigned char)tail[i])) tail[kept++] = tail[i];
    return kept >= 2 && memcmp(tail + kept - 2, "]}", 2) == 0;
}

// Passes a byte order mark, if there is one, and the text before the first member's value.
static bool skip_to_header(FILE *file) {
    int length = 0;
    if (fscanf(file, "\xEF\xBB\xBF") == EOF || fscanf(file, " { \"snapshot\" :%n", &length) == EOF) return false;
    return length > 0;
}

json_t *snapshot_summary(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) fail("%s is not a heap snapshot", path);
    FILE *file = fopen(path, "re");
    if (!file) fail("%s: %s", path, strerror(errno));
    if (!skip_to_header(file)) fail("%s is not a heap snapshot", path);
    json_error_t error;
    json_t *header = json_loadf(file, JSON_DISABLE_EOF_CHECK, &error);
    bool ends_early = !header && feof(file);
    if (ends_early || !has_its_end(file)) fail("%s is truncated", path);
    if (!header) fail("%s is damaged: %s", path, error.text);
    fclose(file);
    json_t *summary = json_object_get(header, "holdfast");
    if (!summary) fail("%s was not written by holdfast heap", path);
    return summary;
}
