#include "debug_info.h"

#include "common/support.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

// The C interface has no accessors for these operands, whose order DebugInfoMetadata.h of each LLVM gives.
enum { FILE_NAME = 0, FILE_CHECKSUM = 2 };
enum { SCOPE_FILE = 0, SCOPE_PARENT = 1, FUNCTION_NAME = 2, FUNCTION_LINKAGE_NAME = 3 };
enum { LOCATION_SCOPE = 0, LOCATION_INLINED_AT = 1 };
enum { VARIABLE_NAME = 1 };

static LLVMValueRef operand(LLVMValueRef node, unsigned index) {
    return node && index < LLVMGetMDNodeNumOperands(node) ? LLVMGetOperand(node, index) : NULL;
}

static bool is_kind(LLVMValueRef node, LLVMMetadataKind kind) {
    return node && LLVMGetMetadataKind(LLVMValueAsMetadata(node)) == kind;
}

const char *debug_text(LLVMValueRef node, unsigned index) {
    LLVMValueRef string = operand(node, index);
    unsigned length;
    const char *text = string ? LLVMGetMDString(string, &length) : NULL;
    return text ? allocated(strndup(text, length)) : NULL;
}

// clang can describe one file under several spellings of its path, but they have one checksum.
static const char *foreign_file(const IrModule *module, LLVMValueRef file) {
    if (!file || file == module->source_file) return NULL;
    LLVMValueRef checksum = operand(file, FILE_CHECKSUM);
    if (checksum && checksum == operand(module->source_file, FILE_CHECKSUM)) return NULL;
    const char *name = debug_text(file, FILE_NAME);
    return name ? name : "";
}

static Position position_of(const IrModule *module, LLVMValueRef node) {
    LLVMMetadataRef metadata = LLVMValueAsMetadata(node);
    if (is_kind(node, LLVMDISubprogramMetadataKind))
        return (Position){foreign_file(module, operand(node, SCOPE_FILE)), LLVMDISubprogramGetLine(metadata), 0};
    Position position = {foreign_file(module, operand(operand(node, LOCATION_SCOPE), SCOPE_FILE)),
                         LLVMDILocationGetLine(metadata), LLVMDILocationGetColumn(metadata)};
    unsigned mark_size = module->source->mark_size;
    if (!position.file && position.line == 1 && position.column > mark_size) position.column -= mark_size;
    return position;
}

Place debug_place(const IrModule *module, LLVMValueRef node) {
    if (!node) return (Place){0};
    LLVMValueRef outermost = node, function = node;
    if (is_kind(node, LLVMDILocationMetadataKind)) {
        while (operand(outermost, LOCATION_INLINED_AT)) outermost = operand(outermost, LOCATION_INLINED_AT);
        function = operand(node, LOCATION_SCOPE);
    }
    while (function && !is_kind(function, LLVMDISubprogramMetadataKind)) function = operand(function, SCOPE_PARENT);
    const char *name = debug_text(function, FUNCTION_NAME);
    if (!name) name = debug_text(function, FUNCTION_LINKAGE_NAME);
    return (Place){position_of(module, outermost), position_of(module, node), name, outermost != node};
}

static LLVMMetadataRef variable_node_of(LLVMValueRef global) {
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    // They come sorted by kind, and debug information is the first kind.
    LLVMMetadataRef first = count ? LLVMValueMetadataEntriesGetMetadata(entries, 0) : NULL;
    LLVMDisposeValueMetadataEntries(entries);
    if (!first || LLVMGetMetadataKind(first) != LLVMDIGlobalVariableExpressionMetadataKind) return NULL;
    return LLVMDIGlobalVariableExpressionGetVariable(first);
}

LLVMValueRef debug_node_of(LLVMValueRef value) {
    LLVMMetadataRef node = NULL;
    if (LLVMIsAInstruction(value)) node = LLVMInstructionGetDebugLoc(value);
    if (LLVMIsAFunction(value)) node = LLVMGetSubprogram(value);
    if (LLVMIsAGlobalVariable(value)) node = variable_node_of(value);
    return node ? LLVMMetadataAsValue(LLVMGetTypeContext(LLVMTypeOf(value)), node) : NULL;
}

// The C interface can read the flags of a type, but shows those of a function only in print.
bool debug_is_artificial(LLVMValueRef function_node) {
    char *text = LLVMPrintValueToString(function_node);
    bool is_artificial = strstr(text, "DIFlagArtificial");
    LLVMDisposeMessage(text);
    return is_artificial;
}

const char *debug_variable_name(LLVMValueRef variable_node) { return debug_text(variable_node, VARIABLE_NAME); }

LLVMValueRef debug_variable_value(LLVMValueRef record) {
    LLVMValueRef wrapper = LLVMGetOperand(record, 0);
    return is_kind(wrapper, LLVMLocalAsMetadataMetadataKind) ? LLVMGetOperand(wrapper, 0) : NULL;
}

LLVMValueRef *debug_named_nodes(LLVMModuleRef module, const char *name) {
    LLVMValueRef *nodes = allocate((LLVMGetNamedMetadataNumOperands(module, name) + 1) * sizeof *nodes);
    LLVMGetNamedMetadataOperands(module, name, nodes);
    return nodes;
}

LLVMValueRef debug_compiled_file(LLVMModuleRef module) {
    LLVMValueRef *units = debug_named_nodes(module, "llvm.dbg.cu"), file = operand(units[0], SCOPE_FILE);
    free((void *)units);
    return file;
}
