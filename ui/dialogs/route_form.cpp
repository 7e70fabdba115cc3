#include "signalbox/channels/channel_kind.h"
#include "signalbox/definitions/checked_definitions.h"
#include "signalbox/oversight/queries/definitions.h"
#include "signalbox/oversight/queries/events.h"
#include "signalbox/oversight/review/proposal.h"
#include "ui/dialogs/definition_form.h"
#include "ui/dialogs/preview_field.h"
#include "ui/widgets/condition_row.h"
#include "ui/widgets/row_list.h"

namespace signalbox::console {
namespace {

/// What a route on one event's name can go by.
struct EventSample {
    Json payload;
    /// If nothing defines the event: a definition from its stored payloads, and the fields of that.
    Json proposal;
    Json proposedFields;

    static EventSample read(Reader& reader, const Database& database, const EventFilter& filter) {
        const std::string name = filter.name.value_or("");
        const auto rows = ListQuery<EventFilter>{filter}.read(reader, {.limit = 1, .whole = true}).rows;
        if (rows.empty())
            return {};
        EventSample sample{rows.front().payload.parsed(), {}, {}};
        if (!readRow(reader, EventDefinitionsQuery{name})) {
            sample.proposal = proposedEvent(storedPayloads(database, name));
            const CheckedDefinitions checked(
                {DefinitionsFile{"", toYaml({{"events", Json{{name, sample.proposal}}}})}});
            sample.proposedFields = checked.compilation().known.fieldsOf(name);
        }
        return sample;
    }
};

class RouteForm : public DefinitionForm {
public:
    RouteForm(const Shell& shell, QWidget* parent, const FormStart& start)
        : DefinitionForm(shell, parent, DefinitionKind::Route, start,
                         "Each event that fits is sent to the channels. Several events are written with commas, and * "
                         "ends a pattern."),
          m_database(shell.session.actor().forReading()), m_event(addField("Event", makeComboBox("Event"))),
          m_conditions(addField("Only if", new RowList("condition", [this] { addCondition(); }))),
          m_channels(addField("Send to", new RowList("channel", [this] { addChannel({}); }))),
          m_message(
              addField("Message", makeLineEdit("Message", "Optional: Invoice {{event.payload.invoiceId}} is paid"))),
          m_noise(makeComboBox("Sending")), m_span(makeLineEdit("Period", "5m")),
          m_by(makeLineEdit("Apart by", "Apart by: {{event.payload.host}}")), m_loader(shell.session.reads()),
          m_sampleLoader(shell.session.reads()) {
        addNoiseField();
        addPreviewField(
            *this, [this] { return trialMaker(); },
            [this] { return events().size() == 1 && !events()[0].endsWith('*') ? events()[0] : QString(); });
        m_event->setEditable(true);
        m_event->setInsertPolicy(QComboBox::NoInsert);
        m_message->setMaxLength(1 << 20);
        addChannel({});
        connect(m_event, &QComboBox::editTextChanged, this, &RouteForm::takeEvent);
        connect(&m_loader, &Loader::failed, this, &ActionDialog::fail);
        connect(&shell.session, &Session::refreshDue, this, &RouteForm::loadNames);
        loadNames();
    }

    void startFrom(const QString& event, const std::optional<EventId>& example) {
        suggestName(QString(event).replace('.', '-'));
        m_example = {event, example};
        m_event->setEditText(event);
    }

private:
    QStringList events() const { return commaSeparated(m_event->currentText()); }

    bool hasLoaded() const override { return m_hasNames; }

    void loadNames() {
        if (m_hasNames || m_loader.isBusy())
            return;
        m_loader.load(
            [](Reader& reader) {
                return std::tuple(readRows(reader, EventDefinitionsQuery{}), readNames(reader, NameKind::Event),
                                  readNames(reader, NameKind::OpenChannel));
            },
            [this](const auto& found) { takeNames(std::get<0>(found), std::get<1>(found), std::get<2>(found)); });
    }

