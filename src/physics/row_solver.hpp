#pragma once

#include <limits>
#include <span>
#include <vector>

// The linear algebra of a mechanism. A row is one direction in which a joint holds or moves its bodies.
namespace unmoor::physics {

/// A row along which a joint may move. Speeds and impulses are along that row.
struct DrivenRow {
    /// Whatever it takes, the speed stays between these.
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    /// Between them, it is brought to `wanted` by an impulse of at most `most`.
    double wanted = 0.0;
    double most = 0.0;
    /// For a spring: the speed by which it falls short of `wanted` for each unit of impulse.
    double softness = 0.0;
    /// All that has been applied so far.
    double impulse = 0.0;
};

/// Finds the impulses of all rows at once, so that the answer does not depend on how the masses compare.
class RowSolver {
public:
    /// The first `held` rows are kept at a speed of 0, and the rest are driven.
    void reset(size_t rows, size_t held);
    /// The speed that one row gains from a unit impulse along another. Fill it in before `factor`.
    double& at(size_t row, size_t column) { return matrix_[row * rows_ + column]; }
    double at(size_t row, size_t column) const { return matrix_[row * rows_ + column]; }
    void factor();
    /// Turns the present speed of each row into the impulse that is to be added along it.
    void solve(std::span<double> values, std::span<DrivenRow> driven);

private:
    /// What one driven row comes to, given the others.
    struct Outcome {
        double impulse = 0.0;
        /// If true, the impulse is whatever gives `speed`. Otherwise it is at its limit.
        bool meets_speed = false;
        double speed = 0.0;
        double softness = 0.0;
    };

    void eliminate_held(std::span<double> values) const;
    void substitute_held(std::span<double> values) const;
    /// Settles each driven row in turn. Returns the greatest change of speed.
    double sweep(std::span<const DrivenRow> driven);
    /// Solves together those that meet their speeds.
    void solve_met_rows();

    size_t rows_ = 0;
    size_t held_ = 0;
    std::vector<double> matrix_;
    /// For each driven row: its speed if no driven row had an impulse.
    std::vector<double> idle_speeds_;
    std::vector<Outcome> outcomes_;
};

}  // namespace unmoor::physics
