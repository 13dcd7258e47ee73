// The three forms that the compiler gives a string literal. None has NSString's ivars, so each class here overrides all
// the methods that use those. The runtime never counts the instances of NSConstantString and its subclasses.
#import "string_support.h"

@interface HfAppleLiteral : NSConstantString
@end
@interface HfTaggedLiteral : NSConstantString
@end

typedef struct {
    const void *data;
    NSUInteger length;
    bool is_utf16; // and otherwise ASCII, with a null at the end
} Contents;

// A literal has no room for a pointer to its UTF-8, which must last for ever. The runtime's table of selector names
// keeps one permanent copy of any text.
static const char *permanent_utf8(NSString *literal) {
    char *bytes = hf_copy_utf8(literal);
    const char *kept = sel_getName(sel_registerName(bytes));
    free(bytes);
    return kept;
}

// The GNUstep ABI's form.
@implementation NSConstantString

// Which form a literal has is the compiler's business, so messages and programs see one class.
- (Class)class {
    Class cls = object_getClass(self);
    return cls == [HfTaggedLiteral class] || cls == [HfAppleLiteral class] ? [NSConstantString class] : cls;
}

- (Contents)hf_contents {
    enum { ENCODING_MASK = 3, UTF16 = 2 };
    const struct {
        Class isa;
        uint32_t flags, length, size, hash;
        const void *data;
    } *literal = (const void *)self;
    return (Contents){literal->data, literal->length, (literal->flags & ENCODING_MASK) == UTF16};
}

- (NSUInteger)length {
    return [self hf_contents].length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    unichar character;
    [self getCharacters:&character range:NSMakeRange(index, 1)];
    return character;
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    Contents contents = [self hf_contents];
    hf_require_range(self, _cmd, range, contents.length);
    const unichar *utf16 = contents.data;
    const uint8_t *ascii = contents.data;
    for (NSUInteger i = 0; i < range.length; i++)
        buffer[i] = contents.is_utf16 ? utf16[range.location + i] : ascii[range.location + i];
}

- (const char *)UTF8String {
    Contents contents = [self hf_contents];
    return contents.is_utf16 ? permanent_utf8(self) : contents.data;
}

@end

// The form of Apple's ABI, in code that was compiled without the plug-in.
@implementation HfAppleLiteral

- (Contents)hf_contents {
    enum { UTF16 = 0x10 };
    const struct {
        Class isa;
        uint32_t flags;
        const void *data;
        NSUInteger length;
    } *literal = (const void *)self;
    return (Contents){literal->data, literal->length, literal->flags & UTF16};
}

@end
__asm__(".globl __CFConstantStringClassReference\n.set __CFConstantStringClassReference, ._OBJC_CLASS_HfAppleLiteral");

// The GNUstep ABI packs up to 8 ASCII characters into the pointer itself, the first at the top.
enum { TAG = 4, LENGTH_SHIFT = 3, LENGTH_MASK = 0xF, FIRST_SHIFT = 57, CHARACTER_BITS = 7, CHARACTER_MASK = 0x7F };

@implementation HfTaggedLiteral

- (NSUInteger)length {
    return (uintptr_t)self >> LENGTH_SHIFT & LENGTH_MASK;
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    hf_require_range(self, _cmd, range, self.length);
    for (NSUInteger i = 0; i < range.length; i++)
        buffer[i] = (uintptr_t)self >> (FIRST_SHIFT - CHARACTER_BITS * (range.location + i)) & CHARACTER_MASK;
}

- (const char *)UTF8String {
    return permanent_utf8(self);
}

@end

void hf_register_tagged_literals(void) { objc_registerSmallObjectClass_np(objc_lookUpClass("HfTaggedLiteral"), TAG); }
