// The scalar types that Mac code has used since before Mac OS X.
#ifndef __MACTYPES__
#define __MACTYPES__
#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef unsigned char UInt8;
typedef signed char SInt8;
typedef unsigned short UInt16;
typedef short SInt16;
typedef unsigned int UInt32;
typedef int SInt32;
// On a Mac these are also the types of <stdint.h>, and code mixes pointers to the two.
typedef uint64_t UInt64;
typedef int64_t SInt64;
typedef float Float32;
typedef double Float64;

typedef unsigned char Boolean;
typedef UInt8 Byte;
typedef SInt8 SignedByte;
typedef unsigned long ByteCount;
typedef unsigned long ByteOffset;
typedef unsigned long ItemCount;
typedef UInt32 OptionBits;

typedef SInt16 OSErr;
typedef SInt32 OSStatus;
enum { noErr = 0 };
enum { kNilOptions = 0 };

typedef UInt32 FourCharCode;
typedef FourCharCode OSType;
typedef FourCharCode ResType;

typedef UInt8 UTF8Char;
typedef UInt16 UTF16Char;
typedef UInt32 UTF32Char;
typedef UInt16 UniChar;
typedef unsigned long UniCharCount;
typedef UInt32 UnicodeScalarValue;

#endif
