// How remarks travel from the optimiser to `holdfast explain`: in the module, as one node each of this named metadata.
#pragma once

#define REMARKS_METADATA "holdfast.remarks"

// The operands of a node. All but the last are strings, which are empty where they do not apply.
enum {
    REMARK_FIELD_ACTION, // The word for the kind.
    REMARK_FIELD_DETAIL,
    REMARK_FIELD_CALLEE,
    REMARK_FIELD_SELECTOR,
    REMARK_FIELD_EXCEPTION, // Whether only an exception can reach the call.
    REMARK_FIELD_IDENTITY,  // The same in all remarks about one instruction.
    REMARK_FIELD_LOCATION,  // It has line 0 if the call has no line.
    REMARK_FIELD_COUNT
};
