/* Logs the calls of a C or C++ program, as docs/recorders.md describes. It is valid in both
   languages. A program's own function replaces the library's of the same name, so this calls none
   that a first course writes for itself, such as strlen, atoi, write or raise. */
#define _XOPEN_SOURCE 700
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "recorder.h"

enum { VALUE_ROOM = 400, RECORD_ROOM = 16384, PAGE = 4096 };

/* All the calls that have the same functions on the stack. */
struct ht_tally {
    struct ht_tally *caller, *callees, *sibling, *next_thread;
    struct ht_function *function;
    unsigned long calls;
};

static char *log_memory;
static unsigned long log_size, log_used, threads, wanted_calls, other_calls;
static unsigned long most_calls, most_depth, most_helper_calls;
static int log_file, only_counts;
static const char *chosen;
static struct ht_tally *tallies;

__thread struct ht_frame *ht_top;
static __thread unsigned long thread, length, value_start, logged_depth, printed_at, printed_line;
static __thread struct ht_tally *root;
static __thread long printed;
/* Measuring the output takes longer than all else in a record, and only some code can change it. */
static __thread int may_have_printed;
static __thread char record[RECORD_ROOM];

static void copy(char *to, const char *from, unsigned long size) {
    while (size--) *to++ = *from++;
}

/* How much of a text comes before a letter, or before its end. */
static unsigned long span_to(char letter, const char *text) {
    const char *end = text;
    while (*end && *end != letter) end++;
    return end - text;
}

/* Writes the digits backwards from `end`, and gives the first. */
static char *digits_before(char *end, unsigned long long number) {
    do *--end = '0' + number % 10; while (number /= 10);
    return end;
}

static void put_text(const char *text) {
    unsigned long used = length;
    while (*text && used < RECORD_ROOM - 1) record[used++] = *text++;
    length = used;
}

/* Every call logs several numbers, and printf would take most of the run's time. */
static void put_number(const char *before, unsigned long long number) {
    char digits[24];
    digits[23] = 0;
    put_text(before), put_text(digits_before(digits + 23, number));
}

void ht_put(const char *format, ...) {
    va_list values;
    va_start(values, format);
    length += vsnprintf(record + length, RECORD_ROOM - length, format, values);
    length = length < RECORD_ROOM ? length : RECORD_ROOM - 1;
    va_end(values);
}

/* The heading is known last, so it goes in front of what has been put. */
static void send(void) {
    char room[48], *heading = room + sizeof room;
    unsigned long size, at;
    if (may_have_printed) printed = (fflush(stdout), lseek(1, 0, SEEK_CUR)), may_have_printed = 0;
    *--heading = '\t', heading = digits_before(heading, printed < 0 ? 0 : printed);
    *--heading = '\t', heading = digits_before(heading, thread);
    size = room + sizeof room - heading, record[length++] = '\n';
    at = __atomic_fetch_add(&log_used, size + length, __ATOMIC_RELAXED);
    if (at + size + length >= log_size - PAGE) _exit(1);
    if (log_memory) copy(log_memory + at, heading, size), copy(log_memory + at + size, record, length);
    length = 0;
}

void ht_fail(unsigned line) { may_have_printed = 1, put_number("\t", line), send(); }

static void on_crash(int number, siginfo_t *info, void *context) {
    unsigned long address = (unsigned long)info->si_addr, stack = (unsigned long)ht_top;
    (void)context;
    length = 0;
    ht_put("fail\t%s", number == SIGFPE ? "an arithmetic error, such as a division by zero"
        : number == SIGABRT ? "it was aborted"
        : number == SIGILL ? "an illegal instruction, as where a function ends without its return"
        : address < 65536 ? "a segmentation fault, from a null pointer"
        : stack - address < 1UL << 30 ? "a stack overflow"
        : "a segmentation fault, from a bad pointer or index");
    if (ht_top) ht_put(", at line %u", ht_top->line);
    ht_fail(ht_top ? ht_top->line : 0);
    pthread_kill(pthread_self(), number);
}

/* All the instances of a template share their definition, and so count as one function. Its
   distance from a constant of ours has fewer digits than its address. */
static unsigned long id_of(struct ht_function *function) {
    static const char origin[] = "";
    return (unsigned)((unsigned long)origin - (unsigned long)function->definition);
}

static void in_child(void) { log_memory = 0; }
static void in_parent(void) { ht_put("note\tCalls in other processes are not shown"), send(); }

