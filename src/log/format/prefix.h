/* Peels what consoles, log tools and pasting put in front of a message. */
#ifndef RDT_LOG_FORMAT_PREFIX_H
#define RDT_LOG_FORMAT_PREFIX_H

#include "core/record.h"
#include "log/format/dates.h"

#define RDT_MAX_HOST_BYTES 255
#define RDT_MAX_MEMO_BYTES 160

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
	uint32_t caller;
	uint32_t dropped; /* messages that were lost just before this line */
	bool minute_only; /* `wall` has no seconds */
};

static inline bool rdt_prefix_is_timed(const struct rdt_prefix *prefix)
{
	return prefix->kernel_us != RDT_UNKNOWN || prefix->delta_us != RDT_UNKNOWN ||
	       prefix->wall.local_us != RDT_UNKNOWN;
}

/* Hashes of names. One may push another out, which is then merely not known. */
struct rdt_host_set {
	uint64_t hashes[256];
	bool used;
};

/* A dated header. The next mostly differs in its seconds alone. */
struct rdt_header_memo {
	char text[RDT_MAX_MEMO_BYTES];
	size_t len, seconds_at, seconds_len, host_at;
	struct rdt_prefix prefix; /* at second 0 */
};

/* What the lines so far tell about the next. */
struct rdt_peeler {
	uint32_t allowed; /* layers */
	uint32_t forced;  /* layers that the user vouches for */
	char host[RDT_MAX_HOST_BYTES];
	size_t host_len;
	struct rdt_host_set shell_hosts; /* that pdsh has named before a sure prefix */
	struct rdt_header_memo kernel;   /* of the last kernel line with a date */
	struct rdt_header_memo program;  /* of the last program's line in syslog, up to its host */
};

/* The name of the form at `index`, for --input-form; NULL after the last. */
const char *rdt_prefix_form_name(size_t index);
/* Any `form` but one of those names, NULL included, has every form detected. */
void rdt_peeler_init(struct rdt_peeler *peeler, const char *form);
void rdt_peeler_peel(struct rdt_peeler *peeler, struct rdt_str line, struct rdt_prefix *prefix);

/*
 * Takes the prefix of an ordinary line that another peeler found, knowing no host. False if this
 * one might have found another.
 */
bool rdt_peeler_accept(struct rdt_peeler *peeler, const struct rdt_prefix *prefix);

/* Peels a line on its own. */
void rdt_prefix_peel(struct rdt_str line, struct rdt_prefix *prefix);
/* Takes a stamp, caller and trace header off prefix->message, which is the kernel's. */
void rdt_prefix_peel_stamp(struct rdt_prefix *prefix);

/* Reads ".104233]" as one word, since nearly every line of a big log comes through here. */
static inline bool rdt_take_microseconds(struct rdt_str *text, uint32_t *microseconds)
{
	uint64_t word;

	if (text->len < sizeof(word))
		return false;
	memcpy(&word, text->ptr, sizeof(word));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	word = __builtin_bswap64(word);
#endif
	word ^= 0x5d3030303030302eU; /* ".000000]" */
	if ((word | (word + 0x0006060606060600U)) & 0xfff0f0f0f0f0f0ffU)
		return false;
	/* Digits join into pairs, pairs into fours, and fours into the number. */
	word <<= 8;
	word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
	word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
	*microseconds = (uint32_t)(word * 10000 + (word >> 32));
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

/* An rdt_line_splitter. */
struct rdt_str rdt_prefix_split(struct rdt_str line, struct rdt_str *host);

#endif
