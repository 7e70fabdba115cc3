#pragma once

#include "models/session/fleet.h"
#include "ui/widgets/table.h"

#include <QDialog>

namespace signalbox::console {

struct DatabaseRow {
    std::string name;
    Fleet::Member member;
};

/// Lists every database that is saved or open, the worst first.
class FleetView : public QDialog {
    Q_OBJECT
public:
    FleetView(Fleet& fleet, QWidget* parent);

Q_SIGNALS:
    void chosen(const Fleet::Member& member, bool inNewWindow);

private:
    void showMembers();
    void choose(bool inNewWindow);

    Fleet& m_fleet;
    Clock m_clock;
    Table<DatabaseRow>* m_table;
};

} // namespace signalbox::console
