# Fault reasons of Intel VT-d: drivers/iommu/intel/dmar.c.
format: 1

codes:
  iommu-dmar:
    about: The reason in a DMAR fault record.
    values:
      0x01: no root entry for the bus
      0x02: no context entry for the device
      0x03: invalid context entry
      0x04: address beyond the supported width
      0x05: page not mapped for writing
      0x06: page not mapped for reading
      0x07: invalid page table pointer
      0x0c: reserved bits set in a page table entry
      0x0d: translation type blocked
      0x20: reserved bits set in the interrupt request
      0x21: interrupt index beyond the table
      0x22: interrupt entry not present
      0x23: interrupt table unreadable
      0x24: reserved bits set in the interrupt entry
      0x25: compatibility format interrupt blocked
      0x26: interrupt from the wrong requester
      0x71: first-level page not present
      0x79: second-level page does not allow the access
