#include <SDL3/SDL.h>

#include "support/basics.hpp"
#include "window/pad_screens.hpp"

namespace unmoor::test {
namespace {

/// One of SDL's virtual joysticks stands in for the device.
class VirtualPad : public testing::Test {
protected:
    void SetUp() override {
        if (!frame().empty() || pads.count() > 0) GTEST_SKIP() << "a real gamepad is plugged in";
        plug_in();
    }
    void TearDown() override { unplug(); }

    void plug_in() {
        SDL_VirtualJoystickDesc wanted;
        SDL_INIT_INTERFACE(&wanted);
        wanted.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        wanted.naxes = SDL_GAMEPAD_AXIS_COUNT;
        wanted.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
        device = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&wanted));
        ASSERT_NE(device, nullptr) << SDL_GetError();
        frame();
        frame();
    }
    void unplug() {
        if (!device) return;
        SDL_DetachVirtualJoystick(SDL_GetJoystickID(device));
        SDL_CloseJoystick(std::exchange(device, nullptr));
    }
    std::vector<PadEvent> frame() {
        SDL_PumpEvents();
        return pads.update();
    }
    /// From -1 to 1. For a trigger, -1 is at rest.
    std::vector<PadEvent> tilt(SDL_GamepadAxis axis, double share) {
        SDL_SetJoystickVirtualAxis(device, axis, static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
        return frame();
    }
    std::vector<PadEvent> set(SDL_GamepadButton button, bool is_down) {
        SDL_SetJoystickVirtualButton(device, button, is_down);
        return frame();
    }
    GuiEvent on_screen(SDL_GamepadButton button, bool is_down) {
        return screens.translate(set(button, is_down).at(0), pointer).value_or(GuiEvent());
    }
    std::vector<GuiEvent> wait(double seconds) { return screens.advance(pads, seconds, pointer, {1000.0F, 500.0F}); }

    Gamepads pads;
    PadScreens screens;
    glm::vec2 pointer{-1.0F};
    SDL_Joystick* device = nullptr;
};

}  // namespace

TEST_F(VirtualPad, ASticksDeadZoneReadsNothingAndTheRestIsInProportion) {
    tilt(SDL_GAMEPAD_AXIS_LEFTX, 0.15);
    tilt(SDL_GAMEPAD_AXIS_LEFTY, -0.95);
    EXPECT_EQ(pads.sticks().left, glm::dvec2(0.0, 1.0));
    tilt(SDL_GAMEPAD_AXIS_LEFTX, -0.55);
    tilt(SDL_GAMEPAD_AXIS_RIGHTY, 0.27);
    EXPECT_NEAR(pads.sticks().left.x, -0.5, 1e-3);
    EXPECT_NEAR(pads.sticks().right.y, -0.1, 1e-3);
}

TEST_F(VirtualPad, ATriggerDoesNotChatter) {
    EXPECT_EQ(tilt(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 0.2), (std::vector<PadEvent>{{PadButton::right_trigger, true}}));
    EXPECT_TRUE(tilt(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, -0.1).empty());
    EXPECT_TRUE(tilt(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 0.1).empty());
    EXPECT_EQ(tilt(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, -0.8), (std::vector<PadEvent>{{PadButton::right_trigger, false}}));
}

TEST_F(VirtualPad, UnpluggingLetsGoOfEverythingAndAnotherPadTakesOver) {
    tilt(SDL_GAMEPAD_AXIS_LEFTY, -1.0);
    EXPECT_EQ(set(SDL_GAMEPAD_BUTTON_SOUTH, true), (std::vector<PadEvent>{{PadButton::south, true}}));
    unplug();
    EXPECT_EQ(frame(), (std::vector<PadEvent>{{PadButton::south, false}}));
    EXPECT_EQ(pads.count(), 0U);
    EXPECT_TRUE(pads.sticks() == PadSticks());
    plug_in();
    EXPECT_EQ(set(SDL_GAMEPAD_BUTTON_DPAD_LEFT, true), (std::vector<PadEvent>{{PadButton::left, true}}));
}

TEST_F(VirtualPad, TheCrossMovesTheFocusAndRepeatsAndButtonsPressIt) {
    EXPECT_EQ(on_screen(SDL_GAMEPAD_BUTTON_DPAD_DOWN, true).kind, GuiEvent::Kind::down);
    EXPECT_TRUE(wait(0.3).empty());
    EXPECT_EQ(wait(0.2).at(0).kind, GuiEvent::Kind::down);
    on_screen(SDL_GAMEPAD_BUTTON_DPAD_DOWN, false);
    EXPECT_TRUE(wait(1.0).empty());
    const GuiEvent across = on_screen(SDL_GAMEPAD_BUTTON_NORTH, true);
    EXPECT_EQ(std::pair(across.kind, across.shift), std::pair(GuiEvent::Kind::enter, true));
    EXPECT_EQ(on_screen(SDL_GAMEPAD_BUTTON_EAST, true).kind, GuiEvent::Kind::escape);
}

TEST_F(VirtualPad, TheStickPointsAndAHeldButtonDrags) {
    tilt(SDL_GAMEPAD_AXIS_LEFTX, 1.0);
    wait(0.2);
    EXPECT_NEAR(pointer.x, 610.0, 0.01);
    const GuiEvent half = on_screen(SDL_GAMEPAD_BUTTON_WEST, true);
    EXPECT_EQ(std::tuple(half.kind, half.right, half.pointer), std::tuple(GuiEvent::Kind::click, true, pointer));
    EXPECT_EQ(wait(5.0).at(0).kind, GuiEvent::Kind::right_drag);
    EXPECT_EQ(pointer, glm::vec2(999.0F, 250.0F));
    EXPECT_EQ(on_screen(SDL_GAMEPAD_BUTTON_WEST, false).kind, GuiEvent::Kind::release);
}

}  // namespace unmoor::test
