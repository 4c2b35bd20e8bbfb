#include "log/source/catalog/results.h"

#include "log/source/catalog/results_status.h"

#define NUMBER_DIGITS 3
#define MAX_NAME_BYTES 200
#define HEAD_BYTES ((size_t)1024)
#define MAX_SUMMARY_BYTES ((size_t)64 << 20)

/* A path as FOLDER/GROUP/NNN.ENDING. The folder is a tree's top, or a variant just below that. */
struct test_path {
	struct rdt_str folder, name, ending;
};

/* What a tree's file is to be read as. */
struct role {
	struct rdt_recorded_test *test; /* NULL if it is not to be read */
	const char *began;
	struct rdt_input input;
	size_t given;
};

struct search {
	struct rdt_heap *heap;
	const struct rdt_catalog *catalog;
	struct rdt_map tops;       /* by folder, to the harness that it shows */
	struct rdt_map above_tops; /* the folders that have a top just below them */
	struct rdt_map trees;      /* by their tops */
	struct rdt_map tests;      /* by FOLDER/GROUP/NNN */
	struct rdt_map roles;      /* by path */
	struct rdt_map runs;       /* whose logs have a role */
	RDT_VEC(struct rdt_results_tree *) in_order;
	struct rdt_str folder; /* of the summary that is being read */
};

static bool is_in_name(char c)
{
	return c == '-' || rdt_is_word(c);
}

/* xfstests allows words after the number, as in 042-rename. */
static bool take_number(struct rdt_str *file)
{
	if (rdt_str_take_while(file, rdt_is_digit).len != NUMBER_DIGITS)
		return false;
	if (rdt_str_starts(*file, "-"))
		(void)rdt_str_take_while(file, is_in_name);
	return !file->len || *file->ptr == '.';
}

static bool split(struct rdt_str path, struct test_path *parts)
{
	struct rdt_str group = rdt_parent_of(path);

	parts->folder = rdt_parent_of(group);
	parts->ending = rdt_last_part(path);
	if (!group.len || !take_number(&parts->ending))
		return false;
	parts->name = rdt_str_skip(path, parts->folder.len);
	parts->name.len -= parts->ending.len;
	return parts->name.len <= MAX_NAME_BYTES;
}

static bool is_summary(const struct rdt_harness *harness, struct rdt_str path)
{
	return harness->summary.file && rdt_str_is(rdt_last_part(path), harness->summary.file);
}

void rdt_results_notice(struct rdt_catalog *catalog, const char *name, struct rdt_stream *text)
{
	struct rdt_str path = rdt_str_of(name), file = rdt_last_part(path);
	size_t bytes = take_number(&file) ? HEAD_BYTES : 0;

	rdt_vec_each(harness, catalog->harnesses)
		if (is_summary(harness, path))
			bytes = MAX_SUMMARY_BYTES;
		else if (!bytes && rdt_names_match(&harness->top_files, rdt_last_part(path)))
			bytes = HEAD_BYTES;
	if (!bytes)
		return;
	struct rdt_str head = text ? rdt_stream_peek(text, bytes) : RDT_STR("");

	/* Only its end says how the last run went. */
	if (head.len >= bytes)
		head.len = bytes == MAX_SUMMARY_BYTES ? 0 : bytes;
	head.ptr = rdt_strdup(catalog->heap, head);
	rdt_vec_push(
		catalog->heap, &catalog->results_files,
		(struct rdt_results_file){ rdt_format(catalog->heap, "%s%s", catalog->above, name),
	                                   head, catalog->archive });
}

static struct rdt_recorded_test *any_test(void *self, struct rdt_str name)
{
	struct test_path parts;

	return split(name, &parts) ? self : NULL;
}

static void find_top(struct search *search, const struct rdt_harness *harness,
                     const struct rdt_results_file *file)
{
	struct rdt_str path = rdt_str_of(file->path), top = rdt_parent_of(path);
	struct rdt_recorded_test trial = { 0 };
	struct test_path parts;

	if (split(path, &parts) && !parts.ending.len) {
		rdt_read_status_file(search->heap, harness, file->text, &trial);
		top = rdt_parent_of(parts.folder);
	} else if (is_summary(harness, path)) {
		rdt_read_summary(search->heap, harness, file->text,
		                 (struct rdt_test_finder){ &trial, any_test });
	}
	if (!trial.outcome.status && !rdt_names_match(&harness->top_files, rdt_last_part(path)))
		return;
	rdt_map_put(&search->tops, top, (void *)harness);
	if (top.len && harness->summary.file)
		rdt_map_put(&search->above_tops, rdt_parent_of(top), search);
}

/* The tree of a folder that holds groups of tests, or NULL. */
static struct rdt_results_tree *tree_of(struct search *search, struct rdt_str folder)
{
	const struct rdt_harness *own = rdt_map_get(&search->tops, folder);
	const struct rdt_harness *outer = rdt_map_get(&search->tops, rdt_parent_of(folder));
	/* A section has a summary as its tree does, and a test of no device may lack a variant. */
	bool is_top = own && !(own == outer && own->summary.file);
	struct rdt_str top = is_top ? folder : rdt_parent_of(folder);
	struct rdt_results_tree *tree = rdt_map_get(&search->trees, top);

