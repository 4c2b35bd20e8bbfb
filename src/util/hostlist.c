#include "util/hostlist.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_DIGITS 18
#define MAX_NAME_BYTES 255

struct expansion {
	struct rdt_buf name;
	struct rdt_names *names;
};

/* Returns its width, or 0 if there is none. */
static int take_number(struct rdt_str *text, uint64_t *number)
{
	int width = 0;

	for (*number = 0; text->len && rdt_is_digit(*text->ptr) && width < MAX_DIGITS; width++) {
		*number = *number * 10 + (uint64_t)(*text->ptr - '0');
		*text = rdt_str_skip(*text, 1);
	}
	return width;
}

static const char *expand(struct expansion *state, struct rdt_str pattern);

static const char *expand_ranges(struct expansion *state, struct rdt_str ranges,
                                 struct rdt_str rest)
{
	static const char malformed[] = "brackets take numbers and ranges, as in node[01-16,20]";
	size_t stem = state->name.len;

	do {
		uint64_t low, high;
		int width = take_number(&ranges, &low);

		high = low;
		if (!width || (rdt_str_take(&ranges, "-") && !take_number(&ranges, &high)))
			return malformed;
		if (high < low)
			return "a range runs backwards";
		for (; low <= high; low++) {
			state->name.len = stem;
			rdt_buf_printf(&state->name, "%0*" PRIu64, width, low);
			const char *problem = expand(state, rest);

			if (problem)
				return problem;
		}
	} while (rdt_str_take(&ranges, ","));
	return ranges.len ? malformed : NULL;
}

static const char *expand(struct expansion *state, struct rdt_str pattern)
{
	struct rdt_heap *heap = state->name.heap;

	for (; pattern.len && *pattern.ptr != '['; pattern = rdt_str_skip(pattern, 1)) {
		if (*pattern.ptr == ']')
			return "a ']' has no '['";
		rdt_buf_putc(&state->name, *pattern.ptr);
	}
	if (state->name.len > MAX_NAME_BYTES)
		return rdt_format(heap, "a name is longer than %d bytes", MAX_NAME_BYTES);
	if (rdt_str_take(&pattern, "[")) {
		const char *close = memchr(pattern.ptr, ']', pattern.len);

		if (!close)
			return "a '[' has no ']'";
		struct rdt_str ranges = { pattern.ptr, (size_t)(close - pattern.ptr) };

		return expand_ranges(state, ranges, rdt_str_skip(pattern, ranges.len + 1));
	}
	if (state->names->count >= RDT_MAX_LISTED_HOSTS)
		return rdt_format(heap, "it names more than %d hosts", RDT_MAX_LISTED_HOSTS);
	rdt_vec_push(heap, state->names, rdt_strdup(heap, rdt_buf_str(&state->name)));
	return NULL;
}

const char *rdt_hostlist_expand(struct rdt_heap *heap, struct rdt_str list, struct rdt_names *names)
{
	struct expansion state = { .name.heap = heap, .names = names };
	size_t start = 0, before = names->count;
	bool inside = false;

	for (size_t i = 0; i <= list.len; i++) {
		if (i < list.len && (inside || !strchr(", \t\n", list.ptr[i]))) {
			inside = list.ptr[i] == '[' || (inside && list.ptr[i] != ']');
			continue;
		}
		struct rdt_str pattern = { list.ptr + start, i - start };
		const char *problem = pattern.len ? expand(&state, pattern) : NULL;

		if (problem)
			return problem;
		state.name.len = 0;
		start = i + 1;
	}
	return names->count > before ? NULL : "it names no host";
}

/* A name, around the last number before its domain. */
struct parts {
	struct rdt_str before, after;
	uint64_t number;
	int width; /* 0 if it has none */
};

static struct parts split(const char *name)
{
	size_t end = rdt_is_digit(*name) ? strlen(name) : strcspn(name, "."), start;
	struct parts parts = { .before = rdt_str_of(name), .after = RDT_STR("") };

	while (end && !rdt_is_digit(name[end - 1]))
		end--;
	for (start = end; start && rdt_is_digit(name[start - 1]) && end - start < MAX_DIGITS;)
		start--;
	if (start < end) {
		parts.before.len = start;
		parts.after = rdt_str_of(name + start);
		parts.width = take_number(&parts.after, &parts.number);
	}
	return parts;
}

static int compare_text(struct rdt_str a, struct rdt_str b)
{
	int order = memcmp(a.ptr, b.ptr, a.len < b.len ? a.len : b.len);

	return order ? order : (a.len > b.len) - (a.len < b.len);
}

static int compare_families(const struct parts *a, const struct parts *b)
{
	int order = compare_text(a->before, b->before);

	order = order ? order : compare_text(a->after, b->after);
	return order ? order : !!a->width - !!b->width;
}

int rdt_hostlist_compare(const char *a, const char *b)
{
	struct parts left = split(a), right = split(b);
	int order = compare_families(&left, &right);

	order = order ? order : left.width - right.width;
	return order ? order : (left.number > right.number) - (left.number < right.number);
}

static int compare_names(const void *a, const void *b)
{
	return rdt_hostlist_compare(*(const char *const *)a, *(const char *const *)b);
}

/* Whether a range that began `width` digits wide would spell `next` after `last`. */
static bool continues(const struct parts *last, const struct parts *next, int width)
{
	int digits = 1;

	for (uint64_t rest = next->number; rest >= 10; rest /= 10)
		digits++;
	return next->number == last->number + 1 && next->width == (digits > width ? digits : width);
}

static void put_ranges(struct rdt_buf *out, const struct parts *family, size_t count)
{
	for (size_t first = 0, last; first < count; first = last + 1) {
		for (last = first; last + 1 < count && continues(&family[last], &family[last + 1],
		                                                 family[first].width);)
			last++;
		rdt_buf_printf(out, "%s%0*" PRIu64, first ? "," : "", family[first].width,
		               family[first].number);
		if (last > first)
			rdt_buf_printf(out, "-%0*" PRIu64, family[last].width, family[last].number);
	}
}

const char *rdt_hostlist_fold(struct rdt_heap *heap, struct rdt_names names)
{
	struct parts *parts = rdt_alloc(heap, names.count * sizeof(*parts));
	struct rdt_buf out = { .heap = heap };

	rdt_vec_sort(&names, compare_names);
	for (size_t i = 0; i < names.count; i++)
		parts[i] = split(names.at[i]);
	for (size_t first = 0, end; first < names.count; first = end) {
		for (end = first + 1; end < names.count && parts[first].width &&
		                      !compare_families(&parts[first], &parts[end]);)
			end++;
		rdt_buf_puts(&out, first ? "," : "");
		if (end == first + 1) {
			rdt_buf_puts(&out, names.at[first]);
			continue;
		}
		rdt_buf_printf(&out, "%.*s[", RDT_STR_ARG(parts[first].before));
		put_ranges(&out, parts + first, end - first);
		rdt_buf_printf(&out, "]%.*s", RDT_STR_ARG(parts[first].after));
	}
	rdt_free(parts);
	return rdt_buf_cstr(&out);
}
