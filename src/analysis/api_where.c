/* rdt_analysis_where(): the sites of every line of the logs. */
#include "analysis/paths.h"
#include "analysis/sites.h"
#include "core/log_paths.h"
#include "db/model.h"
#include "output/inspect/where.h"
#include "sites/index.h"
#include "track/stack/frame.h"
#include "util/map.h"
#include "util/text.h"

/* What the lines with one message share. */
struct message {
	const char *text;
	struct rdt_sites sites;
	bool is_frame;
};

struct line {
	struct message *message;
	uint64_t number;
	uint32_t source;
};

struct where {
	struct rdt_analysis *analysis;
	struct rdt_heap *heap;
	struct rdt_source_index *index;
	struct rdt_map by_text;
	RDT_VEC(struct message *) messages;
	RDT_VEC(struct line) lines;
};

static struct message *place_message(struct where *where, struct rdt_str text)
{
	struct message *message = RDT_NEW(where->heap, struct message);
	struct rdt_buf copy = { .heap = where->heap };
	struct rdt_frame frame;

	rdt_text_repair(&copy, text);
	message->text = rdt_buf_cstr(&copy);
	message->is_frame = rdt_frame_parse(text, &frame);
	message->sites = message->is_frame
	                         ? rdt_source_index_function(where->index, where->heap,
	                                                     frame.function, frame.module)
	                         : rdt_source_index_message(where->index, where->heap, text);
	rdt_map_put(&where->by_text, text, message);
	rdt_vec_push(where->heap, &where->messages, message);
	return message;
}

static void see_record(void *self, const struct rdt_record *record)
{
	struct where *where = self;
	struct message *message = rdt_map_get(&where->by_text, record->message);

	if (!record->message.len)
		return;
	if (!message && where->analysis->redactor)
		rdt_redactor_learn_line(where->analysis->redactor, rdt_str_of(record->scope->host),
		                        record->line.text, record->message);
	if (!message)
		message = place_message(where, record->message);
	rdt_vec_push(where->heap, &where->lines,
	             (struct line){ message, record->line.at.line, record->line.at.source });
}

/* Of several sites, those in a file that surely printed another line of the log are likelier. */
static void put_likely_sites_first(struct where *where)
{
	struct rdt_map sure = { .heap = where->heap };

	rdt_vec_each(message, &where->messages)
		if ((*message)->sites.count == 1)
			rdt_map_put(&sure, rdt_str_of((*message)->sites.at->file), *message);
	rdt_vec_each(message, &where->messages) {
		struct rdt_site *first = (*message)->sites.at;

		rdt_vec_each(site, &(*message)->sites) {
			struct rdt_site likely = *site;

			if (!rdt_map_get(&sure, rdt_str_of(site->file)))
				continue;
			memmove(first + 1, first, (size_t)(site - first) * sizeof(*site));
			*first++ = likely;
		}
	}
}

static struct rdt_placed_lines shown_lines(struct where *where, const struct rdt_sources *sources)
{
	struct rdt_redactor *redactor = where->analysis->redactor;
	struct rdt_placed_lines shown = { 0 };
	struct rdt_heap *heap = where->heap;
	const char **paths = rdt_alloc(heap, (sources->count + 1) * sizeof(*paths));

	for (size_t i = 0; i < sources->count; i++)
		paths[i] = rdt_redacted(redactor, heap, rdt_redact_path, sources->at[i]->path);
	rdt_vec_each(message, &where->messages) {
		(*message)->text = rdt_redacted(redactor, heap, rdt_redact_text, (*message)->text);
		rdt_vec_each(site, &(*message)->sites)
			site->tree = rdt_redacted(redactor, heap, rdt_redact_path, site->tree);
	}
	rdt_vec_each(line, &where->lines)
		rdt_vec_push(heap, &shown,
		             (struct rdt_placed_line){ paths[line->source - 1], line->number,
		                                       line->message->text, &line->message->sites,
		                                       line->message->is_frame });
	return shown;
}

static void check_input(const struct rdt_analysis *analysis, struct rdt_heap *heap)
{
	if (!analysis->settings.paths[RDT_SOURCE_TREES].count)
		rdt_raise(heap, -EINVAL,
		          "'where' needs a source tree: give --source DIR, such as the kernel's");
	rdt_vec_each(path, &analysis->paths)
		if (!rdt_path_is_stdin(*path) && rdt_model_is_saved(heap, *path))
			rdt_raise(heap, -EINVAL,
			          "%s is a saved database, which lacks most lines of its log; give "
			          "the log, or use 'scan --source' for the sites of its findings",
			          *path);
}

static void place_lines(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	const struct rdt_settings *settings = &analysis->settings;
	struct rdt_heap *heap = rdt_call_heap(call);
	struct where where = { .analysis = analysis, .heap = heap, .by_text.heap = heap };
	bool wants_json = rdt_call_wants_json(call);

	check_input(analysis, heap);
	where.index = rdt_open_source_trees(analysis, heap);
	struct rdt_pipeline_options options = rdt_analysis_start(analysis, RDT_STAGE_TAKEN, false);

	options.observe = see_record;
	options.observer = &where;
	analysis->pipeline = rdt_pipeline_new(analysis->heap, analysis->rules->set, &options);
	rdt_paths_read(analysis);
	const struct rdt_result *result = rdt_paths_finish(analysis, analysis->pipeline);

	if (analysis->redactor) {
		rdt_redactor_learn_inputs(analysis->redactor, result);
		rdt_redactor_learn_model(analysis->redactor, result->model);
	}
	put_likely_sites_first(&where);
	struct rdt_placed_lines lines = shown_lines(&where, result->sources);

	if (wants_json)
		rdt_where_json(heap, &lines, call->out);
	else
		rdt_where_text(heap, &lines, settings->paths[RDT_SOURCE_TREES].count > 1,
		               call->out);
}

int rdt_analysis_where(struct rdt_analysis *analysis, const char *format, FILE *out)
{
	struct rdt_call call = { .analysis = analysis, .format = format, .out = out };

	return rdt_analysis_try(RDT_STAGE_OPEN, place_lines, call);
}
