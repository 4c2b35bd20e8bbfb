#include "sites/candidates.h"

#include "util/cursor.h"

#define MAX_HEAD_WORDS 4
/* A name that more files have, such as main or init, tells nothing. */
#define MAX_FILES_OF_NAME 8
/* A shorter string is in too many files, unless the message names the folder. */
#define MIN_SHARED_BYTES 8
#define MIN_MACRO_BYTES 16
#define MAX_SIBLINGS 64

static bool is_name_byte(char c)
{
	return rdt_is_word(c) || c == '-';
}

static bool is_other_byte(char c)
{
	return !is_name_byte(c);
}

struct rdt_names rdt_head_words(struct rdt_heap *heap, struct rdt_str message)
{
	const char *colon = rdt_find(message, RDT_STR(": "));
	struct rdt_names words = { 0 };

	if (colon)
		message.len = (size_t)(colon - message.ptr);
	for (size_t count = 0; message.len && count < (colon ? MAX_HEAD_WORDS : 1);) {
		rdt_str_take_while(&message, is_other_byte);
		struct rdt_str word = rdt_str_take_while(&message, is_name_byte), bare = word;

		if (word.len < 2 || !rdt_is_alpha(word.ptr[0]))
			continue;
		while (rdt_is_digit(bare.ptr[bare.len - 1]))
			bare.len--;
		bare.len -= bare.ptr[bare.len - 1] == '_';
		rdt_vec_push(heap, &words, rdt_strdup(heap, word));
		if (bare.len < word.len && bare.len > 1)
			rdt_vec_push(heap, &words, rdt_strdup(heap, bare));
		count++;
	}
	return words;
}

bool rdt_path_has_word(const char *path, const char *word)
{
	size_t len = strlen(word);

	for (const char *at = path; at; at = strchr(at, '/')) {
		at += *at == '/';
		if (!strncasecmp(at, word, len) && (at[len] == '/' || at[len] == '.'))
			return true;
	}
	return false;
}

struct search {
	struct rdt_heap *heap;
	const struct rdt_tree *tree;
	const struct rdt_names *head;
	unsigned least_bytes; /* that a string needs if the message does not name its file */
	struct rdt_candidates found;
};

static void add(struct search *search, uint32_t entry, unsigned bytes)
{
	rdt_vec_push(search->heap, &search->found,
	             (struct rdt_candidate){ search->tree, entry, bytes });
}

/* The files beside a header are those most likely to print the strings that it defines. */
static void add_siblings(struct search *search, uint32_t header, unsigned bytes)
{
	const struct rdt_tree_table *table = &search->tree->table;
	uint32_t first = header, end = header;

	while (first && !table->entries.at[first - 1].is_folder)
		first--;
	while (end < table->entries.count && !table->entries.at[end].is_folder)
		end++;
	for (uint32_t entry = first; end - first <= MAX_SIBLINGS && entry < end; entry++)
		add(search, entry, bytes);
}

static void add_by_text(struct search *search, const struct rdt_hashes *hashes, uint32_t hash)
{
	struct rdt_keys keys = rdt_tree_find(search->tree, hash);

	rdt_vec_each(key, &keys) {
		if (key->kind > RDT_KEY_MACRO_TEXT || !rdt_hashes_have_others(hashes, key))
			continue;
		const char *path = rdt_tree_path(&search->tree->table, key->file);
		bool is_named = false;

		rdt_vec_each(word, search->head) {
			/* A module's name often ends in that of its folder or file. */
			const char *last = strrchr(*word, '_');

			is_named |= rdt_path_has_word(path, *word) ||
			            (last && rdt_path_has_word(path, last + 1));
		}
		if (is_named || key->bytes >= search->least_bytes)
			add(search, key->file, key->bytes);
		if (key->kind == RDT_KEY_MACRO_TEXT && key->bytes >= MIN_MACRO_BYTES &&
		    rdt_glob("*.h*", rdt_str_of(path)))
			add_siblings(search, key->file, key->bytes);
	}
}

static void add_by_name(struct search *search, enum rdt_key_kind kind, struct rdt_str name)
{
	struct rdt_keys keys = rdt_tree_find(search->tree, rdt_key_hash(kind, name));

	rdt_vec_each(key, &keys)
		if (keys.count <= MAX_FILES_OF_NAME && key->kind == kind)
			add(search, key->file, MIN_SHARED_BYTES);
}

static bool is_not_word(char c)
{
	return !rdt_is_word(c);
}

/* A plain word is taken for a function or file only where punctuation suggests that. */
static void add_by_names(struct search *search, struct rdt_str text)
{
	while (text.len) {
		rdt_str_take_while(&text, is_not_word);
		struct rdt_str word = rdt_str_take_while(&text, rdt_is_word);

		if (memchr(word.ptr, '_', word.len) || rdt_str_starts(text, ":") ||
		    rdt_str_starts(text, "("))
			add_by_name(search, RDT_KEY_FUNCTION, word);
		if (rdt_str_starts(text, ".c") || rdt_str_starts(text, ".h"))
			add_by_name(search, RDT_KEY_FILE, word);
	}
	if (search->head->count)
		add_by_name(search, RDT_KEY_FILE, rdt_str_of(search->head->at[0]));
}

static bool is_not_blank(char c)
{
	return c != ' ';
}

/* Plain words come mostly from the format, so a string far shorter than they are is not it. */
static unsigned least_bytes(struct rdt_str text)
{
	size_t plain = 0;

	while (text.len) {
		struct rdt_str word = rdt_str_take_while(&text, is_not_blank);
		size_t letters = rdt_str_take_while(&word, rdt_is_alpha).len;

		plain += word.len ? 0 : letters;
		rdt_str_take(&text, " ");
	}
	return (unsigned)RDT_MIN(RDT_MAX(plain / 2, MIN_SHARED_BYTES), RDT_MAX_COUNTED_BYTES / 2);
}

static int compare_candidates(const void *left, const void *right)
{
	const struct rdt_candidate *a = left, *b = right;

	return a->bytes != b->bytes ? RDT_ORDER(b->bytes, a->bytes) : RDT_ORDER(a->entry, b->entry);
}

struct rdt_candidates rdt_find_candidates(struct rdt_heap *heap, const struct rdt_trees *trees,
                                          struct rdt_str message, const struct rdt_names *head)
{
	const struct rdt_hashes *hashes = rdt_hashes_of_message(heap, message);
	struct search search = { .heap = heap, .head = head, .least_bytes = least_bytes(message) };

	rdt_vec_each(tree, trees) {
		search.tree = *tree;
		rdt_vec_each(hash, hashes)
			if (hash == hashes->at || *hash != hash[-1])
				add_by_text(&search, hashes, *hash);
		add_by_names(&search, message);
	}
	rdt_vec_sort(&search.found, compare_candidates);
	return search.found;
}
