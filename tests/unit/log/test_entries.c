/* Every log here is made up. */
#include "log/format/entries.h"
#include "log/format/lines.h"
#include "output/writer/notes.h"
#include "support.h"

#include <inttypes.h>

#define BYTES(literal)                                                                             \
	{                                                                                          \
		literal, sizeof(literal) - 1                                                       \
	}

struct run {
	struct rdt_str input;
	const char *form;
	uint64_t seed; /* for the sizes of chunks; 0 feeds it whole */
	struct rdt_buf out;
	struct rdt_notes notes;
	struct rdt_entry_counts counts;
};

/* LINE{ENVELOPE}:TEXT */
static void describe(void *self, const struct rdt_entry *entry)
{
	const struct rdt_envelope *envelope = entry->envelope;
	struct rdt_buf *out = self;

	ck_assert(!memchr(entry->text.ptr, '\n', entry->text.len) &&
	          !memchr(entry->text.ptr, 0, entry->text.len));
	rdt_buf_int(out, (int64_t)entry->line);
	if (envelope) {
		rdt_buf_printf(out, "{%c", "?KPT"[envelope->origin]);
		if (envelope->kernel_us != RDT_UNKNOWN)
			rdt_buf_printf(out, " t=%" PRId64, envelope->kernel_us);
		if (envelope->wall_us != RDT_UNKNOWN)
			rdt_buf_printf(out, " wall=%" PRId64, envelope->wall_us);
		if (envelope->host.len)
			rdt_buf_printf(out, " host=%.*s", RDT_STR_ARG(envelope->host));
		if (envelope->hosts.len)
			rdt_buf_printf(out, " hosts=%.*s", RDT_STR_ARG(envelope->hosts));
		if (envelope->boot_id.len)
			rdt_buf_printf(out, " boot=%.*s", RDT_STR_ARG(envelope->boot_id));
		if (envelope->caller)
			rdt_buf_printf(out, " caller=%" PRIx32, envelope->caller);
		if (envelope->lost)
			rdt_buf_printf(out, " lost=%" PRIu64, envelope->lost);
		rdt_buf_putc(out, '}');
	}
	rdt_buf_printf(out, ":%.*s\n", RDT_STR_ARG(entry->text));
}

static struct rdt_entries *open_entries(struct run *run)
{
	run->out.heap = run->notes.heap = test_heap;
	return rdt_entries_new(test_heap, "x.log", run->form,
	                       (struct rdt_entry_sink){ .self = &run->out, .entry = describe },
	                       &run->notes);
}

static void feed_all(void *arg)
{
	struct run *run = arg;
	struct rdt_entries *entries = open_entries(run);
	size_t most = run->seed ? (size_t)1 << run->seed % 8 : 0;

	for (struct rdt_str rest = run->input; rest.len;) {
		size_t len = most ? 1 + test_random(&run->seed) % most : rest.len;
		struct rdt_str piece = { rest.ptr, len < rest.len ? len : rest.len };
		char *copy = rdt_strdup(test_heap, piece);

		rdt_entries_feed(entries, (struct rdt_str){ copy, piece.len });
		memset(copy, '#', piece.len);
		rdt_free(copy);
		rest = rdt_str_skip(rest, piece.len);
	}
	rdt_entries_end(entries);
	run->counts = *rdt_entries_counts(entries);
}

/* The entries, or the refusal. */
static const char *read_all(struct run *run)
{
	if (rdt_try(test_heap, feed_all, run))
		return rdt_strdup(test_heap, rdt_str_of(rdt_heap_error(test_heap)));
	return rdt_buf_cstr(&run->out);
}

/* The same, having checked that chunking changes nothing. */
static const char *read_chunked(struct rdt_str input, uint64_t seeds)
{
	struct run whole = { .input = input };
	const char *entries = read_all(&whole);

	for (uint64_t seed = 8; seed < 8 + seeds; seed++) {
		struct run run = { .input = input, .seed = seed };

		ck_assert_str_eq(read_all(&run), entries);
		ck_assert_mem_eq(&run.counts, &whole.counts, sizeof(run.counts));
	}
	return entries;
}

