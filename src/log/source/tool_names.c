#include "log/source/tool_names.h"

#include "log/source/glob_list.h"

/* The arguments are globs. A '_' in a name stands for any separator. */
static const struct tool {
	const char *name, *arguments;
} tools[] = {
	{ "ibstat", "" },
	{ "ibstatus", "" },
	{ "ibv_devinfo", "v vv" },
	{ "ibv_devices", "" },
	{ "ibdev2netdev", "v" },
	{ "show_gids", "" },
	{ "rdma_link", "j" },
	{ "rdma_dev", "j" },
	{ "rdma_res", "j qp cq mr" },
	{ "rdma_resource", "j qp cq mr" },
	{ "rdma_stat", "j" },
	{ "rdma_statistic", "j" },
	{ "perfquery", "x" },
	{ "ibqueryerrors", "" },
	{ "iblinkinfo", "" },
	{ "sminfo", "" },
	{ "mlxlink", "?" },
	{ "mstlink", "?" },
	{ "ethtool", "? stat* module info pause" },
	{ "ip_link", "" },
	{ "ip_addr", "" },
	{ "ip_address", "" },
	{ "ip_a", "" },
	{ "ip_s", "d link" },
	{ "ip_d", "s link addr*" },
	{ "ip_o", "link addr*" },
	{ "ip_br", "link addr*" },
	{ "mlnx_qos", "i" },
	{ "devlink", "health dev info" },
	{ "lspci", "v vv vvv nn* tv D acs*" },
	{ "ulimit", "a l" },
	{ "sysfs", "" },
};

/* Words that name a device or say what the file is, whatever the tool. */
static const char common_arguments[] =
	"mlx? eth? eth?? enp?* ens?* eno? eno?np? ib? ibp?* ibs?* bond? rxe? siw? lo "
	"show out output sudo verbose all";

static bool is_separator(char byte)
{
	return byte == '-' || byte == '_' || byte == '.' || byte == ' ';
}

static bool is_word_byte(char byte)
{
	return !is_separator(byte);
}

static bool is_number(struct rdt_str word)
{
	return rdt_str_take_while(&word, rdt_is_digit).len && !word.len;
}

static bool take_name(struct rdt_str *text, const char *name)
{
	struct rdt_str rest = *text;

	for (; *name; name++) {
		if (*name == '_' ? !rdt_str_take_while(&rest, is_separator).len
		                 : !rest.len || *rest.ptr != *name)
			return false;
		if (*name != '_')
			rest = rdt_str_skip(rest, 1);
	}
	if (rest.len && !is_separator(*rest.ptr))
		return false;
	*text = rest;
	return true;
}

/* The first run of words that are no arguments. A number after an argument is a part of it. */
static struct rdt_str other_words(struct rdt_str text, const struct tool *tool)
{
	struct rdt_str run = { text.ptr, 0 };
	bool after_argument = false;

	for (rdt_str_take_while(&text, is_separator); text.len;
	     rdt_str_take_while(&text, is_separator)) {
		struct rdt_str word = rdt_str_take_while(&text, is_word_byte);

		after_argument = rdt_name_is_among(word, tool->arguments) ||
		                 rdt_name_is_among(word, common_arguments) ||
		                 (after_argument && is_number(word));
		if (after_argument && run.len)
			break;
		if (after_argument)
			continue;
		run.ptr = run.len ? run.ptr : word.ptr;
		run.len = (size_t)(text.ptr - run.ptr);
	}
	return run;
}

static struct rdt_str host_beside(struct rdt_str before, struct rdt_str after,
                                  const struct tool *tool)
{
	struct rdt_str host = other_words(before, tool);

	/* A script numbers its files: 01-ibstat, 02-lspci. */
	if (host.len && !is_number(host))
		return host;
	/* A whole command line, as sos writes it: ethtool_-S_uplink. */
	return rdt_str_starts(after, "_-") ? RDT_STR("") : other_words(after, tool);
}

bool rdt_stem_names_tool(struct rdt_str stem, struct rdt_str *host)
{
	for (size_t at = 0; at < stem.len; at++) {
		if (at && !is_separator(stem.ptr[at - 1]))
			continue;
		for (size_t i = 0; i < RDT_COUNT(tools); i++) {
			struct rdt_str after = rdt_str_skip(stem, at);

			if (take_name(&after, tools[i].name)) {
				*host = host_beside((struct rdt_str){ stem.ptr, at }, after,
				                    &tools[i]);
				return true;
			}
		}
	}
	return false;
}

bool rdt_stem_has_word(struct rdt_str stem, struct rdt_str word)
{
	for (size_t at = 0; word.len && at + word.len <= stem.len; at++) {
		size_t end = at + word.len;

		if (!memcmp(stem.ptr + at, word.ptr, word.len) &&
		    (!at || is_separator(stem.ptr[at - 1])) &&
		    (end == stem.len || is_separator(stem.ptr[end])))
			return true;
	}
	return false;
}
