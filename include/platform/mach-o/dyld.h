// The list of loaded images. They are ELF files, so nothing here gives out a Mach-O header.
#ifndef _MACH_O_DYLD_H_
#define _MACH_O_DYLD_H_
#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS
uint32_t _dyld_image_count(void);
/// The executable is image 0. The result is null if there is no such image.
const char *_dyld_get_image_name(uint32_t index);
/// How far the image lies from the addresses in its file. The result is 0 if there is no such image.
intptr_t _dyld_get_image_vmaddr_slide(uint32_t index);

/// Returns 0, or -1 with `*size` set to the room that the path needs.
int _NSGetExecutablePath(char *buffer, uint32_t *size);
__END_DECLS

#endif
