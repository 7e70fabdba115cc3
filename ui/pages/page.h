#pragma once

#include "models/tables/table_export.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/table.h"

namespace signalbox::console {

/// One entry of the sidebar. A page reads only while it is on screen.
class Page : public QWidget {
public:
    /// Something that the user can do, as a button and a shortcut.
    struct Command {
        QString text = {};
        QString shortcut = {};
        std::function<void()> run = {};
        std::function<bool()> applies = {};
        /// Off while the connection is lost or read-only.
        bool changes = true;
        const char* role = "";
        bool hiddenUnlessItApplies = false;
    };

    Page(const Shell& shell, const QString& title, const QString& subtitle);

    /// Shows these in place of its title. `turnTo` takes the title of another.
    void showAmongTabs(const QStringList& titles, const QString& own,
                       const std::function<void(const QString&)>& turnTo);
    /// Shows the rows that a link is about.
    virtual void open(const Link& /*link*/) {}
    /// What a link to what it shows now leads to. Nowhere stands for the page itself.
    virtual Link place() const { return {}; }
    /// A function that brings the page back as it is now.
    virtual std::function<void()> bookmark() {
        return [] {};
    }

protected:
    virtual void refresh() = 0;
    /// After the user's own action, which shows even while live updates are paused.
    virtual void refreshAfterAction() { refresh(); }
    void showEvent(QShowEvent* event) override;

    const Shell& shell() const { return m_shell; }
    Session& session() const { return m_shell.session; }
    QBoxLayout* header() const { return m_header; }
    QBoxLayout* body() const { return m_body; }
    /// Says why the page could not be read. Empty once it could.
    void showError(const QString& message);

    /// Without a place it has no button.
    QAction* addCommand(QBoxLayout* place, const Command& command);
    void updateCommands();
    /// A table of few rows, with export in its menu.
    template <typename Item>
    Table<Item>* makeTable(const QString& name, const ColumnsOf<Item>& columns) {
        auto* table = new Table<Item>(name, columns, session().clock());
        adopt(*table, [table]() -> RowWriter {
            return [rows = table->rows()](const Operator&, const QString& path, Progress&) {
                TableExport file(path);
                file.write(rows);
                return file.finish();
            };
        });
        return table;
    }

private:
    void adopt(RecordView& table, const std::function<RowWriter()>& writer);

    Shell m_shell;
    QBoxLayout* m_header;
    QBoxLayout* m_body;
    Banner* m_error;
    QList<std::function<void()>> m_commandUpdates;
};

/// How a page is registered. To add one, write its file and list it in pages.cpp.
struct PageEntry {
    /// What it is remembered by, and the name of its icon.
    QString id;
    QString title;
    std::function<Page*(const Shell&)> make;
    /// Whether a link leads to it.
    std::function<bool(const Link&)> shows = [](const Link&) { return false; };
    /// The count that its badge shows.
    std::int64_t Pulse::*badge = nullptr;
    Tone badgeTone = Tone::Info;
    /// The id of the page whose row in the sidebar it shares.
    QString tabOf = {};
    /// Of the group that begins with it.
    QString heading = {};

    const QString& rowId() const { return tabOf.isEmpty() ? id : tabOf; }
};

template <std::derived_from<Page> Kind>
Page* makePage(const Shell& shell) {
    return new Kind(shell);
}

template <Destination Filter>
bool leadsTo(const Link& link) {
    return link.as<Filter>().has_value();
}

} // namespace signalbox::console
