/* Whether a commit quotes the same fault as a log shows, and how closely. */
#ifndef RDT_FIXES_COMPARE_H
#define RDT_FIXES_COMPARE_H

#include "fixes/query.h"
#include "fixes/quote.h"
#include "util/map.h"

/* Only the first few lines of a finding say what it is. */
#define RDT_TELLING_MESSAGES 3

/* How much a function tells about which bug a stack shows. */
enum rdt_weight {
	RDT_WEIGHT_GENERIC,
	RDT_WEIGHT_COMMON, /* RDMA code that most stacks of its kind pass through */
	RDT_WEIGHT_KERNEL, /* built in, and no RDMA code */
	RDT_WEIGHT_SHARED, /* RDMA code that many drivers call */
	RDT_WEIGHT_DRIVER,
};

struct rdt_call_frame {
	struct rdt_str function;
	enum rdt_weight weight;
};

/* A stack without its generic frames and repeats, the innermost first. */
struct rdt_calls {
	struct rdt_call_frame *at;
	size_t count, room;
	enum rdt_report_kind kind;
	bool is_chain;
	struct rdt_str work; /* the function of the work item, if that is RDMA code */
};

/* A line of the log, and its words. */
struct rdt_message_words {
	struct rdt_str text, words;
};

/* What a log shows of one fault. */
struct rdt_symptom {
	struct rdt_calls calls;
	RDT_VEC(struct rdt_message_words) messages; /* the most telling first */
	bool is_report; /* it is a kernel's report, whether or not that has frames */
};

struct rdt_comparer {
	const struct rdt_fix_reading *reading;
	struct rdt_map functions; /* what the rules say of each; set its heap */
	struct rdt_str log_words; /* of every line at hand, a line each */
};

struct rdt_agreement {
	double score;       /* 0 if it is another fault */
	bool is_weak;       /* so little agrees that the versions must fit too */
	bool is_of_message; /* and not of a stack */
	const char *why;
};

struct rdt_symptom rdt_read_symptom(struct rdt_comparer *comparer, struct rdt_heap *heap,
                                    const struct rdt_fix_query *query);
struct rdt_agreement rdt_compare_quote(struct rdt_comparer *comparer, struct rdt_heap *heap,
                                       const struct rdt_symptom *symptom,
                                       const struct rdt_quote *quote);

#endif
