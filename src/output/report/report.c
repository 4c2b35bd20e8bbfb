#include "output/report/report.h"

#define ROW(name, ...) { #name, __VA_ARGS__, rdt_report_##name },

const struct rdt_format rdt_formats[] = { RDT_FORMATS(ROW){ .name = NULL } };

const struct rdt_format *rdt_format_find(const char *name)
{
	for (const struct rdt_format *format = rdt_formats; format->name; format++)
		if (!strcmp(format->name, name))
			return format;
	return NULL;
}

static const char *base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash && slash[1] ? slash + 1 : path;
}

/* The bytes of the folder that every path is in. */
static size_t common_folder(const struct rdt_sources *sources)
{
	const char *first = sources->at[0]->path;
	size_t len = (size_t)(base_name(first) - first);

	rdt_vec_each(source, sources) {
		while (len && (first[len - 1] != '/' || strncmp(first, (*source)->path, len) != 0))
			len--;
	}
	return len;
}

const char **rdt_report_file_names(struct rdt_heap *heap, const struct rdt_sources *sources)
{
	const char **names = rdt_alloc(heap, sources->count * sizeof(*names));
	struct rdt_map seen = { .heap = heap };

	for (size_t i = 0; i < sources->count; i++) {
		names[i] = base_name(sources->at[i]->path);
		if (!strcmp(sources->at[i]->path, "-"))
			names[i] = "stdin";
		rdt_map_put(&seen, rdt_str_of(names[i]), sources->at[i]);
	}
	if (seen.count < sources->count) {
		size_t shared = common_folder(sources);

		for (size_t i = 0; i < sources->count; i++)
			names[i] = sources->at[i]->path + shared;
	}
	return names;
}

void rdt_report_write(const struct rdt_format *format, struct rdt_heap *heap,
                      const struct rdt_result *result, const struct rdt_report_options *options,
                      FILE *out)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	struct rdt_report report = { .heap = own,
		                     .result = result,
		                     .gate = options->judgement,
		                     .judgement = options->judgement,
		                     .file_names = rdt_report_file_names(own, result->sources),
		                     .verbose = options->verbose,
		                     .out = out,
		                     .page = { own, out, options->colour } };

	if (!report.gate && (format->needs_judgement || result->tests->count))
		report.judgement = rdt_judge(own, result, NULL);
	rdt_vec_each(scope, result->scopes) {
		report.several_hosts |= !rdt_same_text((*scope)->host, result->scopes->at[0]->host);
		report.several_boots |= (*scope)->boot > 1;
	}
	format->write(&report);
	rdt_heap_free(own);
}
