#include "rules/load/document.h"
#include "support.h"
#include "track/stack/line.h"

#include <stdlib.h>

static void parse(struct rdt_str text, struct rdt_stack_line *line)
{
	struct rdt_heap *heap = rdt_heap_child(test_heap);
	const struct rdt_node *file =
		rdt_document_read(heap, FIXTURES "/../../rules/kernel/report-lines.yaml");
	struct rdt_names filler = rdt_key_names(heap, rdt_node_get(file, "stacks"), "filler");

	rdt_stack_line_parse(text, &filler, line);
	rdt_heap_free(heap);
}

static const struct {
	const char *text, *function, *module;
	bool reliable;
} frames[] = {
	{ "ring_wait+0x1d/0x90", "ring_wait", "", true },
	{ "ring_wait.isra.0.cold+0x1d/0x90 [acme]", "ring_wait", "acme", true },
	{ "? ring_wait+0x1d/0x90 [acme]", "ring_wait", "acme", false },
	{ "ring_wait+0x1d/0x90 [acme 0123456789abcdef0123]", "ring_wait", "acme", true },
	{ "[<ffffffffa0012345>] ring_wait+0x1d/0x90 [acme]", "ring_wait", "acme", true },
	{ "[<ffffffffa0012345>] ? ring_wait+0x1d/0x90", "ring_wait", "", false },
	{ "<IRQ>  [<ffffffffa0012345>] ring_wait+0x1d/0x90", "ring_wait", "", true },
	{ "ring_wait+0x1d/0x90 [acme] (P)", "ring_wait", "acme", true },
	{ "[c000000012345670] [c008000000123450] .ring_wait+0x1c/0x90", "ring_wait", "", true },
	{ "[c000000012345670] [c008000000123450] ring_wait+0x1c/0x90 [acme] (unreliable)",
	  "ring_wait", "acme", false },
	{ "([<000003ff80012340>] ring_wait+0x1c/0x90 [acme])", "ring_wait", "acme", false },
	{ "ring_wait+0x1d/0x90 drivers/acme/ring.c:41", "ring_wait", "", true },
	{ "ring_idle drivers/acme/ring.h:12 [inline]", "ring_idle", "", true },
	{ "ring_wait (./acme/ring.h:12 (discriminator 3) acme/ring.c:41) acme", "ring_wait", "acme",
	  true },
	{ "ring_wait (acme/ring.c:41) [acme]", "ring_wait", "acme", true },
	{ "ring_wait (??:?)", "ring_wait", "", true },
};

START_TEST(frames_of_every_shape)
{
	struct rdt_stack_line line;

	parse(rdt_str_of(frames[_i].text), &line);
	ck_assert_msg(line.type == RDT_STACK_FRAME, "%s", frames[_i].text);
	assert_str(line.frame.function, frames[_i].function);
	assert_str(line.frame.module, frames[_i].module);
	ck_assert_int_eq(line.frame.reliable, frames[_i].reliable);
}
END_TEST

static const struct {
	const char *text;
	enum rdt_stack_line_type type;
} types[] = {
	{ "RIP: 0010:ring_wait+0x1d/0x90 [acme]", RDT_STACK_PC },
	{ "RIP: 0010:[<ffffffffa0012345>]  [<ffffffffa0012345>] ring_wait+0x1d/0x90",
	  RDT_STACK_PC },
	{ "EIP is at ring_wait+0x1d/0x90 [acme]", RDT_STACK_PC },
	{ "pc : ring_wait+0x1c/0x90", RDT_STACK_PC },
	{ "NIP [c008000000123450] ring_wait+0x1c/0x90", RDT_STACK_PC },
	{ "Krnl PSW : 0704c00180000000 000003ff80012340 (ring_wait+0x1c/0x90 [acme])",
	  RDT_STACK_PC },
	{ "LR [c008000000123450] ring_wait+0x1c/0x90", RDT_STACK_LINK },
	{ "RIP: 0033:0x7f0011223344", RDT_STACK_FILLER },
	{ "</IRQ>", RDT_STACK_FILLER },
	{ "</TASK>", RDT_STACK_END },
	{ "pstate: 60400009 (nZCv daif +PAN -UAO)", RDT_STACK_FILLER },
	{ "Call trace:", RDT_STACK_BEGIN },
	{ "", RDT_STACK_FOREIGN },
	{ "ring_wait", RDT_STACK_FOREIGN },
	{ "ring_wait+0x1d/0x90 failed", RDT_STACK_FOREIGN },
	{ "listening 10.0.0.1:4420", RDT_STACK_FOREIGN },
	{ "#0: ffff888001234560 (&ring->lock){+.+.}-{3:3}, at: ring_wait+0x1d/0x90",
	  RDT_STACK_FOREIGN },
	{ "acme: status 1 2 0x00000004", RDT_STACK_FOREIGN },
};

