/* Starting the recorder, and what it does as the program ends. */

__thread struct htrace_frame *htrace_top;
__thread unsigned long htrace_work;

static unsigned long most_calls, most_depth, most_helper_calls;
static unsigned long most_data_calls, most_helper_data_calls;
/* For prints and exceptions, of which one call may have any number. */
static long spare_steps;
/* The room for lines outside the functions that may be shown, and inside them. */
static long most_lines, lines_root, lines_left[2];
static unsigned long threads, recursive_calls, other_calls;
static int only_counts, expression_number;
static const char *chosen_names = "", *tested_name = "";

/* Puts the work so far down to the frame that has done it. */
static void settle_work(const struct htrace_frame *running) {
    if (htrace_work && running && running->tally) {
        running->tally->work += htrace_work;
    } else if (htrace_work && running && !only_counts) {
        begin("work");
        put_field(htrace_work);
        send_record();
    }
    htrace_work = 0;
}

static void finish(void) {
    settle_work(htrace_top);
    send_tallies();
}

static void in_child(void) {
    log_memory = 0;
    follows_memory = 0;
}

static void in_parent(void) {
    begin("untraced\tCalls in other processes are not shown");
    send_record();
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
    unsigned long models_depth = 0;
    const char *log_path, *cases_path;
    if (has_started) {
        return;
    }
    has_started = 1;
    sscanf(take_variable("HANOI_TRACE_LIMITS"), "%lu %lu %lu %lu", &most_calls, &most_depth,
           &most_helper_calls, &log_size);
    sscanf(take_variable("HANOI_TRACE_EVAL_NUMBER"), "%d", &expression_number);
    sscanf(take_variable("HANOI_TRACE_DATA"), "%lu %lu %ld %lu", &most_data_calls,
           &most_helper_data_calls, &spare_steps, &most_items);
    sscanf(take_variable("HANOI_TRACE_LINES"), "%ld %ld", &most_lines, &lines_root);
    lines_left[0] = lines_left[1] = most_lines;
    sscanf(take_variable("HANOI_TRACE_DEPTH"), "%lu", &models_depth);
    make_room_for_test(models_depth);
    take_variable("HANOI_TRACE_EVAL");
    take_variable("HANOI_TRACE_OWN_TIME");
    chosen_names = take_variable("HANOI_TRACE_FUNCTIONS");
    tested_name = take_variable("HANOI_TRACE_TESTED");
    only_counts = !is_same_text(take_variable("HANOI_TRACE_MODE"), "record");
    log_path = take_variable("HANOI_TRACE_LOG");
    open_log(log_path, take_variable("HANOI_TRACE_OUTPUT"));
    cases_path = take_variable("HANOI_TRACE_CASES");
    if (*cases_path) {
        read_cases(cases_path);
    }
    if (!only_counts || *tested_name) {
        follow_memory();
    }
    setvbuf(stdout, 0, _IONBF, 0);
    watch_for_crashes();
    pthread_atfork(0, in_parent, in_child);
    atexit(finish);
    begin("start");
    send_record();
    errno = program_errno;
}

/* In C, `main` may call itself, and only the end of its first call ends the program. */
int htrace_is_first_main(void) {
    static int has_started;
    int is_first = !has_started;
    has_started = 1;
    return is_first;
}

void htrace_succeed(const int *ends_program) {
    if (*ends_program) {
        exit(0);
    }
}

int htrace_next_expression(void) {
    int number = expression_number;
    expression_number = -1;
    if (this_case) {
        has_result = 0;
        send_tallies();
        begin("case");
        send_record();
    }
    if (next_case && next_case < cases_end) {
        this_case = next_case;
        next_case += span_to(0, this_case) + 1;
        return (int)htrace_case_integer(-1);
    }
    return number;
}

void htrace_literal(const volatile void *start, unsigned long size) {
    noted_as_given((void *)start, size);
}

/* In C, only the tested function knows the type of its result, and it has logged that already. */
void htrace_answer(const volatile void *value, const struct htrace_type *type) {
    if (*tested_name && !has_result) {
        log_result(value, type);
    }
}
