/* The prefixes of the kernel's console, and of dmesg and its like. */
#include "log/format/prefix_table.h"

#define MAX_PRIORITY 191 /* facility 23, level 7 */
#define MAX_DATE_BYTES 96
#define LISTED(name) name,

static bool take_signed_seconds(struct rdt_str *text, int64_t *time_us)
{
	bool negative = rdt_str_take(text, "-");

	if (!rdt_take_seconds(text, time_us))
		return false;
	if (negative)
		*time_us = -*time_us;
	return true;
}

/* "<    0.500000>". journalctl puts a blank or a star before the end. */
static bool take_delta(struct rdt_str *text, int64_t *delta_us)
{
	if (!rdt_str_take(text, "<"))
		return false;
	*text = rdt_skip_blanks(*text);
	if (!take_signed_seconds(text, delta_us))
		return false;
	*text = rdt_skip_blanks(*text);
	(void)rdt_str_take(text, "*");
	return rdt_str_take(text, ">");
}

/* "[  812.104233]", "[812.104]" or "[  812.104233 <    0.500000>]" */
enum rdt_peeled rdt_peel_stamp(struct rdt_str *text, struct rdt_peeling *line)
{
	int64_t time_us, delta_us;

	*text = rdt_str_skip(*text, 1);
	bool padded = rdt_take_blanks(text);
	size_t digits = rdt_take_seconds(text, &time_us);

	if (!digits)
		return RDT_PEELED_NOTHING;
	const char *seconds = text->ptr - digits - strlen("07.");

	if (rdt_take_blanks(text) && rdt_peek(*text, 0) == '<' && !take_delta(text, &delta_us))
		return RDT_PEELED_NOTHING;
	if (!rdt_str_take(text, "]"))
		return RDT_PEELED_NOTHING;
	/* Programs print "[0.5]" and "[0.125]" as lists of one number. */
	if (digits != 6 && !padded && (digits < 2 || !text->len || !rdt_is_blank(*text->ptr)))
		return RDT_PEELED_NOTHING;
	line->prefix->kernel_us = time_us;
	line->prefix->seconds_at.kernel = rdt_place_in(line->start, seconds);
	return rdt_from_kernel(line);
}

/* "[  +0.500000]" or "[<    0.500000>]" */
enum rdt_peeled rdt_peel_delta(struct rdt_str *text, struct rdt_peeling *line)
{
	int64_t delta_us;

	*text = rdt_skip_blanks(rdt_str_skip(*text, 1));
	if (rdt_peek(*text, 0) == '<') {
		if (!take_delta(text, &delta_us))
			return RDT_PEELED_NOTHING;
	} else {
		bool negative = rdt_str_take(text, "-");

		if ((!negative && !rdt_str_take(text, "+")) ||
		    rdt_take_seconds(text, &delta_us) != 6)
			return RDT_PEELED_NOTHING;
		delta_us = negative ? -delta_us : delta_us;
	}
	if (!rdt_str_take(text, "]"))
		return RDT_PEELED_NOTHING;
	line->prefix->delta_us = delta_us;
	return rdt_from_kernel(line);
}

/* "[  T123]" or "[    C1]" */
enum rdt_peeled rdt_peel_caller(struct rdt_str *text, struct rdt_peeling *line)
{
	*text = rdt_skip_blanks(rdt_str_skip(*text, 1));
	uint32_t caller = rdt_take_caller(text);

	if (!caller || !rdt_str_take(text, "]"))
		return RDT_PEELED_NOTHING;
	line->prefix->caller = caller;
	return rdt_from_kernel(line);
}

/* "<3>", which over TCP may follow a count of bytes. */
enum rdt_peeled rdt_peel_level(struct rdt_str *text, struct rdt_peeling *line)
{
	uint32_t number;
	bool counted = rdt_take_number(text, &number);

	if ((counted && !rdt_str_take(text, " ")) || !rdt_str_take(text, "<") ||
	    !rdt_take_number(text, &number) || number > MAX_PRIORITY || !rdt_str_take(text, ">"))
		return RDT_PEELED_NOTHING;
	(void)rdt_from_kernel(line);
	line->prefix->level = rdt_level_of(number);
	return counted ? RDT_PEELED_PERHAPS : RDT_PEELED_SURELY;
}

/* Unrolled, each test is of a constant. */
__attribute__((always_inline)) static inline bool
take_one_of(struct rdt_str *text, const char *const *words, size_t count)
{
	char first = rdt_peek(*text, 0);

#pragma GCC unroll 16
	for (size_t i = 0; i < count; i++)
		if (first == *words[i] && rdt_str_take(text, words[i]))
			return true;
	return false;
}

