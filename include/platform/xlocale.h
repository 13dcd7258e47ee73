// Darwin declares the functions that take a locale here, and lets a null one stand for the C locale.
#ifndef HOLDFAST_XLOCALE_H
#define HOLDFAST_XLOCALE_H
#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LC_C_LOCALE ((locale_t)0)

__BEGIN_DECLS
char *darwin_strptime_l(const char *text, const char *format, struct tm *time, locale_t locale);
size_t darwin_strftime_l(char *text, size_t room, const char *format, const struct tm *time, locale_t locale);
double darwin_strtod_l(const char *text, char **end, locale_t locale);
float darwin_strtof_l(const char *text, char **end, locale_t locale);
long darwin_strtol_l(const char *text, char **end, int base, locale_t locale);
long long darwin_strtoll_l(const char *text, char **end, int base, locale_t locale);
unsigned long long darwin_strtoull_l(const char *text, char **end, int base, locale_t locale);
int snprintf_l(char *text, size_t room, locale_t locale, const char *format, ...) __printflike(4, 5);
__END_DECLS

#define strptime_l darwin_strptime_l
#define strftime_l darwin_strftime_l
#define strtod_l darwin_strtod_l
#define strtof_l darwin_strtof_l
#define strtol_l darwin_strtol_l
#define strtoll_l darwin_strtoll_l
#define strtoull_l darwin_strtoull_l

#endif