    void addNoiseField() {
        m_noise->addItem("Each at once");
        m_noise->addItem("In a digest every", "digest");
        m_noise->addItem("At most once per", "throttle");
        auto* field = new QWidget;
        QBoxLayout* row = makeRow(field, 0, theme::tight);
        m_span->setFixedWidth(64);
        for (QWidget* part : QWidgetList{m_noise, m_span, m_by})
            row->addWidget(part);
        addField("Send", field);
        const auto enable = [this] {
            for (QLineEdit* detail : {m_span, m_by})
                detail->setEnabled(m_noise->currentIndex() > 0);
        };
        connect(m_noise, &QComboBox::currentIndexChanged, this, enable);
        enable();
    }

    TrialMaker trialMaker() const {
        const Json route = entry();
        return [route](const Database& database, const EventId& event) {
            Trial trial = trialOn(database, route["to"].items().front().text(), event);
            trial.message = route.find("message") ? std::optional(route["message"].text()) : std::nullopt;
            return trial;
        };
    }

    void takeNames(const std::vector<EventDefinitionRow>& definitions, const std::vector<std::string>& events,
                   const std::vector<std::string>& channels) {
        QStringList names = toQStrings(events);
        for (const EventDefinitionRow& definition : definitions)
            m_known.events.set(names.emplace_back(toQString(definition.name)).toStdString(),
                               {{"fields", definition.fields.parsed()}});
        names.removeDuplicates();
        const QString typed = m_event->currentText();
        {
            const QSignalBlocker quiet(m_event);
            m_event->addItems(names);
            m_event->setEditText(typed);
        }
        m_channelNames = toQStrings(channels);
        for (QWidget* row : m_channels->rows())
            offerChannels(*static_cast<QComboBox*>(row), static_cast<QComboBox*>(row)->currentText());
        takeEvent();
        m_hasNames = true;
        updateButtons();
    }

    Json fields() const {
        return m_sample.proposedFields.isNull() ? m_known.fieldsOf(events().value(0).toStdString())
                                                : m_sample.proposedFields;
    }

    void takeEvent() {
        const auto takeSample = [this](const EventSample& sample) {
            m_sample = sample;
            for (QWidget* row : m_conditions->rows())
                static_cast<ConditionRow*>(row)->setFields(fields());
        };
        takeSample({});
        if (events().size() != 1)
            return m_sampleLoader.cancel();
        const bool isExample = events()[0] == m_example.first;
        const EventFilter filter{.event = isExample ? m_example.second : std::nullopt,
                                 .name = events()[0].toStdString()};
        m_sampleLoader.load(
            [filter, database = m_database](Reader& reader) { return EventSample::read(reader, database, filter); },
            [=, this](const EventSample& sample) {
                takeSample(sample);
                if (isExample && !m_message->isModified()) {
                    m_message->setText(messageAbout(sample.payload));
                    m_message->setCursorPosition(0);
                }
            });
    }

    void addCondition() {
        if (fields().members().empty())
            return fail(events().isEmpty() ? "Choose the event first."
                                           : "This event has no filterable fields. Give it some in its definition.");
        m_conditions->append(new ConditionRow(fields(), m_sample.payload));
    }

    void offerChannels(QComboBox& box, const QString& chosen) const {
        box.clear();
        box.addItems(m_channelNames);
        if (!chosen.isEmpty() && !m_channelNames.contains(chosen))
            box.addItem(chosen);
        box.setCurrentIndex(std::max(box.findText(chosen), 0));
    }

    void addChannel(const QString& chosen) {
        QComboBox* box = makeComboBox("Channel");
        box->setPlaceholderText("There is no channel yet");
        offerChannels(*box, chosen);
        m_channels->append(box);
    }

