/* Which of the files that are met may be logs. */
#include "log/source/listing.h"

#include "log/source/legible.h"
#include "log/source/sosreport.h"

#include <errno.h>

#define MAX_HOSTNAME_BYTES 64

void rdt_survey_count(struct rdt_survey *survey)
{
	if (++survey->files > RDT_MAX_FILES)
		rdt_raise(survey->heap, -E2BIG,
		          "%s holds more than the limit of %d files; name the logs in it",
		          survey->path, RDT_MAX_FILES);
}

void rdt_survey_notice_sosreport(struct rdt_survey *survey, const char *name)
{
	ptrdiff_t root = rdt_sosreport_root(name);

	if (root >= 0)
		rdt_map_put(&survey->sosreports, (struct rdt_str){ name, (size_t)root }, survey);
}

/* The rest of `name` if it is in a sosreport that has been noticed. Otherwise NULL. */
static const char *within_sosreport(const struct rdt_survey *survey, const char *name)
{
	for (size_t at = 0; survey->sosreports.count && name[at]; at++)
		if ((!at || name[at - 1] == '/') &&
		    rdt_map_get(&survey->sosreports, (struct rdt_str){ name, at }))
			return name + at;
	return NULL;
}

bool rdt_survey_in_sosreport(const struct rdt_survey *survey, const char *name)
{
	return within_sosreport(survey, name);
}

bool rdt_survey_rules_out(const struct rdt_survey *survey, const char *name)
{
	const char *rest = within_sosreport(survey, name);

	return rest ? rdt_sosreport_file(rest) == RDT_SOS_NO_LOG : rdt_path_holds_no_logs(name);
}

static void take_hostname(struct rdt_survey *survey, struct rdt_str text)
{
	struct rdt_str name = { text.ptr, 0 };

	while (name.len < text.len && name.len < MAX_HOSTNAME_BYTES && text.ptr[name.len] > ' ')
		name.len++;
	if (name.len)
		survey->hostname = rdt_strdup(survey->heap, name);
}

/* pstore cuts a log from its end, so the highest part is the oldest. */
static void order_pstore(struct rdt_heap *heap, struct rdt_input *input, struct rdt_str head)
{
	uint32_t dump, part;

	if (!rdt_content_pstore_part(head, &dump, &part))
		return;
	input->name.kind = RDT_LOG_CRASH;
	input->name.stem = rdt_str_of(rdt_format(heap, "pstore-%u", dump));
	input->name.age = part;
	input->is_extra = false;
}

static struct rdt_input *add(struct rdt_survey *survey, struct rdt_inputs *list, const char *path,
                             const char *name)
{
	const char *kept = rdt_strdup(survey->heap, rdt_str_of(path));
	struct rdt_input input = rdt_input_at(kept + (name - path));

	input.path = kept;
	rdt_vec_push(survey->heap, list, input);
	return &list->at[list->count - 1];
}

static struct rdt_input *skip(struct rdt_survey *survey, const char *name)
{
	rdt_skipped_add(&survey->skipped, name);
	return NULL;
}

struct rdt_input *rdt_survey_add_unread(struct rdt_survey *survey, const char *path,
                                        const char *name, const char *why)
{
	if (rdt_log_name_of(name).class == RDT_NAME_NO_LOG)
		return skip(survey, name);
	struct rdt_input *input = add(survey, &survey->logs, path, name);

	input->unread = rdt_strdup(survey->heap, rdt_str_of(why));
	input->is_extra = input->name.class;
	return input;
}

struct rdt_input *rdt_survey_add_empty(struct rdt_survey *survey, const char *path,
                                       const char *name)
{
	struct rdt_input *input = add(survey, &survey->empty, path, name);

	input->held = RDT_STR("");
	rdt_input_describe(survey->heap, input, input->held);
	return input;
}

/* A job's output may begin with a script or with this program's report, and then go on. */
static bool is_other_text(const char *path, const struct rdt_log_name *name, struct rdt_str head)
{
	if (name->class == RDT_NAME_NO_LOG)
		return !rdt_content_begins_as_log(head);
	if (name->log_like && !rdt_glob("*.txt", rdt_str_of(path)))
		return false;
	return rdt_content_is_report(head) || (!name->log_like && rdt_str_starts(head, "#!/"));
}

