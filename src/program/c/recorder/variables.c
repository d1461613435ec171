/* Keeping track of each frame's variables and of the globals, and logging them. */

enum { VARIABLES_PER_THREAD = 1 << 17, MOST_GLOBALS = 1024 };

static struct global {
    const char *name;
    struct block *block;
    char is_namesake;
} globals[MOST_GLOBALS];
static int global_count;
static unsigned long long globals_digest;

/* The pointer that a call is returning, while its data is logged. */
static __thread struct {
    const struct htrace_frame *frame;
    const char *address;
    const struct htrace_type *type;
} returned;

/* Gives a frame its places, if there is room. */
static void place_variables(struct htrace_frame *frame) {
    struct htrace_variable *first = frame->variables_end, *place;
    if (!first_variable) {
        first_variable = (struct htrace_variable *)new_pages(VARIABLES_PER_THREAD * sizeof *first);
    }
    first = first ? first : first_variable;
    if (!first || first + frame->function->variables > first_variable + VARIABLES_PER_THREAD) {
        return;
    }
    frame->htrace_variables = first;
    frame->variables_end = first + frame->function->variables;
    for (place = first; place < frame->variables_end; place++) {
        place->name = 0;
    }
}

static void forget_rubbish_of(struct htrace_variable *variable) {
    if (variable->block.rubbish) {
        lock_blocks();
        forget_rubbish(&variable->block);
        unlock_blocks();
    }
}

/* Its frame may never be logged, but a pointer still tells what a block of the heap holds. */
static void note_if_pointer(const struct block *variable) {
    if (variable->type->kind == HTRACE_POINTER && may_follow(variable->start)) {
        note_pointer(*(const char *const *)variable->start, inner_of(variable->type));
    }
}

void htrace_declare(struct htrace_frame *frame, unsigned place, const char *name, unsigned from,
                    unsigned to, enum htrace_start start, const volatile void *address,
                    const struct htrace_type *type) {
    struct htrace_variable *variable = frame->htrace_variables + place;
    int layer = 0;
    forget_rubbish_of(variable);
    if (!type->find_name) {
        do {
            variable->layers[layer] = type[layer];
        } while (has_inner_layer(type + layer) && ++layer < MOST_LAYERS);
        type = layer < MOST_LAYERS ? variable->layers : &UNKNOWN_TYPE;
    }
    /* Two files may each have a struct of one name. */
    if (type->kind != HTRACE_NAMED || resolved(type)->size == type->size) {
        type = resolved(type);
    }
    variable->name = name;
    variable->frame = frame;
    variable->from = from;
    variable->to = to;
    variable->start = start;
    variable->block.start = (const char *)address;
    variable->block.size = type->size;
    variable->block.type = type;
    variable->block.serial = new_serial();
    variable->block.is_pointed_to = variable->block.is_pointed_into = 0;
    if (from > 0 && start == HTRACE_GIVEN) {
        note_if_pointer(&variable->block);
    }
    if (start >= HTRACE_UNSET && !has_constructor(type)) {
        lock_blocks();
        remember_rubbish(&variable->block);
        unlock_blocks();
    }
}

void htrace_assigned(struct htrace_frame *frame, unsigned place) {
    struct htrace_variable *variable = frame->htrace_variables + place;
    variable->start = HTRACE_GIVEN;
    forget_rubbish_of(variable);
    if (variable->name) {
        note_if_pointer(&variable->block);
    }
}

void htrace_declare_global(const char *name, const volatile void *address,
                           const struct htrace_type *type) {
    struct global *global = globals;
    struct node *known;
    lock_blocks();
    known = *link_to((const char *)address, 1);
    if (follows_memory && global_count < MOST_GLOBALS && !known) {
        while (global < globals + global_count && !is_same_text(global->name, name)) {
            global++;
        }
        globals[global_count].is_namesake = global < globals + global_count;
        global = globals + global_count;
        global->name = name;
        if ((global->block = add_block((const void *)address, type->size)) != 0) {
            global->block->type = resolved(lasting(type));
            global_count++;
        }
    }
    unlock_blocks();
}

/* A number that is zero may be rubbish too, unless it could have been written through a pointer. */
static int has_value(const struct htrace_variable *variable) {
    const struct block *block = &variable->block;
    if (variable->start < HTRACE_UNSET || !is_scalar(block->type)) {
        return 1;
    } else if (block->rubbish) {
        return !are_same_bytes(block->start, block->rubbish, block->size);
    }
    return variable->start == HTRACE_UNSET_AND_POINTED_TO || !are_zeros(block->start, block->size);
}

static int is_shadowed(const struct htrace_variable *variable) {
    const struct htrace_variable *later = variable + 1;
    while (later < variable->frame->variables_end &&
           !(is_in_scope(later) && is_same_text(later->name, variable->name))) {
        later++;
    }
    return later < variable->frame->variables_end;
}

