#include "models/common/wording.h"
#include "signalbox/oversight/actions/quarantine_actions.h"
#include "signalbox/sources/quarantine.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/dialogs/file_chooser.h"
#include "ui/pages/list_page.h"
#include "ui/widgets/banner.h"

#include <QSaveFile>
#include <algorithm>

namespace signalbox::console {
namespace {

class QuarantinePage : public ListPage<QuarantineFilter> {
public:
    explicit QuarantinePage(const Shell& shell)
        : ListPage(shell,
                   {.title = "Quarantine",
                    .subtitle = "Authentic deliveries that could not become events",
                    .icon = "quarantine",
                    .emptyTitle = "The quarantine is empty",
                    .emptyText =
                        "What a source gets that is too large, has no name or does not fit its schema is kept here.",
                    .isWorklist = true},
                   {{&Item::receivedAt, "Received", Time, 108},
                    {&Item::source, "Source", Text, 90},
                    {&Item::reason, "Reason", Text, 300},
                    {&Item::size, "Size", Bytes, 76, IfRoom}}),
          m_refusals(new Banner), m_loader(session().reads()) {
        m_refusals->setObjectName("refusals");
        addAboveFilters(m_refusals);
        filters().addNames(&QuarantineFilter::source, "Source", NameKind::Source);
        filters().addPeriod();
        addSearch("Text in reason or headers");
        addItemCommand({.text = "Save body…", .changes = false}, [this](const Item& row) { askToSave(row); });
        addBulkCommand({"Discard…", "X"}, discardQuarantinedAction());
        addBulkCommand({.text = "Admit…", .shortcut = "A", .role = "primary"}, admitAction());
    }

private:
    void refresh() override {
        ListPage::refresh();
        if (!m_loader.isBusy())
            m_loader.loadRows(SourcesQuery{}, [this](const std::vector<SourceRow>& sources) { showRefusals(sources); });
    }

    void showRefusals(std::vector<SourceRow> sources) {
        std::erase_if(sources, [](const SourceRow& source) { return source.refused == 0; });
        std::ranges::sort(sources, std::greater(), &SourceRow::lastRefusedAt);
        sources.resize(std::min<std::size_t>(sources.size(), 3));
        QStringList parts;
        for (const SourceRow& source : sources)
            parts.append(formatCount(source.refused) + " at " + toQString(source.name) + ", last " +
                         session().clock().brief(toQDateTime(source.lastRefusedAt)));
        const bool isRecent =
            !sources.empty() && toQDateTime(sources.front().lastRefusedAt).secsTo(session().clock().now()) < 3600;
        m_refusals->say(isRecent ? Tone::Warning : Tone::Neutral,
                        parts.isEmpty()
                            ? QString()
                            : "Refused for a wrong or missing signature, and not kept: " + parts.join("; ") + '.');
    }

    void askToSave(const QuarantineRow& row) {
        askForFile(this, "Save the body", {"All files (*)"}, toQString(row.source) + QString("-%1.json").arg(row.id),
                   [this, id = row.id](const QString& path) {
                       auto* dialog = new ActionDialog(shell(), this, "Save the body", path, "Save");
                       dialog->setChangesNothing();
                       dialog->onConfirm([=] { return std::bind_front(saveBody, id, path); });
                       dialog->open();
                       dialog->confirm();
                   });
    }

    static Report saveBody(std::int64_t id, const QString& path, const Operator& actor, Progress& /*progress*/) {
        const std::string body = Quarantine(actor.forReading(), actor.name()).delivery(id).body;
        QSaveFile file(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(body.data(), std::ssize(body)) < 0 || !file.commit())
            throw Error("cannot write " + path.toStdString() + ": " + file.errorString().toStdString());
        return {"Saved " + path.toStdString() + '.'};
    }

    Banner* m_refusals;
    Loader m_loader;
};

} // namespace

PageEntry quarantinePage() {
    return {"quarantine",        "Quarantine", makePage<QuarantinePage>, leadsTo<QuarantineFilter>,
            &Pulse::quarantined, Tone::Warning};
}

} // namespace signalbox::console
