# The NVMe target: drivers/nvme/target/{rdma,fabrics-cmd,core}.c.
#
# `nvmet:` lines come from the core, which serves every transport, and so are no tie to RDMA.
# A controller is `cntlid` here. `ctrl` is the host's name for it, which the target never learns.
format: 1

defaults:
  subject: nvmet_rdma
  # The target seldom says what became of a host.
  outcome: unknown

rules:
  # ---- An established connection fails ----

  - id: nvmet.keep-alive-expired
    kind: timeout
    severity: error
    match: '^nvmet: ctrl (?<cntlid>\d+) keep-alive timer \((?<seconds>\d+) seconds\) expired'
    types: {seconds: int}
    title: the target heard nothing from the host of controller {cntlid}{? for {seconds} s}
    subject: controller {cntlid}
    fold_across: [seconds]
    lasted: seconds
    explanation: >-
      No keep-alive or other command arrived in time, so the target ends the controller. The host
      crashed or stalled, the path failed, or the host disconnected and the target was not told.
    next:
      - Find the host's name in the line that created controller {cntlid}, and read that host's log.
      - If many controllers expire together, check this machine's link and the switch.
    recovered_by: &back
      - {event: nvmet.created, same: [cntlid]}
      - {event: nvme.reconnected}
    tests:
      - fires: 'nvmet: ctrl 14 keep-alive timer (15 seconds) expired!'
        subject: controller 14
      - quiet: 'nvmet: ctrl 14 reschedule traffic based keep-alive timer'
      - fires: |
          nvmet: ctrl 14 keep-alive timer (15 seconds) expired!
          nvmet: ctrl 14 keep-alive timer (5 seconds) expired!
        count: 2

  # Not of kind `lost`, which lasts: the controller is gone, and explains nothing that comes later.
  - id: nvmet.controller-fatal
    severity: error
    match: '^nvmet: ctrl (?<cntlid>\d+) fatal error occurred'
    title: the target ended controller {cntlid}
    subject: controller {cntlid}
    explanation: >-
      The target closes all of the controller's queues, after an expired keep-alive or a transport
      error. The host must connect again.
    next:
      - Read the lines just before it for the reason.
    follows:
      - {rules: nvmet.keep-alive-expired, within: 5s, same: [cntlid]}
      - {rules: [completion, async, protocol, resource], within: 5s}
    causes: {rules: [lost, flush, reconnect], within: 10s}
    recovered_by: *back
    tests:
      - fires: 'nvmet: ctrl 14 fatal error occurred!'
      - quiet: 'nvmet: ctrl 14 stop keep-alive'

  - id: nvmet.completion-error
    kind: completion
    severity: error
    match: >-
      ^nvmet_rdma: (?<operation>SEND|RECV|RDMA READ|RDMA WRITE) for CQE(?: \S+)? failed(?:.*\((?<status>\d+)\))?
    types: &status {status: int}
    when: not (status == 5)
    title: '{operation} on the NVMe target failed{?: {status|wc-status or status}}'
    identity: [operation, status]
    rdma: true
    points_to: "{status in [9, 10, 11, 13] ? 'peer' : ''}"
    explanation: >-
      A work request completed with an error{?: {status|wc-status.meaning}}. The target ends that
      host's controller. A host that resets or reboots with I/O in flight causes this too.
    next:
      - Read the host's log for a timeout or reset just before.
      - 'Compare the error counters of both ends: rdma statistic show'
    recovered_by: *back
    tests:
      - fires: 'nvmet_rdma: RDMA WRITE for CQE failed with status remote access error (10).'
        title: 'RDMA WRITE on the NVMe target failed: remote access error'
      - fires: 'nvmet_rdma: SEND for CQE 0x00000000a1b2c3d4 failed with status transport retry counter exceeded (12).'
        fields: {status: 12}
      - quiet: 'nvmet_rdma: RECV for CQE 0x00000000a1b2c3d4 failed with status WR flushed (5)'

  - id: nvmet.qp-error
    kind: async
    severity: error
    match:
      - '^nvmet_rdma: received IB QP event: .*\((?<event>\d+)\)'
      - '^nvmet_rdma: received unrecognized IB QP event (?<event>\d+)'
    types: {event: int}
    when: event in [0, 1, 2, 3, 7, 8, 14, 19]
    title: 'a queue pair of the NVMe target failed: {event|async-event}'
    identity: [event]
    rdma: true
    explanation: 'The adapter reported event {event}: {event|async-event.meaning}.'
    next:
      - Read the adapter's messages here, and the host's log, for the same moment.
    recovered_by: *back
    tests:
      - fires: 'nvmet_rdma: received IB QP event: QP fatal error (1)'
      - quiet: 'nvmet_rdma: received IB QP event: last WQE reached (16)'
      - fires: 'nvmet_rdma: received unrecognized IB QP event 1'

  - id: nvmet.post-failed
    kind: resource
    severity: error
    match:
      - '^nvmet_rdma: (?<step>post_recv cmd) failed'
      - '^nvmet_rdma: (?<step>sending cmd response) failed'
    title: 'the NVMe target could not post to a queue pair: {step}'
    identity: [step]
    rdma: true
    explanation: >-
      The adapter refused a work request, because the queue pair is full or no longer ready. That
      happens when a port is removed or a connection closes while commands are in flight.
    next:
      - Check whether the target was being reconfigured; if not, look above for an adapter error.
    causes: {rules: flush, within: 5s, before: 1s}
    follows: {rules: lost, within: 2s, inferred: true}
    recovered_by: *back
    tests:
      - fires: 'nvmet_rdma: sending cmd response failed'
      - quiet: 'nvmet_rdma: freeing queue 23'
      - fires: 'nvmet_rdma: post_recv cmd failed'

  - id: nvmet.bad-command
    kind: protocol
    severity: error
    match:
      - '^nvmet_rdma: (?<problem>invalid inline data offset)'
      - '^nvmet_rdma: (?<problem>invalid SGL (?:sub)?type)'
      - '^nvmet_rdma: Ctrl Fatal Error: (?<problem>capsule size less than 64 bytes)'
    title: 'a host sent the NVMe target a malformed command: {problem}'
    identity: [problem]
    rdma: true
    points_to: peer
    explanation: The command is too short, or describes its data in a way that the RDMA transport does not allow.
    next:
      - 'Find which initiator it is, and compare its in-capsule data size with the port''s param_inline_data_size.'
    tests:
      - fires: 'nvmet_rdma: invalid SGL subtype: 0xa'
      - quiet: 'nvmet: unhandled identify cns 6 on qid 0'
      - fires: 'nvmet_rdma: invalid inline data offset!'
      - fires: 'nvmet_rdma: Ctrl Fatal Error: capsule size less than 64 bytes'

  - id: nvmet.command-too-early
    kind: protocol
    severity: warning
    match:
      - '^nvmet: got (?:io |admin )?cmd \d+ while (?<problem>CC\.EN == 0|CSTS\.RDY == 0)'
      - '^nvmet: qid \d+ (?<problem>not authenticated)'
    title: 'a command reached a controller that was not ready: {problem}'
    subject: nvmet
    identity: [problem]
    explanation: >-
      The target failed a command that came before the controller was enabled or authenticated, or
      after it was shut down. It is usually a race with a reset on the host.
    next:
      - Read the host's log for a reset or reconnect at that moment.
    follows: {rules: [lost, reconnect]}
    tests:
      - fires: 'nvmet: got cmd 6 while CC.EN == 0 on qid = 0'
      - quiet: 'nvmet: adding queue 3 to ctrl 14.'
      - fires: 'nvmet: qid 3 not authenticated'

  - id: nvmet.integrity-error
    kind: protocol
    severity: critical
    match:
      - '^nvmet_rdma: PI error found type (?<check>\d+) expected (?<expected>\w+) vs actual (?<actual>\w+)'
      - '^nvmet_rdma: ib_check_mr_status failed'
    title: NVMe data did not pass its protection check on the target
    rdma: true
    explanation: >-
      The adapter found that data and its T10 protection information disagree, or could not tell, and
      the command failed. Type 0 is the checksum, 1 the reference tag and 2 the application tag.
    next:
      - Check the backing device's error log, and that both ends use the same protection format.
    tests:
      - fires: 'nvmet_rdma: PI error found type 1 expected 0x4410 vs actual 0x4418'
      - quiet: 'nvmet_rdma: T10-PI is not supported by device rxe2. Disabling it'
      - fires: 'nvmet_rdma: ib_check_mr_status failed, ret -22'

  # ---- A host connects ----

  - id: nvmet.queue-setup-failed
    kind: resource
    severity: error
    match:
      - '^nvmet_rdma: failed to (?<step>create CQ) cqe= ?\d+ ret= ?(?<status>-?\d+|{{errname}})'
      - '^nvmet_rdma: failed to (?<step>create_qp) ret= ?(?<status>-?\d+|{{errname}})'
      - '^nvmet_rdma: \w+: (?<step>creating RDMA queue) failed \((?<status>-?\d+|{{errname}})\)'
      - '^nvmet_rdma: (?<step>rdma_accept) failed \(error code = (?<status>-?\d+|{{errname}})\)'
    types: *status
    title: 'the NVMe target could not set up a queue ({step}): {status|errno or status}'
    identity: [step, status]
    rdma: true
    points_to: host
    explanation: >-
      The target could not build or accept the connection for one queue, and the host's connect fails.
      It is short of memory or adapter resources, or the queue is larger than the adapter allows.
    next:
      - 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v'
      - Have the hosts connect with a lower --nr-io-queues or --queue-size.
    causes: {rules: refused, within: 5s}
    tests:
      - fires: 'nvmet_rdma: failed to create_qp ret= -12'
        title: 'the NVMe target could not set up a queue (create_qp): ENOMEM'
      - quiet: 'nvmet_rdma: nvmet_rdma_create_queue_ib: max_cqe= 4096 max_sge= 30 sq_size = 97 cm_id= 00000000a1b2c3d4'
      - fires: 'nvmet_rdma: failed to create CQ cqe= 385 ret= -22'
      - fires: 'nvmet_rdma: nvmet_rdma_alloc_queue: creating RDMA queue failed (-22).'
      - fires: 'nvmet_rdma: rdma_accept failed (error code = -22)'

  - id: nvmet.connect-rejected
    kind: refused
    severity: error
    match: '^nvmet_rdma: rejecting connect request: status (?<detail>\d+)'
    types: {detail: int}
    title: 'the NVMe target rejected a connection: {detail|nvme-cm-reject or detail}'
    identity: [detail]
    rdma: true
    explanation: 'The target refused the RDMA connection for a queue{?: {detail|nvme-cm-reject.meaning}}.'
    next:
      - For a reason about sizes or resources, have the host use a lower --queue-size or --nr-io-queues.
    tests:
      - fires: 'nvmet_rdma: rejecting connect request: status 4 (invalid host SQ size)'
      - quiet: 'nvmet_rdma: enabling port 2 (198.51.100.7:4420)'

  - id: nvmet.handshake-failed
    kind: connect
    severity: error
    match:
      - '^nvmet_rdma: failed to connect queue \d+'
      - '^nvmet_rdma: Connection rejected: '
    title: a host did not finish connecting to the NVMe target
    rdma: true
    explanation: >-
      The target accepted a connection, but the host rejected the reply or never confirmed it. Either
      the reply was lost, or the host had stopped waiting. The number is the target's own, not a queue id.
    next:
      - 'Check the route back to the host: ip route get ADDRESS'
      - &debug >-
        See each connection event next time:
        echo 'module nvmet_rdma +p' > /sys/kernel/debug/dynamic_debug/control
    tests:
      - fires: 'nvmet_rdma: failed to connect queue 37'
      - quiet: 'nvmet_rdma: freeing queue 37'
      - fires: 'nvmet_rdma: Connection rejected: consumer defined'

  - id: nvmet.unexpected-cm-event
    kind: connect
    severity: warning
    match:
      - '^nvmet_rdma: received unrecognized RDMA CM event (?<event>\d+)'
      - '^nvmet_rdma: trying to establish a connected queue'
    types: {event: int}
    title: 'the NVMe target ignored a connection event{?: {event|cm-event or event}}'
    identity: [event]
    rdma: true
    explanation: The event does not fit the state of the queue, which may already have been closing.
    next: [*debug]
    tests:
      - fires: 'nvmet_rdma: received unrecognized RDMA CM event 5'
      - quiet: 'nvmet_rdma: Removing queue 37'
      - fires: 'nvmet_rdma: trying to establish a connected queue'

  - id: nvmet.subsystem-unknown
    kind: refused
    severity: error
    match: '^nvmet: connect request for invalid subsystem (?<nqn>\S*)!'
    title: a host asked for {nqn}, which the port does not export
    subject: '{nqn}'
    points_to: configuration
    explanation: The name is misspelt on the host, or the subsystem is not linked to the port that the host used.
    next:
      - 'See what each port exports: ls /sys/kernel/config/nvmet/ports/*/subsystems'
    tests:
      - fires: 'nvmet: connect request for invalid subsystem nqn.2025-03.org.example:scrtach!'
        subject: nqn.2025-03.org.example:scrtach
      - quiet: 'nvmet: adding nsid 2 to subsystem nqn.2025-03.org.example:scratch'

  - id: nvmet.host-not-allowed
    kind: refused
    severity: error
    match: '^nvmet: connect by host (?<hostnqn>\S+) for subsystem (?<nqn>\S+) not allowed'
    title: a host is not allowed to use {nqn}
    subject: '{hostnqn}'
    points_to: configuration
    explanation: The subsystem admits only the hosts in its list, and {hostnqn} is not there.
    next:
      - 'See the list: ls /sys/kernel/config/nvmet/subsystems/{nqn}/allowed_hosts'
      - If the host should be there, create it under /sys/kernel/config/nvmet/hosts and link it in.
    tests:
      - fires: 'nvmet: connect by host nqn.2025-03.org.example:n4 for subsystem nqn.2025-03.org.example:scratch not allowed'
      - quiet: 'nvmet: adding nsid 2 to subsystem nqn.2025-03.org.example:scratch'

  - id: nvmet.connect-refused
    kind: refused
    severity: error
    match:
      - '^nvmet: (?<problem>could not find controller) \d+ for subsys'
      - '^nvmet: (?<problem>hostnqn mismatch)'
      - '^nvmet: (?<problem>queue size zero|queue already connected)!'
      - '^nvmet: qid \d+ has (?<problem>already been created)'
      - '^nvmet: (?<problem>sqsize) \d+ is larger than MQES'
      - '^nvmet: (?<problem>invalid connect version|invalid queue id) \('
      - '^nvmet: connect attempt for (?<problem>invalid controller ID)'
      - '^nvmet: (?<problem>failed to install queue)'
      - '^nvmet: (?<problem>Failed to setup authentication)'
    title: 'the target refused a Connect command: {problem}'
    subject: nvmet
    identity: [problem]
    explanation: >-
      The transport connected, but the target could not attach the queue. A controller that cannot be
      found has usually expired while the host was still connecting its I/O queues.
    next:
      - If a keep-alive expired just before, have the host use a longer --keep-alive-tmo or fewer queues.
      - Otherwise compare the host's connect options with the subsystem's attributes.
    follows: {rules: nvmet.keep-alive-expired}
    tests:
      - fires: 'nvmet: could not find controller 9 for subsys nqn.2025-03.org.example:scratch / host nqn.2025-03.org.example:n4'
      - quiet: 'nvmet: adding queue 3 to ctrl 9.'
      - fires: 'nvmet: hostnqn mismatch.'
      - fires: 'nvmet: queue already connected!'
      - fires: 'nvmet: qid 3 has already been created'
      - fires: 'nvmet: sqsize 4096 is larger than MQES supported 127 cntlid 8'
      - fires: 'nvmet: invalid connect version (3).'
      - fires: 'nvmet: connect attempt for invalid controller ID 0x3'
      - fires: 'nvmet: failed to install queue 3 cntlid 8 ret 2'
      - fires: 'nvmet: Failed to setup authentication, dhchap status 3'

  # ---- Setting up a port ----

  - id: nvmet.listen-failed
    kind: config
    severity: error
    match:
      - '^nvmet_rdma: binding CM ID to (?<address>\S+) failed \((?<status>-?\d+|{{errname}})\)'
      - '^nvmet_rdma: listening to (?<address>\S+) failed \((?<status>-?\d+|{{errname}})\)'
      - '^nvmet_rdma: malformed ip/port passed: (?<address>\S*)'
      - '^nvmet_rdma: rdma_set_afonly failed \((?<status>-?\d+|{{errname}})\)'
      - '^nvmet_rdma: CM ID creation failed'
      - '^nvmet_rdma: address family \d+ not supported'
    types: *status
    title: 'the NVMe target cannot listen{? on {address}}{?: {status|errno or status}}'
    subject: "{address or 'nvmet_rdma'}"
    identity: [status]
    rdma: true
    points_to: configuration
    explanation: >-
      The port was not enabled, so hosts will be rejected{? ({status|errno.meaning})}. Its address
      must be on an interface that already has an RDMA device.
    next:
      - 'Compare the address with the interfaces: ip -br address; rdma link show'
      - 'Look for another listener on it: rdma resource show cm_id'
    causes: {rules: refused, lasting: true, inferred: true}
    outcome: ongoing
    recovered_by: {match: '^nvmet_rdma: enabling port \d+ \((?<address>\S+)\)', same: [address]}
    tests:
      - fires: |
          nvmet_rdma: binding CM ID to 198.51.100.7:4420 failed (-19)
          nvmet_rdma: enabling port 2 (198.51.100.7:4420)
        title: 'the NVMe target cannot listen on 198.51.100.7:4420: ENODEV'
        outcome: recovered
      - quiet: 'nvmet_rdma: enabling port 2 (198.51.100.7:4420)'
      - fires: 'nvmet_rdma: listening to 192.0.2.7:4420 failed (-22)'
      - fires: 'nvmet_rdma: malformed ip/port passed: 192.0.2.300:4420'
      - fires: 'nvmet_rdma: rdma_set_afonly failed (-22)'
      - fires: 'nvmet_rdma: CM ID creation failed'
      - fires: 'nvmet_rdma: address family 3 not supported'

  - id: nvmet.feature-missing
    kind: config
    severity: error
    match:
      - '^nvmet: (?<problem>transport type \d+ not supported)'
      - '^nvmet: (?<problem>T10-PI is not supported by transport type \d+)'
      - '^nvmet: (?<problem>peer-to-peer DMA is not supported)'
      - '^nvmet: (?<problem>no peer-to-peer memory is available)'
    title: 'the target cannot do what it was set up to: {problem}'
    subject: nvmet
    identity: [problem]
    rdma: problem like '*transport type 1*'
    points_to: configuration
    explanation: A port or namespace asks for something that this kernel or hardware lacks. Transport type 1 is RDMA.
    next:
      - 'For a transport, load its module: modprobe nvmet-rdma'
      - Otherwise turn off param_pi_enable on the port or p2pmem on the namespace.
    tests:
      - fires: 'nvmet: transport type 1 not supported'
      - quiet: 'nvmet_rdma: SRQ requested but not supported.'
      - fires: 'nvmet: T10-PI is not supported by transport type 3'
      - fires: 'nvmet: peer-to-peer DMA is not supported by non-block device namespaces'
      - fires: 'nvmet: no peer-to-peer memory is available for /dev/nvme1n1'

