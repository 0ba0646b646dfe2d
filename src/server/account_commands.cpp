#include "server/arguments.hpp"
#include "server/known_names.hpp"
#include "server/server.hpp"

// The commands that let players in, keep them out and put them in charge.

namespace unmoor {
namespace {

/// The player whom a command is about.
struct AccountChange {
    Server& server;
    std::string name;
    std::string reason;
    Account account;

    Result<> save() const { return server.admission.player_list.set(name, account); }
};

/// A name may have spaces, so it is all that is left, up to a colon. What follows that is the reason.
Result<std::pair<std::string, std::string_view>> name_and_reason(std::string_view all, const KnownNames& known) {
    // A name from before the rules may have colons of its own.
    for (size_t end = all.size(); end != std::string_view::npos && end > 0; end = all.rfind(':', end - 1)) {
        if (const std::optional<std::string> name = known.find(trimmed(all.substr(0, end)))) {
            return std::pair(*name, trimmed(all.substr(std::min(end + 1, all.size()))));
        }
    }
    const size_t colon = std::min(all.find(':'), all.size());
    const std::string name = from_spelling(trimmed(all.substr(0, colon)));
    const std::optional<std::string> meant = colon == all.size() ? known.guess(name) : std::nullopt;
    if (meant) {
        return fail(R"(nobody is called "{}". If you mean {}, any reason goes after a colon{})", printable(name),
                    known.describe(*meant), known.check(name) ? text(R"(; if not, write "{}:")", name) : "");
    }
    UNMOOR_TRY(known.check(name));
    return std::pair(name, trimmed(all.substr(std::min(colon + 1, all.size()))));
}

Result<AccountChange> change_in(Arguments& args) {
    UNMOOR_LET(server, args.server());
    const std::string all = args.rest();
    UNMOOR_LET(named, name_and_reason(all, KnownNames(args.caller.world, server->admission.player_list)));
    const auto& [name, reason] = named;
    if (name == server->owner_name()) return fail("this is {}'s own world", name);
    return AccountChange{*server, name, std::string(reason.empty() ? "no reason was given" : reason),
                         server->admission.player_list[name]};
}

bool has_live_code(const Account& account) {
    return account.code && !account.code->empty();
}

/// Saves a right. If no key holds the name, it is kept for the bearer of a code, and the words returned say so. A code
/// that has been handed out stays good for a further right; any other command makes a new one.
Result<std::string> save_right(AccountChange& change, bool is_further) {
    Account& account = change.account;
    std::string terms;
    if (!account.is_bound() && is_further && has_live_code(account)) {
        terms = " after joining with the one-time code that was made before";
    } else if (!account.is_bound()) {
        UNMOOR_LET(code, net::random_password());
        terms = text(" after joining with this one-time code as the password{}: {}",
                     has_live_code(account) ? ", in place of the earlier one" : "", code);
        account.code = net::digest_of(code);
    }
    UNMOOR_TRY(change.save());
    return terms;
}

/// Saves the loss of a right, which ends any code. A name that was kept only for its rights is free again. One that
/// has other rights or has had a key stays kept, by an empty digest that no password has.
Result<std::string> save_loss(AccountChange& change) {
    Account& account = change.account;
    const bool ends_code = has_live_code(account);
    if (ends_code) account.code = "";
    if (!account.key && !account.is_operator && !account.allowed) account.code.reset();
    UNMOOR_TRY(change.save());
    if (!ends_code) return std::string();
    return text("; the one-time code has ended{}", account.code ? ", and /rebind makes another" : "");
}

template <bool On>
Result<std::string> set_operator(Arguments& args) {
    UNMOOR_LET(change, change_in(args));
    const bool had_it = std::exchange(change.account.is_operator, On);
    UNMOOR_LET(terms, On ? save_right(change, !had_it) : save_loss(change));
    return text("{} is {} operator{}", change.name, On ? "an" : "no", terms);
}

template <bool On>
Result<std::string> set_allowed(Arguments& args) {
    UNMOOR_LET(change, change_in(args));
    const bool had_it = std::exchange(change.account.allowed, On);
    UNMOOR_LET(terms, On ? save_right(change, !had_it) : save_loss(change));
    const bool is_in_use = change.server.admission.settings.allow_list;
    if (!On && is_in_use && !change.account.is_operator) {
        change.server.drop(change.name, "you are no longer on the allow list");
    }
    return text("{} is {} the allow list{}{}{}", change.name, On ? "on" : "off",
                is_in_use ? "" : ", which is not in use", is_in_use || !On || terms.empty() ? "" : ",", terms);
}

Result<std::string> ban(Arguments& args) {
    UNMOOR_LET(change, change_in(args));
    change.account.ban = change.reason;
    UNMOOR_TRY(change.save());
    Server& server = change.server;
    std::string others;
    for (const auto& [name, account] : server.admission.player_list.sharing_key_with(change.name)) {
        if (name == server.owner_name()) continue;
        server.drop(name, "you are banned: " + change.reason);
        if (name != change.name) others += (others.empty() ? ", with the other names of that key: " : ", ") + name;
    }
    return text("{} is banned{}", change.name, others);
}

Result<std::string> unban(Arguments& args) {
    UNMOOR_LET(change, change_in(args));
    PlayerList::Accounts names = change.server.admission.player_list.sharing_key_with(change.name);
    for (auto& [name, account] : names) account.ban.reset();
    UNMOOR_TRY(change.server.admission.player_list.set(names));
    return change.name + " is not banned";
}

Result<std::string> rebind(Arguments& args) {
    UNMOOR_LET(change, change_in(args));
    Account& account = change.account;
    std::string note;
    if (account.ban && account.is_bound()) {
        // The name is taken back from someone who stays banned. No player can have a name with a bracket.
        const std::string holder = text("[key {}]", account.key->substr(0, 16));
        UNMOOR_TRY(change.server.admission.player_list.set(
            holder, {.key = account.key, .ban = std::exchange(account.ban, {})}));
        note = text("The old key stays banned, as {}\n", holder);
    }
    account.key = "";
    UNMOOR_LET(terms, save_right(change, false));
    change.server.drop(change.name, "your name is to be bound to a new key");
    return text("{}{} is bound to a new key{}", note, change.name, terms);
}

Result<std::string> kick(Arguments& args) {
    UNMOOR_LET(change, change_in(args));
    if (!change.server.drop(change.name, "you were sent away: " + change.reason)) {
        return fail("{} is not here", change.name);
    }
    return change.name + " was sent away";
}

}  // namespace

std::span<const Command> account_commands() {
    static constexpr Command commands[]{
        {"op", "<player>", "Lets a player use every command", set_operator<true>},
        {"deop", "<player>", "Makes an operator a plain player", set_operator<false>},
        {"allow", "<player>", "Puts a name on the allow list", set_allowed<true>},
        {"disallow", "<player>", "Takes a name off the allow list", set_allowed<false>},
        {"ban", "<player> [: <reason>]", "Keeps a name out, with its key and that key's other names", ban},
        {"unban", "<player>", "Lets a banned player back in", unban},
        {"kick", "<player> [: <reason>]", "Sends a player away", kick},
        {"rebind", "<player>", "Makes a one-time code that gives a name to a new key", rebind},
    };
    return commands;
}

}  // namespace unmoor
