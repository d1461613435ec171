/* Finding what a pointer points to, without reading outside a block. */

/* Its thing has no start if the pointer cannot be followed. */
struct target {
    struct thing thing;
    /* Of the item that it points to, if the thing is a row. */
    long index;
    char is_freed;
};

struct search {
    const char *pointer;
    struct thing found;
};

static int take_if_pointed_into(struct htrace_visit *visit, const char *name, const char *value,
                                const struct htrace_type *type) {
    struct search *search = (struct search *)visit->context;
    (void)name;
    if ((unsigned long)search->pointer - (unsigned long)value >= type->size) {
        return visit->taken < MOST_COUNTED;
    }
    search->found = thing_at(value, type, search->found.block);
    return 0;
}

/* Goes down through rows and fields, to a place that has the type which the pointer expects. */
static struct target descend(struct thing thing, const char *pointer,
                             const struct htrace_type *wanted) {
    struct target target = {{0, wanted, -1, thing.block}, 0, 0};
    while (thing.start && thing.type->size) {
        unsigned long offset = pointer - thing.start, size = thing.type->size;
        struct search search = {pointer, {0, wanted, -1, thing.block}};
        struct htrace_visit visit = new_visit(take_if_pointed_into, &search);
        if (thing.count >= 0 && offset / size >= (unsigned long)thing.count) {
            break;
        } else if (is_same_type(thing.type, wanted) &&
                   (thing.count < 0 ? offset : offset % size) == 0) {
            target.thing = thing;
            target.index = offset / size;
            break;
        } else if (thing.count >= 0) {
            thing = thing_at(thing.start + offset / size * size, thing.type, thing.block);
        } else if (thing.type->kind == HTRACE_STRUCT ||
                   (kind_of(thing.type) == HTRACE_ITEMS &&
                    length_of(thing) * inner_of(thing.type)->size == size)) {
            go_through(thing, &visit);
            thing = search.found;
        } else {
            break;
        }
    }
    return target;
}

/* The layers of a C variable do not outlast it, so a block keeps a copy that is made only once. */
static const struct htrace_type *lasting(const struct htrace_type *type) {
    enum { MOST_LASTING = 1024 };
    static struct htrace_type known[MOST_LASTING][MOST_LAYERS];
    static int count;
    int index, layers = 1;
    if (type->find_name || type->parts) {
        return type;
    }
    while (has_inner_layer(type + layers - 1)) {
        layers++;
    }
    for (index = 0; index < count; index++) {
        int layer = 0;
        while (layer < layers && known[index][layer].kind == type[layer].kind &&
               known[index][layer].size == type[layer].size &&
               known[index][layer].name == type[layer].name &&
               known[index][layer].inner == type[layer].inner) {
            layer++;
        }
        if (layer == layers) {
            return known[index];
        }
    }
    if (count == MOST_LASTING || layers > MOST_LAYERS) {
        return &UNKNOWN_TYPE;
    }
    copy(known[count], type, layers * sizeof *type);
    return known[count++];
}

static int take_if_flexible(struct htrace_visit *visit, const char *name, const char *value,
                            const struct htrace_type *type) {
    (void)name, (void)value;
    *(int *)visit->context |= type->is_flexible;
    return 1;
}

/* The rest of the block of such a struct is its last field, and not more structs. */
static int has_flexible_array(struct thing thing) {
    int is_found = 0;
    struct htrace_visit visit = new_visit(take_if_flexible, &is_found);
    if (thing.type->kind == HTRACE_STRUCT) {
        go_through(thing, &visit);
    }
    return is_found;
}

/* A block from the heap holds items of the largest type that has pointed to one of them. */
static struct target on_heap(struct block *block, const char *pointer,
                             const struct htrace_type *wanted) {
    unsigned long offset = pointer - block->start;
    int is_whole_row = offset % wanted->size == 0 && block->size % wanted->size == 0;
    int may_be_a_field = is_scalar(wanted) && offset > 0;
    struct thing whole = {block->start, 0, -1, block};
    struct target lone = {{0, wanted, -1, block}, 0, 0}, inside = lone;
    if (!block->type && offset == 0 && block->size > wanted->size &&
        has_flexible_array(thing_at(pointer, wanted, block))) {
        block->holds_one_item = 1;
    }
    if (!block->holds_one_item && !wanted->is_polymorphic &&
        (is_whole_row || wanted->kind != HTRACE_STRUCT) && !may_be_a_field &&
        (!block->type || block->type->size < wanted->size)) {
        block->type = lasting(wanted);
    }
    if (block->type && block->type->size) {
        whole.type = block->type;
        whole.count = block->size / block->type->size;
        whole.count = whole.count == 1 && !is_scalar(whole.type) && whole.type->kind != HTRACE_ARRAY
                          ? -1
                          : whole.count;
        inside = descend(whole, pointer, wanted);
    }
    if (!inside.thing.start && offset + wanted->size <= block->size &&
        wanted->kind != HTRACE_ARRAY) {
        lone.thing.start = pointer;
        return lone;
    }
    return inside;
}