static void send_tallies(void) {
    struct ht_tally *first, *at, *next;
    for (first = tallies; first; first = first->next_thread)
        for (at = first; (next = at->callees) || at != first; at = next ? next : at->caller) {
            if (next) at->callees = next->sibling, ht_put("tally\t%lu\t%lu", id_of(next->function), next->calls);
            else ht_put("return\t0");
            send();
        }
}

/* Before the constructors of globals, which may call the program's functions. */
__attribute__((constructor(101))) static void start(void) {
    static char crash_stack[1 << 16];
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static struct sigaction action;
    stack_t spare;
    unsigned index;
    if (log_size) return;
    log_file = fileno(fopen(getenv("HANOI_TRACE_LOG"), "r+"));
    log_size = lseek(log_file, 0, SEEK_END);
    log_memory = (char *)mmap(0, log_size, PROT_READ | PROT_WRITE, MAP_SHARED, log_file, 0);
    sscanf(getenv("HANOI_TRACE_LIMITS"), "%lu %lu %lu", &most_calls, &most_depth, &most_helper_calls);
    chosen = getenv("HANOI_TRACE_FUNCTIONS");
    only_counts = *getenv("HANOI_TRACE_MODE") == 'c';
    setvbuf(stdout, 0, _IONBF, 0);
    spare.ss_sp = crash_stack, spare.ss_size = sizeof crash_stack, spare.ss_flags = 0;
    sigaltstack(&spare, 0);
    action.sa_sigaction = on_crash, action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (index = 0; index < sizeof crashes / sizeof *crashes; index++) sigaction(crashes[index], &action, 0);
    pthread_atfork(0, in_parent, in_child);
    atexit(send_tallies);
    ht_put("start"), send();
}

void ht_succeed(char *unused) { (void)unused, exit(0); }

int ht_expression(void) { return strtol(getenv("HANOI_TRACE_EVAL_NUMBER"), 0, 10); }

static int is_same_name(const char *name, const char *word) {
    while (*name != '\t' && *name == *word) name++, word++;
    return *name == '\t' && (*word == ' ' || !*word);
}

static void define(struct ht_function *function) {
    const char *name = function->definition + span_to('\t', function->definition) + 1, *word = chosen;
    for (; *word; word += span_to(' ', word), word += *word == ' ')
        function->is_wanted |= is_same_name(name, word);
    function->is_quiet = *chosen && !function->is_wanted, function->is_defined = 1;
    ht_put("define\t%lu\t%s", id_of(function), function->definition), send();
}

/* A helper that is called very often goes quiet, since it will not be shown. */
static int admits(struct ht_function *function) {
    if (function->running && !*chosen) function->is_wanted = 1, function->is_quiet = 0;
    function->starts++;
    if (function->is_wanted && (++wanted_calls > most_calls || logged_depth > most_depth)) _exit(1);
    if (!function->is_wanted && !function->is_quiet) {
        int may_be_shown = ++other_calls <= most_calls && !wanted_calls;
        function->is_quiet = function->starts > most_helper_calls && !may_be_shown;
        if (function->is_quiet) ht_put("quiet\t%lu", id_of(function)), send();
    }
    return !function->is_quiet;
}

static struct ht_tally *count(struct ht_tally *caller, struct ht_function *function) {
    struct ht_tally *found = caller->callees;
    while (found && found->function != function) found = found->sibling;
    if (!found) {
        found = (struct ht_tally *)calloc(1, sizeof *found);
        found->caller = caller, found->function = function, found->sibling = caller->callees;
        caller->callees = found;
    }
    found->calls++;
    return found;
}

static void unwind_to(unsigned long depth) {
    for (; logged_depth > depth; logged_depth--) ht_put("raise\t0\tlongjmp"), send();
}

static unsigned logged_line(void) {
    struct ht_frame *frame = ht_top;
    while (frame && !frame->is_logged) frame = frame->caller;
    return frame ? frame->line : 0;
}

