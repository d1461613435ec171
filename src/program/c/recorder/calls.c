/* Following the calls of each thread. */

__thread struct htrace_frame *htrace_top;

static unsigned long most_calls, most_depth, most_helper_calls;
static unsigned long threads, recursive_calls, other_calls;
static int only_counts, expression_number;
static const char *chosen_names = "";

static __thread unsigned long logged_depth, printed_at, printed_line;
/* How many exceptions were in flight when one last ended a call, until that one is caught. */
static __thread int unnamed_exception;

static void in_child(void) { log_memory = 0; }

static void in_parent(void) {
    begin("note\tCalls in other processes are not shown");
    htrace_send();
}

/* The program does not get to see these variables, nor does a copy of it that it starts. */
static const char *take_variable(const char *name) {
    const char *value = getenv(name);
    unsetenv(name);
    return value ? value : "";
}

/* Before the constructors of globals, which may call the program's functions. */
__attribute__((constructor(101))) static void start(void) {
    static int has_started;
    int program_errno = errno;
    const char *log_path;
    if (has_started) {
        return;
    }
    has_started = 1;
    sscanf(take_variable("HANOI_TRACE_LIMITS"), "%lu %lu %lu %lu", &most_calls, &most_depth,
           &most_helper_calls, &log_size);
    sscanf(take_variable("HANOI_TRACE_EVAL_NUMBER"), "%d", &expression_number);
    take_variable("HANOI_TRACE_EVAL");
    chosen_names = take_variable("HANOI_TRACE_FUNCTIONS");
    only_counts = *take_variable("HANOI_TRACE_MODE") == 'c';
    log_path = take_variable("HANOI_TRACE_LOG");
    open_log(log_path, take_variable("HANOI_TRACE_OUTPUT"));
    setvbuf(stdout, 0, _IONBF, 0);
    watch_for_crashes();
    pthread_atfork(0, in_parent, in_child);
    atexit(send_tallies);
    begin("start");
    htrace_send();
    errno = program_errno;
}

void htrace_succeed(char *unused) {
    (void)unused;
    exit(0);
}

int htrace_expression(void) { return expression_number; }

/* All the instances of a template share their definition, and so count as one function. Its
   distance from a constant of ours has fewer digits than its address. */
static unsigned long number_of(const struct htrace_function *function) {
    static const char origin[] = "";
    return (unsigned)((unsigned long)origin - (unsigned long)function->definition);
}

/* It ends at a tab. */
static const char *name_of(const struct htrace_function *function) {
    return function->definition + span_to('\t', function->definition) + 1;
}

static int is_chosen(const char *name) {
    const char *word = chosen_names;
    while (*word) {
        unsigned long same = 0, length = span_to(' ', word);
        while (same < length && name[same] == word[same]) {
            same++;
        }
        if (same == length && name[same] == '\t') {
            return 1;
        }
        word += word[length] ? length + 1 : length;
    }
    return 0;
}

static void define(struct htrace_function *function) {
    function->is_chosen = is_chosen(name_of(function));
    function->is_quiet = *chosen_names && !function->is_chosen;
    begin_unmeasured("define");
    put_field(number_of(function));
    put_letter('\t');
    htrace_put(function->definition);
    htrace_send();
    function->is_defined = 1;
}

/* A function that is running may be doing so in another thread. */
static int is_inside(const struct htrace_function *function) {
    const struct htrace_frame *frame = htrace_top;
    while (frame && frame->function != function) {
        frame = frame->caller;
    }
    return frame != 0;
}

static void stop(const char *limit) {
    begin("stop\t");
    htrace_put(limit);
    htrace_send();
    _exit(1);
}

/* Whether to log this call. docs/recorders.md gives the rule. */
static int admits(struct htrace_function *function) {
    int is_candidate = function->is_chosen || !*chosen_names;
    if (!function->recurses && function->running && is_candidate && is_inside(function)) {
        function->recurses = 1;
        function->is_quiet = 0;
    }
    function->starts++;
    if (function->recurses && ++recursive_calls > most_calls) {
        stop("calls");
    } else if (function->recurses && logged_depth > most_depth) {
        stop("depth");
    } else if (!function->recurses && !function->is_quiet) {
        int has_room = ++other_calls <= most_calls && (function->is_chosen || !recursive_calls);
        if ((function->starts > most_helper_calls && !has_room) || log_used > log_size / 2) {
            function->is_quiet = 1;
            begin_unmeasured("quiet");
            put_field(number_of(function));
            htrace_send();
        }
    }
    return !function->is_quiet;
}

