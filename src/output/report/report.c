#include "output/report/report.h"

#include "output/report/json.h"
#include "output/report/text.h"

const struct rdt_format rdt_formats[] = {
	{ "text", "incidents for a person to read, the worst first", rdt_report_text },
	{ "json", "every incident and finding, with its evidence", rdt_report_json },
	{ "junit", "JUnit XML, with a case for each test", rdt_report_junit },
	{ "tap", "TAP 13, with a line for each test", rdt_report_tap },
	{ "sarif", "SARIF 2.1.0, with a result for each finding", rdt_report_sarif },
	{ "github", "annotations for GitHub Actions", rdt_report_github },
	{ "markdown", "for a job summary or a bug report", rdt_report_markdown },
	{ "html", "one page with pictures, which loads nothing", rdt_report_html },
	{ NULL, NULL, NULL },
};

const struct rdt_format *rdt_format_find(const char *name)
{
	for (const struct rdt_format *format = rdt_formats; format->name; format++)
		if (!strcmp(format->name, name))
			return format;
	return NULL;
}

const struct rdt_judgement *rdt_report_judgement(struct rdt_heap *heap,
                                                 const struct rdt_result *result,
                                                 const struct rdt_report_options *options)
{
	return options->judgement ? options->judgement : rdt_judge(heap, result, NULL);
}
