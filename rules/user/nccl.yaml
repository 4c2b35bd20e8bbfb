# NCCL and RCCL, their network plugins, and PyTorch's reports of their errors.
# PyTorch repeats NCCL's last warning without its prefix, so NET/IB alone marks a line too.
format: 1

define:
  nccl_ib: 'NET/IB(?:P|/GIN)? ?: ?'
  nccl_socket: '(?:socket\w+|nccl(?:Os)?Socket\w+|Net ?|NET/Socket ?)'
  # NCCL makes these calls while it lists the adapters, and passes over one that fails them.
  nccl_probe: 'ibv_(?:open_device|query_device|query_port)\b'

events:
  - name: verbs.completion
    match:
      - '{{nccl_ib}}Got completion (?:from peer (?<peer>[^<\s]++)\S* )?with (?:error |status=(?:\w+\()?)(?<status>\d+)(?:.*vendor[ _]err[ =](?<vendor>\d+))?(?:.* hca (?<dev>\w+))?'
    types: {status: int}
    fields: {library: NCCL}
  - name: verbs.async
    match:
      - '{{nccl_ib}}(?:(?<dev>\w+):(?<port>\d+) )?Got (?:non-fatal )?async (?:error )?event ?: (?<text>[A-Za-z_ ]*[A-Za-z])'
      - '{{nccl_ib}}(?<dev>\w+):(?<port>\d+) async fatal event(?: on [^:]*+)?: (?<text>[A-Za-z_ ]*[A-Za-z])'
      - '{{nccl_ib}}(?<dev>\w+):(?<port>\d+) (?<text>GID table changed)'
    fields: {library: NCCL, code: '{text|lower|async-event-text}'}
  - name: verbs.call
    match:
      - 'NCCL WARN Call to (?!{{nccl_probe}})(?<call>(?:ibv|mlx5dv)_\w+)(?:\(\))? (?:failed|returned){{verbs_why}}(?:.* on dev (?<dev>\w+))?'
      - '^Call to (?!{{nccl_probe}})(?<call>(?:ibv|mlx5dv)_\w+)(?:\(\))? (?:failed|returned){{verbs_why}}(?:.* on dev (?<dev>\w+))?'
      - 'NCCL WARN (?<call>ibv_post_(?:send|recv))\(\) failed{{verbs_why}}'
      - 'NCCL WARN NET/IB: (?<call>mlx5dv_create_qp) failed{{verbs_why}}'
      - {match: 'NET/OFI (?:CM: )?(?:Unable to register memory|Could not register memory|Couldn''t register memory){{verbs_why}}', fields: {call: fi_reg_mr}}
    fields: {library: NCCL}
    examples:
      - 'n4:71:90 [2] transport/net_ib/connect.cc:372 NCCL WARN NET/IB: mlx5dv_create_qp failed to create QP: Invalid argument'
      - 'n4:71:90 [2] reg_mr:241 NCCL WARN NET/OFI CM: Unable to register memory. RC: -14, Error: Bad address'
  # Warnings after which the job runs as it would have.
  - name: nccl.harmless
    match:
      - '^(?>.*?NCCL WARN NET/OFI )(?:Failed to initialize GDRCopy|GDRCopy support not available|Unrecognized histogram|NCCL_OFI_TUNER is not available|The tuner plugin can not be loaded|.*Not configuring NCCL_TUNER_PLUGIN)'
      - 'NCCL WARN NET/IB ?: \S+ unknown event type'
      - 'NCCL WARN no device found matching NCCL_OOB_NET_IFNAME=\S+, ignoring'
    examples:
      - 'n4:71:90 [2] nccl_ofi_gin_init:70 NCCL WARN NET/OFI Failed to initialize GDRCopy: Could not load libgdrapi.so'
      - 'n4:71:90 [2] transport/net_ib/common.cc:183 NCCL WARN NET/IB : mlx5_0:1 unknown event type (20)'
      - 'n4:71:90 [2] bootstrap.cc:476 NCCL WARN no device found matching NCCL_OOB_NET_IFNAME=mlx5_9, ignoring'

