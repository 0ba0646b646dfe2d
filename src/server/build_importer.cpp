#include "server/build_importer.hpp"

#include "base/log.hpp"
#include "game/systems.hpp"
#include "server/cheats.hpp"
#include "server/server.hpp"
#include "systems/blueprints/capture.hpp"
#include "systems/blueprints/layer.hpp"
#include "systems/blueprints/paste.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

using BuildStage = protocol::BuildStatus::Stage;

constexpr size_t max_undone_builds = 8;
constexpr size_t max_build_name_bytes = 255;
constexpr size_t max_listed_stand_ins = 6;
/// Terrain far from any player is dropped again in time, so after so many rounds the tick waits for the rest.
constexpr int longest_terrain_wait = 10 * ticks_per_second;

protocol::BuildGhost ghost_of(const Layer& layer, u32 serial) {
    protocol::BuildGhost ghost{serial, layer.size};
    const int longest = std::max({layer.size.x, layer.size.y, layer.size.z});
    ghost.scale = (longest + protocol::BuildGhost::max_side - 1) / protocol::BuildGhost::max_side;
    while (ghost.box().count() > protocol::BuildGhost::max_cells) ++ghost.scale;
    CellBlock cells(ghost.box(), CellBlock::Layers::blocks);
    size_t at = 0;
    for (const Cell cell : layer.box()) {
        const StateId state = layer.states[at++];
        if (state == StateId::air || state == Layer::left_alone) continue;
        cells.states[cells.index(Cell{} + (cell - Cell{}) / ghost.scale)] = state;
    }
    for (const StateId state : cells.states) {
        if (ghost.runs.empty() || ghost.runs.back().state != state) ghost.runs.push_back({state});
        ++ghost.runs.back().count;
    }
    return ghost;
}

Result<Blueprint> read_offered(ByteSpan file, const Content& content, std::atomic<float>& progress) {
    UNMOOR_LET(build, read_build(file));
    progress = 0.5F;
    return make_blueprint(build, content, base_registry());
}

}  // namespace

BuildImporter::BuildImporter(Server& server, const Actor& player, ByteWriter& outgoing)
    : server_(server), world_(server.world()), player_(player), outgoing_(outgoing) {}

Result<> BuildImporter::check_operator() const {
    if (!player_.is_operator) return fail("build files are for the world's owner and operators");
    return {};
}

Result<> BuildImporter::check_may_place() const {
    UNMOOR_TRY(check_operator());
    return check_cheats(world_, &server_, player_);
}

Result<> BuildImporter::check_idle() const {
    if (job_ || wait_) return fail("the last build is still being worked on");
    return {};
}

Result<> BuildImporter::check_free() const {
    UNMOOR_TRY(check_may_place());
    return check_idle();
}

void BuildImporter::notify(const std::string& words) {
    protocol::write(outgoing_, protocol::Notice{server_.private_paths(words)});
}

void BuildImporter::start(std::string doing, std::function<Ending()> work) {
    doing_ = std::move(doing);
    progress_ = 0.0F;
    // The world's own workers are not kept from its terrain. In lockstep, the round waits.
    if (!pool_) pool_.emplace(world_.options.lockstep ? 0 : 1);
    job_.emplace(*pool_, 0, std::move(work));
}

void BuildImporter::wait_for(const CellBox& box, Ending then) {
    doing_ = "Loading the ground";
    progress_ = 0.0F;
    wait_ = {box, std::move(then)};
}

void BuildImporter::follow_wait() {
    const SectionBox sections = sections_touching(wait_->box);
    i64 missing = 0;
    for (const SectionPos pos : sections) {
        if (world_.terrain.find(pos)) continue;
        world_.loader.request(pos, 1);
        ++missing;
    }
    progress_ = 1.0F - static_cast<float>(missing) / static_cast<float>(std::max<i64>(1, sections.count()));
    if (missing > 0 && !world_.options.lockstep && ++wait_->rounds < longest_terrain_wait) return;
    const Wait wait = *std::exchange(wait_, std::nullopt);
    if (const Result<> loaded = load_terrain(world_, wait.box); !loaded) {
        notify("That cannot be done: " + loaded.error().message);
        return end_offer();
    }
    wait.then();
}

void BuildImporter::update() {
    if (offer_.serial != 0 && acknowledged_ < file_.size()) {
        acknowledged_ = file_.size();
        protocol::write(outgoing_, protocol::BuildStatus{offer_.serial, BuildStage::receiving, acknowledged_});
    }
    if (wait_) follow_wait();
    if (job_ && (job_->ready() || pool_->workers() == 0)) {
        const Ending ending = job_->take();
        job_.reset();
        ending();
    }
    const protocol::BuildProgress now =
        job_ || wait_ ? protocol::BuildProgress{doing_, progress_} : protocol::BuildProgress();
    if (std::exchange(shown_, now) != now) protocol::write(outgoing_, now);
}

