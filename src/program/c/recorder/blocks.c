/* The memory whose size is known: variables, and blocks from the heap. */

enum { MOST_LAYERS = 6, MOST_RUBBISH = 64 << 10, MOST_HEAP_BLOCKS = 1 << 20 };

struct block {
    const char *start;
    unsigned long size;
    /* No two blocks of a run have the same. */
    unsigned long serial;
    /* The first bytes as they were when it began. Null if they were given or were zeros. */
    char *rubbish;
    /* A variable's own. A block from the heap has that of its items, once a pointer has told it. */
    const struct htrace_type *type;
    char is_on_heap, is_freed, holds_one_item, is_pointed_to, is_pointed_into;
};

struct htrace_variable {
    struct block block;
    /* Null until it is declared. */
    const char *name;
    const struct htrace_frame *frame;
    unsigned from, to;
    enum htrace_start start;
    /* A number, as it was last logged. */
    char earlier[16] __attribute__((aligned(16)));
    /* In C they are a temporary, and so are copied. */
    struct htrace_type layers[MOST_LAYERS];
};

/* The heap's blocks and the globals, in a treap by address. */
struct node {
    struct block block;
    struct node *sides[2];
};

static struct node *root_node;
static unsigned long node_count, serials;
static char blocks_are_locked;
static __thread int lock_depth;
static __thread struct htrace_variable *first_variable;

static void lock_blocks(void) {
    if (lock_depth++ == 0) {
        while (__atomic_test_and_set(&blocks_are_locked, __ATOMIC_ACQUIRE)) {
            sched_yield();
        }
    }
}

static void unlock_blocks(void) {
    if (--lock_depth == 0) {
        __atomic_clear(&blocks_are_locked, __ATOMIC_RELEASE);
    }
}

static unsigned long new_serial(void) { return __atomic_add_fetch(&serials, 1, __ATOMIC_RELAXED); }

static unsigned long rubbish_size(const struct block *block) {
    return block->size < MOST_RUBBISH ? block->size : (unsigned long)MOST_RUBBISH;
}

static void forget_rubbish(struct block *block) {
    give_back_piece(block->rubbish, rubbish_size(block));
    block->rubbish = 0;
}

static void remember_rubbish(struct block *block) {
    if (!are_zeros(block->start, rubbish_size(block))) {
        block->rubbish = (char *)take_piece(rubbish_size(block));
        copy(block->rubbish, block->start, block->rubbish ? rubbish_size(block) : 0);
    }
}

static int holds(const struct block *block, const char *address) {
    return (unsigned long)address - (unsigned long)block->start < block->size;
}

/* Zeros count as a value, since many programs count on them. */
static int is_rubbish(const struct block *block, const char *cell, unsigned long size) {
    return block && block->rubbish && holds(block, cell) &&
           cell - block->start + size <= rubbish_size(block) &&
           are_same_bytes(cell, block->rubbish + (cell - block->start), size) &&
           !are_zeros(cell, size);
}

static unsigned long long priority_of(const struct node *node) {
    return mixed(1, (unsigned long)node->block.start);
}

static struct node *joined(struct node *lower, struct node *higher) {
    if (!lower || !higher) {
        return lower ? lower : higher;
    } else if (priority_of(lower) > priority_of(higher)) {
        lower->sides[1] = joined(lower->sides[1], higher);
        return lower;
    }
    higher->sides[0] = joined(lower, higher->sides[0]);
    return higher;
}

static struct node *with_node(struct node *tree, struct node *node) {
    struct node *child;
    int side;
    if (!tree) {
        return node;
    }
    side = node->block.start > tree->block.start;
    child = tree->sides[side] = with_node(tree->sides[side], node);
    if (priority_of(child) <= priority_of(tree)) {
        return tree;
    }
    tree->sides[side] = child->sides[!side];
    child->sides[!side] = tree;
    return child;
}

/* The link to a block that overlaps these bytes, which is null if none does. */
static struct node **link_to(const char *start, unsigned long size) {
    struct node **link = &root_node;
    while (*link && !holds(&(*link)->block, start) &&
           (unsigned long)(*link)->block.start - (unsigned long)start >= size) {
        link = &(*link)->sides[start > (*link)->block.start];
    }
    return link;
}

/* It takes the place of any that were there. Null if there is no room for it. */
static struct block *add_block(const void *start, unsigned long size) {
    static const struct node blank = {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, {0, 0}};
    struct node **link, *node;
    while ((node = *(link = link_to((const char *)start, size))) != 0) {
        *link = joined(node->sides[0], node->sides[1]);
        forget_rubbish(&node->block);
        give_back_piece(node, sizeof *node);
        node_count--;
    }
    node = size && node_count < MOST_HEAP_BLOCKS ? (struct node *)take_piece(sizeof *node) : 0;
    if (!node) {
        return 0;
    }
    *node = blank;
    node->block.start = (const char *)start;
    node->block.size = size;
    node->block.serial = new_serial();
    root_node = with_node(root_node, node);
    node_count++;
    return &node->block;
}

static int is_in_scope(const struct htrace_variable *variable) {
    return variable->name && variable->from <= variable->frame->htrace_position &&
           variable->frame->htrace_position < variable->to;
}

/* A reference is a block too, if no variable further out holds what it refers to. */
static struct block *block_at(const char *address) {
    struct node *node = *link_to(address, 1);
    struct htrace_variable *variable = first_variable;
    if (node) {
        return &node->block;
    }
    for (; htrace_top && variable < htrace_top->variables_end; variable++) {
        if (holds(&variable->block, address) && is_in_scope(variable)) {
            return &variable->block;
        }
    }
    return 0;
}