static int is_own_number(const struct htrace_variable *variable) {
    const struct htrace_type *type = variable->block.type;
    return is_scalar(type) && type->kind != HTRACE_POINTER && variable->start != HTRACE_REFERS;
}

/* A callee may have been given the address of one of them. */
static int has_new_numbers(const struct htrace_frame *frame) {
    const struct htrace_variable *variable;
    for (variable = frame->htrace_variables; variable && variable < frame->variables_end;
         variable++) {
        const struct block *block = &variable->block;
        if (is_in_scope(variable) && block->start && !is_poisoned(block->start) &&
            is_own_number(variable) &&
            !are_same_bytes(variable->earlier, block->start, block->size)) {
            return 1;
        }
    }
    return 0;
}

static void put_variables(void *context) {
    struct htrace_frame *frame = (struct htrace_frame *)context;
    struct htrace_variable *variable;
    for (variable = frame->htrace_variables; variable && variable < frame->variables_end;
         variable++) {
        struct block *block = &variable->block;
        if (!is_in_scope(variable) || !block->start || is_poisoned(block->start) ||
            is_shadowed(variable)) {
            continue;
        }
        if (is_own_number(variable)) {
            copy(variable->earlier, block->start, block->size);
        } else {
            frame->holds_objects = 1;
        }
        block = variable->start == HTRACE_REFERS ? block_at(block->start) : block;
        if (has_value(variable) && !(block && block->is_freed && is_scalar(variable->block.type))) {
            put_letter('\t');
            put(variable->name);
            put_letter('\t');
            put_cell(variable->block.start, variable->block.type,
                     is_scalar(variable->block.type) ? 0 : block, 0);
        }
    }
    if (frame == returned.frame) {
        put("\treturn\t");
        put_cell(returned.address, returned.type, 0, 0);
    }
}

static void log_variables(struct htrace_frame *frame, int is_running) {
    unsigned long long digest;
    unsigned long start;
    if (frame->is_waiting && !frame->holds_objects && !has_new_numbers(frame)) {
        return;
    }
    begin_unmeasured("variables");
    put_field(frame->depth);
    start = record_length;
    if (!survives(put_variables, frame)) {
        record_length = start;
    }
    digest = digest_of(record + start, record_length - start);
    if (digest != frame->variables_digest) {
        send_record();
    }
    frame->variables_digest = digest;
    frame->is_waiting = !is_running;
}

static int is_named_in(const struct htrace_function *function, const char *name) {
    const char *word = function->names;
    unsigned long length = span_to(0, name);
    while (*word && !(span_to('\t', word + 1) == length && begins_with(word + 1, name))) {
        word += 1 + span_to('\t', word + 1);
    }
    return *word != 0;
}

/* Puts those that the function names, or else all. */
static void put_globals(void *function) {
    const struct global *global;
    for (global = globals; global < globals + global_count && record_has_room(); global++) {
        if (!global->is_namesake && !is_poisoned(global->block->start) &&
            (!function || is_named_in((const struct htrace_function *)function, global->name))) {
            put_letter('\t');
            put(global->name);
            put_letter('\t');
            put_cell(global->block->start, global->block->type, global->block, 0);
        }
    }
}

static void log_globals(void) {
    unsigned long long digest;
    unsigned long start;
    begin_unmeasured("shared");
    start = record_length;
    if (survives(put_globals, 0)) {
        digest = digest_of(record + start, record_length - start);
        if (digest != globals_digest) {
            send_record();
        }
        globals_digest = digest;
    }
}

static int is_destructor(const struct htrace_function *function) {
    return function->definition[span_to('\t', function->definition) + 1] == '~';
}

/* Logs the data for the next step. Beneath a destructor, objects may be half destroyed. */
static void log_data(struct htrace_frame *running) {
    struct htrace_frame *frame = running->caller;
    int is_destroying = is_destructor(running->function);
    const struct htrace_frame *outer;
    if (log_used > log_size / 4 || !log_memory) {
        return;
    }
    for (outer = frame; IS_CPP && outer && !is_destroying; outer = outer->caller) {
        is_destroying = outer->function && is_destructor(outer->function);
    }
    lock_blocks();
    start_step();
    running->is_waiting = 0;
    log_variables(running, 1);
    if (!is_destroying) {
        /* This only puts their objects next in the queue. */
        begin_unmeasured("");
        survives(put_globals, running->function);
    }
    log_queued_objects();
    for (; frame && !is_destructor(running->function); frame = frame->caller) {
        if (frame->is_logged && !(is_step_cut && frame->is_waiting)) {
            log_variables(frame, 0);
            log_queued_objects();
        }
        if (is_destroying && frame->function && is_destructor(frame->function)) {
            break;
        }
    }
    if (!is_destroying) {
        log_globals();
        log_queued_objects();
    }
    is_step_cut |= is_destroying;
    end_step();
    unlock_blocks();
}