    void fill(const Json& route) override {
        m_stored = route;
        m_event->setEditText(settingTextOf(route["event"]));
        for (const Condition& condition : conditionsOf(route["filter"]))
            m_conditions->append(new ConditionRow(fields(), {}, condition));
        m_channels->clear();
        for (const std::string& channel : settingItems(route["to"]))
            addChannel(toQString(channel));
        m_message->setText(toQString(route["message"].text()));
        m_message->setCursorPosition(0);
        const char* noise = route.find("digest") ? "digest" : "throttle";
        m_noise->setCurrentIndex(route.find(noise) ? m_noise->findData(noise) : 0);
        m_span->setText(toQString(route[noise][route.find("digest") ? "window" : "period"].text()));
        m_by->setText(toQString(route[noise]["by"].text()));
    }

    Json filter() const {
        QList<Condition> conditions;
        for (const QWidget* row : m_conditions->rows())
            conditions.append(static_cast<const ConditionRow*>(row)->condition());
        return conditions == conditionsOf(m_stored["filter"]) ? m_stored["filter"] : filterOf(conditions, fields());
    }

    Json entry() const override {
        Json channels;
        for (const QWidget* row : m_channels->rows()) {
            if (const QString channel = static_cast<const QComboBox*>(row)->currentText(); !channel.isEmpty())
                channels.push(channel.toStdString());
        }
        if (events().isEmpty() || channels.isNull())
            throw InvalidInput("a route needs an event and a channel");
        Json names;
        for (const QString& event : events())
            names.push(event.toStdString());
        // What means the same stays as it was written, so that the review shows only what has changed.
        const auto asWritten = [this](const char* key, const Json& list, const Json& otherwise) {
            return settingItems(m_stored[key]) == settingItems(list) ? m_stored[key] : otherwise;
        };
        Json route{{"event", asWritten("event", names, events().size() == 1 ? names.items().front() : names)}};
        if (const Json wanted = filter(); !wanted.isNull())
            route.set("filter", wanted);
        route.set("to", asWritten("to", channels, channels));
        if (!m_message->text().isEmpty())
            route.set("message", m_message->text().toStdString());
        if (const std::string noise = m_noise->currentData().toString().toStdString(); !noise.empty()) {
            Json& settings = route.set(noise, m_stored[noise]);
            settings.set(noise == "digest" ? "window" : "period", m_span->text().trimmed().toStdString());
            settings.set("by", m_by->text().toStdString());
            if (m_by->text().isEmpty())
                settings.erase("by");
        }
        // The form has no fields for these.
        for (const char* key : {"fallback", "resolved_by"}) {
            if (const Json* kept = m_stored.find(key))
                route.set(key, *kept);
        }
        return route;
    }

    /// A condition on an event that nothing defines brings its definition along, with no more in it than that needs.
    void prepareDocument(Json& document) const override {
        if (const std::vector<std::string> used = filter().keys(); !used.empty() && !m_sample.proposal.isNull())
            putEntry(document, DefinitionKind::Event, events().at(0), narrowedToFields(m_sample.proposal, used));
    }

    Database m_database;
    QComboBox* m_event;
    RowList* m_conditions;
    RowList* m_channels;
    QLineEdit* m_message;
    QComboBox* m_noise;
    QLineEdit* m_span;
    QLineEdit* m_by;
    Loader m_loader;
    Loader m_sampleLoader;
    KnownNames m_known;
    QStringList m_channelNames;
    bool m_hasNames = false;
    /// The event that the form was opened for.
    std::pair<QString, std::optional<EventId>> m_example;
    EventSample m_sample;
    Json m_stored;
};

} // namespace

DefinitionForm* makeRouteForm(const Shell& shell, QWidget* parent, const FormStart& start) {
    return new RouteForm(shell, parent, start);
}

void askToRoute(const Shell& shell, QWidget* parent, const QString& event, const std::optional<EventId>& example) {
    auto* form = new RouteForm(shell, parent, {});
    form->startFrom(event, example);
    form->open();
}

} // namespace signalbox::console
