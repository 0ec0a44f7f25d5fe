// Reads a tokenizer from either of the forms in which GPT-2's is published.

#include "generate/tokenizer.h"

#include "support/files.h"
#include "support/json_file.h"

enum { BYTE_COUNT = 256, LETTER_LIMIT = 2 * BYTE_COUNT, SOFT_HYPHEN = 0xad };

typedef struct {
    Tokenizer *tokenizer;
    const char *path; // of the file being read
    GHashTable *ids;  // from a token as the files spell it to its JSON number
} Reading;

static bool stands_for_itself(guint byte) {
    return (byte > ' ' && byte <= '~') || (byte > 0xa0 && byte != SOFT_HYPHEN);
}

// The other bytes take the characters from 256 on, in order.
gunichar tokenizer_letter(guint8 byte) {
    gunichar letter = BYTE_COUNT;
    for (guint earlier = 0; earlier < byte; earlier++) {
        letter += !stands_for_itself(earlier);
    }
    return stands_for_itself(byte) ? byte : letter;
}

static void free_string(void *string) {
    if (string) {
        g_string_free(string, TRUE);
    }
}

// `name` is the token as the file spells it. An added token may repeat one of the vocabulary.
static bool set_token(const Reading *reading, const char *name, const cJSON *number,
                      const GString *bytes, GError **error) {
    Tokenizer *tokenizer = reading->tokenizer;
    double id = cJSON_GetNumberValue(number);
    if (!(id >= 0 && id < tokenizer->bytes->len && id == number->valueint) || bytes->len == 0) {
        return error_set(error,
                         "%s: the token \"%s\" is empty, or its id is not a whole number below "
                         "config.json's vocab_size, %u",
                         reading->path, name, tokenizer->bytes->len);
    }
    const GString *earlier = tokenizer->bytes->pdata[number->valueint];
    if (earlier) {
        return g_string_equal(earlier, bytes) ||
               error_set(error, "%s: the token \"%s\" has the id %d, and so has another",
                         reading->path, name, number->valueint);
    }
    tokenizer->bytes->pdata[number->valueint] = g_string_new_len(bytes->str, (gssize)bytes->len);
    tokenizer->longest = MAX(tokenizer->longest, bytes->len);
    return true;
}

static bool check_utf8(const Reading *reading, const char *token, GError **error) {
    return g_utf8_validate(token, -1, NULL) || error_set(error, "%s is not UTF-8", reading->path);
}

// Characters that stand for no byte are kept as they are.
static GString *unspell(const char *token, const int *bytes_by_letter) {
    GString *bytes = g_string_new(NULL);
    for (; *token; token = g_utf8_next_char(token)) {
        gunichar letter = g_utf8_get_char(token);
        if (letter < LETTER_LIMIT && bytes_by_letter[letter] > 0) {
            g_string_append_c(bytes, (char)(bytes_by_letter[letter] - 1));
        } else {
            g_string_append_unichar(bytes, letter);
        }
    }
    return bytes;
}

static int id_of(const Reading *reading, const char *token) {
    const cJSON *number = token ? g_hash_table_lookup(reading->ids, token) : NULL;
    return number ? number->valueint : -1;
}

static bool read_vocabulary(const Reading *reading, cJSON *vocabulary, GError **error) {
    int bytes_by_letter[LETTER_LIMIT] = {0}; // plus 1
    for (int byte = 0; byte < BYTE_COUNT; byte++) {
        bytes_by_letter[tokenizer_letter((guint8)byte)] = byte + 1;
    }
    for (cJSON *entry = cJSON_IsObject(vocabulary) ? vocabulary->child : NULL; entry;
         entry = entry->next) {
        if (!check_utf8(reading, entry->string, error)) {
            return false;
        }
        g_autoptr(GString) bytes = unspell(entry->string, bytes_by_letter);
        if (!set_token(reading, entry->string, entry, bytes, error)) {
            return false;
        }
        g_hash_table_insert(reading->ids, entry->string, entry);
    }
    for (int byte = 0; byte < BYTE_COUNT; byte++) {
        char letter[8] = {0};
        g_unichar_to_utf8(tokenizer_letter((guint8)byte), letter);
        if ((reading->tokenizer->byte_ids[byte] = id_of(reading, letter)) < 0) {
            return error_set(
                error, "%s has no token for the byte %d, so it is not a byte-level vocabulary",
                reading->path, byte);
        }
    }
    return true;
}

static bool add_merge(const Reading *reading, const char *left, const char *right, GError **error) {
    GHashTable *merges = reading->tokenizer->merges;
    g_autofree char *both = left && right ? g_strconcat(left, right, NULL) : NULL;
    Merge merge = {tokenizer_pair(id_of(reading, left), id_of(reading, right)),
                   (int)g_hash_table_size(merges), id_of(reading, both)};
    if (merge.id < 0 || id_of(reading, left) < 0 || id_of(reading, right) < 0) {
        return error_set(error, "%s: merge %d is not of two tokens that make a third",
                         reading->path, merge.rank + 1);
    }
    g_hash_table_add(merges, g_memdup2(&merge, sizeof merge));
    return true;
}