events:
  - name: nvmet.harmless
    match:
      # Limits that the target adapts to.
      - '^nvmet_rdma: SRQ requested but not supported'
      - '^nvmet_rdma: inline_data_size \d+ cannot be supported by device'
      - '^nvmet_rdma: (?:inline_data|max_queue)_size \d+ is too large'
      - '^nvmet_rdma: T10-PI is not supported by device'
      # A queue that closes.
      - '^nvmet_rdma: received IB QP event: .*\((?:4|5|6|16)\)'
      - '^nvmet_rdma: received unrecognized IB QP event (?:4|5|6|16)$'
      - '^nvmet_rdma: .* failed with status WR flushed \(5\)'
      # Hosts probe for optional commands.
      - '^nvmet: unhandled (?:identify cns|cmd|lid) \d+'
      - '^nvmet: ctrl \d+ reschedule traffic based keep-alive timer'
    examples:
      - 'nvmet_rdma: SRQ requested but not supported.'
      - 'nvmet_rdma: inline_data_size 16384 cannot be supported by device mlx5_0. Reducing to 8192.'
      - 'nvmet_rdma: max_queue_size 1024 is too large, reducing to 256'
      - 'nvmet_rdma: T10-PI is not supported by device mlx5_0. Disabling it'
      - 'nvmet_rdma: received IB QP event: communication established (4)'
      - 'nvmet_rdma: received unrecognized IB QP event 4'
      - 'nvmet_rdma: SEND for CQE 0x00000000a1b2c3d4 failed with status WR flushed (5).'
      - 'nvmet: unhandled identify cns 6 on qid 0'
      - 'nvmet: ctrl 3 reschedule traffic based keep-alive timer'
