// Reflection on classes, objects, methods, properties and protocols, and changes to them.
//
// A function with `copy` in its name returns memory for the caller to free(). A copied list ends with a null entry and
// is NULL when empty; `outCount`, if given, receives its length. Asked about nil, a function answers with zero.
// A result that is null only for a wrong argument is _Null_unspecified, so passing it on gives no warning.
// The comments on functions marked OBJC_APPLE_FORM hold unless OBJC_LIBOBJC2_REFLECTION is 1.
#pragma once
#include "objc-dispatch.h"
#include "objc-types.h"
#include "slot.h"

OBJC_API_BEGIN

// Finding classes

/// The class or alias called `name`. If there is none, the hooks for missing classes are asked.
Class _Nullable objc_getClass(const char *_Nullable name);
/// The metaclass of objc_getClass(name).
Class _Nullable objc_getMetaClass(const char *_Nullable name);
/// As objc_getClass, but `_objc_lookup_class` is not asked.
Class _Nullable objc_lookUpClass(const char *_Nullable name);
/// As objc_getClass, but a missing class is a fatal error.
Class objc_getRequiredClass(const char *name);
/// Writes up to `capacity` registered classes to `buffer`, and returns how many are registered.
int objc_getClassList(Class _Nonnull *_Nullable buffer, int capacity);
/// Every registered class.
Class _Nonnull *_Nullable objc_copyClassList(unsigned int *_Nullable outCount);

/// The `image` for objc_enumerateClasses that stands for the classes made at run time.
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)
/// Calls `block` with each class of `image` (a dlopen handle, or NULL for the caller's image) that passes all the
/// filters given, until the block sets `*stop`.
OBJC_NOT_TAIL_CALLED void objc_enumerateClasses(const void *_Nullable image, const char *_Nullable namePrefix,
                                                Protocol *_Nullable conformingTo, Class _Nullable subclassing,
#ifdef __BLOCKS__
                                                OBJC_NOESCAPE void (^block)(Class cls, BOOL *stop)
#else
                                                void *block
#endif
);

/// Stores the class called `name` and returns YES, or returns what the previous hook returns.
typedef BOOL (*objc_hook_getClass)(const char *name, Class _Nullable *_Nonnull outClass);
/// Installs a hook for class names that are not registered. `*outPrevious` is set before the hook can be called.
void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass _Nullable *_Nonnull outPrevious);
#define OBJC_GETCLASSHOOK_DEFINED 1

// Images: the executable and its shared libraries

/// The path of the image that defines `cls`; NULL for a class made at run time.
const char *_Nullable class_getImageName(Class _Nullable cls);
/// The paths of the loaded images that hold Objective-C metadata.
const char *_Nonnull *_Null_unspecified objc_copyImageNames(unsigned int *_Nullable outCount);
/// The names of the classes that the image at path `image` defines.
const char *_Nonnull *_Nullable objc_copyClassNamesForImage(const char *_Nullable image,
                                                            unsigned int *_Nullable outCount);

/// Stores the image name of `cls` and returns YES, or returns what the previous hook returns.
typedef BOOL (*objc_hook_getImageName)(Class cls, const char *_Nullable *_Nonnull outImageName);
/// Installs a hook that class_getImageName asks. `*outPrevious` is set before the hook can be called.
void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName _Nullable *_Nonnull outPrevious);

// Making classes

/// A new class and its metaclass, to be filled in and then registered. Nil if the name is taken.
Class _Nullable objc_allocateClassPair(Class _Nullable superclass, const char *name, size_t extraBytes);
/// Makes a class from objc_allocateClassPair ready for use, and fixes its ivars.
void objc_registerClassPair(Class cls);
/// Destroys a class from objc_allocateClassPair. It must have no instances and no subclasses.
void objc_disposeClassPair(Class cls);
/// A registered class with the superclass, ivars and protocols of `original`, and copies of its methods.
Class _Null_unspecified objc_duplicateClass(Class original, const char *name, size_t extraBytes);
/// Lets objc_getClass find `cls` as `alias` too. NO if the name already stands for another class.
BOOL class_registerAlias_np(Class _Nullable cls, const char *_Nullable alias);
/// Makes `cls` the class of the pointers whose low three bits are `tag`. NO if the tag is taken or out of range.
BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);
/// Runs +initialize for the class `object`, or for the class of the instance `object`, unless it has run.
void objc_send_initialize(id object);

