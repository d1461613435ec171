/* Logging whole values, so that a test's outcome can be set beside the model's. It goes breadth
   first, since a linked list may be too long for recursion. */

enum { MOST_ANSWER_OBJECTS = 1 << 21, ANSWER_SLOTS = 2 * MOST_ANSWER_OBJECTS };
enum { MOST_TESTED_PARAMETERS = 32, MOST_KEPT_BYTES = 256 };

struct answer_object {
    struct thing thing;
    unsigned long long identity;
    /* A pointer does not tell how much of its block is in use. */
    char is_block;
};

static struct {
    struct answer_object objects[MOST_ANSWER_OBJECTS];
    /* A hash table. Each slot is zero, or 1 more than an object's number. */
    unsigned slots[ANSWER_SLOTS];
    unsigned count;
} *answer;

/* What the test has handed to the tested function, which may then change its own parameters. */
static struct argument {
    const char *address;
    const struct htrace_type *type;
    /* A smart pointer is kept as a plain one. */
    struct htrace_type as_pointer;
    char kept[MOST_KEPT_BYTES] __attribute__((aligned(16)));
} arguments[MOST_TESTED_PARAMETERS];
static unsigned argument_count;
static int has_result;

static void put_unknown(const struct htrace_type *type, const char *suffix) {
    state_kind('v');
    put_type_name(type);
    put(suffix);
    put(LEFT_OUT);
}

/* The compiler writes each name after its length, so `Tree::Node` is `N4Tree4NodeE`. */
static int is_in_mangled_name(struct short_name name, const char *mangled) {
    while (*mangled) {
        unsigned long length = 0;
        for (; *mangled >= '0' && *mangled <= '9'; mangled++) {
            length = 10 * length + (*mangled - '0');
        }
        if (length > span_to(0, mangled)) {
            return 0;
        }
        if (length == name.length && are_same_bytes(mangled, name.start, length)) {
            return 1;
        }
        mangled += length ? length : 1;
    }
    return 0;
}

/* A subclass need not be larger than its base: `Add` and `Mul` may differ only in their methods.
   The word before an object's table of methods leads to the name of its class, unless RTTI is off. */
static int is_of_a_subclass(struct thing thing) {
    const struct type_information {
        const void *methods;
        const char *mangled_name;
    } *information, *const *methods;
    if (!thing.type->is_polymorphic || thing.count >= 0) {
        return 0;
    }
    copy(&methods, thing.start, sizeof methods);
    information = methods[-1];
    return information && !is_in_mangled_name(short_name_of(thing.type), information->mangled_name);
}

static void put_test_reference(struct thing thing, int is_block) {
    unsigned long long place = mixed(mixed(1, (unsigned long)thing.start), thing.count);
    unsigned long long identity =
        mixed(mixed(place, thing.type->size), (unsigned long)thing.type->parts);
    struct answer_object object = {thing, identity, (char)is_block};
    unsigned *slot = answer->slots + identity % ANSWER_SLOTS;
    while (*slot && answer->objects[*slot - 1].identity != identity) {
        slot = answer->slots + (slot - answer->slots + 1) % ANSWER_SLOTS;
    }
    if (is_part_of_more(thing) || is_of_a_subclass(thing) ||
        (!*slot && answer->count == MOST_ANSWER_OBJECTS)) {
        put_unknown(thing.type, "");
        return;
    }
    if (!*slot) {
        answer->objects[answer->count] = object;
        *slot = ++answer->count;
    }
    put_reference_to(thing, identity);
}

/* An array of `char` may hold flags or digits, which go on after a zero. */
static int holds_small_numbers(struct thing letters) {
    long place;
    int has_any = 0;
    for (place = 0; place < letters.count; place++) {
        if ((unsigned char)letters.start[place] > 9) {
            return 0;
        }
        has_any |= letters.start[place];
    }
    return has_any;
}

/* A pointer into freed memory, or into no memory at all, is left empty. */
static void put_test_pointer(const char *pointer, const struct htrace_type *wanted,
                             struct target target) {
    struct thing rest = target.thing;
    rest.start = pointer;
    rest.count = target.thing.count < 0 ? 1 : target.thing.count - target.index;
    if (target.is_freed) {
        return;
    } else if (wanted->kind == HTRACE_CHAR &&
               (target.thing.start ? !holds_small_numbers(rest) : is_in_memory(pointer))) {
        put_letters(pointer, target.thing.start ? rest.count : -1, 0);
    } else if (wanted->kind == HTRACE_FUNCTION) {
        put("vfunction");
    } else if (!target.thing.start && wanted->kind == HTRACE_STRUCT && !is_in_memory(pointer)) {
        return;
    } else if (!target.thing.start) {
        put_unknown(wanted, "*");
    } else if (kind_of(wanted) >= HTRACE_STRUCT && kind_of(wanted) != HTRACE_STRING && rest.count > 0 &&
               (target.thing.count < 0 || has_links(thing_at(pointer, wanted, rest.block)))) {
        put_test_reference(thing_at(pointer, wanted, rest.block), 0);
    } else {
        put_test_reference(rest, 1);
    }
}

