#include "ui/pages/definition_tabs.h"

#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/revisions.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

namespace signalbox::console {

void addDefinitionTabs(QBoxLayout& header, const Shell& shell, DefinitionTab own) {
    const QList<std::pair<QString, Link>> tabs{
        {"List", DefinitionFilter()}, {"Editor", EditorPlace()}, {"History", RevisionFilter()}};
    QBoxLayout* row = makeRow(nullptr, 0, theme::tight);
    header.insertLayout(2, row);
    for (const auto& tab : tabs) {
        QPushButton* button = makeButton(tab.first, "flat");
        const bool isOwn = row->count() == static_cast<int>(own);
        button->setCheckable(isOwn);
        button->setChecked(isOwn);
        row->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, button,
                         [=, go = shell.go] { isOwn ? button->setChecked(true) : go(tab.second); });
    }
}

} // namespace signalbox::console