	if (tree || !(own || outer))
		return tree;
	tree = RDT_NEW(search->heap, struct rdt_results_tree);
	*tree = (struct rdt_results_tree){ is_top ? own : outer, .top = top };
	rdt_map_put(&search->trees, top, tree);
	rdt_vec_push(search->heap, &search->in_order, tree);
	return tree;
}

static struct rdt_recorded_test *test_at(struct search *search, struct rdt_str folder,
                                         struct rdt_str name, bool may_add)
{
	struct rdt_heap *heap = search->heap;
	char *key = rdt_format(heap, "%.*s%.*s", RDT_STR_ARG(folder), RDT_STR_ARG(name));
	struct rdt_recorded_test *test = rdt_map_get(&search->tests, rdt_str_of(key));
	struct rdt_results_tree *tree = !test && may_add ? tree_of(search, folder) : NULL;

	if (tree) {
		struct rdt_str variant = rdt_str_skip(folder, tree->top.len);

		test = RDT_NEW(heap, struct rdt_recorded_test);
		*test = (struct rdt_recorded_test){ tree, rdt_strdup(heap, name), "",
			                            .outcome.harness = tree->harness->name,
			                            .index = search->tests.count };
		if (variant.len-- > 1)
			test->outcome.variant = rdt_strdup(heap, variant);
		rdt_map_put(&search->tests, rdt_str_of(key), test);
		rdt_vec_push(heap, &tree->tests, test);
	}
	rdt_free(key);
	return test;
}

/* A tree's summary repeats those of its sections, and does not say which is which. */
static struct rdt_recorded_test *listed_test(void *self, struct rdt_str name)
{
	struct search *search = self;

	if (!any_test(self, name))
		return NULL;
	return test_at(search, search->folder, name,
	               !rdt_map_get(&search->above_tops, search->folder));
}

static struct role *add_role(struct search *search, const struct rdt_results_file *file)
{
	struct role *role = RDT_NEW(search->heap, struct role);

	rdt_map_put(&search->roles, rdt_str_of(file->path + strlen(search->catalog->above)), role);
	return role;
}

static void read_statuses(struct search *search)
{
	struct test_path parts;

	rdt_vec_each(file, &search->catalog->results_files) {
		struct rdt_recorded_test *test =
			split(rdt_str_of(file->path), &parts)
				? test_at(search, parts.folder, parts.name, true)
				: NULL;

		if (test && !parts.ending.len)
			rdt_read_status_file(search->heap, test->tree->harness, file->text, test);
	}
	rdt_vec_each(file, &search->catalog->results_files) {
		struct rdt_str path = rdt_str_of(file->path);
		const struct rdt_harness *harness = rdt_map_get(&search->tops, rdt_parent_of(path));

		if (!harness || split(path, &parts))
			continue;
		search->folder = rdt_parent_of(path);
		if (is_summary(harness, path))
			rdt_read_summary(search->heap, harness, file->text,
			                 (struct rdt_test_finder){ search, listed_test });
		else if (!rdt_names_match(&harness->top_files, rdt_last_part(path)))
			continue;
		(void)add_role(search, file);
	}
}

static void take_log(struct search *search, struct role *role, struct rdt_recorded_test *test,
                     struct rdt_str head)
{
	const char *began = rdt_began_in_log(search->heap, test->name, head);
	struct rdt_str run = rdt_str_of(
		rdt_format(search->heap, "%zu %s", test->index, began ? began : "undated"));

	/* A rerun's log is kept under two names, and a test that is not run leaves an old one. */
	if ((began && rdt_map_get(&search->runs, run)) || test->outcome.status == RDT_TEST_NOT_RUN)
		return;
	rdt_map_put(&search->runs, run, test);
	role->test = test;
	role->began = began;
	test->has_log = true;
	if (began && !*test->began)
		test->began = began;
}

static void take_file(struct search *search, const struct rdt_results_file *file)
{
	struct test_path parts;
	struct rdt_recorded_test *test = split(rdt_str_of(file->path), &parts)
	                                         ? test_at(search, parts.folder, parts.name, false)
	                                         : NULL;

	if (!test)
		return;
	const struct rdt_harness *harness = test->tree->harness;
	struct rdt_test_outcome *outcome = &test->outcome;
	struct role *role = add_role(search, file);

	if (rdt_names_match(&harness->logs, parts.ending))
		take_log(search, role, test, file->text);
	for (enum rdt_test_status each = RDT_TEST_PASSED; each < RDT_TEST_STATUSES; each++) {
		if (!rdt_names_match(&harness->shows[each], parts.ending))
			continue;
		/* The harness removes such a file before a test, so it is newer than a summary. */
		outcome->status = each;
		if (each == RDT_TEST_NOT_RUN)
			outcome->reason = rdt_first_line(search->heap, file->text);
		else
			outcome->file = rdt_format(search->heap, "%s%s", search->catalog->top,
			                           file->path + strlen(search->catalog->above));
	}
}