#define FULL "[   10.000000] acme 0000:3b:00.0: the doorbell of ring 4 was rung late"
#define SOURCE_TIME "_SOURCE_MONOTONIC_TIMESTAMP"

static const struct {
	struct rdt_str input;
	const char *entries;
} cases[] = {
	/* Line ends and NULs */
	{ BYTES(""), "" },
	{ BYTES("a \n\nb"), "1:a\n2:\n3:b\n" },
	{ BYTES("a\r\n\r\nb\r\r\nc\n\rd\n"), "1:a\n2:\n3:b\n4:c\n5:d\n" },
	{ BYTES("a\r\rb\r"), "1:a\n2:\n3:b\n" },
	{ BYTES("ok\n10%\r20%\rb\nc\n"), "1:ok\n2:10%\n2:20%\n2:b\n3:c\n" },
	{ BYTES("one\ntw\0\0\0\0\0three\nfour\n"), "1:one\n2:tw\n2{? lost=1}:three\n3:four\n" },
	{ BYTES("\0\0\0\0one\n\0\0\0\0"), "1{? lost=1}:one\n2{? lost=1}:\n" },
	{ BYTES("one\r\0\nt\0wo\n"), "1:one\n2:two\n" },
	/* Encodings */
	{ BYTES("\xef\xbb\xbfone\n\xef\xbb\xbftwo \xff\xc3\n"), "1:one\n2:two \xff\xc3\n" },
	{ BYTES("\xff\xfeo\0\r\0\n\0\xe9\0\x3d\xd8\x00\xde\x3d\xd8z\0"),
	  "1:o\n2:\xc3\xa9\xf0\x9f\x98\x80\xef\xbf\xbdz\n" },
	{ BYTES("\0o\0k\0\n\0z\0\n"), "1:ok\n2:z\n" },
	{ BYTES("o\0k\0\n\0z\0"), "1:ok\n2:z\n" },
	{ BYTES("narrow\n\xff\xfew\0i\0\r\0\n\0z\0"), "1:narrow\n2:wi\n3:z\n" },
	/* Cleaning */
	{ BYTES("\033[1;31mred\033(B\033[m \033]0;title\aend\033[K\033\n"), "1:red end\n" },
	{ BYTES("\033[8mha:////4Nx+AAA=\033[0mtext\n"), "1:text\n" },
	{ BYTES("\033[   1.000000] kept\n"), "1:[   1.000000] kept\n" },
	{ BYTES("\xe2\x80\x9cq\xe2\x80\x9d\xc2\xa0\xe2\x80\x93"
	        "5\xe2\x80\x8b \xc3\xa0\n"),
	  "1:\"q\" -5 \xc3\xa0\n" },
	{ BYTES("caf\\xc3\\xa9 by\\x2duuid\\x0anext\\x\n"),
	  "1:caf\xc3\xa9 by\\x2duuid\n1:next\\x\n" },
	/* kmsg and netconsole */
	{ BYTES("3,7,50,-,caller=T9;a\\x5cx09\\x0ab\n DEVICE=+pci:0\nprose\n30,10,60,c;c;d\n"),
	  "1{K t=50 caller=40000009}:a\\x09\n1{K t=50 caller=40000009}:b\n3:prose\n"
	  "4{? t=60 lost=2}:c;d\n" },
	{ BYTES("6,900,9000000,-;old\n6,0,0,-;new\n6,1,1,-;on\n"),
	  "1{K t=9000000}:old\n2{K t=0}:new\n3{K t=1}:on\n" },
	{ BYTES("> 6.12.9-1,6,1,1,-;a\n> 6.12.9-1,6,3,3,-;c\n> 6.12.9-1,6,2,2,-;b\n"),
	  "1{K t=1}:a\n3{K t=2}:b\n2{K t=3}:c\n" },
	{ BYTES("6,5,1,-,ncfrag=4/8;two\n6,5,1,-,ncfrag=0/8;one \n"), "2{K t=1}:one two\n" },
	{ BYTES("6,5,1,-,ncfrag=0/8;one 6,5,1,-,ncfrag=4/8;two\n"), "1{K t=1}:one two\n" },
	{ BYTES("6,5,1,-,ncfrag=0/90;one\n6,6,2,-;next\n"),
	  "1{K t=1 lost=1}:one\n2{K t=2}:next\n" },
	{ BYTES("1,2,3,4;csv\n"), "1:1,2,3,4;csv\n" },
	/* JSON */
	{ BYTES("{\"MESSAGE\":\"a}\\nb\",\"_TRANSPORT\":\"kernel\",\"_HOSTNAME\":\"n1\","
	        "\"" SOURCE_TIME "\":\"5\",\"__MONOTONIC_TIMESTAMP\":\"99\",\"_BOOT_ID\":\"ab\"}\n"
	        "data: {\"MESSAGE\":[104,0,105],\"_TRANSPORT\":\"stdout\","
	        "\"__MONOTONIC_TIMESTAMP\":\"99\",\"__REALTIME_TIMESTAMP\":\"7\"}\n\n"
	        "\036{\"MESSAGE\":null}\n{\"other\":1}\n{\"MESSAGE\":\"cut sho\\u00"),
	  "1{K t=5 host=n1 boot=ab}:a}\n1{K t=5 host=n1 boot=ab}:b\n2{P wall=7}:hi\n"
	  "5:{\"other\":1}\n6{? lost=1}:\n" },
	{ BYTES("{\n\t\"_TRANSPORT\" : \"kernel\",\n\t\"MESSAGE\" : [\n\t\t111,\n\t\t107\n\t]\n}\n"
	        "{\n\t\"MESSAGE\" : \"\xe2\x80\x9cx\xe2\x80\x9d\",\nprose\n"),
	  "1:{\n3{K}:ok\n9{?}:\"x\"\n10:prose\n" },
	{ BYTES("{\"MESSAGE\":\"one\ntwo\nthree\"}\n{\"MESSAGE\":\"cut\nprose\n{\"MESSAGE\":\"b\"}"
	        "\n"),
	  "1{?}:one two three\n5{? lost=1}:prose\n6{?}:b\n" },
	{ BYTES("{\"MESSAGE\":\"\xff\"}\nafter\n"), "2{? lost=1}:after\n" },
	{ BYTES("{\"MESSAGE\":oops}\nafter\n"), "2{? lost=1}:after\n" },
	{ BYTES("{\n \"dmesg\": [\n {\n \"pri\": 3,\n \"time\":   1.000001,\n"
	        " \"msg\": \"a\\n<6>[    2.000000] b\"\n },{\n \"fac\": \"daemon\",\n"
	        " \"pri\": \"info\",\n \"msg\": \"b\"\n }\n ]\n}\n"),
	  "1:{\n6{K t=1000001}:a\n10{?}:b\n" },
	/* Export and verbose */
	{ BYTES("__CURSOR=s\nMESSAGE\n\n\0\0\0\0\0\0\0one\n\033[mtwo\n_TRANSPORT=kernel\n\n"
	        "__CURSOR=s\nMESSAGE=three\n_TRANSPORT=syslog\n"),
	  "2{K}:one\n2{K}:two\n9{P}:three\n" },
	{ BYTES("MESSAGE=one\nMESSAGE=two\nDONE\na\nplain text\n"),
	  "1{?}:one\n2{?}:two\n4:a\n5:plain text\n" },
	{ BYTES("Tue 2026-03-03 09:14:07.104233 CET [s=1;i=2;b=ab;m=10;t=20;x=3]\n"
	        "    MESSAGE=one\n            A=two\n    _TRANSPORT=kernel\n"),
	  "2{K t=16 wall=32 boot=ab}:one\n2{K t=16 wall=32 boot=ab}:A=two\n" },
	/* pstore */
	{ BYTES("Panic#2 Part1\n<0>[    3.000000] c\nPanic#2 Part2\n<4>[    2.000000] b\n"
	        "Oops#1 Part1\n<4>[    2.000000] b\nOops#1 Part2\n<4>[    1.000000] a\n"
	        "[    0.000000] later\n"),
	  "8:<4>[    1.000000] a\n6:<4>[    2.000000] b\n2:<0>[    3.000000] c\n"
	  "9:[    0.000000] later\n" },
	{ BYTES("Panic#1 Part1\n<4>c\nPanic#1 Part3\n<4>a\n"), "4:<4>a\n2{? lost=1}:<4>c\n" },
	/* dshbak */
	{ BYTES("---------------\nn[08-09],io (3)\n---------------\na\n"
	        "----------------\nm1\n----------------\n6,1,1,-;b\n"),
	  "4{? hosts=n08 n09 io }:a\n8{K t=1 hosts=m1 }:b\n" },
	{ BYTES("---------------\nn1\ntext\n"), "1:---------------\n2:n1\n3:text\n" },
	{ BYTES("---------------\nSummary\n---------------\n"),
	  "1:---------------\n2:Summary\n3:---------------\n" },
	/* Wrapped lines */
	{ BYTES(FULL "\nby 12 us\n" FULL "\n"), "1:" FULL " by 12 us\n3:" FULL "\n" },
	{ BYTES("> > " FULL " \r\n> > by 12 us\r\n"), "1:> > " FULL " by 12 us\n" },
	{ BYTES("[   10.000000]\n__schedule+0x2f4/0x8a0\n[acme]\n"),
	  "2:[   10.000000] __schedule+0x2f4/0x8a0 [acme]\n" },
	{ BYTES(FULL " =\nwith rc=3D-5\n"), "1:" FULL " with rc=-5\n" },
	{ BYTES("[   10.000000] RING_STS\n0x2c     0x10   16\n[   10.000000] RING_STS_FULL\n"
	        "[ 5, 4]   0x1\n" FULL "\nby 12 us\n"),
	  "1:[   10.000000] RING_STS 0x2c     0x10   16\n"
	  "3:[   10.000000] RING_STS_FULL [ 5, 4]   0x1\n5:" FULL " by 12 us\n" },
	{ BYTES(FULL " =\n12\n"), "1:" FULL " = 12\n" },
};

