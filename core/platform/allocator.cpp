#ifdef PLANSTEP_HAS_MIMALLOC

#include <cstddef>
#include <new>

#include <mimalloc.h>

// A third of planning would go to the system's allocator. The operators that mimalloc brings end the program when
// memory runs out, so these take their place.

void* operator new(std::size_t bytes) {
    void* memory = mi_malloc(bytes);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new[](std::size_t bytes) { return operator new(bytes); }

void operator delete(void* memory) noexcept { mi_free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { mi_free(memory); }
void operator delete[](void* memory) noexcept { mi_free(memory); }
void operator delete[](void* memory, std::size_t /*bytes*/) noexcept { mi_free(memory); }

#endif
