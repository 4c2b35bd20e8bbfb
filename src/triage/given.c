#include "triage/given.h"

#include "db/json_columns.h"
#include "db/read/state.h"
#include "rules/knowledge/given.h"
#include "util/map.h"

#include <ctype.h>

/* What the input has of one entry of `outputs`. */
struct coverage {
	/*
	 * A key is a host, and then optionally a subject's field or its value. The host is empty if
	 * it has no name, and ANY_HOST stands for all together.
	 */
	struct rdt_map keys;
	const char *first_host;
	int64_t first_machine;
	bool several_machines;
};

#define ANY_HOST "\t"

struct input {
	struct rdt_heap *heap;
	const struct rdt_given *given;
	struct coverage *of_output;
	bool several_hosts;
	struct rdt_buf key;
};

static struct rdt_str key_of(struct input *input, const char *host, const char *field,
                             struct rdt_str value)
{
	input->key.len = 0;
	rdt_buf_printf(&input->key, "%s\n%s\n%.*s", rdt_str_of(host).ptr, field,
	               RDT_STR_ARG(value));
	return rdt_buf_str(&input->key);
}

static bool shows(const struct rdt_given_output *output, const struct rdt_fields *fields)
{
	rdt_vec_each(tool, &output->tools)
		if (rdt_glob_any_word(*tool, rdt_fields_get(fields, "tools").text))
			return true;
	rdt_vec_each(reading, &output->readings)
		if (rdt_fields_find(fields, *reading))
			return true;
	return false;
}

static void cover(struct input *input, struct rdt_map *keys, const char *host,
                  const struct rdt_fields *fields)
{
	rdt_map_put(keys, key_of(input, host, "", RDT_STR("")), input);
	rdt_vec_each(field, &input->given->subjects) {
		struct rdt_str value = rdt_fields_get(fields, *field).text;

		if (!value.len)
			continue;
		rdt_map_put(keys, key_of(input, host, *field, RDT_STR("")), input);
		rdt_map_put(keys, key_of(input, host, "", value), input);
	}
}

static void add_object(struct input *input, const struct rdt_scoped_object_row *row,
                       const char *host)
{
	struct rdt_heap *scratch = rdt_heap_child(input->heap);
	struct rdt_fields fields = { 0 };

	(void)rdt_fields_from_json(scratch, &fields, rdt_str_of(row->fields));
	for (size_t i = 0; i < input->given->outputs.count; i++) {
		struct coverage *coverage = &input->of_output[i];

		if (!shows(&input->given->outputs.at[i], &fields))
			continue;
		if (!coverage->keys.heap)
			*coverage = (struct coverage){ .keys.heap = input->heap,
				                       .first_host = host,
				                       .first_machine = row->machine };
		coverage->several_machines |=
			host != coverage->first_host || row->machine != coverage->first_machine;
		cover(input, &coverage->keys, host, &fields);
		cover(input, &coverage->keys, ANY_HOST, &fields);
	}
	rdt_heap_free(scratch);
}

/* Output that names other devices than the finding's does not answer for it. */
static bool covers(struct input *input, const struct rdt_map *keys, const char *host,
                   const struct rdt_fields *fields)
{
	bool names_others = false;

	if (!rdt_map_get(keys, key_of(input, host, "", RDT_STR(""))))
		return false;
	rdt_vec_each(field, &input->given->subjects) {
		struct rdt_str value = rdt_fields_get(fields, *field).text;

		if (value.len && rdt_map_get(keys, key_of(input, host, "", value)))
			return true;
		names_others |=
			value.len && rdt_map_get(keys, key_of(input, host, *field, RDT_STR("")));
	}
	return !names_others;
}

static bool is_given(struct input *input, const struct rdt_finding *finding, struct rdt_str prose,
                     struct rdt_str command)
{
	const struct rdt_given *given = input->given;
	const char *host = finding->scope ? finding->scope->host : NULL;

