#include "object/call_site.h"

// The library that held `first` may have been unloaded. But the code of two images is always at least a page apart, so
// an address this close to running code belongs to the same image.
enum { SAME_IMAGE_DISTANCE = 4096 };

bool hf_calls_are_consecutive(uintptr_t first, uintptr_t second) {
    uintptr_t distance = first < second ? second - first : first - second;
    if (distance >= SAME_IMAGE_DISTANCE) return false;
    uintptr_t address = first;
    for (int count = 0; count < HF_MOST_INSTRUCTIONS; count++) {
        HfInstruction instruction = hf_instruction_at(address);
        if (instruction.kind != HF_INSTRUCTION_PLAIN)
            return instruction.kind == HF_INSTRUCTION_CALL && instruction.next == second;
        address = instruction.next;
    }
    return false;
}

enum { MOST_FRAMES = 16 };

uintptr_t hf_address_after_epilogues(HfCaller caller) {
    uintptr_t address = caller.pc;
    for (int frames = 0; frames < MOST_FRAMES && hf_leave_by_epilogue(&caller); frames++) address = caller.pc;
    return address;
}
