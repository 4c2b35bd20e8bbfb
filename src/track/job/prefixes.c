/* Reads who printed a line from its prefixes, and whose a file is from its path. */
#include "track/job/job.h"

#include "util/cursor.h"

#define MAX_STACKED 10
#define MAX_HEAD_LINES 256
#define MAX_NAME_BYTES 255
#define MAX_PREFIX_BYTES 400
#define MAX_PID 0x7fffffff

static struct rdt_regex **compile(struct rdt_ranks *self)
{
	const struct rdt_job_tracker_knowledge *knowledge = self->knowledge;
	struct rdt_regex_runner *runner = rdt_regex_runner_new(self->heap);
	size_t count = knowledge->prefixes.count;
	struct rdt_regex **all =
		rdt_alloc(self->heap, (count + knowledge->files.count + 1) * sizeof(void *));

	for (size_t i = 0; i < count; i++)
		all[i] = rdt_regex_compile(runner, knowledge->prefixes.at[i].pattern);
	for (size_t i = 0; i < knowledge->files.count; i++)
		all[count + i] = rdt_regex_compile(runner, knowledge->files.at[i]);
	self->files = all + count;
	return all;
}

static int64_t number_of(struct rdt_value value, int64_t most)
{
	int64_t number = rdt_value_int(value);

	return number >= 0 && number <= most ? number : RDT_UNKNOWN;
}

int64_t rdt_job_number(const struct rdt_fields *fields, const char *name, int64_t most)
{
	return number_of(rdt_fields_get(fields, name), most);
}

struct rdt_str rdt_short_host(struct rdt_str host)
{
	const char *dot = memchr(host.ptr, '.', host.len);

	if (dot && !(rdt_is_digit(*host.ptr) && rdt_is_digit(host.ptr[host.len - 1])))
		host.len = (size_t)(dot - host.ptr);
	return host;
}

static void set_number(int64_t *member, struct rdt_value value, int64_t least, int64_t most)
{
	int64_t number = number_of(value, most);

	if (number >= least)
		*member = number;
}

static void set_text(struct rdt_str *member, struct rdt_value value)
{
	if (value.text.len && value.text.len <= MAX_NAME_BYTES)
		*member = value.text;
}

/* A list such as node[1-4] is no one host. */
static bool is_host(const struct rdt_ranks *self, struct rdt_str name)
{
	return !memchr(name.ptr, '[', name.len) && !memchr(name.ptr, ',', name.len) &&
	       !rdt_names_match(&self->knowledge->no_hosts, name);
}

void rdt_identity_add(const struct rdt_ranks *self, struct rdt_identity *who,
                      const struct rdt_fields *fields)
{
	rdt_vec_each(field, fields) {
		const char *name = field->name;

		if (rdt_same_name(name, "rank"))
			set_number(&who->rank, field->value, 0, RDT_MAX_RANK);
		else if (rdt_same_name(name, "task"))
			set_number(&who->task, field->value, 0, RDT_MAX_RANK);
		else if (rdt_same_name(name, "local_rank"))
			set_number(&who->local_rank, field->value, 0, RDT_MAX_RANK);
		else if (rdt_same_name(name, "gpu"))
			set_number(&who->gpu, field->value, 0, RDT_MAX_RANK);
		else if (rdt_same_name(name, "pid"))
			set_number(&who->pid, field->value, 1, MAX_PID);
		else if (rdt_same_name(name, "host") && is_host(self, field->value.text))
			set_text(&who->host, field->value);
		else if (rdt_same_name(name, "node") && is_host(self, field->value.text))
			set_text(&who->node, field->value);
		else if (rdt_same_name(name, "address"))
			set_text(&who->address, field->value);
		else if (rdt_same_name(name, "name"))
			set_text(&who->name, field->value);
	}
}

static bool may_begin(const struct rdt_regex *regex, char first)
{
	return rdt_regex_first_bytes(regex)[(unsigned char)first / 8] &
	       1U << (unsigned char)first % 8;
}

/* The first that fits, with its captures in self->captures. NULL if none does. */
static const struct rdt_job_prefix *take_prefix(struct rdt_ranks *self, struct rdt_str *text)
{
	struct rdt_str head = rdt_first_bytes(*text, MAX_PREFIX_BYTES);

	for (size_t i = 0; head.len && i < self->knowledge->prefixes.count; i++) {
		struct rdt_regex *regex = self->prefixes[i];

		if (!may_begin(regex, *head.ptr) ||
		    rdt_regex_match(regex, head, self->heap, &self->captures) != RDT_REGEX_MATCH)
			continue;
		*text = rdt_skip_blanks(rdt_str_skip(
			*text, rdt_fields_get(&self->captures, RDT_WHOLE_PREFIX).text.len));
		return &self->knowledge->prefixes.at[i];
	}
	return NULL;
}

