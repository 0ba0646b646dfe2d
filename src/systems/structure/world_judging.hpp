#pragma once

#include <unordered_map>

#include "statics/failure_search.hpp"
#include "systems/structure/pile.hpp"
#include "systems/structure/verdict.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A block of the world that has gone, and that counts as part of a build as it was built.
struct LostBlock {
    Cell cell;
    /// If not, it was ground.
    bool is_built = false;
    /// As in `statics::Cube`.
    float mass = 0.0F;
    float strength = 1.0F;

    UNMOOR_FIELDS(cell, is_built, mass, strength)
};

/// The judgement of the built cells around a box of the world, which goes in steps so that no tick has to wait for all
/// of it. It shares nothing that can change, so any one thread may take a step.
///
/// Ground is a support, and so is whatever lies beyond the part that is judged. The part is solved twice: as built,
/// which is with the lost blocks and without wear or loads, and as it is. What is overloaded as built is braced first.
class WorldJudge {
public:
    WorldJudge(World& world, const CellBox& area, std::span<const LostBlock> lost, bool lists_strains = false);

    /// The first step: finds the built cells that are joined to those in the box.
    void gather();
    /// The box around them, which is empty if there is nothing to judge.
    const CellBox& bounds() const { return bounds_; }
    /// The sections that they reach into and that are not loaded.
    const std::set<SectionPos>& missing() const { return missing_; }
    /// Call it between `gather` and `solve`.
    void set_pile(LoadPile pile) { pile_ = std::move(pile); }
    /// Takes further steps, for about 10 ms. Returns true once the verdict is ready.
    bool solve();

    Verdict verdict;

private:
    enum class Step : u8 { bond_as_built, prove, bond, round, pieces, done };
    /// The structural cells of a brick, lost ones included.
    struct BrickCells {
        BrickMask built;
        BrickMask ground;
        BrickMask lost;
        /// The cells of `ground`, or of `built` if the brick is not taken, that touch a built cell which is.
        BrickMask touched;
        bool is_taken = false;
    };

    /// A cube, its strain as built, and the factor by which it has been strengthened.
    struct Braced {
        u32 cube = 0;
        float strain = 0.0F;
        float factor = 1.0F;
    };

    BrickCells& cells_in(BrickPos pos);
    bool is_structural_state(StateId state);
    bool has_raised_block(BrickPos pos, const BrickCells& cells);
    void flood();
    void add_cubes(BrickPos pos, const BrickCells& cells);
    void prove();
    void finish();
    void take_step();

    CellBox area_;
    CellBox window_;
    std::shared_ptr<const WorldVolume> terrain_;
    std::function<double(const BlockState&)> bond_strength_;
    std::unordered_map<Cell, LostBlock, GridPointHash> lost_;
    size_t max_piece_;
    bool lists_strains_;

    /// By state: 0 until it is known, 1 if it holds nothing up, and 2 if it does.
    std::vector<u8> roles_;
    std::map<BrickPos, BrickCells> bricks_;
    std::map<BrickPos, BrickMask> lost_bricks_;
    CellBox bounds_;
    std::set<SectionPos> missing_;
    LoadPile pile_;

    Step step_ = Step::bond_as_built;
    statics::Structure now_;
    /// It has the cubes of `now_` first, in the same order.
    statics::Structure as_built_;
    std::vector<statics::Cube> lost_cubes_;
    std::optional<statics::BondGraph> built_bonds_;
    std::vector<Braced> braced_;
    std::optional<statics::FailureSearch> search_;
};

}  // namespace unmoor
