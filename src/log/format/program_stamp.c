#include "log/format/program_stamp.h"

#define MAX_LABELS 6
#define MAX_LABEL_BYTES 64
#define ASCTIME_BYTES 24

/* glog's "E0305 09:10:02.123456" or "E20260305 ...", and PyTorch's "E305 09:10:02.123456789". */
static bool take_glog(struct rdt_str text, struct rdt_date *date)
{
	struct rdt_written_date written;
	uint64_t day;

	if (!rdt_is_digit(rdt_peek(text, 1)) || !rdt_is_alpha(*text.ptr) ||
	    !strchr("VDIWEFC", *text.ptr))
		return false;
	text = rdt_str_skip(text, 1);
	size_t digits = rdt_take_digits(&text, &day);

	if ((digits != 3 && digits != 4 && (digits != 8 || day < 19700101 || day > 29991231)) ||
	    !rdt_str_take(&text, " ") || !rdt_take_time_of_day(&text, &written) ||
	    !written.fraction_digits)
		return false;
	*date = written.date;
	rdt_date_set_day(date, (uint32_t)(day / 10000), (uint32_t)(day / 100 % 100),
	                 (uint32_t)(day % 100));
	return date->local_us != RDT_UNKNOWN;
}

/* UCX's "1772525647.104233]" */
static bool take_epoch(struct rdt_str text, struct rdt_date *date)
{
	struct rdt_written_date written;

	if (!rdt_take_epoch(&text, &written) || !rdt_str_take(&text, "]"))
		return false;
	*date = written.date;
	return true;
}

/* "03-05 09:10:02", after the name of a level. */
static bool take_yearless(struct rdt_str text, struct rdt_date *date)
{
	struct rdt_written_date written;
	uint64_t month, day;

	if (rdt_take_digits(&text, &month) != 2 || !rdt_str_take(&text, "-") ||
	    rdt_take_digits(&text, &day) != 2 || !rdt_str_take(&text, " ") ||
	    !rdt_take_time_of_day(&text, &written) || !written.seconds.len)
		return false;
	*date = written.date;
	rdt_date_set_day(date, 0, (uint32_t)month, (uint32_t)day);
	return date->local_us != RDT_UNKNOWN;
}

/* "Thu Mar  5 09:10:02 2026", which horovodrun and mpirun put right before a rank's label. */
static bool take_asctime(struct rdt_str text, struct rdt_date *date)
{
	struct rdt_written_date written;

	if (rdt_peek(text, ASCTIME_BYTES) != '[' || text.ptr[strlen("Thu")] != ' ')
		return false;
	text = rdt_str_skip(rdt_first_bytes(text, ASCTIME_BYTES), strlen("Thu "));
	if (!rdt_take_syslog_date(&text, &written) || text.len)
		return false;
	*date = written.date;
	return date->local_us != RDT_UNKNOWN;
}

/* NCCL's "node7:4711:4790 [0]" */
static bool starts_with_thread(struct rdt_str text)
{
	const char *colon = memchr(text.ptr, ':', text.len);
	uint32_t id;

	if (!colon)
		return false;
	text = rdt_str_skip(text, (size_t)(colon - text.ptr) + 1);
	return rdt_take_number(&text, &id) && rdt_str_take(&text, ":") &&
	       rdt_take_number(&text, &id) && rdt_str_take(&text, " [");
}

/* Takes a CI system's stamp off `text`: that tells when a line was shown, not when it was made. */
static enum rdt_program_stamp take_iso(struct rdt_str *text, struct rdt_date *date)
{
	struct rdt_written_date written;
	struct rdt_str rest = *text;
	bool bracketed = rdt_str_take(&rest, "[");

	if (!rdt_take_iso_date(&rest, &written) || !written.seconds.len)
		return RDT_STAMP_NONE;
	bracketed = bracketed && rdt_str_take(&rest, "]");
	if (written.zulu && !written.spaced) {
		*text = rdt_skip_blanks(rest);
		return RDT_STAMP_NONE;
	}
	*date = written.date;
	/* Python's logging has a comma, and Slurm has milliseconds in brackets. */
	if (written.comma || (bracketed && written.fraction_digits && !written.date.has_zone) ||
	    (bracketed && starts_with_thread(rest)))
		return RDT_STAMP_LOGGER;
	return RDT_STAMP_PLAIN;
}

static bool is_level(struct rdt_str word)
{
	return rdt_str_is(word, "INFO") || rdt_str_is(word, "WARNING") ||
	       rdt_str_is(word, "ERROR") || rdt_str_is(word, "DEBUG") ||
	       rdt_str_is(word, "CRITICAL");
}

/* "[rank3]:", "[1,0]<stderr>:", "(Worker pid=7)", "12:", "node7:" or "ERROR" */
static bool take_label(struct rdt_str *text, bool *level)
{
	size_t most = RDT_MIN(text->len, MAX_LABEL_BYTES), len = 0;
	char first = *text->ptr;

	*level = false;
	if (first == '[' || first == '(' || first == '<') {
		const char *end = memchr(text->ptr, first == '(' ? ')' : first + 2, most);

		if (!end)
			return false;
		len = (size_t)(end - text->ptr) + 1;
	} else {
		while (len < most && text->ptr[len] != ':' && text->ptr[len] != ' ')
			len++;
		*level = is_level((struct rdt_str){ text->ptr, len });
		if (!*level && rdt_peek(*text, len) != ':')
			return false;
	}
	*text = rdt_str_skip(*text, len);
	(void)rdt_str_take(text, ":");
	*text = rdt_skip_blanks(*text);
	return true;
}

/* A number and a blank, such as the id of NCCL's thread, begin no label or stamp. */
static const char *after_number(struct rdt_str text)
{
	return rdt_str_take_while(&text, rdt_is_digit).len && rdt_str_take(&text, " ") ? text.ptr
	                                                                               : NULL;
}

enum rdt_program_stamp rdt_find_program_stamp(struct rdt_str line, struct rdt_date *date,
                                              size_t *seen)
{
	const char *start = line.ptr;
	bool after_level = false;

	*seen = SIZE_MAX;
	line = rdt_skip_margin(line);
	if (take_asctime(line, date))
		return RDT_STAMP_LOGGER;
	for (int i = 0; i <= MAX_LABELS && line.len; i++) {
		struct rdt_str inside = line;
		bool bracketed = rdt_str_take(&inside, "[");

		if (take_glog(inside, date) || (bracketed && take_epoch(inside, date)) ||
		    (after_level && take_yearless(inside, date)))
			return RDT_STAMP_LOGGER;
		if (rdt_peek(inside, 4) == '-') {
			size_t before = line.len;
			enum rdt_program_stamp stamp = take_iso(&line, date);

			if (stamp)
				return after_level ? RDT_STAMP_LOGGER : stamp;
			if (line.len < before)
				continue;
		}
		if (!take_label(&line, &after_level)) {
			const char *end = after_number(line);

			*seen = end ? (size_t)(end - start) : SIZE_MAX;
			break;
		}
	}
	return RDT_STAMP_NONE;
}

enum rdt_program_stamp rdt_read_program_stamp(struct rdt_str line, struct rdt_date *date)
{
	size_t seen;

	return rdt_find_program_stamp(line, date, &seen);
}
