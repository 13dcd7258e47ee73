// Escaping characters that do not print. The functions are libbsd's.
#ifndef HOLDFAST_VIS_H
#define HOLDFAST_VIS_H
#include <stddef.h>
#include <sys/cdefs.h>

#define VIS_OCTAL 0x01
#define VIS_CSTYLE 0x02
#define VIS_SP 0x04
#define VIS_TAB 0x08
#define VIS_NL 0x10
#define VIS_WHITE (VIS_SP | VIS_TAB | VIS_NL)
#define VIS_SAFE 0x20
#define VIS_NOSLASH 0x40
#define VIS_HTTPSTYLE 0x80

__BEGIN_DECLS
char *vis(char *output, int character, int flags, int next);
int strvis(char *output, const char *text, int flags);
int strvisx(char *output, const char *text, size_t size, int flags);
int strunvis(char *output, const char *text);
__END_DECLS

#endif
