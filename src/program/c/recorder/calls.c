/* Following the calls of each thread. */

static __thread unsigned long logged_depth, printed_at, printed_line;
/* How many exceptions were in flight when one last ended a call, until that one is caught. */
static __thread int unnamed_exception;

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

/* The words have spaces between them. */
static int is_among(const char *word, const char *name) {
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
    function->is_chosen = is_among(chosen_names, name_of(function));
    function->is_quiet = *chosen_names && !function->is_chosen;
    begin_unmeasured("define");
    put_field(number_of(function));
    put_letter('\t');
    put(function->definition);
    send_record();
    begin_unmeasured("names");
    put_field(number_of(function));
    put(function->names);
    send_record();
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
    put(limit);
    send_record();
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
            send_record();
        }
    }
    return !function->is_quiet;
}

/* Measuring the output takes most of a call's time, so it is left out where a frame cannot print.
 */
static void measure_after(const struct htrace_frame *frame) {
    is_busy = 1;
    if (!frame || !frame->is_logged || !frame->function->is_silent) {
        measure_output();
    }
}

/* Ends the calls that a longjmp has skipped. */
static void unwind_to(unsigned long depth) {
    for (; logged_depth > depth; logged_depth--) {
        begin("raise\t0\tlongjmp");
        send_record();
    }
}

/* This frame, or else the nearest below it that is logged. */
static struct htrace_frame *logged_frame(struct htrace_frame *frame) {
    while (frame && !frame->is_logged) {
        frame = frame->caller;
    }
    return frame;
}

static unsigned logged_line(void) {
    const struct htrace_frame *frame = logged_frame(htrace_top);
    return frame ? frame->htrace_line : 0;
}

static int has_room_for_data(const struct htrace_function *function) {
    return function->starts <= (may_be_shown(function) ? most_data_calls : most_helper_data_calls);
}

static int is_to_be_logged(struct htrace_frame *frame, struct htrace_function *function) {
    int is_admitted = admits(function);
    frame->has_lines = most_lines && has_room_for_lines(frame, function);
    return is_admitted || frame->has_lines;
}

/* Starts the record of a print or an exception. */
static void begin_with_spare_data(const char *kind) {
    struct htrace_frame *frame = logged_frame(htrace_top);
    measure_after(0);
    if (frame && (frame->htrace_has_data || !frame->function->recurses) && spare_steps-- > 0) {
        log_data(frame);
    }
    begin_unmeasured(kind);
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
    frame->htrace_position = frame->variables_digest = frame->returned_at = 0;
    frame->htrace_variables = 0;
    frame->variables_end = caller ? caller->variables_end : 0;
    frame->is_logged = frame->htrace_has_data = frame->is_waiting = frame->holds_objects = 0;
    frame->is_tested = frame->has_lines = frame->is_inside_shown = 0;
    frame->step_position = 0;
    if (is_busy || lock_depth || !log_memory) {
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
        settle_work(caller);
        frame->tally = count_call(frame->tally, number_of(function));
    } else if (is_to_be_logged(frame, function)) {
        settle_work(caller);
        frame->is_logged = 1;
        frame->exceptions = exceptions_in_flight();
        logged_depth = ++frame->depth;
    }
    frame->function = function;
    function->running++;
    frame->is_tested = !caller && thread_number == 1 && is_among(tested_name, name_of(function));
    if (!only_counts || frame->is_tested) {
        place_variables(frame);
    }
    frame->htrace_has_data = frame->is_logged && frame->htrace_variables &&
                             (frame->has_lines || has_room_for_data(function));
    htrace_top = frame;
    return !only_counts || frame->is_tested;
}

