#include "ui/dialogs/preview_field.h"

#include "models/common/wording.h"
#include "models/reading/qt_sql_reader.h"
#include "signalbox/oversight/queries/search.h"
#include "signalbox/oversight/traces/trace.h"
#include "ui/dialogs/long_text_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace signalbox::console {

void addPreviewField(ActionDialog& dialog, std::function<TrialMaker()> read, std::function<QString()> usualEvent) {
    auto* field = new QWidget;
    QLineEdit* event = makeLineEdit("Preview for", "An event's name or id. Empty: the latest");
    QPushButton* button = makeButton("Preview");
    QBoxLayout* row = makeRow(field, 0, theme::tight);
    row->addWidget(event, 1);
    row->addWidget(button);
    dialog.addField("Try it on", field);

    QObject::connect(button, &QPushButton::clicked, &dialog, [=, &dialog] {
        const QString typed = event->text().trimmed();
        const std::string wanted = (typed.isEmpty() && usualEvent ? usualEvent() : typed).toStdString();
        TrialMaker maker;
        try {
            maker = read();
        } catch (const Error& error) {
            return dialog.fail(error.what());
        }
        dialog.attempt(
            "Filling it in…",
            [=](const Operator& actor, Progress&) {
                QtSqlReader reader(actor.forReading());
                std::optional<EventId> id;
                reader.snapshot([&] { id = storedEvent(reader, wanted); });
                EffectPreview preview = previewOf(actor.forReading(), maker(actor.forReading(), id.value()));
                preview.body = indentedJson(preview.body);
                return std::pair(id.value().text(), textOf(preview));
            },
            [&dialog](const std::pair<std::string, std::string>& shown) {
                showLongText(&dialog, "What it would send for " + toQString(shown.first), toQString(shown.second));
            });
    });
}

} // namespace signalbox::console