// Classes

/// The class's name; "nil" for Nil.
const char *class_getName(Class _Nullable cls);
/// Whether `cls` is the class of a class.
BOOL class_isMetaClass(Class _Nullable cls);
/// Nil for a root class.
Class _Nullable class_getSuperclass(Class _Nullable cls);
/// Changes the superclass and returns the old one. Ivars do not move, so the two must have the same layout.
Class _Null_unspecified class_setSuperclass(Class _Nullable cls, Class _Nullable superclass);
/// The number last given to class_setVersion, or 0.
int class_getVersion(Class _Nullable cls);
/// Records a number that archivers use to tell a class's formats apart.
void class_setVersion(Class _Nullable cls, int version);
/// The bytes that an instance's ivars take, the inherited ones included.
size_t class_getInstanceSize(Class _Nullable cls);

// Instance variables

/// The ivar called `name` in `cls` or a superclass.
Ivar _Nullable class_getInstanceVariable(Class _Nullable cls, const char *_Nullable name);
/// The ivar called `name` in the metaclass of `cls`.
Ivar _Nullable class_getClassVariable(Class _Nullable cls, const char *_Nullable name);
/// The ivars that `cls` itself declares.
Ivar _Nonnull *_Nullable class_copyIvarList(Class _Nullable cls, unsigned int *_Nullable outCount);
/// Adds an ivar, aligned to `1 << alignment` bytes. NO if the class is registered or a metaclass, or has that ivar.
BOOL class_addIvar(Class _Nullable cls, const char *_Nullable name, size_t size, uint8_t alignment,
                   const char *_Nullable types);
/// Which words of the class's own ivars are strong references. Each byte has the words to skip in its high half and
/// the words to take in its low half, and a zero byte ends the string. NULL if there are none.
const uint8_t *_Nullable class_getIvarLayout(Class _Nullable cls);
/// As class_getIvarLayout, for weak references.
const uint8_t *_Nullable class_getWeakIvarLayout(Class _Nullable cls);
/// Sets what class_getIvarLayout returns, for a class that is not yet registered.
void class_setIvarLayout(Class _Nullable cls, const uint8_t *_Nullable layout);
/// Sets what class_getWeakIvarLayout returns, for a class that is not yet registered.
void class_setWeakIvarLayout(Class _Nullable cls, const uint8_t *_Nullable layout);
/// The ivar's name.
const char *_Nullable ivar_getName(Ivar _Nullable ivar);
/// The ivar's type, with the class name for an object.
const char *_Nullable ivar_getTypeEncoding(Ivar _Nullable ivar);
/// The ivar's distance in bytes from the start of an instance.
ptrdiff_t ivar_getOffset(Ivar _Nullable ivar);

// Objects