START_TEST(forms_give_their_entries_however_chunked)
{
	ck_assert_str_eq(read_chunked(cases[_i].input, 32), cases[_i].entries);
}
END_TEST

static const char *const never_joined[] = {
	FULL "\nroot@node7:~# nvme list\n",
	FULL "\nlibibverbs: Warning: no driver\n",
	FULL "\nrping: cannot connect\n",
	FULL "\nThe host hangs after that\n",
	FULL "\nand then it reboots\n",
	FULL "\nPASS\n",
	"[   10.000000] acme: RING_STS\n[  OK  ] Started\n",
	FULL "\n```\n",
	FULL "\n               indented by dmesg\n",
	"> " FULL "\nlooks like firmware\n",
	"[   10.000000] acme: short\nby 12 us\n",
	"[    9.000000] " FULL " and was not wrapped\n" FULL "\nby 12 us\n",
	"[    9.000000] acme: short\noutput\n" FULL "\nmore output\n",
	"a line of prose that is as long as one that a mail client would have to\nwrap\n",
};

START_TEST(other_text_is_not_glued_on)
{
	struct rdt_str input = rdt_str_of(never_joined[_i]);
	const char *entries = read_chunked(input, 8);
	int lines = 0;

	for (size_t i = 0; i < input.len; i++)
		lines += input.ptr[i] == '\n';
	for (; *entries; entries++)
		lines -= *entries == '\n';
	ck_assert_int_eq(lines, 0);
}
END_TEST

