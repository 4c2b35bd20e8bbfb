#include "output/html/rank_chart.h"

#include "db/read/ranks.h"

#define EVEN_LANES 16
/* A symptom of so few ranks gives each a lane of its own, up to this many in all. */
#define FEW_RANKS 6
#define MAX_SYMPTOMS 12
#define MAX_RANK INT32_MAX
/* A date this much older than that of a line above it was printed with an earlier line. */
#define STALE_US INT64_C(60000000)
#define NO_EXTENT ((struct html_extent){ RDT_UNKNOWN, RDT_UNKNOWN })

struct rank {
	struct rdt_rank_row row;
	const struct rdt_finding *finding; /* its first, or NULL */
	struct rdt_heard at;
	int64_t instant;
	bool dated;
	size_t symptom;
};

struct builder {
	struct html *page;
	const struct rdt_job *job;
	struct html_rank_chart chart;
	RDT_VEC(struct rank) ranks;       /* in order */
	RDT_VEC(struct rank *) reporting; /* those that have a finding */
	struct rdt_numbers starts;        /* the ranks at which lanes begin */
};

static void extend(struct html_extent *extent, int64_t instant)
{
	if (instant == RDT_UNKNOWN)
		return;
	if (extent->first == RDT_UNKNOWN || instant < extent->first)
		extent->first = instant;
	if (extent->last == RDT_UNKNOWN || instant > extent->last)
		extent->last = instant;
}

static int by_number(const void *number, const void *rank)
{
	return RDT_ORDER(*(const int64_t *)number, ((const struct rank *)rank)->row.rank);
}

static int64_t key_of(const struct rdt_heard *at)
{
	return RDT_LINE_KEY(at->source, at->line);
}

static int by_line(const void *a, const void *b)
{
	const struct rank *x = *(struct rank *const *)a, *y = *(struct rank *const *)b;
	int order = RDT_ORDER(key_of(&x->at), key_of(&y->at));

	return order ? order : RDT_ORDER(x->row.rank, y->row.rank);
}

static int by_instant(const void *a, const void *b)
{
	const struct rank *x = *(struct rank *const *)a, *y = *(struct rank *const *)b;

	if (x->instant != y->instant)
		return RDT_ORDER(x->instant, y->instant);
	return x->dated != y->dated ? RDT_ORDER(x->dated, y->dated) : by_line(a, b);
}

static int most_ranks_first(const void *a, const void *b)
{
	const struct html_rank_mark *x = a, *y = b;

	return x->ranks != y->ranks ? RDT_ORDER(y->ranks, x->ranks)
	                            : RDT_ORDER(y->symptom, x->symptom);
}

/* The model has the hosts' names as the page may show them, under --redact too. */
static void read_ranks(struct builder *builder)
{
	struct rdt_heap *heap = builder->page->heap;
	const struct rdt_rank_row *row = rdt_read_ranks(heap, builder->page->result->model);
	int64_t next = 0;

	while (rdt_cursor_next(row)) {
		if (row->attempt_id != builder->job->number || row->rank < next ||
		    row->rank >= MAX_RANK)
			continue;
		rdt_vec_push(heap, &builder->ranks, (struct rank){ .row = *row });
		next = row->rank + 1;
	}
}

static void take_firing(struct builder *builder, const struct rdt_finding *finding,
                        const struct rdt_rank_firing *firing)
{
	const struct rdt_process *process = rdt_process_now(firing->process);
	const struct rdt_finding *origin = builder->job->origin.finding;
	struct rank *rank = bsearch(&process->rank, builder->ranks.at, builder->ranks.count,
	                            sizeof(*rank), by_number);

	if (!rank || process->attempt->id != builder->job->number)
		return;
	/* A line after its last one is a launcher's notice about it, and no report of its own. */
	if (finding != origin &&
	    (firing->at.source != process->last.source || firing->at.line > process->last.line))
		return;
	if (!rank->finding)
		rdt_vec_push(builder->page->heap, &builder->reporting, rank);
	else if (rank->finding == origin ||
	         (finding != origin && key_of(&rank->at) <= key_of(&firing->at)))
		return;
	rank->finding = finding;
	rank->at = firing->at;
}