/// A zeroed instance with a count of 1, its C++ ivars constructed and `extraBytes` after them. nil without memory.
OBJC_RETURNS_RETAINED id _Nullable class_createInstance(Class _Nullable cls, size_t extraBytes);
/// A new instance with the ivars of `object` and `extraBytes` after them. Strong and weak ivars are copied as such.
OBJC_RETURNS_RETAINED id _Nullable object_copy(id _Nullable object, size_t extraBytes);
/// Destructs an instance and frees its memory, without sending -dealloc. Returns nil.
id _Nullable object_dispose(id _Nullable object);
/// Makes an instance in the caller's `bytes`, which must be zeroed, aligned and class_getInstanceSize(cls) long.
id _Nullable objc_constructInstance(Class _Nullable cls, void *_Nullable bytes);
/// Destroys an instance's ivars, associations and weak references, and returns its address. The memory is not freed.
void *_Nullable objc_destructInstance(id _Nullable object);
/// The class of an instance or tagged pointer, or the metaclass of a class.
Class _Nullable object_getClass(id _Nullable object);
/// Changes an object's class and returns the old one.
Class _Nullable object_setClass(id _Nullable object, Class cls);
/// The name of the object's class; "nil" for nil.
const char *object_getClassName(id _Nullable object);
/// Whether `object` is a class or a metaclass.
BOOL object_isClass(id _Nullable object);
/// The start of the extra bytes that the object or class was allocated with.
void *_Nullable object_getIndexedIvars(id _Nullable object);
/// Reads an ivar that holds an object, a weak one too.
id _Nullable object_getIvar(id _Nullable object, Ivar _Nullable ivar);
/// Stores into an ivar as its ownership requires. An ivar of unknown ownership does not retain `value`.
void object_setIvar(id _Nullable object, Ivar _Nullable ivar, id _Nullable value);
/// As object_setIvar, but an ivar of unknown ownership is taken to be strong.
void object_setIvarWithStrongDefault(id _Nullable object, Ivar _Nullable ivar, id _Nullable value);
/// object_getIvar by name; a structure, union or array gives its address. Returns the ivar, or NULL if there is none.
Ivar _Nullable object_getInstanceVariable(id _Nullable object, const char *_Nullable name,
                                          void *_Nullable *_Nullable outValue) OBJC_APPLE_FORM(get_ivar_by_value);
/// object_setIvar by name; a structure, union or array is copied from `value`. Returns the ivar, or NULL.
Ivar _Nullable object_setInstanceVariable(id _Nullable object, const char *_Nullable name, void *_Nullable value)
    OBJC_APPLE_FORM(set_ivar_by_value);
/// object_setIvarWithStrongDefault by name. Returns the ivar, or NULL if there is none.
Ivar _Nullable object_setInstanceVariableWithStrongDefault(id _Nullable object, const char *_Nullable name,
                                                           void *_Nullable value);
/// As class_addMethod, for this one object. object_getClass still gives the same class.
BOOL object_addMethod_np(id _Nullable object, SEL name, IMP imp, const char *_Nullable types);
/// As class_replaceMethod, for this one object.
IMP _Nullable object_replaceMethod_np(id _Nullable object, SEL name, IMP imp, const char *_Nullable types);

// Weak variables. Their bytes are private to the runtime; <objc/objc-arc.h> has the other calls.

/// The object that a weak variable refers to, retained and autoreleased; nil once the object has begun to die.
id _Nullable objc_loadWeak(id _Nullable *_Nonnull variable);
/// Makes a weak variable refer to `value`, or to nil if `value` is dying, and returns what it now refers to.
id _Nullable objc_storeWeak(id _Nullable *_Nonnull variable, id _Nullable value);

// Associated objects

/// How an object holds an associated value. The policies not marked nonatomic are safe to read during a write.
typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

/// The value that `object` holds under `key`. Keys are compared by address.
id _Nullable objc_getAssociatedObject(id _Nullable object, const void *_Nullable key);
/// Makes `object` hold `value` under `key` until it dies. A nil value removes the association.
void objc_setAssociatedObject(id _Nullable object, const void *_Nullable key, id _Nullable value,
                              objc_AssociationPolicy policy);
/// Removes all of an object's associations, whoever made them.
void objc_removeAssociatedObjects(id _Nullable object);

// Selectors

