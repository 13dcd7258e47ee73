// Variables through which a Foundation library changes what the runtime does. Set them before starting threads.
#pragma once
#include "runtime.h"

OBJC_API_BEGIN

struct objc_category;

/// Asked by objc_getClass for a class that is not registered.
extern Class _Nullable (*_Nullable _objc_lookup_class)(const char *name);
/// Told of each class and category as it is loaded; `category` is NULL for a class.
extern void (*_Nullable _objc_load_callback)(Class cls, struct objc_category *_Nullable category);

/// Asked first about a message that has no method. It may return the object to send the message to instead. After
/// nil, the receiver is sent -forwardingTargetForSelector:, unless the hook is in the image of its root class.
extern id _Nullable (*_Nullable objc_proxy_lookup)(id receiver, SEL selector);
/// Asked next, for a function to run in place of the method. The answer is never cached.
extern IMP _Nullable (*_Nullable __objc_msg_forward2)(id receiver, SEL selector);
/// Never called, as in libobjc2. It exists because GNUstep Base sets it.
extern struct objc_slot *_Nullable (*_Nullable __objc_msg_forward3)(id receiver, SEL selector);

/// Asked for the function to run when a typed selector disagrees with the types of the method in `slot`.
extern IMP _Nullable (*_Nullable _objc_selector_type_mismatch2)(Class cls, SEL selector, struct objc_slot2 *slot);
/// The older form of _objc_selector_type_mismatch2, asked when that is not set.
extern struct objc_slot *_Nullable (*_Nullable _objc_selector_type_mismatch)(Class cls, SEL selector,
                                                                             struct objc_slot *slot);

/// Asked when a weak reference to an object that counts by itself is read: returns the object, or nil if it is dying.
extern id _Nullable (*_Nullable _objc_weak_load)(id object);

/// Told of an exception that nothing catches. objc_setUncaughtExceptionHandler is the portable way.
extern void (*_Nullable _objc_unexpected_exception)(id _Nullable exception);
/// Asked for a class whose instances stand in for another language's exceptions, so that @catch can take them. The
/// class answers +exceptionWithForeignException:, given a `struct _Unwind_Exception *` that the instance then owns.
extern Class _Nullable (*_Nullable _objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

OBJC_API_END