/* A label that ordinary text can look like stands before any other. */
static bool take_doubtful(struct rdt_ranks *self, struct rdt_job_line *line)
{
	if (line->sure || line->doubtful_task)
		return false;
	line->doubtful_task = rdt_fields_find(&self->captures, "task") != NULL;
	line->doubtful_node |= !line->doubtful_task;
	return true;
}

static uint32_t caller_of(const struct rdt_identity *who)
{
	const int64_t numbers[] = { who->rank, who->task, who->local_rank, who->pid };

	return (uint32_t)rdt_quick_hash(rdt_quick_hash(0, RDT_BYTES(numbers)), who->node) | 1;
}

/* A pattern's ^ gets past such a label with no help. */
static bool is_tag(struct rdt_str label, struct rdt_str rest)
{
	return label.len && label.ptr[label.len - 1] == ':' && rest.ptr > label.ptr + label.len;
}

static bool lies_ahead(struct rdt_str message, struct rdt_str text)
{
	return (uintptr_t)message.ptr - (uintptr_t)text.ptr - 1 < text.len;
}

/* A line, as far as its prefixes have been read. */
struct reading {
	struct rdt_str text, message; /* what is left of it */
	struct rdt_job_line line;
	uint64_t prefixes; /* as in struct rdt_job_before */
	int depth;
};

enum stop {
	GO_ON,
	AT_STAMP, /* or at anything else that was passed over */
	AT_HEADER,
	AT_END,
};

static enum stop read_prefix(struct rdt_ranks *self, struct reading *reading)
{
	struct rdt_job_line *line = &reading->line;
	struct rdt_str message = reading->message;
	bool message_ahead = message.len && lies_ahead(message, reading->text);

	if (reading->depth++ == MAX_STACKED)
		return AT_END;
	const struct rdt_job_prefix *prefix = take_prefix(self, &reading->text);
	/* A pattern for any text must not skip the labels that the message begins with. */
	bool skips_message = prefix && prefix->kind == RDT_PREFIX_PERHAPS &&
	                     self->captures.count == 1 && !lies_ahead(message, reading->text);

	if (message_ahead && (!prefix || skips_message)) {
		reading->text = message;
		return AT_STAMP;
	}
	if (!prefix || (prefix->kind == RDT_PREFIX_PERHAPS && !take_doubtful(self, line)))
		return AT_END;
	if (prefix->kind == RDT_PREFIX_STAMP)
		return AT_STAMP;
	rdt_identity_add(self, &line->who, &self->captures);
	set_number(&line->who.group_rank, rdt_fields_get(&self->captures, "group_rank"), 0,
	           RDT_MAX_RANK);
	line->sure |= prefix->kind != RDT_PREFIX_PERHAPS;
	/* Slurm passes its own messages on under the label of some task. */
	if (prefix->kind == RDT_PREFIX_LAUNCHER)
		line->who = RDT_NOBODY;
	line->who.is_launcher = prefix->kind == RDT_PREFIX_LAUNCHER;
	line->who.is_agent = prefix->kind == RDT_PREFIX_AGENT;
	line->has_header = prefix->kind >= RDT_PREFIX_HEADER;
	if (line->has_header)
		return AT_HEADER;
	struct rdt_str label = rdt_fields_get(&self->captures, RDT_WHOLE_PREFIX).text;

	/* Patterns may tell by a rank's own tag that an exception was not caught. */
	if (!rdt_fields_find(&self->captures, "rank") || !is_tag(label, reading->text))
		line->body = reading->text;
	if (!line->caller && self->captures.count > 1)
		line->caller = caller_of(&line->who);
	reading->prefixes = rdt_quick_hash(reading->prefixes + (uintptr_t)prefix, label);
	return GO_ON;
}

static struct rdt_job_before before_of(const struct reading *reading)
{
	bool ahead = reading->message.len && lies_ahead(reading->message, reading->text);

	return (struct rdt_job_before){ reading->prefixes + (uint64_t)reading->depth,
		                        ahead ? (size_t)(reading->message.ptr - reading->text.ptr)
		                              : 0 };
}

