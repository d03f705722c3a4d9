// All that Box2D needs of the C++ library, which for Arm boards is a gigabyte to install.
#include <stdlib.h>

void *operator new(size_t size) { return malloc(size); }
void operator delete(void *block) noexcept { free(block); }
void operator delete(void *block, size_t) noexcept { free(block); }
extern "C" void __cxa_pure_virtual() { abort(); }
