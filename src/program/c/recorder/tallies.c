/* Counting calls, in room that grows with the depth and not with their number. */

/* All the calls that have the same functions on the stack. */
struct htrace_tally {
    struct htrace_tally *caller, *first_callee, *next_sibling;
    unsigned long function, calls, work;
};

enum { TALLIES_PER_BLOCK = 4096 };

/* The root of each thread, linked as siblings. */
static struct htrace_tally *roots;

static struct htrace_tally *new_tally(void) {
    static __thread struct htrace_tally *next, *end;
    if (next == end) {
        next = (struct htrace_tally *)new_pages(TALLIES_PER_BLOCK * sizeof *next);
        end = next + TALLIES_PER_BLOCK;
    }
    return next++;
}

/* Counts a call, and gives its tally. The first call of a thread has no caller. */
static struct htrace_tally *count_call(struct htrace_tally *caller, unsigned long function) {
    static __thread struct htrace_tally *root;
    struct htrace_tally *found;
    if (!root) {
        root = new_tally();
        root->next_sibling = __atomic_exchange_n(&roots, root, __ATOMIC_RELAXED);
    }
    caller = caller ? caller : root;
    found = caller->first_callee;
    while (found && found->function != function) {
        found = found->next_sibling;
    }
    if (!found) {
        found = new_tally();
        found->caller = caller;
        found->function = function;
        found->next_sibling = caller->first_callee;
        caller->first_callee = found;
    }
    found->calls++;
    return found;
}

/* Logs all those below a root, and takes them apart. They may be too deep for recursion. */
static void send_tallies_below(struct htrace_tally *root) {
    struct htrace_tally *current = root;
    while (current != root || root->first_callee) {
        struct htrace_tally *callee = current->first_callee;
        if (callee) {
            begin_unmeasured("tally");
            put_field(callee->function);
            put_field(callee->calls);
            put_field(callee->work);
            current->first_callee = callee->next_sibling;
            current = callee;
        } else {
            begin_unmeasured("return\t0");
            current = current->caller;
        }
        send_record();
    }
}

static void send_tallies(void) {
    struct htrace_tally *root;
    for (root = roots; root; root = root->next_sibling) {
        send_tallies_below(root);
    }
}
