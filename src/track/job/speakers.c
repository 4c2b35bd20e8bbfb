/* Keeps one speaker for each combination of prefixes, with what its lines have said of it. */
#include "track/job/job.h"

#define MAX_DEVS_BYTES 512
#define MAX_ADDRESS_BYTES 64
#define MAX_LID 0xbfff

const char *rdt_job_text(struct rdt_ranks *self, struct rdt_str text)
{
	return text.len ? rdt_map_intern(&self->texts, text) : NULL;
}

void rdt_identity_keep(struct rdt_ranks *self, struct rdt_identity *who)
{
	who->host = rdt_str_of(rdt_job_text(self, who->host));
	who->node = rdt_str_of(rdt_job_text(self, who->node));
	who->address = rdt_str_of(rdt_job_text(self, who->address));
	who->name = rdt_str_of(rdt_job_text(self, who->name));
}

static void add_text(struct rdt_buf *key, struct rdt_str text)
{
	rdt_buf_add(key, text);
	rdt_buf_putc(key, '\n');
}

/* NULL for a process of unknown pid. A notice may name a pid that a later attempt has again. */
static struct rdt_job_pid *pid_of(struct rdt_ranks *self, const struct rdt_identity *who,
                                  bool named)
{
	if (named || !rdt_pid_key(&self->key, who).len)
		return NULL;
	rdt_buf_add(&self->key, RDT_BYTES(self->source.id));
	struct rdt_job_pid *pid = rdt_map_get(&self->pids, rdt_buf_str(&self->key));

	if (!pid && self->speakers.count < RDT_MAX_SPEAKERS) {
		pid = RDT_NEW(self->heap, struct rdt_job_pid);
		pid->attempt = self->source.attempt;
		rdt_map_put(&self->pids, rdt_buf_str(&self->key), pid);
	}
	return pid;
}

static struct rdt_str key_of(struct rdt_ranks *self, const struct rdt_identity *who, bool named,
                             const struct rdt_job_pid *pid)
{
	const int64_t numbers[] = { who->rank, who->local_rank, who->pid,
		                    who->gpu,  who->task,       who->group_rank };
	const void *owner = pid ? (const void *)pid : (const void *)self->source.attempt;
	struct rdt_buf *key = &self->key;

	key->len = 0;
	rdt_buf_add(key, RDT_BYTES(numbers));
	rdt_buf_add(key, RDT_BYTES(owner));
	rdt_buf_add(key, RDT_BYTES(self->source.id));
	rdt_buf_putc(key, (char)(named << 2 | who->is_agent << 1 | who->is_launcher));
	add_text(key, who->host);
	add_text(key, who->node);
	add_text(key, who->address);
	add_text(key, who->name);
	return rdt_buf_str(key);
}

static struct rdt_speaker *add_speaker(struct rdt_ranks *self, struct rdt_identity who,
                                       struct rdt_job_pid *pid)
{
	struct rdt_speaker *speaker = RDT_NEW(self->heap, struct rdt_speaker);

	rdt_identity_keep(self, &who);
	speaker->who = who;
	speaker->source = self->source.id;
	speaker->group_rank = speaker->group_size = RDT_UNKNOWN;
	speaker->process = rdt_process_none(&(pid ? pid->attempt : self->source.attempt)->attempt);
	speaker->pid = pid;
	if (pid) {
		speaker->next_of_pid = pid->speakers;
		pid->speakers = speaker;
	}
	rdt_vec_push(self->heap, &self->speakers, speaker);
	return speaker;
}

struct rdt_speaker *rdt_job_speaker(struct rdt_ranks *self, struct rdt_identity who, bool named,
                                    const struct rdt_scope *scope)
{
	struct rdt_job_pid *pid = pid_of(self, &who, named);
	struct rdt_speaker *speaker =
		rdt_map_get(&self->by_identity, key_of(self, &who, named, pid));

	self->changed = true;
	if (speaker)
		return speaker;
	if (self->speakers.count >= RDT_MAX_SPEAKERS) {
		if (self->source.sure)
			RDT_NOTE(self->context.notes, RDT_NOTE_TOO_MANY_SPEAKERS,
			         .limit = RDT_MAX_SPEAKERS);
		return NULL;
	}
	if (!named)
		rdt_job_check_line(self, &who);
	speaker = add_speaker(self, who, pid);
	speaker->named = named;
	speaker->scope_host = rdt_job_text(self, rdt_str_of(scope->host));
	rdt_map_put(&self->by_identity, key_of(self, &who, named, pid), speaker);
	return speaker;
}