static void note_pointer(const char *pointer, const struct htrace_type *wanted) {
    struct block *block;
    lock_blocks();
    block = pointer && wanted->size && kind_of(wanted) != HTRACE_OTHER ? block_at(pointer) : 0;
    if (block && block->is_on_heap && !block->is_freed && !block->type) {
        on_heap(block, pointer, wanted);
    }
    unlock_blocks();
}

static struct target in_block(struct block *block, const char *pointer,
                              const struct htrace_type *wanted) {
    struct target none = {{0, wanted, -1, block}, 0, 0};
    if (!block || block->is_freed || !wanted->size || kind_of(wanted) == HTRACE_OTHER) {
        none.is_freed = block && block->is_freed;
        return none;
    } else if (block->is_on_heap) {
        return on_heap(block, pointer, wanted);
    }
    return descend(thing_at(block->start, block->type, block), pointer, wanted);
}

/* Where one array ends and the next variable starts, their past tells which is meant. */
static struct target target_of(const char *pointer, const struct htrace_type *wanted) {
    struct block *block = block_at(pointer);
    struct target target = in_block(block, pointer, wanted), past_end;
    int is_sure = target.thing.start && (block->is_pointed_to || pointer != block->start);
    if (!is_sure && !target.is_freed && wanted->size) {
        struct block *earlier = block_at(pointer - 1);
        int ends_here =
            earlier && earlier->start + earlier->size == pointer && earlier->size >= wanted->size;
        if (ends_here && (!target.thing.start || earlier->is_pointed_into)) {
            past_end = in_block(earlier, pointer - wanted->size, wanted);
            past_end.index++;
            target = past_end.thing.start && past_end.thing.count > 0 ? past_end : target;
        }
    }
    if (target.thing.start && is_poisoned(target.thing.start)) {
        target.thing.start = 0;
    } else if (target.thing.start) {
        target.thing.block->is_pointed_to = 1;
        target.thing.block->is_pointed_into |= target.index > 0;
    }
    return target;
}

/* Generic code moves through a row with pointers to void or to bytes. Each stands for the item at
   which it points, if the type of the row is known. */
static const struct htrace_type *pointee_of(const char *pointer, const struct htrace_type *declared) {
    int is_bytes = declared->kind == HTRACE_CHAR;
    struct block *block = pointer && (is_bytes || !declared->size) ? block_at(pointer) : 0;
    const struct htrace_type *item = block && !block->is_freed ? block->type : 0;
    while (item && item->kind == HTRACE_ARRAY) {
        item = inner_of(item);
    }
    if (!item || item->size <= declared->size || (pointer - block->start) % item->size != 0) {
        return declared;
    }
    return !is_bytes || (is_scalar(item) && block->size > item->size) ? item : declared;
}

/* What a smart pointer owns is one object, whatever else its block holds. */
static void note_owned(const char *pointer) {
    struct block *block = block_at(pointer);
    if (block && block->is_on_heap && block->start != pointer) {
        block->holds_one_item = 1;
        block->type = 0;
    }
}

/* It stays the same for as long as the thing lives, however it is reached. */
static unsigned long long identity_of(struct thing thing) {
    const struct htrace_type *type = thing.type;
    unsigned long long identity = mixed(1, thing.block ? thing.block->serial : 0);
    identity = mixed(identity, (unsigned long)thing.start -
                                   (thing.block ? (unsigned long)thing.block->start : 0));
    identity = mixed(identity, 2 * type->size + (thing.count >= 0));
    for (; type->kind == HTRACE_ARRAY; type = inner_of(type)) {
        identity = mixed(identity, 1);
    }
    return mixed(identity, is_scalar(type) ? 0 : (unsigned long)type->parts) >> 16;
}
