#pragma once

#include "client/build_placer.hpp"
#include "client/charts.hpp"
#include "client/cue_player.hpp"
#include "client/drag_input.hpp"
#include "client/effects.hpp"
#include "client/file_download.hpp"
#include "client/hand.hpp"
#include "client/replica.hpp"
#include "client/screen_copy.hpp"
#include "client/wakes.hpp"
#include "motion/fluid_sample.hpp"
#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "net/link.hpp"

namespace unmoor {

/// What the player holds down.
struct Controls {
    WalkInput walk;
    bool attack = false;
    bool use = false;
    /// A bit for each number key, the lowest for 1.
    u16 number_keys = 0;
};

struct Viewpoint {
    WorldPos eye;
    Look look;
};

/// A player's side of the game, with no screen: the window and scripted players both drive this. It knows the server
/// only through its link.
///
/// The client moves its own player, 20 times a second, and sends the result in the frame underfoot: a group or the
/// world.
class Client {
public:
    using ContentSource = std::function<Result<std::shared_ptr<const Content>>(std::vector<ContentFile>)>;

    Client(std::unique_ptr<net::Link> link, const std::string& name, int view_distance,
           const std::string& password = "");

    /// Loads the server's content. Replace it before the first `receive` to let the clients of one thread and one
    /// server share their registries.
    ContentSource load_content = Content::load;
    /// Keeps the files that a server on the network sends. Without it, no disk is touched.
    std::optional<FileCache> file_cache;
    /// Null unless the server's files are on their way.
    const FileDownload* download() const { return download_ ? &*download_ : nullptr; }

    /// Handles all messages that have arrived. An error says why the connection is over.
    Result<> receive();
    /// Whether the server has reloaded. The next `receive` then makes this a new client on the same link, so whatever
    /// refers to its replica must go first.
    bool is_outdated() const { return reloaded_.has_value(); }
    /// Whether the server has ended the visit on purpose, so that trying again would be of no use.
    bool is_refused() const { return is_refused_; }
    /// Moves the player by one tick, acts on the controls and tells the server.
    void tick(Controls controls);
    /// Sends the messages that are queued.
    void flush();

    /// Whether the server has placed the player and the ground around them has arrived. Until then the player is held
    /// still.
    bool can_move() const;

    void set_look(const Look& look);
    /// Records a press of the jump key at time `seconds`. In creative mode, two in quick succession toggle flight.
    void tap_jump(double seconds);
    /// Toggles flight through everything. If the server does not allow it, a notice says so.
    void toggle_noclip();
    void select_slot(int slot);
    /// Takes the block under the crosshair into the hand.
    void pick_target();
    /// Takes an item into the hand: one that the player has, or in creative mode any.
    void pick_item(ItemId item);
    /// With `far_view`, large groups are sent from as far as charts are drawn.
    void set_view_distance(int blocks, bool far_view = false);
    /// Queues a message that the client itself need not act on, such as a click on a slot.
    void send(const protocol::ToServer& message) { protocol::write(outgoing_, message); }

    /// Null until the server's `Welcome` and its files have arrived.
    Replica* replica() { return replica_.get(); }
    const Replica* replica() const { return replica_.get(); }
    const Walker& walker() const { return walker_; }
    /// The volume that the player moves with. It is always one that the replica has.
    VolumeId frame() const {
        return replica_->find_volume(walker_.footing.frame) ? walker_.footing.frame : VolumeId::world;
    }
    const Hand& hand() const { return hand_; }
    BuildPlacer& placer() { return placer_; }
    const BuildPlacer& placer() const { return placer_; }
    /// Empty unless the player is in a seat or at a helm. There, sneak gets the player up, and sprint means "down".
    const std::optional<Seating>& seating() const { return seating_; }
    bool is_driving() const { return seating_ && seating_->drives; }
    const Gauges& gauges() const { return gauges_; }
    EffectPlayer& effects() { return effects_; }
    CuePlayer& cues() { return cues_; }
    const CuePlayer& cues() const { return cues_; }
    const Wakes& wakes() const { return wakes_; }
    Charts& charts() { return charts_; }
    const net::Link& link() const { return *link_; }
    /// The latest report of the server's load, if one has been requested and has arrived.
    const std::optional<protocol::Load>& server_load() const { return server_load_; }
    /// The walking animation of the player's own figure.
    const Gait& gait() const { return gait_; }
    const Inventory& inventory() const { return inventory_; }
    GameMode mode() const { return mode_; }
    protocol::Rights rights() const { return rights_; }
    const protocol::Vitals& vitals() const { return vitals_; }
    /// 1 just after the player is hurt, fading to 0.
    double pain() const { return static_cast<double>(pain_ticks_) / vital_rules.immune_ticks; }
    const Statistics& statistics() const { return statistics_; }
    /// The screen of a block that the server has opened, if any.
    const MenuView& menu() const { return menu_; }
    /// The form of that screen, or else of the inventory. Answers go with the next tick, or on `send_answers`.
    FormCopy& form() { return form_; }
    const FormCopy& form() const { return form_; }
    void send_answers() { form_.send_answers(outgoing_); }
    const HudElements& hud() const { return hud_.elements(); }
    DragMode drag_mode() const { return drag_mode_; }
    /// The blocks that a helm would assemble.
    const std::vector<CellBox>& marked() const { return marked_; }
    /// The latest command completions from the server.
    const protocol::Completions& completions() const { return completions_; }
    std::vector<protocol::ChatLine> take_chat() { return std::exchange(chat_, {}); }
    int view_distance() const { return view_distance_; }
    bool far_view() const { return far_view_; }
    /// The section that the view distance is measured from.
    SectionPos view_center() const { return containing<Sections>(cell_of(walker_.feet)); }

