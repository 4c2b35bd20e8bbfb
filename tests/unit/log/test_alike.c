/* A line that is skimmed without being peeled comes out as the peeler would have left it. */
#include "log/fast/piece.h"
#include "log/format/framing.h"
#include "log/format/notices.h"
#include "log/paste/glued.h"
#include "support.h"

/* Each ~ stands for a digit, which mostly stays as it was in the line before. */
static const char *const prefixes[] = {
	"[   1~.~~~~~~] ",
	"[~.~~~~~~] ",
	"[  ~~.~~~] ",
	"[    ~.~~~~~~][   T1~] ",
	"<6>[   ~~.~~~~~~] ",
	"kern  :info  : [   ~~.~~~~~~] ",
	"[Tue Mar  3 09:14:~~ 2026] ",
	"2026-03-03T09:14:~~,~~~~~~+01:00 ",
	"Mar  3 23:59:~~ node1 kernel: ",
	"Mar  3 09:14:~~ node1 sshd[7]: ",
	"Mar  3 09:14:~~ node1 kernel: [   ~~.~~~~~~] ",
	"2026-03-03T09:14:~~.~~~~~~+01:00 node1 kernel: ",
	"1772525647.~~~~~~ node1 kernel: ",
	"kern: warning: [2026-03-03T09:14:3~.~~~~~~~~~Z]: ",
	"node1: [   ~~.~~~~~~] ",
	"2026-03-03T08:14:~~.~~~~~~~Z [   ~~.~~~~~~] ",
	"2026-03-03T08:14:~~.~~~~~~~Z ",
	"08:14:~~  node1: [Tue Mar  3 09:14:~~ 2026] ",
	"dmesg.txt:1~:[   ~~.~~~~~~] ",
};

/* Prefixes, labels, notices, and their near misses. */
/* clang-format off */
static const char *const pieces[] = {
	" ", " ", "                               ", "word ", "a_long_word_of_thirty_two_bytes_", ":",
	": ", "-", "7", "17 ", "17. ", "17: ", "17-", "| ", "web-1  | ", "node1 ", "node1: ", "a.log:",
	"a.log:17:", "a.log-17-", "[rank3]:", "[a branch] ", "[2] ", "[", "]", "+", "* ", "> ", "`",
	"```", "0000:3b:00.0", "gpu-7:41:42 ", "[    1.000000] ", "[1.25] ", "[  +0.500000] ",
	"[<    0.500000>] ", "[T12] ", "[C1] ", "[Mar 3 09:14] ", "[-- MARK -- x] ", "<3>", "12 <3>",
	"** 3 printk messages dropped ** ", "Mar  3 09:14:07 ", "09:14:07  ", "2026-03-03T09:14:07Z ",
	"2026-03-03T09:14:07,000001+01:00 ", "1772525647.104233 node1 rping[7]: ", "kernel: ",
	"kernel[1]: ", "systemd[1]: ", "kern  :err   : ", "local3:info: ", "user.err ",
	"CPU:7 [LOST 3 EVENTS]", "[3 EVENTS DROPPED]", "task-233 [007] 812.104233: ", "[1007] 5: ",
	"kworker/-233     7d..1. 812104233us : ", "f: 7 callbacks suppressed", "Linux version 6",
	"Missed 3 kernel messages", "last message repeated 1 time", "message repeated 2 times: [ x]",
	"[1.2K blob data]", "-- Reboot --", "cpus=4", "# tracer: nop", "=> f", "#012", "root@node1:~# ",
	"Target:", "MESSAGE=x", "6,1,100,-;", "Oops#1 Part1", "\t", "\r", "\\x41",
	"job\tstep\t08:14:09  ", "\tstep\t[2026-03-03T08:14:09Z] ", "[\t1.25]", "(venv) ", "[1234]: 5: ",
	"pnp 00:04: ", "09:14",
};
/* clang-format on */

static void *open_nothing(void *self, struct rdt_heap *heap)
{
	(void)heap;
	return self;
}

static void prescan_nothing(void *state, struct rdt_str zeroed_texts)
{
	(void)state;
	(void)zeroed_texts;
}

static struct rdt_candidates one_candidate(void *state, struct rdt_str zeroed)
{
	static const struct rdt_candidate one;

