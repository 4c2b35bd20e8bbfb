/* Which hosts there are, and which of them gave no log. */
#include "log/source/input.h"
#include "triage/fleet/fleet_state.h"
#include "util/hostlist.h"

#define UNNAMED "(unnamed)"
#define UNREADABLE "unreadable log"

/* Stands in a map for a key that several hosts or folders have. */
static const char ambiguous;

static struct rdt_str label_of(const char *name)
{
	return (struct rdt_str){ name, rdt_is_digit(*name) ? strlen(name) : strcspn(name, ".") };
}

struct rdt_fleet_host *rdt_fleet_host_named(const struct rdt_fleet_state *survey, const char *name)
{
	return rdt_map_get(&survey->by_name, rdt_str_of(name ? name : UNNAMED));
}

struct rdt_fleet_host *rdt_fleet_find_host(const struct rdt_fleet_state *survey, const char *name)
{
	struct rdt_str label = label_of(name);
	void *host = rdt_fleet_host_named(survey, name);

	/* Two different domains are two hosts. */
	if (!host)
		host = rdt_map_get(name[label.len] ? &survey->by_name : &survey->by_label, label);
	return host == &ambiguous ? NULL : host;
}

static struct rdt_fleet_host *enrol(struct rdt_fleet_state *survey, const char *name,
                                    const char *absence)
{
	struct rdt_fleet_host *host = rdt_fleet_host_named(survey, name);

	if (host)
		return host;
	host = RDT_NEW(survey->heap, struct rdt_fleet_host);
	*host = (struct rdt_fleet_host){ .name = name ? name : UNNAMED, .absence = absence };
	struct rdt_str label = label_of(host->name);

	rdt_map_put(&survey->by_name, rdt_str_of(host->name), host);
	rdt_map_put(&survey->by_label, label,
	            rdt_map_get(&survey->by_label, label) ? (void *)&ambiguous : host);
	rdt_vec_push(survey->heap, &survey->fleet->hosts, host);
	return host;
}

static struct rdt_str last_part(struct rdt_str folder)
{
	folder.len -= folder.len > 0;
	const char *slash = memrchr(folder.ptr, '/', folder.len);

	return slash ? rdt_str_skip(folder, (size_t)(slash + 1 - folder.ptr)) : folder;
}

/* A source's path without the archives around it. */
static struct rdt_input input_of(const char *path)
{
	const char *member = strrchr(path, ':');

	return rdt_input_at(member ? member + 1 : path);
}

/* The path up to the folder that stands for its machine. */
static struct rdt_str machine_folder_of(const char *path)
{
	struct rdt_str folder = rdt_machine_folder(input_of(path).folder);

	return (struct rdt_str){ path, (size_t)(folder.ptr - path) + folder.len };
}

struct roll {
	struct rdt_fleet_state *survey;
	const char **absences;  /* by source id; NULL for one that holds a log */
	struct rdt_map folders; /* by stem, the one folder that has such a file, or `ambiguous` */
	struct rdt_map heard;   /* the names that the paths of the real logs stand for */
	struct rdt_map read;    /* the paths of those logs */
};

/* The host that a path stands for where no line says. NULL if it tells nothing. */
static const char *host_of_path(const struct roll *roll, const char *path)
{
	struct rdt_input input = input_of(path);
	struct rdt_str name = input.name.stem;

	if (input.name.kind != RDT_LOG_OTHER || input.name.generic || rdt_str_is(name, "trace") ||
	    rdt_map_get(&roll->folders, name) == &ambiguous)
		name = last_part(rdt_machine_folder(input.folder));
	if (!name.len || *name.ptr == '.' || rdt_path_is_stdin(input.path) ||
	    rdt_str_starts(rdt_str_of(input.path), "/dev/"))
		return NULL;
	return rdt_strdup(roll->survey->heap, name);
}

static void find_shared_stems(struct roll *roll)
{
	rdt_vec_each(source, roll->survey->result->sources) {
		struct rdt_input input = input_of((*source)->path);
		const char *known = rdt_map_get(&roll->folders, input.name.stem);

		if (!known)
			rdt_map_put(&roll->folders, input.name.stem, (void *)(*source)->path);
		else if (known != &ambiguous &&
		         !rdt_str_equal(input_of(known).folder, input.folder))
			rdt_map_put(&roll->folders, input.name.stem, (void *)&ambiguous);
	}
}

static bool is_kernel_log(const char *path)
{
	return input_of(path).name.kind != RDT_LOG_OTHER;
}

/* A job's output does not make up for the kernel log that its node failed to give. */
static void judge_nodes(struct roll *roll)
{
	const struct rdt_result *result = roll->survey->result;
	struct rdt_map absences = { .heap = roll->survey->heap };

	rdt_vec_each(file, &result->notes->unread)
		if (is_kernel_log(file->path))
			rdt_map_put(&absences, machine_folder_of(file->path), UNREADABLE);
	rdt_vec_each(source, result->sources)
		if (roll->absences[(*source)->id] && is_kernel_log((*source)->path))
			rdt_map_put(&absences, machine_folder_of((*source)->path),
			            (void *)roll->absences[(*source)->id]);
	if (!absences.count)
		return;
	rdt_vec_each(source, result->sources)
		if (!roll->absences[(*source)->id] &&
		    (is_kernel_log((*source)->path) || (*source)->prefixed_lines))
			(void)rdt_map_remove(&absences, machine_folder_of((*source)->path));
	rdt_vec_each(source, result->sources)
		if (!roll->absences[(*source)->id])
			roll->absences[(*source)->id] =
				rdt_map_get(&absences, machine_folder_of((*source)->path));
}