static bool learn_text(struct rdt_ranks *self, const char **member, struct rdt_str text,
                       size_t most)
{
	if (*member || !text.len || text.len > most)
		return false;
	*member = rdt_job_text(self, text);
	return true;
}

static bool learn_number(int64_t *member, int64_t number)
{
	if (*member != RDT_UNKNOWN || number == RDT_UNKNOWN)
		return false;
	*member = number;
	return true;
}

/* `bus_id` is the address's hexadecimal digits as one number. */
static struct rdt_str pci_of(struct rdt_buf *out, const struct rdt_fields *fields)
{
	int64_t id = rdt_job_number(fields, "bus_id", INT64_C(0xfffffffff));

	if (id == RDT_UNKNOWN)
		return rdt_fields_get(fields, "gpu_pci").text;
	out->len = 0;
	rdt_buf_printf(out, "%04x:%02x:%02x.%x", (unsigned)(id >> 20), (unsigned)(id >> 12 & 0xff),
	               (unsigned)(id >> 4 & 0xff), (unsigned)(id & 0xf));
	return rdt_buf_str(out);
}

/* "[0]mlx5_0:1/IB [1]mlx5_1:1/IB" becomes "mlx5_0,mlx5_1". */
static struct rdt_str devs_of(struct rdt_buf *out, struct rdt_str list)
{
	struct rdt_str word;

	out->len = 0;
	while (rdt_str_next_word(&list, &word)) {
		const char *bracket = memchr(word.ptr, ']', word.len);

		if (bracket)
			word = rdt_str_skip(word, (size_t)(bracket - word.ptr) + 1);
		const char *colon = memchr(word.ptr, ':', word.len);

		word.len = colon ? (size_t)(colon - word.ptr) : word.len;
		rdt_buf_puts(out, out->len && word.len ? "," : "");
		rdt_buf_add(out, word);
	}
	return rdt_buf_str(out);
}

static bool is_anonymous(const struct rdt_identity *who)
{
	return who->rank == RDT_UNKNOWN && who->task == RDT_UNKNOWN &&
	       who->local_rank == RDT_UNKNOWN && who->pid == RDT_UNKNOWN && !who->name.len;
}

bool rdt_speaker_learn(struct rdt_ranks *self, struct rdt_speaker *speaker,
                       const struct rdt_fields *fields)
{
	struct rdt_process *process = &speaker->process;
	struct rdt_job_attempt *attempt = rdt_job_attempt_of(speaker);
	int64_t group_size = rdt_job_number(fields, "group_size", RDT_MAX_RANK);
	int64_t group_rank = rdt_job_number(fields, "group_rank", RDT_MAX_RANK);
	int64_t size = rdt_job_number(fields, "size", RDT_MAX_RANK);
	int64_t lid = rdt_job_number(fields, "lid", MAX_LID);
	bool larger = group_rank != RDT_UNKNOWN && group_rank < group_size &&
	              group_size > speaker->group_size;
	bool news = larger || size > attempt->stated_size;

	if (larger) {
		speaker->group_rank = is_anonymous(&speaker->who) ? RDT_UNKNOWN : group_rank;
		speaker->group_size = group_size;
	} else if (group_size == speaker->group_size && group_rank != speaker->group_rank &&
	           speaker->who.pid == RDT_UNKNOWN) {
		/* Several processes print behind this label. */
		speaker->group_rank = RDT_UNKNOWN;
	}
	if (size > attempt->stated_size)
		attempt->stated_size = size;
	news |= learn_number(&process->gpu, rdt_job_number(fields, "gpu", RDT_MAX_RANK));
	news |= learn_number(&process->lid, lid ? lid : RDT_UNKNOWN);
	if (!process->pci)
		news |= learn_text(self, &process->pci, pci_of(&self->key, fields),
		                   MAX_ADDRESS_BYTES);
	news |= learn_text(self, &process->address, rdt_fields_get(fields, "address").text,
	                   MAX_ADDRESS_BYTES);
	if (!process->devs)
		news |= learn_text(self, &process->devs,
		                   devs_of(&self->key, rdt_fields_get(fields, "devs").text),
		                   MAX_DEVS_BYTES);
	return news;
}
