#include "track/job/knowledge.h"

#include "rules/match/regex.h"

static const char *const group_names[] = {
	"rank",    "task", "local_rank", "group_rank", "host",    "node",           "pid",
	"address", "gpu",  "name",       "job",        "attempt", RDT_WHOLE_PREFIX, NULL
};

static const char *checked(struct rdt_heap *heap, const struct rdt_node *node, const char *pattern)
{
	const struct rdt_names known = { (const char **)group_names, RDT_COUNT(group_names) - 1,
		                         0 };
	struct rdt_names groups = rdt_regex_groups(heap, node, pattern);

	rdt_vec_each(group, &groups)
		if (!rdt_names_have(&known, *group))
			rdt_node_fail(
				heap, node,
				"the group '%s' means nothing here; use rank, task, local_rank, "
				"group_rank, host, node, pid, address, gpu, name, job or attempt",
				*group);
	return pattern;
}

static void load_prefix(struct rdt_heap *heap, struct rdt_job_tracker_knowledge *knowledge,
                        const struct rdt_node *entry)
{
	static const char *const keys[] = { "match", "is", NULL };
	static const char *const kinds[] = { "label",    "perhaps", "stamp", "header",
		                             "launcher", "agent",   NULL };

	rdt_node_check_keys(heap, entry, keys);
	int kind = rdt_node_choice(heap, rdt_node_need(heap, entry, "is"), kinds, 0);

	rdt_node_each(match, rdt_node_need(heap, entry, "match")) {
		const char *pattern = rdt_format(heap, "^(?<" RDT_WHOLE_PREFIX ">%s)",
		                                 rdt_node_text(heap, match));

		rdt_vec_push(heap, &knowledge->prefixes,
		             (struct rdt_job_prefix){ checked(heap, match, pattern),
		                                      (enum rdt_job_prefix_kind)kind });
	}
}

void rdt_job_load_section(struct rdt_heap *heap, void *any, const struct rdt_node *section)
{
	static const char *const keys[] = { "prefixes", "files", "no_hosts", NULL };
	struct rdt_job_tracker_knowledge *knowledge = any;

	rdt_node_check_keys(heap, section, keys);
	rdt_node_each(entry, rdt_node_get(section, "prefixes"))
		load_prefix(heap, knowledge, entry);
	rdt_node_each(file, rdt_node_get(section, "files"))
		rdt_vec_push(heap, &knowledge->files,
		             checked(heap, file, rdt_node_text(heap, file)));
	rdt_node_add_names(heap, rdt_node_get(section, "no_hosts"), &knowledge->no_hosts);
}

const void *rdt_job_load_role(struct rdt_heap *heap, const void *knowledge,
                              const struct rdt_node *node)
{
	static const char *const names[] = {
		"self", "other", "start", "join", "launch", "end", NULL
	};
	enum rdt_job_role *role = RDT_NEW(heap, enum rdt_job_role);

	(void)knowledge;
	*role = (enum rdt_job_role)rdt_node_choice(heap, node, names, 0);
	return role;
}
