#include "triage/gate/waivers.h"

#include "core/lookup.h"
#include "rules/load/document.h"
#include "util/text.h"

#define MATCHING_KEYS "rule", "test", "subject", "frame", "fingerprint"

bool rdt_fingerprint_parse(struct rdt_str text, uint64_t *fingerprint)
{
	*fingerprint = 0;
	for (size_t i = 0; i < text.len; i++) {
		if (rdt_hex_digit(text.ptr[i]) < 0)
			return false;
		*fingerprint = *fingerprint << 4 | (uint64_t)rdt_hex_digit(text.ptr[i]);
	}
	return text.len == 16;
}

static bool is_date(const char *text)
{
	static const int64_t days[] = { 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
	int64_t digits = 0;

	if (!rdt_glob("????"
	              "-??"
	              "-??",
	              rdt_str_of(text)))
		return false;
	for (size_t i = 0; text[i]; i++) {
		if (i == 4 || i == 7)
			continue;
		if (!rdt_is_digit(text[i]))
			return false;
		digits = digits * 10 + (text[i] - '0');
	}
	int64_t year = digits / 10000, month = digits / 100 % 100, day = digits % 100;
	bool leap = year % 4 == 0 && (year % 100 || year % 400 == 0);

	return month >= 1 && month <= 12 && day >= 1 &&
	       day <= days[month - 1] - (month == 2 && !leap);
}

/* An empty value is most likely a variable that a template did not fill in. */
static const char *text_of(struct rdt_heap *heap, const struct rdt_node *entry, const char *key)
{
	const struct rdt_node *node = rdt_node_get(entry, key);
	struct rdt_str text = rdt_str_trim(rdt_str_of(rdt_node_text(heap, node)));

	if (node && !text.len)
		rdt_node_fail(heap, node, "'%s' is empty", key);
	return node ? rdt_strdup(heap, text) : NULL;
}

static struct rdt_waiver read_entry(struct rdt_heap *heap, const struct rdt_node *entry)
{
	static const char *const keys[] = { "reason", MATCHING_KEYS, "max", "until", NULL };

	rdt_node_check_keys(heap, entry, keys);
	(void)rdt_node_need(heap, entry, "reason");
	const char *fingerprint = text_of(heap, entry, "fingerprint");
	struct rdt_waiver waiver = {
		.place = rdt_format(heap, "%s:%u", entry->file, entry->line),
		.reason = text_of(heap, entry, "reason"),
		.rule = text_of(heap, entry, "rule"),
		.test = text_of(heap, entry, "test"),
		.subject = text_of(heap, entry, "subject"),
		.frame = text_of(heap, entry, "frame"),
		.has_fingerprint = fingerprint != NULL,
		.max = rdt_node_int(heap, rdt_node_get(entry, "max"), RDT_UNKNOWN),
		.until = text_of(heap, entry, "until"),
	};

	if (!waiver.rule && !waiver.test && !waiver.subject && !waiver.frame && !fingerprint)
		rdt_node_fail(heap, entry,
		              "this would waive everything; add rule, test, subject, frame or "
		              "fingerprint");
	if (fingerprint && !rdt_fingerprint_parse(rdt_str_of(fingerprint), &waiver.fingerprint))
		rdt_node_fail(heap, rdt_node_get(entry, "fingerprint"),
		              "a fingerprint is 16 hexadecimal digits; copy it from a report");
	if (rdt_node_get(entry, "max") && waiver.max < 0)
		rdt_node_fail(heap, rdt_node_get(entry, "max"), "'max' cannot be negative");
	if (waiver.until && !is_date(waiver.until))
		rdt_node_fail(heap, rdt_node_get(entry, "until"),
		              "'%s' is not a date; write it as 2027-03-31", waiver.until);
	return waiver;
}

void rdt_waivers_read(struct rdt_heap *heap, const char *path, struct rdt_waivers *waivers)
{
	static const char *const keys[] = { "format", "waivers", NULL };
	const struct rdt_node *root = rdt_document_read(heap, path);
	const struct rdt_node *format = rdt_node_get(root, "format");

	if (root->type != RDT_NODE_MAP)
		rdt_node_fail(heap, root,
		              "not a waiver file; begin it with 'format: 1' and 'waivers:'");
	if (rdt_node_int(heap, format, 1) != 1)
		rdt_node_fail(heap, format,
		              "format %s is not known to rdmatriage " RDT_VERSION
		              ", which reads 'format: 1'",
		              format->text);
	rdt_node_check_keys(heap, root, keys);
	if (!format)
		rdt_node_fail(heap, root, "'format' is missing; begin the file with 'format: 1'");
	const struct rdt_node *list = rdt_node_need(heap, root, "waivers");

	if (list->type == RDT_NODE_SCALAR && !list->text[0])
		return;
	for (size_t i = 0; i < rdt_node_count(list); i++)
		rdt_vec_push(heap, waivers, read_entry(heap, rdt_node_item(list, i)));
}

static bool fits(const char *glob, const char *text)
{
	return !glob || (text && rdt_glob(glob, rdt_str_of(text)));
}

static bool has_frame(const struct rdt_finding *finding, const char *glob)
{
	struct rdt_str frames = rdt_finding_common_frames(finding), frame;

	while (rdt_str_next_word(&frames, &frame))
		if (rdt_glob(glob, frame))
			return true;
	return false;
}

bool rdt_waiver_matches(const struct rdt_waiver *waiver, const struct rdt_ruleset *rules,
                        const struct rdt_finding *finding)
{
	finding = finding->unredacted ? finding->unredacted : finding;
	/* The subject is that of only the first of its events. */
	if (waiver->subject && finding->mixed && !finding->waivers_agree)
		return false;
	return (!waiver->has_fingerprint || rdt_finding_answers_to(finding, waiver->fingerprint)) &&
	       (!waiver->rule || rdt_ruleset_names(rules, finding->rule, waiver->rule)) &&
	       fits(waiver->test, finding->at.test) && fits(waiver->subject, finding->subject) &&
	       (!waiver->frame || has_frame(finding, waiver->frame));
}

/* A glob for this text in printable ASCII, which survives any terminal and editor. */
static void add_glob(struct rdt_buf *yaml, const char *text)
{
	char *glob = rdt_strdup(yaml->heap, rdt_str_of(text));

	for (char *at = glob; *at; at++)
		if (*at < ' ' || *at > '~' || *at == '*')
			*at = '?';
	rdt_text_json(yaml, rdt_str_of(glob));
	rdt_free(glob);
}

void rdt_waiver_suggest(struct rdt_buf *yaml, const struct rdt_finding *finding)
{
	const char *title = rdt_text_safe(yaml->heap, finding->title);
	struct rdt_str rest = rdt_str_of(title);

	rdt_buf_puts(yaml, "  - reason: ");
	rdt_text_json(yaml, rdt_text_wrap(&rest, 84));
	rdt_buf_printf(yaml, "\n    rule: %s\n    fingerprint: \"" RDT_FINGERPRINT "\"\n",
	               finding->rule, finding->fingerprint);
	if (finding->at.test) {
		rdt_buf_puts(yaml, "    test: ");
		add_glob(yaml, finding->at.test);
		rdt_buf_putc(yaml, '\n');
	}
	rdt_free(title);
}
