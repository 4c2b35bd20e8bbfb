/* Text as pointer and length, and a growing buffer to build it in. */
#ifndef RDT_UTIL_STR_H
#define RDT_UTIL_STR_H

#include "util/heap.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Borrowed, and not NUL-terminated. */
struct rdt_str {
	const char *ptr;
	size_t len;
};

#define RDT_STR(literal) ((struct rdt_str){ "" literal, sizeof(literal) - 1 })
/* An object's bytes, as the key of a map. It must have no padding. */
#define RDT_BYTES(object) ((struct rdt_str){ (const char *)&(object), sizeof(object) })
/* The arguments for "%.*s". */
#define RDT_STR_ARG(str) (int)(str).len, (str).ptr

static inline struct rdt_str rdt_str_of(const char *text)
{
	return (struct rdt_str){ text ? text : "", text ? strlen(text) : 0 };
}

static inline bool rdt_str_equal(struct rdt_str a, struct rdt_str b)
{
	return a.len == b.len && (!a.len || !memcmp(a.ptr, b.ptr, a.len));
}

static inline bool rdt_str_is(struct rdt_str str, const char *text)
{
	return rdt_str_equal(str, rdt_str_of(text));
}

/* NULL counts as the empty text. */
static inline bool rdt_same_text(const char *a, const char *b)
{
	return !strcmp(a ? a : "", b ? b : "");
}

static inline bool rdt_str_starts(struct rdt_str str, const char *prefix)
{
	size_t len = strlen(prefix);

	return str.len >= len && !memcmp(str.ptr, prefix, len);
}

/* What follows the first `bytes`, which must not exceed the length. */
static inline struct rdt_str rdt_str_skip(struct rdt_str str, size_t bytes)
{
	return (struct rdt_str){ str.ptr + bytes, str.len - bytes };
}

/* Moves past `prefix`, if the text starts with it. */
static inline bool rdt_str_take(struct rdt_str *text, const char *prefix)
{
	if (!rdt_str_starts(*text, prefix))
		return false;
	*text = rdt_str_skip(*text, strlen(prefix));
	return true;
}

/* Moves past the wanted bytes that the text starts with, and returns them. */
static inline struct rdt_str rdt_str_take_while(struct rdt_str *text, bool (*wanted)(char))
{
	struct rdt_str run = { text->ptr, 0 };

	while (run.len < text->len && wanted(text->ptr[run.len]))
		run.len++;
	*text = rdt_str_skip(*text, run.len);
	return run;
}

static inline bool rdt_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool rdt_is_alpha(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool rdt_is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

static inline bool rdt_is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline bool rdt_is_alnum(char c)
{
	return rdt_is_alpha(c) || rdt_is_digit(c);
}

extern const bool rdt_word_bytes[256];

/* A letter, a digit or '_'. */
static inline bool rdt_is_word(char c)
{
	return rdt_word_bytes[(unsigned char)c];
}

/* The value of a hexadecimal digit, or -1. */
static inline int rdt_hex_digit(char c)
{
	if (rdt_is_digit(c))
		return c - '0';
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

static inline bool rdt_is_hex(char c)
{
	return rdt_hex_digit(c) >= 0;
}

struct rdt_str rdt_str_trim(struct rdt_str str);
/* Takes the next word off a list separated by blanks or commas. False when there is none. */
bool rdt_str_next_word(struct rdt_str *list, struct rdt_str *word);
/* The whole of `str` as a signed number in `base`; "0x" always means 16. Wraps into 64 bits. */
bool rdt_str_to_int(struct rdt_str str, unsigned base, int64_t *out);
/* `*` stands for any run of bytes and `?` for one byte. */
bool rdt_glob(const char *pattern, struct rdt_str text);
/* Whether the glob matches a word of a list that rdt_str_next_word() reads. */
bool rdt_glob_any_word(const char *pattern, struct rdt_str list);
/* Of the NULL-terminated `choices`, the one that `word` is a likely misspelling of, or NULL. */
const char *rdt_closest(const char *word, const char *const *choices);

/* 64-bit FNV-1a. Fingerprints are made with it, so it must never change. */
#define RDT_HASH_START 0xcbf29ce484222325U
uint64_t rdt_hash(uint64_t hash, struct rdt_str bytes);
/* XXH3, which is faster. No saved file may depend on its value. */
uint64_t rdt_quick_hash(uint64_t seed, struct rdt_str bytes);
/* Differs with `index` and from run to run, so that no log can be written to make hashes collide.
 */
uint64_t rdt_secret_seed(uint64_t index);

char *rdt_strdup(struct rdt_heap *heap, struct rdt_str str);
/* NULL for NULL. */
char *rdt_text_copy(struct rdt_heap *heap, const char *text);
char *rdt_format(struct rdt_heap *heap, const char *format, ...) RDT_PRINTF(2, 3);

/* Set `heap`, and leave the rest zero. */
struct rdt_buf {
	struct rdt_heap *heap;
	char *ptr;
	size_t len, room;
};

/* Makes room for `bytes` more and a NUL, and returns where they go. */
char *rdt_buf_reserve(struct rdt_buf *buf, size_t bytes);
void rdt_buf_int(struct rdt_buf *buf, int64_t number);
void rdt_buf_printf(struct rdt_buf *buf, const char *format, ...) RDT_PRINTF(2, 3);
void rdt_buf_vprintf(struct rdt_buf *buf, const char *format, va_list args) RDT_PRINTF(2, 0);
/* NUL-terminated, and valid until the buffer next changes. */
const char *rdt_buf_cstr(struct rdt_buf *buf);
void rdt_buf_free(struct rdt_buf *buf);

static inline void rdt_buf_add(struct rdt_buf *buf, struct rdt_str str)
{
	if (!str.len)
		return;
	if (!buf->ptr || buf->room - buf->len <= str.len)
		rdt_buf_reserve(buf, str.len);
	memcpy(buf->ptr + buf->len, str.ptr, str.len);
	buf->len += str.len;
}

static inline void rdt_buf_puts(struct rdt_buf *buf, const char *text)
{
	rdt_buf_add(buf, rdt_str_of(text));
}

static inline void rdt_buf_putc(struct rdt_buf *buf, char c)
{
	rdt_buf_add(buf, (struct rdt_str){ &c, 1 });
}

static inline struct rdt_str rdt_buf_str(const struct rdt_buf *buf)
{
	return (struct rdt_str){ buf->ptr ? buf->ptr : "", buf->len };
}

#endif
