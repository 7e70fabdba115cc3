#pragma once

#include "models/session/alert_memory.h"
#include "models/session/session.h"

#include <map>

namespace signalbox::console {

/// The health of every database that is saved or open. One that no window has open gets a slow session of its own.
class Fleet : public QObject {
    Q_OBJECT
public:
    struct Member {
        Profile profile;
        Health health;
        bool isOpen = false;
    };

    /// The worst first.
    QList<Member> members() const;
    std::optional<Health> healthOf(const QString& name) const;

    /// Call it at the start, and whenever the saved profiles have changed.
    void watchSaved();
    /// Goes by a window's session for as long as that lives.
    void follow(Session& session);

Q_SIGNALS:
    void changed();
    void alerted(const Alert& alert);

private:
    struct Entry {
        /// With its password, once that is known.
        Profile profile;
        Health health;
        AlertMemory memory;
        int windows = 0;
        /// Its own session, or while the keychain is asked what stands in for that.
        std::unique_ptr<QObject> watcher;
    };

    void watch(Entry& entry);
    void listenTo(Session& session);
    void take(const QString& name, const Health& health);

    std::map<QString, Entry> m_entries;
};

} // namespace signalbox::console
