#include "physics/step_workers.hpp"

#include "base/assert.hpp"
#include "base/fatal.hpp"

namespace unmoor::physics {
namespace {

/// `PhysicsSystem::Update` lists at most `jobs_per_step` jobs for each substep, plus `jobs_per_thread` for each thread.
constexpr int jobs_per_step = 11;
constexpr int jobs_per_thread = 8;

}  // namespace

StepWorkers::StepWorkers(int threads) {
    for (int index = 1; index < std::min(threads, JPH::PhysicsUpdateContext::cMaxConcurrency); ++index) {
        threads_.push_back(start_thread([this] {
            std::unique_lock lock(mutex_);
            while (true) {
                workers_wanted_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
                if (stopping_) return;
                run_next(lock);
            }
        }));
    }
}

StepWorkers::~StepWorkers() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    workers_wanted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void StepWorkers::plan(int steps) {
    const int affordable = (JPH::cMaxPhysicsJobs / steps - jobs_per_step) / jobs_per_thread;
    UNMOOR_ASSERT(affordable >= 1);
    concurrency_ = std::min(affordable, static_cast<int>(threads_.size()) + 1);
}

JPH::JobHandle StepWorkers::CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& work,
                                      JPH::uint32 dependencies) {
    JPH::JobHandle job(new Job(name, colour, this, work, dependencies));
    if (dependencies == 0) QueueJob(job.GetPtr());
    return job;
}

void StepWorkers::WaitForJobs(JPH::JobSystem::Barrier* /*barrier*/) {
    std::unique_lock lock(mutex_);
    while (unfinished_ > 0) {
        if (queue_.empty()) {
            is_caller_idle_ = true;
            caller_wanted_.wait(lock);
            is_caller_idle_ = false;
        } else {
            run_next(lock);
        }
    }
}

void StepWorkers::QueueJobs(Job** jobs, JPH::uint count) {
    std::unique_lock lock(mutex_);
    for (Job* job : std::span(jobs, count)) queue_.emplace_back(job);
    const bool wakes_caller = std::exchange(is_caller_idle_, false);
    lock.unlock();
    if (wakes_caller) caller_wanted_.notify_one();
    for (JPH::uint woken = wakes_caller ? 1 : 0; woken < count; ++woken) workers_wanted_.notify_one();
}

void StepWorkers::AddJobs(const JPH::JobHandle* jobs, JPH::uint count) {
    // They are counted first, since each may finish as soon as it knows of the barrier.
    unfinished_ += static_cast<int>(count);
    for (const JPH::JobHandle& job : std::span(jobs, count)) {
        if (!job.GetPtr()->SetBarrier(this)) OnJobFinished(job.GetPtr());
    }
}

void StepWorkers::OnJobFinished(Job* /*job*/) {
    if (--unfinished_ > 0) return;
    const std::scoped_lock lock(mutex_);
    caller_wanted_.notify_one();
}

void StepWorkers::run_next(std::unique_lock<std::mutex>& lock) {
    JPH::JobHandle job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    job.GetPtr()->Execute();
    job = {};
    lock.lock();
}

}  // namespace unmoor::physics
