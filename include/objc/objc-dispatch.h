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
id _Nullable objc_msgSend(id _Nullable self, SEL selector, ...);
/// Sends a message that returns a structure in memory.
void objc_msgSend_stret(id _Nullable self, SEL selector, ...);
/// Sends a message that returns a long double.
long double objc_msgSend_fpret(id _Nullable self, SEL selector, ...);
/// Sends a message that returns a complex long double.
void objc_msgSend_fp2ret(id _Nullable self, SEL selector, ...);

/// Sends a message to `target->receiver`, looking for the method from `target->super_class` up.
id _Nullable objc_msgSendSuper(struct objc_super *target, SEL selector, ...);
/// As objc_msgSendSuper, for a structure returned in memory.
void objc_msgSendSuper_stret(struct objc_super *target, SEL selector, ...);
/// As objc_msgSendSuper, but the search starts at the superclass of `target->super_class`.
id _Nullable objc_msgSendSuper2(struct objc_super *target, SEL selector, ...);
/// As objc_msgSendSuper2, for a structure returned in memory.
void objc_msgSendSuper2_stret(struct objc_super *target, SEL selector, ...);

/// Calls the function of `method`, with the method's selector as `_cmd`.
id _Nullable method_invoke(id _Nullable self, Method method, ...);
/// As method_invoke, for a structure returned in memory.
void method_invoke_stret(id _Nullable self, Method method, ...);

/// A method function that forwards its message, as if the receiver had no method for it.
id _Nullable _objc_msgForward(id self, SEL selector, ...);
/// As _objc_msgForward, for a structure returned in memory.
void _objc_msgForward_stret(id self, SEL selector, ...);

/// The function to call, with the same receiver and selector, to send this message.
IMP objc_msg_lookup(id _Nullable receiver, SEL selector);
/// As objc_msg_lookup, but it may replace `*receiver` with the object that the message is forwarded to.
IMP objc_msg_lookup2(id _Nullable *_Nonnull receiver, SEL selector);
/// As objc_msg_lookup, looking for the method from `target->super_class` up.
IMP objc_msg_lookup_super(struct objc_super *target, SEL selector);

OBJC_API_END