	for (size_t i = 0; i < given->outputs.count; i++) {
		const struct rdt_given_output *output = &given->outputs.at[i];
		const struct coverage *coverage = &input->of_output[i];

		if (!coverage->keys.count || !rdt_names_match(&output->commands, command) ||
		    rdt_names_match(&output->unless, prose) ||
		    (!coverage->several_machines && rdt_names_match(&given->both_ends, prose)))
			continue;
		if (covers(input, &coverage->keys, host && input->several_hosts ? host : ANY_HOST,
		           finding->fields))
			return true;
	}
	return false;
}

/* The first `mark` that stands outside double quotes, or NULL. */
static const char *find_unquoted(const char *text, const char *mark)
{
	for (bool quoted = false; *text; text++) {
		quoted ^= *text == '"';
		if (!quoted && !strncmp(text, mark, strlen(mark)))
			return text;
	}
	return NULL;
}

/* The commands of a list such as "a; b | c" that are not given. NULL if that is all of them. */
static const char *commands_left(struct input *input, const struct rdt_finding *finding,
                                 struct rdt_str prose, const char *list)
{
	struct rdt_buf left = { .heap = input->heap };
	bool dropped = false;

	while (*list) {
		const char *end = find_unquoted(list, "; ");
		struct rdt_str whole = { list, end ? (size_t)(end - list) : strlen(list) };
		struct rdt_str command = whole;

		(void)rdt_str_take(&command, "sudo ");
		if (is_given(input, finding, prose, command))
			dropped = true;
		else
			rdt_buf_printf(&left, "%s%.*s", left.len ? "; " : "", RDT_STR_ARG(whole));
		list += whole.len + (end ? 2 : 0);
	}
	return dropped ? rdt_buf_cstr(&left) : NULL;
}

/* The step without its given commands. NULL if nothing is left to do. */
static const char *step_left(struct input *input, struct rdt_heap *heap,
                             const struct rdt_finding *finding, const char *step)
{
	const struct rdt_given *given = input->given;
	const char *colon = NULL;

	for (const char *at = step; (at = find_unquoted(at, ": ")); at += 2)
		colon = at;
	int len = colon ? (int)(colon - step) : 0;
	char *lower = rdt_format(input->heap, "%.*s", len, step);

	for (char *c = lower; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	struct rdt_str prose = rdt_str_of(lower);
	const char *left = rdt_names_match(&given->unless, prose)
	                           ? NULL
	                           : commands_left(input, finding, prose, colon ? colon + 2 : step);

	if (!left)
		return step;
	if (*left)
		return rdt_format(heap, "%.*s%s%s", len, step, colon ? ": " : "", left);
	if (!colon ||
	    (rdt_names_match(&given->looks, prose) && !rdt_names_match(&given->actions, prose)))
		return NULL;
	return rdt_format(heap, "%.*s.", len, step);
}

void rdt_drop_given_steps(struct rdt_heap *heap, const struct rdt_result *result)
{
	if (!result->findings.count || !rdt_model_may_have_objects(result->model))
		return;
	struct rdt_heap *scratch = rdt_heap_child(heap);
	const struct rdt_given *given = rdt_ruleset_given(result->rules);
	struct input input = { scratch,
		               given,
		               rdt_alloc(scratch, given->outputs.count * sizeof(struct coverage)),
		               rdt_scopes_name_several_hosts(result->scopes),
		               { .heap = scratch } };
	const struct rdt_scoped_object_row *row = rdt_read_scoped_objects(scratch, result->model);
	bool has_state = false;

	for (; rdt_cursor_next(row); has_state = true)
		if (row->scope_id > 0 && (size_t)row->scope_id <= result->scopes->count)
			add_object(&input, row, result->scopes->at[row->scope_id - 1]->host);
	for (size_t i = 0; has_state && i < result->findings.count; i++) {
		struct rdt_finding *finding = result->findings.at[i];
		size_t kept = 0;

		rdt_vec_each(step, &finding->next) {
			const char *left = step_left(&input, heap, finding, *step);

			if (left)
				finding->next.at[kept++] = left;
		}
		finding->next.count = kept;
	}
	rdt_heap_free(scratch);
}
