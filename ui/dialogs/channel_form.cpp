#include "models/forms/definition_draft.h"
#include "signalbox/channels/channel_kind.h"
#include "ui/dialogs/definition_form.h"
#include "ui/dialogs/preview_field.h"
#include "ui/dialogs/recipes.h"
#include "ui/widgets/json_highlighter.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QScrollArea>

namespace signalbox::console {

namespace {

class ChannelForm : public DefinitionForm {
public:
    ChannelForm(const Shell& shell, QWidget* parent, const FormStart& start)
        : DefinitionForm(
              shell, parent, DefinitionKind::Channel, start,
              "Write a secret as ${env:NAME} or ${file:PATH}. The worker that sends reads it, and it is never stored."),
          m_kind(addField("Kind", makeComboBox("Kind"))), m_settings(new QScrollArea) {
        m_settings->setAccessibleName("Settings");
        m_settings->setWidgetResizable(true);
        m_settings->setFocusPolicy(Qt::NoFocus);
        m_settings->setFixedHeight(300);
        form()->addRow(m_settings);
        for (const ChannelKindDescription& kind : m_kinds)
            m_kind->addItem(toQString(kind.name + ": " + kind.summary), toQString(kind.name));
        for (const Recipe& recipe : m_recipes)
            m_kind->addItem("Recipe: " + recipe.title, toQString(recipe.entry["kind"].text()));
        m_kind->setMaxVisibleItems(m_kind->count());
        addPreviewField(*this, [this] {
            const Json channel = entry();
            return [kind = channel["kind"].text(), settings = compileChannel(channel)](const Database&,
                                                                                       const EventId& event) {
                return Trial{kind, settings, event};
            };
        });
        connect(m_kind, &QComboBox::currentIndexChanged, this, &ChannelForm::takeKind);
        showSettings();
    }

private:
    struct Input {
        SettingDescription setting;
        std::function<QString()> text;
    };

    void fill(const Json& channel) override {
        m_inputs.clear();
        m_stored = channel;
        m_kind->setCurrentIndex(std::max(m_kind->findData(toQString(m_stored["kind"].text())), 0));
        showSettings();
    }

    /// What has been typed stays where the new kind has the setting too, unless a recipe sets it.
    void takeKind(int index) {
        for (const Input& input : m_inputs) {
            if (const QString text = input.text(); text != textOfSetting(input.setting, m_stored[input.setting.name]))
                m_typed[input.setting.name] = text;
        }
        if (isNew())
            m_stored = {};
        if (const auto recipe = index - std::ssize(m_kinds); recipe >= 0) {
            for (const auto& [name, value] : m_recipes.at(recipe).entry.members()) {
                m_stored.set(name, value);
                m_typed.erase(name);
            }
            suggestName(m_recipes.at(recipe).name);
            setExplanation(m_recipes.at(recipe).advice);
        }
        showSettings();
    }

    static QString textOfSetting(const SettingDescription& setting, const Json& value) {
        if (setting.type == SettingDescription::Type::Structure)
            return value.isNull() ? QString() : toQString(toYaml(value)).trimmed();
        return settingTextOf(value);
    }

    void showSettings() {
        auto* sheet = new QWidget;
        QBoxLayout* column = makeColumn(sheet, 0, theme::tight);
        column->setContentsMargins(0, theme::gap, theme::gap, 0);
        std::vector<SettingDescription> settings =
            std::ranges::find(m_kinds, m_kind->currentData().toString().toStdString(), &ChannelKindDescription::name)
                ->settings;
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
        const QString stored =
            m_typed.contains(setting.name) ? m_typed.at(setting.name) : textOfSetting(setting, m_stored[setting.name]);
        column.addWidget(plainLabel(name + (setting.required ? " (required)" : ""), "strong"));
        if (setting.type == SettingDescription::Type::Boolean) {
            auto* box = new QCheckBox(toQString(setting.help));
            box->setAccessibleName(name);
            const bool usual =
                channelKindNamed(m_kind->currentData().toString().toStdString()).defaults()[setting.name] == Json(true);
            box->setChecked(stored.isEmpty() ? usual : stored == "true");
            column.addWidget(box);
            m_inputs.push_back(
                {setting, [box, stored, usual] {
                     return stored.isEmpty() && box->isChecked() == usual ? "" : box->isChecked() ? "true" : "false";
                 }});
            return;
        }
        column.addWidget(paragraph(toQString(setting.help), "muted"));
        if (setting.type == SettingDescription::Type::Structure) {
            QPlainTextEdit* yaml = makeJsonEdit(name);
            yaml->setPlaceholderText(toQString(setting.example));
            yaml->setPlainText(stored);
            yaml->setFixedHeight(stored.isEmpty() ? 64 : 170);
            column.addWidget(yaml);
            m_inputs.push_back({setting, [yaml] { return yaml->toPlainText().trimmed(); }});
            return;
        }
        QString example = toQString(setting.example);
        if (setting.type == SettingDescription::Type::List || setting.type == SettingDescription::Type::Map)
            example = example.mid(1).chopped(1).replace(", ", example.startsWith('{') ? "; " : ", ");
        QLineEdit* edit = makeLineEdit(name, example);
        edit->setText(stored);
        column.addWidget(edit);
        m_inputs.push_back({setting, [edit] { return edit->text().trimmed(); }});
    }

    Json entry() const override {
        Json channel{{"kind", m_kind->currentData().toString().toStdString()}};
        for (const Input& input : m_inputs) {
            const Json& stored = m_stored[input.setting.name];
            if (const QString text = input.text(); !text.isEmpty())
                channel.set(input.setting.name, text == textOfSetting(input.setting, stored)
                                                    ? stored
                                                    : settingValueOf(input.setting, text));
            else if (stored.isArray() && stored.items().empty())
                channel.set(input.setting.name, stored);
        }
        if (const Json* former = m_stored.find("renamed_from"))
            channel.set("renamed_from", *former);
        return channel;
    }

    const std::vector<ChannelKindDescription> m_kinds = channelKindDescriptions();
    const std::vector<Recipe> m_recipes = recipesFor("channels");
    QComboBox* m_kind;
    QScrollArea* m_settings;
    Json m_stored;
    std::map<std::string, QString> m_typed;
    std::vector<Input> m_inputs;
};

} // namespace

DefinitionForm* makeChannelForm(const Shell& shell, QWidget* parent, const FormStart& start) {
    return new ChannelForm(shell, parent, start);
}

} // namespace signalbox::console
