// What a Mac library asks to find out where it runs. The answer is "a Mac", because libraries know only Macs and
// phones, and take whatever is not a Mac for a phone with UIKit. docs/platform.md has the reasons for each value.
#ifndef __TARGETCONDITIONALS__
#define __TARGETCONDITIONALS__

// With -fdefine-target-os-macros, clang has already said that this is no Mac.
#undef TARGET_OS_MAC
#undef TARGET_OS_OSX
#undef TARGET_OS_LINUX
#undef TARGET_OS_UNIX

#define TARGET_OS_MAC 1
#define TARGET_OS_OSX 1

// Libraries take the systems to be mutually exclusive, and would compile two branches if these were 1.
#define TARGET_OS_LINUX 0
#define TARGET_OS_UNIX 0

#define TARGET_OS_WIN32 0
#define TARGET_OS_WINDOWS 0
#define TARGET_OS_IPHONE 0
#define TARGET_OS_IOS 0
#define TARGET_OS_MACCATALYST 0
#define TARGET_OS_UIKITFORMAC 0
#define TARGET_OS_TV 0
#define TARGET_OS_WATCH 0
#define TARGET_OS_VISION 0
#define TARGET_OS_BRIDGE 0
#define TARGET_OS_DRIVERKIT 0
#define TARGET_OS_EMBEDDED 0
#define TARGET_OS_NANO 0
#define TARGET_OS_SIMULATOR 0
#define TARGET_IPHONE_SIMULATOR 0

#ifdef __x86_64__
#define TARGET_CPU_X86_64 1
#else
#define TARGET_CPU_X86_64 0
#endif
#ifdef __aarch64__
#define TARGET_CPU_ARM64 1
#else
#define TARGET_CPU_ARM64 0
#endif
#define TARGET_CPU_X86 0
#define TARGET_CPU_ARM 0
#define TARGET_CPU_PPC 0
#define TARGET_CPU_PPC64 0

#define TARGET_RT_64_BIT 1
#define TARGET_RT_LITTLE_ENDIAN 1
#define TARGET_RT_BIG_ENDIAN 0
#define TARGET_RT_MAC_CFM 0
// Images are ELF files.
#define TARGET_RT_MAC_MACHO 0

#endif