/// The selector called `name`, which is copied and registered if it is new.
SEL sel_registerName(const char *_Nullable name);
/// The same as sel_registerName.
SEL sel_getUid(const char *_Nullable name);
/// The selector's name; "<null selector>" for NULL.
const char *sel_getName(SEL _Nullable selector);
/// Whether two selectors name the same message.
BOOL sel_isEqual(SEL _Nullable first, SEL _Nullable second);
/// Whether `selector` is a registered selector.
BOOL sel_isMapped(SEL _Nullable selector);
/// As sel_registerName, for a selector that carries a method's type encoding.
SEL sel_registerTypedName_np(const char *_Nullable name, const char *_Nullable types);
/// The type encoding that a selector carries, or NULL.
const char *_Nullable sel_getType_np(SEL _Nullable selector);
/// Writes up to `capacity` of the type encodings registered for `name`, and returns how many there are.
unsigned sel_copyTypes_np(const char *_Nullable name, const char *_Nullable *_Nullable types, unsigned capacity);
/// Writes up to `capacity` of the typed selectors registered for `name`, and returns how many there are.
unsigned sel_copyTypedSelectors_np(const char *_Nullable name, SEL _Nullable *_Nullable selectors, unsigned capacity);

// Methods

/// The instance method that `cls` defines or inherits. A missing one is offered to +resolveInstanceMethod: first.
Method _Nullable class_getInstanceMethod(Class _Nullable cls, SEL _Nullable name)
    OBJC_APPLE_FORM(class_getInstanceMethod);
/// The class method that `cls` defines or inherits. A missing one is offered to +resolveClassMethod: first.
Method _Nullable class_getClassMethod(Class _Nullable cls, SEL _Nullable name) OBJC_APPLE_FORM(class_getClassMethod);
/// The methods of `cls` itself and of its categories. Pass the metaclass for class methods.
Method _Nonnull *_Nullable class_copyMethodList(Class _Nullable cls, unsigned int *_Nullable outCount);
/// The function that a message to an instance would run, which for a missing method is one that forwards.
IMP _Nullable class_getMethodImplementation(Class _Nullable cls, SEL _Nullable name);
/// As class_getMethodImplementation, for a method that returns a structure in memory.
IMP _Nullable class_getMethodImplementation_stret(Class _Nullable cls, SEL _Nullable name);
/// Whether instances have a method for `name`. A missing one is offered to the resolver first.
BOOL class_respondsToSelector(Class _Nullable cls, SEL _Nullable name) OBJC_APPLE_FORM(class_respondsToSelector);
/// Adds a method, which may override an inherited one. NO if `cls` itself already has it.
BOOL class_addMethod(Class _Nullable cls, SEL name, IMP imp, const char *_Nullable types);
/// Sets the function of a method of `cls` itself and returns the old one, or adds the method and returns NULL.
IMP _Nullable class_replaceMethod(Class _Nullable cls, SEL name, IMP imp, const char *_Nullable types);
/// The older name of class_getMethodImplementation.
IMP _Nullable class_lookupMethod(Class _Nullable cls, SEL _Nullable name);
/// The older name of class_respondsToSelector.
BOOL class_respondsToMethod(Class _Nullable cls, SEL _Nullable name);
/// Empties the method caches of `cls` and its subclasses, or of all classes. Their resolvers are then asked again.
void _objc_flush_caches(Class _Nullable cls);

/// The method's selector.
SEL _Null_unspecified method_getName(Method _Nullable method);
/// The method's selector, carrying the method's types.
SEL _Nullable method_getTypedSelector_np(Method _Nullable method);
/// The types of the result and the arguments, such as "v24@0:8@16".
const char *_Nullable method_getTypeEncoding(Method _Nullable method);
/// The selector and types, in memory that lasts as long as the method.
struct objc_method_description *_Null_unspecified method_getDescription(Method _Nullable method);
/// The method's function.
IMP _Null_unspecified method_getImplementation(Method _Nullable method);
/// Sets the method's function and returns the old one.
IMP _Null_unspecified method_setImplementation(Method _Nullable method, IMP _Nullable imp);
/// Swaps the functions of two methods.
void method_exchangeImplementations(Method _Nullable first, Method _Nullable second);
/// The number of arguments, `self` and `_cmd` included.
unsigned method_getNumberOfArguments(Method _Nullable method);
/// The type of the result.
char *_Null_unspecified method_copyReturnType(Method _Nullable method);
/// The type of an argument, where `self` is 0 and `_cmd` is 1. NULL past the last.
char *_Nullable method_copyArgumentType(Method _Nullable method, unsigned int index);
/// Fills `buffer` with the type of the result, as strncpy would.
void method_getReturnType(Method _Nullable method, char *_Nullable buffer, size_t capacity);
/// Fills `buffer` with the type of an argument, as strncpy would; with "" past the last.
void method_getArgumentType(Method _Nullable method, unsigned int index, char *_Nullable buffer, size_t capacity);

