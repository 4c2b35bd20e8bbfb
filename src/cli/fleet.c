#include "cli/fleet.h"

#include "triage/fleet/fleet.h"
#include "util/hostlist.h"

const struct cli_option cli_expect_hosts_option = {
	.name = "expect-hosts",
	.argument = "LIST",
	.help = "these, as in node[01-16], must have logs; may be repeated",
};

struct rdt_names cli_expected_hosts(const struct cli *cli)
{
	struct rdt_names lists = cli_values(cli, &cli_expect_hosts_option), hosts = { 0 };

	rdt_vec_each(list, &lists) {
		const char *problem = rdt_hostlist_expand(cli->heap, rdt_str_of(*list), &hosts);

		if (problem)
			cli_misuse(cli, "--expect-hosts '%s': %s", *list, problem);
	}
	return hosts;
}

const struct rdt_result *cli_shown_with_fleet(struct cli *cli, const struct rdt_result *result,
                                              const struct rdt_names *expected)
{
	struct rdt_fleet *fleet = rdt_fleet_compare(cli->heap, result, cli_rules(cli), expected);

	if (!fleet)
		return cli_shown(cli, result);
	struct rdt_result *shown = RDT_NEW(cli->heap, struct rdt_result);

	if (cli_redactor(cli))
		rdt_redactor_learn_fleet(cli->redactor, fleet);
	*shown = *cli_shown(cli, result);
	if (cli->redactor)
		rdt_redact_fleet(cli->redactor, cli->heap, fleet, shown);
	shown->fleet = fleet;
	if (shown->verdict == RDT_VERDICT_CLEAN && fleet->missing.count)
		shown->verdict = RDT_VERDICT_UNKNOWN;
	return shown;
}