/* A character equals its number, and a float has fewer digits than a double. */
static void put_test_text(const char *value, const struct htrace_type *type) {
    enum htrace_kind kind = kind_of(type);
    struct label label = {record_length, 0, 0};
    if (kind == HTRACE_OTHER || kind == HTRACE_NAMED || kind == HTRACE_FUNCTION) {
        put_unknown(type, "");
        return;
    }
    put_label(value, type, label);
    if (kind == HTRACE_REAL && type->size == sizeof(float)) {
        put("\bsingle");
    } else if (kind == HTRACE_CHAR) {
        put("\bexact\b");
        put_integer(value, 1, (char)-1 < 0);
        put_letter('\b');
        put_integer(value, 1, (char)-1 < 0);
    }
}

/* A copy of a span or of a struct may still lead to the caller's data. */
static int owns_its_items(const struct htrace_type *type) {
    int is_larger_than_a_span = type->size > 2 * sizeof(void *);
    return kind_of(type) >= HTRACE_STRING && is_larger_than_a_span;
}

struct answer_section {
    const struct argument *values;
    unsigned count;
};

static void put_answer_section(void *context) {
    const struct answer_section *section = (const struct answer_section *)context;
    const struct argument *value;
    unsigned number;
    for (value = section->values; value < section->values + section->count; value++) {
        put_letter('\t');
        if (value->address) {
            put_cell(value->address, value->type, 0, 0);
        } else if (owns_its_items(value->type)) {
            put_letter('\16');
        } else {
            put_unknown(value->type, "");
        }
    }
    for (number = 0; number < answer->count; number++) {
        struct answer_object object = answer->objects[number];
        go_on_if_full();
        put("\t\4");
        put_field(object.identity);
        put_object(object.thing, object.is_block ? "block" : stated_kind_of(object.thing));
    }
    put("\t\2end");
}

/* docs/recorders.md describes the record. It lacks its end if the values cannot be read. */
static void log_answer(const char *name, const struct argument *values, unsigned count) {
    struct answer_section section = {values, count};
    answer = (__typeof__(answer))new_pages(sizeof *answer);
    if (!answer) {
        return;
    }
    lock_blocks();
    begin_unmeasured("answer\t\t\2");
    put(name);
    is_for_test = 1;
    survives(put_answer_section, &section);
    is_for_test = 0;
    send_record();
    unlock_blocks();
    munmap(answer, sizeof *answer);
}

/* A C++ object that is passed by value is the function's own, and so is left out. */
static void keep_argument(struct argument *argument, const struct htrace_variable *parameter) {
    const struct htrace_type *type = lasting(parameter->block.type);
    int is_copied = (!IS_CPP || is_scalar(type)) && type->size <= MOST_KEPT_BYTES;
    argument->address = parameter->block.start;
    argument->type = type;
    if (parameter->start == HTRACE_REFERS) {
        return;
    } else if (kind_of(type) == HTRACE_SMART_POINTER) {
        const char *pointer = content_of(argument->address, type).pointer;
        argument->as_pointer.kind = HTRACE_POINTER;
        argument->as_pointer.size = sizeof pointer;
        argument->as_pointer.inner = inner_of(type);
        argument->type = &argument->as_pointer;
        argument->address = argument->kept;
        copy(argument->kept, &pointer, sizeof pointer);
        note_owned(pointer);
    } else if (is_copied) {
        copy(argument->kept, argument->address, type->size);
        argument->address = argument->kept;
    } else {
        argument->address = 0;
    }
}

static void log_arguments_before(const struct htrace_frame *frame) {
    unsigned count = frame->htrace_variables ? frame->function->parameters : 0;
    for (argument_count = 0; argument_count < count && argument_count < MOST_TESTED_PARAMETERS;
         argument_count++) {
        keep_argument(arguments + argument_count, frame->htrace_variables + argument_count);
    }
    log_answer("before", arguments, argument_count);
    if (begins_with(frame->function->definition, "method")) {
        log_answer("method", 0, 0);
    }
    has_result = 0;
}

/* Without a type, there is no result. */
static void log_result(const volatile void *result, const struct htrace_type *type) {
    static struct argument value;
    value.address = (const char *)result;
    value.type = type ? resolved(type) : 0;
    log_answer("result", &value, type != 0);
    has_result = 1;
}
