/* A structured form: one in which a message is not simply a line with prefixes. */
#ifndef RDT_LOG_FORMAT_FRAMING_H
#define RDT_LOG_FORMAT_FRAMING_H

#include "log/format/emitter.h"
#include "log/format/peeled.h"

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
	/* The form's state for one source, owned by the emitter's heap. */
	void *(*create)(struct rdt_emitter *emitter);
	enum rdt_take (*take)(void *self, const struct rdt_framed_line *line);
	/* Sends all that is held. */
	void (*flush)(void *self);
	/* Optional: sends what must not wait for more input. */
	void (*pause)(void *self);
	/* Needed by a form that answers RDT_TAKE_VALUE. */
	void (*value)(void *self, struct rdt_str bytes);
};

/* To add one, write framing_NAME.c, and list it here and in both tables of framing.c. */
extern const struct rdt_framing rdt_framing_kmsg, rdt_framing_json, rdt_framing_export,
	rdt_framing_pstore, rdt_framing_dshbak;

#define RDT_FRAMING_COUNT 5
extern const struct rdt_framing *const rdt_framings[RDT_FRAMING_COUNT];
/* The names of the structured forms, for --input-form. NULL-terminated. */
extern const char *const rdt_framing_names[];

/* The journal in the state of rdt_framing_json, or NULL while an object is open. */
struct rdt_journal *rdt_framing_json_journal(void *self);

/* A bit for each of rdt_framings that may begin with the byte. */
struct rdt_framing_starts {
	uint8_t by_first_byte[UINT8_MAX + 1];
};

/* With a `form`, only the framing of that name may begin, if there is one. Returns that name then.
 */
const char *rdt_framing_starts_init(struct rdt_framing_starts *starts, const char *form);

/* The index of the framing that a line surely begins, or -1. `body` is without its margin. */
static inline int rdt_framing_begun(const struct rdt_framing_starts *starts, struct rdt_str body)
{
	for (unsigned forms = body.len ? starts->by_first_byte[(uint8_t)*body.ptr] : 0; forms;
	     forms &= forms - 1)
		if (rdt_framings[__builtin_ctz(forms)]->starts(body))
			return __builtin_ctz(forms);
	return -1;
}

/* A facility other than 0 means that a program wrote the message into the kernel's log. */
static inline enum rdt_origin rdt_framing_origin(uint64_t facility)
{
	return facility ? RDT_ORIGIN_UNKNOWN : RDT_ORIGIN_KERNEL;
}

#endif
