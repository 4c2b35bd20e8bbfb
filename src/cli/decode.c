/* rdmatriage decode */
#include "cli/logs.h"
#include "cli/output.h"

static const struct cli_option variant_option = {
	.name = "variant",
	.argument = "NAME",
	.help = "the variant of the hardware, such as cpm4 for qdma",
};

static enum cli_status run_decode(struct cli *cli)
{
	struct rdt_rules *rules = cli_open_rules(cli, RDT_RULES_NO_TESTS);
	const char *variant = cli_value(cli, &variant_option);
	const char *kind = cli->operands.count || variant ? cli_take_operand(cli, "a kind") : NULL;
	int code = rdt_rules_decode(rules, kind, variant, cli->operands.at, cli->operands.count,
	                            cli_chosen(cli, &cli_text_or_json_option), stdout);

	cli_check_printed(cli, rules, code);
	return CLI_DONE;
}

static bool suggest(struct cli *cli, struct rdt_names *words)
{
	if (cli->operands.count)
		return false;
	struct rdt_rules *rules = cli_open_rules(cli, RDT_RULES_NO_TESTS);

	for (size_t i = 0; rdt_rules_kind(rules, i); i++)
		rdt_vec_push(cli->heap, words, rdt_rules_kind(rules, i));
	return false;
}

static const struct cli_option *const options[] = {
	&cli_text_or_json_option, &variant_option, &cli_rules_option, &cli_no_config_option, NULL,
};

const struct cli_command cli_decode_command = {
	.name = "decode",
	.summary = "say what a status code, a dump or a register's value means",
	.usages = "[OPTION...] [KIND [VALUE...]]",
	.description =
		"Looks each value up in the code tables and register maps of the rules. With no\n"
		"KIND it lists the kinds, and with no VALUE what the kind knows. For a register\n"
		"map, a VALUE may be a file of hexdump, xxd, md or devmem output, or - for stdin.",
	.examples = "rdmatriage decode errno -110\n"
		    "rdmatriage decode nvme-status 16770\n"
		    "rdmatriage decode mlx5-cqe '00000000 08007806 250001a1 55a128d3'\n"
		    "rdmatriage decode qdma --variant eqdma5 0x254=0x100000\n"
		    "rdmatriage decode ernic STATQP=0x1f0600\n"
		    "rdmatriage decode ernic '00060180: 000000ff 00000080'",
	.options = options,
	.run = run_decode,
	.suggest = suggest,
	.takes_negatives = true,
};
