#pragma once

#include <atomic>
#include <memory>

namespace unmoor {

/// Copy-on-write: returns the object for its owner to change, after copying it if a snapshot still shares it. Only the
/// owning thread may copy the pointer.
template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
    if (pointer.use_count() > 1) {
        pointer = std::make_shared<T>(*pointer);
    } else {
        // This orders our writes after the reads of the thread that let go last.
        std::atomic_thread_fence(std::memory_order_acquire);
#ifdef __SANITIZE_THREAD__
        // The sanitizer knows nothing of fences. Dropping a copy gives the same order through the count itself.
        std::shared_ptr<T>(pointer).reset();
#endif
    }
    return *pointer;
}

}  // namespace unmoor