void BuildImporter::end_offer() {
    if (offer_.serial != 0) protocol::write(outgoing_, protocol::BuildStatus{offer_.serial, BuildStage::over});
    offer_ = {};
    file_ = Bytes();
    acknowledged_ = 0;
    blueprint_.reset();
}

Result<> BuildImporter::take(const protocol::OfferBuild& offer) {
    if (offer.serial == 0 || offer.name.size() > max_build_name_bytes) return fail("that is no way to offer a build");
    end_offer();
    offer_ = {offer.serial, printable(offer.name), offer.size};
    Result<> allowed = check_free();
    if (allowed && offer.size == 0) allowed = fail("it is empty");
    if (allowed && offer.size > protocol::build_traffic.most) {
        allowed = fail("a file that is placed in play has at most {} MB", protocol::build_traffic.most >> 20U);
    }
    if (allowed) {
        protocol::write(outgoing_, protocol::BuildStatus{offer.serial, BuildStage::receiving});
    } else {
        notify(text("Cannot open {}: {}", offer_.name, allowed.error().message));
        end_offer();
    }
    return {};
}

Result<> BuildImporter::take(const protocol::BuildPiece& piece) {
    if (piece.serial != offer_.serial || piece.serial == 0) return {};
    const size_t size = file_.size() + piece.bytes.size();
    if (piece.bytes.empty() || size > offer_.size) return fail("a build has as many bytes as were offered");
    if (size > acknowledged_ + protocol::build_traffic.window) return fail("a build was sent too fast");
    file_.insert(file_.end(), piece.bytes.begin(), piece.bytes.end());
    if (size == offer_.size) read_offer();
    return {};
}

void BuildImporter::read_offer() {
    if (const Result<> free = check_free(); !free) {
        notify(text("Cannot open {}: {}", offer_.name, free.error().message));
        return end_offer();
    }
    offer_.size = 0;
    auto file = std::make_shared<const Bytes>(std::exchange(file_, {}));
    start("Reading " + offer_.name, [this, file, serial = offer_.serial, &content = *world_.content]() -> Ending {
        const auto read = std::make_shared<const Result<Blueprint>>(read_offered(*file, content, progress_));
        const auto ghost = std::make_shared<const protocol::ToClient>(*read ? ghost_of(*(*read)->cells, serial)
                                                                            : protocol::BuildGhost());
        return [this, read, ghost, serial] {
            if (serial != offer_.serial) return;
            if (!*read) {
                notify(text("Cannot open {}: {}", offer_.name, read->error().message));
                return end_offer();
            }
            blueprint_ = {read, &**read};
            protocol::write(outgoing_, *ghost);
            if (const std::string changes = describe_changes(*blueprint_, max_listed_stand_ins); !changes.empty()) {
                protocol::write(outgoing_, protocol::ChatLine{text("{} {}", offer_.name, changes)});
            }
        };
    });
}

Result<> BuildImporter::take(const protocol::WithdrawBuild& withdrawal) {
    if (withdrawal.serial == offer_.serial) end_offer();
    return {};
}

Result<> BuildImporter::take(const protocol::PlaceBuild& order) {
    if (order.turn.quarters > 3 || !is_in_range(corner_of(order.corner).xyz)) {
        return fail("that is no way to place a build");
    }
    if (order.serial != offer_.serial || !blueprint_) return {};
    const CellBox box{order.corner, order.corner + order.turn.size_for(blueprint_->cells->size) - Int3(1)};
    Result<> allowed = check_free();
    if (allowed) allowed = check_world_box(box);
    if (allowed && order.as_group) allowed = check_group_size(blueprint_->cells->box(), 0);
    if (!allowed) {
        finish_placing(order.serial, offer_.name, allowed.error());
        return {};
    }
    const CellBox ground = order.as_group ? ground_for(box) : box.grown(1);
    wait_for(ground, [this, order, box, ground] { plan(order, box, ground); });
    return {};
}

