/* What a line's prefixes say once they are peeled, and the pieces that several readers share. */
#ifndef RDT_LOG_FORMAT_PEELED_H
#define RDT_LOG_FORMAT_PEELED_H

#include "core/record.h"
#include "log/format/dates.h"

#define RDT_MAX_HOST_BYTES 255
#define RDT_MAX_HOSTS 20000

/* Texts that the peeler and the notices know. The fast path leaves any line with one to them. */
#define RDT_KERNEL_TAG "kernel:"
#define RDT_SYSTEMD_TAG "systemd"
#define RDT_FENCE "```"
#define RDT_BANNER_START "Linux version "
#define RDT_REPEATED_START "message repeated "
#define RDT_REPEATED_END " times"
#define RDT_SUPPRESSED_END " callbacks suppressed"
#define RDT_SYSLOG_ESCAPE '#'

/* The kinds of prefix, from the outermost in. */
enum rdt_layer {
	RDT_LAYER_QUOTE = 1 << 0, /* says nothing of the line, so `layers` leaves it out */
	RDT_LAYER_LABEL = 1 << 1, /* a diff mark, file name or branch */
	RDT_LAYER_MARK = 1 << 2,
	RDT_LAYER_CI = 1 << 3,
	RDT_LAYER_HOST = 1 << 4,
	RDT_LAYER_DROPPED = 1 << 5,
	RDT_LAYER_LEVEL = 1 << 6,
	RDT_LAYER_SYSLOG = 1 << 7,
	RDT_LAYER_TALOS = 1 << 8,
	RDT_LAYER_DATE = 1 << 9,
	RDT_LAYER_TIME = 1 << 10,
	RDT_LAYER_DELTA = 1 << 11,
	RDT_LAYER_CALLER = 1 << 12,
	RDT_LAYER_TRACE = 1 << 13,
	RDT_LAYER_ENVELOPE = 1 << 14, /* a structured form stands in for the prefixes */
};

/* Those that only a log has. The outer ones can stand before any text. */
#define RDT_LOG_LAYERS (~((uint32_t)RDT_LAYER_DROPPED - 1))

/* What a line's prefixes say. */
struct rdt_prefix {
	struct rdt_str message; /* the rest, without leading blanks */
	struct rdt_str host;    /* empty if none is named */
	int64_t kernel_us;      /* since boot or on the trace's clock, or RDT_UNKNOWN */
	int64_t delta_us;       /* since the line before, or RDT_UNKNOWN */
	struct rdt_date wall;   /* local_us is RDT_UNKNOWN if there is none */
	uint32_t layers;        /* a bit for each kind of prefix peeled; 0 for a bare line */
	enum rdt_origin origin;
	enum rdt_level level;
	uint32_t caller;
	uint32_t dropped; /* messages that were lost just before this line */
	bool minute_only; /* `wall` has no seconds */
	/* Where in the line two digits of seconds stand, before any fraction; or 0. */
	struct {
		uint8_t kernel, wall, shown; /* the last is a CI system's */
	} seconds_at;
};

static inline bool rdt_prefix_is_timed(const struct rdt_prefix *prefix)
{
	return prefix->kernel_us != RDT_UNKNOWN || prefix->delta_us != RDT_UNKNOWN ||
	       prefix->wall.local_us != RDT_UNKNOWN;
}

/* Of a syslog priority, with or without its facility. */
static inline enum rdt_level rdt_level_of(uint64_t priority)
{
	if (priority % 8 <= 3)
		return RDT_LEVEL_ERROR;
	return priority % 8 <= 5 ? RDT_LEVEL_WARNING : RDT_LEVEL_INFO;
}

/* Hashes of names. One may push another out, which is then merely not known. */
struct rdt_host_set {
	uint64_t hashes[256];
	bool used;
};

/* "T123" for a task or "C1" for a CPU, as a record's caller. 0 for other text. */
static inline uint32_t rdt_take_caller(struct rdt_str *text)
{
	bool is_task = rdt_str_take(text, "T");
	uint32_t id;

	if ((!is_task && !rdt_str_take(text, "C")) || !rdt_take_number(text, &id))
		return 0;
	return id | (is_task ? 0x40000000U : 0x80000000U);
}

/* Each byte is the value of a digit. They join into pairs, then fours, and then the number. */
static inline uint32_t rdt_join_digits(uint64_t word)
{
	word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
	word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
	return (uint32_t)(word * 10000 + (word >> 32));
}

/* Reads ".104233]" as one word. */
static inline bool rdt_take_microseconds(struct rdt_str *text, uint32_t *microseconds)
{
	if (text->len < sizeof(uint64_t))
		return false;
	uint64_t word = rdt_word_at(text->ptr) ^ 0x5d3030303030302eU; /* ".000000]" */

	if ((word | (word + 0x0006060606060600U)) & 0xfff0f0f0f0f0f0ffU)
		return false;
	*microseconds = rdt_join_digits(word << 8);
	*text = rdt_str_skip(*text, sizeof(word));
	return true;
}

/* "kworker/-233 ": the name of a task, cut to 8 bytes, and its pid. Quick for any other message. */
static inline bool rdt_may_be_dumped_trace(struct rdt_str message)
{
	const uint64_t each = 0x0101010101010101U;
	uint64_t word;

	if (message.len < 24)
		return false;
	memcpy(&word, message.ptr + 1, sizeof(word));
	word ^= each * '-';
	if (!((word - each) & ~word & each * 0x80))
		return false;
	for (size_t dash = 1; dash <= sizeof(word); dash++) {
		struct rdt_str rest = rdt_str_skip(message, dash + 1);
		uint32_t pid;

		if (message.ptr[dash] == '-' && rdt_take_number(&rest, &pid) &&
		    rdt_take_blanks(&rest) && rdt_is_digit(rdt_peek(rest, 0)))
			return true;
	}
	return false;
}

static inline void rdt_prefix_none(struct rdt_str line, struct rdt_prefix *prefix)
{
	*prefix = (struct rdt_prefix){
		.message = line,
		.host = { "", 0 },
		.kernel_us = RDT_UNKNOWN,
		.delta_us = RDT_UNKNOWN,
		.wall.local_us = RDT_UNKNOWN,
	};
}

#endif
