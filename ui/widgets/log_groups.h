#pragma once

#include "signalbox/oversight/reconciling/reconciliation.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace signalbox::console {

/// The groups of a reconciliation, one at a time, with their matched lines.
class LogGroups : public QWidget {
public:
    LogGroups();

    /// Null shows how to give a log.
    void setReconciliation(std::shared_ptr<const Reconciliation> plan);

private:
    void showGroup();

    std::shared_ptr<const Reconciliation> m_plan;
    std::map<LogGroup, QPushButton*> m_buttons;
    LogGroup m_shown = LogGroup::Found;
    QLabel* m_statuses;
    QLabel* m_meaning;
    QPlainTextEdit* m_lines;
};

} // namespace signalbox::console
