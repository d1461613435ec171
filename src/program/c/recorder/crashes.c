/* Saying why a program crashed, and keeping our larger frames from being the cause. */

static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
enum { CRASH_COUNT = sizeof CRASHES / sizeof *CRASHES };
/* The stack grows by so many bytes for each so many frames, up to a most. */
enum { FRAMES_PER_GROWTH = 1024, STACK_GROWTH = 512 << 10, MOST_GROWTHS = 128 };

/* A sanitizer has handlers of its own. */
static struct sigaction earlier_actions[CRASH_COUNT];

static const char *kind_of_crash(int number, const siginfo_t *info) {
    unsigned long stack = (unsigned long)htrace_top, address = (unsigned long)info->si_addr;
    /* The address is given as zero when it is too wild for the processor to look up. */
    int has_address = info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR;
    if (number == SIGFPE) {
        return "arithmetic";
    } else if (number == SIGABRT) {
        return "abort";
    } else if (number == SIGILL || number == SIGTRAP) {
        return "instruction";
    } else if (has_address && address < 65536) {
        return "null";
    }
    return stack - address < 1UL << 30 ? "overflow" : "pointer";
}

static void on_crash(int number, siginfo_t *info, void *context) {
    const struct sigaction *earlier = earlier_actions;
    if (recovery) {
        siglongjmp(*recovery, 1);
    }
    begin("crash\t");
    put(kind_of_crash(number, info));
    put_field(htrace_top ? htrace_top->htrace_line : 0);
    send_record();
    while (CRASHES[earlier - earlier_actions] != number) {
        earlier++;
    }
    sigaction(number, earlier, 0);
    if (earlier->sa_flags & SA_SIGINFO && earlier->sa_sigaction) {
        earlier->sa_sigaction(number, info, context);
    } else {
        pthread_kill(pthread_self(), number);
    }
}

static void watch_for_crashes(void) {
    static char spare_stack[1 << 18];
    static struct sigaction action;
    stack_t spare;
    int index;
    spare.ss_sp = spare_stack;
    spare.ss_size = sizeof spare_stack;
    spare.ss_flags = 0;
    sigaltstack(&spare, 0);
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (index = 0; index < CRASH_COUNT; index++) {
        sigaction(CRASHES[index], &action, &earlier_actions[index]);
    }
}

static void grow_stack(unsigned long bytes) {
    struct rlimit limit;
    if (bytes && getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        limit.rlim_cur += bytes;
        setrlimit(RLIMIT_STACK, &limit);
    }
}

/* A student's frames may be larger than the model's. */
static void make_room_for_test(unsigned long models_depth) {
    const unsigned long bytes_per_level = 4 << 10, most_levels = 12000;
    grow_stack(bytes_per_level * (models_depth < most_levels ? models_depth : most_levels));
}

/* A recursion that fits the stack plainly must fit it traced. An array that does not fit must not.
 */
static void make_room_for(unsigned frames) {
    static unsigned growths;
    int program_errno;
    if (frames / FRAMES_PER_GROWTH <= growths || growths == MOST_GROWTHS) {
        return;
    }
    program_errno = errno;
    growths++;
    grow_stack(STACK_GROWTH);
    errno = program_errno;
}
