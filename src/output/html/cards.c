#include "output/html/cards.h"

#include "output/report/fleet.h"

#define MAX_LISTED_INCIDENTS 32

struct choice {
	struct html *page;
	struct html_cards cards;
	struct rdt_map by_cause;
};

/* A waiver may cover some hosts only, and must not hide those that fail the gate. */
static struct html_card *card_of(struct choice *choice, const struct rdt_incident *incident)
{
	struct html *page = choice->page;
	uint64_t key[] = { page->result->fleet ? incident->cause->fingerprint : incident->cause->id,
		           page->gate ? rdt_standing_of(page->gate, incident->cause) : 0 };
	struct html_card *card = rdt_map_entry(&choice->by_cause, RDT_BYTES(key), sizeof(*card));

	if (!card->incident) {
		card->incident = incident;
		rdt_vec_push(page->heap, &choice->cards, card);
	}
	return card;
}

static void lead_with(struct choice *choice, const struct rdt_finding *finding)
{
	if (finding && finding->incident)
		card_of(choice, finding->incident);
}

struct html_cards html_choose_cards(struct html *page)
{
	const struct rdt_result *result = page->result;
	struct choice choice = { .page = page, .by_cause.heap = page->heap };

	if (result->fleet) {
		rdt_vec_each(job, &result->jobs)
			lead_with(&choice, job->origin.finding);
		rdt_vec_each(suspect, &result->fleet->suspects)
			lead_with(&choice, suspect->fault);
		rdt_vec_each(group, &result->fleet->groups)
			if (rdt_is_cause(group->example))
				lead_with(&choice, group->example);
	}
	rdt_vec_each(incident, &result->incidents) {
		struct html_card *card = card_of(&choice, *incident);

		rdt_vec_push(page->heap, &card->alike, *incident);
	}
	return choice.cards;
}

static const char *host_of(const struct rdt_incident *incident)
{
	const struct rdt_scope *scope = incident->cause->scope;

	return scope ? scope->host : NULL;
}

static struct rdt_fleet_hosts hosts_of(struct html *page, const struct html_card *card)
{
	struct rdt_map named = { .heap = page->heap };
	struct rdt_fleet_hosts hosts = { 0 };

	rdt_vec_each(incident, &card->alike)
		rdt_map_put(&named, rdt_str_of(host_of(*incident)), page);
	rdt_vec_each(host, &page->result->fleet->hosts)
		if (rdt_map_get(&named, rdt_str_of((*host)->name)))
			rdt_vec_push(page->heap, &hosts, *host);
	return hosts;
}

const char *html_card_status(struct html *page, const struct html_card *card)
{
	size_t hosts = card->alike.count > 1 ? hosts_of(page, card).count : 1;

	/* The hosts may have fared differently, so the list of incidents tells each one's end. */
	return hosts > 1
	               ? rdt_format(page->heap, "on %s", rdt_count_text(page->heap, hosts, "host"))
	               : html_text(page, rdt_phrase_status(page->heap, card->incident));
}

static void put_alike(struct html *page, const struct html_card *card)
{
	struct rdt_fleet_hosts hosts = hosts_of(page, card);
	size_t i = 0;

	html_put(page,
	         "<dt>Hosts</dt><dd>%s<details><summary>All %s</summary><div "
	         "class=\"scroll\"><table>\n",
	         html_hosts(page, rdt_fleet_ranges(page->heap, &hosts)),
	         rdt_count_text(page->heap, card->alike.count, "incident"));
	for (; i < rdt_report_limit(page->report, card->alike.count, MAX_LISTED_INCIDENTS); i++) {
		const struct rdt_incident *incident = card->alike.at[i];
		const struct rdt_finding *cause = incident->cause;

		html_put(page, "<tr><td>%s</td><td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>\n",
		         html_text(page, host_of(incident)),
		         html_text(page, rdt_phrase_start(page->heap, incident)),
		         html_text(page, cause->title),
		         html_text(page, rdt_phrase_status(page->heap, incident)),
		         html_place(page, RDT_LINE_KEY(cause->at.source, cause->at.line)));
	}
	html_put(page, "</table></div>");
	html_left_out(page, card->alike.count - i, "incident", HTML_SEE_VERBOSE);
	html_put(page, "</details></dd>\n");
}

void html_put_where(struct html *page, const struct html_card *card)
{
	const struct rdt_scope *scope = card->incident->cause->scope;
	const char *label = card->alike.count > 1 ? "Shown" : "Where";

	if (card->alike.count > 1)
		put_alike(page, card);
	if (scope && scope->host)
		html_put(page, "<dt>%s</dt><dd>on %s, boot %u</dd>\n", label,
		         html_text(page, scope->host), scope->boot);
	else if (scope && scope->boot > 1)
		html_put(page, "<dt>%s</dt><dd>boot %u</dd>\n", label, scope->boot);
}