// Blocks as methods

/// A method function that calls a copy of `block` with `self` and the method's arguments, but not `_cmd`.
IMP _Null_unspecified imp_implementationWithBlock(id _Nullable block);
/// The block behind a function from imp_implementationWithBlock; nil for any other function.
id _Nullable imp_getBlock(IMP _Nullable imp);
/// Releases the block behind `imp`, which must not be called again. NO for any other function.
BOOL imp_removeBlock(IMP _Nullable imp);
/// The type encoding of the method that `block` would make. NULL unless its first argument is an object.
char *_Nullable block_copyIMPTypeEncoding_np(id _Nullable block);

// Properties

/// The property called `name` in `cls` or a superclass. Pass the metaclass for class properties.
objc_property_t _Nullable class_getProperty(Class _Nullable cls, const char *_Nullable name);
/// The properties of `cls` itself and of its categories.
objc_property_t _Nonnull *_Nullable class_copyPropertyList(Class _Nullable cls, unsigned int *_Nullable outCount);
/// Adds a property's description, without accessors. NO if the class already has the property.
BOOL class_addProperty(Class _Nullable cls, const char *_Nullable name,
                       const objc_property_attribute_t *_Nullable attributes, unsigned int attributeCount);
/// Replaces a property's attributes, or adds the property.
void class_replaceProperty(Class _Nullable cls, const char *_Nullable name,
                           const objc_property_attribute_t *_Nullable attributes, unsigned int attributeCount);
/// The property's name.
const char *_Null_unspecified property_getName(objc_property_t _Nullable property);
/// All the attributes as one string, such as `T@"NSString",C,N,V_name`.
const char *_Nullable property_getAttributes(objc_property_t _Nullable property);
/// The attributes one by one. Freeing the list frees their strings too.
objc_property_attribute_t *_Nullable property_copyAttributeList(objc_property_t _Nullable property,
                                                                unsigned int *_Nullable outCount);
/// The value of one attribute: "" if it has none, NULL if the property lacks the attribute.
char *_Nullable property_copyAttributeValue(objc_property_t _Nullable property, const char *_Nullable name);

// Protocols

/// The registered protocol called `name`.
Protocol *_Nullable objc_getProtocol(const char *_Nullable name);
/// Every registered protocol.
Protocol *__unsafe_unretained _Nonnull *_Nullable objc_copyProtocolList(unsigned int *_Nullable outCount);
/// Whether `cls` adopts `protocol`, directly or through another protocol. Superclasses are not asked.
BOOL class_conformsToProtocol(Class _Nullable cls, Protocol *_Nullable protocol)
    OBJC_APPLE_FORM(class_conformsToProtocol);
/// The protocols that `cls` itself and its categories adopt.
Protocol *__unsafe_unretained _Nonnull *_Nullable class_copyProtocolList(Class _Nullable cls,
                                                                         unsigned int *_Nullable outCount);
/// Makes `cls` adopt `protocol`. NO if it already conforms.
BOOL class_addProtocol(Class _Nullable cls, Protocol *_Nullable protocol);

/// The protocol's name.
const char *protocol_getName(Protocol *_Nullable protocol);
/// Whether two protocols are the same one, though they may come from different images.
BOOL protocol_isEqual(Protocol *_Nullable first, Protocol *_Nullable second);
/// Whether `protocol` is `other` or adopts it, directly or not.
BOOL protocol_conformsToProtocol(Protocol *_Nullable protocol, Protocol *_Nullable other);
/// The protocols that `protocol` adopts directly.
Protocol *__unsafe_unretained _Nonnull *_Nullable protocol_copyProtocolList(Protocol *_Nullable protocol,
                                                                            unsigned int *_Nullable outCount);
