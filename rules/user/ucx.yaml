# UCX. Its DIAG and DEBUG levels tell of errors that it handles, and so are left alone,
# except for failed completions: an error handler lowers those to DIAG.
format: 1

define:
  # A paste into HTML leaves one blank of the two.
  ucx_error: '(?:UCX  ERROR|UCX ERROR) ++'
  ucx_error_line: '^(?>.*?{{ucx_error}})'
  ucx_warn: '(?:UCX  WARN|UCX WARN) ++'
  # A reset at DIAG may be no more than the peer closing.
  ucx_not_closing: '^(?>.*?UCX +)(?!DIAG .*''Connection reset)'
  ucx_call: '(?:(?<dev>\w+): )?(?<call>(?:ibv|mlx5dv|rdma)_\w+)(?:\([^()]*\))?'
  # A fatal message has no level: only [host:pid:thread:tid] and the file.
  ucx_thread: '\[[^][\s:]+:\d+:\w+:\d+\] +'
  ucx_bad: '(?:UCX +(?:ERROR|WARN|FATAL|DIAG) +|\.(?:[ch]|inl): ?\d+ +(?:UCX )?(?:Fatal: )?)'

defaults:
  rdma: true

events:
  - name: verbs.completion
    match:
      - match: '{{ucx_bad}}(?!UCX)[A-Z][\w -]{1,60} on (?<dev>\w++):(?<port>\d++)\S* \(synd (?<synd>0x\w+) vend (?<vendor>0x\w+)'
        then: '\b(?:RC|UD|DCI?) QP (?<qp>0x[0-9a-f]+) wqe\['
        fields: {status: '{synd|syndrome-status or 21}'}
      - match: '^(?>.*?Error on QP (?<qp>0x[0-9a-f]+) wqe\[\d+\]: ).*\(synd (?<synd>0x\w+) vend (?<vendor>0x\w+)'
        fields: {status: '{synd|syndrome-status or 21}'}
      - match: '{{ucx_bad}}(?:[Ss]end|[Rr]eceive) completion(?:\[\d+\]| \(wr_id=\w+)? with error(?: on (?<dev>\w++)\S*)?: (?<text>[A-Za-z ]+? (?:error|exceeded|Error))'
        fields: {status: '{text|lower|wc-status-text or 21}'}
    types: {synd: int}
    fields: {library: UCX}
    examples:
      - |
        [n4:71:0:71] ib_mlx5_log.c:178  Transport retry count exceeded on mlx5_0:1/IB (synd 0x15 vend 0x81 hw_synd 0/0)
        [n4:71:0:71] ib_mlx5_log.c:178  RC QP 0x19c wqe[3]: SEND --e [inl len 10]
      - '[1700000000.100000] [n4:71:0] ib_mlx5_log.c:107  UCX  ERROR Error on QP 0x19c wqe[3]: Transport retry count exceeded (synd 0x15 vend 0x81) opcode SEND'
  - name: verbs.async
    match: 'IB Async event on (?<dev>\w+): (?<text>[A-Za-z_ ]+?)(?: on (?:QPN (?<qp>0x\w+)|port (?<port>\d+)|\w+.*))?$'
    fields: {library: UCX, code: '{text|lower|async-event-text}'}
  - name: verbs.call
    match:
      # Opcode 0x503 moves a queue pair to RTR. The first pattern that matches wins.
      - {match: '{{ucx_error}}mlx5dv_devx_(?:obj|qp)_modify\((?:opcode=0x)?503\) failed{{verbs_why}}', fields: {call: INIT2RTR_QP}}
      - '{{ucx_error_line}}(?:(?<dev>\w+): )?(?>.*?\b(?<call>(?:ibv|mlx5dv|rdma)_\w+)\b).*?(?: on (?<before>[a-z]\w*\d))? failed(?: on (?<after>[a-z]\w*\d))?{{verbs_why}}'
      - '{{ucx_error}}{{ucx_call}} returned{{verbs_why}}'
      - '{{ucx_warn}}{{ucx_call}} (?:of )?(?:failed|returned){{verbs_why}}'
      - '{{ucx_thread}}[\w.]+:\d+ +Fatal: {{ucx_call}} (?:failed|returned){{verbs_why}}'
      - {match: '{{ucx_error_line}}.*failed to create (?:\w+ ){0,2}QP\b{{verbs_why}}', fields: {call: ibv_create_qp}}
      - {match: '{{ucx_error}}(?:error connecting QP|error modifying (?:DCI )?QP to|modify qp \w+ to state \d+ failed|[Ff]ailed to modify (?:\w+ ){0,2}QP){{verbs_why}}', fields: {call: ibv_modify_qp}}
      - {match: '{{ucx_warn}}failed to register region\b{{verbs_why}}', fields: {call: ibv_reg_mr}}
    fields: {library: UCX, dev: '{dev or before or after}'}
    examples:
      - '[1700000000.100000] [n4:71:0] ib_iface.c:1256 UCX  ERROR mlx5_0: iface 0x1c4a2d0 failed to create UD QP TX wr:256 sge:6 inl:64 resp:0 RX wr:4096 sge:1 resp:0 failed: Invalid argument'
  # UCX goes on without its monitoring file system, and without TCP devices.
  - name: ucx.harmless
    match:
      - '\bvfs_\w+\.c:\d+ +{{ucx_error}}'
      - '{{ucx_error}}(?:scandir|opendir)\(/sys/class/net\) failed'
    examples:
      - '[1700000000.100000] [n4:71:0] vfs_obj.c:176  UCX  ERROR failed to allocate vfs_node'
      - '[1700000000.100000] [n4:71:0] tcp_iface.c:962  UCX  ERROR scandir(/sys/class/net) failed: No such file or directory'

