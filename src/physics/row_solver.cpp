#include "physics/row_solver.hpp"

#include <algorithm>
#include <cmath>

namespace unmoor::physics {
namespace {

/// A row with a smaller pivot moves nothing. The heaviest group's is about 1e-16.
constexpr double least_pivot = 1e-24;
/// Each round decides which motors are at their limits. Two nearly always do.
constexpr int most_solver_rounds = 6;
constexpr double settled_row_speed = 1e-7;

}  // namespace

void RowSolver::reset(size_t rows, size_t held) {
    rows_ = rows;
    held_ = held;
    matrix_.assign(rows * rows, 0.0);
}

void RowSolver::factor() {
    for (size_t pivot = 0; pivot < held_; ++pivot) {
        const double* above = &at(pivot, 0);
        if (above[pivot] < least_pivot) continue;
        for (size_t row = pivot + 1; row < rows_; ++row) {
            if (above[row] == 0.0) continue;
            const double share = above[row] / above[pivot];
            double* below = &at(row, 0);
            for (size_t column = pivot + 1; column < rows_; ++column) below[column] -= share * above[column];
        }
    }
}

void RowSolver::eliminate_held(std::span<double> values) const {
    for (size_t pivot = 0; pivot < held_; ++pivot) {
        const double* own = &matrix_[pivot * rows_];
        if (own[pivot] < least_pivot) continue;
        const double share = values[pivot] / own[pivot];
        for (size_t row = pivot + 1; row < rows_; ++row) values[row] -= share * own[row];
    }
}

void RowSolver::substitute_held(std::span<double> values) const {
    for (size_t row = held_; row-- > 0;) {
        const double* own = &matrix_[row * rows_];
        double speed = values[row];
        for (size_t column = row + 1; column < rows_; ++column) speed += own[column] * values[column];
        values[row] = own[row] < least_pivot ? 0.0 : -speed / own[row];
    }
}

double RowSolver::sweep(std::span<const DrivenRow> driven) {
    double change = 0.0;
    for (size_t index = 0; index < driven.size(); ++index) {
        const double* own = &at(held_ + index, held_);
        const double give = own[index];
        if (give < least_pivot) continue;
        double alone = idle_speeds_[index];
        for (size_t other = 0; other < driven.size(); ++other) {
            if (other != index) alone += own[other] * outcomes_[other].impulse;
        }
        const DrivenRow& row = driven[index];
        const double needed = (row.wanted - alone) / (give + row.softness);
        Outcome outcome{std::clamp(needed, -row.most, row.most), std::abs(needed) < row.most, row.wanted, row.softness};
        if (const double speed = alone + give * outcome.impulse; speed < row.low || speed > row.high) {
            const double stop = speed < row.low ? row.low : row.high;
            outcome = {(stop - alone) / give, true, stop};
        }
        change = std::max(change, std::abs(outcome.impulse - outcomes_[index].impulse) * give);
        outcomes_[index] = outcome;
    }
    return change;
}

void RowSolver::solve_met_rows() {
    std::vector<size_t> met;
    for (size_t index = 0; index < outcomes_.size(); ++index) {
        if (outcomes_[index].meets_speed) met.push_back(index);
    }
    RowSolver part;
    part.reset(met.size(), met.size());
    std::vector<double> excess(met.size());
    for (size_t row = 0; row < met.size(); ++row) {
        const Outcome& outcome = outcomes_[met[row]];
        const double* own = &at(held_ + met[row], held_);
        for (size_t column = 0; column < met.size(); ++column) part.at(row, column) = own[met[column]];
        part.at(row, row) += outcome.softness;
        excess[row] = idle_speeds_[met[row]] - outcome.speed;
        for (size_t other = 0; other < outcomes_.size(); ++other) {
            if (!outcomes_[other].meets_speed) excess[row] += own[other] * outcomes_[other].impulse;
        }
    }
    part.factor();
    part.eliminate_held(excess);
    part.substitute_held(excess);
    for (size_t row = 0; row < met.size(); ++row) outcomes_[met[row]].impulse = excess[row];
}

void RowSolver::solve(std::span<double> values, std::span<DrivenRow> driven) {
    eliminate_held(values);
    idle_speeds_.resize(driven.size());
    outcomes_.resize(driven.size());
    for (size_t index = 0; index < driven.size(); ++index) {
        outcomes_[index] = {driven[index].impulse};
        idle_speeds_[index] = values[held_ + index];
        for (size_t other = 0; other < driven.size(); ++other) {
            idle_speeds_[index] -= at(held_ + index, held_ + other) * driven[other].impulse;
        }
    }
    for (int round = 0; sweep(driven) > settled_row_speed && driven.size() > 1 && round < most_solver_rounds; ++round) {
        solve_met_rows();
    }
    for (size_t index = 0; index < driven.size(); ++index) {
        values[held_ + index] = outcomes_[index].impulse - driven[index].impulse;
        driven[index].impulse = outcomes_[index].impulse;
    }
    substitute_held(values);
}

}  // namespace unmoor::physics
