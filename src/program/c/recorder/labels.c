/* Arguments and results as text. */

enum { LABEL_ROOM = 400, MOST_NESTING = 8 };

struct label {
    unsigned long start;
    int nesting;
    struct block *block;
};

/* A list of parts, while it is being put. */
struct listing {
    struct label label;
    /* The parts of a map are keys and values by turns. */
    char has_pairs, leaves_out;
    unsigned long shown;
    /* It goes before the first field. */
    const struct htrace_type *owner;
};

static void put_label(const char *value, const struct htrace_type *type, struct label label);

/* Whether it is data, and not a link to other objects. */
static int is_plain(const struct htrace_type *type) {
    enum htrace_kind kind = kind_of(type);
    if (kind == HTRACE_POINTER) {
        return inner_of(type)->kind == HTRACE_CHAR;
    } else if (kind == HTRACE_ARRAY || kind == HTRACE_ITEMS || kind == HTRACE_SET ||
               kind == HTRACE_ENTRIES || kind == HTRACE_OPTIONAL) {
        return inner_of(type)->kind != HTRACE_STRUCT && is_plain(inner_of(type));
    }
    return kind != HTRACE_OTHER && kind != HTRACE_NAMED && kind != HTRACE_SMART_POINTER;
}

static int put_listed(struct htrace_visit *visit, const char *name, const char *value,
                      const struct htrace_type *type) {
    struct listing *listing = (struct listing *)visit->context;
    int is_value_of_a_pair = listing->has_pairs && visit->taken % 2;
    if (name && !is_plain(type)) {
        listing->leaves_out = 1;
        if (type->kind == HTRACE_POINTER) {
            put("\1\4");
            put_number((unsigned long)*(const char *const *)value);
            put_letter('\1');
        }
        return 1;
    }
    if (name && !listing->shown) {
        put_type_name(listing->owner);
        put_letter('(');
    }
    put(is_value_of_a_pair ? ": " : listing->shown ? ", " : "");
    listing->shown++;
    if (record_length - listing->label.start > LABEL_ROOM && !is_value_of_a_pair) {
        put("…");
        return 0;
    }
    put(name ? name : "");
    put(name ? "=" : "");
    put_label(value, type, listing->label);
    return 1;
}

static struct listing put_parts(struct thing thing, struct label label) {
    struct listing listing = {label, 0, 0, 0, thing.type};
    struct htrace_visit visit = new_visit(put_listed, &listing);
    listing.has_pairs = thing.count < 0 && thing.type->kind == HTRACE_ENTRIES;
    listing.label.nesting++;
    listing.label.block = thing.block;
    go_through(thing, &visit);
    put(visit.is_over ? LEFT_OUT : "");
    return listing;
}

/* One that is `linked` to is an object with an identity. Any other is a value. */
static void put_struct(struct thing thing, struct label label, int is_linked) {
    unsigned long start;
    struct listing listing;
    state_kind('v');
    start = record_length;
    if (is_linked) {
        put_object_mark(0, "", identity_of(thing));
    }
    listing = put_parts(thing, label);
    if (listing.shown) {
        put(listing.leaves_out && !is_linked ? ", …\1\3\1)" : ")");
    } else if (is_linked) {
        record_length = start;
        put_object_mark(thing.type, "", identity_of(thing));
    } else {
        put_type_name(thing.type);
        put(listing.leaves_out ? "(…\1\3\1)" : "()");
    }
}

static void put_row(struct thing row, struct label label) {
    if (row.type->kind == HTRACE_CHAR) {
        put_letters(row.start, row.count, row.block);
    } else {
        state_kind('v');
        put_letter('[');
        put_parts(row, label);
        put_letter(']');
    }
}

static int is_plain_part(struct htrace_visit *visit, const char *name, const char *value,
                         const struct htrace_type *type) {
    (void)visit, (void)name, (void)value;
    return is_plain(type);
}

static int has_links(struct thing thing) {
    struct htrace_visit visit = new_visit(is_plain_part, 0);
    go_through(thing, &visit);
    return visit.is_over;
}

