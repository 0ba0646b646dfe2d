#include "systems/circuits/linking.hpp"

#include "world/behaviours.hpp"

namespace unmoor {

bool SignalLinker::gives(const SignalNode& node, Face toward) const {
    const int faces = node.role == SignalRole::dust ? node.arms | bit_of_face(Face::down) : graph_[node.state].gives;
    return (faces & bit_of_face(toward)) != 0;
}

void SignalLinker::shape_dust(SignalNode& dust) const {
    const bool is_roofed = block_at(dust.cell + one_up).conducts;
    for (const Face face : horizontal_faces) {
        const Cell next = dust.cell + offset_of(face);
        const SignalBlock& beside = block_at(next);
        const bool rises = !is_roofed && block_at(next + one_up).role == SignalRole::dust;
        const bool drops = !beside.conducts && block_at(next - one_up).role == SignalRole::dust;
        if (rises || drops || beside.role == SignalRole::dust ||
            (beside.draws_dust & bit_of_face(opposite(face))) != 0) {
            dust.arms |= bit_of_face(face);
        }
        if (rises && cells_.content()[cells_.block(next)].geometry->covered[raw(opposite(face))] == full_face) {
            dust.climbs |= bit_of_face(face);
        }
    }
    // A line runs on past its end, and dust on its own is a cross.
    constexpr u8 along_x = bit_of_face(Face::west) | bit_of_face(Face::east);
    constexpr u8 along_z = bit_of_face(Face::north) | bit_of_face(Face::south);
    const u8 joined = dust.arms;
    if ((joined & along_z) == 0) dust.arms |= along_x;
    if ((joined & along_x) == 0) dust.arms |= along_z;
}

bool SignalLinker::reshape(SignalNode& node) const {
    if (node.role != SignalRole::dust && node.role != SignalRole::tripwire) return false;
    const u8 arms = std::exchange(node.arms, 0);
    node.climbs = 0;
    if (node.role == SignalRole::dust) {
        shape_dust(node);
        return node.arms != arms;
    }
    for (const Face face : horizontal_faces) {
        const SignalBlock& beside = block_at(node.cell + offset_of(face));
        if (beside.role == SignalRole::tripwire ||
            (beside.role == SignalRole::hook && beside.watched == opposite(face))) {
            node.arms |= bit_of_face(face);
        }
    }
    return node.arms != arms;
}

void SignalLinker::add_link(const SignalNode& to, SignalNode* from, SignalLink::Kind kind,
                            std::vector<SignalLink>& links) const {
    if (!from || from == &to || std::ranges::count(links, SignalLink{from, kind}) > 0) return;
    // A link out of a claim would let a stranger slow the circuit within, since all that is linked waits together.
    if (to.volume == VolumeId::world &&
        (is_across_border(world_, {}, from->cell, to.cell) || is_across_border(world_, {}, to.cell, from->cell))) {
        return;
    }
    links.push_back({from, kind});
}

void SignalLinker::add_power_from(const SignalNode& node, Face face, std::vector<SignalLink>& links) const {
    // What dust puts into a solid block is weak: it works all but other dust.
    const bool takes_dust = node.role != SignalRole::dust;
    const Cell next = node.cell + offset_of(face);
    if (SignalNode* beside = nodes_.find(next);
        beside && gives(*beside, opposite(face)) && (takes_dust || beside->role != SignalRole::dust)) {
        add_link(node, beside, SignalLink::Kind::main, links);
    }
    if (!block_at(next).conducts) return;
    for (const Face onward : all_faces) {
        SignalNode* beyond = nodes_.find(next + offset_of(onward));
        if (!beyond) continue;
        if (beyond->role == SignalRole::dust
                ? takes_dust && gives(*beyond, opposite(onward))
                : (graph_[beyond->state].gives_strongly & bit_of_face(opposite(onward))) != 0) {
            add_link(node, beyond, SignalLink::Kind::main, links);
        }
    }
}

void SignalLinker::add_dust_beside(const SignalNode& dust, std::vector<SignalLink>& links) const {
    const auto add = [&](Cell cell) {
        SignalNode* other = nodes_.find(cell);
        if (other && other->role == SignalRole::dust) add_link(dust, other, SignalLink::Kind::along, links);
    };
    const bool is_roofed = block_at(dust.cell + one_up).conducts;
    for (const Face face : horizontal_faces) {
        const Cell next = dust.cell + offset_of(face);
        add(next);
        // Power comes down only from a solid block, so it climbs glass and slabs one way.
        if (!block_at(next).conducts) {
            add(next - one_up);
        } else if (!is_roofed) {
            add(next + one_up);
        }
    }
}

void SignalLinker::add_side_inputs(const SignalNode& node, std::vector<SignalLink>& links) const {
    using enum SignalRole;
    for (const int quarters : {1, 3}) {
        const Face face = turned(graph_[node.state].watched, quarters);
        SignalNode* beside = nodes_.find(node.cell + offset_of(face));
        if (!beside || !gives(*beside, opposite(face))) continue;
        const SignalRole role = beside->role;
        const bool compares = role == dust || role == observer || role == battery || role == machine;
        if (role == repeater || role == comparator || (node.role == comparator && compares)) {
            add_link(node, beside, SignalLink::Kind::side, links);
        }
    }
}

void SignalLinker::add_tripwires(SignalNode& hook, std::vector<SignalLink>& links) const {
    const Face along = graph_[hook.state].watched;
    SignalNode* next = nodes_.find(hook.cell + offset_of(along));
    int length = 0;
    for (; length < longest_tripwire && next && next->role == SignalRole::tripwire; ++length) {
        add_link(hook, next, SignalLink::Kind::main, links);
        next = nodes_.find(next->cell + offset_of(along));
    }
    hook.is_attached =
        length > 0 && next && next->role == SignalRole::hook && graph_[next->state].watched == opposite(along);
}

std::vector<SignalLink> SignalLinker::inputs_of(SignalNode& node) const {
    using enum SignalRole;
    const SignalBlock& block = graph_[node.state];
    std::vector<SignalLink> links;
    if (block.hears || node.role == dust) {
        for (const Face face : all_faces) add_power_from(node, face, links);
    }
    if (node.role == dust) add_dust_beside(node, links);
    if (node.role == torch || node.role == repeater || node.role == comparator) {
        add_power_from(node, block.watched, links);
    }
    if (node.role == repeater || node.role == comparator) add_side_inputs(node, links);
    if (node.role == hook) add_tripwires(node, links);
    if (node.role == observer) {
        add_link(node, nodes_.find(node.cell + offset_of(block.watched)), SignalLink::Kind::sight, links);
    }
    return links;
}

std::optional<u8> SignalLinker::fullness_of(Cell cell) const {
    const Content& content = cells_.content();
    const StateId state = cells_.block(cell);
    const BlockType& type = *content[state].type;
    if (type.has(Behaviour("cauldron"))) {
        return static_cast<u8>(std::clamp<int>(number_of(content, state, "level"), 0, full_power));
    }
    const int slots = slot_count(world_, type);
    if (slots == 0) return std::nullopt;
    const BlockData* data = cells_.data(cell);
    if (!data) return u8{0};
    double stacks = 0.0;
    for (const ItemStack& stack : data->slots) {
        if (stack) stacks += static_cast<double>(stack.count) / content[stack.item].max_stack;
    }
    // One item gives 1, and only a full container gives 15.
    return static_cast<u8>(stacks > 0.0 ? 1.0 + (full_power - 1) * std::min(1.0, stacks / slots + 1e-9) : 0.0);
}

u8 SignalLinker::fullness_behind(const SignalNode& comparator) const {
    const Int3 back = offset_of(graph_[comparator.state].watched);
    const Cell behind = comparator.cell + back;
    if (const std::optional<u8> level = fullness_of(behind)) return *level;
    return block_at(behind).conducts ? fullness_of(behind + back).value_or(0) : u8{0};
}

}  // namespace unmoor
