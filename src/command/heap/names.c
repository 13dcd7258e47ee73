#include "names.h"

#include "common/symbol_name.h"
#include "owners.h"

typedef struct {
    const char *kind, *name;
    bool is_of_thread;
} RootDescription;

static const RootDescription *describe_root(const TargetHeap *heap, uint32_t root) {
    static const RootDescription unreachable = {"unreachable", "(unreachable)", false};
    static const RootDescription kinds[] = {
        [ROOT_GLOBAL] = {"global", NULL, false},
        [ROOT_THREAD_LOCAL] = {"thread-local", "(thread-local)", true},
        [ROOT_STACK] = {"stack", "(stack)", true},
        [ROOT_MAPPING] = {"mapping", "(mapped memory)", false},
        [ROOT_ASSOCIATION] = {"association", NULL, false},
        [ROOT_POOL] = {"pool", "(autorelease pool)", true},
    };
    return root == NO_ROOT ? &unreachable : &kinds[heap->graph.roots[root].kind];
}

static const char *association_name(TargetHeap *heap, uintptr_t owner) {
    const Layout *layout = class_at(&heap->classes, owner)->layout;
    return layout ? format("+%s.(association)", layout->class_name) : "(static object).(association)";
}

// Tables of classes, caches and selectors would otherwise crowd a small program's report, each under its own name.
static bool is_runtime_data(const TargetHeap *heap, const RootEdge *root) {
    static const char *const prefixes[] = {"hf_", "OBJC_", "._OBJC_", ".objc_", ".holdfast_"};
    const Modules *modules = &heap->target->modules;
    if (heap->graph.nodes[root->target].kind != NODE_MEMORY) return false;
    const Module *module = module_at(modules, root->place);
    if (module && module->origin == ORIGIN_RUNTIME) return true;
    const char *symbol = symbol_at(modules, root->place);
    for (size_t i = 0; symbol && i < COUNT_OF(prefixes); i++)
        if (starts_with(symbol, prefixes[i])) return true;
    return false;
}

const char *root_name(TargetHeap *heap, uint32_t root) {
    const char *name = describe_root(heap, root)->name;
    if (name) return name;
    const RootEdge *edge = &heap->graph.roots[root];
    if (edge->kind == ROOT_ASSOCIATION) return association_name(heap, edge->place);
    return is_runtime_data(heap, edge) ? "(runtime)" : name_at(&heap->target->modules, edge->place);
}

json_t *root_json(TargetHeap *heap, uint32_t root) {
    const RootDescription *description = describe_root(heap, root);
    json_t *thread = description->is_of_thread ? json_integer((json_int_t)heap->graph.roots[root].place) : json_null();
    return json_pack("{so ss so}", "name", json_text(root_name(heap, root)), "kind", description->kind, "thread",
                     thread);
}

const char *block_name(const TargetHeap *heap, const Node *block) {
    static Map known;
    void **slot = map_slot(&known, node_invoke(block));
    if (!*slot) {
        const char *function = name_at(&heap->target->modules, node_invoke(block));
        *slot = starts_with(function, BLOCK_IN) ? (char *)function : format(BLOCK_IN "%s", function);
    }
    return *slot;
}

static void add_site(json_t *json, const PathStep *step, const PathStep *previous, void *heap) {
    (void)previous;
    json_t *site = json_null();
    if (node_is_block(step->node)) site = json_pack("{so}", "function", json_text(block_name(heap, step->node)));
    json_object_set_new(json, "site", site);
}

StepDetails step_details(TargetHeap *heap) { return (StepDetails){add_site, heap}; }
