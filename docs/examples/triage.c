/* Reports on a log, a compressed log, a folder or an archive, as `rdmatriage PATH` does. */
#include <rdmatriage.h>

int main(int argc, char **argv)
{
	struct rdt_analysis *analysis = NULL;
	int failed = argc != 2 || rdt_analysis_open(NULL, &analysis) ||
	             rdt_analysis_add_path(analysis, argv[1]) || rdt_analysis_finish(analysis) ||
	             rdt_analysis_report(analysis, "text", stdout);

	if (failed)
		fprintf(stderr, "%s\n",
		        argc != 2 ? "usage: triage PATH" : rdt_analysis_error(analysis));
	rdt_analysis_close(analysis);
	return failed;
}
