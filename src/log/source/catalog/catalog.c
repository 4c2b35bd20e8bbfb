#include "log/source/catalog/catalog.h"

#include "log/source/catalog/legible.h"
#include "log/source/catalog/results.h"
#include "log/source/catalog/sosreport.h"
#include "log/source/catalog/value_files.h"

#include <errno.h>

#define MAX_HOSTNAME_BYTES 64

void rdt_catalog_count(struct rdt_catalog *catalog)
{
	if (++catalog->files > RDT_MAX_FILES)
		rdt_raise(catalog->heap, -E2BIG,
		          "%s holds more than the limit of %d files; name the logs in it",
		          catalog->path, RDT_MAX_FILES);
}

void rdt_catalog_notice_sosreport(struct rdt_catalog *catalog, const char *name)
{
	ptrdiff_t root = rdt_sosreport_root(name);

	if (root >= 0)
		rdt_map_put(&catalog->sosreports, (struct rdt_str){ name, (size_t)root }, catalog);
}

const char *rdt_catalog_in_sosreport(const struct rdt_catalog *catalog, const char *name)
{
	for (size_t at = 0; catalog->sosreports.count && name[at]; at++)
		if ((!at || name[at - 1] == '/') &&
		    rdt_map_get(&catalog->sosreports, (struct rdt_str){ name, at }))
			return name + at;
	return NULL;
}

bool rdt_catalog_rules_out(const struct rdt_catalog *catalog, const char *name)
{
	const char *rest = rdt_catalog_in_sosreport(catalog, name);

	if (rdt_value_files_want(name))
		return false;
	if (rdt_value_files_in_sysfs(name))
		return true;
	return rest ? rdt_sosreport_file(rest) == RDT_SOS_NO_LOG : rdt_path_holds_no_logs(name);
}

bool rdt_catalog_take_link(struct rdt_catalog *catalog, const char *name, const char *target)
{
	if (!rdt_glob("*/physfn", rdt_str_of(name)))
		return false;
	rdt_value_files_add(catalog, name, rdt_str_of(target + rdt_path_folder(target).len));
	return true;
}