int ht_enter(struct ht_frame *frame, struct ht_function *function, unsigned line) {
    may_have_printed |= !ht_top || !ht_top->function->is_silent;
    if (!root) {
        start();
        thread = __atomic_fetch_add(&threads, 1, __ATOMIC_RELAXED);
        root = (struct ht_tally *)calloc(1, sizeof *root);
        root->next_thread = __atomic_exchange_n(&tallies, root, __ATOMIC_RELAXED);
    }
    if (!function->is_defined) define(function);
    frame->caller = ht_top, frame->function = function, frame->ending = 0, frame->line = line;
    frame->depth = ht_top ? ht_top->depth : 0;
    unwind_to(frame->depth);
    if (only_counts) frame->tally = count(ht_top ? ht_top->tally : root, function);
    frame->is_logged = !only_counts && admits(function);
    if (frame->is_logged) put_number("call\t", id_of(function)), put_number("\t", logged_line());
    logged_depth = frame->depth += frame->is_logged;
    function->running++, ht_top = frame;
    return frame->is_logged;
}

void ht_entered(void) { send(); }

int ht_end(struct ht_frame *frame, const char *kind) {
    if (frame->is_logged) put_text(kind), put_number("\t", frame->line);
    return frame->is_logged;
}

/* It waits, since destructors may still call and print. */
void ht_ended(struct ht_frame *frame) {
    free(frame->ending);
    record[length++] = 0;
    copy(frame->ending = (char *)malloc(length), record, length), length = 0;
}

void ht_leave(struct ht_frame *frame) {
    may_have_printed |= !frame->function->is_silent;
    unwind_to(frame->depth);
    frame->function->running--, ht_top = frame->caller;
    if (!frame->is_logged) return;
    if (frame->ending) put_text(frame->ending);
    else put_number("return\t", frame->line);
    free(frame->ending), logged_depth--, send();
}

void ht_prints(void) {
    if (only_counts || (printed_at == log_used && printed_line == logged_line())) return;
    may_have_printed = 1;
    unwind_to(ht_top->depth);
    ht_put("print\t%lu", printed_line = logged_line()), send();
    printed_at = log_used;
}

void ht_next_value(void) { put_text("\t"), value_start = length; }
int ht_has_room(void) { return length - value_start < VALUE_ROOM; }

void ht_text(const char *text, unsigned long size, char quote) {
    const char *end = text + (size < 2 * VALUE_ROOM ? size : 2 * VALUE_ROOM);
    if (quote) ht_put("%c", quote);
    for (; text < end; text++)
        if (*text == '\n' || *text == '\t' || *text == '\r') ht_put("\\%c", "ntr"[span_to(*text, "\n\t\r")]);
        else if ((unsigned char)*text < ' ' || (*text & 0x80 && quote == '\'')) ht_put("\\%o", (unsigned char)*text);
        else ht_put(quote && (*text == quote || *text == '\\') ? "\\%c" : "%c", *text);
    if (quote) ht_put("%c", quote);
}

void ht_object(const char *name, unsigned long size, const volatile void *address) {
    ht_put("\1%.*s\2%lx\1", (int)size, name, (unsigned long)address);
}

/* The kernel tries the address for us, and fails where we would crash. */
static int is_readable(const char *address) { return pwrite(log_file, address, 1, log_size - 1) == 1; }

static int put_string(const char *text) {
    unsigned long size = 0;
    for (; size < 2 * VALUE_ROOM; size++) {
        if ((size == 0 || (unsigned long)(text + size) % PAGE == 0) && !is_readable(text + size)) return 0;
        if (!text[size]) break;
    }
    return ht_text(text, size, '"'), 1;
}

void ht_value(enum ht_kind kind, const char *type, const volatile void *value, unsigned long size) {
    union { signed char s1; short s2; int s4; long long s8; float f; double d; long double l; char *p; } as = {0};
    long long whole;
    copy((char *)&as, (const char *)value, size < sizeof as ? size : sizeof as);
    whole = size == 1 ? as.s1 : size == 2 ? as.s2 : size == 4 ? as.s4 : as.s8;
    if (kind == HT_BOOL) ht_put(whole ? "true" : "false");
    else if (kind == HT_CHAR) ht_text((char *)&as, 1, '\'');
    else if (kind == HT_SIGNED) put_number(whole < 0 ? "-" : "", whole < 0 ? -(whole + 0ULL) : whole + 0ULL);
    else if (kind == HT_UNSIGNED) put_number("", size < 8 ? whole & ((1ULL << 8 * size) - 1) : whole + 0ULL);
    else if (kind == HT_REAL) ht_put("%.*Lg", size == 4 ? 7 : 15, size == 4 ? as.f : size == 8 ? as.d : as.l);
    else if (kind == HT_OTHER) ht_put("%s(...)", type);
    else if (!as.p) ht_put("NULL");
    else if (kind == HT_POINTER || !put_string(as.p)) ht_object(type, span_to(0, type), as.p);
}
