#include "ui/widgets/filter_bar.h"

#include "signalbox/oversight/queries/where.h"
#include "ui/widgets/boxes.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/period_picker.h"
#include "ui/widgets/where_edit.h"

#include <QAbstractItemView>
#include <QRegularExpressionValidator>

namespace signalbox::console {
namespace {

/// As a control holds it, and as it is saved.
QString textOfValue(const Json& value) {
    return toQString(value.isArray() ? joined(fromJson<std::vector<std::string>>(value), ",") : value.text());
}

Json textOrNull(const QString& text) {
    return text.isEmpty() ? Json() : Json(text.toStdString());
}

} // namespace

FilterBar::FilterBar(Session& session)
    : m_session(session), m_firstRow(makeRow()), m_controls(makeRow()), m_secondRow(new QWidget), m_lesser(makeRow()),
      m_chips(makeRow()), m_more(makeButton("More", "flat")), m_clear(makeButton("Clear", "flat")) {
    m_firstRow->addLayout(m_controls);
    m_firstRow->addWidget(m_more);
    m_firstRow->addWidget(m_clear);
    m_firstRow->addStretch();
    QBoxLayout* second = makeRow(m_secondRow);
    second->addLayout(m_lesser);
    second->addLayout(m_chips);
    second->addStretch();
    QBoxLayout* column = makeColumn(this);
    column->addLayout(m_firstRow);
    column->addWidget(m_secondRow);

    m_more->setAccessibleName("More filters");
    m_more->setCheckable(true);
    m_clear->setAccessibleName("Clear filters");
    for (QWidget* later : QWidgetList{m_more, m_clear, m_secondRow})
        later->hide();
    connect(m_more, &QPushButton::toggled, this, &FilterBar::showValues);
    connect(m_clear, &QPushButton::clicked, this, [this] { setState({}); });
    // Many chips squeeze their row, and never widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FilterBar::beginLesser() {
    m_more->show();
    m_controls = m_lesser;
}

QComboBox* FilterBar::addBox(const std::string& key, const QString& name, std::function<Json(const QString&)> valueOf) {
    QComboBox* box = makeComboBox(name);
    box->setMinimumContentsLength(11);
    m_controls->addWidget(box);
    m_byKey[key] = {box, valueOf};
    connect(box, &QComboBox::activated, this, [=, this] { set(key, valueOf(box->currentData().toString())); });
    return box;
}

QLineEdit* FilterBar::addEdit(const std::string& key, const QString& name,
                              std::function<Json(const QString&)> valueOf) {
    QLineEdit* edit = makeLineEdit(name, name);
    edit->setMaximumWidth(240);
    m_controls->addWidget(edit);
    m_byKey[key] = {edit, valueOf};
    auto* pause = new QTimer(edit);
    pause->setSingleShot(true);
    connect(edit, &QLineEdit::textEdited, pause, [pause] { pause->start(250); });
    connect(edit, &QLineEdit::returnPressed, pause, [pause] { pause->start(0); });
    connect(pause, &QTimer::timeout, this, [=, this] { set(key, valueOf(edit->text().trimmed())); });
    return edit;
}

void FilterBar::addChoice(const std::string& key, const QString& name, const QList<Choice>& choices) {
    QComboBox* box = addBox(key, name, [choices](const QString& text) {
        const auto found =
            std::ranges::find(choices, text, [](const Choice& choice) { return textOfValue(choice.value); });
        return found == choices.end() ? Json() : found->value;
    });
    for (const Choice& choice : choices)
        box->addItem(choice.text, textOfValue(choice.value));
}

void FilterBar::addNames(const std::string& key, const QString& name, const QString& any, NameKind kind) {
    QComboBox* box = addBox(key, name, textOrNull);
    box->addItem(any, QString());
    box->setMinimumContentsLength(14);
    box->view()->setMinimumWidth(280);
    const auto offer = [=, this](const QStringList& names) {
        if (box->view()->isVisible())
            return;
        while (box->count() > 1)
            box->removeItem(box->count() - 1);
        for (const QString& each : names)
            box->addItem(each, each);
        showValues();
    };
    m_nameLoaders.append([this, box, kind, offer, loader = new Loader(m_session.reads(), this)] {
        if (box->isVisibleTo(this))
            loader->load([kind](Reader& reader) { return toQStrings(readNames(reader, kind)); }, offer);
    });
}

void FilterBar::addText(const std::string& key, const QString& name) {
    QLineEdit* edit = addEdit(key, name, textOrNull);
    edit->setMinimumWidth(edit->fontMetrics().horizontalAdvance(name) + 32);
    m_searchField = m_searchField ? m_searchField : edit;
}

void FilterBar::addSearch(const QString& name, const std::function<std::optional<std::string>()>& eventName) {
    m_searchField = m_search = new WhereEdit(name);
    QLabel* problem = new ElidedLabel;
    QBoxLayout* row = makeRow();
    row->addWidget(m_search, 3);
    row->addWidget(problem, 2);
    problem->hide();
    static_cast<QBoxLayout*>(layout())->insertLayout(0, row);
    connect(m_search, &WhereEdit::settled, this, &FilterBar::takeSearch);
    connect(m_search, &WhereEdit::draftChanged, this, [this, problem] {
        const WhereDraft& draft = m_search->draft();
        problem->setText(draft.problem);
        problem->setVisible(!draft.problem.isEmpty());
        setPlainToolTip(problem, draft.problem);
    });
    connect(m_search, &WhereEdit::fieldsWanted, this, [this, eventName, loader = new Loader(m_session.reads(), this)] {
        loader->load([name = eventName()](Reader& reader) { return KnownFields(reader, name); },
                     [this](const KnownFields& fields) { m_search->setFields(fields); });
    });
}

void FilterBar::addTool(QWidget* widget) {
    m_firstRow->addWidget(widget);
}

bool FilterBar::isSearched(const std::string& key) const {
    return m_search && key == (m_state.values.find("where") ? "where" : "text");
}

void FilterBar::takeSearch() {
    State state = m_state;
    state.values.erase(isSearched("where") ? "where" : "text");
    if (const WhereDraft& draft = m_search->draft(); draft.where || draft.text)
        state.values.set(draft.where ? "where" : "text", draft.where ? *draft.where : *draft.text);
    if (state != m_state)
        setState(state);
}

void FilterBar::showSearch() {
    const WhereDraft& draft = m_search->draft();
    const auto wanted = fromJson<std::optional<std::string>>(m_state.values[isSearched("where") ? "where" : "text"]);
    if (wanted != (isSearched("where") ? draft.where : draft.text) || (!wanted && !m_search->hasFocus()) ||
        draft.where.has_value() != isSearched("where"))
        m_search->setText(isSearched("where") ? toQString(*wanted) : WhereDraft::typedFor(wanted.value_or("")));
}

void FilterBar::addCondition(const std::string& condition) {
    set("where", where::both(m_state.values["where"].text(), condition));
}

void FilterBar::addColumn(const std::string& field) {
    Json columns = m_state.values["columns"];
    if (std::ranges::count(columns.items(), Json(field)) == 0)
        columns.push(field);
    set("columns", columns);
}

void FilterBar::setPeriod(Timestamp since, Timestamp until) {
    State state{m_state.values};
    state.values.set("since", toJson(since));
    state.values.set("until", toJson(until));
    setState(state);
}

void FilterBar::addNumber(const std::string& key, const QString& name, int digits) {
    QLineEdit* edit =
        addEdit(key, name, [](const QString& text) { return text.toInt() > 0 ? Json(text.toInt()) : Json(); });
    edit->setValidator(
        new QRegularExpressionValidator(QRegularExpression(QString("([1-9][0-9]{0,%1})?").arg(digits - 1)), edit));
    edit->setFixedWidth(96);
}

void FilterBar::addPeriod() {
    m_period = makeComboBox("Time");
    m_period->setMinimumContentsLength(11);
    const QList<std::pair<QString, QString>> periods{
        {"Any time", ""},   {"Last 5 minutes", "300"},  {"Last hour", "3600"}, {"Last 24 hours", "86400"},
        {"Today", "today"}, {"Yesterday", "yesterday"}, {"Between…", "custom"}};
    for (const auto& period : periods)
        m_period->addItem(period.first, period.second);
    m_controls->addWidget(m_period);
    connect(m_period, &QComboBox::activated, this, [this] {
        if (m_period->currentData() == "custom")
            return askForPeriod();
        State state{m_state.values, m_period->currentData().toString()};
        state.values.erase("since");
        state.values.erase("until");
        setState(state);
    });
}

void FilterBar::askForPeriod() {
    showValues();
    const auto bound = [this](const char* key) {
        return toQDateTime(fromJson<std::optional<Timestamp>>(m_state.values[key]));
    };
    pickPeriod(
        this, m_session.clock(), bound("since"), bound("until"),
        [this](const QDateTime& since, const QDateTime& until) { setPeriod(toTimestamp(since), toTimestamp(until)); });
}

void FilterBar::reloadNames() {
    for (const auto& load : std::as_const(m_nameLoaders))
        load();
}

void FilterBar::focusText() {
    if (m_searchField)
        m_searchField->setFocus(Qt::ShortcutFocusReason);
}

void FilterBar::set(const std::string& key, const Json& value) {
    State state = m_state;
    if (value.isNull())
        state.values.erase(key);
    else
        state.values.set(key, value);
    if (state != m_state)
        setState(state);
}

void FilterBar::setState(State state) {
    for (const std::string& key : state.values.keys()) {
        if (state.values[key].isNull() || state.values[key] == Json::array())
            state.values.erase(key);
    }
    m_state = std::move(state);
    for (const auto& [key, control] : m_byKey) {
        auto* edit = qobject_cast<QLineEdit*>(control.widget);
        if (const QString text = textOfValue(m_state.values[key]); edit && edit->text().trimmed() != text)
            edit->setText(text);
    }
    if (m_search)
        showSearch();
    showChips();
    showValues();
    m_clear->setVisible(m_state != State());
    Q_EMIT changed();
}

void FilterBar::showChips() {
    while (const QLayoutItem* item = m_chips->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (const Json::Member& member : m_state.values.members()) {
        if (m_byKey.contains(member.key) || isSearched(member.key) || member.key == "columns")
            continue;
        const QString text = member.key.ends_with("since") || member.key.ends_with("until")
                                 ? m_session.clock()
                                       .zoned(toQDateTime(fromJson<Timestamp>(member.value)))
                                       .toString("yyyy-MM-dd HH:mm:ss")
                                 : shortened(textOfValue(member.value), 37);
        addChip(labelOf(member.key) + ' ' + text, "Remove the filter on " + toQString(member.key),
                [this, key = member.key] { set(key, {}); });
    }
    for (const Json& field : m_state.values["columns"].items()) {
        addChip("Column " + shortened(toQString(field.text()), 37), "Remove the column " + toQString(field.text()),
                [this, field] {
                    std::vector<Json> columns = m_state.values["columns"].items();
                    std::erase(columns, field);
                    set("columns", Json::array(columns));
                });
    }
}

void FilterBar::addChip(const QString& text, const QString& name, const std::function<void()>& remove) {
    QPushButton* chip = makeButton(text + "  ×", "chip");
    chip->setAccessibleName(name);
    connect(chip, &QPushButton::clicked, this, remove);
    m_chips->addWidget(chip);
}

void FilterBar::showValues() {
    bool secondRowFilters = m_chips->count() > 0;
    for (const auto& [key, control] : m_byKey) {
        const QString value = textOfValue(m_state.values[key]);
        if (m_lesser->indexOf(control.widget) >= 0) {
            const bool keepsFocus = control.widget->hasFocus();
            control.widget->setVisible(m_more->isChecked() || !value.isEmpty() || keepsFocus);
            secondRowFilters = secondRowFilters || !value.isEmpty() || keepsFocus;
        }
        if (auto* box = qobject_cast<QComboBox*>(control.widget)) {
            if (!value.isEmpty() && box->findData(value) < 0)
                box->addItem(value, value);
            box->setCurrentIndex(value.isEmpty() ? 0 : box->findData(value));
        }
    }
    if (m_period) {
        const bool isFixed = m_state.values.find("since") || m_state.values.find("until");
        m_period->setCurrentIndex(std::max(m_period->findData(isFixed ? "custom" : m_state.period), 0));
    }
    const bool opens = m_secondRow->isHidden() || sender() == m_more;
    m_secondRow->setVisible(secondRowFilters || m_more->isChecked());
    if (opens && !m_secondRow->isHidden())
        reloadNames();
}

QVariantMap FilterBar::saved() const {
    QVariantMap saved;
    for (const auto& [key, value] : m_state.values.members()) {
        if (m_byKey.contains(key) || isSearched(key))
            saved.insert(toQString(key), textOfValue(value));
        else if (key == "columns")
            saved.insert("columns", toQStrings(fromJson<std::vector<std::string>>(value)));
    }
    if (!m_state.period.isEmpty())
        saved.insert("period", m_state.period);
    return saved;
}

void FilterBar::restore(const QVariantMap& saved) {
    State state{.period = m_period ? saved.value("period").toString() : QString()};
    for (const auto& [key, control] : m_byKey)
        state.values.set(key, control.valueOf(saved.value(toQString(key)).toString()));
    for (const char* key : {"where", "text"}) {
        if (m_search)
            state.values.set(key, textOrNull(saved.value(key).toString()));
    }
    for (const QString& field : saved.value("columns").toStringList())
        state.values.member("columns").push(field.toStdString());
    setState(state);
}

Json FilterBar::filter() const {
    Json filter = m_state.values;
    const QDateTime now = m_session.clock().zoned(m_session.clock().now());
    const auto midnight = [&now](int days) {
        return toJson(toTimestamp(now.date().addDays(days).startOfDay(now.timeSpec())));
    };
    if (m_state.period == "today") {
        filter.set("since", midnight(0));
    } else if (m_state.period == "yesterday") {
        filter.set("since", midnight(-1));
        filter.set("until", midnight(0));
    } else if (!m_state.period.isEmpty()) {
        filter.set("since", toJson(toTimestamp(now.addSecs(-m_state.period.toLongLong()))));
    }
    return filter;
}

} // namespace signalbox::console
