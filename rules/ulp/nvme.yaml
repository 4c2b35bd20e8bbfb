# The NVMe host: drivers/nvme/host/{rdma,fabrics,core,multipath}.c.
#
# The core, and so most of these messages, is shared with the TCP, Fibre Channel and PCIe
# transports. A rule says `rdma` only for a wording that nvme-rdma alone prints.
# The nvme.* events that clauses name are in lifecycles/.
format: 1

define:
  nvme: 'nvme (?<ctrl>nvme\d+): '
  # A namespace (nvme0n1), one path to it (nvme0c2n1), or a partition.
  nvmedisk: '(?<disk>nvme\d+(?:c\d+)?n\d+)(?:p\d+)?'

defaults:
  subject: '{ctrl}'

rules:
  # ---- An established connection fails ----

  - id: nvme.command-timeout
    kind: timeout
    severity: error
    match:
      - match:
          - '^{{nvme}}I/O \d+ QID (?<qid>\d+) timeout$'
          - '^{{nvme}}I/O tag \d+ \(\w+\) opcode (?<opcode>\w+) \([^)]*\) QID (?<qid>\d+) timeout$'
        fields: {transport: rdma}
      - match:
          - '^{{nvme}}queue (?<qid>\d+): timeout (?:request|cid) (?:.* opcode (?<opcode>\w+))?'
          - '^{{nvme}}I/O tag \d+ \(\w+\) type \d+ opcode (?<opcode>\w+) \([^)]*\) QID (?<qid>\d+) timeout'
        fields: {transport: tcp}
    title: >-
      {qid == 0 and opcode == '0x18' ? 'a keep-alive' : 'a command'} timed out on {?queue {qid} of }{ctrl}
    identity: [transport]
    fold_across: [qid, opcode]
    collect: {queues: '{qid}'}
    rdma: transport == 'rdma'
    explanation: >-
      The target did not answer in time, so the host drops the connection and, unless the controller is
      being removed, tries to reconnect. Queue 0 carries keep-alives: a timeout there usually means that the target or the path to it is
      gone. Timeouts on I/O queues alone can also come from a slow disk behind the target.
    next:
      - Read the target's log for the seconds before this; if it has nothing, suspect the path.
      - 'Find the target''s address, and ping it: nvme list-subsys'
      - >-
        {transport == 'rdma' ? 'Look for retries and drops on both ends: rdma statistic show' :
        'Look for retransmissions on the connection: ss -ti'}
    recovered_by: &reconnected {event: nvme.reconnected, same: [ctrl]}
    gave_up_by: &removed {event: nvme.removing, same: [ctrl]}
    tests:
      - fires: 'nvme nvme3: I/O tag 7 (a007) opcode 0x18 (Keep Alive) QID 0 timeout'
        title: a keep-alive timed out on queue 0 of nvme3
      - fires: |
          nvme nvme3: I/O 41 QID 6 timeout
          nvme nvme3: Successfully reconnected (2 attempts)
        fields: {qid: 6, transport: rdma}
        outcome: recovered
      - fires: 'nvme nvme3: queue 2: timeout request 0x31 type 4'
        fields: {transport: tcp}
      - quiet: 'nvme nvme3: I/O 41 QID 6 timeout, aborting'
      - fires: |
          nvme nvme3: I/O tag 7 (a007) opcode 0x18 (Keep Alive) QID 0 timeout
          nvme nvme3: I/O tag 9 (2009) opcode 0x2 (Read) QID 3 timeout
          nvme nvme3: I/O tag 4 (1004) opcode 0x1 (Write) QID 5 timeout
        title: a command timed out on nvme3
        count: 3
      - fires: 'nvme nvme0: I/O tag 17 (2011) type 4 opcode 0x2 (Read) QID 3 timeout'

  # It has no kind, so that a local disk's trouble is never put down to the fabric.
  - id: nvme.device-timeout
    severity: error
    match:
      - '^{{nvme}}I/O .*QID (?<qid>\d+) timeout, (?:aborting|reset controller|disable controller)'
      - '^{{nvme}}controller is down; will reset'
    title: '{ctrl} stopped answering{? on queue {qid}}'
    fold_across: [qid]
    explanation: >-
      The controller did not complete a command, so the driver aborts it or resets the controller.
      This is the PCIe driver's wording, although nvme-rdma also said "reset controller" in late 4.x
      kernels.
    next:
      - 'See which transport it uses: cat /sys/class/nvme/{ctrl}/transport'
      - 'Read the drive''s own records: nvme smart-log /dev/{ctrl}; nvme error-log /dev/{ctrl}'
    causes: {rules: [io, reconnect]}
    outcome: unknown
    tests:
      - fires: 'nvme nvme1: I/O 212 (Write) QID 3 timeout, aborting'
      - quiet: 'nvme nvme1: I/O 212 QID 3 timeout'
      - fires: |
          nvme nvme1: I/O 212 (Write) QID 3 timeout, aborting
          nvme nvme1: I/O 17 (Read) QID 4 timeout, aborting
        title: nvme1 stopped answering
        count: 2
      - fires: 'nvme nvme0: controller is down; will reset: CSTS=0x3, PCI_STATUS=0x10'

  - id: nvme.completion-error
    kind: completion
    severity: error
    match: &completion
      - '^{{nvme}}(?<operation>\w+) for CQE \S+ failed with status .*\((?<status>\d+)\)'
    types: &status {status: int}
    when: status != 5
    title: '{operation} on {ctrl} failed: {status|wc-status or status}'
    identity: [operation, status]
    rdma: true
    points_to: "{status in [9, 10, 11, 13] ? 'peer' : status in [1, 2, 4, 6] ? 'host' : ''}"
    explanation: >-
      A work request completed with status {status}{?: {status|wc-status.meaning}}. That puts the
      queue pair in error, and the host reconnects the whole controller.
    next:
      - Read the target's log for the same moment.
      - 'Compare the error counters of both ends: rdma statistic show'
      - For a local or memory error, look just above for the adapter's dump or an IOMMU fault.
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme2: SEND for CQE 0x00000000c1d2e3f4 failed with status transport retry counter exceeded (12)'
        title: 'SEND on nvme2 failed: transport retries exceeded'
      - quiet: &flushed 'nvme nvme2: RECV for CQE 0x00000000c1d2e3f4 failed with status WR flushed (5)'

  - id: nvme.flushed
    kind: flush
    severity: warning
    match: *completion
    types: *status
    when: status == 5
    title: work on {ctrl} was flushed while it was live
    rdma: true
    explanation: >-
      The host logs a flush only while it believes the controller to be live, so something else put
      the queue pair in error: the target closed it, or the adapter met an error.
    next:
      - Look for the first error of this moment in the target's log and in the adapter's messages.
      - &debug >-
        See each connection event next time:
        echo 'module nvme_rdma +p' > /sys/kernel/debug/dynamic_debug/control
    causes: {rules: reconnect, within: 10s}
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: *flushed
      - quiet: 'nvme nvme2: RECV for CQE 0x00000000c1d2e3f4 failed with status local length error (1)'

  - id: nvme.qp-error
    kind: async
    severity: error
    match: '^nvme_rdma: QP event .*\((?<event>\d+)\)$'
    types: {event: int}
    when: event in [0, 1, 2, 3, 7, 8]
    title: 'a queue pair of the NVMe host failed: {event|async-event}'
    subject: nvme_rdma
    identity: [event]
    rdma: true
    explanation: 'The adapter reported event {event}: {event|async-event.meaning}.'
    next:
      - Look for a remote access or request error in the target's log at the same moment.
    recovered_by: *reconnected
    tests:
      - fires: 'nvme_rdma: QP event QP access error (3)'
      - quiet: 'nvme_rdma: QP event communication established (4)'

  - id: nvme.bad-response
    kind: protocol
    severity: error
    match:
      - '^{{nvme}}(?<problem>got bad command_id) \w+ on QP'
      - '^{{nvme}}(?<problem>tag \w+ on QP \w+ not found)'
      - '^{{nvme}}(?<problem>Bogus remote invalidation) for rkey'
      - '^{{nvme}}(?<problem>Unexpected nvme completion length)'
    fields: {fault: '{problem|shape}'}
    title: 'the target of {ctrl} sent a bad response: {problem or fault}'
    identity: [fault]
    fold_across: [problem]
    rdma: true
    explanation: >-
      A response was too short, or named a command or memory key that is not in flight. The host
      reconnects. Either the target is at fault, or the response came after the host gave the command up.
    next:
      - Look for a timeout or reset on {ctrl} just before; if there is none, report it to the target's vendor.
    causes: {rules: reconnect, within: 10s}
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme1: got bad command_id 0x2041 on QP 0x1b3'
      - fires: 'nvme nvme1: Unexpected nvme completion length(12)'
      - quiet: 'nvme nvme1: creating 6 I/O queues.'
      - fires: |
          nvme nvme1: tag 0x21 on QP 0x1b3 not found
          nvme nvme1: tag 0x3c on QP 0x1b4 not found
        count: 2
      - fires: 'nvme nvme0: Bogus remote invalidation for rkey 0x3'

  - id: nvme.post-failed
    kind: resource
    severity: error
    match:
      - '^{{nvme}}nvme_rdma_(?<step>post_send|post_recv) failed with error code (?<status>-?\d+|{{errname}})'
      - '^{{nvme}}(?<step>Queueing INV WR) for rkey \w+ failed \((?<status>-?\d+|{{errname}})\)'
      - '^{{nvme}}Failed to (?<step>map data) \((?<status>-?\d+|{{errname}})\)'
    types: *status
    title: '{ctrl} could not hand a request to the adapter ({step}): {status|errno or status}'
    identity: [step, status]
    rdma: true
    points_to: host
    explanation: >-
      The host could not map a request's memory or post it. After ENOMEM (a full send queue, or no
      memory) and EAGAIN (no free memory region) the request is tried again; other errors often mean a
      queue pair in error.
    next:
      - Look just above for an adapter or IOMMU error.
      - 'If it recurs under load, connect with a smaller queue: nvme connect --queue-size=64 ...'
    outcome: unknown
    recovered_by: *reconnected
    tests:
      - fires: 'nvme nvme4: nvme_rdma_post_send failed with error code -22'
      - fires: 'nvme nvme4: Failed to map data (-12)'
        fields: {status: -12}
      - quiet: 'nvme nvme4: mapped 6/0/0 default/read/poll queues.'
      - fires: 'nvme nvme0: Queueing INV WR for rkey 0x3 failed (-22)'

  - id: nvme.integrity-error
    kind: protocol
    severity: critical
    match:
      - '^nvme_rdma: PI error found type (?<check>\d+) expected (?<expected>\w+) vs actual (?<actual>\w+)'
      - '^nvme_rdma: ib_check_mr_status failed'
    title: NVMe data did not pass its protection check on the host
    subject: nvme_rdma
    rdma: true
    explanation: >-
      The adapter found that data and its T10 protection information disagree, or could not tell, and
      the command failed. Type 0 is the checksum, 1 the reference tag and 2 the application tag.
    next:
      - If the target logged the same error, the data was already wrong there.
      - 'Check the namespace''s protection format: nvme id-ns -H DISK'
    tests:
      - fires: 'nvme_rdma: PI error found type 0 expected 0x1a2b vs actual 0x77c0'
      - quiet: 'nvmet_rdma: PI error found type 0 expected 0x1a2b vs actual 0x77c0'
      - fires: 'nvme_rdma: ib_check_mr_status failed, ret -22'

  - id: nvme.keep-alive-failed
    severity: warning
    match:
      - '^{{nvme}}failed nvme_keep_alive_end_io error=(?<status>-?\d+)'
      - '^{{nvme}}keep-alive failed'
    # A removal or reset cancels the keep-alive that is in flight.
    not_preceded_by: {event: [nvme.removing, nvme.resetting], same: [ctrl], within: 5s}
    title: a keep-alive on {ctrl} failed
    explanation: >-
      The keep-alive ended in an error, most often because error recovery cancelled it; the number after
      "error=" is the block layer's status, not an errno. A plain "keep-alive failed" means that none
      could be sent, and the host resets the controller.
    next:
      - Look for the timeout or connection error before it, here and on the target.
    follows: {rules: [link, completion, async, timeout, lost]}
    causes: {rules: [lost, reconnect], within: 10s}
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme5: failed nvme_keep_alive_end_io error=4'
      - quiet: |
          [   90.000000] nvme nvme5: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"
          [   90.020000] nvme nvme5: failed nvme_keep_alive_end_io error=4
      - fires: 'nvme nvme5: keep-alive failed: -11'

  - id: nvme.keep-alive-slow
    severity: warning
    match: '^{{nvme}}long keepalive RTT \((?<ms>\d+) ms\)'
    types: {ms: int}
    title: a keep-alive on {ctrl} was slow{? ({ms} ms)}
    fold_across: [ms]
    explanation: >-
      The round trip took longer than the interval between keep-alives, which is a half or a quarter of
      their timeout. If one takes the whole timeout, the controller is lost.
    next:
      - 'Look for congestion on the path, and for a busy or stalled CPU on either end.'
    follows: {rules: [link, timeout, lost]}
    outcome: unknown
    recovered_by: *reconnected
    tests:
      - fires: 'nvme nvme5: long keepalive RTT (3320 ms)'
      - quiet: 'nvme nvme5: keep alive interval updated from 2500 ms to 5000 ms'
      - fires: |
          nvme nvme5: long keepalive RTT (3320 ms)
          nvme nvme5: long keepalive RTT (4100 ms)
        title: a keep-alive on nvme5 was slow
        count: 2

  - id: nvme.connection-lost
    kind: lost
    severity: error
    event: nvme.recovering
    title: '{ctrl} lost its connection to the target'
    explanation: >-
      The host tears down all of the controller's queues and will reconnect. I/O waits meanwhile, or
      moves to another path. If no error comes before this, the target probably closed the connection.
    next:
      - Read the target's log for a restart, a removed port or an expired keep-alive.
      - 'See the state of each path: nvme list-subsys'
      - *debug
    # Controllers that fail together have lost the same target or the same path.
    joins: {rules: nvme.connection-lost, within: 5s, same: []}
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: |
          nvme nvme6: starting error recovery
          nvme nvme7: Successfully reconnected (1 attempts)
        outcome: ongoing
      - fires: |
          nvme nvme6: starting error recovery
          nvme nvme6: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"
        outcome: gave-up
      - quiet: 'nvme nvme6: resetting controller'
      - quiet: 'nvme nvme6: Removing ctrl: NQN "nqn.2025-03.org.example:scratch"'

  - id: nvme.controller-error
    kind: lost
    severity: error
    match:
      - '^{{nvme}}resetting controller due to (?<reason>AER|persistent internal error)'
      - '^{{nvme}}(?<reason>ANATT timeout), resetting controller'
    title: '{ctrl} is being reset: {reason}'
    identity: [reason]
    points_to: peer
    explanation: >-
      The controller reported an internal error that will not pass, or left a path in transition for
      longer than it had promised, so the host resets it.
    next:
      - 'Read the controller''s own account: nvme error-log /dev/{ctrl}; nvme ana-log /dev/{ctrl}'
    outcome: unknown
    recovered_by: [*reconnected, {match: '^{{nvme}}creating \d+ I/O queues', same: [ctrl]}]
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme2: ANATT timeout, resetting controller.'
      - quiet: 'nvme nvme2: resetting controller'
      - fires: 'nvme nvme0: resetting controller due to persistent internal error'
      - fires: |
          nvme nvme2: ANATT timeout, resetting controller.
          nvme nvme2: creating 8 I/O queues.
        outcome: recovered

  # ---- Reconnecting ----

  # Old kernels do not say that error recovery starts, and a log may begin after it did.
  - id: nvme.connection-down
    kind: reconnect
    severity: error
    match: '^{{nvme}}[Rr]econnecting in \d+ seconds'
    not_preceded_by: {event: nvme.recovering, same: [ctrl]}
    title: '{ctrl} has no connection to its target and waits to reconnect'
    explanation: >-
      The connection broke, or a reset could not restore it. The host tries again until ctrl_loss_tmo
      runs out, 10 minutes by default. I/O waits meanwhile, or moves to another path.
    next:
      - Read the target's log for a restart, a removed port or an expired keep-alive.
      - 'See the state of each path: nvme list-subsys'
    follows: {rules: [completion, async]}
    joins: {rules: [nvme.connection-lost, nvme.connection-down], within: 5s, same: []}
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme6: Reconnecting in 20 seconds...'
      - fires: 'nvme nvme6: reconnecting in 20 seconds'
      - quiet: |
          nvme nvme6: starting error recovery
          nvme nvme6: Reconnecting in 20 seconds...

  - id: nvme.reconnect-failed
    kind: reconnect
    severity: error
    match: '^{{nvme}}Failed reconnect attempt'
    title: '{ctrl} failed to reconnect'
    explanation: An attempt to reconnect failed. The line before it gives the reason.
    next:
      - 'Check that the target answers: nvme discover -t TRANSPORT -a ADDRESS -s PORT'
      - 'See how long the host will try: cat /sys/class/nvme/{ctrl}/ctrl_loss_tmo'
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: |
          nvme nvme6: Failed reconnect attempt 3/60
          nvme nvme6: Failed reconnect attempt 4/60
        count: 2
      - quiet: 'nvme nvme6: Successfully reconnected (5 attempts)'

  - id: nvme.gave-up
    kind: reconnect
    severity: error
    match:
      - '^{{nvme}}Failed reconnect attempt (?<attempt>\d+)/(?<limit>\d+)'
      - '^{{nvme}}Removing controller(?: \((?:-?\d+|{{errname}})\))?\.\.\.'
      - '^{{nvme}}Removing after reset failure$'
    when: not limit or attempt >= limit
    title: the host gave up reconnecting {ctrl}
    explanation: >-
      The host may try no more, so it removes the controller. Namespaces with no other path disappear,
      and their I/O fails. Nothing reconnects by itself after this.
    next:
      - When the target is back, run nvme connect again and check the file systems that used it.
      - 'To wait for ever instead, connect with --ctrl-loss-tmo=-1.'
    outcome: gave-up
    tests:
      - fires: 'nvme nvme6: Failed reconnect attempt 60/60'
        outcome: gave-up
      - fires: 'nvme nvme6: Removing controller...'
      - quiet: 'nvme nvme6: Failed reconnect attempt 9/60'
      - quiet: 'nvme nvme6: Failed reconnect attempt 9/-1'
      - fires: 'nvme nvme6: Removing controller (-ECONNREFUSED)...'
      - fires: 'nvme nvme6: Removing after reset failure'

  # ---- Making the RDMA connection ----

  - id: nvme.address-invalid
    kind: config
    severity: error
    match: '^nvme_rdma: malformed (?:src |IP )?address passed: (?<address>\S*)'
    title: nvme connect was given the malformed address {address}
    subject: '{address}'
    rdma: true
    points_to: configuration
    explanation: The kernel takes only a numeric IPv4 or IPv6 address and a numeric port.
    next:
      - Correct --traddr, --trsvcid or --host-traddr, or the line in /etc/nvme/discovery.conf.
    tests:
      - fires: 'nvme_rdma: malformed address passed: store7:4420'
      - quiet: 'nvmet_rdma: enabling port 2 (198.51.100.7:4420)'
      - fires: 'nvme_rdma: malformed IP address passed: store7'

  - id: nvme.resolve-failed
    kind: unreachable
    severity: error
    match: '^{{nvme}}rdma_resolve_(?<step>addr|route) failed \((?<status>-?\d+|{{errname}})\)'
    types: *status
    title: >-
      {ctrl} found no RDMA {step == 'addr' ? 'device for' : 'route to'} its target:
      {status|errno or status}
    identity: [step, status]
    rdma: true
    points_to: host
    explanation: >-
      The connect failed before any request was sent. The route to the target must leave by an
      interface that has an RDMA device, and a source address must belong to that interface.
    next:
      - 'Compare the interface in ip route get ADDRESS with those in rdma link show.'
    recovered_by: &connected {event: [nvme.connected, nvme.reconnected], same: [ctrl]}
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme1: rdma_resolve_addr failed (-19).'
        title: 'nvme1 found no RDMA device for its target: ENODEV'
      - quiet: 'nvme nvme1: rdma_resolve_addr wait failed (-110).'

  - id: nvme.connect-rejected
    kind: refused
    severity: error
    match:
      - '^{{nvme}}Connect rejected: status (?<reason>-?\d+|{{errname}})(?:.* nvme status (?<detail>\d+))?'
      # Linux 4.9 prints the NVMe target's status, and not the connection manager's.
      - '^{{nvme}}Connect rejected, (?:status (?<detail>\d+)|no private data)'
    types: {reason: int, detail: int}
    # With debug output on, cm.connect-rejected has said it. Only reason 28 comes with more to tell.
    not_preceded_by: {event: cm.failure, when: event == 8 and status != 28, same: [ctrl], within: 1s}
    title: >-
      the target rejected {ctrl}{?:
      {detail|nvme-cm-reject or (reason < 0 ? reason|errno : reason|cm-reject) or reason}}
    identity: [reason, detail]
    rdma: true
    points_to: peer
    explanation: >-
      The target's machine is reachable, and refused the connection{?:
      {detail|nvme-cm-reject.meaning or (reason < 0 ? reason|errno.meaning : reason|cm-reject.meaning)}}.
    next:
      - &listening >-
        On the target, check that it listens on that address and port: rdma resource show cm_id;
        grep . /sys/kernel/config/nvmet/ports/*/addr_*
      - 'A port listens only while it has a subsystem: ls /sys/kernel/config/nvmet/ports/*/subsystems'
      - For a reason about sizes or resources, connect with a lower --queue-size or --nr-io-queues.
    joins: {rules: nvme.connect-rejected, within: 15s, same: [reason]}
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme9: Connect rejected: status 8 (invalid service ID).'
        title: 'the target rejected nvme9: invalid service id'
      - fires: 'nvme nvme9: Connect rejected: status 28 (consumer defined) nvme status 6 (resource not found).'
        title: 'the target rejected nvme9: no resources'
      - fires: 'nvme nvme9: Connect rejected: status -111 (refused by remote application).'
        title: 'the target rejected nvme9: ECONNREFUSED'
      - quiet: 'nvme nvme9: creating 6 I/O queues.'
      - quiet: |
          nvme nvme9: rejected (8): status 8 id 00000000aaaa0001
          nvme nvme9: Connect rejected: status 8 (invalid service ID).
      - fires: |
          nvme nvme9: rejected (8): status 28 id 00000000aaaa0001
          nvme nvme9: Connect rejected: status 28 (consumer defined) nvme status 6 (resource not found).
      - fires: 'nvme nvme9: Connect rejected, status 4.'
        title: 'the target rejected nvme9: invalid host sq size'
      - fires: 'nvme nvme9: Connect rejected, no private data.'
        title: the target rejected nvme9

  - id: nvme.connect-request-failed
    kind: refused
    severity: error
    match:
      - '^{{nvme}}rdma_connect(?:_locked)? failed \((?<status>-?\d+|{{errname}})\)'
    types: *status
    title: 'the connect request of {ctrl} failed: {status|errno or status}'
    identity: [status]
    rdma: true
    points_to: "{status == -111 ? 'peer' : ''}"
    explanation: >-
      The request failed at once{?: {status|errno.meaning}}. On iWARP this is how the failure of the
      TCP connection underneath shows. On RoCE and InfiniBand nothing was sent, and the reason is on
      this host.
    next:
      - *listening
      - Check that both ends use the same transport, since iWARP and RoCE do not interoperate.
    recovered_by: *connected
    gave_up_by: *removed
    follows: {rules: [adapter, command, resource], when: effect.status != -111, within: 1s}
    tests:
      - fires: 'nvme nvme8: rdma_connect_locked failed (-113).'
      - fires: 'nvme nvme8: rdma_connect failed (-22).'
      - quiet: 'nvme nvme8: rdma connection establishment failed (-111)'

  - id: nvme.connect-failed
    kind: connect
    severity: error
    match:
      - '^{{nvme}}rdma connection establishment failed \((?<status>-?\d+|{{errname}})\)'
      - '^{{nvme}}rdma_resolve_addr wait failed \((?<status>-?\d+|{{errname}})\)'
      - '^{{nvme}}failed to initialize i/o queue: (?<status>-?\d+|{{errname}})'
    types: *status
    title: '{ctrl} could not connect to its target: {status|errno or status}'
    identity: [status]
    rdma: true
    explanation: >-
      The RDMA connection was not made. The driver reports a reject, an address that does not resolve
      and an unanswered request all as ECONNRESET, and only a reject gets a line of its own.
      ETIMEDOUT means that the connection manager did not finish in the time allowed.
    next:
      - 'Test RDMA without NVMe: rping -s on the target, and rping -c -a ADDRESS -C 1 here.'
      - *listening
      - *debug
    joins: {rules: nvme.connect-failed, within: 15s, same: [status]}
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme8: rdma connection establishment failed (-110)'
        title: 'nvme8 could not connect to its target: ETIMEDOUT'
      - fires: |
          nvme nvme8: rdma_resolve_addr wait failed (-110).
          nvme nvme8: new ctrl: NQN "nqn.2025-03.org.example:scratch", addr 198.51.100.7:4420
        outcome: recovered
      - quiet: 'nvme nvme8: new ctrl: NQN "nqn.2025-03.org.example:scratch", addr 198.51.100.7:4420'
      - fires: 'nvme nvme8: failed to initialize i/o queue: -104'

  - id: nvme.unexpected-cm-event
    kind: connect
    severity: error
    match: '^{{nvme}}Unexpected RDMA CM event \((?<event>\d+)\)'
    types: {event: int}
    title: '{ctrl} got a connection event that it cannot handle: {event|cm-event or event}'
    identity: [event]
    rdma: true
    explanation: The driver has no case for this event, so it reconnects the controller.
    next: [*debug]
    causes: {rules: lost, within: 5s}
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme8: Unexpected RDMA CM event (5)'
      - quiet: 'nvme nvme8: disconnect received - connection closed'

  - id: nvme.queue-setup-failed
    kind: resource
    severity: error
    match:
      - '^{{nvme}}failed to (?<step>initialize (?:PI )?MR pool) sized \d+ for QID (?<qid>\d+)'
      - '^{{nvme}}failed to (?<step>create CM ID): '
    title: '{ctrl} failed to {step}{? for queue {qid}}'
    identity: [step]
    fold_across: [qid]
    rdma: true
    points_to: host
    explanation: >-
      The host ran out of memory or adapter resources while it built a queue. Each queue takes one
      memory region for each of its entries.
    next:
      - 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v | grep max_mr'
      - Connect with a lower --nr-io-queues or --queue-size.
    recovered_by: *connected
    tests:
      - fires: 'nvme nvme3: failed to initialize MR pool sized 256 for QID 19'
        fields: {qid: 19}
      - quiet: 'nvme nvme3: creating 32 I/O queues.'
      - fires: |
          nvme nvme3: failed to initialize MR pool sized 256 for QID 19
          nvme nvme3: failed to initialize MR pool sized 256 for QID 17
        title: nvme3 failed to initialize MR pool
        count: 2
      - fires: 'nvme nvme0: failed to create CM ID: -22'

  - id: nvme.adapter-unsuitable
    kind: config
    severity: error
    match:
      # RTRS has the same words, after a line number.
      - '^\S+ (?!L\d+:)(?<device>\S+): (?<problem>Memory registrations not supported)\.$'
      - '^\S+ (?<device>\S+): (?<problem>no client data found)!$'
    title: 'the NVMe host cannot use {device}: {problem}'
    subject: '{device}'
    identity: [problem]
    rdma: true
    points_to: adapter
    explanation: >-
      The host needs fast memory registration and a protection domain on the adapter, and could not
      get one of them.
    next:
      - 'Look for MEM_MGT_EXTENSIONS among the capabilities: ibv_devinfo -v'
    tests:
      - fires: 'infiniband mthca0: Memory registrations not supported.'
      - quiet: 'infiniband rxe2: set active'
      - quiet: 'rtrs_client L3150: Memory registrations not supported.'
      - fires: 'nvme nvme0: no client data found!'

  # ---- Setting up the controller over that connection ----

  - id: nvme.subsystem-unknown
    kind: refused
    severity: error
    match: '^{{nvme}}Connect Invalid Data Parameter, subsysnqn "(?<nqn>[^"]*)'
    title: the target refused {ctrl} because it does not offer {nqn}
    points_to: configuration
    explanation: >-
      The transport works, but no subsystem of that name is exported on the port. The name is
      misspelt, or the target has not yet set it up after a restart.
    next:
      - 'List what the port offers: nvme discover -t TRANSPORT -a ADDRESS -s PORT'
      - 'On a Linux target: ls /sys/kernel/config/nvmet/ports/*/subsystems'
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme2: Connect Invalid Data Parameter, subsysnqn "nqn.2025-03.org.example:scrtach"'
        fields: {nqn: 'nqn.2025-03.org.example:scrtach'}
      - quiet: 'nvme nvme2: Connect Invalid Data Parameter, cntlid: 12'

  - id: nvme.host-not-allowed
    kind: refused
    severity: error
    match:
      - '^{{nvme}}Connect for subsystem (?<nqn>\S+) is not allowed(?:, hostnqn: (?<hostnqn>\S+))?'
      - '^{{nvme}}Connect Invalid Data Parameter, hostnqn "(?<hostnqn>[^"]*)'
    title: the target refused {ctrl} because this host may not use {nqn or 'the subsystem'}
    points_to: configuration
    explanation: The transport works, but the subsystem does not admit this host's name{?, {hostnqn}}.
    next:
      - Compare /etc/nvme/hostnqn with the target's list of hosts.
      - 'On a Linux target: ls /sys/kernel/config/nvmet/subsystems/*/allowed_hosts'
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme2: Connect for subsystem nqn.2025-03.org.example:scratch is not allowed, hostnqn: nqn.2025-03.org.example:n4'
      - quiet: 'nvme nvme2: Connect Invalid Data Parameter, subsysnqn "nqn.2025-03.org.example:scratch"'
      - fires: 'nvme nvme0: Connect Invalid Data Parameter, hostnqn "nqn.2014-08.org.example:host1"'

  - id: nvme.authentication-failed
    kind: refused
    severity: error
    match:
      - '^{{nvme}}qid (?<qid>\d+): authentication (?:setup )?failed'
      - '^{{nvme}}Connect command failed: authentication required'
      - '^{{nvme}}qid (?<qid>0): secure concatenation is not supported'
    title: '{ctrl} could not authenticate with its target'
    points_to: configuration
    explanation: >-
      In-band authentication failed: a secret is missing or differs, or the two ends have no hash or
      group in common.
    next:
      - Compare --dhchap-secret and --dhchap-ctrl-secret with the target's keys for this host.
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme2: qid 0: authentication failed, error -129'
      - quiet: 'nvme nvme2: qid 0: authenticated'
      - fires: 'nvme nvme0: Connect command failed: authentication required'
      - fires: 'nvme nvme0: qid 0: secure concatenation is not supported'

  - id: nvme.connect-command-failed
    kind: refused
    severity: error
    match:
      - '^{{nvme}}Connect command failed, error wo/DNR bit: (?<status>-?\d+|{{errname}})'
      - '^{{nvme}}Connect command failed, errno: (?<status>-\d+|{{errname}})'
      - '^{{nvme}}Connect command failed: (?<problem>controller is busy|host path error)'
      - '^{{nvme}}Connect (?<problem>incompatible format)'
      - '^{{nvme}}Connect (?<problem>Invalid Data Parameter, (?:cntlid|starting byte offset))'
      - '^{{nvme}}Connect (?<problem>Invalid SQE Parameter)'
    types: *status
    fields:
      # Older kernels clear the Do Not Retry bit of an errno too, which takes 16384 off it.
      reason: >-
        {problem or (status < -16384 ? (status + 16384)|errno : status < 0 ? status|errno : status|nvme-status)
        or status}
    title: 'the Connect command of {ctrl} failed: {reason}'
    identity: [status, problem]
    explanation: >-
      The transport connected, but the first NVMe command on it failed. An errno, a host path error or an
      aborted command means that no answer came; anything else is the target's answer.
    next:
      - Read the target's log, which says why it refused the command or could not fetch its data.
    follows: {rules: [timeout, completion, protocol], within: 5s}
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme7: Connect command failed, error wo/DNR bit: 6'
        title: 'the Connect command of nvme7 failed: internal error'
      - fires: 'nvme nvme7: Connect command failed: controller is busy or not available'
      - quiet: 'nvme nvme7: Connect command failed: authentication required'
      - fires: 'nvme nvme7: Connect command failed, error wo/DNR bit: -16388'
        title: 'the Connect command of nvme7 failed: EINTR'
      - fires: 'nvme nvme0: Connect command failed, errno: -18'
      - fires: 'nvme nvme0: Connect incompatible format: 3'
      - fires: 'nvme nvme0: Connect Invalid Data Parameter, cntlid: 3'
      - fires: 'nvme nvme0: Connect Invalid SQE Parameter, qid 9'

  - id: nvme.queue-connect-failed
    kind: connect
    severity: error
    match:
      - '^{{nvme}}failed to connect queue: (?<qid>\d+) ret=(?<status>-?\d+|{{errname}})'
      - '^{{nvme}}failed to connect i/o queue: (?<status>-?\d+|{{errname}})'
    types: *status
    title: >-
      {?queue {qid} of }{ctrl} did not connect: {(status < 0 ? status|errno : status|nvme-status) or status}
    identity: [status]
    fold_across: [qid]
    explanation: >-
      The transport connected, but the queue could not be attached to a controller. EXDEV on an I/O
      queue means that none of the CPUs that it serves is online.
    next:
      - Read the line before it, and the target's log, for the reason.
      - If only later queues fail, connect with a lower --nr-io-queues.
    follows: {rules: timeout, within: 5s}
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme7: failed to connect queue: 0 ret=16769'
        title: 'queue 0 of nvme7 did not connect: controller busy'
      - fires: 'nvme nvme7: failed to connect queue: 11 ret=-18'
        title: 'queue 11 of nvme7 did not connect: EXDEV'
      - quiet: 'nvme nvme7: creating 12 I/O queues.'
      - fires: |
          nvme nvme7: failed to connect queue: 11 ret=-18
          nvme nvme7: failed to connect queue: 12 ret=-18
        title: 'nvme7 did not connect: EXDEV'
        count: 2
      - fires: 'nvme nvme7: failed to connect i/o queue: -18'
        title: 'nvme7 did not connect: EXDEV'

  - id: nvme.controller-setup-failed
    kind: connect
    severity: error
    match:
      - '^{{nvme}}(?<step>Property [GS]et) error: (?<status>-?\d+|{{errname}}), offset'
      - '^{{nvme}}(?<step>Identify Controller) failed \((?<status>-?\d+|{{errname}})\)'
      - '^{{nvme}}(?<step>Reading (?:CAP|VS|CRTO)) failed \((?<status>-?\d+|{{errname}})\)'
      - '^{{nvme}}Could not (?<step>set queue count) \((?<status>-?\d+|{{errname}})\)'
      - '^{{nvme}}unable to (?<step>set any I/O queues)'
      - '^{{nvme}}Device not ready; aborting (?<step>initialisation|reset)'
    types: *status
    # Shutting down a controller whose connection is gone fails in these ways, and harms nothing.
    when: not (step == 'Property Set' and status in [7, 880, 881, -4])
    title: >-
      {ctrl} failed at "{step}"{?: {(status < 0 ? status|errno : status|nvme-status) or status}}
    identity: [step, status]
    explanation: >-
      A command that enables or describes the controller failed. An errno, a host path error or an aborted
      command means that no answer came; anything else is the controller's answer.
    next:
      - Read the target's log for the same moment.
    follows: {rules: [timeout, nvme.device-timeout], within: 5s}
    recovered_by: *connected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme7: Identify Controller failed (16386)'
        title: 'nvme7 failed at "Identify Controller": invalid field'
      - fires: 'nvme nvme7: unable to set any I/O queues'
      - quiet: 'nvme nvme7: Property Set error: 881, offset 0x14'
      - fires: 'nvme nvme0: Property Get error: 2, offset 0x8'
      - fires: 'nvme nvme0: Reading CRTO failed (-22)'
      - fires: 'nvme nvme0: Could not set queue count (-22)'
      - fires: 'nvme nvme0: Device not ready; aborting initialisation'

  - id: nvme.target-unsuitable
    kind: refused
    severity: error
    match:
      - '^{{nvme}}(?<problem>icdoff is not supported)'
      - '^{{nvme}}(?<problem>Mandatory keyed sgls are not support)'
      - '^{{nvme}}(?<problem>keep-alive support is mandatory)'
      - '^{{nvme}}(?<problem>Mismatching cntlid)'
      - '^{{nvme}}(?<problem>Duplicate cntlid)'
      - '^{{nvme}}(?<problem>Subsystem does not support multiple controllers)'
      - '^{{nvme}}Subsystem \S+ is (?<problem>not a discovery controller)'
      - '^{{nvme}}I/O queue (?<problem>(?:command|response) capsule supported size)'
      - '^{{nvme}}ignoring ctrl due to (?<problem>duplicate subnqn)'
    title: 'the host will not use {ctrl}: {problem}'
    identity: [problem]
    points_to: peer
    explanation: >-
      What the controller says of itself breaks a rule of NVMe over Fabrics or clashes with another
      controller of the subsystem, so the host drops it.
    next:
      - For a duplicate cntlid, give each target of the subsystem its own attr_cntlid_min and attr_cntlid_max.
      - Otherwise update the target, or report the line to its vendor.
    tests:
      - fires: 'nvme nvme4: Duplicate cntlid 2 with nvme1, subsys nqn.2025-03.org.example:scratch, rejecting'
      - quiet: 'nvme nvme4: queue_size 256 > ctrl sqsize 32, clamping down'
      - fires: 'nvme nvme4: ignoring ctrl due to duplicate subnqn (nqn.2025-03.org.example:scratch).'
      - fires: 'nvme nvme0: icdoff is not supported!'
      - fires: 'nvme nvme0: Mandatory keyed sgls are not supported!'
      - fires: 'nvme nvme0: keep-alive support is mandatory for fabrics'
      - fires: 'nvme nvme0: Mismatching cntlid: Connect 3 vs Identify 8, rejecting'
      - fires: 'nvme nvme0: Subsystem does not support multiple controllers'
      - fires: 'nvme nvme0: Subsystem nqn.2014-08.org.example:disk1 is not a discovery controller'
      - fires: 'nvme nvme0: I/O queue response capsule supported size 0 < 1'

  - id: nvme.options-invalid
    kind: config
    severity: error
    match:
      - '^nvme_fabrics: (?<problem>no handler found for transport \w+)'
      - '^nvme_fabrics: (?<problem>(?:missing|invalid) parameter .*)'
      - '^nvme_fabrics: (?<problem>found same host(?:nqn|id)) \S+ but different'
      - '^nvme_fabrics: (?<problem>Invalid (?:DH-CHAP secret|hostid|[a-zA-Z_ ]+(?= -?\d+$)))'
      - '^nvme_fabrics: (?<problem>\S+ needs to be < \d+ bytes)'
      - '^nvme_fabrics: (?<problem>hostnqn already user-assigned|TLS is not supported|key id \w+ not found)'
    title: 'the kernel refused an NVMe connect request: {problem}'
    subject: nvme_fabrics
    identity: [problem]
    rdma: problem like '*transport rdma'
    points_to: configuration
    explanation: >-
      The request never left this machine, because an option is wrong or the transport's module is missing.
    next:
      - 'For "no handler", load the transport: modprobe nvme-rdma'
      - Check the options of nvme connect, and that /etc/nvme/hostnqn and /etc/nvme/hostid belong together.
    tests:
      - fires: 'nvme_fabrics: no handler found for transport rdma.'
      - fires: 'nvme_fabrics: Invalid queue_size 4'
        fields: {problem: Invalid queue_size}
      - quiet: 'nvme_fabrics: ctrl_loss_tmo < 0 will reconnect forever'
      - fires: "nvme_fabrics: missing parameter 'nqn=%s'"
      - fires: 'nvme_fabrics: found same hostnqn nqn.2014-08.org.example:host1 but different hostid 5d1e7c52-3b0a-4c6e-9f21-7a8b9c0d1e2f'
      - fires: 'nvme_fabrics: nqn.2014-08.org.example:dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd needs to be < 223 bytes'
      - fires: 'nvme_fabrics: hostnqn already user-assigned: nqn.2014-08.org.example:disk1'

  # ---- Namespaces and I/O ----

  - id: nvme.namespace-unusable
    kind: io
    severity: warning
    match:
      - '^{{nvme}}(?<problem>Identify (?:namespace|NS List|Descriptors) failed)(?: \(|$)'
      - '^{{nvme}}(?<problem>Failed to get ANA log)'
      - '^{{nvme}}(?<problem>identifiers changed) for nsid'
      - '^{{nvme}}(?<problem>IDs don''t match) for shared namespace'
      - '^{{nvme}}(?<problem>Duplicate unshared namespace)'
      - '^{{nvme}}(?<problem>duplicate IDs) (?:in subsystem )?for nsid'
      - '^{{nvme}}ignoring nsid \d+ because of (?<problem>duplicate IDs)'
    title: 'the namespace scan of {ctrl} met a problem: {problem}'
    identity: [problem]
    explanation: >-
      The host could not read a namespace's description, or its identifiers clash with those that it
      knows. A disk or a path may be missing.
    next:
      - 'Scan again and compare: nvme ns-rescan /dev/{ctrl}; nvme list-ns /dev/{ctrl}'
      - On a Linux target, set each namespace's device_uuid, so that it stays the same across restarts.
    outcome: unknown
    tests:
      - fires: 'nvme nvme4: identifiers changed for nsid 3'
      - quiet: 'nvme nvme4: rescanning namespaces.'
      - fires: 'nvme nvme4: duplicate IDs for nsid 3'
      - fires: 'nvme nvme4: Identify namespace failed'
      - fires: 'nvme nvme0: Failed to get ANA log: -22'
      - fires: "nvme nvme0: IDs don't match for shared namespace 3"
      - fires: 'nvme nvme0: Duplicate unshared namespace 3'
      - fires: 'nvme nvme0: ignoring nsid 3 because of duplicate IDs'

  - id: nvme.io-held
    kind: io
    severity: warning
    match:
      - '^block {{nvmedisk}}: no usable path - requeuing I/O'
      - '^block {{nvmedisk}}: no path available - requeuing I/O'
    not_preceded_by: {event: nvme.resetting, within: 30s}
    title: I/O to {disk} is waiting for a path
    subject: '{disk}'
    explanation: >-
      No path to the namespace can be used, but one may return, so its I/O is queued. Tasks that wait
      for it can be reported as hung.
    next:
      - 'See the state of each path: nvme list-subsys /dev/{disk}'
    # I/O is held from the start of recovery, which can be before its first message.
    follows:
      # The host's own loss is what holds I/O, even where a target in the same log spoke later.
      - {rules: [nvme.connection-lost, nvme.connection-down], when: cause.ctrl and effect.disk, lasting: true, before: 5s}
      - {rules: [timeout, lost, reconnect, nvme.keep-alive-failed], before: 5s}
    recovered_by: {event: nvme.reconnected}
    gave_up_by: {match: '^block {{nvmedisk}}: no available path - failing I/O', same: [disk]}
    tests:
      - fires: 'block nvme2n3: no usable path - requeuing I/O'
        subject: nvme2n3
      - quiet: |
          [   12.000000] nvme nvme2: resetting controller
          [   12.100000] block nvme2n3: no usable path - requeuing I/O
      - fires: 'block nvme2n3: no path available - requeuing I/O'
      - fires: |
          block nvme2n3: no usable path - requeuing I/O
          block nvme2n3: no available path - failing I/O
        outcome: gave-up

  - id: nvme.no-path
    kind: io
    severity: error
    match:
      - '^block {{nvmedisk}}: no available path - failing I/O'
      - '^block {{nvmedisk}}: no path - failing I/O'
    title: I/O to {disk} failed because no path is left
    subject: '{disk}'
    explanation: >-
      The last controller of the namespace went while it was in use. The host gave up reconnecting,
      someone ran nvme disconnect, or the RDMA device was removed: the last two look alike in the log.
    next:
      - 'Check that the RDMA device is still there: rdma link show'
      - Connect again, and check the file systems on {disk}, since writes may have been lost.
    outcome: gave-up
    tests:
      - fires: 'block nvme2n3: no available path - failing I/O'
      - quiet: 'block nvme2n3: no usable path - requeuing I/O'
      - fires: 'block nvme2n3: no path - failing I/O'

  - id: nvme.failfast-expired
    kind: io
    severity: error
    match: '^{{nvme}}failfast expired'
    title: I/O that waited for {ctrl} now fails
    explanation: The controller has been down for longer than fast_io_fail_tmo. Reconnects go on.
    next:
      - 'See the limit: cat /sys/class/nvme/{ctrl}/fast_io_fail_tmo'
    recovered_by: *reconnected
    gave_up_by: *removed
    tests:
      - fires: 'nvme nvme2: failfast expired'
      - quiet: 'nvme_fabrics: I/O fail on reconnect controller after 15 sec'

  - id: nvme.command-failed
    kind: io
    severity: warning
    match: '^{{nvmedisk}}: [^@]+ @ LBA (?<lba>\d+), \d+ blocks, .*\(sct (?<sct>0x\w+) / sc (?<sc>0x\w+)\)'
    types: {sct: int, sc: int}
    fields: {status: '{sct * 256 + sc}'}
    # Probing for optional commands, and losing a reservation to another host, are routine.
    when: not (status in [1, 2, 0x83])
    title: 'a command to {disk} failed: {status|nvme-io-status or status|nvme-status or status|hex}'
    subject: '{disk}'
    identity: [status]
    explanation: >-
      The command for block {lba} ended with status {status|hex}{?:
      {status|nvme-io-status.meaning or status|nvme-status.meaning}}.
    next:
      - For a path error or an aborted command, find why the connection broke.
      - 'For any other, look at the disk behind the target: nvme error-log /dev/{disk}'
    outcome: unknown
    recovered_by: {event: nvme.reconnected}
    tests:
      - fires: 'nvme2n3: Read(0x2) @ LBA 7168, 8 blocks, Unrecovered Read Error (sct 0x2 / sc 0x81) DNR'
        title: 'a command to nvme2n3 failed: unrecovered read error'
      - quiet: 'nvme2n3: Write(0x1) @ LBA 7168, 8 blocks, Reservation Conflict (sct 0x0 / sc 0x83) DNR'
      - fires: 'nvme2n3: Write(0x1) @ LBA 7168, 8 blocks, Invalid Protection Information (sct 0x1 / sc 0x81) DNR'
        title: 'a command to nvme2n3 failed: invalid protection information'

  - id: nvme.io-error
    kind: io
    severity: error
    match:
      - '^(?:I/O|recoverable transport|critical medium|timeout) error, dev {{nvmedisk}}, sector'
      # A device may refuse a discard or a write of zeroes, and the kernel then does without.
      - '^(?:critical target|critical space allocation|protection) error, dev {{nvmedisk}}, sector(?! \d+ op 0x[39]:)'
      - '^Buffer I/O error on dev(?:ice)? {{nvmedisk}}, logical block'
    title: I/O to {disk} failed
    subject: '{disk}'
    explanation: The block layer passed an error up to the file system or program that asked for the I/O.
    next:
      - Find the NVMe error before it, and then check the file systems on {disk}.
    outcome: unknown
    recovered_by: {event: nvme.reconnected}
    tests:
      - fires: 'blk_update_request: I/O error, dev nvme2n3, sector 90112 op 0x1:(WRITE) flags 0x800 phys_seg 4 prio class 0'
      - quiet: 'operation not supported error, dev nvme2n3, sector 0 op 0x9:(WRITE_ZEROES) flags 0x0 phys_seg 0 prio class 0'
      - fires: 'protection error, dev nvme2n3, sector 64 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 0'
      - fires: 'critical space allocation error, dev nvme2n3, sector 64 op 0x1:(WRITE) flags 0x800 phys_seg 1 prio class 0'
      - quiet: 'critical target error, dev nvme2n3, sector 0 op 0x3:(DISCARD) flags 0x0 phys_seg 1 prio class 0'
      - fires: 'Buffer I/O error on dev nvme2n3, logical block 2048, async page read'

