#pragma once

#include "models/session/session.h"

class QWidget;

namespace signalbox::console {

/// What pages and dialogs may ask of the window around them.
struct Shell {
    /// Another database that is worth a look while this one is empty.
    struct Invitation {
        QString text;
        std::function<void()> accept;
    };

    Session& session;
    std::function<void(const Link&)> go;
    /// Shows a passing message.
    std::function<void(const QString&)> say;
    QList<Invitation> invitations = {};
    /// Pages are built in their place: a change of parent applies the style sheet to all of a widget's children again.
    QWidget* pageParent = nullptr;
    /// As the field at the top does.
    std::function<void(const QString&)> search = {};
    /// Puts a link to what the page shows on the clipboard.
    std::function<void()> copyLink = {};
};

} // namespace signalbox::console