/* Starts a record, once this frame has run. Measuring the output takes most of a call's time. */
static void begin_after(const struct htrace_frame *frame, const char *kind) {
    if (frame && frame->is_logged && frame->function->is_silent) {
        begin_unmeasured(kind);
    } else {
        begin(kind);
    }
}

/* Ends the calls that a longjmp has skipped. */
static void unwind_to(unsigned long depth) {
    for (; logged_depth > depth; logged_depth--) {
        begin("raise\t0\tlongjmp");
        htrace_send();
    }
}

static unsigned logged_line(void) {
    const struct htrace_frame *frame = htrace_top;
    while (frame && !frame->is_logged) {
        frame = frame->caller;
    }
    return frame ? frame->htrace_line : 0;
}

int htrace_enter(struct htrace_frame *frame, struct htrace_function *function, unsigned line) {
    struct htrace_frame *caller = htrace_top;
    start();
    frame->caller = caller;
    frame->function = 0;
    frame->tally = caller ? caller->tally : 0;
    frame->height = caller ? caller->height + 1 : 1;
    frame->depth = caller ? caller->depth : 0;
    frame->htrace_line = line;
    frame->is_logged = 0;
    if (is_busy || !log_memory) {
        return 0;
    }
    if (!thread_number) {
        thread_number = __atomic_add_fetch(&threads, 1, __ATOMIC_RELAXED);
    }
    if (!function->is_defined) {
        define(function);
    }
    make_room_for(frame->height);
    unwind_to(frame->depth);
    if (only_counts) {
        frame->tally = count_call(frame->tally, number_of(function));
    } else if (admits(function)) {
        begin_after(caller, "call");
        put_field(number_of(function));
        put_field(logged_line());
        frame->is_logged = 1;
        frame->exceptions = exceptions_in_flight();
        logged_depth = ++frame->depth;
    }
    frame->function = function;
    function->running++;
    htrace_top = frame;
    return frame->is_logged;
}

/* The call does not end yet, since destructors may still call and print. */
int htrace_returns(struct htrace_frame *frame, unsigned line) {
    frame->htrace_line = line;
    if (frame->is_logged) {
        unwind_to(frame->depth);
        begin_unmeasured("result");
        htrace_next_value();
    }
    return frame->is_logged;
}

void htrace_reaches_end(struct htrace_frame *frame, unsigned line, int owes_result) {
    struct htrace_function *function = frame->function;
    frame->htrace_line = line;
    if (owes_result && function && !function->lacks_return) {
        function->lacks_return = 1;
        begin_unmeasured("note\t");
        htrace_text(name_of(function), span_to('\t', name_of(function)), 0);
        htrace_put(" ends without a return, at line ");
        put_number(line);
        htrace_put(", so its result is rubbish, and may differ from that of a plain run");
        htrace_send();
    }
}

void htrace_leave(struct htrace_frame *frame) {
    htrace_top = frame->caller;
    if (!frame->function) {
        return;
    }
    frame->function->running--;
    unwind_to(frame->depth);
    if (frame->is_logged) {
        int is_unwound = exceptions_in_flight() > frame->exceptions;
        unnamed_exception = is_unwound ? exceptions_in_flight() : unnamed_exception;
        logged_depth--;
        begin_after(frame, is_unwound ? "raise" : "return");
        put_field(frame->htrace_line);
        htrace_send();
    }
}

void htrace_prints(void) {
    if (only_counts || is_busy || (printed_at == log_used && printed_line == logged_line())) {
        return;
    }
    unwind_to(htrace_top->depth);
    printed_line = logged_line();
    begin("print");
    put_field(printed_line);
    htrace_send();
    printed_at = log_used;
}
