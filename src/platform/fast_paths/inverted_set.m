// The inverse of an immutable character set. Programs make these again and again, and the bitmap of one takes 136 KB.
// So this class reads the original's bitmap, and makes its own only for what is not a question about a character.
#include "classes.h"
#import <Foundation/NSCharacterSet.h>

@interface GSInvertedCharSet : NSCharacterSet {
  @public
    // These two are as in HfBitmapFields.
    const uint8_t *_bits;
    unsigned _size;
    NSCharacterSet *_original, *_whole;
}
@end

@implementation GSInvertedCharSet

- (void)dealloc {
    [_original release];
    [_whole release];
    [super dealloc];
}

- (BOOL)characterIsMember:(unichar)character {
    return !hf_bitmap_has((const HfBitmapFields *)_original, character);
}

- (BOOL)longCharacterIsMember:(UTF32Char)character {
    return ![_original longCharacterIsMember:character];
}

- (NSCharacterSet *)invertedSet {
    return [[_original retain] autorelease];
}

// An equal set with a bitmap of its own.
static NSCharacterSet *whole(GSInvertedCharSet *set) {
    @synchronized(set) {
        if (!set->_whole) {
            NSMutableCharacterSet *inverse = [[set->_original mutableCopy] autorelease];
            [inverse invert];
            set->_whole = [inverse copy];
        }
        return set->_whole;
    }
}

- (NSData *)bitmapRepresentation {
    return [whole(self) bitmapRepresentation];
}

- (BOOL)hasMemberInPlane:(uint8_t)plane {
    return [whole(self) hasMemberInPlane:plane];
}

- (Class)classForCoder {
    return [whole(self) classForCoder];
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [whole(self) encodeWithCoder:coder];
}

@end

id hf_invert_set(id set) {
    if (hf_isa(set) != hf_classes.character_set && hf_isa(set) != hf_classes.standard_character_set) return nil;
    GSInvertedCharSet *inverse = NSAllocateObject(hf_classes.inverted_character_set, 0, NULL);
    inverse->_bits = ((const HfBitmapFields *)set)->bits;
    inverse->_size = ((const HfBitmapFields *)set)->size;
    inverse->_original = [set retain];
    return [inverse autorelease];
}
