// Darwin's functions that take a locale, which may be null.
#include <stdarg.h>
#include <xlocale.h>

// glibc returns one static object for the C locale, so nothing leaks.
#define IN_LOCALE(locale, call)                                                                                        \
    ({                                                                                                                 \
        locale_t former = uselocale((locale) ?: newlocale(LC_ALL_MASK, "C", NULL));                                    \
        __typeof__(call) result = (call);                                                                              \
        uselocale(former);                                                                                             \
        result;                                                                                                        \
    })

char *darwin_strptime(const char *text, const char *format, struct tm *time) {
    char *end = strptime(text, format, time);
    if (end && strstr(format, "%z")) {
        long offset = time->tm_gmtoff;
        time_t moment = timegm(time) - offset;
        localtime_r(&moment, time);
    }
    return end;
}

char *strptime_l(const char *text, const char *format, struct tm *time, locale_t locale) {
    return IN_LOCALE(locale, darwin_strptime(text, format, time));
}

size_t strftime_l(char *text, size_t room, const char *format, const struct tm *time, locale_t locale) {
#pragma clang diagnostic ignored "-Wformat-nonliteral"
    return IN_LOCALE(locale, strftime(text, room, format, time));
}

double strtod_l(const char *text, char **end, locale_t locale) { return IN_LOCALE(locale, strtod(text, end)); }
float strtof_l(const char *text, char **end, locale_t locale) { return IN_LOCALE(locale, strtof(text, end)); }

long strtol_l(const char *text, char **end, int base, locale_t locale) {
    return IN_LOCALE(locale, strtol(text, end, base));
}

long long strtoll_l(const char *text, char **end, int base, locale_t locale) {
    return IN_LOCALE(locale, strtoll(text, end, base));
}

unsigned long long strtoull_l(const char *text, char **end, int base, locale_t locale) {
    return IN_LOCALE(locale, strtoull(text, end, base));
}

int snprintf_l(char *text, size_t room, locale_t locale, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = IN_LOCALE(locale, vsnprintf(text, room, format, arguments));
    va_end(arguments);
    return length;
}