static void settle(struct rdt_recorded_test *test)
{
	struct rdt_test_outcome *outcome = &test->outcome;

	if (!outcome->status)
		outcome->status = RDT_TEST_UNFINISHED;
	outcome->by_log = outcome->status == RDT_TEST_FAILED &&
	                  (outcome->reason ? rdt_names_have(&test->tree->harness->log_reasons,
	                                                    outcome->reason)
	                                   : test->has_log && !outcome->file);
}

static int compare_tests(const void *left, const void *right)
{
	const struct rdt_recorded_test *a = *(void *const *)left, *b = *(void *const *)right;
	int order = strcmp(a->name, b->name);

	return order ? order
	             : strcmp(rdt_str_of(a->outcome.variant).ptr,
	                      rdt_str_of(b->outcome.variant).ptr);
}

static int compare_logs(const void *left, const void *right)
{
	const struct role *a = *(void *const *)left, *b = *(void *const *)right;
	int order =
		strcmp(a->began ? a->began : a->test->began, b->began ? b->began : b->test->began);

	return order ? order : RDT_ORDER(a->given, b->given);
}

/* Gives a tree's inputs one folder and one name, so that the plan takes them for one machine's log.
 */
static struct rdt_input in_tree(const struct search *search, const struct rdt_results_tree *tree,
                                struct rdt_input input)
{
	size_t above = strlen(search->catalog->above);

	input.folder.len = tree->top.len > above ? tree->top.len - above : 0;
	input.name = (struct rdt_log_name){ RDT_STR("results"), .kind = RDT_LOG_OTHER,
		                            .log_like = true, .generic = true };
	input.is_kernel_log = true;
	input.is_extra = input.is_state = input.is_job_output = input.is_trace = false;
	return input;
}

static struct rdt_input input_for(const struct search *search, struct rdt_results_tree *tree)
{
	size_t above = strlen(search->catalog->above);
	struct rdt_str name = tree->top.len > above ? rdt_str_skip(tree->top, above) : RDT_STR("");
	char *path = rdt_format(search->heap, "%s%.*s", search->catalog->top, RDT_STR_ARG(name));
	struct rdt_input input = { path, rdt_str_of(rdt_strdup(search->heap, name)),
		                   .held = RDT_STR(""), .tree = tree };

	if (strlen(path) > 1)
		path[strlen(path) - 1] = '\0';
	return in_tree(search, tree, input);
}

void rdt_results_finish(struct rdt_catalog *catalog)
{
	struct rdt_heap *heap = catalog->heap;
	struct search search = { heap,
		                 catalog,
		                 .tops.heap = heap,
		                 .above_tops.heap = heap,
		                 .trees.heap = heap,
		                 .tests.heap = heap,
		                 .roles.heap = heap,
		                 .runs.heap = heap };
	struct rdt_inputs *logs = &catalog->logs;
	RDT_VEC(struct role *) test_logs = { 0 };
	size_t kept = 0;

	rdt_vec_each(file, &catalog->results_files)
		rdt_vec_each(harness, catalog->harnesses)
			find_top(&search, harness, file);
	if (!search.tops.count)
		return;
	read_statuses(&search);
	rdt_vec_each(file, &catalog->results_files)
		take_file(&search, file);
	rdt_vec_each(input, logs) {
		struct role *role = rdt_map_get(&search.roles, rdt_str_of(input->folder.ptr));

		if (role && role->test) {
			role->input = in_tree(&search, role->test->tree, *input);
			role->input.test = role->test;
			role->given = test_logs.count;
			rdt_vec_push(heap, &test_logs, role);
		} else if (role && !input->unread) {
			*catalog->room_bytes += input->held.len;
		} else {
			logs->at[kept++] = *input;
		}
	}
	logs->count = kept;
	rdt_vec_each(tree, &search.in_order) {
		rdt_vec_each(test, &(*tree)->tests)
			settle(*test);
		rdt_vec_sort(&(*tree)->tests, compare_tests);
		rdt_vec_push(heap, logs, input_for(&search, *tree));
	}
	rdt_vec_sort(&test_logs, compare_logs);
	rdt_vec_each(role, &test_logs)
		if (!(*role)->input.is_empty)
			rdt_vec_push(heap, logs, (*role)->input);
}

void rdt_results_add_tests(struct rdt_results_tree *tree, struct rdt_tests *tests, const char *host)
{
	struct rdt_recorded_test **all = tree->tests.at;

	host = rdt_text_copy(tests->heap, host);
	for (size_t i = 0; i < tree->tests.count; i++) {
		struct rdt_recorded_test *each = all[i];
		bool has_variants =
			(i && !strcmp(all[i - 1]->name, each->name)) ||
			(i + 1 < tree->tests.count && !strcmp(all[i + 1]->name, each->name));

		each->test = rdt_tests_record(tests, host, each->name, has_variants, each->began,
		                              &each->outcome);
		each->test->duration_us += each->duration_us;
	}
}