/// A method of `protocol` or of one that it adopts; both fields are NULL if there is none.
struct objc_method_description protocol_getMethodDescription(Protocol *_Nullable protocol, SEL _Nullable name,
                                                             BOOL isRequired, BOOL isInstance);
/// The extended types of such a method, which name classes and spell out the signatures of blocks.
const char *_Nullable _protocol_getMethodTypeEncoding(Protocol *_Nullable protocol, SEL _Nullable name, BOOL isRequired,
                                                      BOOL isInstance);
/// The methods of one kind that `protocol` itself declares.
struct objc_method_description *_Nullable protocol_copyMethodDescriptionList(Protocol *_Nullable protocol,
                                                                             BOOL isRequired, BOOL isInstance,
                                                                             unsigned int *_Nullable outCount);
/// A property of `protocol` or of one that it adopts.
objc_property_t _Nullable protocol_getProperty(Protocol *_Nullable protocol, const char *_Nullable name,
                                               BOOL isRequired, BOOL isInstance);
/// The required instance properties that `protocol` itself declares.
objc_property_t _Nonnull *_Nullable protocol_copyPropertyList(Protocol *_Nullable protocol,
                                                              unsigned int *_Nullable outCount);
/// The properties of one kind that `protocol` itself declares.
objc_property_t _Nonnull *_Nullable protocol_copyPropertyList2(Protocol *_Nullable protocol,
                                                               unsigned int *_Nullable outCount, BOOL isRequired,
                                                               BOOL isInstance);

/// A new protocol, to be filled in and then registered. nil if the name is taken.
Protocol *_Nullable objc_allocateProtocol(const char *name);
/// Makes a protocol from objc_allocateProtocol ready for use. It cannot change afterwards.
void objc_registerProtocol(Protocol *_Nullable protocol);
/// Adds a method to a protocol that is not yet registered.
void protocol_addMethodDescription(Protocol *_Nullable protocol, SEL name, const char *_Nullable types, BOOL isRequired,
                                   BOOL isInstance);
/// Adds a property to a protocol that is not yet registered.
void protocol_addProperty(Protocol *_Nullable protocol, const char *_Nullable name,
                          const objc_property_attribute_t *_Nullable attributes, unsigned int attributeCount,
                          BOOL isRequired, BOOL isInstance);
/// Makes a protocol that is not yet registered adopt the registered protocol `addition`.
void protocol_addProtocol(Protocol *_Nullable protocol, Protocol *_Nullable addition);

// Support for language features

/// Called by a for-in loop whose collection has changed. Runs the handler; with none, it is a fatal error.
void objc_enumerationMutation(id _Nullable collection);
/// Sets the function that objc_enumerationMutation calls, which usually throws.
void objc_setEnumerationMutationHandler(void (*_Nullable handler)(id collection));
/// Sets the functions that run, with the message's own arguments, for a message that has no method. The second serves
/// messages that return a structure in memory.
void objc_setForwardHandler(void *_Nullable handler, void *_Nullable structureHandler);
/// Chooses how handlers match an object given to std::make_exception_ptr, and returns the old choice: by the object's
/// class if non-zero, which is the default, and otherwise by the pointer's type.
int objc_set_apple_compatible_objcxx_exceptions(int enabled);

OBJC_API_END

// The casts that ARC had before __bridge_transfer and __bridge.
#if __has_feature(objc_arc)
#define objc_retainedObject(pointer) ((__bridge_transfer id)(objc_objectptr_t)(pointer))
#define objc_unretainedObject(pointer) ((__bridge id)(objc_objectptr_t)(pointer))
#define objc_unretainedPointer(object) ((__bridge objc_objectptr_t)(id)(object))
#else
#define objc_retainedObject(pointer) ((id)(objc_objectptr_t)(pointer))
#define objc_unretainedObject(pointer) ((id)(objc_objectptr_t)(pointer))
#define objc_unretainedPointer(object) ((objc_objectptr_t)(id)(object))
#endif
