/* Following the heap. The copy calls these in place of the library's functions. */

/* It is off where calls are only counted. */
static int follows_memory;

static int may_follow(const volatile void *memory) {
    return memory && follows_memory && !lock_depth;
}

static void note_allocation(const volatile void *memory, size_t size) {
    struct block *block;
    if (may_follow(memory)) {
        lock_blocks();
        if ((block = add_block((const void *)memory, size)) != 0) {
            block->is_on_heap = 1;
            remember_rubbish(block);
        }
        unlock_blocks();
    }
}

static struct block *heap_block_at(const volatile void *memory) {
    struct node *node = *link_to((const char *)memory, 1);
    return node && node->block.start == memory && node->block.is_on_heap ? &node->block : 0;
}

static void note_release(const volatile void *memory) {
    struct block *block;
    if (may_follow(memory)) {
        lock_blocks();
        if ((block = heap_block_at(memory)) != 0) {
            block->is_freed = 1;
            forget_rubbish(block);
        }
        unlock_blocks();
    }
}

/* For memory that the library has filled. */
static void *noted_as_given(void *memory, size_t size) {
    struct block *block;
    if (may_follow(memory)) {
        lock_blocks();
        if ((block = add_block(memory, size)) != 0) {
            block->is_on_heap = 1;
        }
        unlock_blocks();
    }
    return memory;
}

/* The block is still the same array. Of its old part, only what was rubbish still is. */
static void note_growth(struct block *old, void *memory, size_t size) {
    struct block *grown = add_block(memory, size);
    unsigned long index;
    if (!grown) {
        return;
    }
    grown->is_on_heap = 1;
    grown->serial = old->serial;
    grown->type = old->type;
    remember_rubbish(grown);
    for (index = 0; grown->rubbish && index < rubbish_size(grown) && index < old->size; index++) {
        grown->rubbish[index] = old->rubbish ? old->rubbish[index] : 0;
    }
}

#ifdef __cplusplus
extern "C" {
#endif

void *htrace_malloc(size_t size) {
    void *memory = malloc(size);
    note_allocation(memory, size);
    return memory;
}

void *htrace_calloc(size_t count, size_t size) {
    return noted_as_given(calloc(count, size), count * size);
}

char *htrace_strdup(const char *text) {
    return (char *)noted_as_given(strdup(text), span_to(0, text) + 1);
}

void htrace_free(void *memory) {
    note_release(memory);
    free(memory);
}

void *htrace_realloc(void *memory, size_t size) {
    struct block *known, old;
    void *moved;
    if (!may_follow(memory)) {
        return memory ? realloc(memory, size) : htrace_malloc(size);
    }
    lock_blocks();
    known = heap_block_at(memory);
    moved = realloc(memory, size);
    if (known && (moved || !size)) {
        old = *known;
        known->rubbish = 0;
        known->is_freed = 1;
        if (moved) {
            note_growth(&old, moved, size);
        }
        forget_rubbish(&old);
    }
    unlock_blocks();
    return known ? moved : noted_as_given(moved, size);
}

#ifdef HTRACE_HAS_SANITIZER
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
#endif

#ifdef __cplusplus
}
#endif

static void follow_memory(void) {
    follows_memory = 1;
#ifdef HTRACE_HAS_SANITIZER
    __sanitizer_install_malloc_and_free_hooks(note_allocation, note_release);
#endif
}
