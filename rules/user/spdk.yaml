# SPDK's NVMe host (nvme_rdma.c) and NVMe-oF target (rdma.c).
# Lines read file.c:line:function: *LEVEL*: text. Pastes often lose the asterisks to Markdown.
format: 1

define:
  spdk_level: '\w*: \*?(?:ERROR|WARNING|NOTICE)\*?: (?:\[[^\]]{0,400}\] ?)?'
  spdk_rdma: 'rdma(?:_\w{1,24})?\.c: *\d+:{{spdk_level}}'
  spdk_any: '\.c: *\d+:{{spdk_level}}'

defaults:
  rdma: true

events:
  - name: verbs.completion
    match:
      - '^(?>.*?{{spdk_rdma}}CQ error on ).*\((?<status>\d+)\)'
      - '^(?>.*?{{spdk_rdma}}Error on CQ ).*status: \((?<status>\d+)\)'
      - '^(?>.*?{{spdk_rdma}}WC error, ).*status:? \(?(?<status>\d+)'
    types: {status: int}
    fields: {library: SPDK}
    examples:
      - 'nvme_rdma.c:1853:nvme_rdma_qpair_process_completions: *ERROR*: CQ error on Queue Pair 0x1c4a2d0, Response Index 29664720 (12): transport retry counter exceeded'
      - '[2025-03-04 10:00:00.100000] nvme_rdma.c:2168:nvme_rdma_log_wc_status: *ERROR*: WC error, qid 1, qp state 3, request 0x35184374496856 type 1, status: (12): transport retry counter exceeded'
  - name: verbs.async
    match:
      - '{{spdk_rdma}}Async (?:\w+ )?event(?: for \w+)?: (?<text>[A-Za-z_ ]*[A-Za-z])'
      - '{{spdk_rdma}}Device Fatal event\[(?<text>[A-Za-z ]+)\] received on (?<dev>[\w-]+)'
    fields: {library: SPDK, code: '{text|lower|async-event-text}'}
    examples:
      - '[2025-03-04 10:00:00.100000] rdma.c:3660:nvmf_process_ib_event: *NOTICE*: Async event: port error'
  - name: verbs.call
    match:
      - '{{spdk_rdma}}(?<call>ibv_(?:reg_mr|alloc_pd|open_device|modify_qp|create_(?:cq|qp|srq))|(?:spdk_rdma_cm|rdma)_(?:create_(?:qp|id|event_channel)|bind_addr|listen))(?:\(\w*\))? failed{{verbs_why}}'
      - {match: '{{spdk_rdma}}Unable to create (?:completion queue|CQ){{verbs_why}}', fields: {call: ibv_create_cq}}
      - {match: '{{spdk_rdma}}Unable to create (?:shared receive queue|SRQ){{verbs_why}}', fields: {call: ibv_create_srq}}
      - {match: '{{spdk_rdma}}(?:RDMA CQ resize failed|RDMA CQE requirement \(\d+\) exceeds){{verbs_why}}', fields: {call: ibv_resize_cq}}
      - {match: '{{spdk_rdma}}(?:Failed to create qp|Failed to create qpair(?=,)|rdma_create_qp failed)\b{{verbs_why}}', fields: {call: ibv_create_qp}}
      - {match: '{{spdk_rdma}}Unable to (?:register (?:\w+ )*(?:mr|memory|\w+_mr)|allocate memory map|create memory map)', fields: {call: ibv_reg_mr}}
    fields: {library: SPDK}
    examples:
      - '[2025-03-04 10:00:00.100000] nvme_rdma.c: 841:nvme_rdma_qpair_init: *ERROR*: Unable to create completion queue: errno 22: Invalid argument'
      - '[2025-03-04 10:00:00.100000] nvme_rdma.c:3569:nvme_rdma_poller_create: *ERROR*: Unable to create SRQ.'
      - '[2025-03-04 10:00:00.100000] rdma_provider_mlx5_dv.c: 118:spdk_rdma_provider_qp_create: *ERROR*: Failed to create qpair, errno Invalid argument (22)'
      - '[2025-03-04 10:00:00.100000] nvme_rdma.c:1257:nvme_rdma_connect_established: *ERROR*: Unable to register RDMA memory translation map'
  - name: spdk.harmless
    match: '{{spdk_rdma}}(?:\*\*\* NVMe\S* Target Listening|Destroying (?:qpair|RDMA SRQ) w|Expected RDMA_CM_EVENT_DISCONNECTED|\s*[Dd]umping |\s*Request (?:Data From|opcode|recv)|IBV QP#\d+ changed to: IBV_QPS_(?!ERR))'
    examples:
      - '[2025-03-04 10:00:00.100000] rdma.c: 888:nvmf_rdma_qpair_destroy: *WARNING*: Destroying qpair when queue depth is 3'

