/*
 * journalctl -o json and its variants, and dmesg -J. In both a message is an object with none
 * inside it. The members of each are cut out and parsed on their own, so that an excerpt and an
 * endless stream read alike. What jansson cannot parse counts as unread. The journal's usual line
 * takes a quicker way: see journal_line.h.
 */
#include "core/log_paths.h"
#include "log/format/framing.h"
#include "log/format/journal_line.h"
#include "log/format/prefix.h"
#include "log/paste/clean.h"

#include <jansson.h>

#define MAX_OBJECT_BYTES ((size_t)1024 * 1024)
#define MAX_UPTIME_S 1e9
#define MAX_WRAPPED_LINES 32

struct json {
	struct rdt_emitter *emitter;
	struct rdt_journal journal;
	struct rdt_buf object; /* from its opening brace; empty between objects */
	uint64_t line;         /* of its message */
	json_t *parsed;
	bool reported; /* the source is on the list of those not read in full */
	struct rdt_buf scratch;
	/* While a string is open at the end of a line, as a mail client's wrapping leaves it: */
	uint64_t open_line;   /* where it began; otherwise 0 */
	uint64_t later_count; /* the lines since */
	struct rdt_buf later; /* those lines, each with a newline */
};

static bool holds(struct rdt_str text, const char *wanted)
{
	return rdt_find(text, rdt_str_of(wanted));
}

/* Takes off what json-sse and json-seq put before an object. */
static struct rdt_str skip_frame(struct rdt_str text)
{
	if (!rdt_str_take(&text, "data:"))
		rdt_str_take(&text, "\036");
	return rdt_skip_blanks(text);
}

/* The name of the journal field that a line of a pretty object holds, or nothing. */
static struct rdt_str member_name(struct rdt_str text)
{
	if (!rdt_str_take(&text, "\""))
		return RDT_STR("");

	struct rdt_str name = rdt_journal_name(text);

	text = rdt_str_skip(text, name.len);
	return rdt_str_starts(text, "\":") || rdt_str_starts(text, "\" :") ? name : RDT_STR("");
}

static bool starts(struct rdt_str text)
{
	text = skip_frame(text);
	if (rdt_str_starts(text, "{"))
		return rdt_str_starts(member_name(rdt_skip_blanks(rdt_str_skip(text, 1))), "_") ||
		       holds(text, "\"MESSAGE\"") || holds(text, "\"__CURSOR\"") ||
		       holds(text, "\"dmesg\":") ||
		       (holds(text, "\"pri\":") && holds(text, "\"msg\":"));

	struct rdt_str name = member_name(text);

	if (name.len)
		return *name.ptr == '_' || rdt_journal_field(name) != RDT_JOURNAL_OTHER;
	return rdt_str_is(text, "\"dmesg\": [") || rdt_str_starts(text, "\"pri\":") ||
	       rdt_str_starts(text, "\"fac\":");
}

static struct rdt_str string_of(const json_t *value)
{
	if (!json_is_string(value))
		return RDT_STR("");
	return (struct rdt_str){ json_string_value(value), json_string_length(value) };
}

/* A value is a string, an array of bytes, or an array of those for a field that is repeated. */
static void set_field(struct json *json, enum rdt_journal_field field, const json_t *value)
{
	if (json_is_array(value) && !json_is_integer(json_array_get(value, 0)))
		value = json_array_get(value, 0);
	if (json_is_null(value) && field == RDT_JOURNAL_MESSAGE)
		rdt_journal_withheld(&json->journal);
	if (!value || json_is_null(value))
		return;
	rdt_journal_set(&json->journal, field, string_of(value));

	struct rdt_buf *text = &json->journal.values[field];

	if (json_is_integer(value))
		rdt_buf_int(text, json_integer_value(value));
	for (size_t i = 0; i < json_array_size(value); i++)
		rdt_buf_putc(text, (char)json_integer_value(json_array_get(value, i)));
}

static void send_journal(struct json *json)
{
	for (enum rdt_journal_field field = 0; field < RDT_JOURNAL_OTHER; field++)
		set_field(json, field, json_object_get(json->parsed, rdt_journal_names[field].ptr));
	json->journal.line = json->line;
	rdt_journal_send(&json->journal);
}

/* dmesg 2.38 with --file lets a message run on through the records that follow it. */
static struct rdt_str drop_run_on(struct rdt_str message)
{
	struct rdt_str rest = message;

	for (const char *at; (at = memchr(rest.ptr, '\n', rest.len));) {
		rest = rdt_str_skip(rest, (size_t)(at - rest.ptr) + 1);
		if ((rdt_str_starts(rest, "<") || rdt_str_starts(rest, "[")) &&
		    rdt_prefix_of(rest).layers)
			return (struct rdt_str){ message.ptr, (size_t)(at - message.ptr) };
	}
	return message;
}

