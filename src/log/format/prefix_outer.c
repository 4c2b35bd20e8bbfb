/* What pasting, grep, CI systems and parallel shells put in front of a whole line. */
#include "log/format/prefix_table.h"

#define MAX_LABEL_BYTES 256

static bool skip_past(struct rdt_str *text, char byte)
{
	const char *found = memchr(text->ptr, byte, RDT_MIN(text->len, MAX_LABEL_BYTES));

	if (found)
		*text = rdt_str_skip(*text, (size_t)(found - text->ptr) + 1);
	return found != NULL;
}

/* "> > " */
enum rdt_peeled rdt_peel_quote(struct rdt_str *text, struct rdt_peeling *line)
{
	(void)line;
	while (rdt_str_take(text, ">"))
		*text = rdt_skip_blanks(*text);
	return RDT_PEELED_SURELY;
}

/* Backticks round a line, or a Markdown fence with the name of its language. */
enum rdt_peeled rdt_peel_backticks(struct rdt_str *text, struct rdt_peeling *line)
{
	size_t count = 0;

	(void)line;
	while (rdt_str_take(text, "`"))
		count++;
	if (count >= strlen(RDT_FENCE) && rdt_is_all(*text, rdt_is_alpha))
		text->len = 0;
	while (rdt_ends_with(*text, "`"))
		text->len--;
	*text = rdt_drop_end_blanks(*text);
	return RDT_PEELED_SURELY;
}

/* The "+" or "-" of a diff, or the bullet of a list. */
enum rdt_peeled rdt_peel_diff_mark(struct rdt_str *text, struct rdt_peeling *line)
{
	(void)line;
	*text = rdt_str_skip(*text, 1);
	return RDT_PEELED_PERHAPS;
}

static bool starts_with_day(struct rdt_str text)
{
	int64_t midnight_us;

	return rdt_take_iso_day(&text, &midnight_us);
}

/* "NN:" or "NN-" */
static bool take_line_number(struct rdt_str *text)
{
	struct rdt_str rest = *text;
	uint32_t number;

	if (starts_with_day(rest))
		return false;
	if (!rdt_take_number(&rest, &number) ||
	    (!rdt_str_take(&rest, ":") && !rdt_str_take(&rest, "-")))
		return false;
	*text = rest;
	return true;
}

/* "file:NN:", "file:" or "NN:", and for a line of context "file-NN-" or "NN-". */
enum rdt_peeled rdt_peel_grep(struct rdt_str *text, struct rdt_peeling *line)
{
	(void)line;
	if (take_line_number(text))
		return RDT_PEELED_PERHAPS;
	for (size_t at = 1; at < text->len && at < MAX_LABEL_BYTES; at++) {
		char byte = text->ptr[at];

		if (rdt_is_blank(byte))
			break;
		if (byte != ':' && byte != '-')
			continue;
		struct rdt_str rest = rdt_str_skip(*text, at + 1);
		bool numbered = take_line_number(&rest);

		if (byte == ':' ||
		    (numbered && (!rdt_is_digit(rdt_peek(rest, 0)) || starts_with_day(rest)))) {
			*text = rest;
			return numbered || !rdt_at_word_end(rest) ? RDT_PEELED_PERHAPS
			                                          : RDT_PEELED_NOTHING;
		}
	}
	return RDT_PEELED_NOTHING;
}

/* "17 ", "17 | " or "17. ", from `cat -n`, an editor or a list. */
enum rdt_peeled rdt_peel_line_number(struct rdt_str *text, struct rdt_peeling *line)
{
	uint32_t number;

	(void)line;
	if (!rdt_take_number(text, &number))
		return RDT_PEELED_NOTHING;
	bool apart = rdt_take_blanks(text);

	if (rdt_str_take(text, "|") || (!apart && rdt_str_take(text, ". ")))
		return RDT_PEELED_PERHAPS;
	return apart ? RDT_PEELED_PERHAPS : RDT_PEELED_NOTHING;
}

/* "web-1  | ", from docker compose. */
enum rdt_peeled rdt_peel_service(struct rdt_str *text, struct rdt_peeling *line)
{
	(void)line;
	(void)rdt_str_take_while(text, rdt_is_name_byte);
	return rdt_take_blanks(text) && rdt_str_take(text, "| ") ? RDT_PEELED_PERHAPS
	                                                         : RDT_PEELED_NOTHING;
}

