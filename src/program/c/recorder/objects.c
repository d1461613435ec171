/* Logging the objects that variables reach, where they are new or have changed. The values of a
   test are read here too, with no limit on the items. The caller holds the lock on the blocks. */

enum { QUEUE_ROOM = 8192, VISITED_ROOM = 16384 };

static unsigned long most_items, step_number, last_cut_step;
static long room_for_items;
static int is_step_cut;

static struct thing queue[QUEUE_ROOM];
static unsigned long queued, dequeued;

/* A hash table of the objects, by their identities. An entry from before the last step counts as free. */
static struct visited {
    unsigned long long identity, digest;
    unsigned long step;
} visited[VISITED_ROOM];

static struct visited *entry_for(unsigned long long identity) {
    struct visited *entry = visited + identity % VISITED_ROOM;
    while (entry->step + 1 >= step_number && entry->identity != identity) {
        entry = visited + (entry - visited + 1) % VISITED_ROOM;
    }
    return entry;
}

static void put_thing_name(struct thing thing) {
    put_type_name(thing.type);
    put(thing.count >= 0 ? "[]" : "");
}

/* A test keeps its own list of objects, and takes a pointer for what lies from there on. */
static void put_test_reference(struct thing thing, int is_block);
static void put_test_pointer(const char *pointer, const struct htrace_type *wanted,
                             struct target target);
static void put_test_text(const char *value, const struct htrace_type *type);

static void put_reference_to(struct thing thing, unsigned long long identity) {
    put_letter('\5');
    put_thing_name(thing);
    put_letter('\5');
    put_number(identity);
}

static void put_reference(struct thing thing, long index) {
    unsigned long long identity = identity_of(thing);
    const struct visited *entry = entry_for(identity);
    put_reference_to(thing, identity);
    if (index) {
        put_letter('\5');
        put_number(index);
    }
    if (entry->identity == identity && entry->step == step_number) {
        return;
    } else if (queued < QUEUE_ROOM) {
        queue[queued++] = thing;
    } else {
        is_step_cut = 1;
    }
}

static void put_pointer_cell(const char *pointer, const struct htrace_type *wanted) {
    struct target target = {{0, wanted, -1, 0}, 0, 0};
    if (pointer) {
        wanted = is_for_test ? wanted : pointee_of(pointer, wanted);
        target = target_of(pointer, wanted);
    }
    if (pointer && is_for_test) {
        put_test_pointer(pointer, wanted, target);
    } else if (target.thing.start) {
        put_reference(target.thing, target.index);
    } else {
        put_pointer_name(pointer, wanted, target);
    }
}

/* A container has written all that it hands out, even where that is the same as the rubbish. */
static struct block *block_of_item(const char *item) {
    struct block *block = block_at(item);
    if (block && block->is_on_heap) {
        forget_rubbish(block);
    }
    return block;
}

/* Puts a value as text, or a reference. An array of characters is text where it `is_field`. */
static void put_cell(const char *value, const struct htrace_type *type, struct block *block,
                     int is_field) {
    enum htrace_kind kind = kind_of(type);
    int is_text = kind == HTRACE_ARRAY && inner_of(type)->kind == HTRACE_CHAR &&
                  (is_field || is_for_test);
    int is_object = kind == HTRACE_STRUCT || kind >= HTRACE_ITEMS || (kind == HTRACE_ARRAY && !is_text);
    struct label label = {record_length, 0, block};
    struct content content = {0, type, 0, 0};
    if (kind == HTRACE_SMART_POINTER || kind == HTRACE_OPTIONAL) {
        content = content_of(value, type);
    }
    if (is_scalar(type) && is_rubbish(block, value, type->size)) {
        if (!is_for_test) {
            return;
        }
        /* The program may have written the very value that was lying there. */
        put_letter('\6');
    }
    if (kind == HTRACE_POINTER) {
        put_pointer_cell(*(const char *const *)value, inner_of(type));
    } else if (kind == HTRACE_SMART_POINTER) {
        note_owned(content.pointer);
        put_pointer_cell(content.pointer, inner_of(type));
    } else if (kind == HTRACE_OPTIONAL && content.start) {
        put_cell(content.start, content.type, block, is_field);
    } else if (is_object && is_for_test) {
        put_test_reference(thing_at(value, type, block), 0);
    } else if (is_object) {
        put_reference(
            thing_at(value, type, block && holds(block, value) ? block : block_of_item(value)), 0);
    } else if (is_for_test) {
        put_test_text(value, type);
    } else {
        put_label(value, type, label);
    }
}

