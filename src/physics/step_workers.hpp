#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "physics/jolt.hpp"

namespace unmoor::physics {

/// The job system that runs one Jolt update at a time on several threads.
///
/// Jolt's own pool has a fixed number of jobs, of places in its queue and of places in its barrier, and waits for ever
/// when one runs out. An update adds jobs as it finds collisions, so no size is safe. This one has no such limits.
class StepWorkers final : public JPH::JobSystem, private JPH::JobSystem::Barrier {
public:
    using JPH::JobSystem::operator new;
    using JPH::JobSystem::operator delete;

    /// `threads` includes the thread that calls the update.
    explicit StepWorkers(int threads);
    ~StepWorkers() override;

    /// Call it before an update of `steps` substeps. Jolt lists the jobs of all substeps in one array of 2,048, so an
    /// update of many substeps is divided among fewer threads. The results do not depend on how many.
    void plan(int steps);

    int GetMaxConcurrency() const override { return concurrency_; }
    JPH::JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& work,
                             JPH::uint32 dependencies) override;
    JPH::JobSystem::Barrier* CreateBarrier() override { return this; }
    void DestroyBarrier(JPH::JobSystem::Barrier* /*barrier*/) override {}
    void WaitForJobs(JPH::JobSystem::Barrier* barrier) override;

private:
    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    void FreeJob(Job* job) override { delete job; }
    void AddJob(const JPH::JobHandle& job) override { AddJobs(&job, 1); }
    void AddJobs(const JPH::JobHandle* jobs, JPH::uint count) override;
    void OnJobFinished(Job* job) override;

    /// Runs the first job of the queue, which must not be empty. The lock is released while the job runs.
    void run_next(std::unique_lock<std::mutex>& lock);

    int concurrency_ = 1;
    /// The number of the barrier's jobs that have not finished.
    std::atomic<int> unfinished_ = 0;
    std::mutex mutex_;
    std::condition_variable workers_wanted_;
    std::condition_variable caller_wanted_;
    std::deque<JPH::JobHandle> queue_;
    bool is_caller_idle_ = false;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace unmoor::physics