/* A line with no date takes that of the last dated one above it, or else the earliest below. */
static void borrow_dates(struct builder *builder)
{
	struct rank **ranks = builder->reporting.at;
	int64_t latest = RDT_UNKNOWN;
	struct html_extent below = NO_EXTENT;

	for (size_t i = 0; i < builder->reporting.count; i++) {
		struct rank *rank = ranks[i];

		if (i && ranks[i - 1]->at.source != rank->at.source)
			latest = RDT_UNKNOWN;
		rank->dated = rank->at.wall_us != RDT_UNKNOWN &&
		              (latest == RDT_UNKNOWN || rank->at.wall_us >= latest - STALE_US);
		if (rank->dated)
			latest = rank->at.wall_us;
		rank->instant = latest;
	}
	for (size_t i = builder->reporting.count; i-- > 0;) {
		if (i + 1 < builder->reporting.count &&
		    ranks[i + 1]->at.source != ranks[i]->at.source)
			below = NO_EXTENT;
		extend(&below, ranks[i]->instant);
		if (ranks[i]->instant == RDT_UNKNOWN)
			ranks[i]->instant = below.first;
	}
}

static void place_findings(struct builder *builder)
{
	struct html_rank_chart *chart = &builder->chart;
	size_t dated = 0, placed = 0, dated_ranks = 0;

	rdt_vec_sort(&builder->reporting, by_line);
	borrow_dates(builder);
	rdt_vec_each(rank, &builder->reporting) {
		dated += (*rank)->dated;
		placed += (*rank)->instant != RDT_UNKNOWN;
	}
	rdt_vec_each(rank, &builder->ranks) {
		dated_ranks += rank->row.last_us != RDT_UNKNOWN;
		chart->many_files |= rank->row.source_id != RDT_UNKNOWN &&
		                     rank->row.source_id != builder->ranks.at[0].row.source_id;
	}
	chart->timed = builder->reporting.count ? 2 * dated >= builder->reporting.count
	                                        : 2 * dated_ranks >= builder->ranks.count;
	if (!chart->timed) {
		rdt_vec_each(rank, &builder->reporting) {
			(*rank)->instant = (int64_t)(*rank)->at.line;
			(*rank)->dated = true;
		}
	} else if (placed < builder->reporting.count) {
		/* Those whose files have no dates stand with the earliest of the others. */
		struct html_extent all = NO_EXTENT;

		rdt_vec_each(rank, &builder->reporting)
			extend(&all, (*rank)->instant);
		rdt_vec_each(rank, &builder->reporting)
			if ((*rank)->instant == RDT_UNKNOWN)
				(*rank)->instant = all.first;
	}
	rdt_vec_sort(&builder->reporting, by_instant);
}

static void group_symptoms(struct builder *builder)
{
	struct html_rank_chart *chart = &builder->chart;
	struct rdt_heap *heap = builder->page->heap;

	rdt_vec_each(each, &builder->reporting) {
		struct rank *rank = *each;
		size_t i = 0;

		while (i < chart->symptoms.count &&
		       strcmp(chart->symptoms.at[i].finding->rule, rank->finding->rule))
			i++;
		if (i == MAX_SYMPTOMS) {
			rank->finding = NULL;
			continue;
		}
		if (i == chart->symptoms.count)
			rdt_vec_push(heap, &chart->symptoms,
			             (struct html_symptom){ .finding = rank->finding,
			                                    .instant = rank->instant,
			                                    .dated = rank->dated });
		rank->symptom = i;
		rdt_vec_push(heap, &chart->symptoms.at[i].ranks, rank->row.rank);
	}
}

static void give_own_lane(struct builder *builder, int64_t first, int64_t last)
{
	rdt_vec_push(builder->page->heap, &builder->starts, first);
	rdt_vec_push(builder->page->heap, &builder->starts, last + 1);
}

/* The origin's rank, or else the first run of ranks on its host. */
static struct html_extent origin_ranks(const struct builder *builder)
{
	const struct rdt_job *job = builder->job;
	struct html_extent ranks = NO_EXTENT;

	if (job->origin.rank >= 0 && job->origin.rank < MAX_RANK)
		return (struct html_extent){ job->origin.rank, job->origin.rank };
	rdt_vec_each(rank, &builder->ranks) {
		if (job->origin.host && rank->row.host && !strcmp(job->origin.host, rank->row.host))
			extend(&ranks, rank->row.rank);
		else if (ranks.first != RDT_UNKNOWN)
			break;
	}
	return ranks;
}

