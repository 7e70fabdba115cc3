#pragma once

#include "models/status/overview.h"
#include "ui/pages/page.h"

namespace signalbox::console {

/// The top of the Overview: the verdict, and below it each finding with the way to its rows.
class FindingsView : public QWidget {
public:
    explicit FindingsView(const Shell& shell);

    /// What fits the findings, for the page to put among `buttons`.
    QList<Page::Command> commands();
    QBoxLayout* buttons() const;

    void take(const Overview& overview);

private:
    Link review() const;
    template <typename Row>
    const Row* firstPaused(const std::vector<Row>& rows) const;

    Shell m_shell;
    Overview m_overview;
    Banner* m_verdict;
    Card* m_card;
    Table<FindingRow>* m_table;
};

} // namespace signalbox::console
