# Errors of CUDA and HIP, as PyTorch and other programs pass them on. NCCL's own are in user/nccl-host.yaml.
format: 1

define:
  cuda_error: '(?:(?:CUDA|Cuda|HIP) (?:runtime )?error(?: \(\d+\))? ?: |CUDA error\(\d+\), |CUDA_ERROR_(?:ILLEGAL_ADDRESS|LAUNCH_FAILED|MISALIGNED_ADDRESS|ECC_UNCORRECTABLE|NVLINK_UNCORRECTABLE): |Triton Error \[(?:CUDA|HIP)\]: |Test CUDA failure \S+ ''|(?:Cuda|CUDA) error \S+:\d+ '')'
  cuda_hardware: '(?:uncorrectable (?:ECC|NVLink) error|Invalid access of peer GPU memory over nvlink or a hardware error)'

defaults:
  kind: rank-fault
  severity: error

events:
  - name: cuda.harmless
    match:
      - '\b(?:CUDA|HIP) kernel errors might be asynchronously reported'
      - '\bSearch for `(?:cuda|hip)Error\w+'' in '
    examples:
      - 'CUDA kernel errors might be asynchronously reported at some other API call'
      - "Search for `cudaErrorAssert' in the documentation"

rules:
  - id: cuda.hardware-error
    match:
      - '{{cuda_error}}(?<what>{{cuda_hardware}})'
      - '\bHW Exception by GPU node-\d+ .{0,80}?reason ?: ?(?<what>[\w ]+)'
    identity: [what]
    title: 'a rank''s GPU failed: {what}'
    explanation: >-
      The GPU's memory, or its link to another GPU, reported a fault. That is this node's hardware, and not the network between the
      nodes. The other ranks then lose this one or time out.
    next:
      - 'On that node, find the GPU and the fault: dmesg -T | grep -E "Xid|amdgpu"'
      - 'Run the job without the node, and check its GPUs: nvidia-smi -q -d ECC,ROW_REMAPPER; nvidia-smi nvlink -e'
    points_to: host
    tests:
      - fires: 'RuntimeError: CUDA error: uncorrectable NVLink error detected during the execution'
      - fires: 'HW Exception by GPU node-4 (Agent handle: 0x5500) reason :GPU Hang'
      - quiet: &memory 'RuntimeError: CUDA error: out of memory'

  - id: cuda.out-of-memory
    match:
      - '\A{{python_uncaught}}(?>(?:.*?(?:Error: |what\(\): +|exception: ))?(?:CUDA|HIP) out of memory\.(?: Tried to allocate (?<wanted>[\d.]+ \w+))?)'
      - '{{cuda_error}}(?:out of memory|CUBLAS_STATUS_ALLOC_FAILED)'
      - '(?<![`\w])(?<!== )(?<!!= )(?<!case )(?:cudaErrorMemoryAllocation|hipErrorOutOfMemory)\b'
      - '\bRESOURCE_EXHAUSTED: Out of memory (?:while trying to allocate|allocating)'
    title: 'a rank ran out of GPU memory{?, asking for {wanted}}'
    types: {rank: int}
    fold_across: [wanted]
    explanation: >-
      The program needs more memory than the GPU has free. It is not the network. If only one rank fails, it got a larger batch,
      or other processes are on its GPU, as when every rank also uses GPU 0.
    next:
      - 'Look for other processes on that GPU: nvidia-smi'
      - Lower the batch size or the sequence length, or shard the model over more GPUs.
    points_to: application
    joins: {rules: [python.exception, nccl.gpu-memory-exhausted], within: 60s}
    advice:
      - when: not (rank >= 0)
        near: {event: python.progress, side: after, lines: 200, within: 10m}
        severity: warning
        explanation: The GPU had too little memory free. The job printed progress afterwards, so the program may have caught this and gone on.
    tests:
      - fires: 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total capacity of 79.15 GiB'
        title: a rank ran out of GPU memory, asking for 2.00 GiB
      - fires: *memory
      - fires: 'halo.cu:19: cudaMalloc returned cudaErrorMemoryAllocation'
      - quiet: 'if (status == hipErrorOutOfMemory)'
      - fires: 'XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 4096 bytes.'
      - {fires: "RuntimeError: CUDA out of memory.\nstep 20 | loss 2.31", severity: warning}
      - quiet: 'lower the batch size if you see CUDA out of memory.'

  - id: cuda.call-failed
    match:
      - {match: '{{cuda_error}}(?<what>the launch timed out and was terminated)', fields: {may_have_waited: '{1}'}}
      - '{{cuda_error}}(?!out of memory|CUBLAS_STATUS_ALLOC|{{cuda_hardware}})(?<what>[A-Za-z][\w /()-]{2,100}?)(?= when calling| at /|[.,'']|$| (?:CUDA|HIP) kernel| Search for| Compile with)'
      - '\b(?<what>Memory access fault) by GPU node-\d'
      - 'Error: (?<what>No (?:CUDA|HIP) GPUs are available|Found no NVIDIA driver)'
    identity: [what]
    title: 'a GPU call failed: {what}'
    explanation: >-
      The GPU's runtime refused a call on this rank, so the network is not at fault. It also returns an earlier kernel's error from any
      later call. If this happens on one node only, suspect its GPU.
    next:
      - &xid 'On that node, look for a GPU fault: dmesg -T | grep -E "Xid|amdgpu"'
      - &blocking 'Have the error raised at the call that causes it: CUDA_LAUNCH_BLOCKING=1'
    joins: {rules: [cuda.call-failed, python.exception, nccl.cuda-failed], within: 60s}
    # Aborting a communicator makes the calls that are under way fail.
    follows:
      - {rules: [cuda.hardware-error, cuda.out-of-memory], within: 60s, same: []}
      - {rules: [nccl.collective-timeout, completion], at_least: error, within: 2m, same: [], inferred: true}
    advice:
      - when: may_have_waited
        explanation: >-
          A GPU kernel ran longer than this GPU allows. It may be slow or stuck by itself, or be a collective that waited for
          another rank, so this does not clear the network.
        next: ['Look for an earlier error on the other ranks', *xid]
      - when: what like '*assert*'
        explanation: >-
          A check inside a GPU kernel failed, most often for an index out of range, such as a label or token beyond the size of its table.
          That is the program's code or data, and not the network or the GPU.
        next: ['Read the kernel''s own message: grep -m3 "Assertion" LOG', *blocking]
        points_to: application
      - when: what has 'illegal misaligned fault'
        explanation: >-
          A GPU kernel used a bad address, and a later call reported it, often one of NCCL's. That is most often a bug in the program or a
          library, and not the network. If it happens on one GPU only, suspect that GPU.
        next: [*blocking, *xid]
        points_to: application
      - when: what like '*ordinal*'
        explanation: The rank chose a GPU that it does not have. The node runs more ranks than it has visible GPUs, or the program used its global rank as the index.
        next: 'Inside the job, compare with the ranks per node: nvidia-smi -L; echo $CUDA_VISIBLE_DEVICES'
        points_to: configuration
      - when: what has 'image PTX insufficient' or what == 'named symbol not found'
        explanation: The program was built for a newer CUDA than this node's driver supports, or holds no code for this GPU. It is not the network.
        next: 'Compare the driver and the GPU with what the build needs: nvidia-smi'
        points_to: configuration
      - when: what has 'busy available detected NVIDIA yet'
        explanation: >-
          This rank has no GPU that it can use. The job was given none, another process holds it in exclusive mode, it has failed, or the
          Fabric Manager is not running. It is not the network.
        next: ['Inside the job, on that node: nvidia-smi; echo $CUDA_VISIBLE_DEVICES', *xid]
        points_to: host
    tests:
      - {fires: 'RuntimeError: CUDA error: the launch timed out and was terminated', explains: does not clear the network}
      - {fires: 'RuntimeError: CUDA error: device-side assert triggered', explains: out of range}
      - {fires: 'Memory access fault by GPU node-2 (Agent handle: 0x5500) on address 0x7f10. Reason: Unknown.', explains: bad address}
      - {fires: 'OSError: (External) CUDA error(700), an illegal memory access was encountered.', explains: bad address}
      - {fires: 'INTERNAL: CUDA_ERROR_ILLEGAL_ADDRESS: an illegal memory access was encountered', explains: bad address}
      - {fires: 'RuntimeError: HIP error: invalid device ordinal', explains: more ranks}
      - {fires: 'torch.AcceleratorError: CUDA error: no kernel image is available for execution on the device', explains: newer CUDA}
      - {fires: 'RuntimeError: No CUDA GPUs are available', points_to: host}
      - fires: 'RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm(handle)`'
        title: 'a GPU call failed: CUBLAS_STATUS_EXECUTION_FAILED'
      - quiet: *memory

jobs:
  blame:
    gpu: [cuda.hardware-error]
