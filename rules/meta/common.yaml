# Pieces of patterns, and messages, that belong to no one subsystem.
format: 1

define:
  pci: '(?<pci>[0-9a-f]{4,5}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7])'
  # What %p prints: a hash, an address, or a stand-in until the kernel can hash.
  ptr: '(?:(?:0x)?[0-9a-f]{8,16}|\(_*ptrval_*\)| *\(null\))'
  # An errno as %pe prints it. A group that holds this piece gets the errno's number.
  errname: '-?E[A-Z0-9]{2,16}\b'

events:
  - name: kernel.version
    match: '^Linux version (?<version>\d\S+) \('
    marks: kernel
    examples:
      - 'Linux version 6.12.0 (builder@n4) (gcc (GCC) 14.2.0, GNU ld (GNU Binutils) 2.43) #1 SMP PREEMPT_DYNAMIC Mon Nov 18 09:00:00 UTC 2024'
