#include "output/html/axis.h"

#define PADDING 9
#define MIN_BURST_WIDTH 40
/* A gap is cut if it takes at least 1/SILENCE_PART of the time that is not cut yet. */
#define SILENCE_PART 12

void html_axis_add(struct html *page, struct html_axis *axis, int64_t instant)
{
	if (instant != RDT_UNKNOWN)
		rdt_vec_push(page->heap, &axis->instants, instant);
}

static bool is_cut(const size_t *cuts, size_t count, size_t index)
{
	while (count--)
		if (cuts[count] == index)
			return true;
	return false;
}

/* Each cut is the index of the instant after it. */
static size_t choose_cuts(const struct rdt_numbers *instants, int64_t min_silence, size_t *cuts)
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

void html_axis_divide(struct html_axis *axis, int64_t min_silence, int left, int right)
{
	struct rdt_numbers *instants = &axis->instants;
	size_t cuts[HTML_MAX_CUTS], first = 0;

	rdt_numbers_sort(instants);
	size_t cut_count = choose_cuts(instants, min_silence, cuts);
	size_t spare = (size_t)(right - left) - cut_count * HTML_CUT_WIDTH -
	               (cut_count + 1) * MIN_BURST_WIDTH;

	/* A burst's width goes by how much happens in it. */
	for (size_t i = 1; i <= instants->count; i++) {
		if (i < instants->count && !is_cut(cuts, cut_count, i))
			continue;
		int width = MIN_BURST_WIDTH + (int)(spare * (i - first) / instants->count);

		axis->bursts[axis->count++] =
			(struct html_burst){ instants->at[first], instants->at[i - 1], left,
			                     i < instants->count ? left + width : right };
		left += width + HTML_CUT_WIDTH;
		first = i;
	}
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

const char *html_axis_text(struct html *page, const struct html_axis *axis, int64_t instant)
{
	return axis->time_text ? axis->time_text(page->heap, instant)
	                       : rdt_format(page->heap, "line %" PRId64, instant);
}

static const char *span_text(struct html *page, const struct html_axis *axis, int64_t span)
{
	return axis->time_text ? html_span(page, span)
	                       : rdt_count_text(page->heap, (uint64_t)span, "line");
}

void html_axis_draw(struct html *page, const struct html_axis *axis,
                    const struct html_axis_labels *labels)
{
	int y = labels->bottom, free_x = 0;

	for (const struct html_burst *burst = axis->bursts; burst < axis->bursts + axis->count;
	     burst++) {
		const char *start = html_axis_text(page, axis, burst->first);
		int width = (int)strlen(start) * HTML_CHARACTER_WIDTH;
		int x = RDT_MIN(burst->left, HTML_CHART_WIDTH - width);

		html_put(page, "<path class=\"leader\" d=\"M%d %dv4H%dv-4\"/>", burst->left, y,
		         burst->right);
		if (burst->last > burst->first)
			html_put(page, "<text class=\"tick middle\" x=\"%d\" y=\"%d\">%s</text>",
			         (burst->left + burst->right) / 2, y + 17,
			         span_text(page, axis, burst->last - burst->first));
		if (x >= free_x) {
			html_put(page, "<text class=\"tick\" x=\"%d\" y=\"%d\">%s</text>\n", x,
			         labels->start_y, start);
			free_x = x + width + labels->start_gap;
		}
		if (burst > axis->bursts)
			html_put(
				page,
				"<rect class=\"cut\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>"
				"<text class=\"tick middle name\" x=\"%d\" y=\"%d\">%s</text>\n",
				burst[-1].right, labels->top, HTML_CUT_WIDTH, y - labels->top,
				burst->left - HTML_CUT_WIDTH / 2, labels->cut_y,
				span_text(page, axis, burst->first - burst[-1].last));
	}
}
