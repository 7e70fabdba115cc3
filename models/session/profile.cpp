#include "models/session/profile.h"

#include "models/reading/connection_string.h"
#include "signalbox/core/errors.h"

#include <QSettings>

namespace signalbox::console {

Profile Profile::fromUrl(const QString& url) {
    Profile profile{.name = "Database", .url = url};
    try {
        const ConnectionOptions options = parseConnectionString(url);
        const QString host = options.value("host");
        profile.name = options.value("dbname", options.value("service", profile.name)) +
                       (host.isEmpty() || host.startsWith('/') ? "" : " on " + host);
    } catch (const InvalidInput&) {
        // Connecting reports it, where the user can see it.
    }
    return profile;
}

Profile Profile::withPassword(const QString& password) const {
    ConnectionOptions options = parseConnectionString(url);
    if (!password.isEmpty())
        options.insert("password", password);
    Profile profile = *this;
    profile.url = toConnectionString(options);
    return profile;
}

QString Profile::password() const {
    return parseConnectionString(url).value("password");
}

Profile Profile::withoutPassword() const {
    ConnectionOptions options = parseConnectionString(url);
    options.remove("password");
    options.remove("sslpassword");
    Profile profile = *this;
    profile.url = toConnectionString(options);
    return profile;
}

QList<Profile> savedProfiles() {
    const QVariantMap saved = QSettings().value("profiles").toMap();
    QList<Profile> profiles;
    for (auto entry = saved.begin(); entry != saved.end(); ++entry) {
        const QVariantMap fields = entry->toMap();
        profiles.append({entry.key(), fields["url"].toString(), fields["colour"].toString(),
                         fields["readOnly"].toBool(), fields["passwordInKeychain"].toBool(),
                         fields["bastion"].toString(), fields.value("isWatched", true).toBool()});
    }
    return profiles;
}

void saveProfile(const Profile& profile) {
    QVariantMap saved = QSettings().value("profiles").toMap();
    saved.insert(profile.name, QVariantMap{{"url", profile.withoutPassword().url},
                                           {"colour", profile.colour},
                                           {"readOnly", profile.readOnly},
                                           {"passwordInKeychain", profile.passwordInKeychain},
                                           {"bastion", profile.bastion},
                                           {"isWatched", profile.isWatched}});
    QSettings().setValue("profiles", saved);
}

void forgetProfile(const QString& name) {
    QVariantMap saved = QSettings().value("profiles").toMap();
    saved.remove(name);
    QSettings().setValue("profiles", saved);
}

void rememberInstallation(const QString& name, const std::string& installation) {
    QVariantMap known = QSettings().value("installations").toMap();
    known[name] = QString::fromStdString(installation);
    QSettings().setValue("installations", known);
}

std::optional<Profile> profileOfInstallation(const QList<Profile>& profiles, const std::string& installation) {
    const QVariantMap known = QSettings().value("installations").toMap();
    const auto found = std::ranges::find(
        profiles, installation, [&](const Profile& profile) { return known[profile.name].toString().toStdString(); });
    return found == profiles.end() ? std::nullopt : std::optional(*found);
}

} // namespace signalbox::console