static void take_hostname(struct rdt_catalog *catalog, struct rdt_str text)
{
	struct rdt_str name = { text.ptr, 0 };

	while (name.len < text.len && name.len < MAX_HOSTNAME_BYTES && text.ptr[name.len] > ' ')
		name.len++;
	if (name.len)
		catalog->hostname = rdt_strdup(catalog->heap, name);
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

static struct rdt_input *skip(struct rdt_catalog *catalog, const char *name)
{
	rdt_skipped_add(&catalog->skipped, name);
	return NULL;
}

struct rdt_input *rdt_catalog_add_unread(struct rdt_catalog *catalog, const char *name,
                                         const char *why)
{
	if (rdt_log_name_of(name).class == RDT_NAME_NO_LOG)
		return skip(catalog, name);
	struct rdt_input *input = rdt_catalog_add(catalog, &catalog->logs, name);

	rdt_results_notice(catalog, name, NULL);
	input->unread = rdt_text_copy(catalog->heap, why);
	input->is_extra = input->name.class || rdt_value_files_want(name);
	return input;
}

struct rdt_input *rdt_catalog_add_empty(struct rdt_catalog *catalog, const char *name)
{
	struct rdt_input *input = rdt_catalog_add(catalog, &catalog->empty, name);

	rdt_results_notice(catalog, name, NULL);
	input->held = RDT_STR("");
	rdt_input_describe(catalog->heap, input, input->held, catalog->context->output_test);
	return input;
}

/* A job's output may begin with a script or with this program's report, and then go on. */
static bool is_other_text(const char *path, const struct rdt_log_name *name, struct rdt_str head)
{
	if (name->class == RDT_NAME_NO_LOG)
		return !rdt_content_begins_as_log(head);
	if (name->log_like && !rdt_ends_with(rdt_str_of(path), ".txt"))
		return false;
	return rdt_content_is_report(head) || (!name->log_like && rdt_str_starts(head, "#!/"));
}

static struct rdt_input *consider_text(struct rdt_catalog *catalog, const char *name,
                                       struct rdt_unpacker *unpacker, bool is_whole)
{
	struct rdt_stream *text = rdt_unpack_text(unpacker);
	struct rdt_log_name log_name = rdt_log_name_of(name);

	if (is_other_text(name, &log_name, rdt_stream_head(text)))
		return skip(catalog, name);
	struct rdt_legible legible = rdt_legible(unpacker, name, log_name.log_like);
	/* Reading all of it will tell. */
	bool may_hold_text = rdt_unpack_at_archive(unpacker) || (!is_whole && log_name.log_like);

	if (legible.is == RDT_NOT_A_LOG &&
	    (!may_hold_text || rdt_binary_format_of(rdt_stream_head(text))))
		return skip(catalog, name);
	struct rdt_input *input = rdt_catalog_add(catalog, &catalog->logs, name);

	rdt_input_describe(catalog->heap, input, rdt_stream_head(text),
	                   catalog->context->output_test);
	order_pstore(catalog->heap, input, rdt_stream_head(text));
	if (legible.is == RDT_BINARY_LOG)
		input->unread = rdt_format(catalog->heap, "it %s", legible.why);
	return input;
}

struct rdt_input *rdt_catalog_consider(struct rdt_catalog *catalog, const char *name,
                                       struct rdt_unpacker *unpacker, bool is_whole)
{
	rdt_results_notice(catalog, name, rdt_unpack_text(unpacker));
	struct rdt_str head = rdt_stream_head(rdt_unpack_text(unpacker));
	const char *rest = rdt_catalog_in_sosreport(catalog, name);

	if (rest && rdt_sosreport_file(rest) == RDT_SOS_HOSTNAME) {
		take_hostname(catalog, head);
		return NULL;
	}
	if (rdt_value_files_want(name)) {
		rdt_value_files_add(catalog, name, head);
		return NULL;
	}
	if (head.len)
		return consider_text(catalog, name, unpacker, is_whole);
	if (rdt_log_name_of(name).class == RDT_NAME_NO_LOG)
		return skip(catalog, name);
	/* What gives no byte may have been a log, and reading it will say what is wrong. */
	struct rdt_input *input = rdt_catalog_add(catalog, &catalog->logs, name);

	input->is_kernel_log = rdt_unpack_at_archive(unpacker);
	if (input->is_kernel_log || rdt_unpack_damage(unpacker))
		input->is_extra = input->name.class;
	else
		rdt_input_describe(catalog->heap, input, head, catalog->context->output_test);
	return input;
}

/* A file's name without its digits. */
static struct rdt_str shape_of(struct rdt_buf *shape, const struct rdt_input *input)
{
	return rdt_without_digits(shape, rdt_str_of(input->folder.ptr + input->folder.len));
}

/* An empty file that is named like the logs beside it stands for a host that gave no log. */
static void keep_empty_logs(struct rdt_catalog *catalog)
{
	struct rdt_map shapes = { .heap = catalog->heap };
	struct rdt_buf shape = { .heap = catalog->heap };
	bool named_for_hosts = true;
	size_t logs = 0;

	if (!catalog->empty.count || catalog->sosreports.count)
		return;
	rdt_vec_each(log, &catalog->logs) {
		rdt_map_put(&shapes, shape_of(&shape, log), catalog);
		if (log->is_extra)
			continue;
		named_for_hosts &= log->name.kind == RDT_LOG_OTHER && !log->folder.len;
		logs++;
	}
	rdt_vec_each(input, &catalog->empty)
		if (rdt_map_get(&shapes, shape_of(&shape, input)) ||
		    (named_for_hosts && logs > 1 && input->name.log_like && !input->folder.len &&
		     input->name.kind == RDT_LOG_OTHER && !input->name.generic))
			rdt_vec_push(catalog->heap, &catalog->logs, *input);
}

static void place_in_sosreport(struct rdt_input *input, const char *rest)
{
	enum rdt_sos_file file = rdt_sosreport_file(rest);

	input->in_sosreport = true;
	input->is_state = false;
	input->is_extra &= file != RDT_SOS_STATE;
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
static void settle_sosreports(struct rdt_catalog *catalog)
{
	size_t kept = 0;

	rdt_vec_each(input, &catalog->logs) {
		const char *name = input->folder.ptr,
			   *rest = rdt_catalog_in_sosreport(catalog, name);

		if (rest && rdt_catalog_rules_out(catalog, name)) {
			rdt_skipped_add(&catalog->skipped, name);
			*catalog->room_bytes += input->held.len;
			continue;
		}
		if (rest)
			place_in_sosreport(input, rest);
		else if (!input->is_extra)
			catalog->hostname = NULL;
		catalog->logs.at[kept++] = *input;
	}
	catalog->logs.count = kept;
	if (catalog->sosreports.count != 1)
		catalog->hostname = NULL;
}

void rdt_catalog_finish(struct rdt_catalog *catalog)
{
	rdt_value_files_finish(catalog);
	keep_empty_logs(catalog);
	settle_sosreports(catalog);
}

void rdt_catalog_note(struct rdt_catalog *catalog, struct rdt_notes *notes)
{
	struct rdt_note note = { .path = rdt_path_spoken(catalog->path),
		                 .count = catalog->skipped.count,
		                 .skipped = rdt_skipped_files(&catalog->skipped) };
	bool has_tree = false;

	rdt_vec_each(log, &catalog->logs) {
		has_tree |= log->tree != NULL;
		if (!log->unread && !log->tree)
			rdt_file_list_add(&note.read, log->folder.ptr);
	}
	if (note.read.count)
		note.kind = note.count ? RDT_NOTE_READ_AND_SKIPPED : RDT_NOTE_READ;
	else if (note.count && !has_tree)
		note.kind = RDT_NOTE_ALL_SKIPPED;
	else if (!catalog->logs.count)
		note.kind = catalog->files ? RDT_NOTE_EMPTY_FILES : RDT_NOTE_EMPTY_FOLDER;
	else
		return;
	rdt_note_add(notes, &note);
}