void htrace_start(struct htrace_frame *frame) {
    const struct htrace_variable *parameter = frame->htrace_variables;
    unsigned left = parameter ? frame->function->parameters : 0;
    if (frame->is_tested) {
        log_arguments_before(frame);
    }
    if (!frame->is_logged) {
        return;
    }
    measure_after(frame->caller);
    if (frame->htrace_has_data) {
        log_data(frame);
    }
    begin_unmeasured("call");
    put_field(number_of(frame->function));
    put_field(frame->depth > 1 ? logged_frame(frame->caller)->htrace_line : 0);
    if (left && begins_with(frame->function->definition, "method")) {
        put_field((unsigned long)parameter->block.start);
    }
    for (; left; left--, parameter++) {
        put_value(parameter->block.start, parameter->block.type, parameter->start == HTRACE_REFERS);
    }
    send_record();
}

void htrace_step(struct htrace_frame *frame, unsigned column, int is_a_turn) {
    int is_first_turn = is_a_turn && frame->step_position == frame->htrace_position;
    frame->step_position = frame->htrace_position;
    if (!frame->has_lines || is_first_turn) {
        return;
    }
    unwind_to(frame->depth);
    if (take_line(frame)) {
        measure_after(frame);
        if (frame->htrace_has_data) {
            log_data(frame);
        }
        begin_unmeasured("line");
        put_field(frame->htrace_line);
        put_field(column);
        send_record();
    }
}

/* The call does not end yet, since destructors may still call and print. */
void htrace_returns(struct htrace_frame *frame, unsigned line, const volatile void *result,
                    const struct htrace_type *type) {
    frame->htrace_line = line;
    if (frame->is_tested && !IS_CPP && type) {
        log_result(result, type);
    }
    if (!frame->is_logged) {
        return;
    }
    unwind_to(frame->depth);
    settle_work(frame);
    if (frame->htrace_has_data) {
        measure_after(frame);
        returned.frame = type && type->kind == HTRACE_POINTER ? frame : 0;
        returned.address = (const char *)result;
        returned.type = type;
        log_data(frame);
        returned.frame = 0;
    }
    if (type) {
        begin_unmeasured("result");
        put_value(result, type, 0);
        send_record();
    }
    frame->returned_at = log_used;
}

/* Its variables are gone by now. They stay as they were at its `return`, if it has got that far. */
static void log_data_at_end(struct htrace_frame *frame) {
    frame->htrace_variables = 0;
    if (frame->returned_at) {
        frame->variables_digest = digest_of("", 0);
    }
    log_data(frame);
}

void htrace_reaches_end(struct htrace_frame *frame, unsigned line, int owes_result) {
    struct htrace_function *function = frame->function;
    htrace_returns(frame, line, 0, 0);
    if (owes_result && frame->is_tested) {
        log_result(0, 0);
    }
    if (owes_result && function && !function->lacks_return) {
        function->lacks_return = 1;
        begin_unmeasured("note\t");
        put_text(name_of(function), span_to('\t', name_of(function)), 0);
        put(" ends without a return, at line ");
        put_number(line);
        put(", so its result is rubbish, and may differ from that of a plain run");
        send_record();
    }
}

void htrace_leave(struct htrace_frame *frame) {
    if (frame->is_tested) {
        log_answer("after", arguments, argument_count);
    }
    htrace_top = frame->caller;
    if (!frame->function) {
        return;
    }
    frame->function->running--;
    unwind_to(frame->depth);
    if (frame->is_logged || only_counts) {
        settle_work(frame);
    }
    if (frame->is_logged) {
        int is_unwound = exceptions_in_flight() > frame->exceptions;
        unnamed_exception = is_unwound ? exceptions_in_flight() : unnamed_exception;
        logged_depth--;
        measure_after(frame);
        if (frame->htrace_has_data && frame->returned_at != log_used) {
            log_data_at_end(frame);
        }
        if (frame->depth > 1) {
            logged_frame(frame->caller)->is_waiting = 0;
        }
        begin_unmeasured(is_unwound ? "raise" : "return");
        put_field(frame->htrace_line);
        send_record();
    }
}

void htrace_prints(void) {
    if (only_counts || is_busy || (printed_at == log_used && printed_line == logged_line())) {
        return;
    }
    unwind_to(htrace_top->depth);
    printed_line = logged_line();
    begin_with_spare_data("print");
    put_field(printed_line);
    send_record();
    printed_at = log_used;
}
