#pragma once

#include "signalbox/oversight/queries/tasks.h"

#include <QListWidget>

namespace signalbox::console {

/// A task's steps as a row of cards with arrows between them. Each says how many executions stand at it, how long it
/// takes beside last week, and how often it failed. A click or Enter opens the executions.
class StepFlow : public QListWidget {
    Q_OBJECT
public:
    StepFlow();

    void take(const TaskStats& stats);
    /// Its first card is the start.
    const StepFigures* stepAt(int row) const { return row > 0 ? &m_steps.at(row - 1) : nullptr; }
    const TaskRow& task() const { return m_task; }
    std::int64_t atTheStart() const { return m_atTheStart; }
    /// Whether this card and the next are steps that follow each other.
    bool leadsOn(int row) const;

Q_SIGNALS:
    void linkOpened(const Link& link);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void openRow(int row);

    TaskRow m_task;
    std::vector<StepFigures> m_steps;
    std::int64_t m_atTheStart = 0;
};

} // namespace signalbox::console
