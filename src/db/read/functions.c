/*
 * SQLite counts a call of a function as one step, and cannot stop it half-way. So each function
 * whose work grows with its arguments is replaced by one that first charges the query for it, and
 * then has a second connection make the real call.
 */
#include "db/database.h"

#include <stdlib.h>

/* A search seldom compares each byte with each, so that is charged only where it would be slow. */
#define FREE_COMPARISONS (1 << 20)
#define MAX_ARGUMENTS 127

#ifdef SQLITE_RESULT_SUBTYPE
#define MAY_RETURN_JSON SQLITE_RESULT_SUBTYPE
#else
#define MAY_RETURN_JSON 0
#endif

enum work {
	WORK_PASS,   /* one pass over the arguments and the result */
	WORK_RANDOM, /* the same, with another result each time */
	WORK_SEARCH, /* the second argument may be compared at each byte of the first */
	WORK_PAIRS,  /* each part of the first may be compared with each of the second */
	WORK_FORMAT, /* the first gives widths, which are filled even if the result is too long */
};

static const struct function {
	const char *name;
	int least, most; /* arguments; -1 for any number */
	enum work work;
	int since; /* SQLite's version, if it is later than the least that is supported */
} functions[] = {
	{ "->", 2, 2, WORK_PASS, 3038000 },
	{ "->>", 2, 2, WORK_PASS, 3038000 },
	{ "format", -1, -1, WORK_FORMAT, 3038000 },
	{ "glob", 2, 2, WORK_PAIRS, 0 },
	{ "hex", 1, 1, WORK_PASS, 0 },
	{ "instr", 2, 2, WORK_SEARCH, 0 },
	{ "json", 1, 1, WORK_PASS, 0 },
	{ "json_array_length", 1, 2, WORK_PASS, 0 },
	{ "json_extract", -1, -1, WORK_PASS, 0 },
	{ "json_patch", 2, 2, WORK_PAIRS, 0 },
	{ "json_type", 1, 2, WORK_PASS, 0 },
	{ "json_valid", 1, 1, WORK_PASS, 0 },
	{ "length", 1, 1, WORK_PASS, 0 },
	{ "like", 2, 3, WORK_PAIRS, 0 },
	{ "lower", 1, 1, WORK_PASS, 0 },
	{ "ltrim", 2, 2, WORK_PAIRS, 0 },
	{ "printf", -1, -1, WORK_FORMAT, 0 },
	{ "quote", 1, 1, WORK_PASS, 0 },
	{ "randomblob", 1, 1, WORK_RANDOM, 0 },
	{ "replace", 3, 3, WORK_SEARCH, 0 },
	{ "rtrim", 2, 2, WORK_PAIRS, 0 },
	{ "trim", 2, 2, WORK_PAIRS, 0 },
	{ "unhex", 2, 2, WORK_PAIRS, 3041000 },
	{ "upper", 1, 1, WORK_PASS, 0 },
};

struct replacement {
	const struct function *function;
	struct rdt_model *model;
	sqlite3_stmt *calls[MAX_ARGUMENTS + 1]; /* by their number of arguments */
};

static int64_t bytes_of(sqlite3_value *value)
{
	int type = sqlite3_value_type(value);

	return type == SQLITE_TEXT || type == SQLITE_BLOB ? sqlite3_value_bytes(value) : 0;
}

static int64_t width_of(int64_t number)
{
	return number < -INT32_MAX || number > INT32_MAX ? INT32_MAX : llabs(number);
}

/* The sum of a format's widths and precisions. A star takes one from the arguments. */
static int64_t padding(int count, sqlite3_value **arguments)
{
	const char *at =
		bytes_of(arguments[0]) ? (const char *)sqlite3_value_text(arguments[0]) : NULL;
	int64_t sum = 0;

	for (int next = 1; at && (at = strchr(at, '%')); at += *at != '\0') {
		for (at++; *at && !rdt_is_alpha(*at) && *at != '%';) {
			char *end = NULL;

			if (rdt_is_digit(*at))
				sum += width_of(strtoll(at, &end, 10));
			else if (*at == '*' && next < count)
				sum += width_of(sqlite3_value_int64(arguments[next++]));
			at = end ? end : at + 1;
		}
		next += *at != '%' && *at != 'n';
	}
	return sum;
}

/* In bytes, and without the result. */
static int64_t work_of(enum work work, int count, sqlite3_value **arguments)
{
	int64_t bytes = 0, comparisons = 0;

	for (int i = 0; i < count; i++)
		bytes += bytes_of(arguments[i]);
	if (work == WORK_FORMAT && count)
		bytes += padding(count, arguments);
	if (work == WORK_SEARCH || work == WORK_PAIRS) {
		int64_t first = bytes_of(arguments[0]), second = bytes_of(arguments[1]);

		comparisons = (work == WORK_SEARCH ? first - second : first) * second;
	}
	return bytes + (comparisons > FREE_COMPARISONS ? comparisons : 0);
}

