#include "log/format/dates.h"

#define MAX_NAME_BYTES 24
#define LEAP_YEAR 2000

/* How glibc's locales begin each month's abbreviation, in lower case. Longer ones win. */
static const char *const month_names[12] = {
	"jan ene gen sty led tammi oca янв січ",
	"feb fév fev lut úno helmi şub Şub фев лют",
	"mar mär mrz mrt maa már bře мар бер",
	"apr avr abr ápr kwi dub huhti nis апр кві",
	"may mai mag mei maj máj kvě touko мая май тра",
	"jun juin giu jún cze čen kesä haz июн чер",
	"jul juil lug júl lip čec heinä tem июл лип",
	"aug aoû ago sie srp elo ağu авг сер",
	"sep set sze wrz zář syys eyl сен вер",
	"oct okt ott out paź říj loka eki окт жов",
	"nov lis marras kas ноя лис",
	"dec déc dez dic des gru pro joulu ara дек гру",
};

bool rdt_is_leap_year(int32_t year)
{
	return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int64_t rdt_new_year_us(int32_t year)
{
	int64_t past = (int64_t)year - 1;

	return (past * 365 + past / 4 - past / 100 + past / 400 - 719162) * RDT_DAY_US;
}

int32_t rdt_year_of(int64_t time_us)
{
	int32_t year = 1969 + (int32_t)(time_us / (366 * RDT_DAY_US));

	while (rdt_new_year_us(year + 1) <= time_us)
		year++;
	return year;
}

int64_t rdt_time_of_year(int64_t time_us)
{
	int32_t year = rdt_year_of(time_us);

	time_us -= rdt_new_year_us(year);
	return time_us >= 59 * RDT_DAY_US && !rdt_is_leap_year(year) ? time_us + RDT_DAY_US
	                                                             : time_us;
}

/* Year 0 stands for none. RDT_UNKNOWN if there is no such day. */
static int64_t midnight_of(uint32_t year, uint32_t month, uint32_t day)
{
	static const uint16_t before[] = { 0,   31,  60,  91,  121, 152, 182,
		                           213, 244, 274, 305, 335, 366 };
	bool leap = rdt_is_leap_year(year ? (int32_t)year : LEAP_YEAR);

	if (month < 1 || month > 12 || day < 1 ||
	    day + before[month - 1] + (month == 2 && !leap) > before[month])
		return RDT_UNKNOWN;
	int64_t days = before[month - 1] + day - 1 - (month > 2 && !leap);

	return days * RDT_DAY_US + (year ? rdt_new_year_us((int32_t)year) : 0);
}

void rdt_date_set_day(struct rdt_date *date, uint32_t year, uint32_t month, uint32_t day)
{
	int64_t midnight_us = midnight_of(year, month, day);

	date->local_us = midnight_us == RDT_UNKNOWN ? RDT_UNKNOWN : date->local_us + midnight_us;
	date->has_year = year != 0;
}

static bool starts_folded(struct rdt_str word, struct rdt_str start)
{
	if (word.len < start.len)
		return false;
	for (size_t i = 0; i < start.len; i++)
		if ((rdt_is_alpha(word.ptr[i]) ? word.ptr[i] | 0x20 : word.ptr[i]) != start.ptr[i])
			return false;
	return true;
}

/* From 1, or 0 for a word that is no month. */
static uint32_t month_named(struct rdt_str word)
{
	uint32_t month = 0;
	size_t longest = 0;

	for (uint32_t i = 0; i < 12 && word.len == 3; i++)
		if (starts_folded(word, (struct rdt_str){ month_names[i], 3 }))
			return i + 1;
	for (uint32_t i = 0; i < 12; i++)
		for (struct rdt_str names = rdt_str_of(month_names[i]); names.len;) {
			struct rdt_str name = rdt_take_word(&names);

			names = rdt_skip_blanks(names);
			if (name.len > longest && starts_folded(word, name)) {
				month = i + 1;
				longest = name.len;
			}
		}
	return month;
}

static bool is_letter(char c)
{
	return rdt_is_alpha(c) || (unsigned char)c >= 0x80;
}

static struct rdt_str take_name(struct rdt_str *text)
{
	struct rdt_str head = rdt_first_bytes(*text, MAX_NAME_BYTES);
	struct rdt_str name = rdt_str_take_while(&head, is_letter);

	*text = rdt_str_skip(*text, name.len);
	return name;
}

static bool take_month_character(struct rdt_str *text)
{
	return rdt_str_take(text, "月") || rdt_str_take(text, "월");
}

static inline bool take_pair(struct rdt_str *text, uint32_t most, uint32_t *number)
{
	if (text->len < 2 || !rdt_is_digit(text->ptr[0]) || !rdt_is_digit(text->ptr[1]))
		return false;
	*number = (uint32_t)(text->ptr[0] - '0') * 10 + (uint32_t)(text->ptr[1] - '0');
	*text = rdt_str_skip(*text, 2);
	return *number <= most;
}

/* Leaves the text alone on failure. */
static bool take_year(struct rdt_str *text, uint32_t *year)
{
	struct rdt_str rest = *text;
	uint64_t number;

	if (rdt_take_digits(&rest, &number) != 4 || number < 1900 || number > 2999)
		return false;
	*year = (uint32_t)number;
	*text = rest;
	return true;
}

bool rdt_take_time_of_day(struct rdt_str *text, struct rdt_written_date *out)
{
	uint32_t hour, minute, second = 0;
	int64_t fraction_us = 0;

	if (!take_pair(text, 23, &hour) || !rdt_str_take(text, ":") ||
	    !take_pair(text, 59, &minute))
		return false;
	*out = (struct rdt_written_date){ .seconds = { text->ptr, 0 } };
	if (rdt_str_take(text, ":")) {
		out->seconds.ptr = text->ptr;
		if (!take_pair(text, 60, &second))
			return false;
		if (rdt_is_digit(rdt_peek(*text, 1)) && (*text->ptr == '.' || *text->ptr == ',')) {
			out->comma = *text->ptr == ',';
			*text = rdt_str_skip(*text, 1);
			out->fraction_digits = rdt_take_fraction(text, &fraction_us);
		}
		out->seconds.len = (size_t)(text->ptr - out->seconds.ptr);
	}
	out->date.local_us = ((hour * 60 + minute) * 60 + second) * RDT_SECOND_US + fraction_us;
	return true;
}

bool rdt_take_iso_day(struct rdt_str *text, int64_t *midnight_us)
{
	uint32_t year, month, day;

	if (!take_year(text, &year) || !rdt_str_take(text, "-") || !take_pair(text, 12, &month) ||
	    !rdt_str_take(text, "-") || !take_pair(text, 31, &day))
		return false;
	*midnight_us = midnight_of(year, month, day);
	return *midnight_us != RDT_UNKNOWN;
}

/* "+01:00", "+0100" or "+01", if one is there. */
static void take_zone(struct rdt_str *text, struct rdt_date *date)
{
	struct rdt_str rest = *text;
	bool west = rdt_str_take(&rest, "-");
	uint32_t hours, minutes = 0;

	if ((!west && !rdt_str_take(&rest, "+")) || !take_pair(&rest, 23, &hours))
		return;
	if (rdt_peek(rest, 0) == ':' && rdt_is_digit(rdt_peek(rest, 1)))
		rest = rdt_str_skip(rest, 1);
	if (rdt_is_digit(rdt_peek(rest, 0)) && !take_pair(&rest, 59, &minutes))
		return;
	date->zone_s = (int32_t)(hours * 60 + minutes) * (west ? -60 : 60);
	date->has_zone = true;
	*text = rest;
}

bool rdt_take_iso_date(struct rdt_str *text, struct rdt_written_date *out)
{
	int64_t midnight_us;

	if (!rdt_take_iso_day(text, &midnight_us))
		return false;
	bool spaced = rdt_str_take(text, " ");

	if ((!spaced && !rdt_str_take(text, "T")) || !rdt_take_time_of_day(text, out))
		return false;
	out->spaced = spaced;
	out->date.local_us += midnight_us;
	out->date.has_year = true;
	out->zulu = out->date.has_zone = rdt_str_take(text, "Z");
	if (!out->zulu)
		take_zone(text, &out->date);
	return true;
}

bool rdt_take_syslog_date(struct rdt_str *text, struct rdt_written_date *out)
{
	struct rdt_str name = take_name(text);
	uint32_t year = 0, month = 0, day;

	if (!name.len && !(rdt_take_number(text, &month) && take_month_character(text)))
		return false;
	(void)rdt_str_take(text, ".");
	if (!rdt_take_blanks(text) || !rdt_take_number(text, &day) || day > 31 ||
	    !rdt_take_blanks(text))
		return false;
	if (take_year(text, &year))
		*text = rdt_skip_blanks(*text);
	if (!rdt_take_time_of_day(text, out) || !out->seconds.len)
		return false;

	struct rdt_str rest = *text;
	uint32_t late_year;

	if (!year && rdt_str_take(&rest, " ") && take_year(&rest, &late_year) &&
	    rdt_at_word_end(rest)) {
		year = late_year;
		*text = rest;
	}
	rdt_date_set_day(&out->date, year, name.len ? month_named(name) : month, day);
	return true;
}

bool rdt_take_full_date(struct rdt_str *text, struct rdt_written_date *out)
{
	if (!take_name(text).len)
		return false;
	(void)rdt_str_take(text, ".");
	if (!rdt_str_take(text, " ") || !rdt_take_iso_date(text, out) || !rdt_str_take(text, " "))
		return false;

	struct rdt_str zone = rdt_take_word(text);

	/* Other abbreviations mean different things in different countries. */
	out->date.has_zone = rdt_str_is(zone, "UTC") || rdt_str_is(zone, "GMT");
	out->spaced = false;
	take_zone(&zone, &out->date);
	return true;
}

bool rdt_take_epoch(struct rdt_str *text, struct rdt_written_date *out)
{
	uint64_t seconds;
	int64_t fraction_us;

	if (rdt_take_digits(text, &seconds) != RDT_EPOCH_DIGITS || !rdt_str_take(text, ".") ||
	    rdt_take_fraction(text, &fraction_us) != 6)
		return false;
	*out = (struct rdt_written_date){
		.date = { (int64_t)seconds * RDT_SECOND_US + fraction_us, 0, true, true },
	};
	return true;
}

/* The fields of a date in the order of some locale. */
struct local_date {
	uint32_t year, month;
	uint32_t numbers[2]; /* the day, perhaps beside the month */
	size_t number_count, name_count;
	bool year_first, timed;
};

static bool take_local_number(struct rdt_str *text, struct local_date *date,
                              struct rdt_written_date *out)
{
	uint32_t number;

	if (rdt_peek(*text, 2) == ':' && !date->timed) {
		date->timed = true;
		return rdt_take_time_of_day(text, out);
	}
	if (!date->year && take_year(text, &date->year)) {
		date->year_first = !date->number_count;
		return true;
	}
	if (!rdt_take_number(text, &number) || number > 31)
		return false;
	if (take_month_character(text)) {
		date->month = number;
		date->name_count++;
		return true;
	}
	if (date->number_count == RDT_COUNT(date->numbers))
		return false;
	date->numbers[date->number_count++] = number;
	return true;
}

bool rdt_read_local_date(struct rdt_str text, struct rdt_written_date *out)
{
	struct local_date date = { 0 };

	while (text.len) {
		if (rdt_is_digit(*text.ptr)) {
			if (!take_local_number(&text, &date, out))
				return false;
		} else if (is_letter(*text.ptr)) {
			/* The last wins: "mar" is also Tuesday, which comes first. */
			uint32_t month = month_named(take_name(&text));

			if (month || (date.name_count == 1 && !date.number_count))
				date.month = month;
			date.name_count++;
		} else if (*text.ptr && strchr(" ,.()", *text.ptr)) {
			text = rdt_str_skip(text, 1);
		} else {
			return false;
		}
	}
	if (!date.timed || !date.name_count || !date.number_count || out->fraction_digits)
		return false;
	if (date.number_count == 2)
		rdt_date_set_day(&out->date, date.year, date.numbers[!date.year_first],
		                 date.numbers[date.year_first]);
	else
		rdt_date_set_day(&out->date, date.year, date.month, date.numbers[0]);
	return true;
}
