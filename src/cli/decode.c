/* rdmatriage decode */
#include "output/inspect/decode/decode.h"
#include "cli/logs.h"
#include "cli/output.h"

static const struct cli_option variant_option = {
	.name = "variant",
	.argument = "NAME",
	.help = "the variant of the hardware, such as cpm4 for qdma",
};

static enum cli_status run_decode(struct cli *cli)
{
	const struct rdt_ruleset *rules = cli_rules(cli);
	struct rdt_decoder decoder = { cli->heap, rdt_ruleset_codes(rules),
		                       rdt_ruleset_register_maps(rules) };
	const char *variant = cli_value(cli, &variant_option);
	bool json = cli_choice(cli, &cli_text_or_json_option);

	if (!cli->operands.count && !variant) {
		struct rdt_kinds kinds = rdt_decode_kinds(&decoder);

		rdt_kinds_print(cli->heap, &kinds, json, stdout);
		return CLI_DONE;
	}
	struct rdt_kind kind = rdt_decode_kind(&decoder, cli_take_operand(cli, "a kind"), variant);
	struct rdt_decodings all = rdt_decode(&decoder, &kind, &cli->operands);

	rdt_decodings_print(cli->heap, &kind, &all, json, stdout);
	return CLI_DONE;
}

static bool suggest(struct cli *cli, struct rdt_names *words)
{
	if (cli->operands.count)
		return false;
	const struct rdt_ruleset *rules = cli_rules(cli);
	struct rdt_decoder decoder = { cli->heap, rdt_ruleset_codes(rules),
		                       rdt_ruleset_register_maps(rules) };
	struct rdt_kinds kinds = rdt_decode_kinds(&decoder);

	rdt_vec_each(kind, &kinds)
		rdt_vec_push(cli->heap, words, kind->name);
	return false;
}

static const struct cli_option *const options[] = {
	&cli_text_or_json_option, &variant_option, &cli_rules_option, &cli_no_config_option, NULL,
};

static const char *const examples[] = {
	"rdmatriage decode errno -110",
	"rdmatriage decode nvme-status 16770",
	"rdmatriage decode mlx5-cqe '00000000 08007806 250001a1 55a128d3'",
	"rdmatriage decode qdma --variant eqdma5 0x254=0x100000",
	"rdmatriage decode ernic STATQP=0x1f0600",
	NULL,
};

const struct cli_command cli_decode_command = {
	.name = "decode",
	.summary = "say what a status code, a dump or a register's value means",
	.usages = (const char *const[]){ "[OPTION...] [KIND [VALUE...]]", NULL },
	.description =
		"Looks each value up in the code tables and register maps of the rules. With no\n"
		"KIND it lists the kinds, and with no VALUE what the kind knows.",
	.examples = examples,
	.options = options,
	.run = run_decode,
	.suggest = suggest,
	.takes_negatives = true,
};
