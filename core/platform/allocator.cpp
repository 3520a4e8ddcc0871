#ifdef PLANSTEP_HAS_MIMALLOC

#include <cstddef>
#include <memory>
#include <new>

#include <mimalloc.h>
#include <sys/mman.h>

namespace {

constexpr std::size_t hugePage = std::size_t{2} << 20U;

/// A large sort or hash table would spend a fifth of its time on faults and misses of small pages.
void askForHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (std::align(hugePage, hugePage, memory, bytes) != nullptr) {
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

}  // namespace

// A third of planning would go to the system's allocator. The operators that mimalloc brings end the program when
// memory runs out, so these take their place.

void* operator new(std::size_t bytes) {
    void* memory = mi_malloc(bytes);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    if (bytes >= 2 * hugePage) {
        askForHugePages(memory, bytes);
    }
    return memory;
}

void* operator new[](std::size_t bytes) { return operator new(bytes); }

void operator delete(void* memory) noexcept { mi_free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { mi_free(memory); }
void operator delete[](void* memory) noexcept { mi_free(memory); }
void operator delete[](void* memory, std::size_t /*bytes*/) noexcept { mi_free(memory); }

#endif