static int put_part_cell(struct htrace_visit *visit, const char *name, const char *value,
                         const struct htrace_type *type) {
    const struct thing *thing = (const struct thing *)visit->context;
    int is_value_of_a_pair =
        thing->count < 0 && thing->type->kind == HTRACE_ENTRIES && visit->taken % 2;
    /* A vector's spare room may hold old items, which it has not written anew. */
    struct block *block =
        thing->count < 0 && thing->type->find_name && thing->type->kind != HTRACE_STRUCT
            ? 0
            : thing->block;
    if (is_for_test) {
        go_on_if_full();
    } else if (!is_value_of_a_pair && ((room_for_items <= 0 && !name) || !record_has_room())) {
        return 0;
    }
    room_for_items -= !is_value_of_a_pair;
    put_letter('\t');
    put(name ? name : "");
    put(name ? "\t" : "");
    put_cell(value, type, block, name != 0);
    return 1;
}

static const char *stated_kind_of(struct thing thing) {
    if (thing.count >= 0) {
        return "array";
    }
    switch (thing.type->kind) {
    case HTRACE_STRUCT:
        return "record";
    case HTRACE_ENTRIES:
        return "map";
    case HTRACE_SET:
        return "set";
    case HTRACE_TUPLE:
        return "tuple";
    case HTRACE_POINTER:
        return "pointer";
    default:
        return "sequence";
    }
}

/* An object of a base class may be only a part of what its block holds. */
static int is_part_of_more(struct thing thing) {
    return thing.type->is_polymorphic && thing.block && thing.block->is_on_heap &&
           thing.block->size > thing.type->size;
}

/* Puts an object's kind, type, length and cells. */
static void put_object(struct thing thing, const char *stated_kind) {
    struct htrace_visit visit = new_visit(put_part_cell, &thing);
    enum htrace_kind kind = thing.count < 0 ? thing.type->kind : HTRACE_ARRAY;
    put_letter('\t');
    put(stated_kind);
    put_letter('\t');
    put_thing_name(thing);
    if (kind != HTRACE_ARRAY && kind != HTRACE_STRUCT && kind < HTRACE_ITEMS) {
        thing.count = 1;
    }
    put_field(length_of(thing) + is_part_of_more(thing));
    go_through(thing, &visit);
}

static void put_contents(void *context) {
    struct thing thing = *(struct thing *)context;
    put_object(thing, stated_kind_of(thing));
}

static void log_object(struct thing thing) {
    unsigned long long identity = identity_of(thing), digest;
    struct visited *entry = entry_for(identity);
    unsigned long start, room_before = room_for_items;
    if (entry->identity == identity && entry->step == step_number) {
        return;
    } else if (room_for_items <= 0) {
        is_step_cut = 1;
        return;
    }
    if (entry->identity != identity || entry->step < last_cut_step) {
        entry->digest = 0;
    }
    entry->identity = identity;
    entry->step = step_number;
    begin_unmeasured("object");
    put_field(identity);
    start = record_length;
    if (!survives(put_contents, &thing)) {
        record_length = start;
        put("\tinstance\t");
        put_thing_name(thing);
        put_field(1);
    }
    room_for_items -= room_for_items == (long)room_before;
    digest = digest_of(record + start, record_length - start);
    if (digest != entry->digest) {
        send_record();
    }
    entry->digest = digest;
}

static void start_step(void) {
    /* A fresh table has entries of step 0, which must count as free. */
    step_number += step_number ? 1 : 2;
    room_for_items = most_items;
    queued = dequeued = is_step_cut = 0;
}

/* Logs what the cells so far refer to, and all that it reaches. */
static void log_queued_objects(void) {
    while (dequeued < queued && !is_step_cut) {
        log_object(queue[dequeued++]);
    }
    queued = dequeued = 0;
}

static void end_step(void) {
    int index;
    begin_unmeasured(is_step_cut ? "data\tcut" : "data");
    for (index = 0; is_step_cut && index < VISITED_ROOM; index++) {
        if (visited[index].step == step_number) {
            put_field(visited[index].identity);
        }
    }
    last_cut_step = is_step_cut ? step_number : last_cut_step;
    send_record();
}