rules:
  - id: ucx.endpoint-failed
    kind: lost
    severity: error
    match:
      - '{{ucx_not_closing}}.*error ''(?<what>[^'']+)'' on (?<lane>\S+) will not be handled'
      - '{{ucx_not_closing}}.*error ''(?<what>[^'']+)'' (?:occurred on wireup )?will not be handled for ep \S+(?: - (?<lane>\S+))?'
      - 'UCX +ERROR +Error (?<what>[A-Z][\w /]{1,60}) was not handled for ep \S+(?: - (?<lane>\S+))?'
      - '^(?>.*?Fatal: (?<lane>UD) endpoint \S+ to ).*unhandled (?<what>timeout) error'
      - 'Fatal: transport error: (?<what>[A-Z][\w /]+)'
    title: 'UCX lost an endpoint{? on {lane}}: {what}'
    identity: [what]
    rdma: not (lane like 'tcp*')
    fold_across: [lane]
    explanation: >-
      A connection failed and the program has no handler for that, so UCX ends it. A timeout or reset
      means that the peer's process is gone, or that the fabric drops its packets.
    next:
      - Find the rank that failed first, and check its host for an out-of-memory kill.
      - 'Test the pair of hosts alone: ucx_perftest on one, ucx_perftest PEER -t tag_bw on the other'
    follows: {rules: verbs.completion-error, before: 60s}
    tests:
      - fires: '[n4:71:0:71]       ud_ep.c:278  Fatal: UD endpoint 0x2210 to <no debug data>: unhandled timeout error'
      - fires: '[1700000000.100000] [n4:71:0] ucp_worker.c:100 UCX  ERROR error ''Endpoint timeout'' will not be handled for ep 0x7f00 - rc_mlx5/mlx5_3:1 since no error callback is installed'
        fields: {lane: "rc_mlx5/mlx5_3:1"}
      - fires: '[1700000000.100000] [n4:71:0] ucp_ep.c:100 UCX  DIAG  ep 0x7f00: error ''Endpoint timeout'' on rc_mlx5/mlx5_3:1 will not be handled since no error callback is installed'
      - quiet: '[1700000000.100000] [n4:71:0] ucp_ep.c:100 UCX  DIAG  ep 0x7f00: error ''Connection reset by remote peer'' on tcp/eth0 will not be handled since no error callback is installed'
      - quiet: &fine '[1700000000.100000] [n4:71:0]  ib_md.c:300  UCX  DEBUG ibv_reg_mr(address=0x7f00, length=64) failed: Bad address'
      - fires: '[1700000000.100000] [n4:71:0] ucp_worker.c:400  UCX  ERROR Error Endpoint timeout was not handled for ep 0x7f10c2a40000 - rc/mlx5_0:1'
      - fires: '[n4:71:0:71]    ud_iface.c:729  Fatal: transport error: Endpoint timeout'

  - id: ucx.not-available
    kind: config
    severity: warning
    match: '^(?>.*?{{ucx_warn}})(?<what>(?:network )?devices?|transports?) (?<names>''.*?'') (?:is|are) not available'
    title: 'UCX cannot use the {what} {names}'
    rdma: names like '*mlx*' or names like '*rc*' or names like '*ib*' or names like '*dc*' or names like '*ud*'
    explanation: UCX_NET_DEVICES or UCX_TLS names something that this host lacks, whose port is down, or that this build does not support.
    next: 'List what UCX can use: ucx_info -d | grep -E "Transport|Device"; ibstat'
    points_to: configuration
    causes: {rules: ucx.unreachable}
    joins: {rules: ucx.not-available, within: 10s}
    tests:
      - fires: '[1700000000.100000] [n4:71:0] ucp_context.c:1080 UCX  WARN  network device ''mlx5_7:1'' is not available, please use one or more of: ''eth0''(tcp)'
      - quiet: *fine

  - id: ucx.unreachable
    kind: unreachable
    severity: error
    match:
      - '{{ucx_error}}no [a-z -]+ transport to '
      - '{{ucx_error}}[Nn]o usable transports/devices'
    title: UCX has no transport that reaches its peer
    rdma: false
    explanation: The two sides share no transport with the features needed. The line lists why each was ruled out.
    next: 'Compare both hosts, and their UCX_TLS and UCX_NET_DEVICES: ucx_info -d'
    points_to: configuration
    tests:
      - fires: '[1700000000.100000] [n4:71:0] select.c:630  UCX  ERROR   no active messages transport to <no debug data>: self/memory - Destination is unreachable'
      - quiet: *fine
      - fires: '[1700000000.100000] [n4:71:0] ucp_context.c:1518 UCX  ERROR no usable transports/devices (asked rc on network:mlx5_9:1 )'

  - id: ucx.tcp-failed
    kind: unreachable
    severity: error
    match: '{{ucx_error}}connect\(fd=\d+, dest_addr=(?<peer>\S+):\d+\) failed{{verbs_why}}'
    title: 'UCX could not make a TCP connection{? to {peer}}{?: {reason}}'
    identity: [reason]
    collect: {peers: '{peer}'}
    rdma: false
    fold_across: [peer]
    explanation: >-
      UCX's TCP transport offers every interface, including container bridges that other hosts cannot reach.
      If the address is the right one, the peer's process had ended or a firewall is in the way.
    next: 'Name the devices to use: UCX_NET_DEVICES=mlx5_0:1, or for TCP, UCX_NET_DEVICES=NETDEV'
    tests:
      - fires: '[1700000000.100000] [n4:71:0] sock.c:320 UCX  ERROR   connect(fd=31, dest_addr=192.0.2.5:40100) failed: No route to host'
        fields: {peer: 192.0.2.5}
      - fires: |
          [1700000000.100000] [n4:71:0] sock.c:100 UCX  ERROR connect(fd=31, dest_addr=192.0.2.5:40100) failed: No route to host
          [1700000000.100000] [n4:71:0] sock.c:100 UCX  ERROR connect(fd=31, dest_addr=192.0.2.6:40100) failed: No route to host
        count: 2
        title: 'UCX could not make a TCP connection: No route to host'
      - quiet: *fine

  - id: ucx.port-misconfigured
    kind: config
    severity: error
    match: '{{ucx_error_line}}.*?(?<what>there is no valid pkey|unable to find specified pkey|failed to find a gid which matches|Couldn''t enable GPUDirect RDMA)'
    title: 'UCX cannot use the adapter as configured: {what}'
    identity: [what]
    explanation: The port or host lacks the partition key, the RoCE subnet or the GPU support that UCX needs or was told to use.
    next:
      - 'Compare the settings with the port: env | grep ^UCX_IB; grep -v 0x0000 /sys/class/infiniband/*/ports/*/pkeys/*; ibv_devinfo -v | grep GID'
      - 'For GPU memory: lsmod | grep -E "nvidia_peermem|nv_peer_mem"'
    points_to: configuration
    tests:
      - fires: '[1700000000.100000] [n4:71:0] ib_iface.c:1000 UCX  ERROR unable to find specified pkey 0x12 on mlx5_3:1'
      - quiet: *fine

  - id: ucx.failed
    kind: app
    severity: error
    match:
      - '{{ucx_error}}(?<what>failed to register (?:address|memory)|[Ff]ailed to allocate memory pool|failed to allocate \d+ bytes using md|uct_iface_open\(\S+\) failed)'
      - 'pml_ucx\.c:\d+ +Error: (?<what>ucp_\w+(?:\(\S*\))? failed|ucx (?:msg )?\w+ failed|Failed to (?:resolve UCX endpoint|create UCP worker|receive UCX worker address))'
    title: 'UCX gave up: {what|shape}'
    rdma: false
    explanation: This is how a lower error reached the caller. The reason is in the first UCX ERROR line of that process.
    next: 'If there is none, log more: UCX_LOG_LEVEL=diag'
    tests:
      - fires: '[n4:00071] pml_ucx.c:424  Error: ucp_ep_create(proc=6) failed: Destination is unreachable'
      - fires: '[n4:00071] pml_ucx.c:1100  Error: ucx msg recv failed: Endpoint timeout'
      - quiet: *fine
      - fires: '[1700000000.100000] [n4:71:0] ucp_mm.c:131  UCX  ERROR failed to register address 0x7f10c2a00000 mem_type bit 0x1 length 1048576 on md[4]=mlx5_0: Input/output error (md reg_mem_types 0x1)'
