// Takes the tests out of hand-ins, without their comments, and knows a copy when it sees one.

#include "pool/pool.h"

#include "grade/data_files.h"
#include "support/files.h"
#include "support/text.h"

enum { MOST_KIBIBYTES = 64, NAME_DIGITS = 16 };

// Comments may name the author, or set limits that the course does not. Lines keep their numbers.
static GString *without_comments(GBytes *contents) {
    Span rest = {g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)};
    text_skip_byte_order_mark(&rest);
    GString *text = g_string_sized_new(rest.length);
    bool is_comment = false;
    for (size_t index = 0; index < rest.length; index++) {
        char byte = rest.start[index];
        is_comment = byte == '#' || (is_comment && byte != '\n');
        if (!is_comment && !(byte == '\r' && rest.start[index + 1] == '\n')) {
            g_string_append_c(text, byte);
        }
    }
    return text;
}

// Equal for programs that differ only in their comments, their white space and their names.
static char *fingerprint(const GString *text) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = text->str; at < text->str + text->len; at++) {
        if (*at == '%') {
            size_t length = strcspn(at, " \t\r\n=()[]{}");
            char *name = g_strndup(at, length);
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
            number = number ? number : g_hash_table_size(numbers) + 1;
            g_hash_table_insert(numbers, name, GUINT_TO_POINTER(number));
            g_string_append_printf(plain, "%%%u;", number);
            at += length - 1;
        } else if (!g_ascii_isspace(*at)) {
            g_string_append_c(plain, *at);
        } else if (g_ascii_isalnum(at[1]) && plain->len &&
                   g_ascii_isalnum(plain->str[plain->len - 1])) {
            g_string_append_c(plain, ' ');
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, plain->str, (gssize)plain->len);
}

bool pool_add_known(Pool *pool, const char *folder, GError **error) {
    g_autoptr(Snapshot) files = snapshot_take(folder, TAKE_CODE, error);
    if (!files) {
        return false;
    }
    FOR_EACH_FILE(file, files) {
        if (files_is_uir(file_path(file))) {
            g_autoptr(GString) text = without_comments(file_contents(file));
            g_hash_table_add(pool->known, fingerprint(text));
        }
    }
    return true;
}

static Kind kind_of(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *rooted = g_strconcat("/", lower, NULL);
    return strstr(rooted, "/render/")     ? KIND_RENDER
           : strstr(rooted, "/simplify/") ? KIND_SIMPLIFY
                                          : KIND_RUN;
}

// A simplified program has only to mean the same, so its cost is out of anyone's reach.
static PoolTest *intern(Pool *pool, const char *path, GString *text) {
    Kind kind = kind_of(path);
    if (kind == KIND_SIMPLIFY) {
        g_string_prepend(text, "# cost: 1000000\n");
    }
    g_autofree char *base = g_path_get_basename(path);
    Outcome outcome = test_outcome_of_name(base, &(const char *){NULL});
    g_autofree char *word = g_ascii_strdown(outcome_name(outcome), -1);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    g_autofree char *name =
        g_strdup_printf("%s/%s_%.*s.uir", kind_name(kind), word, NAME_DIGITS, hash);
    PoolTest *test = g_hash_table_lookup(pool->offered, name);
    if (!test) {
        test = g_new(PoolTest, 1);
        *test = (PoolTest){g_steal_pointer(&name), kind,
                           .text = g_bytes_new_take(g_strdup(text->str), text->len)};
        g_hash_table_insert(pool->offered, test->name, test);
    }
    return test;
}

// `own` has the fingerprints of the author's files that count so far, each with its path.
static Offer make_offer(Pool *pool, GTreeNode *file, GHashTable *own) {
    Offer offer = {.path = text_safe_line(file_path(file))};
    if (g_bytes_get_size(file_contents(file)) > (size_t)MOST_KIBIBYTES * 1024) {
        offer.refusal = g_strdup_printf("it is larger than %d KiB", MOST_KIBIBYTES);
        return offer;
    }
    g_autoptr(GString) text = without_comments(file_contents(file));
    g_autofree char *print = fingerprint(text);
    const char *original = g_bytes_get_data(file_contents(file), NULL);
    if (strlen(text->str) != text->len) {
        offer.refusal = g_strdup("it is not plain text; save it as UTF-8");
    } else if (strchr(original, '\r') && !strchr(original, '\n')) {
        offer.refusal = g_strdup("its lines end in CR alone; save it with LF or CRLF");
    } else if (data_files_named((Span){text->str, text->len})) {
        offer.refusal = g_strdup("it reads a file; use data= in place of url=");
    } else if (g_hash_table_contains(pool->known, print)) {
        offer.refusal = g_strdup("it is a copy of one of the course's tests");
    } else if (g_hash_table_contains(own, print)) {
        offer.refusal = g_strconcat("it is a copy of ", g_hash_table_lookup(own, print), NULL);
    } else if (g_hash_table_size(own) == (guint)pool->rules.most_tests) {
        offer.refusal =
            g_strdup_printf("only the first %d count, in order of name", pool->rules.most_tests);
    } else {
        g_hash_table_insert(own, g_steal_pointer(&print), offer.path);
        offer.test = intern(pool, file_path(file), text);
    }
    return offer;
}

// Students are told to keep the class's pool in tests/pool/.
static bool is_test_in(GTreeNode *file, const char *folder) {
    return files_is_uir(file_path(file)) && !g_str_has_prefix(file_path(file), "tests/pool/") &&
           g_ascii_strncasecmp(file_path(file), folder, strlen(folder)) == 0;
}

static bool has_tests_in(Snapshot *files, const char *folder) {
    FOR_EACH_FILE(file, files) {
        if (is_test_in(file, folder)) {
            return true;
        }
    }
    return false;
}

// A workspace gathers tests all term, so a folder for the week keeps the others out.
static char *choose_folder(Snapshot *files, int week) {
    g_autofree char *weekly = g_strdup_printf("tests/week%02d/", week);
    return g_strdup(has_tests_in(files, weekly)     ? weekly
                    : has_tests_in(files, "tests/") ? "tests/"
                                                    : "");
}

void pool_add_author(Pool *pool, Author author, Snapshot *files) {
    author.offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    if (files) {
        g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autofree char *folder = choose_folder(files, pool->settings.week);
        FOR_EACH_FILE(file, files) {
            if (is_test_in(file, folder)) {
                Offer offer = make_offer(pool, file, own);
                g_array_append_val(author.offers, offer);
            }
        }
    }
    g_array_append_val(pool->authors, author);
}

const char *pool_offer_fault(const Offer *offer) {
    return offer->test ? offer->test->fault : offer->refusal;
}
