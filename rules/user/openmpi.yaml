# Open MPI's openib, ucx and ofi components, and MVAPICH and Intel MPI.
# A help banner is known by its first line; `then` takes the facts from the lines below.
format: 1

defaults:
  rdma: true

events:
  - name: verbs.completion
    match:
      - match: '(?:from \S+ to: (?<peer>\S+) )?error polling (?:\w+ )?CQ with status [A-Z_ ]+ status number (?<status>\d+)(?:.*vendor error (?<vendor>\d+))?'
        fields: {library: Open MPI}
      - match: '^The InfiniBand retry count between two MPI processes has been'
        fields: {library: Open MPI, status: '{12}'}
      - match: '^The OpenFabrics "receiver not ready" retry count on a '
        fields: {library: Open MPI, status: '{13}'}
      - match: '\] (?:Abort: )?(?:\[\S*\] )?Got completion with error (?:\w+, code=)?(?<status>\d+), vendor code=(?<vendor>\w+)'
        fields: {library: MVAPICH}
    types: {status: int}
    examples:
      - 'The InfiniBand retry count between two MPI processes has been'
      - 'The OpenFabrics "receiver not ready" retry count on a per-peer'
      - '[3] Abort: [] Got completion with error 12, vendor code=81, dest rank=7'
  - name: verbs.async
    match:
      - match: '^The OpenFabrics stack has reported a network error event'
        then: '^Error number: +(?<code>\d+) \(IBV_'
        fields: {library: Open MPI}
      - match: '(?:\] |\] Abort: |\.c:\d+: )Got FATAL event (?<code>\d+)'
        fields: {library: MVAPICH}
    types: {code: int}
    examples:
      - '[3] Abort: Got FATAL event 3'
      - '[n4:mpi_rank_3][async_thread] src/mpid/ch3/channels/mrail/src/gen2/ibv_channel_manager.c:1152: Got FATAL event 3'
  - name: verbs.call
    match:
      - {match: 'btl_openib[\w.:]{0,100}\] error (?:modif\w+ QP (?:0x\w+ )?to|creating (?<what>qp))\b{{verbs_why}}', fields: {call: "{what ? 'ibv_create_qp' : 'ibv_modify_qp'}"}}
      - {match: '^A process failed to create a queue pair\. This usually means', fields: {call: ibv_create_qp}}
      - {match: '^The OpenFabrics \(openib\) BTL failed to register memory in the', fields: {call: ibv_reg_mr}}
      - {match: '^Failed to register memory region \(MR\):', then: &why '^Error: +{{verbs_reason}}', fields: {call: ibv_reg_mr}}
      - {match: '^Failed to create a completion queue \(CQ\):', then: *why, fields: {call: ibv_create_cq}}
      - {match: '^Failed to create a queue pair \(QP\):', then: *why, fields: {call: ibv_create_qp}}
      - {match: '^Failed to modify the attributes of a queue pair \(QP\):', then: *why, fields: {call: ibv_modify_qp}}
    fields: {library: Open MPI}
    examples:
      - 'A process failed to create a queue pair. This usually means either'
      - 'The OpenFabrics (openib) BTL failed to register memory in the driver.'
      - |
        Failed to create a completion queue (CQ):

        Hostname: n4
        Requested CQE: 16384
        Error:    Cannot allocate memory
      - 'Failed to create a queue pair (QP):'
      - |
        Failed to modify the attributes of a queue pair (QP):

        Hostname: n4
        Mask for QP attributes to be modified: 113
        Error:    Invalid argument
  # With a limit on locked memory, this banner is memlock.limit.
  - name: verbs.call
    match:
      - '^The OpenFabrics \(openib\) BTL failed to initialize while trying to'
      - '^The OpenIB BTL failed to initialize while trying to create an (?<object>internal)'
    then: ['^create an internal (?<object>queue)', '^Function: +(?<call>\w+)', '^Memlock limit: +(?<limit>\S+)']
    when: call and (object or limit == 'unlimited')
    fields: {library: Open MPI}
    examples:
      - |
        The OpenIB BTL failed to initialize while trying to create an internal
        queue.  This typically indicates a failed OpenFabrics installation or
            Function:    ibv_create_cq()
  - name: verbs.call
    match:
      - {match: '(?:\] |\] Abort: |\.c:\d+: )Cannot register vbuf region', fields: {library: MVAPICH, call: ibv_reg_mr}}
      - {match: 'DAPL ERR (?<verb>reg_mr|create_cq|create_qp) {{verbs_reason}}', fields: {library: DAPL, call: 'ibv_{verb}'}}
    examples:
      - '[3] Abort: Cannot register vbuf region'
      - 'n4:SCM:1056:a1b2c3d4: 412 us(412 us):  DAPL ERR reg_mr Cannot allocate memory'

