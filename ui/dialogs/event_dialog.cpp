#include "ui/dialogs/event_dialog.h"

#include "models/actions/definitions_plan.h"
#include "models/forms/definition_draft.h"
#include "ui/dialogs/action_dialog.h"
#include "ui/widgets/json_highlighter.h"

#include <QPlainTextEdit>

namespace signalbox::console {

void askToDefineEvent(const Shell& shell, QWidget* parent) {
    auto* dialog = new ActionDialog(shell, parent, "Define an event",
                                    "Give an example payload. Its types become the schema, and each of its strings, "
                                    "numbers and booleans becomes a filterable field.",
                                    "Define event");
    const QLineEdit* name = dialog->addField("Name", makeLineEdit("Name", "invoice.paid"));
    QPlainTextEdit* example = dialog->addField("Example", makeJsonEdit("Example"));
    example->setPlaceholderText(R"({"invoiceId": "inv-1", "total": 100})");
    dialog->onConfirm([=] {
        return [event = name->text(), text = example->toPlainText()](const Operator& actor, Progress&) {
            const Json definition = eventDefinitionOf(Json::parsePayload(text.toStdString()));
            return DefinitionsPlan::ofEdit(
                       actor, [&](Json& document) { putEntry(document, DefinitionKind::Event, event, definition); })
                .apply(actor);
        };
    });
    dialog->open();
}

} // namespace signalbox::console
