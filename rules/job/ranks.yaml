# Who printed a line of a parallel job, and the lines that tie ranks to hosts, pids, GPUs and adapters.
format: 1

ranks:
  no_hosts: [localhost, localhost.localdomain, '-']

  # Tried in this order at the start of a line, and again behind each one that fits.
  prefixes:
    - is: header
      match:
        # NCCL and RCCL. People put <name> in place of a host. A prefix that looks past its end cannot be
        # remembered, and this one begins most lines of a large job.
        - '(?:(?<host>[\w.-]{1,255}+)|<[\w.-]{1,64}+>):(?<pid>\d++):\d++ \[(?<gpu>\d++)\] '
        # UCX, with its thread's name or number, and its error handler.
        - '\[(?<host>(?!\d++:)[\w.-]++):(?<pid>\d++) *+:\w++ *+(?::\d++)?\] '
        # Open MPI. The second number of a process's name is its rank, in any job but the daemons'.
        - '\[(?<host>[\w.-]++)(?::(?<pid>\d++))?\] ?\[\[\d++,[1-9]\d*+\],(?<rank>\d++)\]'
        - '\[\[\d++,[1-9]\d*+\],(?<rank>\d++)\]\[[^\]]++\](?: from (?<host>[\w.-]++) to: )?'
        - '\[(?<host>\d*+[A-Za-z][\w-]*+(?:\.(?!(?:c|cc|cpp|cu|h|hpp|py|go|rs):)[\w-]++)*+):(?<pid>\d{5,7}+)\] (?:\*\*\* reported by process \[\d++,(?<rank>\d{1,7}+)\])?'
        # MVAPICH, MPICH and PSM
        - '\[(?<host>[\w.-]++):mpi_rank_(?<rank>\d++)\]'
        - 'Abort\(\d++\) on node (?<rank>\d++)\b'
        - '(?<host>[\w.-]++):rank(?<rank>\d++)[.:]'
        # Cray MPICH, PETSc and nccl-tests
        - 'MPICH (?:ERROR|Notice) \[Rank (?<rank>\d++)\] \[job id [^\]]*+\] \[[^\]]++\] \[(?<host>[\w.-]++)\]'
        - '\[(?<rank>\d++)\]PETSC ERROR: '
        - '(?<host>[\w.-]++): Test (?:NCCL failure|CUDA failure|timeout) '
        - '\.\. (?<host>[\w.-]++) pid (?<pid>\d++): Test failure '
        # ProcessGroupNCCL gives the rank in the group, which is the global one in the default group alone.
        - '(?:\[[IWEF][\d :.]*+ProcessGroupNCCL\.cpp:\d++\] |(?:\[[^\]]++\] logging\.cc:\d++: Unhandled exception: \S++ )?what\(\): ++)\[(?:PG (?:0 |(?:ID )?\d++ (?:PG GUID )?\d*+ ?\(default_pg\) )Rank (?<rank>\d++)|(?:PG [^\]]*?)?Rank (?<group_rank>\d++))\] (?:NCCL|Process group) watchdog thread terminated with exception: (?:CUDA|HIP) '
        - '\[[IWEF][\d :.]*+ProcessGroupNCCL\.cpp:\d++\] (?:\[PG (?:0 |(?:ID )?\d++ (?:PG GUID )?\d*+ ?\(default_pg\) )Rank (?<rank>\d++)\])?'
        # Gloo
        - '\[Gloo\] Rank '
        - 'RuntimeError: \[[^\] ]*?gloo/transport/'
    - is: label
      match:
        # PyTorch, before a C++ log line or an uncaught exception. It is the global rank.
        - '\[rank(?<rank>\d++)\]:'
        # torchrun --tee, with its default role
        - '\[default(?<local_rank>\d++)\]:'
        # mpirun --tag-output, and its detailed form
        - '\[[\w@.-]++,(?<task>\d++)\](?:\[(?<host>[\w.-]++):(?<pid>\d++)\])?<std(?:out|err|diag)>:'
        # horovodrun
        - '\[(?<task>\d++)\]<std(?:out|err)>:'
        # Ray and vLLM. In a worker's name, only "rank=" gives the global rank.
        - '\((?:Worker_|VllmWorker )TP(?<group_rank>\d++)(?:_EP\d++)? pid=(?<pid>\d++)\)'
        - '\((?:[^()]{1,120}? )??(?:rank=(?<rank>\d++) )?pid=(?<pid>\d++)(?:, ip=\[?(?<address>[\w.:-]++)(?:\]\([^()]++\))?)?\)'
        # SGLang, whose ranks are those of its groups
        - '\[(?:\d{4}-\d\d-\d\d )?[\d:.,]++ (?<name>TP(?<group_rank>\d++)(?: EP\d++)?)\]'
        - '\[\d{4}-\d\d-\d\d [\d:.,]++ (?<name>(?:[A-Z_]{2,8}\d++ ?)++)\]'
    - is: launcher
      match:
        - '(?:srun|sbatch|slurmstepd(?:-[\w.-]++)?): '
        - '(?:mpirun|mpiexec|orterun|prterun) (?:noticed|detected|has exited) '
        - '\[[\w.-]++:mpispawn_\d++\]'
        - '(?:ORTE|PRTE) has lost communication |MPI_ABORT was invoked on rank |= +BAD TERMINATION OF ONE '
        - 'The user-provided time limit for job execution '
        - '\[(?:mpiexec|proxy:\d++(?::\d++)?)@[\w.-]++\] '
    - is: agent
      match:
        # torchrun, in its three ways to log
        - '[IWE]\d{4} [\d:.]++ \d++ \S*?torch/distributed/(?:run\.py|elastic/|launcher/)'
        - '(?:INFO|WARNING|ERROR):torch\.distributed\.(?:run|elastic|launcher)\b'
        - 'torch\.distributed\.(?:run|elastic|launcher)\b'
        - 'Root Cause \(first observed failure\):'
        # DeepSpeed
        - '\[(?:INFO|WARNING|ERROR)\] \[(?:launch|runner)\.py:\d++:\w++\] '
    - is: stamp
      match:
        - '\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.,]*+(?:Z|[-+]\d\d:?\d\d)?\]?:?(?= |$)'
        - '\[\d{10}\.\d{6}\]'
        - '>[> ]*+'
        # What a paste leaves of Ray's colours
        - '(?:\^\[|\\(?:x1b|033|u001b|e)|[^\x20-\x7e]{1,3}+|\?)?\\?\[\d{1,2}+m'
    - is: perhaps
      match:
        # srun --label, but not `ip link`; and MPICH's mpiexec -prepend-rank
        - '(?<task>\d{1,6}+):(?: (?![\w@.-]++: <)|$)'
        - '\[(?<task>\d{1,6}+)\](?: |$)'
        # pdsh, as DeepSpeed uses it; and kubectl logs --prefix
        - '(?<node>(?=[a-z.-]*+\d)[a-z0-9][a-z0-9.-]*+): '
        - '\[pod/(?<node>[a-z0-9.-]++)/[a-z0-9-]++\] '
        # Whatever a log collector or a progress bar has put before a prefix that only a job prints.
        # It goes on a word at a time, and only if the line has the end of one of those.
        - '(?=(?:[^\]=]*+.)+?(?:(?<=\d\])[:< ]|(?<=pid=)))(?>[\w.-]++|.)+?(?=\[(?:rank|default)\d++\]:|\[\d++(?:,\d++)?\]<std|\(\w++ (?:rank=\d++ )?pid=\d|\[[\w.-]++:\d++ *+:\d++(?::\d++)?\] |(?<![\w.-])[\w.-]++:\d++:\d++ \[\d++\] )(?<!.{201})'

  # Every pattern that fits a file's path adds what the earlier ones left open.
  files:
    # torchrun --log-dir: a folder for each node's run, attempt and local rank
    - '(?<name>[^/]*+/attempt_(?<attempt>\d++)/(?<local_rank>\d++))/std(?:out|err)\.log'
    # mpirun --output-filename, and rank3.log or the like
    - '(?<![A-Za-z])(?<!local_|local-|node_|node-)rank[._-]?(?<rank>\d{1,7}+)(?:[./_-]|$)'
    # sbatch's default, with a job array's index
    - '(?:^|/)slurm-(?<job>\d++(?:_\d++)?)[.-][^/]*+$'
    # a file that is named for its node
    - '(?:^|/)(?<node>(?:node|nid|cn|compute|dgx)-?\d[\w-]*+)\.(?:log|out|err)(?:\.[a-z0-9]++)?$'
    # the pods of Kubeflow's and Volcano's jobs
    - '(?:^|/)(?<node>[a-z0-9][a-z0-9-]*-(?:worker|master)-\d++)(?:\.[a-z]++)++$'