static int prepare_call(struct rdt_model *model, const char *name, int count, sqlite3_stmt **call)
{
	if (!model->function_db) {
		int code = sqlite3_open_v2(":memory:", &model->function_db,
		                           SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);

		if (code != SQLITE_OK) {
			(void)sqlite3_close(model->function_db);
			model->function_db = NULL;
			return code;
		}
		(void)sqlite3_limit(model->function_db, SQLITE_LIMIT_LENGTH,
		                    sqlite3_limit(model->db, SQLITE_LIMIT_LENGTH, -1));
	}
	sqlite3_str *sql = sqlite3_str_new(NULL);

	sqlite3_str_appendf(sql, "SELECT \"%w\"(", name);
	for (int i = 0; i < count; i++)
		sqlite3_str_appendall(sql, i ? ", ?" : "?");
	sqlite3_str_appendall(sql, ")");
	char *text = sqlite3_str_finish(sql);
	int code =
		text ? sqlite3_prepare_v2(model->function_db, text, -1, call, NULL) : SQLITE_NOMEM;

	sqlite3_free(text);
	return code;
}

static int make_call(sqlite3_context *context, sqlite3_stmt *call, int count,
                     sqlite3_value **arguments, int64_t *result_bytes)
{
	int code = SQLITE_OK;

	for (int i = 0; i < count && code == SQLITE_OK; i++)
		code = sqlite3_bind_value(call, i + 1, arguments[i]);
	if (code == SQLITE_OK)
		code = sqlite3_step(call);
	if (code != SQLITE_ROW)
		return code;
	sqlite3_value *result = sqlite3_column_value(call, 0);

	sqlite3_result_value(context, result);
	*result_bytes = bytes_of(result);
	return SQLITE_OK;
}

static bool within_budget(const struct rdt_model *model, int64_t bytes)
{
	return !model->budget || rdt_budget_charge(model->budget, bytes / RDT_BYTES_PER_STEP);
}

static void call_charged(sqlite3_context *context, int count, sqlite3_value **arguments)
{
	struct replacement *self = sqlite3_user_data(context);
	struct rdt_model *model = self->model;
	int64_t result_bytes = 0;
	int code = SQLITE_OK;

	if (count > MAX_ARGUMENTS) {
		sqlite3_result_error(context, "too many arguments to a function", -1);
		return;
	}
	sqlite3_stmt **call = &self->calls[count];

	if (!within_budget(model, work_of(self->function->work, count, arguments)))
		code = SQLITE_INTERRUPT;
	else if (!*call)
		code = prepare_call(model, self->function->name, count, call);
	if (code == SQLITE_OK)
		code = make_call(context, *call, count, arguments, &result_bytes);
	if (!within_budget(model, result_bytes))
		code = SQLITE_INTERRUPT;
	if (code == SQLITE_ERROR)
		sqlite3_result_error(context, sqlite3_errmsg(model->function_db), -1);
	else if (code == SQLITE_NOMEM)
		sqlite3_result_error_nomem(context);
	else if (code != SQLITE_OK)
		sqlite3_result_error_code(context, code);
	if (*call) {
		(void)sqlite3_reset(*call);
		(void)sqlite3_clear_bindings(*call);
	}
}

void rdt_db_close_function_db(struct rdt_model *model)
{
	for (sqlite3_stmt *call;
	     model->function_db && (call = sqlite3_next_stmt(model->function_db, NULL));)
		(void)sqlite3_finalize(call);
	(void)sqlite3_close(model->function_db);
}

/* False while another query is under way, when SQLite lets no function be replaced. */
static bool replace(struct rdt_model *model, const struct function *function)
{
	struct replacement *self = RDT_NEW(model->heap, struct replacement);
	int flags = SQLITE_UTF8 | SQLITE_INNOCUOUS | MAY_RETURN_JSON |
	            (function->work == WORK_RANDOM ? 0 : SQLITE_DETERMINISTIC);

	self->function = function;
	self->model = model;
	for (int count = function->least; count <= function->most; count++) {
		int code = sqlite3_create_function(model->db, function->name, count, flags, self,
		                                   call_charged, NULL, NULL);

		if (code == SQLITE_BUSY)
			return false;
		rdt_db_check(model, code);
	}
	return true;
}

void rdt_db_charge_for_functions(struct rdt_model *model, const char *sql)
{
	_Static_assert(RDT_COUNT(functions) <= 32, "a bit for each in model->replaced");
	for (size_t i = 0; i < RDT_COUNT(functions); i++) {
		if (model->replaced & 1U << i || !strcasestr(sql, functions[i].name) ||
		    functions[i].since > sqlite3_libversion_number())
			continue;
		if (replace(model, &functions[i]))
			model->replaced |= 1U << i;
	}
}
