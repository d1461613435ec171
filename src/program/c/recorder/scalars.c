/* Numbers, strings and names as text, with the letters and marks that docs/recorders.md describes. */

enum { STRING_ROOM = 400, MOST_STRING_BYTES = 1 << 20 };
static const char LEFT_OUT[] = "\1\3\1";

/* The values of a test are being logged, so nothing is shortened. */
static __thread int is_for_test;

/* Puts the letter for a value's kind. A value inside another's text has none. */
static void state_kind(char letter) {
    char last = record[record_length - 1];
    if (last == '\t' || last == '\6') {
        put_letter(letter);
    }
}

/* A test's values may be longer than a record can be. */
static void go_on_if_full(void) {
    if (is_for_test && !record_has_room()) {
        send_record();
        begin_unmeasured("answer\t");
    }
}

/* The kernel tries the address for us, and fails where we would crash. A sanitizer watches the
   library's own pwrite. */
static int is_in_memory(const char *address) {
    int program_errno = errno;
#if defined(__linux__) && defined(__LP64__)
    int is_copied = syscall(SYS_pwrite64, log_file, address, 1UL, log_size - 1) == 1;
#else
    int is_copied = pwrite(log_file, address, 1, log_size - 1) == 1;
#endif
    errno = program_errno;
    return is_copied;
}

static void put_escaped(char letter, char quote) {
    char octal[8];
    if (letter == '\n') {
        put("\\n");
    } else if (letter == '\t') {
        put("\\t");
    } else if (letter == '\r') {
        put("\\r");
    } else if ((unsigned char)letter < ' ' || (letter & 0x80 && quote == '\'')) {
        snprintf(octal, sizeof octal, "\\%o", (unsigned char)letter);
        put(octal);
    } else {
        if (quote && (letter == quote || letter == '\\')) {
            put_letter('\\');
        }
        put_letter(letter);
    }
}

static void put_digest(unsigned long long digest) {
    put("\1\3");
    put_number(digest);
    put_letter('\1');
}

static void put_text(const char *text, unsigned long length, char quote) {
    unsigned long index, shown = length < STRING_ROOM || is_for_test ? length : (unsigned)STRING_ROOM;
    if (quote) {
        state_kind(quote == '"' ? 's' : 'c');
        put_letter(quote);
    }
    for (index = 0; index < shown; index++) {
        if (quote) {
            go_on_if_full();
        }
        put_escaped(text[index], quote);
    }
    if (quote) {
        put_letter(quote);
    }
    if (shown < length && length < MOST_STRING_BYTES) {
        put_digest(digest_of(text, length));
    } else if (shown < length) {
        put(LEFT_OUT);
    }
}

/* Puts a string up to its end, or to the end of what the program has written into its array. */
static void put_letters(const char *text, unsigned long room, const struct block *block) {
    unsigned long length = 0;
    while (length < room && (length < MOST_STRING_BYTES || is_for_test) && text[length] &&
           !is_rubbish(block, text + length, 1)) {
        length++;
    }
    put_text(text, length, '"');
}

/* Puts a string that lies in no known block, as a literal does. Gives false, and puts nothing, if it does not end
   within memory that may be read. */
static int put_lone_string(const char *text) {
    unsigned long length;
    for (length = 0; length < MOST_STRING_BYTES; length++) {
        const char *letter = text + length;
        int starts_page = length == 0 || (unsigned long)letter % PAGE == 0;
        if ((starts_page && !is_in_memory(letter)) || is_poisoned(letter)) {
            return 0;
        } else if (!*letter) {
            break;
        }
    }
    put_text(text, length, '"');
    return 1;
}

struct short_name {
    const char *start;
    unsigned long length;
};

/* `Tree<int>::Node` is `Node`, and `std::vector<Tree::Node>` is `vector`. */
static struct short_name short_name_of(const struct htrace_type *type) {
    struct short_name name = {full_name_of(type), 0};
    const char *end;
    int nesting = 0;
    for (end = name.start; *end && *end != ';' && (nesting || *end != ']'); end++) {
        nesting += (*end == '<') - (*end == '>' && nesting);
        name.start = *end == ':' && !nesting ? end + 1 : name.start;
    }
    name.length = end - name.start;
    if (span_to('<', name.start) < name.length) {
        name.length = span_to('<', name.start);
    }
    return name;
}

static void put_type_name(const struct htrace_type *type) {
    const char *rest;
    if (type->kind == HTRACE_POINTER || type->kind == HTRACE_ARRAY) {
        put_type_name(inner_of(type));
        put(type->kind == HTRACE_ARRAY ? "[]" : "*");
        return;
    }
    for (rest = full_name_of(type); type->find_name && *rest; rest++) {
        if (type->kind == HTRACE_OTHER && begins_with(rest, "lambda")) {
            put("lambda");
            return;
        }
    }
    if (type->kind == HTRACE_FUNCTION) {
        put("function");
    } else {
        struct short_name name = short_name_of(type);
        put_text(name.start, name.length, 0);
    }
}

