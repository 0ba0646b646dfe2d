#include "client/client.hpp"

#include <numbers>
#include "client/sea_view.hpp"
#include "client/shown.hpp"
#include "model/gunnery.hpp"

#include "base/profile.hpp"
#include "model/view.hpp"
#include "motion/player_walk.hpp"
#include "motion/stance.hpp"

namespace unmoor {
namespace {

constexpr double double_tap_seconds = 0.3;
/// The player may touch groups whose bounds are this near (m), and needs the world loaded this far around.
constexpr double group_range = 16.0;
constexpr int ground_range = 8;
/// A group is picked out for an export from this far (m).
constexpr double group_sight = 64.0;
/// A landing that is faster (m/s) than this makes a sound.
constexpr double landing_speed = 4.0;
/// Metres that a camera keeps clear around itself.
constexpr double camera_clearance = 0.2;

std::optional<Cell> flame_at(const Volume& volume, const RayHit& hit) {
    for (const Cell cell : {hit.cell, hit.cell + offset_of(hit.face)}) {
        if (volume.flame(cell)) return cell;
    }
    return std::nullopt;
}

}  // namespace

Client::Client(std::unique_ptr<net::Link> link, const std::string& name, int view_distance, const std::string& password)
    : link_(std::move(link)),
      name_(name),
      view_distance_(std::clamp(view_distance, min_view_distance, max_view_distance)) {
    protocol::write(outgoing_, protocol::Hello{.name = name, .view_distance = view_distance_, .password = password});
    flush();
}

Result<> Client::receive() {
    UNMOOR_ZONE("client receive");
    if (reloaded_) start_over();
    while (const std::optional<Bytes> packet = link_->receive()) {
        UNMOOR_LET(messages, protocol::read_from_server(*packet));
        for (const protocol::ToClient& message : messages) {
            if (const auto* reloaded = std::get_if<protocol::Reloaded>(&message)) return handle(*reloaded);
            const bool greets = std::holds_alternative<protocol::Welcome>(message) ||
                                std::holds_alternative<protocol::FilePiece>(message);
            if (!std::holds_alternative<protocol::Refused>(message) && greets == (replica_ != nullptr)) {
                return fail("the server must send its welcome first, and once");
            }
            UNMOOR_TRY(std::visit([&](const auto& body) { return handle(body); }, message));
        }
    }
    if (link_->closed()) {
        return link_->fault().empty() ? fail("the server closed the connection")
                                      : fail("the connection was lost: {}", link_->fault());
    }
    return {};
}

void Client::start_over() {
    Client fresh(std::move(link_), name_, view_distance_);
    fresh.load_content = load_content;
    fresh.file_cache = file_cache;
    fresh.chat_ = take_chat();
    fresh.chat_.push_back({reloaded_->words, reloaded_->is_failure});
    *this = std::move(fresh);
}

Result<> Client::handle(const protocol::Reloaded& message) {
    reloaded_ = message;
    return {};
}

Result<> Client::handle(const protocol::Refused& message) {
    is_refused_ = true;
    return Error{printable(message.reason)};
}

Result<> Client::handle(const protocol::Welcome& message) {
    // The animators of an earlier visit point into its content.
    cues_ = {};
    if (message.listed.empty()) {
        UNMOOR_LET(content, load_content(message.content));
        replica_ = std::make_unique<Replica>(std::move(content));
        return {};
    }
    UNMOOR_LET(download, FileDownload::begin(message.listed, file_cache));
    ByteWriter packet;
    protocol::write(packet, download.request());
    link_->send(packet.take());
    download_ = std::move(download);
    return finish_download();
}

Result<> Client::handle(const protocol::FilePiece& message) {
    if (!download_) return fail("the server sent a file before its welcome");
    // A client that is silent for long is dropped.
    ByteWriter packet;
    protocol::write(packet, protocol::Alive());
    link_->send(packet.take());
    UNMOOR_TRY(download_->take(message));
    return finish_download();
}

Result<> Client::finish_download() {
    if (!download_ || !download_->is_done()) return {};
    std::vector<ContentFile> files = download_->take_files();
    download_.reset();
    UNMOOR_LET(content, load_content(std::move(files)));
    replica_ = std::make_unique<Replica>(std::move(content));
    return {};
}

Result<> Client::handle(const protocol::BlockShown& message) {
    UNMOOR_TRY(replica_->apply(message));
    cues_.note_block(message);
    return {};
}

Result<> Client::handle(const protocol::Placed& message) {
    const Volume* frame = replica_->find_volume(message.footing.frame);
    if (!frame || !is_in_range(message.footing.feet.xyz)) return fail("the server put the player nowhere");
    placement_ = message.placement;
    seating_ = message.seating;
    earlier_feet_ = frame->pose().to_world(message.footing.feet);
    walker_ = {.footing = message.footing,
               .feet = earlier_feet_,
               .look = message.look.value_or(walker_.look),
               .flying = message.flying,
               .noclip = walker_.noclip && !seating_};
    return {};
}

Result<> Client::handle(const protocol::Status& message) {
    Inventory received = message.inventory;
    bool sound = received.selected < Inventory::hotbar_size;
    received.for_each_stack([&](const ItemStack& stack) { sound &= replica_->is_known(stack); });
    if (!sound) return fail("the server sent a malformed inventory");
    if (!message.speeds.is_plausible()) return fail("the server sent malformed speeds");
    speeds_ = message.speeds;
    if (!message.selects) received.selected = inventory_.selected;
    mode_ = message.mode;
    drag_mode_ = message.drag;
    inventory_ = received;
    if (mode_ != GameMode::creative) walker_.flying = false;
    rights_ = message.rights;
    walker_.noclip &= rights_.noclip;
    return {};
}

Result<> Client::handle(const protocol::Notice& message) {
    notices_.push_back(message.words);
    return {};
}

Result<> Client::handle(const protocol::Vitals& message) {
    if (message.health < vitals_.health) pain_ticks_ = vital_rules.immune_ticks;
    vitals_ = message;
    return {};
}

Result<> Client::handle(const protocol::Shove& message) {
    if (glm::length(message.velocity) > WalkRules().terminal_speed) return fail("the server sent a malformed shove");
    walker_.velocity = message.velocity;
    walker_.grounded = false;
    return {};
}

Result<> Client::handle(const MenuView& message) {
    const auto is_known = [&](const ItemStack& stack) { return replica_->is_known(stack); };
    if (message.grid_side < 0 || message.grid_side > Recipe::max_side ||
        raw(message.block) >= replica_->content().block_count() || !std::ranges::all_of(message.slots, is_known)) {
        return fail("the server sent a malformed screen");
    }
    menu_ = message;
    form_.follow(menu_);
    return {};
}

Result<> Client::handle(const Statistics& message) {
    statistics_ = message;
    return {};
}

Result<> Client::handle(const protocol::ChatLine& message) {
    chat_.push_back(message);
    return {};
}

Result<> Client::handle(const protocol::Completions& message) {
    completions_ = message;
    return {};
}

Result<> Client::handle(const protocol::Marked& message) {
    marked_ = message.boxes;
    return {};
}

Result<> Client::handle(const protocol::Load& message) {
    server_load_ = message;
    return {};
}

Result<> Client::handle(const Gauges& message) {
    gauges_ = message;
    return {};
}

void Client::tick(Controls controls) {
    UNMOOR_ZONE("client tick");
    if (!replica_) return;
    if (++ticks_ % ticks_per_second == 0) send(protocol::Alive());
    send_answers();
    replica_->advance_poses();
    replica_->age_predictions();
    if (placement_ == 0) return flush();
    const bool alive = vitals_.death.empty();
    pain_ticks_ = std::max(0, pain_ticks_ - 1);
    seating_ ? ride(controls) : walk(alive ? controls.walk : WalkInput());
    // A gunner's left click fires, and does not dig. `ride` has sent that of one who is seated.
    const bool fires = controls.attack && own_component<GunSights>(*this).has_trigger;
    if (fires && !seating_ && !held_.attack) send(protocol::Act{protocol::Act::Verb::seated_left_click});
    held_ = controls;
    if (fires) controls.attack = false;
    if (placer_.tick({replica_->world(), eye_at(walker_.feet, replica_->pose_at(frame(), 1.0)),
                      walker_.look.direction(), controls.attack, controls.use, controls.walk.sneak},
                     outgoing_)) {
        controls.attack = controls.use = false;
    }
    for (Bytes& piece : placer_.take_pieces()) link_->send(std::move(piece));
    if (is_driving()) {
        hand_.tick({replica_->content(), mode_, inventory_.held().item}, outgoing_);
    } else if (can_move() && alive) {
        const std::optional<RayHit> hit = target();
        drag_input_.tick(drag_mode_, hit, controls.attack, controls.use, outgoing_);
        const Volume& volume = *replica_->find_volume(hit ? hit->volume : VolumeId::world);
        hand_.tick({replica_->content(), mode_, inventory_.held().item, controls.attack, controls.use,
                    controls.walk.sneak, hit, hit ? volume.block(hit->cell) : StateId::air,
                    glm::conjugate(volume.pose().rotation) * walker_.look.direction(),
                    controls.attack || controls.use ? target_creature() : ActorId::none,
                    vitals_.food < vital_rules.max_food, hit ? flame_at(volume, *hit) : std::nullopt},
                   outgoing_);
        if (hit && hand_.has_broken()) replica_->predict_removal(hit->volume, hit->cell);
    }
    if (const WorldPos eye = eye_above(walker_.feet);
        const FluidType* fluid = walker_.swimming ? sample_fluid_at(eye).fluid : nullptr) {
        effects_.add_drifting_particle(*replica_, replica_->content().effect_of(*fluid), eye,
                                       [&](WorldPos point) { return sample_fluid_at(point).fluid != nullptr; });
    }
    wakes_.tick(*replica_, walker_.feet);
    cues_.tick(*this);
    effects_.set_wind(cues_.wind());
    effects_.play_ambience(*replica_, eye_above(walker_.feet));
    effects_.tick(*replica_, alive && hand_.dig_progress() > 0.0 ? target() : std::nullopt);
    flush();
}

void Client::walk(WalkInput input) {
    input.sprint &= !input.sneak && (mode_ == GameMode::creative || vitals_.food >= vital_rules.sprinting_food);
    earlier_feet_ = walker_.feet;
    const double yaw = walker_.look.yaw;
    if (can_move()) {
        const Walker before = walker_;
        Surroundings around = surroundings();
        const Sea sea = sea_seen(*replica_, 1.0);
        const SeaSolid waves(replica_->world(), sea);
        if (sea.waves.roughness > 0.0) around.solids.front() = &waves;
        const WalkerEvents footfall = step_walker(walker_, input, around.solids, walk_rules_for(speeds_));
        const bool strode = gait_.advance(before.footing, walker_.footing);
        if (walker_.grounded && ((strode && !input.sneak) || before.velocity.y < -landing_speed)) {
            effects_.play_footstep(*replica_, walker_.footing, before.grounded ? 1.0F : 2.0F);
        } else if (const FluidType* fluid =
                       strode && walker_.swimming ? sample_fluid_at(walker_.feet).fluid : nullptr) {
            effects_.play_swim_stroke(*fluid, walker_.feet);
        }
        protocol::write(outgoing_,
                        protocol::Move{placement_, walker_.footing, walker_.look, replica_->pose_tick(),
                                       walker_.grounded, walker_.flying, input.sprint, input.sneak, walker_.noclip});
        push_wait_ = std::max(0, push_wait_ - 1);
        if (footfall.push && push_wait_ == 0) {
            protocol::write(outgoing_, protocol::Push{footfall.push->solid, footfall.push->direction});
            push_wait_ = protocol::push_report_ticks;
        }
    } else if (const Volume* frame = replica_->find_volume(walker_.footing.frame)) {
        walker_.feet = frame->pose().to_world(walker_.footing.feet);
    }
    latest_turn_ = walker_.look.yaw - yaw;
}

void Client::ride(const Controls& controls) {
    const WalkInput& input = controls.walk;
    const Footing& footing = walker_.footing;
    earlier_feet_ = walker_.feet;
    latest_turn_ = 0.0;
    if (const auto craft = replica_->groups().find(footing.frame); craft != replica_->groups().end()) {
        const Pose& pose = craft->second.grid.pose();
        const Quat turn = pose.rotation * glm::conjugate(craft->second.earlier.rotation);
        latest_turn_ = std::remainder(2.0 * std::atan2(turn.y, turn.w), 2.0 * std::numbers::pi);
        set_look({walker_.look.yaw + latest_turn_, walker_.look.pitch});
        walker_.feet = pose.to_world(footing.feet);
    }
    walker_.grounded = true;
    gait_.advance(footing, footing);
    const DriverInput orders{static_cast<float>(input.forward), static_cast<float>(input.right),
                             (input.jump ? 1.0F : 0.0F) - (input.sprint ? 1.0F : 0.0F)};
    send(protocol::Steer{placement_, walker_.look, orders, input.sneak && !held_.walk.sneak, controls.number_keys});
    if (controls.attack && !held_.attack) send(protocol::Act{protocol::Act::Verb::seated_left_click});
    if (controls.use && !held_.use) send(protocol::Act{protocol::Act::Verb::seated_right_click});
    if (is_driving() && !seating_->sits && controls.use && !held_.use) {
        send(protocol::Act{protocol::Act::Verb::read_helm});
    }
}

WorldPos Client::eye_at(WorldPos feet, const Pose& frame) const {
    if (!seating_) {
        const Volume* volume = replica_->find_volume(walker_.footing.frame);
        return volume ? eye_clear_of(VolumeSolid({walker_.footing.frame, volume}, frame, frame), feet)
                      : eye_above(feet);
    }
    return feet + frame.rotation * Vec3(0, player_rules.eye_height - (seating_->sits ? sitting_drop : 0.0), 0);
}

void Client::flush() {
    charts_.send_requests(outgoing_);
    if (!outgoing_.empty()) link_->send(outgoing_.take());
}

bool Client::can_move() const {
    return placement_ != 0 && replica_->world().loaded(CellBox::at(cell_of(walker_.feet)).grown(ground_range));
}

void Client::set_look(const Look& look) {
    constexpr double steepest = std::numbers::pi / 2.0 - 1e-4;
    walker_.look = {std::remainder(look.yaw, 2.0 * std::numbers::pi), std::clamp(look.pitch, -steepest, steepest)};
}

void Client::tap_jump(double seconds) {
    if (seating_) return;
    if (mode_ == GameMode::creative && last_jump_tap_ && seconds - *last_jump_tap_ <= double_tap_seconds) {
        walker_.flying = !walker_.flying;
        last_jump_tap_.reset();
    } else {
        last_jump_tap_ = seconds;
    }
}

void Client::toggle_noclip() {
    walker_.noclip = rights_.noclip && !walker_.noclip;
    notices_.emplace_back(!rights_.cheats   ? "Noclip needs cheats, which are off in this world"
                          : !rights_.noclip ? "Noclip is for the world's owner and operators, in creative mode"
                          : walker_.noclip  ? "Noclip on"
                                            : "Noclip off");
}

void Client::select_slot(int slot) {
    inventory_.selected =
        static_cast<u8>((slot % Inventory::hotbar_size + Inventory::hotbar_size) % Inventory::hotbar_size);
    protocol::write(outgoing_, protocol::SelectSlot{inventory_.selected});
}

void Client::pick_target() {
    const std::optional<RayHit> hit = target();
    if (!hit) return;
    const ItemId item = replica_->content()[replica_->find_volume(hit->volume)->block(hit->cell)].type->item;
    if (item != ItemId::none) pick_item(item);
}

void Client::pick_item(ItemId item) {
    protocol::write(outgoing_, protocol::PickItem{item});
}

void Client::set_view_distance(int blocks, bool far_view) {
    far_view_ = far_view;
    view_distance_ = std::clamp(blocks, min_view_distance, max_view_distance);
    protocol::write(outgoing_, protocol::SetViewDistance{view_distance_, far_view});
}

Surroundings Client::surroundings() const {
    Surroundings around;
    around.add({VolumeId::world, &replica_->world()}, Pose());
    for (const auto& [id, group] : replica_->groups()) {
        if (id != walker_.footing.frame && group.grid.world_bounds().distance_to(walker_.feet) > group_range) continue;
        around.add({id, &group.grid}, group.earlier);
    }
    return around;
}

Viewpoint Client::viewpoint(double alpha) const {
    WorldPos feet = earlier_feet_ + (walker_.feet - earlier_feet_) * alpha;
    if (const auto deck = replica_->groups().find(walker_.footing.frame); deck != replica_->groups().end()) {
        const GridPos from = deck->second.earlier.to_grid(earlier_feet_);
        feet = deck->second.pose_at(alpha).to_world(from + (walker_.footing.feet - from) * alpha);
    }
    return {eye_at(feet, replica_->pose_at(frame(), alpha)),
            {walker_.look.yaw - latest_turn_ * (1.0 - alpha), walker_.look.pitch}};
}

FluidSample Client::sample_fluid_at(WorldPos point, double alpha) const {
    Surroundings around;
    for (const NamedVolume& named : surroundings().volumes) {
        const Pose pose = replica_->pose_at(named.id, alpha);
        around.add(named, pose, pose);
    }
    const Sea sea = sea_seen(*replica_, alpha);
    return unmoor::sample_fluid_at(SeaSolid(replica_->world(), sea).among(around.solids), point);
}

std::optional<RayHit> Client::target() const {
    if (placement_ == 0 || is_driving()) return std::nullopt;
    return cast_ray(surroundings().volumes, eye_at(walker_.feet, replica_->pose_at(frame(), 1.0)),
                    walker_.look.direction(), player_rules.reach);
}

double Client::camera_room(WorldPos eye, Vec3 direction, double most) const {
    Surroundings around = surroundings();
    if (is_driving()) around.volumes.resize(1);
    double room = most;
    for (const Face face : all_faces) {
        const WorldPos from = eye + Vec3(offset_of(face)) * (camera_clearance / 2.0);
        if (const auto hit = cast_ray(around.volumes, from, direction, room + camera_clearance, &Geometry::collision)) {
            room = std::clamp(hit->distance - camera_clearance, 0.0, room);
        }
    }
    // The camera stays over the sea, unless the player swims or dives.
    room = room_over_waves(*replica_, eye, direction, room, camera_clearance);
    const WorldVolume& world = replica_->world();
    if (direction.y >= 0.0 || world.fluid(cell_of(eye)) ||
        (frame() == VolumeId::world && world.fluid(cell_of(walker_.feet)))) {
        return room;
    }
    for (int top = cell_of(eye).y;; --top) {
        const double reach = std::max(0.0, (top + camera_clearance - eye.xyz.y) / direction.y);
        if (reach >= room) return room;
        const Cell over = cell_of(eye + direction * reach);
        if (world.fluid({over.x, top - 1, over.z})) return reach;
    }
}

VolumeId Client::aimed_group() const {
    std::vector<NamedVolume> volumes{{VolumeId::world, &replica_->world()}};
    for (const auto& [id, group] : replica_->groups()) volumes.push_back({id, &group.grid});
    const std::optional<RayHit> hit = cast_ray(volumes, eye_above(walker_.feet), walker_.look.direction(), group_sight);
    return hit && hit->volume != VolumeId::world ? hit->volume : frame();
}

ActorId Client::target_creature() const {
    const std::optional<RayHit> block = target();
    // A strike passes through blocks that do not collide, such as grass.
    const bool walled =
        block && replica_->content()[replica_->find_volume(block->volume)->block(block->cell)].collides();
    double reach = std::min(player_rules.strike_reach, walled ? block->distance : player_rules.reach);
    const WorldPos eye = eye_above(walker_.feet);
    ActorId nearest = ActorId::none;
    for (const auto& [id, entity] : replica_->entities()) {
        if (!replica_->content()[entity.now.kind].lives() || entity.now.dead) continue;
        const WorldPos feet = replica_->find_volume(entity.now.footing.frame)->pose().to_world(entity.now.footing.feet);
        const auto distance = distance_into(bounds_of(replica_->content()[entity.now.kind], feet).grown(0.1), eye,
                                            walker_.look.direction());
        if (distance && *distance <= reach) std::tie(nearest, reach) = std::pair(id, *distance);
    }
    return nearest;
}

}  // namespace unmoor