rules:
  - id: nccl.no-rdma
    kind: config
    severity: info
    if_cause: warning
    match:
      - 'NCCL INFO NET/IB ?: No device found'
      - 'NCCL (?:INFO|WARN) Failed to open libibverbs\.so'
      - 'NCCL WARN NET/OFI (?:aws-ofi-nccl initialization failed|Only EFA provider is supported|OFI fi_getinfo\(\) call failed|Failed to initialize (?:sendrecv|rdma|SENDRECV|RDMA) protocol|Unable to find a protocol that worked|Couldn''t find any optimal provider)'
      - 'NCCL (?:INFO|WARN) NET/OFI No eligible providers'
    title: NCCL found no RDMA device for one of its transports
    rdma: true
    explanation: >-
      NCCL tries the next transport, and in the end TCP sockets, which work but are far slower. That is as it
      should be on a host with no RDMA adapter.
    next:
      - 'See what it chose: grep "Using network" in the output with NCCL_DEBUG=INFO'
      - 'Inside the job or container: ibv_devinfo; echo $NCCL_IB_HCA; for EFA, fi_info -p efa'
    causes: {rules: nccl.network-unusable}
    tests:
      - fires: 'n4:71:71 [0] NCCL INFO NET/IB : No device found.'
      - fires: 'n4:71:90 [0] NCCL INFO NET/OFI No eligible providers were found'
      - quiet: &fine 'n4:71:71 [0] NCCL INFO NET/IB : Using [0]mlx5_3:1/RoCE ; OOB eth0:192.0.2.4<0>'
      - fires: 'n4:71:90 [2] NCCL INFO Failed to open libibverbs.so[.1]'
      - fires: 'n4:71:90 [2] nccl_net_ofi_create_plugin:416 NCCL WARN NET/OFI aws-ofi-nccl initialization failed'

  - id: nccl.device-skipped
    kind: config
    severity: warning
    if_cause: error
    match:
      - 'NCCL WARN Call to {{nccl_probe}}(?:\(\))? failed'
      - 'NCCL WARN NET/IB ?: Unable to (?:(?:open|query) device (?<dev>\w+)|query port)'
    title: 'NCCL could not open or query {dev or ''an adapter''}'
    fold_across: [dev]
    collect: {devices: '{dev}'}
    rdma: true
    explanation: >-
      NCCL goes on with the other adapters, or with TCP if none is left. A container that was given only some
      of the host's adapters still sees them all in sysfs, and so logs this for the rest.
    next:
      - 'Inside the job, compare the adapters with their device files: ibv_devinfo; ls -l /dev/infiniband'
      - 'See what it chose: grep "NET/IB : Using" in the output with NCCL_DEBUG=INFO'
    causes: {rules: [nccl.no-rdma, nccl.network-unusable], same: []}
    tests:
      - fires: |
          n4:71:71 [0] misc/ibvwrap.cc:110 NCCL WARN Call to ibv_open_device failed
          n4:71:71 [0] transport/net_ib.cc:190 NCCL WARN NET/IB : Unable to open device mlx5_3
        count: 2
        severity: warning
      - quiet: *fine

  - id: nccl.network-unusable
    kind: config
    severity: error
    match:
      - '{{nccl_ib}}(?<what>Attempted to (?:connect|merge) incompatible devices|Remote \w+ device is incompatible|Can''t merge net devices|No IP interface found)'
      - 'NCCL WARN (?:Error: )?(?<what>network \w+ not found|Failed to initialize any NET plugin)'
      - 'NCCL WARN Bootstrap ?: (?<what>no socket interface found)'
      - 'NCCL WARN NET/Socket ?: (?<what>no interface found|No usable listening interface found)'
      - '^(?>.*?NCCL WARN )(?>.*?(?<what>no device found (?:matching|after excluding)) ).*verify NCCL_OOB_NET_IFNAME'
    title: 'NCCL cannot use the network as configured: {what}'
    identity: [what]
    rdma: what like '*device*' or what like '*IB*'
    explanation: >-
      NCCL needs an IP interface to start, and adapters of one link layer on all ranks. The ones that it was
      told to use, or chose, are missing or mix InfiniBand with RoCE.
    next: 'List them, then set NCCL_IB_HCA and NCCL_SOCKET_IFNAME: ibv_devinfo | grep -E "hca_id|link_layer"; ip -br address'
    points_to: configuration
    tests:
      - fires: 'n4:71:71 [0] NCCL WARN NET/IB : Remote RoCE device is incompatible with the local [1]mlx5_3:1/IB.'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN NET/IB : Can''t merge net devices with different link_layer. i=1 remMeta.ndevs=2 link_layer=1 rem_link_layer=2'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN no device found matching mlx5_9, verify NCCL_OOB_NET_IFNAME'
      - quiet: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN no device found matching NCCL_OOB_NET_IFNAME=mlx5_9, ignoring'
      - quiet: *fine
      - fires: 'n4:71:90 [2] net.cc:232 NCCL WARN Error: network IB not found.'
      - fires: 'n4:71:90 [2] bootstrap.cc:126 NCCL WARN Bootstrap : no socket interface found'
      - fires: 'n4:71:90 [2] transport/net_socket.cc:61 NCCL WARN NET/Socket : no interface found'

  - id: nccl.bootstrap-mismatch
    kind: config
    severity: error
    match:
      - '^(?>.*?NCCL WARN )(?>.*?connecting to (?<what>address) ).*is neither AF_INET'
      - 'NCCL WARN Bootstrap Root ?: mismatch in (?<what>rank count|info)'
      - 'NCCL WARN Bootstrap Root ?: (?<what>rank) \d+ of \d+ ranks has already checked in'
      - 'NCCL WARN (?<what>Message truncated) : received \d'
    title: 'NCCL ranks exchanged start-up data that does not fit ({what})'
    identity: [what]
    explanation: >-
      This comes before any RDMA traffic. The usual reasons are different NCCL versions on the hosts, a
      unique id that did not reach every rank, and two processes with one rank number.
    next: 'Compare the version and the rank count that each rank prints: NCCL_DEBUG=INFO'
    points_to: configuration
    tests:
      - fires: 'n4:71:90 [2] misc/socket.cc:560 NCCL WARN ncclSocketInit: connecting to address  with family 0 is neither AF_INET(2) nor AF_INET6(10)'
      - fires: 'n4:71:90 [2] bootstrap.cc:130 NCCL WARN Bootstrap Root : rank 3 of 8 ranks has already checked in'
      - fires: 'n4:71:90 [2] bootstrap.cc:80 NCCL WARN Message truncated : received 1024 bytes instead of 256'
      - quiet: *fine
      - fires: 'n4:71:90 [2] bootstrap.cc:335 NCCL WARN Bootstrap Root : mismatch in info from procs, nranks 16 vs 8, nroots 1 vs 1, iroot 0 vs 0, offset 0 vs 0'

  - id: nccl.ofi-setup-failed
    kind: app
    severity: error
    match:
      - 'NET/OFI (?:CM: )?(?:Couldn''t|Could not|Unable to|Failed to) (?<what>(?:open|allocate|create|bind|enable|insert|call|set) [\w ()-]*?[\w)])(?: \(type = \d+\))?(?: for device \d+)?\. RC: (?<error>-\d+|{{errname}})'
      - match: 'NET/OFI (?:Creating new endpoint for (?:domain|device) \S+ failed|Could not create Libfabric endpoint){{verbs_why}}'
        fields: {what: create an endpoint}
      - match: 'NET/OFI Disabling shared memory failed{{verbs_why}}'
        fields: {what: turn off shared memory}
    types: {error: int}
    title: 'the NCCL plugin for libfabric could not {what}{?: {error|errno or reason}}'
    identity: [what]
    rdma: true
    explanation: The provider refused a step in setting up an endpoint, so the job cannot use the adapter.
    next:
      - Read the kernel log for the same moment, and check that the plugin was built for this libfabric.
      - 'Run again with the provider''s reasons: FI_LOG_LEVEL=warn'
    follows: {rules: [command, resource], within: 30s, before: 30s, inferred: true}
    tests:
      - fires: 'n4:71:90 [2] create_nccl_ofi_component:470 NCCL WARN NET/OFI Couldn''t allocate endpoint. RC: -12, ERROR: Cannot allocate memory'
      - fires: 'n4:71:90 [2] get_ep:900 NCCL WARN NET/OFI Creating new endpoint for domain 0x7f20 failed: Cannot allocate memory'
        title: 'the NCCL plugin for libfabric could not create an endpoint: Cannot allocate memory'
      - fires: 'n4:71:90 [2] get_ep:900 NCCL WARN NET/OFI Creating new endpoint for device rdmap16s27 failed: Invalid argument'
      - quiet: 'n4:71:90 [2] NCCL INFO NET/OFI Selected Provider is efa (found 4 nics)'
      - fires: 'n4:71:90 [2] nccl_ofi_ofiutils_init_connection:327 NCCL WARN NET/OFI Disabling shared memory failed: Invalid argument'

  - id: nccl.ofi-completion-error
    kind: completion
    severity: error
    match: 'NET/OFI (?:Request \S+|Remote write) completed with error\. RC: (?<rc>-?\d+|{{errname}})\.(?:.*? Error: (?:-?\d+ \()?(?<what>[A-Za-z][A-Za-z /-]*[a-z]))?'
    title: 'NCCL: a libfabric request failed: {what or rc}'
    identity: [rc]
    rdma: true
    explanation: >-
      The provider completed a transfer with an error. An unresponsive or unreachable remote, or an invalid
      queue pair, usually means that the peer's process ended first; on EFA at start-up, suspect the security group.
    next:
      - Find the rank that failed first, and read its host's kernel log.
      - 'For EFA, allow all traffic within the security group in both directions, and log more: FI_LOG_LEVEL=warn'
    causes: {rules: [lost, app], within: 30m}
    tests:
      - fires: 'n4:71:90 [2] ofi_process_cq:190 NCCL WARN NET/OFI Request 0x7f20 completed with error. RC: 103. Error: 4126 (Unresponsive receiver). Completed length: 0'
        fields: {what: Unresponsive receiver}
      - quiet: *fine

  - id: nccl.size-mismatch
    kind: protocol
    severity: error
    match:
      - '^(?>.*?{{nccl_ib}}).*collective mismatch error,? local ?size \d+'
      - '^(?>.*?NCCL WARN )(?:NET/Socket : .*)?[Mm]essage truncated : receiving \d+ bytes'
    title: NCCL ranks disagree on the size of a message
    explanation: The ranks called different collectives, or passed different sizes, or run with different NCCL settings or versions.
    next: 'Compare the calls of all ranks: NCCL_DEBUG=INFO NCCL_DEBUG_SUBSYS=COLL, or TORCH_DISTRIBUTED_DEBUG=DETAIL'
    points_to: application
    tests:
      - fires: 'n4:71:90 [2] NCCL WARN NET/IB : collective mismatch error local size 8192 remote 512 addr 7f10 rkey 31 seq 4/4'
      - quiet: *fine
      - fires: 'n4:71:90 [2] transport/net_socket.cc:635 NCCL WARN NET/Socket : peer 192.0.2.7<40312> message truncated : receiving 1048576 bytes instead of 524288.'

  - id: nccl.socket-failed
    kind: app
    severity: error
    match:
      - '(?:NCCL WARN |^){{nccl_socket}}: (?<what>Connection closed by remote peer)'
      - '^(?>(?:.*?NCCL WARN )?{{nccl_socket}}: [Cc]onnect (?:to \S+ )?(?:failed ?:|returned) )(?!.*retrying)(?:\d+\()?(?<what>[A-Z][a-z ]*[a-z])'
      - 'NCCL WARN (?:{{nccl_socket}}: )?(?:Call to (?:connect|recv|send|bind)(?: (?:from|to) \S+)?|Connect to \S+) failed ?: (?<what>[A-Z][a-z ]*[a-z])'
      - '^{{nccl_socket}}: (?:Call to (?:connect|recv|send|bind)(?: (?:from|to) \S+)?|Connect to \S+) failed ?: (?<what>[A-Z][a-z ]*[a-z])'
      - '(?:NCCL WARN |^)(?:socket|ncclOsSocket)PollConnect to \S+ failed with error (?<what>[A-Z][a-z ]*[a-z])'
      - '(?:NCCL WARN |^)socket(?:Start|Poll)Connect: (?<what>exceeded (?:retries|timeouts)) \('
    title: 'NCCL lost, or could not make, a TCP connection to another rank: {what}'
    explanation: >-
      NCCL uses TCP to start up even when the data goes over RDMA. A closed connection usually means that the other
      rank had failed; a failed connect can also be a wrong interface or a firewall.
    next: 'Find the rank that failed first. If none did, name the interface: NCCL_SOCKET_IFNAME=NETDEV'
    tests:
      - fires: 'n4:71:90 [2] misc/socket.cc:50 NCCL WARN socketProgress: Connection closed by remote peer n5<40122>'
      - fires: 'node7: socketProgressOpt: Call to recv from 192.0.2.5<40122> failed : Connection reset by peer'
      - fires: 'n4:71:71 [0] misc/socket.cc:380 NCCL WARN Call to bind failed : Address already in use'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN ncclOsSocketProgressOpt: Call to recv from 192.0.2.5<40122> failed : Connection reset by peer'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN socketPollConnect: connect to 192.0.2.5<40122> returned Connection refused, exceeded error retry count after 35 attempts'
        fields: {what: Connection refused}
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN socketPollConnect: Connect to 192.0.2.5<40122> returned 113(No route to host) errno 115(Operation now in progress)'
        fields: {what: No route to host}
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN Net : Connect to 192.0.2.5<40122> failed : Connection timed out'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN socketStartConnect: exceeded retries (20000)'
      - fires: 'n4:71:90 [2] net_ib.cc:100 NCCL WARN ncclOsSocketPollConnect to 192.0.2.5<40122> failed with error Invalid argument'
      - quiet: 'n4:71:90 [2] NCCL INFO socketPollConnect: connect to 192.0.2.5<40122> returned Connection refused, retrying (1/34) after sleep for 100 msec'
      - quiet: 'n4:71:90 [2] NCCL INFO Call to connect returned Connection refused, retrying'

  - id: nccl.collective-timeout
    kind: app
    severity: error
    match:
      - 'Watchdog caught collective operation timeout: WorkNCCL\((?:SeqNum=\d+, )?(?:OpType=(?<operation>\w+))?'
      - '^(?>.*?ProcessGroupNCCL).* Heartbeat monitor timed out'
      - '^(?>.*?ProcessGroupNCCL).* watchdog got stuck for \d+'
    title: 'a collective{? ({operation})} did not finish in time'
    fold_across: [operation]
    explanation: >-
      PyTorch's watchdog gave up waiting. That alone does not implicate the network: one rank that is slow, dead
      or in another collective has the same effect. If the watchdog itself got stuck, suspect a hung CUDA call.
    next:
      - 'Look for an earlier NCCL WARN on any rank: NCCL_DEBUG=WARN'
      - 'Find the rank that did not take part: TORCH_NCCL_TRACE_BUFFER_SIZE=2000 TORCH_NCCL_DUMP_ON_TIMEOUT=1'
    tests:
      - fires: '[rank5]:[E ProcessGroupNCCL.cpp:563] [Rank 5] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=81, OpType=BROADCAST, Timeout(ms)=600000) ran for 600012 milliseconds before timing out.'
      - quiet: *fine
      - fires: '[rank3]:[E ProcessGroupNCCL.cpp:1182] [Rank 3] Heartbeat monitor timed out! Process will be terminated after dumping debug info. workMetaList_.size()=2'
      - fires: "[rank3]:[E304 10:00:00.100000000 ProcessGroupNCCL.cpp:1484] [PG ID 0 PG GUID 0 Rank 3] ProcessGroupNCCL's watchdog got stuck for 480 seconds without making progress in monitoring enqueued collectives."

  - id: nccl.aborted
    kind: app
    severity: error
    match:
      - 'NCCL error(?: in)?: \S+:\d+, (?<what>[a-z]+(?: [a-z]+)*)'
      - '^(?<what>nccl(?:System|Remote|Internal)Error): [A-Z]'
      - 'Test NCCL failure \S+:\d+(?: ''(?<what>[a-z]+(?: [a-z]+)*))?'
      - 'Failed(?::|,) NCCL error \S+:\d+ ''(?<what>[a-z]+(?: [a-z]+)*)'
      - 'RuntimeError: NCCL [Ee]rror \d*: (?<what>[a-z]+(?: [a-z]+)*)'
      - '(?:Error|what\(\)): +NCCL communicator was aborted'
      - '\] Some NCCL operations have failed or timed out'
      - 'NCCL WARN communicator encountered a fatal error'
      - 'NCCL WARN NET/IB: (?:Got CQE with error|The error is fatal|Fatal error\. Detected)'
    title: 'the program gave up after an NCCL error{?: {what}}'
    fold_across: [what]
    explanation: This is how the error reached the program. The reason is in the first NCCL WARN line, perhaps on another rank.
    next: 'Run again, and read the first warning of all ranks: NCCL_DEBUG=WARN'
    # PyTorch prints the reason, as "Last error", below its own line.
    follows: {rules: [completion, async, resource, unreachable, setup, protocol, nccl.socket-failed,
                      nccl.network-unusable, nccl.bootstrap-mismatch, nccl.ofi-setup-failed], before: 2s}
    tests:
      - fires: 'torch.distributed.DistBackendError: NCCL error in: ProcessGroupNCCL.cpp:1275, remote process exited or there was a network error, NCCL version 2.19.3'
      - fires: |
          RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:1275, unhandled system error, NCCL version 2.19.3
          ncclSystemError: System call failed.
        count: 2
      - quiet: *fine
      - fires: "n4: Test NCCL failure all_reduce.cu:44 'unhandled system error / '"
      - fires: "Failed, NCCL error ring.cu:88 'unhandled system error'"
      - fires: 'RuntimeError: NCCL Error 2: unhandled system error'
      - fires: 'RuntimeError: NCCL communicator was aborted on rank 3.'
      - fires: '[E ProcessGroupNCCL.cpp:455] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.'
      - fires: 'n4:71:90 [2] transport/net_ib.cc:119 NCCL WARN communicator encountered a fatal error (detected in ncclIbTest)'
      - fires: 'n4:71:90 [2] transport/net_ib/p2p.cc:827 NCCL WARN NET/IB: Got CQE with error (devIndex=0, req=0x7f10c2a40100, comm=0x7f10c2a40000 (send), wr_id=3, qp_num=412)'
