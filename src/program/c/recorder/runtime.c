/* Logs the calls of a C or C++ program, as docs/recorders.md describes. It is valid in both
   languages, and is one unit, so that only the names in recorder.h are seen outside it.

   A program's own function replaces the library's of the same name, so this calls none that a first
   course writes for itself, such as strlen, atoi, open or raise. It calls malloc only for the
   program, since more calls would change what the program finds in its own new blocks. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#ifndef __ELF__
#include <dlfcn.h>
#endif

#include "recorder.h"

#ifndef __cplusplus
static int exceptions_in_flight(void) { return 0; }
enum { IS_CPP = 0 };
static const char NULL_POINTER[] = "NULL";
#else
enum { IS_CPP = 1 };
static const char NULL_POINTER[] = "nullptr";
#endif

/* Each uses only those before it. */
#include "memory.c"

#include "log.c"

#include "blocks.c"

#include "allocation.c"

#include "types.c"

#include "pointers.c"

#include "scalars.c"

#include "labels.c"

#include "objects.c"

#include "variables.c"

#include "answers.c"

#include "crashes.c"

#include "tallies.c"

#include "cases.c"

#include "start.c"

#include "lines.c"

#include "calls.c"
