#include "output/report/feed.h"

#include "core/lookup.h"
#include "output/report/json.h"
#include "output/report/phrases.h"
#include "util/text.h"

#define COUNT_INTERVAL_US 1000000

struct told {
	uint64_t gist; /* a hash of what is news at once */
	uint64_t bulk; /* and of what changes with every repeat */
};

static uint64_t hash_numbers(const uint64_t *numbers, size_t count)
{
	return rdt_hash(RDT_HASH_START,
	                (struct rdt_str){ (const char *)numbers, count * sizeof(*numbers) });
}

static struct told sum_up(const struct rdt_finding *finding)
{
	const uint64_t gist[] = { finding->severity, finding->outcome, finding->at.line,
		                  finding->incident ? finding->incident->id : 0,
		                  finding->follows ? finding->follows->id : 0 };
	const uint64_t bulk[] = { finding->count, finding->evidence.count, finding->fields->count,
		                  finding->inferred };

	return (struct told){ hash_numbers(gist, RDT_COUNT(gist)),
		              rdt_hash(rdt_hash(hash_numbers(bulk, RDT_COUNT(bulk)),
		                                rdt_str_of(finding->title)),
		                       rdt_str_of(finding->relation)) };
}

static void put_text(const struct rdt_feed *feed, const struct rdt_result *result,
                     const struct rdt_finding *finding, const char *news)
{
	struct rdt_heap *heap = rdt_heap_child(feed->heap);
	const char *path = rdt_result_path(result, finding->at.source);
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%-9s %-8s #%" PRIu32 " ", news,
	               rdt_severity_names[finding->severity], finding->id);
	if (finding->scope->host)
		rdt_buf_printf(&text, "%s: ", finding->scope->host);
	if (rdt_fields_get(finding->fields, "tasks").text.len)
		rdt_buf_puts(&text, finding->title);
	else
		rdt_phrase_title(&text, finding);
	rdt_phrase_count(&text, finding);
	if (finding->outcome != RDT_OUTCOME_UNKNOWN && !finding->withdrawn)
		rdt_buf_printf(&text, "; %s", rdt_outcome_names[finding->outcome]);
	if (finding->follows)
		rdt_buf_printf(&text, "; %sfollows #%" PRIu32, finding->inferred ? "likely " : "",
		               finding->follows->id);
	rdt_buf_printf(&text, " [%s]", finding->rule);
	if (path)
		rdt_buf_printf(&text, " %s",
		               rdt_phrase_place(heap, strcmp(path, "-") ? path : "stdin",
		                                finding->at.line));
	(void)fprintf(feed->out, "%s\n", rdt_text_safe(heap, rdt_buf_cstr(&text)));
	rdt_heap_free(heap);
}

static void put(const struct rdt_feed *feed, const struct rdt_result *result,
                const struct rdt_finding *finding, const char *news)
{
	if (feed->json)
		rdt_report_json_finding(feed->heap, result, finding, feed->out);
	else
		put_text(feed, result, finding, news);
}

static struct rdt_str key_of(const struct rdt_finding *finding)
{
	return (struct rdt_str){ (const char *)&finding->id, sizeof(finding->id) };
}

static void tell(struct rdt_feed *feed, const struct rdt_result *result,
                 const struct rdt_finding *finding, bool with_counts)
{
	struct told *told = rdt_map_get(&feed->told, key_of(finding));
	struct told now = sum_up(finding);
	const char *news = told ? "changed" : "new";

	if (!told && finding->severity == RDT_INFO && !feed->json && !feed->verbose)
		return;
	if (told && told->gist == now.gist && (told->bulk == now.bulk || !with_counts)) {
		feed->counts_held |= told->bulk != now.bulk;
		return;
	}
	if (!told) {
		told = RDT_NEW(feed->heap, struct told);
		rdt_map_put(&feed->told, key_of(finding), told);
	}
	*told = now;
	put(feed, result, finding, news);
}

void rdt_feed_update(struct rdt_feed *feed, const struct rdt_result *result, int64_t now_us,
                     bool last)
{
	bool with_counts = last || now_us >= feed->counts_from_us;

	if (with_counts)
		feed->counts_from_us = now_us + COUNT_INTERVAL_US;
	feed->counts_held = false;
	rdt_vec_each(finding, &result->withdrawn) {
		struct told *told = rdt_map_remove(&feed->told, key_of(*finding));

		if (told)
			put(feed, result, *finding, "withdrawn");
		rdt_free(told);
	}
	/* Between two settlings a finding can be withdrawn and still be listed. */
	rdt_vec_each(finding, &result->findings)
		if (!(*finding)->withdrawn)
			tell(feed, result, *finding, with_counts);
	(void)fflush(feed->out);
}

int64_t rdt_feed_due_us(const struct rdt_feed *feed)
{
	return feed->counts_held ? feed->counts_from_us : INT64_MAX;
}
