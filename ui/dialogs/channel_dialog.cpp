#include "ui/dialogs/channel_dialog.h"

#include "models/actions/definitions_plan.h"
#include "models/forms/definition_draft.h"
#include "ui/dialogs/action_dialog.h"

#include <QCheckBox>
#include <QScrollArea>

namespace signalbox::console {

namespace {

class ChannelDialog : public ActionDialog {
public:
    ChannelDialog(const Shell& shell, QWidget* parent, const QString& name)
        : ActionDialog(
              shell, parent, name.isEmpty() ? "Add a channel" : "Edit the channel " + name,
              "Write a secret as ${env:NAME} or ${file:PATH}. The worker that sends reads it, and it is never stored.",
              name.isEmpty() ? "Add channel" : "Save"),
          m_name(addField("Name", makeLineEdit("Name", "ops-alerts"))), m_kind(addField("Kind", makeComboBox("Kind"))),
          m_settings(new QScrollArea), m_edits(!name.isEmpty()) {
        m_settings->setAccessibleName("Settings");
        m_settings->setWidgetResizable(true);
        m_settings->setFocusPolicy(Qt::NoFocus);
        m_settings->setFixedHeight(300);
        form()->addRow(m_settings);
        for (const ChannelKindDescription& kind : m_kinds)
            m_kind->addItem(toQString(kind.name + ": " + kind.summary), toQString(kind.name));
        connect(m_kind, &QComboBox::currentIndexChanged, this, &ChannelDialog::showSettings);
        connect(m_name, &QLineEdit::textChanged, this, &ActionDialog::updateButtons);
        setReady([this] { return !m_name->text().trimmed().isEmpty(); });
        onConfirm([this] { return work(); });
        showSettings();
        m_name->setText(name);
        m_name->setReadOnly(m_edits);
        if (m_edits)
            load(name);
    }

private:
    struct Input {
        SettingDescription setting;
        std::function<QString()> text;
    };

    void load(const QString& name) {
        prepare(
            "Reading…",
            [](const Operator& actor, Progress&) { return currentDefinitions(actor.forReading()).document; },
            [this, name](const Json& document) {
                m_stored = document["channels"][name.toStdString()];
                m_kind->setCurrentIndex(std::max(m_kind->findData(toQString(m_stored["kind"].text())), 0));
                showSettings();
            });
    }

    void showSettings() {
        auto* sheet = new QWidget;
        QBoxLayout* column = makeColumn(sheet, 0, theme::tight);
        column->setContentsMargins(0, theme::gap, theme::gap, 0);
        std::vector<SettingDescription> settings = m_kinds.at(m_kind->currentIndex()).settings;
        std::ranges::copy(commonChannelSettings(), std::back_inserter(settings));
        m_inputs.clear();
        for (const SettingDescription& setting : settings) {
            addInput(*column, setting);
            column->addSpacing(theme::gap);
        }
        column->addStretch();
        m_settings->setWidget(sheet);
        sheet->setAutoFillBackground(false);
        m_settings->viewport()->setAutoFillBackground(false);
        QWidget* previous = m_kind;
        for (QWidget* input : sheet->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (input->focusPolicy() & Qt::TabFocus)
                setTabOrder(std::exchange(previous, input), input);
        }
    }

    void addInput(QBoxLayout& column, const SettingDescription& setting) {
        const QString name = toQString(setting.name);
        const QString stored = settingTextOf(m_stored[setting.name]);
        column.addWidget(plainLabel(name + (setting.required ? " (required)" : ""), "strong"));
        if (setting.type == SettingDescription::Type::Boolean) {
            auto* box = new QCheckBox(toQString(setting.help));
            box->setAccessibleName(name);
            box->setChecked(stored == "true");
            column.addWidget(box);
            m_inputs.push_back({setting, [box, stored] {
                                    return box->isChecked() ? "true" : stored.isEmpty() ? "" : "false";
                                }});
            return;
        }
        QString example = toQString(setting.example);
        if (example.startsWith('[') || example.startsWith('{'))
            example = example.mid(1).chopped(1).replace(", ", example.startsWith('{') ? "; " : ", ");
        QLineEdit* edit = makeLineEdit(name, example);
        edit->setText(stored);
        column.addWidget(paragraph(toQString(setting.help), "muted"));
        column.addWidget(edit);
        m_inputs.push_back({setting, [edit] { return edit->text().trimmed(); }});
    }

    Work work() const {
        Json channel{{"kind", m_kind->currentData().toString().toStdString()}};
        for (const Input& input : m_inputs) {
            const Json& stored = m_stored[input.setting.name];
            if (const QString text = input.text(); !text.isEmpty())
                channel.set(input.setting.name,
                            text == settingTextOf(stored) ? stored : settingValueOf(input.setting, text));
            else if (stored.isArray() && stored.items().empty())
                channel.set(input.setting.name, stored);
        }
        return [channel, name = m_name->text(), edits = m_edits](const Operator& actor, Progress&) {
            return DefinitionsPlan::ofEdit(
                       actor,
                       [&](Json& document) { putEntry(document, DefinitionKind::Channel, name, channel, edits); })
                .apply(actor);
        };
    }

    const std::vector<ChannelKindDescription> m_kinds = channelKindDescriptions();
    QLineEdit* m_name;
    QComboBox* m_kind;
    QScrollArea* m_settings;
    bool m_edits;
    Json m_stored;
    std::vector<Input> m_inputs;
};

} // namespace

void askToDefineChannel(const Shell& shell, QWidget* parent, const QString& name) {
    (new ChannelDialog(shell, parent, name))->open();
}

} // namespace signalbox::console