    /// The view a fraction `alpha` of the way through the latest tick. It is fixed to the deck as that is drawn for
    /// `alpha`.
    Viewpoint viewpoint(double alpha) const;
    /// The fluid at a point near the player, among the groups as they are drawn for `alpha`.
    FluidSample sample_fluid_at(WorldPos point, double alpha = 1.0) const;
    /// The block under the crosshair, if it is in reach.
    std::optional<RayHit> target() const;
    /// Returns how far (m), up to `most`, a camera can move from `eye` along `direction` before it is too near a block
    /// or the sea. A driver's camera passes through groups.
    double camera_room(WorldPos eye, Vec3 direction, double most) const;
    /// The living creature under the crosshair, if it is in reach and no block is nearer.
    ActorId target_creature() const;
    /// The group that is looked at, even from afar, or else the volume underfoot.
    VolumeId aimed_group() const;
    void notify(std::string words) { notices_.push_back(std::move(words)); }
    std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

private:
    void start_over();
    Result<> handle(const protocol::Reloaded& message);
    Result<> handle(const protocol::Refused& message);
    Result<> handle(const protocol::Welcome& message);
    Result<> handle(const protocol::FilePiece& message);
    /// Makes the replica, once all the server's files are here.
    Result<> finish_download();
    Result<> handle(const protocol::Cues& message) { return cues_.handle_message(*this, message); }
    Result<> handle(const protocol::WindData& message) { return cues_.handle_message(message); }
    Result<> handle(const protocol::BlockShown& message);
    Result<> handle(const protocol::Placed& message);
    Result<> handle(const protocol::Effects& message) { return effects_.handle_message(*replica_, message); }
    Result<> handle(const protocol::Status& message);
    Result<> handle(const protocol::Notice& message);
    Result<> handle(const protocol::Vitals& message);
    Result<> handle(const protocol::Shove& message);
    Result<> handle(const MenuView& message);
    Result<> handle(const protocol::FormChanged& message) { return form_.apply(message); }
    Result<> handle(const protocol::HudChanged& message) { return hud_.apply(message); }
    Result<> handle(const Statistics& message);
    Result<> handle(const protocol::ChatLine& message);
    Result<> handle(const protocol::Completions& message);
    Result<> handle(const protocol::Marked& message);
    Result<> handle(const protocol::Load& message);
    Result<> handle(const Gauges& message);
    Result<> handle(const protocol::ChartData& message) { return charts_.handle_message(message); }
    Result<> handle(const protocol::LandChanged& message) { return charts_.handle_message(message); }
    Result<> handle(const protocol::Charted& message) { return charts_.handle_message(message); }
    Result<> handle(const protocol::Ships& message) { return charts_.handle_message(message); }
    Result<> handle(const protocol::BuildStatus& message) { return placer_.handle_message(message); }
    Result<> handle(const protocol::BuildProgress& message) { return placer_.handle_message(message); }
    Result<> handle(const protocol::BuildGhost& message) {
        return placer_.handle_message(message, replica_->content());
    }
    Result<> handle(const protocol::ExportedBuild& message) { return placer_.handle_message(message); }
    template <class Message>
    Result<> handle(const Message& message) {
        return replica_->apply(message);
    }

    Surroundings surroundings() const;
    void walk(WalkInput input);
    void ride(const Controls& controls);
    WorldPos eye_at(WorldPos feet, const Pose& frame) const;

    std::unique_ptr<net::Link> link_;
    std::string name_;
    std::optional<protocol::Reloaded> reloaded_;
    bool is_refused_ = false;
    ByteWriter outgoing_;
    int view_distance_;
    bool far_view_ = false;
    std::unique_ptr<Replica> replica_;
    std::optional<FileDownload> download_;
    EffectPlayer effects_;
    CuePlayer cues_;
    Charts charts_;
    Wakes wakes_;
    std::optional<protocol::Load> server_load_;
    u64 ticks_ = 0;

    /// The number of the latest `Placed` message, or 0 before the first.
    u32 placement_ = 0;
    Walker walker_;
    Gait gait_;
    std::optional<Seating> seating_;
    Gauges gauges_;
    /// The controls of the latest tick.
    Controls held_;
    protocol::Rights rights_;
    Speeds speeds_;
    /// Where the feet were before the latest tick, and how far (radians) the deck turned the view during it.
    WorldPos earlier_feet_;
    double latest_turn_ = 0.0;
    std::optional<double> last_jump_tap_;
    /// Ticks until a push may be reported again.
    int push_wait_ = 0;

    GameMode mode_ = GameMode::survival;
    Inventory inventory_;
    protocol::Vitals vitals_;
    int pain_ticks_ = 0;
    Statistics statistics_;
    MenuView menu_;
    FormCopy form_;
    HudCopy hud_;
    DragMode drag_mode_ = DragMode::off;
    DragInput drag_input_;
    std::vector<CellBox> marked_;
    protocol::Completions completions_;
    std::vector<protocol::ChatLine> chat_;
    Hand hand_;
    BuildPlacer placer_;
    std::vector<std::string> notices_;
};

}  // namespace unmoor