static void choose_starts(struct builder *builder, struct html_extent origin)
{
	int64_t size = builder->ranks.at[builder->ranks.count - 1].row.rank + 1, step = 1;
	size_t singled_out = 0;

	if (builder->job->ranks > size && builder->job->ranks < MAX_RANK)
		size = builder->job->ranks;
	while (step * EVEN_LANES < size)
		step *= 2;
	for (int64_t first = 0; first < size; first += step)
		give_own_lane(builder, first, RDT_MIN(first + step, size) - 1);
	if (origin.first != RDT_UNKNOWN)
		give_own_lane(builder, origin.first, origin.last);
	rdt_vec_each(each, &builder->reporting) {
		const struct rank *rank = *each;

		if (rank->finding &&
		    builder->chart.symptoms.at[rank->symptom].ranks.count <= FEW_RANKS &&
		    (rank->row.rank < origin.first || rank->row.rank > origin.last) &&
		    singled_out++ < FEW_RANKS)
			give_own_lane(builder, rank->row.rank, rank->row.rank);
	}
	rdt_numbers_sort(&builder->starts);
}

static void add_to_lane(struct builder *builder, struct html_rank_lane *lane,
                        const struct rank *rank, struct rdt_map *hosts)
{
	const struct rdt_rank_row *row = &rank->row;
	size_t i = 0;

	if (row->host && rdt_map_add(hosts, rdt_str_of(row->host)) && !lane->hosts++)
		lane->host = row->host;
	extend(&lane->printed, builder->chart.timed ? row->first_us : row->first_line);
	extend(&lane->printed, builder->chart.timed ? row->last_us : row->last_line);
	if (!rank->finding)
		return;
	while (i < lane->marks.count && lane->marks.at[i].symptom != rank->symptom)
		i++;
	if (i == lane->marks.count)
		rdt_vec_push(
			builder->page->heap, &lane->marks,
			(struct html_rank_mark){ .symptom = rank->symptom, .when = NO_EXTENT });
	lane->marks.at[i].ranks++;
	lane->marks.at[i].dated |= rank->dated;
	extend(&lane->marks.at[i].when, rank->instant);
}

static void fill_lanes(struct builder *builder, struct html_extent origin)
{
	const int64_t *starts = builder->starts.at;
	size_t next = 0;
	bool has_instants = false;

	for (size_t i = 1; i < builder->starts.count; i++) {
		struct html_rank_lane lane = { .first = starts[i - 1],
			                       .last = starts[i] - 1,
			                       .printed = NO_EXTENT };
		struct rdt_map hosts = { .heap = builder->page->heap };

		if (lane.last < lane.first)
			continue;
		lane.is_origin = lane.first >= origin.first && lane.last <= origin.last;
		for (; next < builder->ranks.count && builder->ranks.at[next].row.rank <= lane.last;
		     next++)
			add_to_lane(builder, &lane, &builder->ranks.at[next], &hosts);
		if (lane.is_origin && !lane.host) {
			lane.host = builder->job->origin.host;
			lane.hosts = lane.host != NULL;
		}
		rdt_vec_sort(&lane.marks, most_ranks_first);
		has_instants |= lane.marks.count || lane.printed.first != RDT_UNKNOWN;
		rdt_vec_push(builder->page->heap, &builder->chart.lanes, lane);
	}
	if (!has_instants)
		builder->chart.lanes.count = 0;
}

struct html_rank_chart html_chart_ranks(struct html *page, const struct rdt_job *job)
{
	struct builder builder = { .page = page, .job = job };

	read_ranks(&builder);
	if (builder.ranks.count < 2)
		return builder.chart;
	rdt_vec_each(finding, &page->result->findings)
		if (*finding == job->origin.finding || (*finding)->severity >= RDT_WARNING)
			rdt_vec_each(firing, &(*finding)->by_rank)
				take_firing(&builder, *finding, firing);
	place_findings(&builder);
	group_symptoms(&builder);
	struct html_extent origin = origin_ranks(&builder);

	choose_starts(&builder, origin);
	fill_lanes(&builder, origin);
	return builder.chart;
}