rules:
  - id: openmpi.port-unusable
    kind: config
    severity: warning
    match:
      - '^WARNING: There was an error initializing an OpenFabrics device'
      - '^No OpenFabrics connection schemes reported that they were able to be'
      - '^WARNING: There (?:is|are) at least (?:one |non-excluded ){1,3}OpenFabrics device found'
      - '^By default, for Open MPI 4\.0 and later, infiniband ports on a device'
      - '^WARNING: One or more nonexistent OpenFabrics devices/ports were'
    then: '^Local (?:device|adapter): +(?<dev>\w+)'
    title: 'Open MPI''s openib transport will not use {dev or ''an RDMA port''}'
    fold_across: [dev]
    explanation: >-
      The job goes on with another transport. That is harmless if it is UCX, which has replaced openib;
      otherwise the job runs over TCP.
    next:
      - 'Insist on UCX, which also ends the warning: mpirun --mca pml ucx --mca btl ^openib'
      - 'Check that the port is active: ibstat'
    points_to: configuration
    causes: {rules: openmpi.unreachable}
    tests:
      - fires: |
          WARNING: There was an error initializing an OpenFabrics device.
            Local host:   n4
            Local device: mlx5_3
        fields: {dev: mlx5_3}
      - fires: 'WARNING: There is at least one non-excluded one OpenFabrics device found,'
      - fires: 'WARNING: There is at least non-excluded one OpenFabrics device found,'
      - quiet: &fine 'mca: base: components_open: found loaded component openib'
      - fires: 'No OpenFabrics connection schemes reported that they were able to be'
      - fires: 'By default, for Open MPI 4.0 and later, infiniband ports on a device'
      - fires: 'WARNING: One or more nonexistent OpenFabrics devices/ports were'

  - id: openmpi.untuned
    severity: info
    match:
      - '^WARNING: No preset parameters were found for the device that Open MPI'
      - '^WARNING: There are more than one active ports on host'
    title: Open MPI's openib transport is using default settings
    explanation: The adapter is not in its table, or several ports have the default subnet prefix. The job runs all the same.
    next: 'Use UCX in its place: mpirun --mca pml ucx --mca btl ^openib'
    tests:
      - fires: 'WARNING: No preset parameters were found for the device that Open MPI'
      - quiet: *fine
      - fires: "WARNING: There are more than one active ports on host 'n4', but the"

  - id: openmpi.registration-limited
    kind: config
    severity: warning
    match: '^WARNING: It appears that your OpenFabrics subsystem is configured to only'
    # The limit is too far below the first line to be reached in one step.
    then: ['^See this Open MPI FAQ item', '^Registerable memory: +(?<limit>\d+ \w+)']
    title: 'only part of the memory can be registered{? ({limit})}'
    fold_across: [limit]
    explanation: The adapter's translation table covers less than the host's memory, so a large job can slow down, hang or fail.
    next: 'On mlx4, raise log_num_mtt or log_mtts_per_seg: grep . /sys/module/mlx4_core/parameters/log_*mtt*'
    points_to: configuration
    tests:
      - fires: 'WARNING: It appears that your OpenFabrics subsystem is configured to only'
      - quiet: *fine
      - fires: |
          WARNING: It appears that your OpenFabrics subsystem is configured to only
          allow registering part of your physical memory.  This can cause MPI jobs to
          run with erratic performance, hang, and/or crash.

          This may be caused by your OpenFabrics vendor limiting the amount of
          physical memory that can be registered.  You should investigate the
          relevant Linux kernel module parameters that control how much physical
          memory can be registered, and increase them to allow registering all
          physical memory on your machine.

          See this Open MPI FAQ item for more information on these Linux kernel module
          parameters:

              http://www.open-mpi.org/faq/?category=openfabrics#ib-locked-pages

            Local host:              n4
            Registerable memory:     32768 MiB
        fields: {limit: 32768 MiB}

  - id: openmpi.unreachable
    kind: unreachable
    severity: error
    match: '^At least one pair of MPI processes are unable to reach each other'
    title: two MPI processes have no transport in common
    rdma: false
    explanation: Each transport that could join them was excluded, or failed to start on one of the hosts.
    next: 'See why each was dropped: mpirun --mca btl_base_verbose 100 --mca pml_base_verbose 10'
    points_to: configuration
    tests:
      - fires: 'At least one pair of MPI processes are unable to reach each other for'
      - quiet: *fine
