#include "db/write/split.h"
#include "util/clock.h"

#define MIN_WORD_DIGITS 6
#define MAX_WORD_DIGITS 16

/* Where the time stamp of dmesg, syslog or ftrace ends. It is never inside a character. */
static const char *prefix_end(struct rdt_str text)
{
	const char *at = text.ptr;
	const char *end = rdt_end_of(text);

	if (at < end && *at != '[' && *at != '<') {
		while (end - at >= 2 && (at[0] != ':' || at[1] != ' '))
			at++;
		if (end - at <= 2)
			return end;
		at += 2;
		if (*at != '[')
			return at;
	}
	const char *bracket = memchr(at, ']', (size_t)(end - at));

	return bracket ? bracket : at;
}

/* The length of "[%5d.%06d" before a "]" at the start of the text, if it shows this time, or 0. */
static size_t stamp_bytes(struct rdt_second *last, struct rdt_str text, int64_t time_us)
{
	const size_t point_to_bracket = strlen(".000000");
	int64_t fraction_us = 0;

	if (time_us < 0 || !text.len || text.ptr[0] != '[')
		return 0;
	if (!last->len || time_us < last->us || time_us - last->us >= RDT_SECOND_US) {
		int64_t seconds = time_us / RDT_SECOND_US;
		char *at = last->text + sizeof(last->text);

		last->us = seconds * RDT_SECOND_US;
		for (last->len = 1; seconds || last->len <= 5; last->len++, seconds /= 10)
			*--at = (char)(seconds || last->len == 1 ? '0' + seconds % 10 : ' ');
		*--at = '[';
	}
	if (text.len < last->len ||
	    memcmp(text.ptr, last->text + sizeof(last->text) - last->len, last->len) != 0)
		return 0;
	text = rdt_str_skip(text, last->len);
	if (text.len <= point_to_bracket || text.ptr[0] != '.' || text.ptr[point_to_bracket] != ']')
		return 0;
	for (size_t i = 1; i < point_to_bracket; i++) {
		if (!rdt_is_digit(text.ptr[i]))
			return 0;
		fraction_us = fraction_us * 10 + (text.ptr[i] - '0');
	}
	return fraction_us == time_us - last->us ? last->len + point_to_bracket : 0;
}

const char *rdt_split_begin(struct rdt_split *split, const char *at, struct rdt_second *last)
{
	split->event = (const void *)at;
	struct rdt_str text = { at + sizeof(*split->event), split->event->text_bytes };

	split->fields = (struct rdt_str){ rdt_end_of(text), split->event->field_bytes };
	size_t stamp = stamp_bytes(last, text, split->event->time_us);

	split->stamped = stamp;
	split->number = split->digits = split->pid_fields = 0;
	split->prefix = rdt_between(text.ptr, stamp ? text.ptr + stamp : prefix_end(text));
	split->before = rdt_str_skip(text, split->prefix.len);
	split->word = split->after = (struct rdt_str){ rdt_end_of(split->fields), 0 };
	return at + rdt_packed_event_bytes(split->event);
}

static const char *find_last(struct rdt_str text, struct rdt_str word)
{
	for (size_t end = text.len; end >= word.len; end--) {
		const char *at = text.ptr + end - word.len;

		if (*at == *word.ptr && !memcmp(at, word.ptr, word.len))
			return at;
	}
	return NULL;
}

/* False if the word is not hexadecimal, or not in the line. */
static bool cut_at(struct rdt_split *split, struct rdt_str word)
{
	const char *found =
		rdt_read_hex(word, &split->number) ? find_last(split->before, word) : NULL;

	if (!found)
		return false;
	split->digits = word.len;
	split->after = rdt_between(found + word.len, rdt_end_of(split->before));
	split->before = rdt_between(split->before.ptr, found);
	return true;
}

static bool find_hex(struct rdt_split *split)
{
	for (const char *at = split->fields.ptr; at < rdt_end_of(split->fields);) {
		struct rdt_cell value;

		at = rdt_unpack_value(at + sizeof(const char *), &value);
		if (value.type != RDT_TEXT)
			continue;
		struct rdt_str word = { value.text, value.len };

		if (rdt_str_starts(word, "0x"))
			word = rdt_str_skip(word, 2);
		if (word.len >= MIN_WORD_DIGITS && word.len <= MAX_WORD_DIGITS &&
		    cut_at(split, word)) {
			split->word = word;
			return true;
		}
	}
	return false;
}

/* 0 if it has none. */
static int64_t pid_of(const struct rdt_split *split)
{
	for (const char *at = split->fields.ptr; at < rdt_end_of(split->fields);) {
		struct rdt_cell value;
		const char *name;

		at = rdt_unpack_field(at, &name, &value);
		if (value.type == RDT_INT && rdt_same_name(name, "pid"))
			return value.number;
	}
	return 0;
}

/*
 * A pid is stored as if its digits were hexadecimal, so the view prints it like any other word. No
 * other number is cut out, since it may be an id that a merge has to change.
 */
static void find_pid(struct rdt_split *split)
{
	int64_t pid = pid_of(split);
	char digits[MAX_WORD_DIGITS], *end = digits + sizeof(digits), *first = end;
	uint32_t bit = 1, fields = 0;

	if (pid <= 0 || pid > INT32_MAX)
		return;
	for (int64_t rest = pid; rest; rest /= 10)
		*--first = (char)('0' + rest % 10);
	struct rdt_str word = rdt_between(first, end);

	for (const char *at = split->fields.ptr; at < rdt_end_of(split->fields); bit <<= 1) {
		struct rdt_cell value;
		const char *name;

		at = rdt_unpack_field(at, &name, &value);
		if (value.type == RDT_INT ? value.number == pid && rdt_same_name(name, "pid")
		                          : value.type == RDT_TEXT && value.len >= word.len &&
		                                    !memcmp(at - word.len, first, word.len))
			fields |= bit;
	}
	if (fields && cut_at(split, word))
		split->pid_fields = fields;
}

void rdt_split_find_word(struct rdt_split *split)
{
	if (!find_hex(split))
		find_pid(split);
}
