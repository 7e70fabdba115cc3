#pragma once

#include "models/session/session.h"
#include "signalbox/oversight/queries/names.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace signalbox::console {

class WhereEdit;

/// The filters above a list, of any type: `FilterControls` is the typed way to add one. The lesser controls are in a
/// second row that opens on demand, with a chip for each filter that has no control, as a link may set.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    struct State {
        /// The members of the filter that are set.
        Json values = Json::object();
        /// A time that goes with the clock: seconds, "today" or "yesterday".
        QString period = {};

        bool operator==(const State&) const = default;
    };

    struct Choice {
        QString text;
        /// Null for the first, which lets all pass.
        Json value;
    };

    explicit FilterBar(Session& session);

    void addChoice(const std::string& key, const QString& name, const QList<Choice>& choices);
    void addNames(const std::string& key, const QString& name, const QString& any, NameKind kind);
    void addText(const std::string& key, const QString& name);
    /// A row of its own for `text` and `where`. `eventName` says whose fields it offers.
    void addSearch(const QString& name, const std::function<std::optional<std::string>()>& eventName);
    /// After the filters of the first row.
    void addTool(QWidget* widget);
    /// For a whole number from 1 up, of at most so many digits.
    void addNumber(const std::string& key, const QString& name, int digits);
    void addPeriod();
    /// What is added from here on goes into the second row.
    void beginLesser();

    const State& state() const { return m_state; }
    void setState(State state);
    /// Narrows it down further.
    void addCondition(const std::string& condition);
    void addColumn(const std::string& field);
    void setPeriod(Timestamp since, Timestamp until);
    /// With the period as `since` and `until`.
    Json filter() const;

    /// Those that have a control: the ones worth remembering.
    QVariantMap saved() const;
    void restore(const QVariantMap& saved);

    void reloadNames();
    void focusText();

Q_SIGNALS:
    void changed();

private:
    /// One that stands for a member of the filter.
    struct Control {
        QWidget* widget;
        /// Null for a text that it does not offer.
        std::function<Json(const QString&)> valueOf;
    };

    QComboBox* addBox(const std::string& key, const QString& name, std::function<Json(const QString&)> valueOf);
    QLineEdit* addEdit(const std::string& key, const QString& name, std::function<Json(const QString&)> valueOf);
    void set(const std::string& key, const Json& value);
    void showValues();
    void showChips();
    void addChip(const QString& text, const QString& name, const std::function<void()>& remove);
    void takeSearch();
    void showSearch();
    /// Whether the search box shows it.
    bool isSearched(const std::string& key) const;
    void askForPeriod();

    Session& m_session;
    QBoxLayout* m_firstRow;
    QBoxLayout* m_controls;
    QWidget* m_secondRow;
    QBoxLayout* m_lesser;
    QBoxLayout* m_chips;
    QPushButton* m_more;
    QPushButton* m_clear;
    QComboBox* m_period = nullptr;
    QWidget* m_searchField = nullptr;
    WhereEdit* m_search = nullptr;
    std::map<std::string, Control> m_byKey;
    QList<std::function<void()>> m_nameLoaders;
    State m_state;
};

/// Adds a control for a member of `Filter`. One for another type's member does not compile.
template <ListFilter Filter>
class FilterControls {
public:
    using Text = std::optional<std::string> Filter::*;

    explicit FilterControls(FilterBar& bar) : m_bar(bar) {}

    void addNames(Text member, const QString& name, NameKind kind) const {
        m_bar.addNames(nameOf(member), name, "Any " + name.section(' ', -1).toLower(), kind);
    }
    void addText(Text member, const QString& name) const { m_bar.addText(nameOf(member), name); }
    void addReplyCode() const { m_bar.addNumber(nameOf(&Filter::code), "Reply code", 3); }
    void addNumber(std::optional<std::int64_t> Filter::*member, const QString& name) const {
        m_bar.addNumber(nameOf(member), name, 8);
    }
    void addPeriod() const requires requires(Filter filter) { filter.since < filter.until; }
    { m_bar.addPeriod(); }
    void addSwitch(std::optional<bool> Filter::*member, const QString& name, const QString& whenSet) const {
        m_bar.addChoice(nameOf(member), name, {{"Any " + name.toLower(), {}}, {whenSet, true}});
    }
    template <DescribedEnum Enum>
    void addChoice(std::vector<Enum> Filter::*member, const QString& name) const {
        QList<FilterBar::Choice> choices{{"Any " + name.toLower(), {}}};
        for (const auto& [value, word] : enumerators<Enum>())
            choices.append({labelOf(word), toJson(std::vector{value})});
        m_bar.addChoice(nameOf(member), name, choices);
    }
    void beginLesser() const { m_bar.beginLesser(); }

private:
    FilterBar& m_bar;
};

} // namespace signalbox::console
