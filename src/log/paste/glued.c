#include "log/paste/glued.h"

/* Of the places in one line, so many at each end are put to the rules. */
#define TRIED_AT_EACH_END ((size_t)4)
#define MAX_DATE_BYTES 48
#define MAX_HEADER_BYTES 128

static bool is_noise(char byte)
{
	return (signed char)byte < ' ' && byte != '\t';
}

/* A byte at which a stamp, a tag or a progress bar may end, or noise. It has a byte after it. */
static inline bool is_marker(const char *at)
{
	return *at == ']' || *at == '%' || (signed char)*at < ' ' || (*at == '.' && at[1] == '.') ||
	       (*at == 'l' && at[1] == ':');
}

#ifdef __SSE2__
static inline __m128i equal(__m128i bytes, char byte)
{
	return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte));
}

static inline unsigned markers_at(const char *at)
{
	__m128i bytes = _mm_loadu_si128((const void *)at);
	__m128i after = _mm_loadu_si128((const void *)(at + 1));

	return (unsigned)_mm_movemask_epi8(
		equal(bytes, ']') | equal(bytes, '%') | _mm_cmplt_epi8(bytes, _mm_set1_epi8(' ')) |
		(equal(bytes, '.') & equal(after, '.')) | (equal(bytes, 'l') & equal(after, ':')));
}
#endif

/* The first marker from `at` on that is not the message's last byte, or NULL. */
static inline const char *find_marker(struct rdt_str message, const char *at)
{
	const char *end = message.ptr + message.len;

#ifdef __SSE2__
	if (message.len > 16) {
		unsigned markers;

		for (; end - at > 16; at += 16)
			if ((markers = markers_at(at)))
				return at + __builtin_ctz(markers);
		markers = markers_at(end - 17) >> (17 - (end - at));
		return markers ? at + __builtin_ctz(markers) : NULL;
	}
#endif
	for (; end - at > 1; at++)
		if (is_marker(at))
			return at;
	return NULL;
}

/* The start of the "[  812.104233]" that `close` ends, or NULL. */
static const char *stamp_start(struct rdt_str message, const char *close)
{
	const char *at = close, *point;

	while (at > message.ptr && rdt_is_digit(at[-1]))
		at--;
	if (close - at != 6 || at == message.ptr || *--at != '.')
		return NULL;
	for (point = at; at > message.ptr && rdt_is_digit(at[-1]);)
		at--;
	if (at == point || point - at > RDT_MAX_DIGITS)
		return NULL;
	while (at > message.ptr && at[-1] == ' ')
		at--;
	return at > message.ptr && at[-1] == '[' ? at - 1 : NULL;
}

/* The start of the "[Tue Mar  3 09:14:07 2026]" that `close` ends, or NULL. */
static const char *date_start(struct rdt_str message, const char *close)
{
	size_t len = (size_t)(close - message.ptr);

	if (len < 16 || close[-5] != ' ' || close[-8] != ':' || close[-11] != ':')
		return NULL;
	len = RDT_MIN(len, MAX_DATE_BYTES);
	return memrchr(close - len, '[', len);
}

/*
 * Whether a line could begin at or near the marker at `*marker`, which moves past what was looked
 * at. After a kernel stamp only another stamp or noise counts: fast/alike.c looks for nothing
 * else.
 */
static bool junction_at(const struct rdt_prefix *prefix, const char **marker,
                        struct rdt_junction *junction)
{
	struct rdt_str message = prefix->message;
	const char *at = (*marker)++, *end = message.ptr + message.len;
	const char *start = *at == ']' ? stamp_start(message, at) : NULL;

	if (is_noise(*at)) {
		while (*marker < end && is_noise(**marker))
			++*marker;
		*junction = (struct rdt_junction){ at, *marker };
		return true;
	}
	if (!start && prefix->kernel_us != RDT_UNKNOWN)
		return false;
	if (!start && *at == ']')
		start = date_start(message, at);
	if (*at == 'l' && at - message.ptr > 5 && !memcmp(at - 6, " kernel", 7))
		start = at - 5;
	if (start) {
		*junction = (struct rdt_junction){ start, start };
		/* A stamp after a quote mark is quoted, and begins no line. */
		return start > message.ptr && !strchr("\"'`", start[-1]);
	}
	/* What a program prints to show its progress ends so. */
	if (*at == '.') {
		while (*marker < end && **marker == '.')
			++*marker;
		if (*marker - at < 3)
			return false;
		while (*marker < end && **marker == ' ')
			++*marker;
	} else if (*at != ']' && *at != '%') {
		return false;
	}
	*junction = (struct rdt_junction){ *marker, *marker };
	return *marker < end && rdt_is_alpha(**marker);
}