START_TEST(other_lines)
{
	struct rdt_stack_line line;

	parse(rdt_str_of(types[_i].text), &line);
	ck_assert_msg(line.type == types[_i].type, "%s", types[_i].text);
	if (line.type == RDT_STACK_PC || line.type == RDT_STACK_LINK)
		assert_str(line.frame.function, "ring_wait");
}
END_TEST

static const struct {
	const char *text, *comm, *release;
} tasks[] = {
	{ "a b:c           D ffff880012345678     0   321      2 0x00000080", "a b:c", "" },
	{ "dd              D    0   321      1 0x00004000", "dd", "" },
	{ "dd              D12345   321      1 0x00004000", "dd", "" },
	{ "dd              R  running task        0   321      1 0x00004000", "dd", "" },
	{ "task:a b             state:D stack:    0 pid:  321 ppid:     2 flags:0x00004000", "a b",
	  "" },
	{ "task:dd state:D stack:0     pid:321   tgid:320   ppid:2 task_flags:0x40 flags:0x02",
	  "dd", "" },
	{ "CPU: 1 UID: 0 PID: 321 Comm: a b Kdump: loaded Tainted: G  OE  6.12.1-x #1", "a b",
	  "6.12.1-x" },
	{ "CPU: 1 PID: 321 Comm: dd Not tainted 3.10.0-9.el7 #1", "dd", "3.10.0-9.el7" },
	{ "Pid: 321, comm: dd Not tainted 2.6.32 #1", "dd", "2.6.32" },
};

START_TEST(task_lines)
{
	struct rdt_stack_line line;

	parse(rdt_str_of(tasks[_i].text), &line);
	ck_assert_msg(line.type == RDT_STACK_TASK || line.type == RDT_STACK_CPU, "%s",
	              tasks[_i].text);
	assert_str(line.comm, tasks[_i].comm);
	assert_str(line.release, tasks[_i].release);
	ck_assert_int_eq(line.pid, 321);
}
END_TEST

/* Each copy has no byte to spare, so that a sanitizer sees any read past its end. */
static void parse_every_prefix(const char *text)
{
	for (size_t len = 1; len <= strlen(text); len++) {
		char *copy = malloc(len);
		struct rdt_stack_line line;

		ck_assert_ptr_nonnull(copy);
		memcpy(copy, text, len);
		parse((struct rdt_str){ copy, len }, &line);
		if (line.type == RDT_STACK_FRAME)
			ck_assert(line.frame.function.len > 0 && line.frame.function.len < len);
		free(copy);
	}
}

START_TEST(lines_cut_anywhere)
{
	for (size_t i = 0; i < RDT_COUNT(frames); i++)
		parse_every_prefix(frames[i].text);
	for (size_t i = 0; i < RDT_COUNT(types); i++)
		parse_every_prefix(types[i].text);
	for (size_t i = 0; i < RDT_COUNT(tasks); i++)
		parse_every_prefix(tasks[i].text);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("frames");
	TCase *lines = test_case(suite, "lines");

	tcase_add_loop_test(lines, frames_of_every_shape, 0, RDT_COUNT(frames));
	tcase_add_loop_test(lines, other_lines, 0, RDT_COUNT(types));
	tcase_add_loop_test(lines, task_lines, 0, RDT_COUNT(tasks));
	tcase_add_test(lines, lines_cut_anywhere);
	return suite;
}