static void send_dmesg(struct json *json, struct rdt_str message)
{
	const json_t *time = json_object_get(json->parsed, "time");
	const json_t *priority = json_object_get(json->parsed, "pri");
	struct rdt_str facility = string_of(json_object_get(json->parsed, "fac"));
	struct rdt_str caller = rdt_skip_blanks(string_of(json_object_get(json->parsed, "caller")));
	struct rdt_envelope envelope = RDT_EMPTY_ENVELOPE;
	double seconds = json_number_value(time);

	if (json_is_number(time) && seconds >= 0 && seconds < MAX_UPTIME_S)
		envelope.kernel_us = (int64_t)(seconds * 2e6 + 1) / 2;
	envelope.origin = rdt_framing_origin(json_integer_value(priority) >= 8 ||
	                                     (facility.len && !rdt_str_is(facility, "kern")));
	if (json_is_integer(priority))
		envelope.level = rdt_level_of((uint64_t)json_integer_value(priority));
	envelope.caller = rdt_take_caller(&caller);
	rdt_emitter_message(json->emitter,
	                    rdt_unescape(&json->scratch, drop_run_on(message), false), json->line,
	                    &envelope);
}

static void drop_parsed(void *self)
{
	struct json *json = self;

	json_decref(json->parsed);
	json->parsed = NULL;
}

static void count_unread(struct json *json)
{
	json->object.len = 0;
	json->emitter->counts.unread_lines++;
	json->emitter->lost++;
}

/* The text may well be a known error, so a gate must not pass. */
static void report_unread_text(struct json *json, const char *why)
{
	if (!json->reported)
		rdt_note_unread(
			json->emitter->notes,
			(struct rdt_unread){ rdt_path_spoken(json->emitter->path), why, NULL });
	json->reported = true;
}

/* At its closing brace, or wherever else its members end. */
static void end_object(struct json *json)
{
	struct rdt_buf *object = &json->object;
	json_error_t error;

	object->len = rdt_drop_end_blanks(rdt_buf_str(object)).len;
	if (object->len <= 1) {
		object->len = 0;
		return;
	}
	object->len -= object->ptr[object->len - 1] == ',';
	rdt_buf_putc(object, '}');
	json->parsed = json_loadb(object->ptr, object->len, JSON_ALLOW_NUL, &error);
	object->len = 0;
	if (!json->parsed && json_error_code(&error) == json_error_out_of_memory)
		rdt_raise_nomem(json->emitter->heap);
	if (!json->parsed && json_error_code(&error) == json_error_invalid_utf8)
		report_unread_text(json, "a JSON string in it is not UTF-8");
	if (!json->parsed) {
		count_unread(json);
		return;
	}
	const json_t *message = json_object_get(json->parsed, "msg");

	if (json_is_string(message))
		send_dmesg(json, string_of(message));
	else
		send_journal(json);
	drop_parsed(json);
}

static void add(struct json *json, struct rdt_str text)
{
	/* An object that is too long is left broken, and counted as unread. */
	if (json->object.len && json->object.len < MAX_OBJECT_BYTES)
		rdt_buf_add(&json->object, text);
}

/* Where the first quote from `at` on is that no backslash escapes, or else the length. */
static size_t find_quote(struct rdt_str text, size_t at)
{
	while (at < text.len && text.ptr[at] != '"')
		at += text.ptr[at] == '\\' ? 2 : 1;
	return RDT_MIN(at, text.len);
}

/* Takes a string off `text`, or as much of it as the line has. */
static void add_string(struct json *json, struct rdt_str *text, uint64_t line)
{
	size_t end = find_quote(*text, 1);
	struct rdt_str string = rdt_first_bytes(*text, end + 1);

	if (end == text->len)
		json->open_line = line;
	if (rdt_str_is(string, "\"MESSAGE\"") || rdt_str_is(string, "\"msg\""))
		json->line = line;
	add(json, string);
	*text = rdt_str_skip(*text, string.len);
}

static void open_object(struct json *json, uint64_t line)
{
	struct rdt_str before = rdt_drop_end_blanks(rdt_buf_str(&json->object));

	/* After a colon or a bracket, what came so far only encloses the messages. */
	if (before.len && before.ptr[before.len - 1] != '[' && before.ptr[before.len - 1] != ':')
		end_object(json);
	json->object.len = 0;
	rdt_buf_putc(&json->object, '{');
	json->line = line;
}

/* An object that lost its newline has the next line at its end. Takes that off `text`. */
static void send_glued(struct json *json, struct rdt_str *text, uint64_t line)
{
	struct rdt_str rest = *text;

	while (rest.len && strchr(" ,]", *rest.ptr))
		rest = rdt_str_skip(rest, 1);
	if (!rest.len || strchr("{}\"", *rest.ptr) || starts(rest))
		return;
	rdt_emitter_message(json->emitter, rest, line, NULL);
	text->len = 0;
}