static inline bool next_junction(const struct rdt_prefix *prefix, const char **from,
                                 struct rdt_junction *junction)
{
	while ((*from = find_marker(prefix->message, *from)))
		if (junction_at(prefix, from, junction))
			return true;
	return false;
}

bool rdt_may_be_glued(const struct rdt_prefix *prefix)
{
	const char *from = prefix->message.ptr;
	struct rdt_junction junction;

	return next_junction(prefix, &from, &junction);
}

bool rdt_find_sure_junction(const struct rdt_prefix *prefix, struct rdt_junction *junction)
{
	struct rdt_str message = prefix->message;
	const char *end = message.ptr + message.len;

	if (prefix->kernel_us == RDT_UNKNOWN)
		return false;
	for (const char *close = message.ptr; (close = memchr(close, ']', (size_t)(end - close)));
	     close++) {
		const char *start = stamp_start(message, close);

		/* After a blank or a quote, a message may be telling of a time. */
		if (start && start > message.ptr && close - start >= 13 &&
		    !strchr(" \t\"'>=:([", start[-1]) && end - close > 1 && close[1] == ' ') {
			*junction = (struct rdt_junction){ start, start };
			return true;
		}
	}
	return false;
}

/* Moves a junction at "kernel:" back to the date of its syslog header, if it has one. */
static void take_in_header(struct rdt_str message, struct rdt_junction *junction)
{
	struct rdt_str tail = rdt_str_skip(message, (size_t)(junction->next - message.ptr));

	if (!rdt_str_starts(tail, RDT_KERNEL_TAG))
		return;
	for (int back = 0; back < MAX_HEADER_BYTES && tail.ptr > message.ptr + 1; back++) {
		tail = (struct rdt_str){ tail.ptr - 1, tail.len + 1 };
		struct rdt_prefix prefix = rdt_prefix_of(tail);

		if (prefix.layers & RDT_LAYER_SYSLOG && prefix.wall.local_us != RDT_UNKNOWN) {
			*junction = (struct rdt_junction){ tail.ptr, tail.ptr };
			return;
		}
	}
}

static bool hides_a_message(struct rdt_str message, const struct rdt_meaning *whole,
                            const struct rdt_lookup *lookup, struct rdt_junction junction)
{
	struct rdt_str before = { message.ptr, (size_t)(junction.end - message.ptr) };
	struct rdt_str after = rdt_str_skip(message, (size_t)(junction.next - message.ptr));
	struct rdt_meaning head = rdt_meaning_of(lookup, rdt_drop_end_blanks(before));
	struct rdt_meaning tail = rdt_meaning_of(lookup, rdt_prefix_of(after).message);

	return (rdt_meaning_loses(whole, &tail) ||
	        (!head.generic && rdt_meaning_loses(whole, &head))) &&
	       !rdt_meaning_spans(whole, &head, &tail);
}

bool rdt_find_known_junction(const struct rdt_prefix *prefix, const struct rdt_lookup *lookup,
                             struct rdt_junction *junction)
{
	struct rdt_meaning whole = rdt_meaning_of(lookup, prefix->message);
	const char *from = prefix->message.ptr;
	size_t count = 0;

	while (next_junction(prefix, &from, junction))
		count++;
	from = prefix->message.ptr;
	for (size_t i = 0; i < count && next_junction(prefix, &from, junction); i++) {
		if ((i < TRIED_AT_EACH_END || count - i <= TRIED_AT_EACH_END) &&
		    hides_a_message(prefix->message, &whole, lookup, *junction)) {
			take_in_header(prefix->message, junction);
			return true;
		}
	}
	return false;
}
