/* How many more lines may be logged. docs/recorders.md gives the rules. */

enum { LAST_ROOT = -1 };

static long numbered_calls;

static int may_be_shown(const struct htrace_function *function) {
    return function->recurses || function->is_chosen || function->names_itself;
}

/* Takes each call as it starts. */
static int has_room_for_lines(struct htrace_frame *frame, struct htrace_function *function) {
    long earlier = numbered_calls;
    int may_be_last = lines_root == LAST_ROOT && !function->running && may_be_shown(function);
    if (function->recurses || function->is_chosen) {
        numbered_calls += (long)(function->starts - function->numbered_starts);
        function->numbered_starts = function->starts;
    }
    if (may_be_last || (earlier < lines_root && lines_root <= numbered_calls)) {
        lines_left[1] = most_lines;
    }
    frame->is_inside_shown =
        may_be_shown(function) || (frame->caller && frame->caller->is_inside_shown);
    return lines_left[frame->is_inside_shown] >= 0 &&
           (frame->is_inside_shown || !begins_with(function->definition, "main"));
}

/* Says whether one more line may be logged. The first time that none may, it logs that. */
static int take_line(const struct htrace_frame *frame) {
    long *left = lines_left + frame->is_inside_shown;
    if (*left > 0 && log_used <= log_size / 4) {
        --*left;
        return 1;
    }
    if (*left >= 0) {
        *left = -1;
        begin("line\t0");
        send_record();
    }
    return 0;
}