void BuildImporter::plan(const protocol::PlaceBuild& order, const CellBox& box, const CellBox& ground) {
    if (order.serial != offer_.serial || !blueprint_) return;
    start("Placing " + offer_.name,
          [this, order, box, name = offer_.name, blueprint = blueprint_,
           basis = share_terrain(world_, ground)]() -> Ending {
              const auto placement = std::make_shared<Result<Placement>>(plan_placement(
                  *blueprint, {in_world(corner_of(box.min)), order.turn, order.as_group}, basis->content()));
              if (*placement && (*placement)->overlay) {
                  prepare_overlay(*(*placement)->overlay, basis, progress_);
              } else if (*placement) {
                  progress_ = 0.5F;
                  if (const Result<> rest = find_rest(**placement, box, *basis, order.seaworthy); !rest) {
                      *placement = rest.error();
                  }
              }
              return [this, order, name, placement] {
                  if (order.serial == offer_.serial) finish_placing(order.serial, name, std::move(*placement));
              };
          });
}

void BuildImporter::finish_placing(u32 serial, const std::string& name, Result<Placement> placement) {
    if (const Result<> allowed = check_may_place(); placement && !allowed) placement = allowed.error();
    Result<Pasted> pasted = placement ? carry_out(world_, *std::move(placement), player_.agent()) : placement.error();
    if (!pasted) {
        notify(text("Cannot place {}: {}", name, pasted.error().message));
        return protocol::write(outgoing_, protocol::BuildStatus{serial, BuildStage::ready});
    }
    i64 blocks = 0;
    double mass = 0.0;
    for (const VolumeId id : pasted->groups) {
        blocks += world_.groups.at(id).grid.block_count();
        mass += world_.groups.at(id).mass.mass;
    }
    log::info("{} placed {}", player_.record.name, name);
    notify(text("Placed {}{}. /undo takes it back", name, pasted->overlay ? "" : ": " + describe_size(blocks, mass)));
    pastes_.push_back({std::make_shared<const Pasted>(*std::move(pasted)), name, world_.record.last_group_id});
    if (pastes_.size() > max_undone_builds) pastes_.pop_front();
    end_offer();
}

bool BuildImporter::has_latest_deed() const {
    if (pastes_.empty()) return false;
    const Group* assembled = world_.find_group(player_.assembled);
    return !assembled || !can_undo(world_, *assembled) || raw(player_.assembled) <= pastes_.back().group_id;
}

Result<> BuildImporter::undo() {
    UNMOOR_TRY(check_free());
    const Paste paste = pastes_.back();
    pastes_.pop_back();
    if (paste.pasted->overlay) {
        wait_for(paste.pasted->overlay->box().grown(1), [this, paste] { restore(paste); });
    } else {
        remove_pasted_groups(world_, *paste.pasted);
        notify("Took back " + paste.name);
    }
    return {};
}

void BuildImporter::restore(const Paste& paste) {
    start("Taking back " + paste.name,
          [this, paste, basis = share_terrain(world_, paste.pasted->overlay->box())]() -> Ending {
              const auto overlay = std::make_shared<Overlay>(plan_restoring(*paste.pasted));
              prepare_overlay(*overlay, basis, progress_);
              return [this, paste, overlay] {
                  if (const Result<> loaded = load_terrain(world_, overlay->box().grown(1)); !loaded) {
                      pastes_.push_back(paste);
                      return notify(text("Cannot take back {}: {}", paste.name, loaded.error().message));
                  }
                  remove_pasted_groups(world_, *paste.pasted);
                  apply_overlay(world_, std::move(*overlay));
                  notify("Took back " + paste.name);
              };
          });
}

Result<> BuildImporter::take(const protocol::ExportBuild& order) {
    const auto answer = [this](Result<Bytes> file) {
        if (file && file->size() > protocol::build_traffic.most) {
            file = fail("a file that is saved in play has at most {} MB", protocol::build_traffic.most >> 20U);
        }
        if (!file) notify("Cannot save it: " + file.error().message);
        protocol::write(outgoing_, protocol::ExportedBuild{file ? *std::move(file) : Bytes()});
    };
    const auto capture = [&]() -> Result<Capture> {
        UNMOOR_TRY(check_operator());
        UNMOOR_TRY(check_idle());
        if (order.machine != VolumeId::world) return capture_machine(world_, order.machine);
        UNMOOR_TRY(check_world_box(order.box));
        if (!world_.terrain.loaded(order.box)) return fail("the selection is too far away");
        return capture_box(world_, order.box);
    };
    const auto taken = std::make_shared<const Result<Capture>>(capture());
    if (!*taken) {
        answer(taken->error());
        return {};
    }
    start("Saving", [answer, taken, &content = *world_.content]() -> Ending {
        const auto file = std::make_shared<Result<Bytes>>(export_capture(**taken, content));
        return [answer, file] { answer(std::move(*file)); };
    });
    return {};
}

}  // namespace unmoor
