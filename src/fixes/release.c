#include "fixes/release.h"

#include "util/cursor.h"

#define MAX_DIGITS 6
#define NUMBER_BITS 20
#define NUMBER_MASK ((1U << NUMBER_BITS) - 1)
/* Linux 3, 4 and 5 each had about this many. */
#define SERIES_PER_MAJOR 20

static bool take_number(struct rdt_str *text, const char *before, uint32_t *number)
{
	struct rdt_str rest = *text;
	uint64_t value;
	size_t digits = rdt_str_take(&rest, before) ? rdt_take_digits(&rest, &value) : 0;

	if (!digits || digits > MAX_DIGITS)
		return false;
	*number = (uint32_t)value;
	*text = rest;
	return true;
}

bool rdt_take_release(struct rdt_str *text, struct rdt_release *release)
{
	uint32_t major, minor, third = 0;

	if (!take_number(text, "", &major) || !take_number(text, ".", &minor))
		return false;
	if (major == 2 && minor == 6)
		take_number(text, ".", &third);
	release->series = ((uint64_t)major << NUMBER_BITS | minor) << NUMBER_BITS | third;
	release->update = 0;
	release->candidate = RDT_FINAL;
	take_number(text, ".", &release->update);
	/* The second is Fedora's, as in 6.2.0-0.rc3.25.fc38. */
	if (!take_number(text, "-rc", &release->candidate))
		take_number(text, "-0.rc", &release->candidate);
	return true;
}

static bool is_no_digit(char c)
{
	return !rdt_is_digit(c);
}

bool rdt_read_tag(const char *name, bool of_kernel, struct rdt_release *release)
{
	struct rdt_str text = rdt_str_of(name);
	struct rdt_str word = rdt_str_take_while(&text, is_no_digit);

	release->name = name;
	return (!of_kernel || rdt_str_is(word, "v")) && rdt_take_release(&text, release) &&
	       !text.len;
}

int rdt_compare_releases(const void *a, const void *b)
{
	const struct rdt_release *x = a, *y = b;

	if (x->series != y->series)
		return RDT_ORDER(x->series, y->series);
	if (x->update != y->update)
		return RDT_ORDER(x->update, y->update);
	return RDT_ORDER(x->candidate, y->candidate);
}

bool rdt_release_contains(const struct rdt_release *release, const struct rdt_release *earlier)
{
	return (!earlier->update || earlier->series == release->series) &&
	       rdt_compare_releases(release, earlier) >= 0;
}

void rdt_add_first_release(struct rdt_heap *heap, struct rdt_releases *releases,
                           struct rdt_release release)
{
	size_t kept = 0;

	rdt_vec_each(other, releases)
		if (rdt_release_contains(&release, other))
			return;
	rdt_vec_each(other, releases)
		if (!rdt_release_contains(other, &release))
			releases->at[kept++] = *other;
	releases->count = kept;
	rdt_vec_push(heap, releases, release);
	rdt_vec_sort(releases, rdt_compare_releases);
}

static int64_t ordinal_of(const struct rdt_release *release)
{
	return (int64_t)(release->series >> 2 * NUMBER_BITS) * SERIES_PER_MAJOR +
	       (int64_t)(release->series >> NUMBER_BITS & NUMBER_MASK);
}

unsigned rdt_release_distance(const struct rdt_release *a, const struct rdt_release *b)
{
	return (unsigned)llabs(ordinal_of(a) - ordinal_of(b));
}