static bool add_merge_line(const Reading *reading, Span line, GError **error) {
    g_autofree char *left = g_strndup(line.start, line.length);
    char *right = strchr(left, ' ');
    if (right) {
        *right++ = '\0';
    }
    return add_merge(reading, left, right, error);
}

static bool read_two_files(Reading *reading, const char *folder, GError **error) {
    g_autofree char *vocabulary_path = g_build_filename(folder, "vocab.json", NULL);
    g_autofree char *merges_path = g_build_filename(folder, "merges.txt", NULL);
    if (!g_file_test(vocabulary_path, G_FILE_TEST_EXISTS)) {
        return error_set(error, "%s has neither tokenizer.json nor vocab.json", folder);
    }
    reading->path = vocabulary_path;
    g_autoptr(cJSON) vocabulary = json_read(vocabulary_path, error);
    g_autofree char *text = NULL;
    if (!vocabulary || !read_vocabulary(reading, vocabulary, error) ||
        !g_file_get_contents(merges_path, &text, NULL, error)) {
        return false;
    }
    reading->path = merges_path;
    Span rest = {text, strlen(text)}, line;
    text_skip_byte_order_mark(&rest);
    while (text_next_line(&rest, &line)) {
        if (line.length > 0 && !text_starts_with(line, "#version") &&
            !add_merge_line(reading, line, error)) {
            return false;
        }
    }
    int special = id_of(reading, END_OF_TEXT_TOKEN);
    g_array_append_vals(reading->tokenizer->specials, &special, special >= 0);
    // Each longer token is made by a merge, so a short file would change the tokens in silence.
    guint made = BYTE_COUNT + g_hash_table_size(reading->tokenizer->merges) + (special >= 0);
    return made >= g_hash_table_size(reading->ids) ||
           error_set(error, "%s is truncated: it makes only %u of the %u tokens of vocab.json",
                     merges_path, made, g_hash_table_size(reading->ids));
}

static bool is_like_gpt2(const cJSON *root) {
    const cJSON *splitter = json_field(root, "pre_tokenizer");
    bool is_like = g_str_equal(json_text(splitter, "type"), "ByteLevel") &&
                   !cJSON_IsTrue(json_field(splitter, "add_prefix_space")) &&
                   !cJSON_IsFalse(json_field(splitter, "use_regex")) &&
                   !cJSON_IsObject(json_field(root, "normalizer")) &&
                   cJSON_IsArray(json_field(json_field(root, "model"), "merges"));
    const cJSON *added;
    cJSON_ArrayForEach(added, json_field(root, "added_tokens")) {
        is_like &= !cJSON_IsTrue(json_field(added, "lstrip")) &&
                   !cJSON_IsTrue(json_field(added, "rstrip")) &&
                   !cJSON_IsTrue(json_field(added, "single_word"));
    }
    return is_like;
}

static bool read_one_file(const Reading *reading, GError **error) {
    g_autoptr(cJSON) root = json_read(reading->path, error);
    if (root && !is_like_gpt2(root)) {
        return error_set(error,
                         "%s: only GPT-2's byte-level BPE is supported, with no normalizer and no "
                         "spaces added or stripped",
                         reading->path);
    }
    const cJSON *model = json_field(root, "model"), *item;
    if (!root || !read_vocabulary(reading, json_field(model, "vocab"), error)) {
        return false;
    }
    cJSON_ArrayForEach(item, json_field(model, "merges")) {
        const char *line = cJSON_GetStringValue(item); // newer files have a list of two
        if (line ? !add_merge_line(reading, (Span){line, strlen(line)}, error)
                 : !add_merge(reading, cJSON_GetStringValue(cJSON_GetArrayItem(item, 0)),
                              cJSON_GetStringValue(cJSON_GetArrayItem(item, 1)), error)) {
            return false;
        }
    }
    cJSON_ArrayForEach(item, json_field(root, "added_tokens")) {
        const cJSON *id = json_field(item, "id");
        // Half a character as a token would cut a text into pieces that are not UTF-8.
        g_autoptr(GString) bytes = g_string_new(json_text(item, "content"));
        if (!check_utf8(reading, bytes->str, error) ||
            !set_token(reading, bytes->str, id, bytes, error)) {
            return false;
        }
        g_array_append_val(reading->tokenizer->specials, id->valueint);
    }
    return true;
}

Tokenizer *tokenizer_read(const char *folder, size_t vocabulary, GError **error) {
    Tokenizer *tokenizer = g_new0(Tokenizer, 1);
    tokenizer->bytes = g_ptr_array_new_with_free_func(free_string);
    g_ptr_array_set_size(tokenizer->bytes, (int)vocabulary);
    tokenizer->merges = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    tokenizer->specials = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree char *path = g_build_filename(folder, "tokenizer.json", NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {tokenizer, path, ids};
    bool is_read = g_file_test(path, G_FILE_TEST_EXISTS) ? read_one_file(&reading, error)
                                                         : read_two_files(&reading, folder, error);
    if (!is_read) {
        g_clear_pointer(&tokenizer, tokenizer_free);
    }
    return tokenizer;
}

void tokenizer_free(Tokenizer *tokenizer) {
    g_ptr_array_unref(tokenizer->bytes);
    g_hash_table_unref(tokenizer->merges);
    g_array_unref(tokenizer->specials);
    g_free(tokenizer);
}
