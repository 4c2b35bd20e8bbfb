#include "output/report/report.h"

#include "output/report/phrases.h"

#define ROW(name, ...) { #name, __VA_ARGS__, rdt_report_##name },

const struct rdt_format rdt_formats[] = { RDT_FORMATS(ROW){ .name = NULL } };

const struct rdt_format *rdt_format_find(const char *name)
{
	for (const struct rdt_format *format = rdt_formats; format->name; format++)
		if (!strcmp(format->name, name))
			return format;
	return NULL;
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
		                     .file_names = rdt_phrase_file_names(own, result->sources),
		                     .verbose = options->verbose,
		                     .out = out,
		                     .page = { own, out, options->colour } };

	if (!report.gate && (format->needs_judgement || result->tests->count))
		report.judgement = rdt_judge(own, result, NULL);
	rdt_vec_each(scope, result->scopes) {
		report.several_hosts |= !rdt_str_equal(rdt_str_of((*scope)->host),
		                                       rdt_str_of(result->scopes->at[0]->host));
		report.several_boots |= (*scope)->boot > 1;
	}
	format->write(&report);
	rdt_heap_free(own);
}