static void judge_sources(struct roll *roll)
{
	const struct rdt_result *result = roll->survey->result;
	const struct rdt_sources *sources = result->sources;

	roll->absences = (const char **)rdt_alloc(roll->survey->heap,
	                                          (sources->count + 1) * sizeof(*roll->absences));
	rdt_vec_each(source, sources)
		if (!(*source)->lines)
			roll->absences[(*source)->id] = "empty log";
	rdt_vec_each(clue, &roll->survey->clues)
		if (clue->kind->role == RDT_CLUE_NO_LOG && clue->source &&
		    clue->source <= sources->count &&
		    !sources->at[clue->source - 1]->prefixed_lines)
			roll->absences[clue->source] = "collection failed";
	judge_nodes(roll);
	rdt_vec_each(finding, &result->findings)
		if ((*finding)->at.source <= sources->count)
			roll->absences[(*finding)->at.source] = NULL;
}

static bool has_log(const struct roll *roll, const struct rdt_scope *scope)
{
	for (uint32_t id = scope->first_source; id <= scope->last_source; id++)
		if (!roll->absences[id])
			return true;
	return !scope->last_source;
}

static void enrol_present(struct roll *roll)
{
	struct rdt_fleet_state *survey = roll->survey;

	rdt_vec_each(scope, survey->result->scopes)
		if (has_log(roll, *scope) && ((*scope)->host || survey->result->scopes->count == 1))
			enrol(survey, (*scope)->host, NULL);
	rdt_vec_each(finding, &survey->result->findings)
		if ((*finding)->severity > RDT_INFO)
			enrol(survey, (*finding)->scope ? (*finding)->scope->host : NULL, NULL);
	rdt_vec_each(source, survey->result->sources) {
		const char *name = host_of_path(roll, (*source)->path);

		if (roll->absences[(*source)->id])
			continue;
		rdt_map_put(&roll->read, rdt_str_of((*source)->path), roll);
		if (name)
			rdt_map_put(&roll->heard, rdt_str_of(name), roll);
	}
}

/* NULL for a host whose log is there under another name. */
static struct rdt_fleet_host *miss(struct roll *roll, const char *name, const char *absence)
{
	struct rdt_fleet_host *host = name ? rdt_fleet_find_host(roll->survey, name) : NULL;

	if (host || !name || rdt_map_get(&roll->heard, rdt_str_of(name)))
		return host;
	return enrol(roll->survey, name, absence);
}

static void miss_reported(struct roll *roll, const struct rdt_clue *clue)
{
	struct rdt_names names = { 0 };

	if (rdt_hostlist_expand(roll->survey->heap, rdt_str_of(clue->value), &names))
		return;
	rdt_vec_each(name, &names)
		if (roll->survey->fleet->hosts.count < RDT_MAX_LISTED_HOSTS)
			miss(roll, *name, "collection failed");
}

void rdt_fleet_list_hosts(struct rdt_fleet_state *survey, const struct rdt_names *expected)
{
	const struct rdt_map empty = { .heap = survey->heap };
	struct roll roll = { .survey = survey, .folders = empty, .heard = empty, .read = empty };
	bool *named = rdt_alloc(survey->heap, survey->result->sources->count + 1);

	find_shared_stems(&roll);
	judge_sources(&roll);
	enrol_present(&roll);
	rdt_vec_each(clue, &survey->clues) {
		if (clue->kind->role != RDT_CLUE_NO_LOG || !clue->value)
			continue;
		miss_reported(&roll, clue);
		if (clue->source <= survey->result->sources->count)
			named[clue->source] = true;
	}
	rdt_vec_each(file, &survey->result->notes->unread)
		if (!rdt_map_get(&roll.read, rdt_str_of(file->path)))
			miss(&roll, file->host, UNREADABLE);
	rdt_vec_each(scope, survey->result->scopes) {
		uint32_t id = (*scope)->first_source;

		if (!has_log(&roll, *scope) && !named[id] && (*scope)->host) {
			miss(&roll, (*scope)->host, roll.absences[id]);
			named[id] = true;
		}
	}
	rdt_vec_each(source, survey->result->sources)
		if (roll.absences[(*source)->id] && !named[(*source)->id])
			miss(&roll, host_of_path(&roll, (*source)->path),
			     roll.absences[(*source)->id]);
	rdt_vec_each(name, expected) {
		struct rdt_fleet_host *host = miss(&roll, *name, "not in the input");

		if (host)
			host->expected = true;
	}
	rdt_hosts_sort(&survey->fleet->hosts);
}
