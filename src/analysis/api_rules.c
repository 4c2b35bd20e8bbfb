/* The handle for rules, and the rule files that the machine and the user have configured. */
#include "analysis/config.h"

#include <errno.h>
#include <sys/stat.h>

#define MAX_FILES_NAMED 5

static void list_folder(struct rdt_heap *heap, const char *folder, struct rdt_names *files)
{
	const char *path = rdt_format(heap, "%s/rules.d", folder);
	struct stat status;

	/* For any reason: a service often has a HOME that it may not enter. */
	if (lstat(folder, &status))
		return;
	if (lstat(path, &status) && (errno == ENOENT || errno == ENOTDIR))
		return;
	rdt_ruleset_list_files(heap, path, files);
}

bool rdt_file_is_among(const char *path, const struct rdt_names *others)
{
	struct stat one, other;

	if (stat(path, &one))
		return false;
	rdt_vec_each(each, others)
		if (!stat(*each, &other) && rdt_is_same_file(&one, &other))
			return true;
	return false;
}

/* In the order that they load, without those that `given` names too. */
static struct rdt_names configured_files(struct rdt_heap *heap, const struct rdt_names *given)
{
	struct rdt_names found = { 0 }, taken = { 0 }, files = { 0 };
	struct rdt_names folders = rdt_config_folders(heap);

	rdt_vec_each(folder, &folders)
		list_folder(heap, *folder, &found);
	rdt_vec_each(path, given)
		if (found.count)
			rdt_ruleset_list_files(heap, *path, &taken);
	rdt_vec_each(file, &found) {
		if (rdt_file_is_among(*file, &taken))
			continue;
		rdt_vec_push(heap, &taken, *file);
		rdt_vec_push(heap, &files, *file);
	}
	return files;
}

static const char *note_on(struct rdt_heap *heap, const struct rdt_names *files)
{
	struct rdt_buf note = { .heap = heap };

	if (!files->count)
		return NULL;
	rdt_buf_puts(&note, "Rules were also loaded from ");
	for (size_t i = 0; i < files->count && i < MAX_FILES_NAMED; i++)
		rdt_buf_printf(&note, "%s%s", i ? ", " : "", files->at[i]);
	if (files->count > MAX_FILES_NAMED)
		rdt_buf_printf(&note, " and %zu more", files->count - MAX_FILES_NAMED);
	rdt_buf_puts(&note, "; --no-config skips them.");
	return rdt_buf_cstr(&note);
}

static void load_path(struct rdt_rules *rules, const char *path)
{
	rdt_vec_push(rules->heap, &rules->paths, rdt_text_copy(rules->heap, path));
	rdt_ruleset_add_path(rules->set, rules->paths.at[rules->paths.count - 1]);
}

static void open_rules(struct rdt_call *call)
{
	struct rdt_heap *heap = call->rules->heap;
	struct rdt_rules *rules = call->rules;
	struct rdt_names given = rdt_require_list(call->scratch, call->list, call->count);
	struct rdt_names configured = { 0 };

	if (call->number & ~(RDT_RULES_CONFIGURED | RDT_RULES_NO_TESTS))
		rdt_raise(heap, -ENOTSUP, "a flag needs a newer rdmatriage than %s", RDT_VERSION);
	rules->has_own = given.count;
	rules->lacks_tests = call->number & RDT_RULES_NO_TESTS;
	rules->set =
		rules->lacks_tests ? rdt_ruleset_new_without_tests(heap) : rdt_ruleset_new(heap);
	if (call->number & RDT_RULES_CONFIGURED)
		configured = configured_files(heap, &given);
	rules->note = note_on(heap, &configured);
	rdt_vec_each(path, &configured)
		load_path(rules, *path);
	rdt_vec_each(path, &given)
		load_path(rules, *path);
}

int rdt_rules_open(const char *const *paths, size_t count, unsigned flags, struct rdt_rules **rules)
{
	*rules = rdt_handle_new(sizeof(**rules));
	if (!*rules)
		return -ENOMEM;
	struct rdt_call call = { .rules = *rules, .list = paths, .count = count, .number = flags };

	return call.rules->failure = rdt_call_try(call.rules->heap, open_rules, call);
}

struct rdt_rules *rdt_rules_new(void)
{
	struct rdt_rules *rules;

	if (!rdt_rules_open(NULL, 0, 0, &rules))
		return rules;
	rdt_rules_free(rules);
	return NULL;
}

static int change(struct rdt_rules *rules, rdt_call_work *work, const char *text,
                  const char *if_null)
{
	if (rules->failure)
		return rules->failure;
	if (!text)
		return rdt_refuse(rules->heap, -EINVAL, if_null);
	if (rules->sealed)
		return rdt_refuse(rules->heap, -EBUSY,
		                  "rules cannot change once they have been used");
	return rules->failure = rdt_call_try(rules->heap, work,
	                                     (struct rdt_call){ .rules = rules, .name = text });
}

static void add_path(struct rdt_call *call)
{
	call->rules->has_own = true;
	load_path(call->rules, call->name);
}

int rdt_rules_add_path(struct rdt_rules *rules, const char *path)
{
	return change(rules, add_path, path, "a rule file needs a path");
}

static void add_test_marker(struct rdt_call *call)
{
	call->rules->has_markers = true;
	rdt_ruleset_mark_tests(call->rules->set, rdt_text_copy(call->rules->heap, call->name));
}

int rdt_rules_add_test_marker(struct rdt_rules *rules, const char *regex)
{
	return change(rules, add_test_marker, regex, "a test marker needs a pattern");
}

static void seal(struct rdt_call *call)
{
	rdt_ruleset_seal(call->rules->set, call->number);
	call->rules->sealed = true;
}

int rdt_rules_seal(struct rdt_rules *rules, bool thorough)
{
	if (!rules->sealed && !rules->failure)
		rules->failure = rdt_call_try(
			rules->heap, seal, (struct rdt_call){ .rules = rules, .number = thorough });
	return rules->failure;
}

const char *rdt_rules_note(const struct rdt_rules *rules)
{
	return rules->note;
}

const char *rdt_rules_error(const struct rdt_rules *rules)
{
	return rules ? rdt_heap_error(rules->heap) : "out of memory";
}

void rdt_rules_free(struct rdt_rules *rules)
{
	if (rules)
		rdt_heap_free(rules->heap);
}

void rdt_refuse_rule_glob(struct rdt_heap *heap, const char *prefix, const char *glob,
                          struct rdt_names ids)
{
	rdt_vec_push(heap, &ids, NULL);
	const char *like = rdt_closest(glob, ids.at);

	rdt_raise(heap, -ENOENT, "%sno rule matches '%s'%s", prefix, glob,
	          like ? rdt_format(heap, "; did you mean %s?", like)
	               : " (see 'rdmatriage rules list')");
}