	prescan_nothing(state, zeroed);
	return (struct rdt_candidates){ &one, 1, false };
}

static enum rdt_tried miss_it(void *state, struct rdt_str message, struct rdt_candidates candidates,
                              struct rdt_buf *hints)
{
	(void)candidates;
	(void)hints;
	prescan_nothing(state, message);
	return RDT_SOME_MISSED;
}

/* Other digits give the same zeroed text, though they may make a date no date. */
static void add_piece(struct rdt_buf *text, const char *piece, uint64_t *seed)
{
	bool varies = test_random(seed) % 2;

	for (; *piece; piece++)
		rdt_buf_putc(text, (char)(varies && rdt_is_digit(*piece)
		                                  ? '0' + (int)(test_random(seed) % 10)
		                                  : *piece));
}

static void make_text(struct rdt_buf *text, const char *prefix, uint64_t *seed)
{
	char digits[64] = { 0 };

	for (text->len = 0; text->len < RDT_PIECE_BYTES / 4;) {
		for (size_t i = 0; prefix[i]; i++) {
			if (test_random(seed) % 8 == 0)
				digits[i] = (char)(test_random(seed) % 10);
			rdt_buf_putc(text, (char)(prefix[i] == '~' ? '0' + digits[i] : prefix[i]));
		}
		/* Every other line is plain, so that the next is tried without the peeler. */
		uint64_t count = test_random(seed) % 2 ? 1 + test_random(seed) % 4 : 0;

		for (uint64_t i = 0; i < count; i++)
			add_piece(text, pieces[test_random(seed) % RDT_COUNT(pieces)], seed);
		rdt_buf_puts(text, count && test_random(seed) % 2 ? "\n" : "all is well\n");
	}
}

static bool is_as_peeled(const struct rdt_skimmed *line)
{
	struct rdt_str text = { line->text, line->len };
	struct rdt_prefix found, peeled;
	struct rdt_framing_starts forms;

	rdt_framing_starts_init(&forms, NULL);
	rdt_skimmed_prefix(line, &found);
	peeled = rdt_prefix_of(text);
	return found.layers == peeled.layers && found.origin == peeled.origin &&
	       rdt_str_equal(found.message, peeled.message) &&
	       rdt_str_equal(found.host, peeled.host) && found.kernel_us == peeled.kernel_us &&
	       found.wall.local_us == peeled.wall.local_us && found.caller == peeled.caller &&
	       rdt_framing_begun(&forms, rdt_skip_margin(text)) < 0 &&
	       (line->looks & RDT_LOOKS_ODD ||
	        !((rdt_may_be_notice(&peeled) && rdt_notice_of(&peeled).kind) ||
	          rdt_is_banner(peeled.message) || rdt_may_be_glued(&peeled)));
}

static void check_form(const char *prefix, int rounds, bool vectors)
{
	struct rdt_piece_filler *filler = rdt_piece_filler_new(
		test_heap,
		(struct rdt_line_filter){ test_heap, open_nothing, prescan_nothing, one_candidate,
	                                  miss_it },
		false, vectors);
	struct rdt_piece *piece = RDT_NEW(test_heap, struct rdt_piece);
	struct rdt_buf text = { .heap = test_heap };
	uint64_t seed = 1 + vectors;

	for (int round = 0; round < rounds; round++) {
		make_text(&text, prefix, &seed);
		rdt_piece_fill(filler, piece, rdt_buf_str(&text), text.len);
		ck_assert_msg(piece->count > 50, "\"%s\" is hardly skimmed", prefix);
		for (const struct rdt_skimmed *line = piece->lines;
		     line < piece->lines + piece->count; line++)
			if (!is_as_peeled(line))
				ck_abort_msg("\"%.*s\" differs", line->len, line->text);
	}
}

START_TEST(lines_with_prefixes)
{
	check_form(prefixes[_i / 2], 20, _i % 2);
}
END_TEST

START_TEST(bare_lines)
{
	check_form("", 400, _i);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("alike");
	TCase *lines = test_case(suite, "lines");

	tcase_add_loop_test(lines, lines_with_prefixes, 0, 2 * RDT_COUNT(prefixes));
	tcase_add_loop_test(lines, bare_lines, 0, 2);
	return suite;
}