/* "[branch] ", from a parallel stage of Jenkins. */
enum rdt_peeled rdt_peel_branch(struct rdt_str *text, struct rdt_peeling *line)
{
	(void)line;
	return skip_past(text, ']') && rdt_take_blanks(text) ? RDT_PEELED_PERHAPS
	                                                     : RDT_PEELED_NOTHING;
}

/* "[-- MARK -- Tue Mar  3 09:00:00 2026]", from a console server. */
enum rdt_peeled rdt_peel_mark(struct rdt_str *text, struct rdt_peeling *line)
{
	(void)line;
	return rdt_surely_if(rdt_str_take(text, "[-- MARK --") && skip_past(text, ']'));
}

/*
 * "2026-03-03T08:14:09.1234567Z", "[2026-03-03T08:14:09.123Z]" or "08:14:09  ". It tells when the
 * line was printed, which may be long after it was logged, so the time is not kept.
 */
enum rdt_peeled rdt_peel_ci_stamp(struct rdt_str *text, struct rdt_peeling *line)
{
	struct rdt_written_date written;
	bool bracketed = rdt_str_take(text, "["), dated = rdt_peek(*text, 2) != ':';

	if (!(dated ? rdt_take_iso_date(text, &written) : rdt_take_time_of_day(text, &written)) ||
	    !written.seconds.len || (bracketed && !rdt_str_take(text, "]")))
		return RDT_PEELED_NOTHING;
	(void)rdt_str_take(text, ":");
	if (!rdt_at_word_end(*text))
		return RDT_PEELED_NOTHING;
	line->prefix->seconds_at.shown = rdt_place_in(line->start, written.seconds.ptr);
	/* Other shapes are as likely to be part of a program's own message. */
	if (line->forced & RDT_LAYER_CI ||
	    (dated ? !written.spaced : !bracketed && rdt_str_starts(*text, "  ")))
		return RDT_PEELED_SURELY;
	return RDT_PEELED_PERHAPS;
}

/* "job<TAB>step<TAB>" before a stamp, from `gh run view --log`. */
enum rdt_peeled rdt_peel_ci_step(struct rdt_str *text, struct rdt_peeling *line)
{
	if (!skip_past(text, '\t'))
		return RDT_PEELED_NOTHING;
	if (!skip_past(text, '\t'))
		return RDT_PEELED_NOTHING;
	(void)rdt_str_take(text, "\xef\xbb\xbf");
	struct rdt_prefix before = *line->prefix;

	if (rdt_peel_ci_stamp(text, line) == RDT_PEELED_SURELY)
		return RDT_PEELED_SURELY;
	*line->prefix = before;
	return RDT_PEELED_NOTHING;
}

/* Words that programs put before a line that they pass on. */
static bool is_stream_name(struct rdt_str word)
{
	static const char *const names[] = {
		"stdout", "stderr", "dmesg", "console", "log",  "Log",   "output", "Output",
		"error",  "Error",  "ERROR", "WARNING", "INFO", "DEBUG", "Note",
	};

	for (size_t i = 0; i < RDT_COUNT(names); i++)
		if (*word.ptr == *names[i] && rdt_str_is(word, names[i]))
			return true;
	return false;
}

/* "node7: ". A device such as "mlx5_0: " has the same shape. */
enum rdt_peeled rdt_peel_host(struct rdt_str *text, struct rdt_peeling *line)
{
	struct rdt_str name = rdt_take_word(text);

	if (!rdt_ends_with(name, ":"))
		return RDT_PEELED_NOTHING;
	name.len--;
	if (!rdt_is_host_name(name))
		return RDT_PEELED_NOTHING;
	/* Only an IPv6 address has colons, and then several and no dot. */
	if (!(line->forced & RDT_LAYER_HOST) && memchr(name.ptr, ':', name.len) &&
	    (memchr(name.ptr, '.', name.len) || !rdt_is_hex(*name.ptr)))
		return RDT_PEELED_NOTHING;
	if (line->forced & RDT_LAYER_HOST ||
	    (line->shell_hosts && rdt_host_set_has(line->shell_hosts, name))) {
		line->prefix->host = name;
		return RDT_PEELED_SURELY;
	}
	if (!memchr(name.ptr, '_', name.len) && !is_stream_name(name))
		line->prefix->host = name;
	return RDT_PEELED_PERHAPS;
}
