#include "sites/keys.h"

#include "sites/format.h"
#include "sites/outline.h"
#include "sites/path.h"

#define LAST_WORDS_BYTES 6

/* A piece is cut to one of these lengths, so that a message has few pieces to look up. */
static const size_t piece_lengths[] = { 2, 3, 4, 6, 8, 12, 16, 24, 32 };

uint32_t rdt_key_hash(enum rdt_key_kind kind, struct rdt_str text)
{
	uint64_t hash = rdt_hash(RDT_HASH_START + kind, text);

	return (uint32_t)(hash ^ hash >> 32);
}

static uint32_t piece_hash(struct rdt_str piece)
{
	size_t i = RDT_COUNT(piece_lengths) - 1;

	while (piece_lengths[i] > piece.len)
		i--;
	return rdt_key_hash(RDT_KEY_TEXT, (struct rdt_str){ piece.ptr, piece_lengths[i] });
}

/* Each run of blanks becomes one, as logs and pastes change them. */
static void squeeze(struct rdt_buf *text)
{
	size_t len = 0;

	for (size_t i = 0; i < text->len; i++) {
		if (text->ptr[i] == '\t')
			text->ptr[i] = ' ';
		if (text->ptr[i] != ' ' || !len || text->ptr[len - 1] != ' ')
			text->ptr[len++] = text->ptr[i];
	}
	text->len = len;
}

static bool is_fixed(char c)
{
	return c != '%' && c != '\n';
}

/* Many strings begin alike, as with "failed to allocate". */
static struct rdt_str last_words(struct rdt_str piece)
{
	size_t at = piece.len > LAST_WORDS_BYTES ? piece.len - LAST_WORDS_BYTES : 0;

	while (at && piece.ptr[at - 1] != ' ')
		at--;
	return rdt_str_skip(piece, at);
}

/* Takes one line off the format, and keys it by its two longest pieces of fixed text. */
static void add_line(struct rdt_heap *heap, struct rdt_keys *keys, struct rdt_key key,
                     struct rdt_str *format)
{
	struct rdt_str longest = { 0 }, second = { 0 };
	size_t bytes = 0;

	while (format->len && !rdt_str_take(format, "\n")) {
		if (format->ptr[0] == '%') {
			rdt_conversion_take(format);
			/* No piece begins within a word, as in "%sabled". */
			bytes += rdt_str_take_while(format, rdt_is_alpha).len;
		}
		struct rdt_str piece = rdt_str_trim(rdt_str_take_while(format, is_fixed));

		bytes += piece.len;
		if (piece.len > longest.len) {
			second = longest;
			longest = piece;
		} else if (piece.len > second.len) {
			second = piece;
		}
	}
	if (longest.len < piece_lengths[0] || bytes < 4)
		return;
	key.hash = piece_hash(longest);
	key.others[0] = (uint16_t)piece_hash(last_words(longest));
	key.others[1] = (uint16_t)piece_hash(second.len < piece_lengths[0] ? longest : second);
	key.bytes = RDT_MIN(bytes, RDT_MAX_COUNTED_BYTES) & RDT_MAX_COUNTED_BYTES;
	rdt_vec_push(heap, keys, key);
}

/* `string` holds the strings that stood side by side, and is left empty. */
static void add_string(struct rdt_keys *keys, struct rdt_key key, struct rdt_buf *string)
{
	squeeze(string);
	for (struct rdt_str format = rdt_buf_str(string); format.len;)
		add_line(string->heap, keys, key, &format);
	string->len = 0;
}

static void add_macro(struct rdt_keys *keys, struct rdt_key key, struct rdt_buf *string,
                      const struct rdt_token *directive)
{
	struct rdt_lexer lexer = rdt_lexer_of_directive(directive);
	struct rdt_token token;

	if (!memchr(directive->text.ptr, '"', directive->text.len) ||
	    !rdt_lexer_next(&lexer, &token) || !rdt_str_is(token.text, "define"))
		return;
	key.kind = RDT_KEY_MACRO_TEXT;
	while (rdt_lexer_next(&lexer, &token)) {
		if (token.kind == RDT_TOKEN_STRING)
			rdt_string_decode(string, token.text);
		else
			add_string(keys, key, string);
	}
	add_string(keys, key, string);
}

static struct rdt_key name_key(struct rdt_key key, enum rdt_key_kind kind, struct rdt_str name)
{
	key.kind = kind & 3;
	key.hash = rdt_key_hash(kind, name);
	return key;
}

void rdt_keys_of_file(struct rdt_heap *heap, struct rdt_keys *keys, uint32_t file, const char *path,
                      struct rdt_str text)
{
	struct rdt_key key = { .file = file & (RDT_MAX_TREE_FILES - 1) };
	struct rdt_lexer lexer = rdt_lexer_of_file(text);
	struct rdt_outline outline = { 0 };
	struct rdt_buf string = { .heap = heap };
	struct rdt_token token;

	rdt_vec_push(heap, keys, name_key(key, RDT_KEY_FILE, rdt_path_stem(path)));
	while (rdt_lexer_next(&lexer, &token)) {
		if (rdt_outline_take(&outline, &token))
			rdt_vec_push(heap, keys,
			             name_key(key, RDT_KEY_FUNCTION, outline.now.name.text));
		if (token.kind == RDT_TOKEN_STRING && outline.now.braces)
			rdt_string_decode(&string, token.text);
		else if (string.len)
			add_string(keys, key, &string);
		if (token.kind == RDT_TOKEN_DIRECTIVE)
			add_macro(keys, key, &string, &token);
	}
	rdt_buf_free(&string);
}

static int compare_hashes(const void *a, const void *b)
{
	return RDT_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

const struct rdt_hashes *rdt_hashes_of_message(struct rdt_heap *heap, struct rdt_str message)
{
	struct rdt_hashes *hashes = RDT_NEW(heap, struct rdt_hashes);
	struct rdt_buf text = { .heap = heap };

	rdt_buf_add(&text, message);
	squeeze(&text);
	for (size_t at = 0; at < text.len; at++) {
		if (text.ptr[at] == ' ' ||
		    (at && rdt_is_alpha(text.ptr[at - 1]) && rdt_is_alpha(text.ptr[at])))
			continue;
		for (size_t i = 0;
		     i < RDT_COUNT(piece_lengths) && at + piece_lengths[i] <= text.len; i++) {
			uint32_t hash =
				piece_hash((struct rdt_str){ text.ptr + at, piece_lengths[i] });

			rdt_vec_push(heap, hashes, hash);
			hashes->low_bits[(uint16_t)hash / 8] |= (uint8_t)(1U << hash % 8);
		}
	}
	rdt_vec_sort(hashes, compare_hashes);
	return hashes;
}

bool rdt_hashes_have_others(const struct rdt_hashes *hashes, const struct rdt_key *key)
{
	for (size_t i = 0; i < RDT_COUNT(key->others); i++)
		if (!(hashes->low_bits[key->others[i] / 8] & 1U << key->others[i] % 8))
			return false;
	return true;
}