/* A pointer into a row shows the rest of it, unless the row is only a pool of nodes. */
static void put_pointed_to(const char *pointer, const struct htrace_type *wanted,
                           struct label label) {
    struct target target = {{0, wanted, -1, 0}, 0, 0};
    struct thing rest, item;
    if (pointer) {
        wanted = pointee_of(pointer, wanted);
        target = target_of(pointer, wanted);
    }
    rest = item = target.thing;
    rest.start = item.start = pointer;
    rest.count = target.thing.count < 0 ? 1 : target.thing.count - target.index;
    item.count = -1;
    label.block = item.block;
    if (!target.thing.start) {
        put_pointer_name(pointer, wanted, target);
    } else if (wanted->kind == HTRACE_STRUCT && rest.count > 0 &&
               (target.thing.count < 0 || has_links(item))) {
        put_struct(item, label, 1);
    } else {
        if (wanted->kind != HTRACE_CHAR) {
            put_object_mark(0, "", mixed(identity_of(target.thing), target.index));
        }
        if (target.thing.count >= 0 || wanted->kind == HTRACE_CHAR) {
            put_row(rest, label);
        } else {
            label.nesting++;
            put_letter('&');
            put_label(pointer, wanted, label);
        }
    }
}

static void put_container(struct thing thing, struct label label) {
    enum htrace_kind kind = thing.type->kind;
    const char *brackets = kind == HTRACE_TUPLE                           ? "()"
                           : kind == HTRACE_ENTRIES || kind == HTRACE_SET ? "{}"
                                                                          : "[]";
    if (kind != HTRACE_PACK) {
        state_kind('v');
        put_letter(brackets[0]);
        put_parts(thing, label);
        put_letter(brackets[1]);
    } else if (length_of(thing)) {
        state_kind('v');
        put_parts(thing, label);
    }
}

static void put_label(const char *value, const struct htrace_type *type, struct label label) {
    struct thing thing = thing_at(value, type, label.block);
    enum htrace_kind kind = kind_of(type);
    struct content content = {0, type, 0, 0};
    if (kind == HTRACE_STRING || kind == HTRACE_SMART_POINTER || kind == HTRACE_OPTIONAL) {
        content = content_of(value, type);
    }
    if (label.nesting > MOST_NESTING) {
        put("…\1\3\1");
    } else if (is_scalar(type) && is_rubbish(label.block, value, type->size)) {
        state_kind('u');
        put_letter('_');
    } else if (kind == HTRACE_POINTER) {
        put_pointed_to(*(const char *const *)value, inner_of(type), label);
    } else if (is_scalar(type)) {
        put_scalar(value, type);
    } else if (kind == HTRACE_ARRAY) {
        put_row(thing, label);
    } else if (kind == HTRACE_STRUCT) {
        put_struct(thing, label, 0);
    } else if (kind == HTRACE_STRING) {
        put_text(content.start, content.length, '"');
    } else if (kind == HTRACE_SMART_POINTER) {
        note_owned(content.pointer);
        put_pointed_to(content.pointer, inner_of(type), label);
    } else if (kind == HTRACE_OPTIONAL && content.start) {
        put_label(content.start, content.type, label);
    } else if (kind == HTRACE_OPTIONAL) {
        state_kind('v');
        put("nullopt");
    } else if (kind >= HTRACE_ITEMS) {
        put_container(thing, label);
    } else if (type->find_name) {
        /* An iterator is copied into each call, often to the same address, so its bytes must tell. */
        unsigned long words = type->size / sizeof(void *);
        int is_small = words >= 1 && words <= 4 && !type->is_polymorphic;
        put_object_mark(type, "", is_small ? digest_of(value, type->size) : (unsigned long)value);
    } else {
        state_kind('v');
        put_type_name(type);
        put("(…\1\3\1)");
    }
}

struct labelled {
    const char *value;
    const struct htrace_type *type;
    int is_reference;
};

static void put_labelled(void *context) {
    const struct labelled *it = (const struct labelled *)context;
    struct label label = {record_length, 0, 0};
    if (it->is_reference && it->type->kind == HTRACE_STRUCT) {
        put_struct(thing_at(it->value, it->type, block_at(it->value)), label, 1);
    } else {
        put_label(it->value, it->type, label);
    }
}

/* Puts a field of a record. It gives up the value if that would read what is not the program's. */
static void put_value(const volatile void *value, const struct htrace_type *type,
                      int is_reference) {
    struct labelled labelled = {(const char *)value, resolved(type), is_reference};
    unsigned long start;
    put_letter('\t');
    start = record_length;
    if (!value) {
        state_kind('n');
        put(NULL_POINTER);
    } else if (is_scalar(type) && type->kind != HTRACE_POINTER && !is_reference) {
        put_labelled(&labelled);
    } else {
        lock_blocks();
        if (is_poisoned(value) || !survives(put_labelled, &labelled)) {
            record_length = start;
            put("v…\1\3\1");
        }
        unlock_blocks();
    }
}
