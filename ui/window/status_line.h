#pragma once

#include "ui/shell/shell.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

namespace signalbox::console {

/// The window's last line: the engine, the server, the age of the data and the style of times.
class StatusLine : public QFrame {
public:
    explicit StatusLine(const Shell& shell);

private:
    void buildEngineMenu();
    void buildTimeMenu();
    void showState();

    Shell m_shell;
    QPushButton* m_engine;
    QLabel* m_facts;
    QPushButton* m_times;
};

} // namespace signalbox::console
