#include "models/session/fleet.h"

#include "models/session/keychain.h"
#include "signalbox/core/errors.h"

namespace signalbox::console {
namespace {

bool leadsToTheSame(const Profile& known, const Profile& saved) try {
    return known.withoutPassword().url == saved.url && known.bastion == saved.bastion;
} catch (const InvalidInput&) {
    return false;
}

} // namespace

QList<Fleet::Member> Fleet::members() const {
    QList<Member> members;
    for (const auto& [name, entry] : m_entries)
        members.append({entry.profile, entry.health, entry.windows > 0});
    std::ranges::stable_sort(members, std::greater(), [](const Member& member) { return member.health.standing; });
    return members;
}

std::optional<Health> Fleet::healthOf(const QString& name) const {
    const auto found = m_entries.find(name);
    return found == m_entries.end() ? std::nullopt : std::optional(found->second.health);
}

void Fleet::watchSaved() {
    QList<Profile> watched = savedProfiles();
    watched.removeIf([](const Profile& profile) { return !profile.isWatched; });
    std::erase_if(m_entries, [&](const auto& entry) {
        const auto saved = std::ranges::find(watched, entry.first, &Profile::name);
        return entry.second.windows == 0 && (saved == watched.end() || !leadsToTheSame(entry.second.profile, *saved));
    });
    for (const Profile& profile : std::as_const(watched)) {
        const auto [entry, isNew] = m_entries.try_emplace(profile.name);
        if (isNew)
            entry->second.profile = profile;
        if (entry->second.windows == 0 && !entry->second.watcher)
            watch(entry->second);
    }
    Q_EMIT changed();
}

void Fleet::watch(Entry& entry) {
    entry.watcher = std::make_unique<QObject>();
    const auto start = [this, owner = entry.watcher.get()](const Profile& profile) {
        auto* session = new Session(profile, {profile.url}, Session::Pace::Watched);
        session->setParent(owner);
        listenTo(*session);
    };
    if (entry.profile.passwordInKeychain && entry.profile.password().isEmpty())
        keychain::read(
            entry.profile.name, entry.watcher.get(),
            [start, profile = entry.profile](const QString& password) { start(profile.withPassword(password)); });
    else
        start(entry.profile);
}

void Fleet::follow(Session& session) {
    const QString name = session.profile().name;
    Entry& entry = m_entries[name];
    entry.profile = session.profile();
    entry.watcher.reset();
    ++entry.windows;
    listenTo(session);
    connect(&session, &QObject::destroyed, this, [this, name] {
        --m_entries.at(name).windows;
        // Later, as the window may be about to open it again.
        QTimer::singleShot(500, this, &Fleet::watchSaved);
    });
}

void Fleet::listenTo(Session& session) {
    const auto read = [this, &session] { take(session.profile().name, session.health()); };
    connect(&session, &Session::pulsed, this, read);
    connect(&session, &Session::stateChanged, this, read);
    read();
}

void Fleet::take(const QString& name, const Health& health) {
    Entry& entry = m_entries.at(name);
    const Health before = std::exchange(entry.health, health);
    if (const auto alert = entry.memory.take(name, health, std::chrono::steady_clock::now()))
        Q_EMIT alerted(*alert);
    if (before.standing != health.standing || before.cause() != health.cause() ||
        before.findings.size() != health.findings.size())
        Q_EMIT changed();
}

} // namespace signalbox::console