rules:
  - id: spdk.cm-error
    kind: connect
    severity: error
    match:
      - '{{spdk_rdma}}Expected RDMA_CM_EVENT_(?!DISCONNECTED)\w+ but received RDMA_CM_EVENT_(?<event>\w+) \(\d+\) from CM event channel(?: \(status = (?<status>-?\d+|{{errname}}))?'
    title: 'SPDK could not connect: {event}{?, status {status}}'
    identity: [event, status]
    explanation: >-
      REJECTED with status 8 means that nothing listens on that address and port, and with 28 that the target
      itself refused. With 10 the target still had an old connection, and SPDK tries again. ADDR_ERROR,
      ROUTE_ERROR and UNREACHABLE mean that the target cannot be reached over an RDMA interface.
    next:
      - 'On the target, read its log and list the listeners: rpc.py nvmf_get_subsystems'
      - 'Check the route: ip route get TARGET; rdma link'
    points_to: "{event == 'REJECTED' ? 'peer' : ''}"
    tests:
      - fires: 'nvme_rdma.c: 600:nvme_rdma_validate_cm_event: *ERROR*: Expected RDMA_CM_EVENT_ADDR_RESOLVED but received RDMA_CM_EVENT_ADDR_ERROR (1) from CM event channel (status = -19)'
        fields: {event: ADDR_ERROR}
      - quiet: &fine 'rdma.c:3000:nvmf_rdma_listen: *NOTICE*: *** NVMe/RDMA Target Listening on 192.0.2.5 port 4420 ***'

  - id: spdk.connect-failed
    kind: connect
    severity: error
    match:
      - '{{spdk_rdma}}(?:RDMA (?:connect|address resolution|route resolution) error|Unable to connect the rqpair|Failed to connect rqpair|nvme_rdma_resolve_addr\(\) failed|(?:spdk_rdma_cm|rdma)_resolve_(?:addr|route)\b|Failed to (?:send an|poll) NVMe-oF Fabric CONNECT|Failed to connect(?:$|, rc )|Retry failed \d+ times, give up stale|nvme rdma connect error|failed to create admin qpair)'
    title: SPDK could not connect a queue to its target
    explanation: Setting up an RDMA queue failed. The reason is in the line before, or in the target's log.
    next: 'Try the same address with the kernel''s host: nvme discover -t rdma -a TARGET -s 4420'
    tests:
      - fires: 'nvme_rdma.c:1100:nvme_rdma_connect_established: *ERROR*: RDMA connect error -74'
      - fires: 'nvme_rdma.c:3300:nvme_rdma_poll: *ERROR*: [qid:1] Failed to connect, rc -5, rdma_state 3, failure_reason 2'
      - quiet: *fine

  - id: spdk.accept-failed
    kind: connect
    severity: error
    match: '{{spdk_rdma}}(?:Failed to initialize nvmf_rdma_qpair|Failed to resize the completion queue|Unable to process connect event|Error (?:-?\d+|{{errname}}) on (?:spdk_rdma\w*_|rdma_)accept|Unable to allocate (?:resources for receive queue|sufficient memory for RDMA queue))'
    title: the SPDK target could not accept a queue
    explanation: The target could not create or start the queue pair for a host. The reason is usually in the line before.
    next: 'Compare queue sizes with the adapter''s limits, and check the huge pages: rpc.py nvmf_get_transports; ibv_devinfo -v; grep Huge /proc/meminfo'
    joins: {rules: verbs.call-failed, within: 1s}
    tests:
      - fires: 'rdma.c:3500:nvmf_rdma_poll_group_add: *ERROR*: Failed to initialize nvmf_rdma_qpair with qpair=0x5510'
      - quiet: *fine

  - id: spdk.request-refused
    kind: protocol
    severity: error
    match:
      - '{{spdk_rdma}}(?<what>(?:Multi )?SGL length (?:\w+ )?exceeds|In-capsule (?:offset|data length) \w+ exceeds|Invalid NVMf I/O Command SGL|Data buffer split over multiple RDMA Memory Regions|No translation for ptr|Memory translation failed|connect request: no private data)'
    title: 'SPDK could not carry out a request: {what|shape}'
    explanation: The request is larger than the transport was set up for, is malformed, or lies in memory that is not registered as one region.
    next: 'Compare max_io_size and in_capsule_data_size with the host''s, and take buffers from spdk_dma_malloc: rpc.py nvmf_get_transports'
    tests:
      - fires: 'rdma.c:1700:nvmf_rdma_request_parse_sgl: *ERROR*: SGL length 0x80000 exceeds max io size 0x20000'
      - quiet: *fine

  - id: spdk.queue-failed
    kind: lost
    severity: error
    match:
      - '{{spdk_any}}CQ transport error (?:-?\d+|{{errname}})'
      - '{{spdk_any}}CQ error, abort requests after transport retry counter exceeded'
      - '{{spdk_any}}(?:ctrlr \S+ )?in failed state\.'
      - '^(?>.*?{{spdk_any}}Disconnecting host ).*due to keep alive timeout'
      - {match: '{{spdk_rdma}}(?:Fatal event received for rqpair|Failed to post WRs on|Failed to post a (?:send|recv) for|Error polling CQ|Error posting a capsule|Failure posting rdma )', fields: {transport: rdma}}
    title: SPDK lost a connection
    rdma: transport == 'rdma'
    explanation: >-
      The transport failed or the peer fell silent, and requests on the queue are aborted. Older releases say
      "transport retry counter exceeded" here whatever the real status was.
    next: Look just above for a completion status or a CM event, and read the other side's log.
    causes: {rules: [spdk.cm-error, spdk.connect-failed]}
    follows: {rules: spdk.cm-error, within: 1s}
    recovered_by: {match: '{{spdk_any}}Resetting controller successful'}
    tests:
      - fires: 'nvme_qpair.c: 800:spdk_nvme_qpair_process_completions: *ERROR*: CQ transport error -6 (No such device or address) on qpair id 3'
      - fires: 'nvme_rdma.c:1800:nvme_rdma_qpair_submit_request: *ERROR*: Failure posting rdma send for NVMf completion: 12 (Cannot allocate memory)'
      - quiet: *fine
      - fires: 'nvme_qpair.c: 477:spdk_nvme_qpair_process_completions: *ERROR*: CQ error, abort requests after transport retry counter exceeded'
      - fires: |
          [2025-03-04 10:00:00.100000] nvme_ctrlr.c:1135:nvme_ctrlr_fail: *ERROR*: [nqn.2016-06.io.spdk:cnode7, 1] in failed state.
          [2025-03-04 10:00:00.100000] bdev_nvme.c:2426:bdev_nvme_reset_ctrlr_complete: *NOTICE*: [nqn.2016-06.io.spdk:cnode7, 1] Resetting controller successful.
        outcome: recovered
      - fires: '[2025-03-04 10:00:00.100000] ctrlr.c: 172:nvmf_ctrlr_keep_alive_poll: *NOTICE*: Disconnecting host nqn.2016-06.io.spdk:host4 from subsystem nqn.2016-06.io.spdk:cnode7 due to keep alive timeout.'

  - id: spdk.queue-in-error
    kind: flush
    severity: info
    match: '{{spdk_rdma}}IBV QP#\d+ changed to: IBV_QPS_ERR'
    title: an SPDK queue pair went into the error state
    explanation: That happens at each disconnect, and after any failed completion.
    next: If the host did not disconnect, look just above for a completion status or an async event.
    tests:
      - fires: 'rdma.c: 480:spdk_nvmf_rdma_set_ibv_state: *NOTICE*: IBV QP#9 changed to: IBV_QPS_ERR'
      - quiet: *fine

  - id: spdk.flushed
    kind: flush
    severity: info
    event: verbs.completion
    when: status == 5 and library == 'SPDK'
    title: SPDK's work requests were flushed
    explanation: That happens at each disconnect, and after any failed completion. Some releases log it as an error.
    next: If the host did not disconnect, look just above for another completion status or an async event.
    tests:
      - fires: 'rdma.c:3800:spdk_nvmf_rdma_poller_poll: *ERROR*: Error on CQ 0x5510, request 0x31, type 0, status: (5): Work Request Flushed Error'
      - quiet: *fine

  - id: generic.spdk
    severity: warning
    match: '\b(?:nvme_)?rdma(?:_\w{1,24})?\.c: *\d+:\w*: \*ERROR\*: (?<message>.+)'
    fields: {shape: '{message|shape}'}
    title: 'SPDK reported: {message}'
    identity: [shape]
    fold_across: [message]
    explanation: No rule knows this message. SPDK's RDMA transport logged it as an error, but it may be harmless.
    next: Search the SPDK file that the line names for the message's fixed words.
    follows: {rules: [completion, async, resource, protocol, lost, connect, setup], within: 10s, before: 5s, inferred: true}
    joins: {rules: 'generic.*', within: 2s}
    tests:
      - fires: 'rdma.c: 90:nvmf_rdma_frob: *ERROR*: the ring would not frob'
      - fires: 'rdma.c:3700:nvmf_process_ib_event: *ERROR*: Failed to send LAST_WQE_REACHED event. rqpair 0x5510, err -12'
      - fires: 'rdma_utils.c: 400:spdk_rdma_utils_get_pd: *ERROR*: Failed to get PD'
      - quiet: 'rdma.c: 90:nvmf_rdma_dump_qpair_contents: *ERROR*: Dumping contents of queue pair (QID 2)'
