/* Asking about types, and going through the parts of a value. */

struct htrace_visit {
    /* Gives false if it wants no more. */
    int (*take)(struct htrace_visit *visit, const char *name, const char *value,
                const struct htrace_type *type);
    void *context;
    /* As the container has told it, and how many parts have been taken. */
    unsigned long length, taken;
    char is_length_told, wants_only_length, is_over;
};

static const struct htrace_type UNKNOWN_TYPE = {HTRACE_OTHER, 0, "void", 0, 0, 0, 0, 0, 0};
static const struct htrace_type NUMBER_TYPE = {
    HTRACE_SIGNED, sizeof(long long), "int", 0, 0, 0, 0, 0, 0};

static const char *full_name_of(const struct htrace_type *type) {
    return type->find_name ? type->find_name() : type->name ? type->name : "";
}

/* A class that only looks like a standard container could run the user's code. */
static enum htrace_kind kind_of(const struct htrace_type *type) {
    int is_standard_kind = type->kind >= HTRACE_STRING && type->kind < HTRACE_PACK;
    return is_standard_kind && !begins_with(full_name_of(type), "std::") ? HTRACE_OTHER
                                                                         : type->kind;
}

/* A struct that no unit describes stays as it is, and counts as unknown. */
static const struct htrace_type *resolved(const struct htrace_type *type) {
    return type->kind == HTRACE_NAMED && type->inner->kind != HTRACE_OTHER ? type->inner : type;
}

static const struct htrace_type *inner_of(const struct htrace_type *type) {
    return resolved(type->inner ? type->inner : type + 1);
}

static int has_inner_layer(const struct htrace_type *type) {
    return (type->kind == HTRACE_POINTER || type->kind == HTRACE_ARRAY) && !type->inner;
}

static int has_constructor(const struct htrace_type *type) {
    return type->kind == HTRACE_ARRAY ? has_constructor(inner_of(type)) : type->has_constructor;
}

static int is_scalar(const struct htrace_type *type) {
    return type->kind >= HTRACE_BOOL && type->kind <= HTRACE_POINTER;
}

static int is_same_type(const struct htrace_type *one, const struct htrace_type *other) {
    return one->kind == other->kind && one->size == other->size && one->size &&
           (is_scalar(one) || one->parts == other->parts || one->kind == HTRACE_ARRAY);
}

int htrace_length(struct htrace_visit *visit, unsigned long length) {
    visit->length = length;
    visit->is_length_told = 1;
    return !visit->wants_only_length;
}

int htrace_part(struct htrace_visit *visit, const char *name, const volatile void *value,
                const struct htrace_type *type) {
    if (visit->is_over || is_poisoned(value)) {
        visit->is_over = 1;
    } else if (name && !*name) {
        /* The fields of a base class count as the object's own. */
        if (type->kind == HTRACE_STRUCT) {
            type->parts((const void *)value, visit);
        }
    } else if (visit->take(visit, name, (const char *)value, resolved(type))) {
        visit->taken++;
    } else {
        visit->is_over = 1;
    }
    return !visit->is_over;
}

void htrace_number_part(struct htrace_visit *visit, const char *name, long long number) {
    htrace_part(visit, name, &number, &NUMBER_TYPE);
}

/* A value, or a row of values of one type. */
struct thing {
    const char *start;
    const struct htrace_type *type;
    /* -1 if it is no row. */
    long count;
    /* The block that it lies in, if that is known. */
    struct block *block;
};

static struct thing thing_at(const char *start, const struct htrace_type *type,
                             struct block *block) {
    struct thing thing = {start, type, -1, block};
    if (type->kind == HTRACE_ARRAY) {
        thing.type = inner_of(type);
        thing.count = thing.type->size ? (long)(type->size / thing.type->size) : 0;
    }
    return thing;
}

static struct htrace_visit new_visit(int (*take)(struct htrace_visit *, const char *, const char *,
                                                 const struct htrace_type *),
                                     void *context) {
    struct htrace_visit visit = {take, context, 0, 0, 0, 0, 0};
    return visit;
}

static void go_through(struct thing thing, struct htrace_visit *visit) {
    long index;
    if (thing.count < 0) {
        if (thing.type->parts) {
            thing.type->parts(thing.start, visit);
        }
    } else if (htrace_length(visit, thing.count)) {
        for (index = 0; index < thing.count; index++) {
            if (!htrace_part(visit, 0, thing.start + index * thing.type->size, thing.type)) {
                return;
            }
        }
    }
}

enum { MOST_COUNTED = 100000 };

static int count_part(struct htrace_visit *visit, const char *name, const char *value,
                      const struct htrace_type *type) {
    (void)name, (void)value, (void)type;
    return visit->taken < MOST_COUNTED;
}

static unsigned long length_of(struct thing thing) {
    struct htrace_visit visit = new_visit(count_part, 0);
    visit.wants_only_length = 1;
    go_through(thing, &visit);
    return visit.is_length_told ? visit.length : visit.taken;
}

/* What a string, a smart pointer or an optional holds. A smart pointer's own is a temporary. */
struct content {
    const char *start;
    const struct htrace_type *type;
    unsigned long length;
    const char *pointer;
};

static int take_content(struct htrace_visit *visit, const char *name, const char *value,
                        const struct htrace_type *type) {
    struct content *content = (struct content *)visit->context;
    (void)name;
    content->start = value;
    content->type = type;
    content->length = visit->length;
    content->pointer = type->kind == HTRACE_POINTER ? *(const char *const *)value : 0;
    return 0;
}

static struct content content_of(const char *value, const struct htrace_type *type) {
    struct content content = {0, &UNKNOWN_TYPE, 0, 0};
    struct htrace_visit visit = new_visit(take_content, &content);
    type->parts(value, &visit);
    return content;
}
