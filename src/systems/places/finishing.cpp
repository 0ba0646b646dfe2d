#include "systems/blueprints/placement.hpp"
#include "systems/places/state.hpp"
#include "systems/places/structure_builder.hpp"
#include "world/streaming.hpp"

// A site's groups and its hook. It leaves the list in the tick in which they come, so a save has both or neither.
namespace unmoor {
namespace {

/// Drafts beyond so many are not kept, and are drawn again when their turn comes.
constexpr size_t max_kept_drafts = 16;

Result<> make_site_group(World& world, const DraftedGroup& group, std::vector<VolumeId>& made) {
    const PasteOrder order{in_world(corner_of(group.corner)), {}, !group.is_fixed, group.options.trim};
    UNMOOR_LET(placement, plan_placement(group.blueprint, order, *world.content));
    placement.overlay.reset();
    if (placement.bodies.empty()) return {};
    if (!group.options.kind.empty()) placement.bodies.front().def.kind = group.options.kind;
    const CellBox box{group.corner, group.corner + group.blueprint.cells->size - Int3(1)};
    UNMOOR_TRY(load_terrain(world, ground_for(box)));
    if (!group.is_fixed) UNMOOR_TRY(find_rest(placement, box, world.terrain, false));
    UNMOOR_LET(pasted, carry_out(world, std::move(placement)));
    made.insert(made.end(), pasted.groups.begin(), pasted.groups.end());
    return {};
}

Result<std::shared_ptr<const StructureDraft>> draft_to_finish(World& world, const StructureKind& kind,
                                                              const UnfinishedSite& waiting) {
    if (auto kept = world.get<Places>().drafts.extract({kind.name, waiting.origin})) return std::move(kept.mapped());
    StructureSite site = structure_site_at(kind, world.record.settings.seed, waiting.origin);
    site.turn = waiting.turn;
    // Its mod may have changed since the site was saved.
    site.layout = std::min<size_t>(waiting.layout, kind.layouts.size() - 1);
    UNMOOR_LET(draft, draft_structure(world, site));
    return std::make_shared<const StructureDraft>(std::move(draft));
}

}  // namespace

void queue_finishing(World& world, std::shared_ptr<const StructureDraft> draft) {
    const StructureSite site = draft->site;
    if (draft->groups.empty() && !site.kind->on_generated) return;
    auto& places = world.get<Places>();
    places.unfinished.push_back({site.kind->name, site.origin, site.turn, static_cast<u32>(site.layout)});
    if (places.drafts.size() < max_kept_drafts) places.drafts[{site.kind->name, site.origin}] = std::move(draft);
}

void finish_a_site(World& world) {
    std::vector<UnfinishedSite>& unfinished = world.get<Places>().unfinished;
    const std::vector<StructureKind>& kinds = world.registry.get<StructureKinds>().all;
    for (auto each = unfinished.begin(); each != unfinished.end(); ++each) {
        const auto kind = std::ranges::find(kinds, each->kind, &StructureKind::name);
        if (kind == kinds.end() || !kind->is_ready(world)) continue;
        const UnfinishedSite waiting = std::move(*each);
        unfinished.erase(each);
        const auto draft = draft_to_finish(world, *kind, waiting);
        if (!draft) return kind->on_fault(draft.error());
        FinishedStructure finished{(*draft)->site, (*draft)->blocks.bounds(), {}, (*draft)->marks};
        for (const DraftedGroup& group : (*draft)->groups) {
            if (const Result<> made = make_site_group(world, group, finished.groups); !made) {
                kind->on_fault(made.error());
            }
        }
        if (kind->on_generated) kind->on_generated(world, finished);
        return;
    }
}

}  // namespace unmoor
