#include "client/replica.hpp"

// The replica's predictions: blocks that the player has dug, and that the server has yet to remove.
namespace unmoor {

void Replica::predict_removal(VolumeId volume, Cell cell) {
    const Volume* holder = find_volume(volume);
    if (!holder || holder->block(cell) == StateId::air) return;
    hide(predictions_.emplace_back(Prediction{volume, cell, holder->block(cell)}));
}

void Replica::age_predictions() {
    for (Prediction& block : predictions_) {
        if (++block.age >= rollback_ticks) bring_back(block);
    }
    std::erase_if(predictions_, [](const Prediction& block) { return block.age >= rollback_ticks; });
}

Result<> Replica::apply(const protocol::DigRefused& message) {
    const auto refused = std::ranges::find_if(predictions_, [&](const Prediction& block) {
        return block.volume == message.volume && block.cell == message.cell;
    });
    if (refused == predictions_.end()) return {};
    bring_back(*refused);
    predictions_.erase(refused);
    return {};
}

void Replica::hide(Prediction& block) {
    const BlockData* data = find_volume(block.volume)->data(block.cell);
    block.data = data ? *data : BlockData();
    if (block.volume == VolumeId::world) {
        world_.set(block.cell, {StateId::air, world_.fluid(block.cell)});
    } else if (Grid& grid = groups_.at(block.volume).grid; const auto id = grid.id_at(block.cell)) {
        grid.remove(*id);
    }
    note(block.volume, CellBox::at(block.cell));
}

void Replica::bring_back(const Prediction& block) {
    if (block.volume == VolumeId::world) {
        world_.set(block.cell, {block.state, world_.fluid(block.cell)});
    } else if (Grid& grid = groups_.at(block.volume).grid; const auto id = grid.id_at(block.cell)) {
        grid.restore(*id);
    }
    if (block.data != BlockData()) find_mutable(block.volume)->set_data(block.cell, block.data);
    note(block.volume, CellBox::at(block.cell));
}

void Replica::review_predictions(VolumeId volume, const CellBox& box) {
    const Volume* holder = find_volume(volume);
    const auto is_told = [&](const Prediction& block) { return block.volume == volume && box.contains(block.cell); };
    std::erase_if(predictions_, [&](const Prediction& block) {
        return is_told(block) &&
               (!holder || (*content_)[holder->block(block.cell)].block != (*content_)[block.state].block);
    });
    // News of the same block may have left the server before it heard of the digging.
    for (Prediction& block : predictions_) {
        if (!is_told(block)) continue;
        block.state = holder->block(block.cell);
        hide(block);
    }
}

}  // namespace unmoor