bool rdt_take_facility_and_level(struct rdt_str *text, char separator, enum rdt_level *level)
{
	static const char *const facilities[] = { RDT_FACILITIES(LISTED) };
	static const char *const infos[] = { "info", "debug" };
	static const char *const warnings[] = { "warning", "warn", "notice" };
	static const char *const errors[] = { "error", "err", "crit", "alert", "emerg" };
	enum rdt_level named = RDT_LEVEL_INFO;
	struct rdt_str rest = *text;
	uint64_t number;

	if (!take_one_of(&rest, facilities, RDT_COUNT(facilities)))
		return false;
	(void)rdt_take_digits(&rest, &number);
	rest = rdt_skip_blanks(rest);
	if (rdt_peek(rest, 0) != separator)
		return false;
	rest = rdt_skip_blanks(rdt_str_skip(rest, 1));
	if (take_one_of(&rest, warnings, RDT_COUNT(warnings)))
		named = RDT_LEVEL_WARNING;
	else if (take_one_of(&rest, errors, RDT_COUNT(errors)))
		named = RDT_LEVEL_ERROR;
	else if (!take_one_of(&rest, infos, RDT_COUNT(infos)))
		return false;
	if (separator == ':') {
		rest = rdt_skip_blanks(rest);
		if (!rdt_str_take(&rest, ":"))
			return false;
	}
	if (!rdt_at_word_end(rest))
		return false;
	*text = rest;
	*level = named;
	return true;
}

/* "kern  :err   :" */
enum rdt_peeled rdt_peel_level_names(struct rdt_str *text, struct rdt_peeling *line)
{
	return rdt_take_facility_and_level(text, ':', &line->prefix->level) ? rdt_from_kernel(line)
	                                                                    : RDT_PEELED_NOTHING;
}

/* "[Tue Mar  3 09:14:07 2026]" in any locale, perhaps with a delta, or "[Mar 3 09:14]" */
enum rdt_peeled rdt_peel_local_date(struct rdt_str *text, struct rdt_peeling *line)
{
	const char *end = memchr(text->ptr, ']', RDT_MIN(text->len, MAX_DATE_BYTES));
	struct rdt_written_date written;

	if (!end)
		return RDT_PEELED_NOTHING;
	struct rdt_str inside = { text->ptr + 1, (size_t)(end - text->ptr) - 1 };
	const char *delta = memchr(inside.ptr, '<', inside.len);

	if (delta && end[-1] == '>')
		inside.len = (size_t)(delta - inside.ptr);
	if (!memchr(inside.ptr, ':', inside.len) || !rdt_read_local_date(inside, &written))
		return RDT_PEELED_NOTHING;
	*text = rdt_str_skip(*text, (size_t)(end - text->ptr) + 1);
	rdt_set_wall(line, &written);
	line->prefix->minute_only = !written.seconds.len;
	return rdt_from_kernel(line);
}

/* "2026-03-03T09:14:07,104233+01:00" */
enum rdt_peeled rdt_peel_iso_date(struct rdt_str *text, struct rdt_peeling *line)
{
	struct rdt_written_date written;

	if (rdt_peek(*text, 19) != ',' || !rdt_take_iso_date(text, &written) || written.spaced ||
	    written.fraction_digits != 6 || !rdt_at_word_end(*text))
		return RDT_PEELED_NOTHING;
	rdt_set_wall(line, &written);
	return rdt_from_kernel(line);
}

/* "kern: warning: [2026-03-03T09:14:07.104233812Z]:" */
enum rdt_peeled rdt_peel_talos(struct rdt_str *text, struct rdt_peeling *line)
{
	struct rdt_written_date written;
	bool kernel = rdt_str_starts(*text, "kern");

	if (!rdt_take_facility_and_level(text, ':', &line->prefix->level) ||
	    !rdt_str_take(text, " [") || !rdt_take_iso_date(text, &written) ||
	    !rdt_str_take(text, "]:"))
		return RDT_PEELED_NOTHING;
	rdt_set_wall(line, &written);
	line->prefix->origin = kernel ? RDT_ORIGIN_KERNEL : RDT_ORIGIN_PROGRAM;
	return RDT_PEELED_SURELY;
}

/* "** 37 printk messages dropped **". Older kernels print the next message on the same line. */
enum rdt_peeled rdt_peel_dropped(struct rdt_str *text, struct rdt_peeling *line)
{
	uint32_t count;

	if (!rdt_str_take(text, "** ") || !rdt_take_number(text, &count) ||
	    !rdt_str_take(text, " printk messages dropped **"))
		return RDT_PEELED_NOTHING;
	line->prefix->dropped = count;
	return RDT_PEELED_SURELY;
}
