#include "base/jobs.hpp"

#include <algorithm>

#include "base/fatal.hpp"

namespace unmoor {

JobPool::JobPool(int workers) {
    for (int i = 0; i < workers; ++i) {
        threads_.push_back(start_thread([this] {
            std::unique_lock lock(mutex_);
            while (true) {
                submitted_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
                if (stopping_) return;
                run(queue_.begin(), lock);
            }
        }));
    }
}

JobPool::~JobPool() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    submitted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void JobPool::submit(Entry& entry, int priority) {
    {
        const std::scoped_lock lock(mutex_);
        entry.key = {priority, submissions_++};
        queue_.emplace(entry.key, &entry);
    }
    submitted_.notify_one();
}

void JobPool::wait(Entry& entry) {
    std::unique_lock lock(mutex_);
    while (!entry.done) {
        if (const auto own = queue_.find(entry.key); own != queue_.end()) {
            run(own, lock);
        } else if (!queue_.empty()) {
            run(queue_.begin(), lock);
        } else {
            finished_.wait(lock);
        }
    }
}

void JobPool::cancel(Entry& entry) {
    std::unique_lock lock(mutex_);
    if (queue_.erase(entry.key) == 0) finished_.wait(lock, [&] { return entry.done.load(); });
}

void JobPool::run(std::map<Key, Entry*>::iterator queued, std::unique_lock<std::mutex>& lock) {
    Entry& entry = *queued->second;
    queue_.erase(queued);
    lock.unlock();
    entry.work();
    // Lets go of the snapshots that the work captured, so that their owner need not copy them to write.
    entry.work = nullptr;
    lock.lock();
    entry.done.store(true, std::memory_order_release);
    finished_.notify_all();
}

}  // namespace unmoor
