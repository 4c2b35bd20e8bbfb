#include "output/report/feed.h"

#include "output/report/json.h"
#include "output/report/phrases.h"
#include "util/text.h"

#define COUNT_INTERVAL_US 1000000

struct digest {
	uint64_t major; /* a hash of what is written as soon as it changes */
	uint64_t minor; /* and of what changes with every repeat */
};

/* Only JSON has the advice, which later lines or another log may change. */
static uint64_t hash_advice(uint64_t hash, const struct rdt_finding *finding)
{
	rdt_vec_each(step, &finding->next)
		hash = rdt_quick_hash(hash, rdt_str_of(*step));
	return rdt_quick_hash(hash, rdt_str_of(finding->explanation));
}

static struct digest digest_of(const struct rdt_feed *feed, const struct rdt_finding *finding)
{
	const uint64_t major[] = { finding->severity, finding->outcome, finding->at.line,
		                   finding->incident ? finding->incident->id : 0,
		                   finding->follows ? finding->follows->id : 0 };
	const uint64_t minor[] = { finding->count, finding->evidence.count, finding->fields->count,
		                   finding->inferred };
	uint64_t texts = rdt_quick_hash(rdt_quick_hash(0, rdt_str_of(finding->title)),
	                                rdt_str_of(finding->relation));

	if (feed->json)
		texts = hash_advice(texts, finding);
	return (struct digest){ rdt_quick_hash(0, RDT_BYTES(major)),
		                rdt_quick_hash(texts, RDT_BYTES(minor)) };
}

static void put_text(const struct rdt_feed *feed, const struct rdt_result *result,
                     const struct rdt_finding *finding, const char *change)
{
	struct rdt_heap *heap = rdt_heap_child(feed->heap);
	const char *path = rdt_result_path(result, finding->at.source);
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%-9s %-8s #%" PRIu32 " ", change,
	               rdt_severity_names[finding->severity], finding->id);
	if (finding->scope->host)
		rdt_buf_printf(&text, "%s: ", finding->scope->host);
	rdt_buf_puts(&text, rdt_phrase_summary(heap, finding));
	rdt_buf_puts(&text, rdt_phrase_count(heap, finding->count));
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
                const struct rdt_finding *finding, const char *change)
{
	if (feed->json)
		rdt_report_json_finding(feed->heap, result, finding, feed->out);
	else
		put_text(feed, result, finding, change);
}

static void write_if_changed(struct rdt_feed *feed, const struct rdt_result *result,
                             const struct rdt_finding *finding, bool with_counts)
{
	struct digest *written = rdt_map_get(&feed->written, RDT_BYTES(finding->id));
	struct digest now = digest_of(feed, finding);
	const char *change = written ? "changed" : "new";

	if (!written && finding->severity == RDT_INFO && !feed->json && !feed->verbose)
		return;
	if (written && written->major == now.major &&
	    (written->minor == now.minor || !with_counts)) {
		feed->counts_held |= written->minor != now.minor;
		return;
	}
	written = rdt_map_entry(&feed->written, RDT_BYTES(finding->id), sizeof(*written));
	*written = now;
	put(feed, result, finding, change);
}

void rdt_feed_update(struct rdt_feed *feed, const struct rdt_result *result, int64_t now_us,
                     bool last)
{
	bool with_counts = last || now_us >= feed->counts_from_us;

	if (with_counts)
		feed->counts_from_us = now_us + COUNT_INTERVAL_US;
	feed->counts_held = false;
	rdt_vec_each(finding, &result->withdrawn) {
		struct digest *written = rdt_map_remove(&feed->written, RDT_BYTES((*finding)->id));

		if (written)
			put(feed, result, *finding, "withdrawn");
		rdt_free(written);
	}
	/* A withdrawn finding stays in the list until the findings are next linked. */
	rdt_vec_each(finding, &result->findings)
		if (!(*finding)->withdrawn)
			write_if_changed(feed, result, *finding, with_counts);
	(void)fflush(feed->out);
}

int64_t rdt_feed_due_us(const struct rdt_feed *feed)
{
	return feed->counts_held ? feed->counts_from_us : INT64_MAX;
}
