// There are no ports here. The type is for pthread_mach_thread_np, whose result libraries use to tell threads apart.
#ifndef _MACH_PORT_H_
#define _MACH_PORT_H_

typedef unsigned int mach_port_t;
#define MACH_PORT_NULL 0

#endif