events:
  - name: nvme.harmless
    match:
      # Limits that the host adapts to, and remarks on options.
      - '^{{nvme}}.*, clamping down$'
      - '^{{nvme}}keep alive interval updated'
      - '^{{nvme}}Please enable CONFIG_NVME_MULTIPATH'
      - '^{{nvme}}Found shared namespace \d+, but multipathing not supported'
      - '^{{nvme}}missing or invalid SUBNQN field'
      - '^{{nvme}}Failed to configure AEN'
      - '^{{nvme}}Shutdown timeout set to'
      - '^{{nvme}}could not set timestamp'
      - '^{{nvme}}failed to set APST feature'
      - '^{{nvme}}reading non-mdts-limits failed'
      - '^nvme_fabrics: (?:keep_alive_tmo 0|ctrl_loss_tmo < 0|I/O fail on reconnect|failfast tmo|Clamping)'
      # nvme-cli tries options to learn which the kernel has.
      - '^nvme_fabrics: unknown parameter or missing value'
      # Echoes of an event or a fault that has a line of its own.
      - '^{{nvme}}CM error event \d+'
      - '^{{nvme}}Abort status: '
      - '^{{nvme}}Property Set error: (?:7|880|881|-4|-EINTR),'
      - '^nvme_rdma: QP event .*\((?:4|5|6|16)\)$'
      # An optional admin command that the controller lacks.
      - '^nvme\d+: .*\(sct 0x[01] / sc 0x[129]\)'
    examples:
      - 'nvme nvme0: sqsize 256 > ctrl maxcmd 128, clamping down'
      - 'nvme nvme0: keep alive interval updated from 5000 ms to 10000 ms'
      - 'nvme nvme0: Please enable CONFIG_NVME_MULTIPATH for full support of multi-port devices.'
      - 'nvme nvme0: Found shared namespace 3, but multipathing not supported.'
      - 'nvme nvme0: missing or invalid SUBNQN field.'
      - 'nvme nvme0: Failed to configure AEN (cfg 900)'
      - 'nvme nvme0: Shutdown timeout set to 10 seconds'
      - 'nvme nvme0: could not set timestamp (-22)'
      - 'nvme nvme0: failed to set APST feature (-22)'
      - 'nvme nvme0: reading non-mdts-limits failed: -22'
      - 'nvme_fabrics: ctrl_loss_tmo < 0 will reconnect forever'
      - "nvme_fabrics: unknown parameter or missing value 'discovery' in ctrl creation request"
      - 'nvme nvme0: CM error event 1'
      - 'nvme nvme0: Abort status: 0x0'
      - 'nvme nvme0: Property Set error: 880, offset 0x14'
      - 'nvme_rdma: QP event communication established (4)'
      - 'nvme0: Identify(0x6), Invalid Field in Command (sct 0x0 / sc 0x2) DNR'
