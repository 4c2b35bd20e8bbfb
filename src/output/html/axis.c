#include "output/html/axis.h"

#include <stdbool.h>

#define PADDING 9
#define MIN_BURST_WIDTH 40
/* A gap is cut if it takes at least 1/SILENCE_PART of the time that is not cut yet. */
#define SILENCE_PART 12

static int ascending(const void *a, const void *b)
{
	return RDT_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

static bool is_cut(const size_t *cuts, size_t count, size_t index)
{
	while (count--)
		if (cuts[count] == index)
			return true;
	return false;
}

/* Each cut is the index of the instant after it. */
static size_t choose_cuts(const struct html_instants *instants, int64_t min_silence, size_t *cuts)
{
	const int64_t *at = instants->at;
	int64_t uncut = at[instants->count - 1] - at[0];
	size_t count = 0;

	for (; count < HTML_MAX_CUTS; count++) {
		int64_t longest = 0;

		for (size_t i = 1; i < instants->count; i++) {
			if (at[i] - at[i - 1] > longest && !is_cut(cuts, count, i)) {
				longest = at[i] - at[i - 1];
				cuts[count] = i;
			}
		}
		if (!longest || longest < min_silence || longest < uncut / SILENCE_PART)
			break;
		uncut -= longest;
	}
	return count;
}

struct html_axis html_axis_make(struct html_instants *instants, int64_t min_silence, int left,
                                int right)
{
	size_t cuts[HTML_MAX_CUTS], first = 0;
	struct html_axis axis = { 0 };

	rdt_vec_sort(instants, ascending);
	size_t cut_count = choose_cuts(instants, min_silence, cuts);
	size_t spare = (size_t)(right - left) - cut_count * HTML_CUT_WIDTH -
	               (cut_count + 1) * MIN_BURST_WIDTH;

	/* A burst's width goes by how much happens in it. */
	for (size_t i = 1; i <= instants->count; i++) {
		if (i < instants->count && !is_cut(cuts, cut_count, i))
			continue;
		int width = MIN_BURST_WIDTH + (int)(spare * (i - first) / instants->count);

		axis.bursts[axis.count++] =
			(struct html_burst){ instants->at[first], instants->at[i - 1], left,
			                     i < instants->count ? left + width : right };
		left += width + HTML_CUT_WIDTH;
		first = i;
	}
	return axis;
}

int html_axis_x(const struct html_axis *axis, int64_t instant)
{
	const struct html_burst *burst = axis->bursts;

	while (instant > burst->last && burst + 1 < axis->bursts + axis->count)
		burst++;
	if (instant < burst->first || instant > burst->last)
		return instant < burst->first ? burst->left : burst->right;
	if (burst->first == burst->last)
		return (burst->left + burst->right) / 2;
	double part = (double)(instant - burst->first) / (double)(burst->last - burst->first);

	return burst->left + PADDING + (int)(part * (burst->right - burst->left - 2 * PADDING));
}