/* Without a type, the mark only tells the object from others. */
static void put_object_mark(const struct htrace_type *type, const char *suffix,
                            unsigned long long identity) {
    state_kind('v');
    put_letter('\1');
    if (type) {
        put_type_name(type);
        put(suffix);
    }
    put_letter('\2');
    put_number(identity);
    put_letter('\1');
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 widest;
#else
typedef unsigned long long widest;
#endif

static widest bits_of(const char *value, unsigned long size, int is_signed) {
    union {
        unsigned char one;
        unsigned short two;
        unsigned four;
        unsigned long long eight;
        widest all;
    } as;
    widest bits;
    copy(&as, value, size);
    bits = size == 1   ? as.one
           : size == 2 ? as.two
           : size == 4 ? as.four
           : size == 8 ? as.eight
                       : as.all;
    return is_signed && size < sizeof bits && bits >> (8 * size - 1) ? bits | ~(widest)0 << 8 * size
                                                                     : bits;
}

static void put_wide_number(widest number) {
    if (number == (unsigned long long)number) {
        put_number(number);
    } else {
        put_wide_number(number / 10);
        put_letter('0' + (int)(number % 10));
    }
}

static void put_integer(const char *value, unsigned long size, int is_signed) {
    widest bits = bits_of(value, size, is_signed);
    if (is_signed && bits >> (8 * sizeof bits - 1)) {
        put_letter('-');
        bits = -bits;
    }
    put_wide_number(bits);
}

/* The shortest text that reads back as the same number. */
static void put_real(const char *value, unsigned long size) {
    int program_errno = errno, digits = size == 4 ? 6 : size == 8 ? 15 : 18, last = digits + 3;
    union {
        float single;
        double twice;
        long double extended;
    } as;
    long double real, read_back;
    char text[64];
    copy(&as, value, size);
    real = size == 4 ? as.single : size == 8 ? as.twice : as.extended;
    /* With too few digits, a whole number would get an exponent. */
    digits += size == 4 && (real >= 1e6 || real <= -1e6);
    /* The very smallest numbers have fewer digits of their own. */
    digits = (real < 0 ? -real : real) < (size == 4 ? __FLT_MIN__ : __DBL_MIN__) ? 1 : digits;
    do {
        snprintf(text, sizeof text, "%.*Lg", digits, real);
        read_back = size == 4 ? strtof(text, 0) : size == 8 ? strtod(text, 0) : strtold(text, 0);
    } while (read_back != real && ++digits <= last);
    put(text);
    errno = program_errno;
}

static int put_if_it_is_the_enumerator(struct htrace_visit *visit, const char *name,
                                       const char *value, const struct htrace_type *type) {
    const struct thing *wanted = (const struct thing *)visit->context;
    widest mask = ~(widest)0 >> 8 * (sizeof mask - wanted->type->size);
    if ((bits_of(value, type->size, 1) & mask) != bits_of(wanted->start, wanted->type->size, 0)) {
        return 1;
    }
    state_kind('v');
    put(name);
    return 0;
}

/* Takes any scalar but a pointer. */
static void put_scalar(const char *value, const struct htrace_type *type) {
    struct thing thing = {value, type, -1, 0};
    struct htrace_visit visit = new_visit(put_if_it_is_the_enumerator, &thing);
    if (type->kind == HTRACE_ENUM) {
        go_through(thing, &visit);
    }
    if (type->kind == HTRACE_BOOL) {
        state_kind('b');
        put(*value ? "true" : "false");
    } else if (type->kind == HTRACE_CHAR) {
        put_text(value, 1, '\'');
    } else if (type->kind == HTRACE_REAL) {
        state_kind('f');
        put_real(value, type->size);
    } else if (!visit.is_over) {
        put_integer(value, type->size, type->kind != HTRACE_UNSIGNED);
    }
}

enum { MOST_NAMED_FUNCTIONS = 512 };
static struct {
    const char *name;
    const void *address;
} named_functions[MOST_NAMED_FUNCTIONS];

void htrace_name_function(const char *name, const void *address) {
    static int count;
    if (count < MOST_NAMED_FUNCTIONS - 1) {
        named_functions[count].name = name;
        named_functions[count++].address = address;
    }
}

/* Names a pointer that is not followed. */
static void put_pointer_name(const char *pointer, const struct htrace_type *wanted,
                             struct target target) {
    int index = 0, is_class = wanted->kind >= HTRACE_STRUCT || wanted->kind == HTRACE_FUNCTION;
    while (named_functions[index].name && named_functions[index].address != pointer) {
        index++;
    }
    if (!pointer) {
        state_kind('n');
        put(NULL_POINTER);
    } else if (wanted->kind == HTRACE_FUNCTION && named_functions[index].name) {
        state_kind('v');
        put(named_functions[index].name);
    } else if (wanted->kind != HTRACE_CHAR || target.thing.block || !put_lone_string(pointer)) {
        state_kind(target.is_freed ? 'd' : 'v');
        put_object_mark(wanted, is_class ? "" : "*", (unsigned long)pointer);
        put(target.is_freed ? " (freed)" : "");
    }
}
