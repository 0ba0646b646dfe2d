#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/types.hpp"

namespace unmoor {

/// Worker threads that run prioritised jobs. A thread that waits for a job works too, so a pool with no
/// workers is valid and runs everything on its caller. It must outlive its jobs.
class JobPool {
public:
    explicit JobPool(int workers);
    ~JobPool();
    JobPool(const JobPool&) = delete;
    JobPool& operator=(const JobPool&) = delete;

    int workers() const { return static_cast<int>(threads_.size()); }

private:
    template <class T>
    friend class Job;

    /// Jobs are ordered by priority, then by order of submission.
    using Key = std::pair<int, u64>;
    struct Entry {
        std::function<void()> work;
        Key key;
        std::atomic<bool> done = false;
    };

    void submit(Entry& entry, int priority);
    void wait(Entry& entry);
    void cancel(Entry& entry);
    void run(std::map<Key, Entry*>::iterator queued, std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable submitted_;
    std::condition_variable finished_;
    std::map<Key, Entry*> queue_;
    u64 submissions_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

/// Work on a pool, and its result. Destroying it cancels the work, or waits for it if it has begun.
template <class T>
class Job {
public:
    /// Submits `work` to the pool. A lower `priority` runs sooner.
    Job(JobPool& pool, int priority, std::function<T()> work) : state_(std::make_unique<State>(pool)) {
        state_->entry.work = [state = state_.get(), work = std::move(work)] { state->result.emplace(work()); };
        pool.submit(state_->entry, priority);
    }

    bool ready() const { return state_->entry.done.load(std::memory_order_acquire); }

    /// Waits for the result. Call it once.
    T take() {
        state_->pool.wait(state_->entry);
        return std::move(*state_->result);
    }

private:
    struct State {
        explicit State(JobPool& owner) : pool(owner) {}
        ~State() { pool.cancel(entry); }

        JobPool& pool;
        JobPool::Entry entry;
        std::optional<T> result;
    };
    std::unique_ptr<State> state_;
};

/// The number of threads that this machine runs at once.
int hardware_threads();

}  // namespace unmoor
