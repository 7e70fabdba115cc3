#pragma once

#include "signalbox/oversight/traces/witness.h"

#include <QList>
#include <QString>

#include <functional>
#include <memory>

namespace signalbox::console {

/// A database that is ready to be connected to.
struct OpenedDatabase {
    QString url = {};
    /// What has to run while it is in use, such as the private server. It is let go in the background.
    std::shared_ptr<void> keepAlive = {};
    Witness witness = {};
};

/// A database that the console can open.
struct Profile {
    QString name = {};
    /// A libpq connection string. It is saved without its password.
    QString url = {};
    QString colour = "#3b82f6";
    bool readOnly = false;
    bool passwordInKeychain = false;
    /// Where `ssh` goes to reach the database: a host of ~/.ssh/config, user@host, or ssh://user@host:port. Empty for
    /// none.
    QString bastion = {};
    /// Whether its verdict is followed while it is not open.
    bool isWatched = true;
    /// Shown beside its name.
    QString tag = {};
    /// For a database that the program brings along, in place of `url`: starts it, or throws. It is called in the
    /// background. The engine runs in the window on such a one.
    std::function<OpenedDatabase()> start = {};

    bool isBuiltIn() const { return static_cast<bool>(start); }

    /// Named after its database and host.
    static Profile fromUrl(const QString& url);

    /// These throw InvalidInput if the URL is malformed.
    QString password() const;
    Profile withPassword(const QString& password) const;
    Profile withoutPassword() const;
};

/// The outside databases that the user has saved, by name.
QList<Profile> savedProfiles();
void saveProfile(const Profile& profile);
void forgetProfile(const QString& name);

/// What links know a profile's database by, as it was when it was last connected to.
void rememberInstallation(const QString& name, const std::string& installation);
std::optional<Profile> profileOfInstallation(const QList<Profile>& profiles, const std::string& installation);

} // namespace signalbox::console
