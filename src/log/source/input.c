#include "log/source/input.h"

#include "log/source/content.h"
#include "log/source/tool_names.h"

struct rdt_input rdt_input_at(const char *path)
{
	return (struct rdt_input){ path, rdt_path_folder(path), .name = rdt_log_name_of(path) };
}

static void notice_tool(struct rdt_input *input)
{
	struct rdt_str host;

	if (input->name.kind != RDT_LOG_OTHER || input->name.class == RDT_NAME_NO_LOG ||
	    input->is_kernel_log || input->is_trace ||
	    !rdt_stem_names_tool(input->name.stem, &host))
		return;
	input->is_state = true;
	input->name.generic = !host.len;
	if (host.len)
		input->name.stem = host;
}

void rdt_input_describe(struct rdt_heap *heap, struct rdt_input *input, struct rdt_str head,
                        struct rdt_output_test test)
{
	struct rdt_content_prefixes prefixes = rdt_content_prefixes(head);

	input->is_empty = !head.len;
	input->is_trace = prefixes.is_trace;
	input->is_kernel_log =
		input->name.class ? rdt_content_begins_as_log(head) : rdt_content_is_log(head);
	input->is_extra = !input->name.log_like && !input->is_kernel_log && !input->is_trace;
	if (rdt_content_binary_log(head)) {
		input->is_binary_log = true;
		input->is_trace = rdt_content_binary_log(head) == RDT_HOLDS_TRACE;
		input->is_kernel_log = input->is_extra = false;
	} else if (prefixes.host.len) {
		input->named_host = rdt_strdup(heap, prefixes.host);
	} else {
		notice_tool(input);
	}
	input->is_job_output = test.is_output && input->name.kind == RDT_LOG_OTHER &&
	                       !input->name.class && !input->is_kernel_log && !input->is_trace &&
	                       !input->is_state && !input->in_sosreport &&
	                       test.is_output(test.self, input->path, head);
}

struct rdt_str rdt_without_digits(struct rdt_buf *out, struct rdt_str name)
{
	out->len = 0;
	for (size_t i = 0; i < name.len; i++)
		if (!rdt_is_digit(name.ptr[i]))
			rdt_buf_putc(out, name.ptr[i]);
	return rdt_buf_str(out);
}
