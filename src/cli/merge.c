/* rdmatriage merge */
#include "cli/logs.h"
#include "cli/output.h"
#include "cli/stop.h"
#include "log/source/file.h"
#include "output/writer/page.h"
#include "util/text.h"

#include <errno.h>

static size_t count_hosts(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct rdt_map hosts = { .heap = heap };

	rdt_vec_each(scope, result->scopes)
		rdt_map_put(&hosts, rdt_str_of((*scope)->host), *scope);
	return hosts.count;
}

static enum cli_status run_merge(struct cli *cli)
{
	const char *target = cli_take_operand(cli, "a database to write, and those to add to it");
	struct rdt_pipeline_options options = { .name_saved_hosts = true };

	if (!cli->operands.count)
		cli_misuse(cli, "merge needs the databases to add to %s", target);
	if (!strcmp(target, "-"))
		cli_misuse(cli, "merge needs a file, and cannot write to standard output");
	rdt_model_check_target(cli->heap, target);
	cli_check_writable(cli, target);
	/* Adding to it, and not replacing it, also saves the first file of a careless `merge *.db`.
	 */
	if (rdt_model_is_saved(cli->heap, target))
		rdt_vec_push(cli->heap, &options.saved, target);
	rdt_vec_each(path, &cli->operands) {
		(void)rdt_input_check(cli->heap, *path);
		rdt_vec_push(cli->heap, &options.saved, *path);
	}
	/* With none of the user's rules, so that every finding is kept as it is. */
	struct rdt_ruleset *rules = rdt_ruleset_new(cli->heap);

	rdt_ruleset_seal(rules, false);
	const struct rdt_result *result =
		rdt_pipeline_finish(rdt_pipeline_new(cli->heap, rules, &options));

	rdt_model_save_by(result->model, target, cli_file_open);
	printf("%s: %s, %s, %s\n", rdt_text_safe(cli->heap, target),
	       rdt_page_count(cli->heap, count_hosts(cli->heap, result), "host"),
	       rdt_page_count(cli->heap, result->sources->count, "log"),
	       rdt_page_count(cli->heap, result->incidents.count, "incident"));
	return CLI_DONE;
}

static const struct cli_option *const options[] = { NULL };

static const char *const examples[] = {
	"rdmatriage merge fleet.db node*.db",
	"rdmatriage fleet.db",
	NULL,
};

const struct cli_command cli_merge_command = {
	.name = "merge",
	.summary = "join saved databases into one",
	.usages = (const char *const[]){ "OUT.db IN.db...", NULL },
	.description =
		"Adds the databases that 'scan --db' saved to OUT.db, which is made if need be.\n"
		"What it holds already is not added again.",
	.examples = examples,
	.options = options,
	.run = run_merge,
};
