// Loads an image of the GNUstep 2 ABI. Its members already have the runtime's shapes, so only classes need work.
// Any section may hold entries that are all zeros.
#include "base/memory.h"
#include "class/link.h"
#include "class/properties.h"
#include "class/protocols.h"
#include "class/publish.h"
#include "load/literals.h"
#include "load/pending.h"
#include "load/start.h"
#include "model/image.h"
#include "model/method.h"
#include "model/protocol.h"

typedef struct CompiledClass {
    struct CompiledClass *isa;
    Class superclass;
    const char *name;
    long version, flags;
    long negated_own_size;
    HfIvarList *ivars;
    HfMethodList *methods;
    void *reserved[5];
    HfProtocolList *protocols;
    void *reserved_too[2];
    HfPropertyList *properties;
} CompiledClass;

_Static_assert(sizeof(CompiledClass) == 136, "this layout is the compiler's");

typedef struct {
    const char *name;
    Class *reference;
} Alias;

#define SECTION(type)                                                                                                  \
    struct {                                                                                                           \
        __typeof__(type) *first, *end;                                                                                 \
    }

// NOLINTNEXTLINE(bugprone-macro-parentheses): `entry` is a name to declare
#define EACH(entry, section) for (__typeof__(&*(section).first) entry = (section).first; entry < (section).end; entry++)

typedef struct {
    uint64_t version;
    SECTION(struct objc_selector) selectors;
    SECTION(CompiledClass *) classes;
    SECTION(Class) class_references;
    SECTION(struct objc_category) categories;
    SECTION(Protocol) protocols;
    SECTION(Protocol *) protocol_references;
    SECTION(Alias) aliases;
    SECTION(char) strings;
} Sections;

enum { STRING_SIZE = 32 };

// Replaces the version, because the start object and the compiler's own constructor both load an image.
#define LOADED UINT64_MAX

static void adopt(CompiledClass *compiled, const HfImage *image) {
    Class cls = (Class)compiled, meta = (Class)compiled->isa;
    const CompiledClass *compiled_meta = compiled->isa;
    HfClassInfo *infos = hf_allocate_permanent(2 * sizeof *infos);
    infos->image = image;
    infos->ivars = compiled->ivars;
    infos->instance_size = (uint32_t)-compiled->negated_own_size;
    hf_class_adopt(cls, meta, infos, compiled->name, 0);
    hf_class_push_methods(cls, compiled->methods);
    hf_class_push_methods(meta, compiled_meta->methods);
    hf_class_push_properties(cls, compiled->properties);
    hf_class_push_properties(meta, compiled_meta->properties);
    hf_class_push_protocols(cls, compiled->protocols);
    hf_pending_add_class(cls);
}

static void read_sections(const Sections *sections, const HfImage *image) {
    HF_HOLD(HF_CLASS_LOCK);
    hf_selectors_add(sections->selectors.first, sections->selectors.end);
    EACH(protocol, sections->protocols) {
        if (protocol->name) hf_protocol_register(protocol);
    }
    EACH(reference, sections->protocol_references) {
        if (*reference) *reference = hf_protocol_register(*reference);
    }
    // An entry is another image's class if that image, too, defines the class's symbol.
    EACH(entry, sections->classes) {
        if (!*entry) continue;
        if (!hf_class_is_adopted((Class)*entry))
            adopt(*entry, image);
        else
            hf_class_warn_of_duplicate((Class)*entry, image);
    }
    EACH(category, sections->categories) {
        if (category->class_name) hf_pending_add_category(category, Nil);
    }
    EACH(alias, sections->aliases) {
        if (alias->name && *alias->reference && !hf_class_named(alias->name))
            hf_class_add_alias(*alias->reference, alias->name);
    }
}

HF_EXPORT void __objc_load(Sections *sections);

void __objc_load(Sections *sections) {
    if (sections->version == LOADED) return;
    const HfImage *image = hf_start_loading(sections);
    if (sections->version)
        hf_fatal("%s has version %llu of the GNUstep ABI's metadata, which is unknown; rebuild it with clang's "
                 "-fobjc-runtime=gnustep-2.2",
                 image->path, (unsigned long long)sections->version);
    sections->version = LOADED;
    read_sections(sections, image);
    hf_literals_add(sections->strings.first, sections->strings.end, STRING_SIZE);
    hf_pending_run(NULL);
}