START_TEST(spliced_and_damaged_forms_do_not_depend_on_chunking)
{
	uint64_t seed = (uint64_t)_i + 1;

	for (int round = 0; round < 40; round++) {
		struct rdt_buf input = { .heap = test_heap };

		for (int i = 0; i < 6; i++) {
			struct rdt_str piece = cases[test_random(&seed) % RDT_COUNT(cases)].input;

			if (test_random(&seed) % 3 == 0)
				piece.len = test_random(&seed) % (piece.len + 1);
			rdt_buf_add(&input, piece);
		}
		if (input.len)
			input.ptr[test_random(&seed) % input.len] = (char)test_random(&seed);
		read_chunked(rdt_buf_str(&input), 8);
	}
}
END_TEST

static void add_noise(struct rdt_buf *buf, size_t bytes)
{
	for (uint64_t seed = 5; bytes--;)
		rdt_buf_putc(buf, (char)test_random(&seed));
}

START_TEST(noise_is_refused_unless_a_log_is_around_it)
{
	struct rdt_buf input = { .heap = test_heap };
	struct run run = { 0 };

	add_noise(&input, 20000);
	ck_assert_ptr_nonnull(strstr(read_chunked(rdt_buf_str(&input), 8), "is a binary file"));
	input.len = 3000;
	for (int i = 0; i < 20; i++)
		rdt_buf_puts(&input, "\n" FULL);
	run.input = rdt_buf_str(&input);
	ck_assert_ptr_nonnull(strstr(read_all(&run), FULL));
}
END_TEST

