// Apple's logging calls. The messages go to standard error, as NSLog's do.
#ifndef __os_log_h
#define __os_log_h
#include <os/availability.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

#ifdef __OBJC__
#import <Foundation/NSObject.h>
@protocol OS_os_log <NSObject>
@end
typedef NSObject<OS_os_log> *os_log_t;
#define __OS_LOG_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
typedef struct os_log_s *os_log_t;
#define __OS_LOG_RETURNS_RETAINED
#endif

typedef uint8_t os_log_type_t;
enum {
    OS_LOG_TYPE_DEFAULT = 0x00,
    OS_LOG_TYPE_INFO = 0x01,
    OS_LOG_TYPE_DEBUG = 0x02,
    OS_LOG_TYPE_ERROR = 0x10,
    OS_LOG_TYPE_FAULT = 0x11,
};

#define OS_LOG_DEFAULT _os_log_default()
#define OS_LOG_DISABLED ((os_log_t)0)

__BEGIN_DECLS
__OS_LOG_RETURNS_RETAINED os_log_t os_log_create(const char *subsystem, const char *category);
/// Info and debug messages are off, unless $OS_ACTIVITY_MODE is "info" or "debug". "disable" turns all types off.
bool os_log_type_enabled(os_log_t log, os_log_type_t type);

os_log_t _os_log_default(void);
void _os_log_write(os_log_t log, os_log_type_t type, const char *format, ...) __attribute__((format(os_log, 3, 4)));
__END_DECLS

#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)

/// The arguments of a message that is off are not evaluated.
#define os_log_with_type(log, type, ...)                                                                               \
    __extension__({                                                                                                    \
        os_log_t _os_log_chosen = (log);                                                                               \
        os_log_type_t _os_log_type = (type);                                                                           \
        if (os_log_type_enabled(_os_log_chosen, _os_log_type))                                                         \
            _os_log_write(_os_log_chosen, _os_log_type, __VA_ARGS__);                                                  \
    })
#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)

#endif
