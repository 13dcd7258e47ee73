// Sending messages, and finding the function that a message runs.
//
// The functions declared with `...` pass their arguments on untouched. Cast one to the method's real type to call it.
#pragma once
#include "objc-types.h"

// Tells clients that objc_msgSend exists on this CPU.
#ifndef __GNUSTEP_MSGSEND__
#define __GNUSTEP_MSGSEND__
#endif

OBJC_API_BEGIN

/// Sends a message. A message to nil returns zero.
OBJC_OR_VOID(id _Nullable) objc_msgSend(OBJC_OR_VOID(id _Nullable self, SEL selector, ...));
/// Sends a message that returns a structure in memory.
void objc_msgSend_stret(OBJC_OR_VOID(id _Nullable self, SEL selector, ...));
/// Sends a message that returns a long double.
OBJC_OR_VOID(long double) objc_msgSend_fpret(OBJC_OR_VOID(id _Nullable self, SEL selector, ...));
/// Sends a message that returns a complex long double.
void objc_msgSend_fp2ret(OBJC_OR_VOID(id _Nullable self, SEL selector, ...));

/// Sends a message to `target->receiver`, looking for the method from `target->super_class` up.
OBJC_OR_VOID(id _Nullable) objc_msgSendSuper(OBJC_OR_VOID(struct objc_super *target, SEL selector, ...));
/// As objc_msgSendSuper, for a structure returned in memory.
void objc_msgSendSuper_stret(OBJC_OR_VOID(struct objc_super *target, SEL selector, ...));
/// As objc_msgSendSuper, but the search starts at the superclass of `target->super_class`.
OBJC_OR_VOID(id _Nullable) objc_msgSendSuper2(OBJC_OR_VOID(struct objc_super *target, SEL selector, ...));
/// As objc_msgSendSuper2, for a structure returned in memory.
void objc_msgSendSuper2_stret(OBJC_OR_VOID(struct objc_super *target, SEL selector, ...));

/// Calls the function of `method`, with the method's selector as `_cmd`.
OBJC_OR_VOID(id _Nullable) method_invoke(OBJC_OR_VOID(id _Nullable self, Method method, ...));
/// As method_invoke, for a structure returned in memory.
void method_invoke_stret(OBJC_OR_VOID(id _Nullable self, Method method, ...));

/// A method function that forwards its message, as if the receiver had no method for it.
OBJC_OR_VOID(id _Nullable) _objc_msgForward(OBJC_OR_VOID(id self, SEL selector, ...));
/// As _objc_msgForward, for a structure returned in memory.
void _objc_msgForward_stret(OBJC_OR_VOID(id self, SEL selector, ...));

/// The function to call, with the same receiver and selector, to send this message.
IMP objc_msg_lookup(id _Nullable receiver, SEL selector);
/// As objc_msg_lookup, but it may replace `*receiver` with the object that the message is forwarded to.
IMP objc_msg_lookup2(id _Nullable *_Nonnull receiver, SEL selector);
/// As objc_msg_lookup, looking for the method from `target->super_class` up.
IMP objc_msg_lookup_super(struct objc_super *target, SEL selector);

OBJC_API_END
