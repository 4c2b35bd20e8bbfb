/* A structured form: one in which a message is not simply a line with prefixes. */
#ifndef RDT_LOG_FORMAT_FRAMING_H
#define RDT_LOG_FORMAT_FRAMING_H

#include "log/format/lines.h"
#include "log/format/outlet.h"

/* Borrowed for the length of a call. */
struct rdt_framed_line {
	struct rdt_str text; /* without its margin, and without blanks at its end */
	size_t margin;       /* the bytes of indentation and `> ` marks before the text */
	size_t end_blanks;
	uint64_t number;
};

enum rdt_take {
	RDT_TAKE_NO, /* the line is not part of the form, which is then flushed */
	RDT_TAKE_YES,
	RDT_TAKE_VALUE, /* yes, and a binary value may follow: see rdt_lines_expect_value() */
};

struct rdt_framing {
	const char *names[2];    /* for --input-form; the second may be NULL */
	const char *first_bytes; /* that starts() can accept */
	/* Whether a line is surely of this form. If so, take() gets it and the lines after it. */
	bool (*starts)(struct rdt_str text);
	/* The form's state for one source, owned by the outlet's heap. */
	void *(*create)(struct rdt_outlet *outlet);
	enum rdt_take (*take)(void *self, const struct rdt_framed_line *line);
	/* Sends all that is held. */
	void (*flush)(void *self);
	/* Optional: sends what must not wait for more input. */
	void (*pause)(void *self);
	/* Needed by a form that answers RDT_TAKE_VALUE. */
	void (*value)(void *self, struct rdt_str bytes);
};

extern const struct rdt_framing rdt_framing_kmsg, rdt_framing_json, rdt_framing_export,
	rdt_framing_pstore, rdt_framing_dshbak;

/* Takes `expected` off the start of `text`, if it is there. */
static inline bool rdt_framing_take(struct rdt_str *text, const char *expected)
{
	if (!rdt_str_starts(*text, expected))
		return false;
	*text = rdt_str_skip(*text, strlen(expected));
	return true;
}

/* Takes a decimal number of up to 18 digits, which is then a valid time too. */
static inline bool rdt_framing_number(struct rdt_str *text, uint64_t *number)
{
	size_t digits = 0;

	for (*number = 0; digits < text->len && rdt_is_digit(text->ptr[digits]); digits++)
		*number = *number * 10 + (uint64_t)(text->ptr[digits] - '0');
	*text = rdt_str_skip(*text, digits);
	return digits && digits <= 18;
}

/* Where `wanted`, which is not empty, first occurs in `text`, or NULL. */
static inline const char *rdt_framing_find(struct rdt_str text, struct rdt_str wanted)
{
	while (text.len >= wanted.len) {
		const char *at = memchr(text.ptr, *wanted.ptr, text.len - wanted.len + 1);

		if (!at || !memcmp(at, wanted.ptr, wanted.len))
			return at;
		text = rdt_str_skip(text, (size_t)(at - text.ptr) + 1);
	}
	return NULL;
}

/* "T123" or "C1" as an envelope's caller, or 0. */
static inline uint32_t rdt_framing_caller(struct rdt_str text)
{
	bool task = rdt_framing_take(&text, "T");
	uint64_t id;

	if ((!task && !rdt_framing_take(&text, "C")) || !rdt_framing_number(&text, &id))
		return 0;
	return (uint32_t)(id & 0x3fffffffU) | (task ? 0x40000000U : 0x80000000U);
}

/* A facility other than 0 means that a program wrote the message into the kernel's log. */
static inline enum rdt_origin rdt_framing_origin(uint64_t facility)
{
	return facility ? RDT_ORIGIN_UNKNOWN : RDT_ORIGIN_KERNEL;
}

#endif
