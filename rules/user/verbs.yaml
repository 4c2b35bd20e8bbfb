# libibverbs, librdmacm, their providers and tools, and what every library built on them has in common.
#
# A completion status, an async event or a failed call means the same whoever prints it. So each
# library's file turns its wordings into these events, with the field `library`, and the rules are here:
#   verbs.completion   status, and if known peer, dev, qp, vendor
#   verbs.async        code (an async-event), and if known dev, port, qp
#   verbs.call         call, and if known reason (as strerror prints it) and dev
#   verbs.no-device    if known, dev
#
# A pattern with a gap is written ^(?>.*?FIRST).*SECOND. Only the first FIRST of a line is then tried,
# which keeps the time linear in the line's length.
format: 1

define:
  verbs_reason: >-
    (?<reason>Cannot allocate memory|Bad address|Invalid argument|Connection timed out|No such device|No such file or directory|Operation not (?:permitted|supported)|Permission denied|Network is unreachable|No route to host|No data available|No space left on device|Resource temporarily unavailable|Device or resource busy|(?:Input/output|Remote I/O) error|Protocol not supported|Function not implemented|Too many open files|Cannot assign requested address|Address already in use|Connection refused|Protocol not available|Protocol error)
  # The rest of a line, with the error text if it has one.
  verbs_why: '(?:.*?{{verbs_reason}})?'
  verbs_tags: '(?:\S++(?<=[:\]]) ++){0,3}'
  # The start of a line that is no source code, and that no library with its own levels printed. It begins
  # with \A, since ^ would also match after the tags that tell whose line it is.
  verbs_plain: >-
    \A(?!.*?{{spdk_rdma}}|{{verbs_tags}}Call to ibv_){{verbs_tags}}(?!.*?(?:NCCL|UCX|libfabric:|DEBUG|INFO|printf|perror))[^"`]*?

defaults:
  rdma: true

events:
  - name: verbs.completion
    match:
      - '^Failed status [A-Za-z ]+ \((?<status>\d+)\) for wr_id'
      - '^cq completion failed status (?<status>\d+)'
    types: {status: int}
    fields: {library: libibverbs}
  - name: verbs.completion
    match: 'non-zero status: \d+ ibv_poll_cq failed, status: (?<status>\d+)'
    types: {status: int}
    fields: {library: NVSHMEM}
  - name: verbs.call
    match:
      - '(?>{{verbs_plain}}\b(?<call>ibv_reg_mr\w*|ibv_reg_dmabuf_mr|ibv_create_(?:cq|qp|srq|ah)(?:_ex)?|ibv_modify_qp|ibv_alloc_pd|ibv_open_device|fi_mr_reg\w*)(?:\(\))? failed\b).*?{{verbs_reason}}'
      - '^(?<call>rdma_create_(?:event_channel|qp|id|ep)|rdma_bind_addr|rdma_listen): {{verbs_reason}}$'
      - '(?>{{verbs_plain}}\b(?<call>rdma_create_(?:event_channel|qp|id|ep)|rdma_bind_addr|rdma_listen)(?:\(\))? failed[:,] ).*?{{verbs_reason}}'
      - '{{verbs_plain}}\b(?<call>ibv_reg_mr|ibv_create_(?:cq|qp|srq|ah)|ibv_modify_qp|ibv_alloc_pd)(?:\(\))?: {{verbs_reason}}$'
      - {match: '^Couldn''t register MR$', fields: {call: ibv_reg_mr}}
      - {match: '^(?:recv|send|rdma|start)_buf reg_mr failed$', fields: {call: ibv_reg_mr}}
      - '^(?<call>ibv_alloc_pd|ibv_create_cq|ibv_create_comp_channel) failed$'
      - {match: '^Couldn''t create CQ$', fields: {call: ibv_create_cq}}
      - {match: '^Couldn''t create QP$', fields: {call: ibv_create_qp}}
      - {match: '^Couldn''t allocate PD$', fields: {call: ibv_alloc_pd}}
      - {match: '^Failed to create AH$', fields: {call: ibv_create_ah}}
      - {match: '^Couldn''t get context for (?:the device|(?<dev>\S+))$', fields: {call: ibv_open_device}}
      - {match: '^Failed to modify QP (?:\d+ )?to (?:INIT|RTR|RTS)\b', fields: {call: ibv_modify_qp}}
    fields: {library: "{call like 'fi_*' ? 'libfabric' : 'libibverbs'}"}
    examples:
      - 'rdma_bind_addr: No such device'
      - 'ibv_modify_qp: Invalid argument'
      - "Couldn't register MR"
      - "Couldn't create CQ"
      - "Couldn't create QP"
      - 'Failed to create AH'
      - "Couldn't get context for mlx5_0"
  # NVSHMEM gives the errno before the text.
  - name: verbs.call
    match:
      - 'non-zero status: (?<errno>\d+|{{errname}}) (?!ibv_poll_cq failed, status)(?<call>ibv_\w+) failed'
      - 'non-zero status: (?<errno>\d+|{{errname}}) Error in mlx5dv_devx_obj_\w+ for (?<call>\w+)'
      - ':\d+: NULL value (?<call>ibv_\w+) failed'
    types: {errno: int}
    fields: {library: NVSHMEM, reason: "{errno == 12 ? 'Cannot allocate memory' : errno|errno}"}
    examples:
      - 'src/modules/transport/ibgda/ibgda.cpp:1640: non-zero status: 121 Error in mlx5dv_devx_obj_modify for INIT2RTR_QP with syndrome 1ffb5d'
  - name: verbs.no-device
    match:
      - '^No IB devices found$'
      - '^No RDMA devices were detected$'
      - '^IB device (?<dev>\S+) (?:not|wasn''t) found$'
      - '^Failed to get IB devices list: '
      - '^(?:librdmacm: Fatal|CMA): (?:unable to (?:get RDMA device list|open )|no RDMA devices found)'
      - '^libibverbs: Fatal: couldn''t read uverbs ABI version'
    fields: {library: libibverbs}
    examples:
      - 'No RDMA devices were detected'
      - 'IB device mlx5_9 not found'
      - 'librdmacm: Fatal: unable to get RDMA device list'
      - "libibverbs: Fatal: couldn't read uverbs ABI version."
  - name: verbs.harmless
    match: '^(?:server|client) DISCONNECT EVENT\.\.\.'
    examples:
      - 'client DISCONNECT EVENT...'

rules:
  # ---- Completions ----

  - id: verbs.completion-error
    kind: completion
    severity: error
    event: verbs.completion
    when: status > 0 and status != 5
    title: "{library}: a work request{? on {dev}}{? with {peer}} failed: {status|wc-status or status}"
    identity: [library, status]
    fold_across: [dev, peer]
    collect: {peers: '{peer}', devices: '{dev}'}
    points_to: "{status in [9, 10, 11, 13] ? 'peer' : status in [1, 2, 4, 6] ? 'host' : ''}"
    explanation: >-
      A work request completed with status {status}{?: {status|wc-status.meaning}}. That puts the queue
      pair in error and flushes the rest; an opcode or length on such a line is not valid.{? The vendor
      code {vendor} has no public meaning.}
    next:
      - "Read the log of {peer or 'the other side'} for the same moment, since a process that dies makes its peers fail."
      - >-
        {status == 12 ? 'If it never worked, compare GID index, MTU and routes, and test the pair: ib_write_bw -d DEV -x GID_INDEX PEER' :
        status == 4 ? 'Look for IOMMU faults, and with GPU memory for ACS on the PCIe switches: dmesg | grep -E "DMAR|AMD-Vi"; lspci -vvv | grep ACSCtl' :
        'Check that both sides run the same versions and agree on message sizes, and that buffers stay registered until they complete.'}
      - 'Compare drops and retries on both ends: rdma statistic show'
      - "{?If it comes only under load, check flow control and wait longer: {status == 12 ? library|library-debug.meaning : null}}"
    causes: {rules: [completion, async, flush, lost, app], within: 30m, same: []}
    tests:
      - fires: 'Failed status remote access error (10) for wr_id 2'
        title: 'libibverbs: a work request failed: remote access error'
      - fires: |
          n4:71:90 [2] net_ib.cc:900 NCCL WARN NET/IB : Got completion with error 12, opcode 1, len 9, vendor err 129
          n4:72:91 [3] p2p.cc:700 NCCL WARN NET/IB: Got completion from peer 192.0.2.5<4100> with status=IBV_WC_RETRY_EXC_ERR(12) opcode=IBV_WC_SEND(0) vendor_err=129 hca mlx5_3
        count: 2
        fields: {status: 12, peer: 192.0.2.5, dev: mlx5_3}
      - fires: '[1700000000.100000] [n4:71:0] ib_mlx5_log.c:170 UCX  DIAG  Remote access on mlx5_3:1/RoCE (synd 0x13 vend 0x88 hw_synd 0/0)'
        title: 'UCX: a work request on mlx5_3 failed: remote access error'
      - fires: '[n4:71:0:71] rc_verbs_iface.c:70   send completion with error: RNR retry counter exceeded qpn 0x31'
        title: 'UCX: a work request failed: rnr retries exceeded'
      - fires: 'libfabric:ofi_rxm:cq:rxm_cq_read_write_error():800<warn> fi_cq_readerr: err: 5, prov_err: local length error (1)'
        title: 'libfabric: a work request failed: local length error'
      - fires: '[[41,1],3][btl_openib_component.c:3500:handle_wc] from n4 to: n5 error polling HP CQ with status LOCAL LENGTH ERROR status number 1 for wr_id 31 opcode 0  vendor error 105 qp_idx 1'
        fields: {peer: n5, status: 1}
      - fires: 'Failed status-remote invalid request error (9): wr_id 3 syndrom 0x8a'
        fields: {library: perftest, status: 9}
      - fires: 'rdma.c:4000:nvmf_rdma_log_wc_status: *ERROR*: Error on CQ 0x7f10, (qp state 1) request 0x31, type RECV, status: (1): local length error'
        fields: {library: SPDK, status: 1}
      - fires: 'n4:71:90 [2] NCCL WARN NET/IBP:Got completion from peer 192.0.2.5<4100> with status=12 opcode=0 len=0 vendor err 129'
      - fires: 'Completion with error at server Failed status 10: wr_id 0 syndrom 0x88 rcnt=3'
      - fires: "n4:rank3.solver: failed recv 'local length error' (1) on mlx5_3 port 1 epid 0x31 QP 77"
        fields: {library: PSM3, status: 1}
      - fires: 'ibrc.cpp:1300: non-zero status: 7 ibv_poll_cq failed, status: 12'
        fields: {library: NVSHMEM, status: 12}
      - fires: '[n4:71:0:71] srd_iface.c:70   Fatal: Send completion (wr_id=0x1A with error: remote access error'
        fields: {library: UCX, status: 10}
      - fires: 'n4:rank3.solver: failed Send on mlx5_3 port 1 status: ''remote access error'' (10) QP 77'
        fields: {library: PSM3, status: 10}
      - quiet: &flushed 'cq completion failed status 5'

  - id: verbs.flushed
    kind: flush
    severity: warning
    event: verbs.completion
    when: status == 5 and library != 'SPDK'
    title: '{library}: work requests{? on {dev}} were flushed'
    identity: [library]
    collect: {peers: '{peer}'}
    fold_across: [dev]
    explanation: The queue pair was already in error or closing. The cause is an earlier event, here or on the peer.
    next: Find the first completion with another status, or the first async event, in the logs of all ranks.
    follows: {rules: [verbs.completion-error, verbs.queue-error], before: 60s, same: []}
    tests:
      - fires: *flushed
      - quiet: 'cq completion failed status 12'

  # ---- Async events ----

  - id: verbs.port-down
    kind: link
    severity: error
    event: verbs.async
    when: code == 10
    title: "{library}: {dev ? 'the port of ' : 'a port'}{?{dev}} went down"
    subject: '{dev}'
    explanation: >-
      The adapter reported that the link went down while the program had it open. Connections through
      it fail once their retries run out, on this host and on its peers.
    next:
      - 'See the state and how often the link fell: ibstat; grep . /sys/class/infiniband/*/ports/*/counters/link_downed'
      - Read the kernel's and the switch's log for the same moment, and check the cable and transceiver.
    points_to: fabric
    causes: {rules: [completion, flush, timeout, lost, app], within: 30m, same: [], inferred: true}
    recovered_by: {event: verbs.async, when: code == 9, same: [dev]}
    tests:
      - fires: |
          n4:71:90 [2] transport/net_ib.cc:115 NCCL WARN NET/IB : mlx5_3:1 Got async event : port error
          n4:71:90 [2] transport/net_ib.cc:115 NCCL WARN NET/IB : mlx5_3:1 Got async event : port active
        outcome: recovered
        subject: mlx5_3
      - fires: '[1700000000.100000] [n4:71:a] ib_device.c:470 UCX  WARN  IB Async event on mlx5_3: port error on port 1'
      - fires: |
          The OpenFabrics stack has reported a network error event.  Open MPI
            Error number:      10 (IBV_EVENT_PORT_ERR)
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN NET/IB : mlx5_3:1 Got async error event: port error'
      - quiet: &active 'n4:71:90 [2] NCCL WARN NET/IB : mlx5_3:1 Got non-fatal async event: port active(9)'

  - id: verbs.device-fatal
    kind: adapter
    severity: critical
    event: verbs.async
    when: code == 8
    title: "{library}: {dev or 'the adapter'} reported a fatal error"
    subject: '{dev}'
    explanation: The adapter failed, was reset or was removed, and all its queues are lost. Only the kernel's log says why.
    next: 'Read the kernel''s log on that host: dmesg -T | grep -iE "mlx|health|fatal|AER"'
    points_to: adapter
    tests:
      - fires: 'n4:71:90 [2] NCCL WARN NET/IB : mlx5_3:1 async fatal event: local catastrophic error'
      - fires: '[2026-03-03 09:14:07.104233] rdma.c:3771:nvmf_process_ib_event: *ERROR*: Device Fatal event[local catastrophic error] received on mlx5_0. device: 0x55d0c8a3e2f0'
        title: 'SPDK: mlx5_0 reported a fatal error'
      - quiet: *active

  - id: verbs.queue-error
    kind: async
    severity: error
    event: verbs.async
    # Open MPI's banner may be cut off before its number.
    when: >-
      code in [0, 1, 2, 3, 7, 14, 19] or (not code and (text like '*error*' or library == 'Open MPI'))
    title: "{library}: {dev or 'an adapter'} reported: {code|async-event or text or 'an error'}"
    identity: [library, code]
    collect: {devices: '{dev}'}
    fold_across: [dev]
    explanation: 'The adapter raised an async event{?: {code|async-event.meaning}}. Connections that it affects will fail.'
    next:
      - Read the peer's log for a completion error at the same moment.
      - 'Look for the adapter''s own report and for IOMMU faults: dmesg -T | tail -50'
    causes: {rules: [completion, app], within: 30m, same: []}
    tests:
      - fires: 'n4:71:90 [2] NCCL WARN NET/IB : mlx5_3:1 async fatal event on QP (0x7f10): local access violation work queue error'
        title: 'NCCL: mlx5_3 reported: qp access error'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN NET/IB : mlx5_3:1 async fatal event on CQ (0x7f10) handle=3 cqe=255: CQ error'
        title: 'NCCL: mlx5_3 reported: cq error'
      - fires: |
          n4:71:90 [2] net_ib.cc:100 NCCL WARN NET/IB : mlx5_3:1 async fatal event on QP (0x7f10) qpn=77 handle=4 send_cq=3 recv_cq=3 state=6 sq_psn=9 rq_psn=2: local work queue catastrophic error
          n4:71:90 [2] net_ib.cc:100 NCCL WARN NET/IB : mlx5_4:1 async fatal event on QP (0x7f20): local work queue catastrophic error
        count: 2
        title: 'NCCL: an adapter reported: qp fatal error'
      - quiet: *active

  - id: verbs.port-changed
    severity: info
    if_cause: warning
    event: verbs.async
    when: code in [11, 12, 13, 17, 18]
    title: '{library}: the port{? of {dev}} changed: {code|async-event}'
    identity: [code]
    fold_across: [dev]
    explanation: 'The adapter raised an async event: {code|async-event.meaning}. That is harmless unless a connection used the old value.'
    next: 'If connections fail next, see what changed: ip monitor address (RoCE), or the subnet manager''s log'
    causes: {rules: [completion, verbs.path-failed], inferred: true}
    tests:
      - fires: 'n4:71:90 [2] NCCL WARN NET/IB : mlx5_3:1 GID table changed'
      - quiet: *active

  # ---- Calls ----

  - id: verbs.registration-failed
    kind: resource
    severity: error
    event: verbs.call
    when: (call like '*reg*_mr*' and not (call like '*dereg*')) or call like 'fi_mr_reg*'
    title: '{library} could not register memory{?: {reason}}'
    identity: [library]
    explanation: >-
      The kernel would not pin or map a buffer for the adapter. For GPU memory ("Bad address", "Invalid
      argument") that usually means that neither nvidia-peermem nor dma-buf is available, or that the GPU's
      BAR1 is full. For host memory, suspect the locked-memory limit or a mapping that cannot be pinned.
    next:
      - 'For GPU memory: lsmod | grep -E "nvidia_peermem|nv_peer_mem"; nvidia-smi -q | grep -A3 BAR1'
      - 'For host memory, inside the job or container: ulimit -l'
      - 'Look for the driver''s reason: dmesg | tail'
    points_to: host
    tests:
      - fires: 'worker: ibv_reg_mr() failed: Bad address'
      - fires: 'fi_mr_regattr failed: Bad address'
        title: 'libfabric could not register memory: Bad address'
      - fires: '[1700000000.100000] [n4:71:0] rcache.c:900 UCX  WARN  failed to register region 0x5510 [0x7f00..0x7f80]: Input/output error'
      - fires: 'recv_buf reg_mr failed'
      - fires: '[NCCL-bench] worker: ibv_reg_mr() failed: Bad address'
      - fires: 'Last error: Call to ibv_reg_mr failed with error Bad address'
      - fires: 'Call to ibv_reg_mr failed with error Bad address'
        fields: {library: NCCL}
      - quiet: '[1700000000.100000] [n4:71:0] ib_device.c:100 UCX  ERROR ibv_dereg_mr() failed: Invalid argument'
      - quiet: 'libfabric:71:1700000000::efa:domain:efa_hmem_info_init_cuda():170<warn> Failed to register CUDA buffer with the EFA device, FI_HMEM transfers that require peer to peer support will fail.'
      - quiet: 'fprintf(stderr, "ibv_reg_mr failed: Bad address");'

  - id: verbs.path-failed
    kind: unreachable
    severity: error
    event: verbs.call
    when: call like '*modify_qp*' or call like '*create_ah*' or call like '*RTR_QP*'
    title: '{library} could not set up a path to its peer: {call} failed{? on {dev}}{?: {reason}}'
    identity: [library, reason]
    fold_across: [dev]
    explanation: >-
      On RoCE, the move to RTR and a new address handle resolve the peer's MAC address, so a timeout or an
      unreachable network means no route or no ARP answer from the chosen GID. "Invalid argument" or "No
      such device" usually means a wrong GID index, or InfiniBand on one side and Ethernet on the other.
    next:
      - 'Compare link layer and GIDs on both hosts: ibv_devinfo -v | grep -E "hca_id|link_layer|GID"'
      - 'Ping the peer from that port''s interface: ping -I NETDEV PEER'
      - Name the device and GID index (NCCL_IB_HCA and NCCL_IB_GID_INDEX, UCX_NET_DEVICES and UCX_IB_GID_INDEX, NVSHMEM_HCA_LIST and NVSHMEM_IB_GID_INDEX, or -d and -x).
    tests:
      - fires: 'Failed to modify QP 311 to RTR'
      - fires: '[1700000000.100000] [n4:71:0] ib_device.c:1200 UCX  ERROR   ibv_create_ah(dlid=0 sl=0 port=1) for RC DEVX QP connect on mlx5_3 failed: No route to host'
        fields: {dev: mlx5_3, reason: No route to host}
      - fires: 'ib_device.c:1200 UCX ERROR ibv_create_ah(dlid=0 sl=0) on mlx5_3 failed: Invalid argument'
      - fires: 'ibrc.cpp:400: non-zero status: 101 ibv_modify_qp failed'
        title: 'NVSHMEM could not set up a path to its peer: ibv_modify_qp failed: ENETUNREACH'
      - fires: '[1700000000.100000] [n4:71:0] ib_device.c:100 UCX  ERROR mlx5dv_devx_obj_modify(opcode=0x503) failed, syndrome 0x1a2b: Remote I/O error'
        fields: {call: INIT2RTR_QP}
      - fires: '[1700000000.100000] [n4:71:0] ib_device.c:100 UCX  ERROR mlx5dv_devx_obj_modify(503) failed, syndrome 0: Invalid argument'
      - fires: '[1700000000.100000] [n4:71:0] ib_device.c:100 UCX  ERROR Failed to modify TM control QP to RTR: Invalid argument'
      - fires: 'rdma_provider_mlx5_dv.c:  90:rdma_mlx5_dv_init_qpair: *ERROR*: ibv_modify_qp(IBV_QPS_RTR) failed, rc 110'
        fields: {library: SPDK}
      - fires: '[n4][[41,1],3][btl_openib_connect_udcm.c:1100:udcm_rc_qp_to_rts] error modifing QP 0x7f10 to RTS errno says Invalid argument'
      - quiet: &other 'Couldn''t allocate PD'

  - id: verbs.call-failed
    kind: setup
    severity: error
    event: verbs.call
    when: >-
      call like '*dereg*' or not (call like '*reg*_mr*' or call like 'fi_mr_reg*' or
      call like '*modify_qp*' or call like '*create_ah*' or call like '*RTR_QP*')
    title: '{library}: {call} failed{? on {dev}}{?: {reason}}'
    identity: [library, call]
    fold_across: [dev]
    explanation: >-
      The driver refused the call. {call has '*destroy* *dereg* *dealloc* *close* *free*' ?
      'A release fails while something still uses the object, or once the adapter has failed.' :
      call like '*_post_*' ? 'A post fails when the queue is full, or the request does not fit the queue.' :
      'While queues are being created, the usual reasons are a size or feature that the device lacks, the
      locked-memory limit, and device files that a container does not have.'}
    next:
      - 'Look for the driver''s reason: dmesg | tail'
      - 'Check limits and access inside the job: ibv_devinfo -v; ulimit -l; ls -l /dev/infiniband'
      - '{?Log more: {library|library-debug}}'
    tests:
      - fires: *other
      - fires: 'store: rdma_create_id() failed: No such device'
        fields: {call: rdma_create_id}
      - fires: 'rdma.c: 700:nvmf_rdma_resize_cq: *ERROR*: RDMA CQ resize failed: errno 22: Invalid argument'
      - fires: 'rdma.c:2700:nvmf_rdma_listen: *ERROR*: spdk_rdma_cm_bind_addr() failed'
      - fires: '[n4:71:0:71] rc_verbs_ep.c:48   Fatal: ibv_post_send() returned 12 (Cannot allocate memory)'
        fields: {library: UCX, call: ibv_post_send}
      - fires: '[n4:71:0:71]    ud_verbs.c:690  Fatal: ibv_post_recv() returned 22: Invalid argument'
        fields: {library: UCX, call: ibv_post_recv}
      - fires: '[n4:71:0:71] rc_verbs_iface.c:175  Fatal: ibv_post_srq_recv() returned 12: Cannot allocate memory'
        fields: {library: UCX, call: ibv_post_srq_recv}
      - fires: '[1700000000.100000] [n4:71:0]        ib_verbs.h:143  UCX  WARN  ibv_destroy_qp() failed: Device or resource busy'
        fields: {library: UCX, call: ibv_destroy_qp}
      - fires: '[1700000000.100000] [n4:71:0]        ib_verbs.h:153  UCX  WARN  ibv_destroy_srq() failed: Device or resource busy'
        fields: {library: UCX, call: ibv_destroy_srq}
      - fires: '[1700000000.100000] [n4:71:a]       ib_device.c:362  UCX  WARN  ibv_get_async_event() failed: Input/output error'
        fields: {library: UCX, call: ibv_get_async_event}
      - fires: '[1700000000.100000] [n4:71:0] ib_device.c:100 UCX  ERROR ibv_query_port() returned 22: Invalid argument'
      - fires: '[1700000000.100000] [n4:71:0] ib_device.c:100 UCX  ERROR ibv_dereg_mr() failed: Invalid argument'
        title: 'UCX: ibv_dereg_mr failed: Invalid argument'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN Call to ibv_dereg_mr failed with error Cannot allocate memory'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN ibv_post_send() failed with error Cannot allocate memory, Bad WR 0x7f10, First WR 0x7f10'
        fields: {library: NCCL, call: ibv_post_send}
      - fires: 'ibgda.cpp:900: NULL value ibv_create_srq failed.'
        fields: {library: NVSHMEM}
      - fires: 'ibv_create_cq failed'
      - fires: 'rdma.c:2500:nvmf_rdma_create: *ERROR*: rdma_create_event_channel() failed, No such device'
        fields: {library: SPDK}
        count: 1
      - fires: |
          The OpenFabrics (openib) BTL failed to initialize while trying to
          create an internal queue.  This typically indicates a failed
            Function:    ibv_create_srq()
        title: 'Open MPI: ibv_create_srq failed'
      - quiet: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN Call to ibv_open_device failed'
      - quiet: 'ibrc.cpp:1300: non-zero status: 7 ibv_poll_cq failed, status: 12'
      - quiet: 'Couldn''t register MR'

  # ---- Installation ----

  - id: verbs.no-device
    kind: config
    severity: error
    event: verbs.no-device
    title: '{library} found no usable RDMA device{? named {dev}}'
    identity: [library]
    explanation: >-
      A program sees a device only if the kernel driver and ib_uverbs are loaded, the provider library is
      installed, and /dev/infiniband is within its reach.
    next:
      - 'Compare the kernel''s list with the library''s: rdma link; ibv_devices'
      - 'If only the kernel has it: modprobe -a ib_uverbs rdma_ucm; ls -l /dev/infiniband; install ibverbs-providers'
    points_to: configuration
    joins: {rules: verbs.no-device, within: 10s}
    tests:
      - fires: 'Failed to get IB devices list: Function not implemented'
      - quiet: 'puts("No IB devices found");'

  - id: verbs.no-provider
    kind: config
    severity: warning
    if_cause: error
    match:
      - 'libibverbs: Warning: no userspace device-specific driver found for (?<what>\S+)'
      - 'libibverbs: Warning: couldn''t load driver ''(?<what>[^'']*mlx5[^'']*)'''
      - 'libibverbs: Warning: couldn''t open config directory ''(?<what>[^'']+)'''
    title: 'libibverbs could not load a provider{? ({what})}'
    fold_across: [what]
    collect: {providers: '{what}'}
    explanation: >-
      Each adapter needs its provider library, from the same build as libibverbs; without it the adapter is
      invisible. This is harmless if the program does not need that adapter.
    next:
      - 'See whether your adapter is listed: ibv_devices'
      - 'Install providers that match, and remove stale entries: ls /etc/libibverbs.d'
    points_to: configuration
    causes: &hides {rules: [verbs.no-device, nccl.no-rdma, ucx.not-available, openmpi.port-unusable]}
    tests:
      - fires: 'libibverbs: Warning: no userspace device-specific driver found for /sys/class/infiniband_verbs/uverbs3'
      - fires: |
          libibverbs: Warning: no userspace device-specific driver found for /sys/class/infiniband_verbs/uverbs3
          libibverbs: Warning: no userspace device-specific driver found for /sys/class/infiniband_verbs/uverbs4
        count: 2
        title: 'libibverbs could not load a provider'
      - quiet: 'libibverbs: version 1.14'
      - fires: "libibverbs: Warning: couldn't load driver 'libmlx5-rdmav34.so': libmlx5-rdmav34.so: cannot open shared object file: No such file or directory"
      - fires: "libibverbs: Warning: couldn't open config directory '/etc/libibverbs.d'."

  # Vendor stacks leave the distribution's entries behind. They all ship mlx5, so its absence is above.
  - id: verbs.stale-provider
    kind: config
    severity: info
    if_cause: warning
    match: 'libibverbs: Warning: couldn''t load driver ''(?![^'']*mlx5)(?<what>[^'']+)'''
    title: 'libibverbs lists a provider that is not installed{? ({what})}'
    fold_across: [what]
    collect: {providers: '{what}'}
    explanation: libibverbs tries each provider that /etc/libibverbs.d names. A missing one matters only on a host with that adapter.
    next: 'If ibv_devices lists your adapter, remove the stale entry; if not, install the provider: ls /etc/libibverbs.d'
    points_to: configuration
    causes: {rules: [verbs.no-device, verbs.no-provider]}
    tests:
      - fires: "libibverbs: Warning: couldn't load driver 'libqedr-rdmav34.so': libqedr-rdmav34.so: cannot open shared object file"
        severity: info
      - fires: |
          libibverbs: Warning: couldn't load driver 'qedr': libqedr-rdmav2.so: cannot open shared object file
          No IB devices found
        severity: warning
      - quiet: "libibverbs: Warning: couldn't load driver 'libmlx5-rdmav34.so': libmlx5-rdmav34.so: cannot open shared object file"

  - id: verbs.abi-mismatch
    kind: config
    severity: error
    match:
      - 'libibverbs: Warning: Driver (?<provider>\S+) does not support the kernel ABI of'
      - 'libibverbs: Fatal: kernel ABI version \d+ doesn''t match'
      - '^librdmacm: (?:Fatal: )?kernel ABI version \d+ doesn''t match'
      - 'lib(?:ibverbs|rdmacm|mlx[45]|efa)\.so[.\d]*: version .(?<symbols>(?:IBVERBS|RDMACM|MLX[45]|EFA)_[\w.]+). not found'
    title: 'the RDMA libraries do not match the kernel or each other{? ({provider or symbols})}'
    fold_across: [provider, symbols]
    explanation: >-
      The library, its providers and the kernel driver come from different stacks. That is common with a
      vendor's OFED on the host and a distribution's libraries in a container.
    next: 'See which are in use, then install one stack: ldd $(which ibv_devinfo); modinfo -n ib_uverbs'
    points_to: configuration
    causes: *hides
    tests:
      - fires: 'libibverbs: Warning: Driver bnxt_re does not support the kernel ABI of 6 (supports 1 to 1) for device /sys/class/infiniband/bnxt_re2'
      - quiet: 'libibverbs: version 1.14'
      - fires: "libibverbs: Fatal: kernel ABI version 7 doesn't match library version 6."
      - fires: "librdmacm: Fatal: kernel ABI version 5 doesn't match library version 4."
      - fires: "ib_write_bw: /lib64/libmlx5.so.1: version `MLX5_1.24' not found (required by ib_write_bw)"

  - id: verbs.fork-unsafe
    kind: config
    severity: warning
    match:
      - 'libibverbs: Warning: fork\(\)-safety requested but init failed'
      - '^(?:A|An MPI) process has executed an operation involving a call to'
      - '^(?>.*?UCX +WARN ).*ibv_fork_init\(\) (?:failed|was disabled or failed)'
    title: a process may fork while it has registered memory
    explanation: >-
      Before Linux 5.12, a write after fork can move a registered page away from the adapter, which corrupts
      data silently.
    next: 'Turn on fork protection, or use a newer kernel: RDMAV_FORK_SAFE=1'
    points_to: application
    tests:
      - fires: 'libibverbs: Warning: fork()-safety requested but init failed'
      - fires: 'A process has executed an operation involving a call to the'
      - quiet: 'RDMAV_FORK_SAFE=1'
      - fires: '[1700000000.100000] [n4:71:0] ib_md.c:860  UCX  WARN  IB: ibv_fork_init() was disabled or failed, yet a fork() has been issued.'

  - id: verbs.connect-failed
    kind: connect
    severity: error
    match:
      - '^cma event RDMA_CM_EVENT_(?<event>\w+), error (?<status>-?\d+|{{errname}})'
      - '^(?:udaddy|cmatose|mckey): event: RDMA_CM_EVENT_(?<event>\w+), error: (?<status>-?\d+|{{errname}})'
      - '^Event: RDMA_CM_EVENT_(?<event>\w+); error: (?<status>-?\d+|{{errname}})'
      - '^Unexpected CM event bl blka (?<number>\d+)'
      - '^(?:unexpected CM event|bad event waiting for connect request) (?<number>\d+)$'
      - '^Received \d+ times (?<event>ADDR_ERROR)'
      - '^(?:Function )?rdma_(?:resolve_addr|resolve_route|connect|accept) failed$'
      - '(?>{{verbs_plain}}\brdma_(?:getaddrinfo|resolve_addr|resolve_route|connect)\().*\)(?: failed)?[:,] {{verbs_reason}}'
      - '{{verbs_plain}}\brdma_(?:getaddrinfo|resolve_addr|resolve_route|connect) failed[:,] {{verbs_reason}}'
      - '{{ucx_error_line}}.*\berror event RDMA_CM_EVENT_(?<event>\w+)(?:\. status = |, event status (?:[A-Z][\w /-]*\()?)(?<status>-?\d+|{{errname}})'
      - '{{libfabric_warn}}CM error event RDMA_CM_EVENT_(?<event>\w+), status (?<status>-?\d+|{{errname}})'
      - '^rdma_(?:getaddrinfo|resolve_addr|resolve_route|connect|accept): {{verbs_reason}}$'
    title: 'an rdma_cm connect failed{?: {event or reason}}{? (event {number})}{?, status {status}}'
    identity: [event]
    explanation: >-
      ADDR_ERROR, ROUTE_ERROR and "No such device" mean that the address is not reachable through an RDMA
      device, and UNREACHABLE that the request got no answer. REJECTED with status 8
      (-111 on iWARP) means that nothing listens there.
    next:
      - 'Check that the route uses an RDMA interface: ip route get PEER; rdma link'
      - 'On the server, list the listeners: rdma resource show cm_id'
    tests:
      - fires: 'cma event RDMA_CM_EVENT_REJECTED, error 8'
      - fires: 'Received 10 times ADDR_ERROR'
      - fires: 'store: rdma_getaddrinfo(node=192.0.2.5, service=7471): No such device'
      - fires: '[1700000000.100000] [n4:71:0] rdmacm_cm.c:800 UCX  ERROR [cep 0x5510 192.0.2.4:0->192.0.2.5:7471 client] got error event RDMA_CM_EVENT_UNREACHABLE, event status Connection timed out (-110)'
        fields: {event: UNREACHABLE, status: '-110'}
      - fires: '[1700000000.100000] [n4:71:0] rdmacm_cm.c:100 UCX  ERROR [cep 0x5510 client] got error event RDMA_CM_EVENT_UNREACHABLE, event status -110'
        fields: {status: '-110'}
      - quiet: 'cma_event type RDMA_CM_EVENT_ESTABLISHED cma_id 0x5581 (parent)'
      - fires: 'cmatose: event: RDMA_CM_EVENT_REJECTED, error: 8'
      - fires: 'Event: RDMA_CM_EVENT_UNREACHABLE; error: -110.'
      - fires: 'Unexpected CM event bl blka 8'
      - fires: 'unexpected CM event 1'
      - fires: 'Function rdma_connect failed'
      - fires: 'rdma_resolve_addr failed: No such device'
      - fires: 'libfabric:71:1700000000::verbs:ep_ctrl:vrb_eq_cm_process_event():751<warn> CM error event RDMA_CM_EVENT_UNREACHABLE, status -110'
      - fires: 'rdma_resolve_addr: No such device'

  - id: verbs.tool-failed
    kind: app
    severity: error
    match:
      - '^wait for (?:CONNECTED|RDMA_\w+) state (?!10$)\d+$'
      - '^waiting for addr/route resolution state \d+'
      - '^wait for CONNECT_REQUEST state \d+$'
      - '^(?:rping client|setup_qp|rping_setup_buffers) failed: (?:-?\d+|{{errname}})$'
      - '^poll CQ failed -?\d+$'
      - '^Couldn''t connect to remote QP'
      - '^Couldn''t (?:read|read/write|send) (?:remote|local) address$'
    title: an RDMA test program gave up
    explanation: rping or a pingpong test stopped early. The reason is just above, or in the other side's output.
    next: 'Read both sides'' output; on RoCE, give the pingpong tests a GID index: -g INDEX'
    tests:
      - fires: 'wait for CONNECTED state 4'
      - fires: 'rping client failed: -1'
      - fires: 'wait for CONNECT_REQUEST state 11'
      - quiet: 'ethernet_read_keys: Couldn''t read remote address'
      - quiet: 'wait for RDMA_READ_ADV state 10'
      - fires: 'waiting for addr/route resolution state 11'
      - fires: 'poll CQ failed -2'
      - fires: "Couldn't connect to remote QP"
      - fires: "Couldn't read/write remote address"

  # ---- Programs that no rule knows ----

  - id: generic.work-request
    kind: completion
    severity: warning
    match: >-
      (?>{{verbs_plain}}(?i:fail|error|status))[^"`]*?[:=(,] ?(?<text>transport retry counter exceeded|RNR retry counter exceeded|local protection error|local length error|local QP operation error|remote access error|remote invalid request error|remote operation error)
    fields: {status: '{text|lower|wc-status-text}'}
    title: 'a program reported a failed work request: {text}'
    identity: [status]
    explanation: 'No rule knows this message, but it quotes a completion status of libibverbs{?: {status|wc-status.meaning}}.'
    next:
      - Read the other side's log for the same moment.
      - 'Test the pair of hosts alone: ib_write_bw -d DEV -x GID_INDEX PEER'
    follows: {rules: [adapter, link, completion, async], before: 2s, inferred: true}
    tests:
      - fires: 'E0303 09:14:07 pool.cpp:90] slice failed (peer 192.0.2.5): transport retry counter exceeded'
      - quiet: 'what does the error transport retry counter exceeded mean?'
      - quiet: 'Failed status remote access error (10) for wr_id 2'