START_TEST(a_long_line_is_cut_and_counted)
{
	struct rdt_buf input = { .heap = test_heap };
	struct run run = { .seed = (uint64_t)_i * 7 };

	rdt_buf_printf(&input, "ok\n%0*d\nafter\n", 3 * RDT_MAX_LINE_BYTES, 0);
	run.input = rdt_buf_str(&input);
	ck_assert_uint_eq(strlen(read_all(&run)),
	                  strlen("1:ok\n2:\n3:after\n") + RDT_MAX_LINE_BYTES);
	ck_assert_uint_eq(run.counts.lines, 3);
	ck_assert_uint_eq(run.counts.cut_lines, 1);
	ck_assert_uint_eq(run.counts.first_cut_line, 2);
}
END_TEST

START_TEST(live_text_waits_only_while_it_could_be_wrapped)
{
	struct run run = { 0 };
	struct rdt_entries *entries = open_entries(&run);

	rdt_entries_feed(entries, RDT_STR("hi\n"));
	ck_assert_str_eq(rdt_buf_cstr(&run.out), "1:hi\n");
	rdt_entries_feed(entries, RDT_STR(FULL "\nhal"));
	ck_assert_str_eq(rdt_buf_cstr(&run.out), "1:hi\n");
	rdt_entries_pause(entries);
	ck_assert_str_eq(rdt_buf_cstr(&run.out), "1:hi\n2:" FULL "\n");
}
END_TEST

START_TEST(a_forced_form_is_the_only_one)
{
	struct run run = { .input = RDT_STR("MESSAGE=a\n6,1,1,-;b\n"), .form = "kmsg" };

	ck_assert_str_eq(read_all(&run), "1:MESSAGE=a\n2{K t=1}:b\n");
	run = (struct run){ .input = run.input, .form = "bare" };
	ck_assert_str_eq(read_all(&run), "1:MESSAGE=a\n2:6,1,1,-;b\n");
	for (const char *const *name = rdt_framing_names; *name; name++) {
		run = (struct run){ .input = RDT_STR("text\n"), .form = *name };
		read_all(&run);
		ck_assert_uint_eq(run.notes.all.count, 1);
		ck_assert_ptr_nonnull(
			strstr(rdt_note_text(run.notes.heap, run.notes.all.at[0]), *name));
	}
}
END_TEST

START_TEST(a_block_stands_for_a_bounded_number_of_hosts)
{
	struct run run = { .input = RDT_STR("---------------\nr[1-99999]n[1-99999999999]\n"
		                            "---------------\na\n") };
	const char *entries = read_all(&run);

	ck_assert(strstr(entries, " r1n20000 }"));
	ck_assert_uint_eq(run.notes.all.count, 1);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("entries");
	TCase *tests = test_case(suite, "entries");

	tcase_add_loop_test(tests, forms_give_their_entries_however_chunked, 0, RDT_COUNT(cases));
	tcase_add_loop_test(tests, other_text_is_not_glued_on, 0, RDT_COUNT(never_joined));
	tcase_add_loop_test(tests, spliced_and_damaged_forms_do_not_depend_on_chunking, 0, 8);
	tcase_add_test(tests, noise_is_refused_unless_a_log_is_around_it);
	tcase_add_loop_test(tests, a_long_line_is_cut_and_counted, 0, 2);
	tcase_add_test(tests, live_text_waits_only_while_it_could_be_wrapped);
	tcase_add_test(tests, a_forced_form_is_the_only_one);
	tcase_add_test(tests, a_block_stands_for_a_bounded_number_of_hosts);
	return suite;
}
