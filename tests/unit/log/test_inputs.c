#include "log/overlap/overlap.h"
#include "log/source/kmsg.h"
#include "log/source/plan/plan.h"
#include "support.h"

#include <unistd.h>

static const struct {
	const char *paths, *plan;
} plans[] = {
	{ "a.log", "a.log" },
	{ "host.log target.txt", "host.log=host target.txt=target" },
	{ "x/host.log y/target.log", "x/host.log=host y/target.log=target" },
	{ "n1.rack.log n2.rack", "n1.rack.log=n1.rack n2.rack=n2.rack" },
	{ "10.0.0.1 10.0.0.2", "10.0.0.1=10.0.0.1 10.0.0.2=10.0.0.2" },
	{ "node.1.log node.2.log", "node.1.log=node.1 node.2.log=node.2" },
	{ "node-1 node-2", "node-1=node-1 node-2=node-2" },
	{ "n1.dmesg n2.dmesg n1.trace", "n1.dmesg=n1 n1.trace=n1 n2.dmesg=n2" },
	{ "n1/dmesg n2/dmesg", "n1/dmesg=n1 n2/dmesg=n2" },
	{ "a/var/log/messages b/var/log/messages", "a/var/log/messages=a b/var/log/messages=b" },
	{ "a/h.log a/t.log b/h.log", "a/h.log=a/h a/t.log=a/t b/h.log=b/h" },
	{ "k.log k.log.1 k.log.10.gz k.log.2.gz", "k.log.10.gz k.log.2.gz k.log.1 k.log" },
	{ "m m-20240108 m-20240101", "m-20240101 m-20240108 m" },
	{ "a/k.log b/k.log a/k.log.1", "a/k.log.1=a a/k.log=a b/k.log=b" },
	{ "m-2024-02-01 m m-2023-12-31.gz", "m-2023-12-31.gz m-2024-02-01 m" },
	{ "dmesg.txt var/log/messages journal.log", "journal.log dmesg.txt var/log/messages" },
	{ "a/dmesg b/dmesg a/kern.log", "a/kern.log=a a/dmesg=a b/dmesg=b" },
	{ "slurm-12.err slurm-12.out", "slurm-12.err slurm-12.out" },
	{ "run.e12 run.o12 run.pe12-4", "run.e12 run.o12 run.pe12-4" },
	{ "a/stdout a/stderr b/stdout", "a/stdout=a a/stderr=a b/stdout=b" },
	{ "a/nccl.log a/dmesg b/dmesg", "a/dmesg=a a/nccl.log=a b/dmesg=b" },
	{ "dmesg target.log", "dmesg=dmesg target.log=target" },
	{ "n1.tar.gz n2.tgz", "n1.tar.gz=n1 n2.tgz=n2" },
};

START_TEST(inputs_get_their_order_and_hosts)
{
	static const char root[] = "/nonexistent/";
	struct rdt_str list = rdt_str_of(plans[_i].paths), word;
	struct rdt_buf got = { .heap = test_heap };
	struct rdt_inputs inputs = { 0 };

	while (rdt_str_next_word(&list, &word))
		rdt_vec_push(
			test_heap, &inputs,
			rdt_input_at(rdt_format(test_heap, "%s%.*s", root, RDT_STR_ARG(word))));
	rdt_inputs_plan(test_heap, &inputs);
	rdt_vec_each(input, &inputs) {
		rdt_buf_printf(&got, " %s", input->path + strlen(root));
		if (input->host)
			rdt_buf_printf(&got, "=%s", input->host);
	}
	assert_str(rdt_str_trim(rdt_buf_str(&got)), plans[_i].plan);
}
END_TEST

static bool seen(struct rdt_overlap *overlap, const char *message, int64_t kernel_us)
{
	struct rdt_prefix line;

	rdt_prefix_none(rdt_str_of(message), &line);
	line.kernel_us = kernel_us;
	line.origin = RDT_ORIGIN_KERNEL;
	return rdt_overlap_seen(overlap, &line);
}

START_TEST(only_what_an_earlier_log_held_is_passed_over)
{
	struct rdt_overlap overlap = { .copies.heap = test_heap };

	rdt_overlap_next_log(&overlap);
	ck_assert(!seen(&overlap, "a", 1) && !seen(&overlap, "a", 1) && !seen(&overlap, "b", 2));
	rdt_overlap_next_log(&overlap);
	ck_assert(seen(&overlap, "a", RDT_UNKNOWN) && seen(&overlap, "a", RDT_UNKNOWN));
	ck_assert(!seen(&overlap, "a", RDT_UNKNOWN));
	ck_assert(!seen(&overlap, "b", 3) && seen(&overlap, "b", 2));
}
END_TEST

START_TEST(what_follows_the_journal_is_new)
{
	struct rdt_overlap overlap = { .copies.heap = test_heap };

	rdt_overlap_next_log(&overlap);
	ck_assert(!seen(&overlap, "fault", RDT_UNKNOWN) && !seen(&overlap, "last", RDT_UNKNOWN));
	rdt_overlap_next_log(&overlap);
	ck_assert(seen(&overlap, "last", 1) && !seen(&overlap, "fault", 2));
}
END_TEST

static void count_record(void *self, struct rdt_record *record)
{
	*(int *)self += rdt_str_is(record->message, "hello");
}

START_TEST(the_kernel_log_is_read_without_waiting)
{
	static const char records[] = "6,1,100,-;hello\n6,2,200,-;hello\n";
	struct rdt_notes notes = { .heap = test_heap };
	int ends[2], count = 0;
	struct rdt_reader *reader = rdt_reader_new(
		test_heap, &(struct rdt_reader_options){ 0 },
		(struct rdt_record_sink){ .self = &count, .record = count_record }, &notes);

	/* A pipe that stays open stands in for the device. */
	ck_assert(!pipe(ends) && write(ends[1], records, strlen(records)) > 0);
	int fd = rdt_kmsg_open(test_heap, rdt_format(test_heap, "/proc/self/fd/%d", ends[0]));

	rdt_reader_begin(reader, "kmsg", NULL);
	ck_assert(!rdt_kmsg_feed(test_heap, fd, reader, &notes, RDT_KMSG_WHOLE_RING));
	rdt_reader_end(reader);
	ck_assert_int_eq(count, 2);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("inputs");

	tcase_add_loop_test(test_case(suite, "plan"), inputs_get_their_order_and_hosts, 0,
	                    RDT_COUNT(plans));
	TCase *reading = test_case(suite, "reading");

	tcase_add_test(reading, only_what_an_earlier_log_held_is_passed_over);
	tcase_add_test(reading, what_follows_the_journal_is_new);
	tcase_add_test(reading, the_kernel_log_is_read_without_waiting);
	return suite;
}