static void scan(struct json *json, struct rdt_str text, uint64_t line)
{
	while (text.len) {
		size_t len = 0;

		while (len < text.len && text.ptr[len] != '"' && text.ptr[len] != '{' &&
		       text.ptr[len] != '}')
			len++;
		add(json, (struct rdt_str){ text.ptr, len });
		text = rdt_str_skip(text, len);
		if (rdt_str_take(&text, "{")) {
			open_object(json, line);
		} else if (rdt_str_take(&text, "}")) {
			end_object(json);
			send_glued(json, &text, line);
		} else if (text.len) {
			add_string(json, &text, line);
		}
	}
}

/* An open string was cut short and not wrapped, so the lines after it are plain ones. */
static void give_up_string(struct json *json)
{
	struct rdt_str rest = rdt_buf_str(&json->later);

	if (!json->open_line)
		return;
	count_unread(json);
	report_unread_text(json, "a JSON string in it is cut short");
	for (uint64_t line = json->open_line + 1; rest.len; line++)
		rdt_emitter_message(json->emitter, rdt_take_line(&rest), line, NULL);
	json->open_line = json->later_count = json->later.len = 0;
}

static void flush(void *self)
{
	give_up_string(self);
	end_object(self);
}

/* Whether the line may be more of the open string, as a mail client would have wrapped it. */
static bool continue_string(struct json *json, const struct rdt_framed_line *line)
{
	struct rdt_str text = line->text;
	size_t quote = find_quote(text, 0);
	struct rdt_str part = rdt_first_bytes(text, quote + 1);

	if (!text.len || ++json->later_count == MAX_WRAPPED_LINES ||
	    line->number != json->open_line + json->later_count ||
	    (quote + 1 < text.len && !strchr(",} ", text.ptr[quote + 1])))
		return false;
	add(json, RDT_STR(" "));
	add(json, part);
	if (quote == text.len) {
		rdt_buf_printf(&json->later, "%.*s\n", RDT_STR_ARG(text));
		return true;
	}
	json->open_line = json->later_count = json->later.len = 0;
	scan(json, rdt_str_skip(text, part.len), line->number);
	return true;
}

static bool is_made_of(struct rdt_str text, const char *bytes)
{
	for (size_t i = 0; i < text.len; i++)
		if (!strchr(bytes, text.ptr[i]))
			return false;
	return true;
}

static bool belongs(const struct json *json, struct rdt_str text)
{
	if (is_made_of(text, "{}[], ") || member_name(text).len || starts(text))
		return true;
	return json->object.len > 1 &&
	       (*text.ptr == '"' || rdt_str_starts(text, ": \"") || rdt_str_is(text, ":") ||
	        is_made_of(text, "0123456789[], nul"));
}

struct rdt_journal *rdt_framing_json_journal(void *self)
{
	struct json *json = self;

	return json->object.len || json->open_line ? NULL : &json->journal;
}

static bool send_usual(struct json *json, struct rdt_str text, uint64_t line)
{
	struct rdt_journal_fields fields;
	struct rdt_str *message = &fields.values[RDT_JOURNAL_MESSAGE];

	if (!text.len || !rdt_framing_json_journal(json) ||
	    rdt_journal_line_scan(text, &fields) != text.len)
		return false;
	json->scratch.len = 0;
	rdt_journal_line_unescape(&json->scratch, *message);
	*message = rdt_buf_str(&json->scratch);
	json->journal.line = line;
	rdt_journal_send_fields(&json->journal, &fields);
	return true;
}

static enum rdt_take take(void *self, const struct rdt_framed_line *line)
{
	struct json *json = self;
	struct rdt_str text = skip_frame(line->text);

	if (send_usual(json, text, line->number) ||
	    (json->open_line && continue_string(json, line)))
		return RDT_TAKE_YES;
	give_up_string(json);
	if (!belongs(json, text))
		return RDT_TAKE_NO;
	/* A lone brace tells nothing, so a pretty object is first known by a member. */
	if (!json->object.len && rdt_str_starts(text, "\""))
		open_object(json, line->number);
	scan(json, text, line->number);
	return RDT_TAKE_YES;
}

static void *create(struct rdt_emitter *emitter)
{
	struct json *json = RDT_NEW(emitter->heap, struct json);

	json->emitter = json->journal.emitter = emitter;
	json->object.heap = json->scratch.heap = json->later.heap = emitter->heap;
	rdt_defer(emitter->heap, drop_parsed, json);
	return json;
}

const struct rdt_framing rdt_framing_json = {
	.names = { "journal-json", "dmesg-json" },
	.first_bytes = "{\"d\036",
	.starts = starts,
	.create = create,
	.take = take,
	.flush = flush,
};
