# What the search for a job's origin needs to know, and what it then says: see docs/reference/origin.md.
format: 1

jobs:
  programs: ['nccl.*', 'openmpi.*', 'mpi.*', 'job.*', 'python.*', 'torch.*', 'gloo.*', 'cuda.*', 'ray.*', 'serving.*',
             libfabric.failed, ucx.failed, slurm.tasks-left]
  whole_job: [job.time-limit, slurm.time-limit, slurm.preempted, job.scheduler-time-limit, nccl.test-wrong-values]
  lost_nodes: [slurm.node-failed, ray.node-lost, job.daemon-lost]
  nodes: [job.library-segfault, job.host-memory-error, 'state.*', 'kernel.*', 'platform.*', 'gpu.*']
  may_be_hardware: ['cuda.*', nccl.cuda-failed, ucx.gpu-failed, program-crash]
  own_faults: [port-state]
  blame:
    network: [port-state]
  closed: ['*closed by*', '*eset by*peer*', '*Broken pipe*', '*unexpectedly disconnected*', '*recv, got 0 bytes*']
  killed: signal in [4, 7, 8, 9, 11, 'SIGILL', 'SIGBUS', 'SIGFPE', 'SIGKILL', 'SIGSEGV']
  gave_up: what has 'internal system cuda usage argument ncclInternalError ncclSystemError ncclUnhandledCudaError ncclInvalid*'
  # The statuses are the completions that tell of a local length, operation, protection, binding or access error.
  local: status in [1, 2, 4, 6, 8] or what in ['Address already in use', 'Cannot assign requested address'] or peer like '127.*'
  stopped: signal in [15, 'SIGTERM']

  advice:
    - when: way == 'own_fault' and may_have_waited
      explanation: By a rank's own error, the first that this output shows. The rank may only have waited for another.
    - when: way == 'alike' and in_node_log
      explanation: >-
        The logs of several nodes have a fault of their own at the job's time. Look for what they share, such as a
        switch or a power feed.
    - when: in_node_log and undated
      explanation: >-
        By a node's own fault, in its log or state. The two have no dates that compare, so the link is inferred.
    - when: in_node_log and other_zone
      explanation: >-
        By a node's own fault. The job's output points at the same node, and the times agree if the two logs are in
        different time zones.
    - when: in_node_log
      explanation: >-
        By a node's own fault: its log has one {seconds_before ? seconds_before : 'within'}{seconds_before ? ' s before' : ' minutes of'}
        the job's first error{tied ? ', and the output points at the same node' : ''}.
    - when: rule == 'job.own-error' and way == 'own_fault'
      explanation: >-
        By the last words before the job ended, which no rule knows, so the link is inferred.
        {host or rank >= 0 ? 'No other host or rank is seen to have printed them.' : 'They do not show whose they are.'}
    - when: own_end
      explanation: By the only host or rank whose connection failed at its own end, or on the way to its own host.
    - when: gave_up
      explanation: >-
        By the only {rank >= 0 ? 'rank' : 'node'} that gave up with no timeout or lost peer before. The output does not have its reason.
    - when: grouped
      explanation: >-
        By the only process that failed by itself. {rank} is its rank in its group, as the input gives no other. If the job had
        several such groups, its global rank may differ.
    - when: local
      explanation: >-
        By the only process that failed by itself. {rank} is its local rank, as the input gives no other. If the job had
        several nodes, it is on the one that printed this output.
    - when: way == 'own_fault' and (host or rank >= 0)
      explanation: >-
        By a {rank >= 0 ? 'rank' : 'node'}'s own fault: it failed by itself, and not because it had lost a peer.
    - when: way == 'own_fault'
      explanation: By a fault in the job's own output. Its lines do not tie it to a rank or a host.
    - when: rule in ['slurm.node-failed', 'ray.node-lost', 'job.daemon-lost'] and not host and way != 'alike'
      explanation: By the launcher's notice that it lost a node. The input does not show which, and the ranks' errors only follow.
      next: []
    - when: way == 'alike' and killed
      explanation: The launcher reports the same of {count} ranks or hosts. That points to what they share, and not to one node.
    - when: lost
      explanation: >-
        By the launcher's notice that it can no longer reach that node.
        {blame == 'host' and pairs ? 'Its adapters stopped answering too, so the whole node is down.' :
        blame == 'host' ? "The node has stopped, or the launcher's daemon on it has." : 'The node crashed or hung, or its link to the launcher was cut.'}
    - when: killed and blame == 'host'
      explanation: By the launcher's notice, which says what went wrong on that node.
    - when: killed
      explanation: >-
        By {way == 'launcher' ? "the launcher's notice" : 'the common peer, and the launcher agrees'}: that process died of a
        signal that no lost connection causes. So it is not the network, and the node's kernel log may have the reason.
    - when: way == 'common_peer' and rule == 'torch.store-unreachable'
      explanation: >-
        By the common peer, which has PyTorch's store. Every rank contacts that first, so the others were never tried. Its
        process had not started or had failed, or else the address is wrong or a firewall blocks the port.
      next:
        - 'If it is not here, add the output of rank 0 and of the launcher{? on {host}} to this scan.'
        - 'Compare on every node: echo $MASTER_ADDR $MASTER_PORT'
    - when: way == 'common_peer' and rule == 'torch.store-lost'
      explanation: >-
        By the loss of PyTorch's store, which ran there. Every rank is connected to it, and it also ends when its launcher stops
        after another node has failed, so the link is inferred.
    - when: way == 'common_peer' and closed and count == 1
      explanation: >-
        By one process's report that its connection was closed from there, so the link is inferred. The process there ended
        earlier, and may itself only have lost another: its own output will tell.
    - when: way == 'common_peer' and closed
      explanation: >-
        By the common peer: the first connections were closed from there, and it reports no lost peer before that. A
        connection closes when its process exits, so the network was still carrying traffic.
    - when: way == 'common_peer' and (blame != 'network' or rule in ['ucx.tcp-failed', 'openmpi.unreachable', 'ucx.unreachable'])
      explanation: >-
        By the common peer: the connections that failed have this end in common. It may be down, or have an address that the
        others cannot reach. If it has rank 0, it may only be the first that every rank tried.
    - when: way == 'common_peer'
      explanation: >-
        By the common peer: the connections that got no answer have this end in common, so the fault is most likely there or
        on its link.
    - when: way == 'behind'
      explanation: >-
        By the rank that is behind: the others timed out in collective {sequence}, and the last that it started was
        {enqueued}. It was stuck or busy outside the collective, which a network fault does not cause.
    - when: way == 'silent'
      explanation: >-
        By the rank that is silent: the others timed out or lost their peers, and it reports neither. So it had
        stopped or hung, unless its last lines are missing from the input.
    # The cause is then an error that stands before the notice, and the incident has the steps.
    - when: way == 'launcher' and (host or rank >= 0) and blame == 'unknown' and not (rule has 'job.* slurm.* ray.* serving.*')
      explanation: >-
        By the launcher's notice: it saw this one end, with no timeout or lost peer before. The error before the notice is taken
        for its reason.
      next: []
    - when: way == 'launcher' and (host or rank >= 0)
      explanation: >-
        By the launcher's notice, which is the weakest way: it saw this one end, with no timeout or lost peer before.
        The output does not have the process's own reason.
    - when: rule == 'nccl.test-wrong-values'
      explanation: The test adds up the wrong results of all ranks, and does not say which had them.
    - when: from_outside
      explanation: The whole job was ended from outside, and no rank shows a fault of its own before that.
      next: []
    - when: way == 'launcher'
      explanation: By the launcher's notice, which names no node.
    - when: way == 'alike' and waited and blame == 'unknown'
      explanation: >-
        All {count} ranks timed out or lost a peer, and none is behind. That points to a path that drops packets without
        an error, or to ranks that called different collectives.
    - when: way == 'alike'
      explanation: >-
        {count} ranks or hosts failed in the same way. That points to what they share, such as the program, its input or
        a setting.
    - when: rule in ['torch.store-unreachable', 'torch.store-lost'] and way == 'none' and not waited
      explanation: >-
        The first error is that PyTorch's store {rule == 'torch.store-lost' ? 'was lost' : 'could not be reached'}. Every rank
        depends on that one address, so this does not show which node is at fault.
    - when: pairs == 1 and far and not near
      explanation: >-
        A connection to {far} failed, and the input does not show from which host. One such report does not tell whether the
        fault is at that peer, at the host that reports it, or between them.
    - when: pairs == 1 and near
      explanation: >-
        Only the connection between {near} and {far} failed. Either end, or the path between them, may be at fault.
    - when: pairs > 1 and far and blame != 'network' and not waited
      explanation: >-
        Connections failed between {pairs} pairs, the first to {far}, with no end that the input shows to be common.
    - when: pairs > 1 and blame == 'network'
      explanation: >-
        Connections failed between {pairs} pairs, with no end that the input shows to be common. That points to a switch,
        to congestion, or to a setting that they share.
    - when: rule == 'job.barrier-timeout'
      explanation: The processes that timed out were only waiting. The fault is with those that did not arrive.
    - when: waited
      explanation: >-
        The ranks that timed out were only waiting. The input does not show one that is behind, or that alone is silent.
    - when: rule == 'slurm.tasks-left'
      explanation: Several tasks had exited before srun stopped the rest, and it does not say which of them was first.
    - when: way == 'none' and rule == 'slurm.cancelled'
      explanation: Slurm ended the step because a task had failed, and this output does not show which.
    - when: closed == 0 and far and not waited
      explanation: >-
        The ranks that report it lost a peer, the first of them {far}. Connections close as each process exits, and the input
        does not show which went first.
    - when: blame == 'network'
      explanation: >-
        The ranks that report it could not reach a peer, and the input does not show which. The fault may be at either end, or
        between them.
    - when: blame in ['application', 'configuration']
      explanation: By an error in the job's own output. Its lines do not tie it to a rank or a host.
    - explanation: No rank shows a fault of its own, and no peer or launcher points at one.

    # No other node would do better, and the incident has the steps.
    - when: rule in ['slurm.out-of-memory', 'job.container-out-of-memory'] or (own_end and blame == 'host')
      next: []
    - when: host like 'LID *'
      next:
        - 'Find the node that has {host}: ibnetdiscover --ports'
        - &add_found 'Add the output of its ranks, and its kernel log, to this scan: journalctl -k -o short-iso'
    - when: host like 'fe80:*' and blame == 'network'
      next: ['Find the node that has that GID, with this on each: ibv_devinfo -v | grep GID', *add_found]
    # Slurm takes no address for a node. A name has lost its domain here, so only an address has a dot or a colon.
    - when: (host like '*.*' or host like '*:*') and (lost or blame in ['network', 'gpu', 'host', 'unknown']) and not (way in ['behind', 'silent'])
      next:
        - 'Find the node that has that address: getent hosts {host}'
        - *add_found
    - when: not host and far and (far like 'rank *' or far like 'LID *' or far like 'fe80:*')
      next: 'Find the node that has {far}, and add its output and its kernel log to this scan: journalctl -k -o short-iso'
    - when: not host and far and pairs and rule in ['ucx.tcp-failed', 'openmpi.tcp-failed', 'nccl.socket-failed', 'gloo.connect-failed']
      next: "To test the path, on {near or 'the host that reports it'}: ping -c3 {far}"
    - when: blame == 'network' and far and not near
      next:
        - 'To test the path, start ib_write_bw on {far}, and then on the host that reports it: ib_write_bw {far}'
        - 'Add the output of the ranks on {far}, and its kernel log, to this scan: journalctl -k -o short-iso'
    - when: blame == 'network' and far and (near like '*.*' or near like '*:*' or far like '*.*' or far like '*:*') and not host
      next: 'To test the path, start ib_write_bw on {near}, and then on {far}: ib_write_bw {near}'
    # Of each pair below, the first is for an output that shows Slurm. Only Slurm's lines and file names give a job an id.
    - when: blame == 'network' and host and far and not named_only and (id or launchers has 'srun')
      next:
        - &exclude 'Run the job again without that node: sbatch --exclude={host} ...'
        - &test_device 'To test the path, start ib_write_bw on {far}, and then on {near}: ib_write_bw{? -d {is_rdma_device ? device : null}} {far}'
    - when: blame == 'network' and host and far and not named_only
      next:
        - &leave_out "Run the job again with {host} left out of its host list or its request to the scheduler."
        - *test_device
    - when: blame == 'network' and far and (id or launchers has 'srun')
      next:
        - &test_path 'To test the path, start ib_write_bw on {near}, and then on {far}: ib_write_bw {near}'
        - 'Until it passes, run the job without both: sbatch --exclude={near},{far} ...'
    - when: blame == 'network' and far
      next: [*test_path, 'Until it passes, run the job without {near} and {far}.']
    - when: blame in ['network', 'gpu', 'host'] and host and (id or launchers has 'srun')
      next: *exclude
    - when: blame in ['network', 'gpu', 'host'] and host
      next: *leave_out
    - when: way in ['behind', 'silent'] and in_node_log == 0
      next: &where 'While it hangs, see where that process is{? on {host}}: py-spy dump --native --pid PID'
    - when: way in ['behind', 'silent']
      next:
        - *where
        - 'Scan its kernel log{? on {host}} together with this output: journalctl -k -o short-iso'
    - when: lost and host and (id or launchers has 'srun')
      next:
        - *exclude
        - &last_boot 'If it restarted, scan the end of its last boot together with this output: journalctl -k -b -1 -o short-iso'
    - when: lost and host
      next: [*leave_out, *last_boot]
    - when: blame == 'unknown' and host and way == 'common_peer' and count == 1
      next: &add_output >-
        If the ranks on {host} wrote to other files, add those to this
        scan{in_node_log == 0 ? '.' : ', and in any case its kernel log: journalctl -k -o short-iso'}
    - when: blame == 'unknown' and host and not (rule in ['job.own-error', 'slurm.tasks-left'] and hosts < 2) and (id or launchers has 'srun')
      next: [*add_output, 'If it fails there again, leave it out: sbatch --exclude={host} ...']
    - when: blame == 'unknown' and host and not (rule in ['job.own-error', 'slurm.tasks-left'] and hosts < 2)
      next: [*add_output, 'If it fails there again, run the job without {host}.']
    - when: rule == 'job.barrier-timeout'
      next: Check that every process was started, and add the output of those that did not arrive to this scan
    - when: blame == 'unknown' and waited and rule like 'gloo.*'
      next:
        - 'Have PyTorch name the rank that is missing: export TORCH_DISTRIBUTED_DEBUG=DETAIL'
        - "Scan every rank's output together with the kernel log of each node"
    - when: blame == 'unknown' and waited and names_devices
      next:
        - &record 'Have PyTorch record the collectives of each rank: export TORCH_NCCL_TRACE_BUFFER_SIZE=2000 TORCH_NCCL_DUMP_ON_TIMEOUT=1'
        - &scan_all "Scan every rank's output together with the kernel log of each node"
    - when: blame == 'unknown' and waited
      next: ['Have each rank name its host and adapters: export NCCL_DEBUG=INFO', *record, *scan_all]
    # The incident has the steps, and no kernel log has the reason.
    - when: rule in ['job.own-error', 'slurm.tasks-left'] or (way == 'alike' and rule == 'job.rank-exited')
      next: []
    - when: blame == 'unknown' and far and not host
      next: 'If the ranks on {far} wrote to other files, add those to this scan, and in any case its kernel log: journalctl -k -o short-iso'
    - when: blame in ['unknown', 'network'] and not (rank >= 0)
      next: "Scan every rank's output together with the kernel log of each node"