/* Whether no pattern that is tried on the way to the header looks at `end` or beyond. */
static bool is_settled(struct rdt_ranks *self, struct reading reading, const char *end)
{
	for (enum stop stop = GO_ON; stop == GO_ON; stop = read_prefix(self, &reading)) {
		struct rdt_str head = { reading.text.ptr, (size_t)(end - reading.text.ptr) };
		enum rdt_regex_answer answer =
			reading.text.ptr < end ? RDT_REGEX_NO_MATCH : RDT_REGEX_GAVE_UP;

		for (size_t i = 0;
		     answer == RDT_REGEX_NO_MATCH && i < self->knowledge->prefixes.count; i++)
			if (may_begin(self->prefixes[i], *head.ptr))
				answer = rdt_regex_match_start(self->prefixes[i], head);
		if (answer != RDT_REGEX_MATCH)
			return false;
	}
	return true;
}

/* `start` is the reading as it was where the head begins. */
static void remember(struct rdt_ranks *self, const struct reading *start,
                     const struct reading *done)
{
	struct rdt_job_head *head = rdt_job_add_head(&self->heads, start->text,
	                                             (size_t)(done->text.ptr - start->text.ptr));
	size_t seen = SIZE_MAX;

	if (!head)
		return;
	struct rdt_str body = done->line.body;

	head->before = before_of(start);
	head->body_at =
		body.ptr == start->line.body.ptr ? SIZE_MAX : (size_t)(body.ptr - start->text.ptr);
	head->line = done->line;
	head->line.head = head;
	rdt_identity_keep(self, &head->line.who);
	head->is_undated = !start->depth && self->date_of(head->text, &seen) == RDT_UNKNOWN &&
	                   seen <= head->text.len;
	head->is_settled = is_settled(self, *start, start->text.ptr + head->text.len);
}

static void recall(const struct rdt_job_head *head, struct rdt_str text, struct rdt_str body,
                   struct rdt_job_line *line)
{
	*line = head->line;
	line->body = head->body_at == SIZE_MAX ? body : rdt_str_skip(text, head->body_at);
}

/* For a line that begins with no known head. */
__attribute__((noinline)) static void read_prefixes(struct rdt_ranks *self, struct rdt_str text,
                                                    struct rdt_str message,
                                                    struct rdt_job_line *line)
{
	struct reading reading = { text, message, { .who = RDT_NOBODY, .body = { "", 0 } }, 0, 0 };
	struct reading start = reading;
	enum stop stop;

	if (!self->prefixes)
		self->prefixes = compile(self);
	while ((stop = read_prefix(self, &reading)) < AT_HEADER) {
		if (stop != AT_STAMP)
			continue;
		const struct rdt_job_head *head =
			rdt_job_find_head(&self->heads, reading.text, before_of(&reading));

		if (head) {
			recall(head, reading.text, reading.line.body, line);
			return;
		}
		start = reading;
	}
	if (stop == AT_HEADER)
		remember(self, &start, &reading);
	*line = reading.line;
}

void rdt_job_read_line(struct rdt_ranks *self, struct rdt_str text, struct rdt_str message,
                       struct rdt_job_line *line)
{
	if (message.len && message.ptr != text.ptr && !lies_ahead(message, text))
		text = message;
	text = rdt_skip_blanks(text);
	size_t message_at =
		message.len && lies_ahead(message, text) ? (size_t)(message.ptr - text.ptr) : 0;
	const struct rdt_job_head *head =
		rdt_job_find_head(&self->heads, text, (struct rdt_job_before){ 0, message_at });

	if (head)
		recall(head, text, RDT_STR(""), line);
	else
		read_prefixes(self, text, message, line);
}

void rdt_job_read_path(struct rdt_ranks *self, const char *path, struct rdt_fields *fields)
{
	if (!self->prefixes)
		self->prefixes = compile(self);
	for (size_t i = 0; i < self->knowledge->files.count; i++) {
		if (rdt_regex_match(self->files[i], rdt_str_of(path), self->heap,
		                    &self->captures) != RDT_REGEX_MATCH)
			continue;
		rdt_vec_each(field, &self->captures)
			if (!rdt_fields_find(fields, field->name))
				rdt_fields_set(self->heap, fields, field->name, field->value);
	}
}

bool rdt_ranks_is_output(void *ranks, const char *path, struct rdt_str head)
{
	struct rdt_ranks *self = ranks;
	struct rdt_fields fields = { 0 };

	rdt_job_read_path(self, path, &fields);
	bool found = rdt_fields_find(&fields, "rank") || rdt_fields_find(&fields, "local_rank") ||
	             rdt_fields_find(&fields, "job");

	rdt_free(fields.at);
	for (int lines = 0; head.len && !found && lines < MAX_HEAD_LINES; lines++) {
		struct rdt_job_line read;

		rdt_job_read_line(self, rdt_take_line(&head), RDT_STR(""), &read);
		found = read.sure;
	}
	return found;
}