static struct rdt_input *consider_text(struct rdt_survey *survey, const char *path,
                                       const char *name, struct rdt_unpacker *unpacker,
                                       bool is_whole)
{
	struct rdt_stream *text = rdt_unpack_text(unpacker);
	struct rdt_log_name log_name = rdt_log_name_of(name);

	if (is_other_text(path, &log_name, rdt_stream_head(text)))
		return skip(survey, name);
	struct rdt_legible legible = rdt_legible(unpacker, name, log_name.log_like);
	/* Reading all of it will tell. */
	bool may_hold_text = rdt_unpack_at_archive(unpacker) || (!is_whole && log_name.log_like);

	if (legible.is == RDT_NOT_A_LOG &&
	    (!may_hold_text || rdt_binary_format_of(rdt_stream_head(text))))
		return skip(survey, name);
	struct rdt_input *input = add(survey, &survey->logs, path, name);

	rdt_input_describe(survey->heap, input, rdt_stream_head(text));
	order_pstore(survey->heap, input, rdt_stream_head(text));
	if (legible.is == RDT_BINARY_LOG)
		input->unread = rdt_format(survey->heap, "it %s", legible.why);
	return input;
}

struct rdt_input *rdt_survey_consider(struct rdt_survey *survey, const char *path, const char *name,
                                      struct rdt_unpacker *unpacker, bool is_whole)
{
	struct rdt_str head = rdt_stream_head(rdt_unpack_text(unpacker));
	const char *rest = within_sosreport(survey, name);

	if (rest && rdt_sosreport_file(rest) == RDT_SOS_HOSTNAME) {
		take_hostname(survey, head);
		return NULL;
	}
	if (head.len)
		return consider_text(survey, path, name, unpacker, is_whole);
	if (rdt_log_name_of(name).class == RDT_NAME_NO_LOG)
		return skip(survey, name);
	/* What gives no byte may have been a log, and reading it will say what is wrong. */
	struct rdt_input *input = add(survey, &survey->logs, path, name);

	input->is_kernel_log = rdt_unpack_at_archive(unpacker);
	if (input->is_kernel_log || rdt_unpack_damage(unpacker))
		input->is_extra = input->name.class;
	else
		rdt_input_describe(survey->heap, input, head);
	return input;
}

/* A file's name without its digits. */
static struct rdt_str shape_of(struct rdt_buf *shape, const struct rdt_input *input)
{
	shape->len = 0;
	for (const char *c = input->folder.ptr + input->folder.len; *c; c++)
		if (!rdt_is_digit(*c))
			rdt_buf_putc(shape, *c);
	return rdt_buf_str(shape);
}

/* An empty file among its like stands for a host that gave no log. Most in /var/log do not. */
static void keep_empty_logs(struct rdt_survey *survey)
{
	struct rdt_map shapes = { .heap = survey->heap };
	struct rdt_buf shape = { .heap = survey->heap };
	bool named_for_hosts = true;
	size_t logs = 0;

	if (!survey->empty.count || survey->sosreports.count)
		return;
	rdt_vec_each(log, &survey->logs) {
		rdt_map_put(&shapes, shape_of(&shape, log), survey);
		if (log->is_extra)
			continue;
		named_for_hosts &= log->name.kind == RDT_LOG_OTHER && !log->folder.len;
		logs++;
	}
	rdt_vec_each(input, &survey->empty)
		if (rdt_map_get(&shapes, shape_of(&shape, input)) ||
		    (named_for_hosts && logs > 1 && input->name.log_like && !input->folder.len &&
		     input->name.kind == RDT_LOG_OTHER && !input->name.generic))
			rdt_vec_push(survey->heap, &survey->logs, *input);
}

static void place_in_sosreport(struct rdt_input *input, const char *rest)
{
	enum rdt_sos_file file = rdt_sosreport_file(rest);

	input->in_sosreport = true;
	input->sosreport_bytes = (size_t)(rest - input->folder.ptr);
	if (file == RDT_SOS_MAIN_LOG || input->name.kind == RDT_LOG_CRASH)
		return;
	input->name.kind = RDT_LOG_OTHER;
	input->is_kernel_log |= file == RDT_SOS_EXCERPT;
	/* It may be another machine's, so what it shares with this one's logs is no copy. */
	if (rdt_glob("var/log/*/*", rdt_str_of(rest))) {
		input->is_kernel_log = false;
		input->named_host = NULL;
	}
}

/* A sosreport may have shown itself only after some of its files. */
static void settle_sosreports(struct rdt_survey *survey)
{
	size_t kept = 0;

	rdt_vec_each(input, &survey->logs) {
		const char *name = input->folder.ptr, *rest = within_sosreport(survey, name);

		if (rest && rdt_survey_rules_out(survey, name)) {
			rdt_skipped_add(&survey->skipped, name);
			*survey->room_bytes += input->held.len;
			continue;
		}
		if (rest)
			place_in_sosreport(input, rest);
		else if (!input->is_extra)
			survey->hostname = NULL;
		survey->logs.at[kept++] = *input;
	}
	survey->logs.count = kept;
	if (survey->sosreports.count != 1)
		survey->hostname = NULL;
}

void rdt_survey_finish(struct rdt_survey *survey)
{
	keep_empty_logs(survey);
	settle_sosreports(survey);
}
