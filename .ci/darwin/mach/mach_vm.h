// zig lacks this header of Apple's. Prometheus's client calls one function of it.
#include <mach/mach.h>

kern_return_t mach_vm_region(vm_map_t task, mach_vm_address_t *address, mach_vm_size_t *size, vm_region_flavor_t flavor,
	vm_region_info_t info, mach_msg_type_number_t *count, mach_port_t *object);