events:
  - name: job.bootstrap
    match: 'NCCL INFO Bootstrap ?: Using (?:\[0\])?[\w.@-]+:(?<address>[\da-fA-F.:]+)(?:%[\w.-]+)?<\d+>'
    ranks: start
    examples:
      - 'node7:4711:4711 [0] NCCL INFO Bootstrap : Using eth0:10.0.0.7<0>'
      - 'node7:4711:4711 [0] NCCL INFO Bootstrap: Using ib0:fe80::7%ib0<0>'

  - name: job.adapters
    match: 'NCCL INFO NET/IB : Using (?<devs>\[0\][^;]{1,2000}); OOB [\w.@-]+:(?<address>[\da-fA-F.:]+)'
    ranks: self
    examples:
      - 'node7:4711:4790 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB [RO]; OOB eth0:10.0.0.7<0>'

  - name: job.lid
    match: 'NCCL INFO NET/IB: .{0,100}? Port \d+ (?:qpn|qp_num) \d+ mtu \d+ LID (?<lid>\d+)'
    ranks: self
    examples:
      - 'node7:4711:4790 [0] NCCL INFO NET/IB: Dev 0 Port 1 qpn 301 mtu 5 LID 17'

  # A communicator that was split from another is never the whole job, and has a parent here.
  - name: job.communicator
    match: ' rank (?<group_rank>\d+) nranks (?<group_size>\d+) cudaDev (?<gpu>\d+) (?:nvmlDev \d+ )?busId (?<bus_id>[\da-f]+) (?!parent)'
    types: {bus_id: hex}
    ranks: join
    examples:
      - 'node7:4711:4790 [1] NCCL INFO ncclCommInitRank comm 0x55d0 rank 9 nranks 16 cudaDev 1 nvmlDev 1 busId 2a000 commId 0x1f - Init START'
      - 'node7:4711:4790 [1] NCCL INFO comm 0x55d0 rank 9 nranks 16 cudaDev 1 busId 2a000 - Init COMPLETE'

  - name: job.gloo-connected
    match: '\[Gloo\] Rank (?<group_rank>\d+) is connected to \d+ peer ranks\. Expected number of connected peer ranks is : (?<_peers>\d+)'
    fields: {group_size: '{_peers + 1}'}
    ranks: join
    examples:
      - '[Gloo] Rank 2 is connected to 3 peer ranks. Expected number of connected peer ranks is : 3'

  # nccl-tests lists its processes.
  - name: job.listed-rank
    match: '# +Rank +(?<rank>\d+) (?:Group +\d+ )?Pid +(?<pid>\d+) on +(?<host>[\w.-]+) device +(?<gpu>\d+) \['
    ranks: other
    examples:
      - '#  Rank  9 Group  0 Pid   4711 on      node7 device  1 [0000:2a:00] NVIDIA H100'

  # DeepSpeed's launcher
  - name: job.spawned-rank
    match: '\] process (?<pid>\d+) spawned with command: .{0,500}?--local_rank=(?<local_rank>\d+)'
    ranks: other
    examples:
      - "[2026-03-03 09:00:01,104] [INFO] [launch.py:256:main] process 4711 spawned with command: ['python', '-u', 'train.py', '--local_rank=1']"

  - name: job.failed-rank
    match: '^host      : (?<host>[\w.-]+)$'
    then:
      - '^rank +: (?<rank>\d+) \(local_rank: (?<local_rank>\d+)\)$'
      - '^exitcode +: -?\d+ +\(pid: (?<pid>\d+)\)'
    ranks: other
    examples:
      - |
        host      : node7
        rank      : 9 (local_rank: 1)
        exitcode  : 1 (pid: 4711)

  - name: job.size
    match:
      - '\bglobal_world_sizes=\[(?<size>\d+)'
      - '\] dist_world_size=(?<size>\d+)$'
      - '\bworld_size=(?<group_size>\d+) rank=(?<group_rank>\d+) local_rank=\d+ distributed_init_method='
      - 'All distributed processes registered\. Starting with (?<size>\d+) processes'
    ranks: self
    examples:
      - '  global_world_sizes=[16, 16]'
      - '[2026-03-03 09:00:01,104] [INFO] [launch.py:165:main] dist_world_size=16'
      - 'DEBUG 03-03 09:00:01 [parallel_state.py:976] world_size=16 rank=9 local_rank=1 distributed_init_method=tcp://10.0.0.1:4000 backend=nccl'
      - 'All distributed processes registered. Starting with 16 processes'

  - name: job.launch
    match:
      - 'Setting OMP_NUM_THREADS environment variable for each process to be '
      - '\] WORLD INFO DICT: \{'
      - '^restart_count=(?<attempt>\d+)$'
    ranks: launch
    examples:
      - 'Setting OMP_NUM_THREADS environment variable for each process to be 1 in default'
      - "[2026-03-03 09:00:01,104] [INFO] [launch.py:146:main] WORLD INFO DICT: {'node7': [0, 1]}"
      - '  restart_count=1'

  - name: job.id
    match: '^SLURM_JOB_?ID ?[=:] ?(?<job>\d+)$'
    types: {job: string}
    ranks: self
    examples:
      - 'SLURM_JOB_ID=4411'

  # These show that the text is a job's output, so that the processes which they name are told apart.
  - name: job.notice
    match:
      - '\bapplication called MPI_Abort\('
      - ' caused collective abort of all ranks'
      - '\brank \d+ (?:died from signal|exited with code) \d'
      - '\] PE RANK \d+ exit signal '
      - '\] Child process with PID \d+ terminated with code '
      - '\bWorker proc \S+ died unexpectedly'
      - '/replica:0/task:\d+ heartbeat timeout'
      - '\(pid=\d+, ip=\S{1,200}, actor_id='
      - '\bRayTaskError\b.{1,300}?\(pid=\d'
    ranks: self
    examples:
      - 'application called MPI_Abort(MPI_COMM_WORLD, 1) - process 2'
      - 'rank 2 in job 1  n1_4100   caused collective abort of all ranks'
      - 'n4: rank 2 died from signal 11'
      - '_pmiu_daemon(SIGCHLD): [NID 00004] [c0-0c0s1n0] [Tue Mar  4 10:00:00 2025] PE RANK 2 exit signal Killed'
      - '[rank: 1] Child process with PID 71 terminated with code -9.'
      - 'Worker proc VllmWorker-2 died unexpectedly, shutting down executor.'
      - 'Task /job:jax_worker/replica:0/task:3 heartbeat timeout.'
      - 'ray::Fit.step() (pid=71, ip=192.0.2.4, actor_id=5a)'
      - 'ray.exceptions.RayTaskError(KeyError): ray::step() (pid=71, ip=192.0.2.4)'

  - name: job.end
    match:
      - '\*\*\* (?:JOB|STEP) (?<job>\d+)(?:\.\w+)? ON \S+ CANCELLED AT '
      - 'srun: (?:Force )?Terminat(?:ing|ed) (?:StepId=|job step )(?<job>\d+)\.'
      - ' in StepId=(?<job>\d+)\.\w+\. Some of '
      - 'srun: error: (?<host>\S+): tasks? (?<tasks>[\d,-]+): '
      - 'failed \(exitcode: -?\d+\) local_rank: \d+ \(pid: '
      - ' noticed that process rank (?<rank>\d+) with PID (?<pid>\d+) on node (?<host>[\w.-]+)'
      - '\] Killing subprocess \d+$'
      - 'Exception: process \d+ terminated with (?:signal|exit code) '
      - '-- Process \d+ terminated with the following error:'
      - '\bRank \d+ scheduler is dead\. '
      - '\bContainer rank \d+ status failed cmd '
    types: {job: string, tasks: string}
    ranks: end
    examples:
      - 'slurmstepd: error: *** STEP 4411.0 ON node1 CANCELLED AT 2026-03-03T09:10:02 ***'
      - 'srun: Terminating StepId=4411.0'
      - 'slurmstepd: error: Detected 1 oom_kill event in StepId=4411.0. Some of the step tasks have been OOM Killed.'
      - 'srun: error: node7: task 9: Killed'
      - 'failed (exitcode: 1) local_rank: 1 (pid: 4711) of binary: python'
      - 'mpirun noticed that process rank 9 with PID 4711 on node node7 exited on signal 9 (Killed).'
      - '[2026-03-03 09:10:02,104] [INFO] [launch.py:319:sigkill_handler] Killing subprocess 4711'
      - 'Exception: process 1 terminated with signal SIGKILL'
      - '-- Process 1 terminated with the following error:'
      - 'Rank 1 scheduler is dead. Please check if there are relevant logs.'
      - "Container rank 1 status failed cmd ['python', 'fit.py'] code 1 log log/workerlog.1"
